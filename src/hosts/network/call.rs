//! One call, from its first byte until it is hung up.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use super::Port;
use super::caller::{Caller, Description, Models};
use super::question::TypeQuestion;
use super::socket::Socket;
use crate::devices::tty::Model;
use crate::hosts::terminal::Terminal;
use crate::hosts::terminal::link::Link;
use crate::hosts::{Host, Runtime};
use crate::machine::Seating;
use crate::machine::timesharing::LineSetup;

/// How long a telnet client has to say what its terminal is.
const NEGOTIATING_TIME: Duration = Duration::from_secs(1);
/// How long the caller then has, so that scanners do not fill the lines.
const ANSWERING_TIME: Duration = Duration::from_secs(60);
/// Long enough for a farewell at 110 baud.
const FAREWELL_TIME: Duration = Duration::from_secs(10);
const FAREWELL_POLL: Duration = Duration::from_millis(20);

/// A caller, and how far they have got.
pub struct Call {
    pub address: SocketAddr,
    stage: Stage,
    /// When its terminal wanted polling, as of the last poll. Asking compares two screens, which is too slow for each round.
    terminal_wake: Option<Duration>,
}

enum Stage {
    Answering(Box<Answering>),
    Playing(Box<Terminal<Caller>>),
    SigningOff { terminal: Box<Terminal<Caller>>, next_step: Duration },
    Over,
}

/// A call that has no job yet, since its terminal is not known.
struct Answering {
    socket: Socket,
    port: Rc<Port>,
    /// None while telnet is negotiating.
    question: Option<TypeQuestion>,
    deadline: Duration,
}

impl Answering {
    /// Reads and replies. Returns the terminal once it is known, with any keys typed after that; or None if the call is over.
    fn poll(&mut self, models: &Models, now: Duration) -> Option<Option<(Model, Description, Vec<u8>)>> {
        let keys = self.socket.receive(now).filter(|_| !self.socket.cannot_write())?;
        let telnet = self.socket.telnet.as_ref();
        let mut reply = String::new();
        if self.question.is_none()
            && (now >= self.deadline || !keys.is_empty() || telnet.is_none_or(|telnet| telnet.is_settled()))
        {
            let reported = telnet.and_then(|telnet| telnet.reported.terminal.as_deref());
            let (question, opening) = TypeQuestion::new(reported, !self.port.settings.half_duplex, models);
            (self.question, reply) = (Some(question), opening);
            self.deadline = now + ANSWERING_TIME;
        }
        if now >= self.deadline {
            self.socket.send(format!("\r\nNO ANSWER IN {} SECONDS. GOODBYE.\r\n", ANSWERING_TIME.as_secs()).into());
            return None;
        }
        let answer = self.question.as_mut().and_then(|question| {
            let answered = |(at, &key)| {
                question
                    .take(key, models, &mut reply)
                    .map(|(model, description)| (model, description, keys[at..].to_vec()))
            };
            keys.iter().enumerate().find_map(answered)
        });
        self.socket.send(reply.into());
        Some(answer)
    }
}

impl Call {
    pub fn new(
        address: SocketAddr,
        socket: Socket,
        port: &Rc<Port>,
        models: &Rc<Models>,
        runtime: &mut Runtime,
    ) -> Self {
        let answering =
            Answering { socket, port: Rc::clone(port), question: None, deadline: runtime.now() + NEGOTIATING_TIME };
        let stage = match port.settings.model.clone() {
            Some(model) => Stage::Playing(seat(address, answering, model, Description::default(), models, runtime)),
            None => Stage::Answering(Box::new(answering)),
        };
        Self { address, stage, terminal_wake: None }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    /// The system has said that the stream can be read or written.
    pub fn note_ready(&mut self) {
        self.terminal_wake = Some(Duration::ZERO);
        match &mut self.stage {
            Stage::Answering(answering) => answering.socket.note_ready(),
            Stage::Playing(terminal) | Stage::SigningOff { terminal, .. } => {
                terminal.connection.link.iter_mut().for_each(Socket::note_ready)
            }
            Stage::Over => {}
        }
    }

    /// When it next needs polling.
    pub fn next_wake(&self, runtime: &Runtime) -> Option<Duration> {
        match &self.stage {
            Stage::Answering(answering) => answering.socket.next_read().into_iter().chain([answering.deadline]).min(),
            Stage::Playing(terminal) => {
                let reading =
                    terminal.connection.link.as_ref().and_then(Socket::next_read).filter(|_| terminal.wants_input());
                [reading, terminal.next_frame(runtime), self.terminal_wake].into_iter().flatten().min()
            }
            Stage::SigningOff { next_step, .. } => Some(*next_step),
            Stage::Over => None,
        }
    }

    pub fn poll(&mut self, models: &Rc<Models>, runtime: &mut Runtime) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Answering(mut answering) => match answering.poll(models, runtime.now()) {
                Some(Some((model, description, keys))) => {
                    let mut terminal = seat(self.address, *answering, model, description, models, runtime);
                    terminal.resume_after_return(&keys, runtime.now());
                    Stage::Playing(terminal)
                }
                Some(None) => Stage::Answering(answering),
                None => {
                    runtime.notice(format!("{} left without naming a terminal.", self.address));
                    Stage::Over
                }
            },
            Stage::Playing(mut terminal) => {
                let outcome = runtime.guarding(Some(terminal.seat()), |runtime| {
                    terminal.read(runtime).and_then(|()| terminal.write(runtime))
                });
                if terminal.is_finished() || matches!(outcome, Some(Err(_))) {
                    sign_off(terminal, FAREWELL_TIME, runtime)
                } else {
                    Stage::Playing(terminal)
                }
            }
            Stage::SigningOff { terminal, .. } => sign_off(terminal, FAREWELL_TIME, runtime),
            Stage::Over => Stage::Over,
        };
        if let Stage::Playing(terminal) = &self.stage {
            self.terminal_wake = terminal.next_wake(runtime);
        }
    }

    /// Takes a step towards hanging up, as when the program ends.
    pub fn hang_up(&mut self, patience: Duration, runtime: &mut Runtime) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Playing(terminal) | Stage::SigningOff { terminal, .. } => sign_off(terminal, patience, runtime),
            Stage::Answering(_) | Stage::Over => Stage::Over,
        };
    }
}

/// Gives a caller whose terminal is known a job.
fn seat(
    address: SocketAddr,
    Answering { socket, port, .. }: Answering,
    model: Model,
    description: Description,
    models: &Rc<Models>,
    runtime: &mut Runtime,
) -> Box<Terminal<Caller>> {
    let reported = socket.telnet.as_ref().map(|telnet| telnet.reported.clone()).unwrap_or_default();
    let caller = Caller {
        address: address.to_string(),
        models: Rc::clone(models),
        port: port.settings.clone(),
        model,
        description,
        reported,
    };
    let line = LineSetup {
        place: format!("{address} ({}, {} baud)", caller.model.name, caller.line().baud.bits_per_second()),
        is_remote: true,
        // An exhibit's callers are terminals on its table, which wait for the next visitor as a port does.
        ends_at_logout: !runtime.machine.is_exhibit(),
        game: port.game,
    };
    let tty = caller.tty();
    Box::new(Terminal::new(caller, tty, Some(socket), Seating::Line(line), runtime))
}

fn sign_off(mut terminal: Box<Terminal<Caller>>, patience: Duration, runtime: &mut Runtime) -> Stage {
    match runtime.guarding(Some(terminal.seat()), |runtime| terminal.close(patience, runtime)) {
        Some(Ok(false)) => Stage::SigningOff { terminal, next_step: runtime.now() + FAREWELL_POLL },
        _ => Stage::Over,
    }
}
