//! What a seat should be showing: its picture, its open line and its hint.

use super::buttons;
use crate::machine::game::Reply;
use crate::machine::job::{Job, Runner};
use crate::machine::monitor::{self, Greeting, MonitorState};
use crate::machine::picture::{Fraction, Picture, Room};
use crate::machine::screens::Editor;
use crate::machine::seat::{Activity, Button, CLOSE, Command, MORE, Mode, OpenLine, Scene, Seat, SeatId, Seats};
use crate::machine::text::Phrase;
use crate::machine::work::Status;

/// The words under a page on slow paper that ask for the next.
const MORE_ON_PAPER: &str = "for more";

pub fn compose<'a>(id: SeatId, seats: &Seats, state: &MonitorState, job: &'a Job, greeting: &'a Greeting) -> Scene<'a> {
    let seat = &seats[id];
    let shown = job.runner().filter(|_| seat.mode() != Mode::Greeted);
    let played = shown.filter(|_| seat.is_playing());
    let awaited = played.and_then(|runner| runner.awaited_by(id, seats));
    let answered = played.filter(|_| awaited.is_none());
    let picture = shown.map_or(greeting as &dyn Picture, |runner| runner.picture_for(id, seats));
    let columns = seat.abilities().columns;
    let room = seat.abilities().screen.map_or(Room::USUAL, |rows| Room::on_screen(rows.without_picture, columns));
    let urgent_hint = urgent_hint(seat, played);
    let hint_is_urgent = urgent_hint.is_some();
    let usual_hint = || played.map_or_else(|| monitor_hint(job), |runner| key_hints(seat, runner));
    let Hint { text, words } = urgent_hint.unwrap_or_else(usual_hint);
    let hint = seat.hint_text(&text).to_owned();
    let is_looking_on = awaited.is_some() || seat.is_watching();
    let mut buttons =
        if is_looking_on { Vec::new() } else { text_buttons(seat, played, greeting, state.listed_saves()) };
    buttons.extend(words.iter().filter_map(|(words, name)| buttons::on_words(&hint, words, name)));
    if seat.outbox.paper_pager.has_more() {
        buttons.splice(..0, buttons::on_words(MORE_ON_PAPER, MORE_ON_PAPER, MORE));
    }
    Scene {
        picture: (!seat.outbox.hides_picture()).then_some(picture),
        picture_rows: picture.rows(room).max(shown.map_or(0, |runner| runner.stack().game().rows(room))),
        progress: shown.map_or(Fraction::DONE, Runner::progress),
        open_line: match awaited {
            _ if seat.is_watching() || seat.outbox.has_unread() => OpenLine::default(),
            Some(awaited) => OpenLine { prompt: awaited.in_words() + " ", ..OpenLine::default() },
            None => open_line(seat, state, played),
        },
        is_cursor_in_picture: answered.is_some_and(is_in_text),
        dead_spots: played.map_or(Vec::new(), Runner::spots_hidden_by_options),
        is_previewed: shown.is_none()
            || answered.is_some_and(|runner| runner.is_game_asking() && runner.prompt().is_some()),
        buttons,
        hint_is_urgent,
        hint,
        program: shown.map(|runner| runner.spec().name),
        activity: match played {
            None => Activity::Stopped,
            Some(runner) if runner.is_busy() || runner.is_running() => Activity::Running,
            Some(_) => Activity::AwaitingInput,
        },
        date: job.resources().date(),
    }
}

/// Whether the keys of a screen go into the editor's text.
fn is_in_text(runner: &Runner) -> bool {
    runner.is_game_asking() && runner.stack().editor().is_some_and(Editor::is_in_text)
}

fn open_line(seat: &Seat, state: &MonitorState, played: Option<&Runner>) -> OpenLine {
    let Some(runner) = played else {
        return match state.password_prompt() {
            Some(prompt) => OpenLine { prompt: prompt.to_owned(), ..OpenLine::default() },
            None if state.work().is_some() || state.awaits_system => waiting(seat, state.work()),
            None => seat.typing.open_line(monitor::PROMPT),
        };
    };
    match runner.prompt() {
        Some(_) if is_in_text(runner) && !seat.is_paper() => seat.typing.open_line(""),
        Some(prompt) if prompt.reply.is_line() => seat.typing.open_line(&seat.prompt_text(&prompt)),
        // SPACE now brings the picture back, whatever the prompt says of it.
        Some(prompt) if prompt.reply == Reply::Control && seat.outbox.hides_picture() => OpenLine::default(),
        Some(prompt) => OpenLine { prompt: seat.prompt_text(&prompt), ..OpenLine::default() },
        None => waiting(seat, runner.work()),
    }
}

/// A screen says what is being done, and shows keys typed ahead at once. Paper could not take either back.
fn waiting(seat: &Seat, work: Option<Status>) -> OpenLine {
    if !seat.abilities().can_erase {
        return OpenLine::default();
    }
    let doing = work.map(|work| work.doing()).filter(|doing| !doing.is_empty());
    seat.typing.open_line_ahead(doing.map_or(String::new(), |doing| format!("{doing}... ")))
}

/// The buttons in the open line and in the text above it.
fn text_buttons(seat: &Seat, played: Option<&Runner>, greeting: &Greeting, saves: &[String]) -> Vec<Button> {
    let Some(runner) = played else {
        let commands = greeting.0.games().iter().map(|spec| (monitor::run_command(spec), spec.name));
        let all = commands.chain(monitor::OFFERS.map(|(words, name)| (words.to_owned(), name)));
        let offers = all.filter_map(|(words, name)| buttons::on_words(&words, &words, name));
        let saves =
            saves.iter().filter_map(|file| buttons::on_words(file, file, &format!("resume {file}").to_lowercase()));
        return offers.chain(saves).collect();
    };
    let Some((text, choices)) = runner.prompt().map(|prompt| seat.worded(&prompt)) else { return Vec::new() };
    buttons::of_prompt(&choices, &text)
}

/// The last row of a screen, and the name of the hot spot for each of its words that can be clicked.
struct Hint {
    text: Phrase,
    words: Vec<(String, &'static str)>,
}

impl Hint {
    fn new(text: impl Into<Phrase>, words: &[(&str, &'static str)]) -> Self {
        Self { text: text.into(), words: words.iter().map(|&(words, name)| (words.to_owned(), name)).collect() }
    }
}

fn monitor_hint(job: &Job) -> Hint {
    Hint::new(monitor::hint(job), &monitor::CLICKABLE)
}

fn urgent_hint(seat: &Seat, played: Option<&Runner>) -> Option<Hint> {
    if seat.outbox.has_unread() {
        let text = Phrase::new("SPACE turns the page, Q stops reading.", "SPACE: more Q: stop")
            .on_keypad("SPACE: more  Q: stop");
        let words =
            [("SPACE turns the page", MORE), ("SPACE: more", MORE), ("Q stops reading", CLOSE), ("Q: stop", CLOSE)];
        return Some(Hint::new(text, &words));
    }
    if let Some(visit) = seat.visit.as_ref().filter(|_| seat.is_watching()) {
        return Some(Hint::new(visit.caption.clone(), &[("any key", "stop"), ("Any key", "stop"), ("leaves", "stop")]));
    }
    let runner = played?;
    let enter = if seat.abilities().has_keypad { "GO" } else { "RETURN" };
    if seat.outbox.hides_picture() {
        let text = Phrase::new("SPACE shows the game again.", "SPACE: the game").on_keypad("SPACE shows the game");
        Some(Hint::new(text, &[("SPACE shows the game", CLOSE), ("SPACE: the game", CLOSE)]))
    } else if runner.is_paused() {
        let full = "PAUSED: any key goes on.";
        Some(Hint::new(
            Phrase::new(full, "PAUSED: any key").on_keypad(full),
            &[("any key", CLOSE), ("any key goes on", CLOSE)],
        ))
    } else if runner.holds_interrupt() {
        let text = Phrase::new("INTERRUPT WAITING: RETURN lets it through.", "Interrupt: RETURN")
            .on_keypad("Interrupt waits: GO");
        Some(Hint::new(text, &[(enter, "options")]))
    } else {
        runner.awaits_interrupt().then(|| Hint::new("INTERRUPT WAITING", &[]))
    }
}

fn key_hints(seat: &Seat, runner: &Runner) -> Hint {
    let is_in_text = is_in_text(runner);
    let backs_up = runner.spec().extras.backs_up;
    let commands: &[_] = if is_in_text { &buttons::TEXT_COMMANDS } else { &buttons::COMMANDS };
    let has_key = |command| match command {
        Command::Help | Command::Monitor | Command::LeaveText => true,
        Command::BackUp => is_in_text || backs_up && !seat.is_joined(),
        _ => !seat.is_joined(),
    };
    let key = |command| seat.abilities().key_name(command).filter(|_| has_key(command));
    let hint =
        |&(name, command, does): &(&'static str, Command, &str)| Some((format!("{} {does}", key(command)?), name));
    let mut words: Vec<(String, &str)> = commands.iter().filter_map(hint).collect();
    let all: Vec<&str> = words.iter().map(|(words, _)| words.as_str()).collect();
    // A narrow terminal loses hints from the right, apart from the last, which says how to leave.
    let mut kept = all.clone();
    while kept.len() > 2 && kept.join("  ").chars().count() >= seat.abilities().columns {
        kept.remove(kept.len() - 2);
    }
    let full = kept.join("  ");
    let stop = format!("{} stop", key(Command::Monitor).unwrap_or(""));
    let brief =
        if is_in_text { all[..2].join("  ") } else { format!("{} help  {stop}", key(Command::Help).unwrap_or("")) };
    let text = Phrase::new(full, if is_in_text { all[0] } else { &brief }).on_keypad(&brief);
    words.insert(0, (stop, "stop"));
    Hint { text, words }
}
