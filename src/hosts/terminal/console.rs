//! The terminal that the program was started from, or a pipe in its place, as a terminal's endpoint.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};

use super::link::Link;
use super::raw_mode::RawMode;
use super::threaded_link::ThreadedLink;
use super::{Connection, Endpoint, Terminal, sixel};
use crate::devices::tty::{Baud, Line, Model, Tty};
use crate::devices::{Device, Keystroke};
use crate::hosts::signals::{self, Signal};
use crate::hosts::{Runtime, streams, terminfo};
use crate::machine::Seating;
use crate::machine::storage::cause;

/// Standard input and output.
pub struct Console {
    /// Whether the keys come from a terminal, rather than a pipe.
    is_interactive: bool,
    shows_on_terminal: bool,
    raw: Option<RawMode>,
    /// Whether the terminal's own settings make control-Z suspend a program.
    has_suspend_key: bool,
    /// Something to tell the user, once the first screen is there to show it.
    pub(super) remark: Option<String>,
}

impl Console {
    /// The model that `$TERM` names, or plain lines for a pipe.
    pub fn model() -> Model {
        if !io::stdout().is_terminal() {
            // With keys from a terminal, the lines may come back to it through `tee`, while it is raw.
            return if io::stdin().is_terminal() { Model::dumb() } else { Model::dumb().for_pipe() };
        }
        let term = std::env::var("TERM").unwrap_or_else(|_| if cfg!(windows) { "modern" } else { "dumb" }.to_owned());
        let mut model = if io::stdin().is_terminal() { terminfo::model_for_console(&term) } else { Model::dumb() };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|v| !v.is_empty()));
        if locale.is_none_or(|locale| locale.to_ascii_lowercase().contains("utf")) {
            model.keep_to_ascii_codes();
        } else {
            model.unicode = false;
        }
        model
    }

    /// Whether a person is at it, rather than a pipe or a file.
    pub fn is_terminal() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// The speed of a login on a real line.
    pub fn speed() -> Option<Baud> {
        #[cfg(unix)]
        {
            let speed = rustix::termios::tcgetattr(io::stdout()).ok()?.output_speed();
            i64::from(speed).try_into().ok()
        }
        #[cfg(not(unix))]
        None
    }

    pub fn open(model: Model, line: Option<Line>, seating: Seating, runtime: &mut Runtime) -> Result<Terminal<Self>> {
        let console = Self {
            is_interactive: io::stdin().is_terminal(),
            shows_on_terminal: io::stdout().is_terminal(),
            raw: None,
            has_suspend_key: false,
            remark: None,
        };
        let link = ThreadedLink::new(streams::Input, streams::Output, &runtime.waker());
        let mut terminal = Terminal::new(console, Tty::new(model, line), Some(link), seating, runtime);
        terminal.endpoint.take_terminal(&mut terminal.connection, runtime)?;
        if io::stderr().is_terminal() {
            runtime.notices().redirect_to(terminal.connection.seat);
        }
        Ok(terminal)
    }

    fn take_terminal(&mut self, connection: &mut Connection<ThreadedLink>, runtime: &mut Runtime) -> Result<()> {
        self.raw = None;
        if self.is_interactive {
            // Suspending a time-sharing machine would stop every line.
            self.has_suspend_key = has_suspend_key() && !runtime.machine.is_time_shared();
            self.raw = Some(RawMode::enter(connection.tty.reset_codes()).context("cannot take over the terminal")?);
        }
        fit_to_window(connection, runtime);
        Ok(())
    }
}

fn has_suspend_key() -> bool {
    #[cfg(unix)]
    {
        use rustix::termios::{LocalModes, SpecialCodeIndex, tcgetattr};
        tcgetattr(io::stdin()).is_ok_and(|settings| {
            settings.local_modes.contains(LocalModes::ISIG) && settings.special_codes[SpecialCodeIndex::VSUSP] == 0x1a
        })
    }
    #[cfg(not(unix))]
    false
}

fn fit_to_window(connection: &mut Connection<ThreadedLink>, runtime: &mut Runtime) {
    let size = io::stdout().is_terminal().then(streams::window_size).flatten();
    let (rows, columns) = size.map_or((0, 0), |size| (size.rows, size.columns));
    connection.tty.resize(rows.into(), columns.into());
    connection.tty.resize_pixels(sixel::pixel_screen(connection.tty.sixel_answer));
    runtime.machine.set_abilities(connection.seat, connection.tty.abilities());
}

impl Endpoint for Console {
    type Link = ThreadedLink;

    fn name(&self) -> &str {
        "This terminal's line"
    }

    /// A terminal fails when it is hung up, and a pipe when its reader has had enough. Those are ordinary ends.
    fn check(&self, link: &ThreadedLink) -> Result<()> {
        if let Some(fault) = link.write_fault().filter(|fault| fault.kind() != io::ErrorKind::BrokenPipe) {
            ensure!(self.shows_on_terminal, "cannot write to standard output: {}", cause(fault));
        }
        if let Some(fault) = link.read_fault() {
            ensure!(self.is_interactive, "cannot read standard input: {}", cause(fault));
        }
        Ok(())
    }

    fn is_pipe(&self) -> bool {
        !self.is_interactive
    }

    fn needs_foreground(&self) -> bool {
        self.is_interactive
    }

    /// Raw mode keeps control-Z from the system, so it is turned into its signal here.
    fn intercept(&mut self, stroke: &Keystroke, runtime: &mut Runtime) {
        if self.has_suspend_key && *stroke == Keystroke::control('Z') {
            signals::request_suspending(&runtime.waker());
        }
    }

    fn maintain(&mut self, connection: &mut Connection<ThreadedLink>, runtime: &mut Runtime) {
        // A panic gives the terminal back, but a time-sharing machine goes on after one.
        if self.raw.as_ref().is_some_and(RawMode::is_undone) && self.take_terminal(connection, runtime).is_ok() {
            connection.start_over();
        }
        if let Some(remark) = self.remark.take() {
            runtime.machine.say_to_seat(connection.seat, remark);
        }
    }

    fn signal(
        &mut self,
        signal: Signal,
        connection: &mut Connection<ThreadedLink>,
        runtime: &mut Runtime,
    ) -> Result<()> {
        match signal {
            Signal::Resize => fit_to_window(connection, runtime),
            Signal::Suspend => {
                connection.sign_off(runtime.now());
                self.raw = None;
                connection.discard_input(runtime.now());
                return Ok(());
            }
            Signal::Continue => {
                connection.is_signed_off = false;
                self.take_terminal(connection, runtime)?;
                connection.start_over();
            }
            Signal::Quit => return Ok(()),
        }
        runtime.refresh(connection.seat, connection);
        Ok(())
    }
}
