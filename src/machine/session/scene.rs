//! What a seat should be showing: its picture, its open line and its hint.

use crate::machine::game::Reply;
use crate::machine::job::{Job, Runner};
use crate::machine::monitor::{self, Greeting};
use crate::machine::picture::{Fraction, Picture};
use crate::machine::seat::{Activity, Command, Mode, OpenLine, Scene, Seat};
use crate::machine::text::Phrase;
use crate::machine::work::Status;

const HINTED_KEYS: [(Command, &str); 6] = [
    (Command::Help, "help"),
    (Command::Interrupt, "options"),
    (Command::Save, "save"),
    (Command::BackUp, "back up"),
    (Command::Print, "print"),
    (Command::Monitor, "stop, leave"),
];

/// `monitor_work` is the file work of the seat's own command, if it is waiting for any.
pub fn compose<'a>(seat: &Seat, monitor_work: Option<Status>, job: &'a Job, greeting: &'a Greeting) -> Scene<'a> {
    let shown = job.runner().filter(|_| seat.mode() != Mode::Greeted);
    let played = shown.filter(|_| seat.is_playing());
    let picture = shown.map_or(greeting as &dyn Picture, |runner| runner.stack().picture());
    let urgent_hint = urgent_hint(seat, played);
    let usual_hint = || played.map_or_else(|| monitor::hint(job), |runner| key_hints(seat, runner));
    Scene {
        picture: (!seat.outbox.hides_picture()).then_some(picture),
        picture_rows: shown.map_or(greeting.rows(), |runner| runner.stack().game().rows()),
        progress: shown.map_or(Fraction::DONE, Runner::progress),
        open_line: open_line(seat, monitor_work, played),
        hint_is_urgent: urgent_hint.is_some(),
        hint: seat.fit(&urgent_hint.unwrap_or_else(usual_hint)).to_owned(),
        program: shown.map(|runner| runner.spec().name),
        activity: match played {
            None => Activity::Stopped,
            Some(runner) if runner.is_busy() || runner.is_running() => Activity::Running,
            Some(_) => Activity::AwaitingInput,
        },
        date: job.resources().date(),
    }
}

fn open_line(seat: &Seat, monitor_work: Option<Status>, played: Option<&Runner>) -> OpenLine {
    if seat.outbox.has_unread() {
        return OpenLine::default();
    }
    let Some(runner) = played else {
        return monitor_work.map_or_else(|| seat.typing.open_line(monitor::PROMPT), |work| waiting(seat, Some(work)));
    };
    match runner.prompt() {
        Some(prompt) if prompt.reply.is_line() => seat.typing.open_line(seat.fit(&prompt.text)),
        // SPACE now brings the picture back, whatever the prompt says of it.
        Some(prompt) if prompt.reply == Reply::Control && seat.outbox.hides_picture() => OpenLine::default(),
        Some(prompt) => OpenLine { prompt: seat.fit(&prompt.text).to_owned(), ..OpenLine::default() },
        None => waiting(seat, runner.work()),
    }
}

/// A screen says what is being done, and shows keys typed ahead at once. Paper could not take either back.
fn waiting(seat: &Seat, work: Option<Status>) -> OpenLine {
    if seat.is_paper() {
        return OpenLine::default();
    }
    let doing = work.map(|work| work.doing()).filter(|doing| !doing.is_empty());
    seat.typing.open_line_ahead(doing.map_or(String::new(), |doing| format!("{doing}... ")))
}

fn urgent_hint(seat: &Seat, played: Option<&Runner>) -> Option<Phrase> {
    if seat.outbox.has_unread() {
        return Some(Phrase::new("SPACE turns the page, Q stops reading.", "SPACE: more  Q: stop"));
    }
    let runner = played?;
    let enter = if seat.abilities().has_keypad { "GO" } else { "RETURN" };
    if seat.outbox.hides_picture() {
        Some(Phrase::new("SPACE shows the game again.", "SPACE shows the game"))
    } else if runner.is_paused() {
        Some("PAUSED: any key goes on.".into())
    } else if runner.holds_interrupt() {
        Some(Phrase::new(format!("INTERRUPT WAITING: {enter} lets it through."), format!("Interrupt waits: {enter}")))
    } else {
        runner.awaits_interrupt().then(|| "INTERRUPT WAITING".into())
    }
}

fn key_hints(seat: &Seat, runner: &Runner) -> Phrase {
    let backs_up = runner.spec().extras.backs_up;
    let name = |command| seat.abilities().key_name(command).filter(|_| backs_up || command != Command::BackUp);
    let hints = HINTED_KEYS.iter().filter_map(|&(command, does)| Some(format!("{} {does}", name(command)?)));
    let brief = format!("{} help  {} stop", name(Command::Help).unwrap_or(""), name(Command::Monitor).unwrap_or(""));
    Phrase::new(hints.collect::<Vec<_>>().join("  "), brief)
}
