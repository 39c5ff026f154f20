//! Runs one game: gives it time, keys and the results of its work, and lets interrupts in between them.

use std::time::Duration;

use super::launch::Launched;
use super::options::{Options, PLAY_AGAIN, Target};
use super::resources::Resources;
use crate::machine::game::{Context, Effects, GameSpec, Input, Launcher, Prompt, Reply, Wait};
use crate::machine::picture::Fraction;
use crate::machine::screens::Stack;
use crate::machine::seat::{SeatId, Seats, Typed};
use crate::machine::work::Status;

/// How often a moving picture is drawn.
const FRAME: Duration = Duration::from_micros(16_667);

/// What one call of [`Runner::step`] came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Something happened, and more may follow at once.
    Taken,
    /// Nothing can happen without time, a key or the result of some work.
    Blocked,
    /// The game is over and its options have been closed, so its players go back to the monitor.
    Exited,
    /// The game is over, and this seat wants another.
    Again(SeatId),
}

/// The game that a job is running, with its screens, its options and its clock.
pub struct Runner {
    spec: &'static GameSpec,
    launcher: Launcher,
    stack: Stack,
    options: Options,
    /// How much of the present pause has passed.
    waited: Duration,
    /// Whether the PAUSE key has stopped the game's time until the next key.
    is_paused: bool,
    /// The seat that gave the last answer.
    asker: Option<SeatId>,
}

impl Runner {
    /// Also returns what the game asked for as it began, to be given to [`Runner::apply`] once it has players.
    pub(super) fn new(Launched { spec, launcher, game, cx }: Launched) -> (Self, Context) {
        let stack = Stack::new(game);
        let options = Options::new(spec);
        (Self { spec, launcher, stack, options, waited: Duration::ZERO, is_paused: false, asker: None }, cx)
    }

    pub fn spec(&self) -> &'static GameSpec {
        self.spec
    }

    pub fn launcher(&self) -> Launcher {
        self.stack.game().launcher().unwrap_or_else(|| self.launcher.clone())
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The question that the players see, from the options or else from the game.
    pub fn prompt(&self) -> Option<Prompt> {
        if self.file_work().is_some() { None } else { self.options.prompt(&self.stack).or_else(|| self.stack.prompt()) }
    }

    /// Whether the question is the game's own, or its screen's, rather than the options'.
    pub fn is_game_asking(&self) -> bool {
        !self.options.is_open()
    }

    /// The names of the options while they are open, apart from those that the picture has its own buttons for.
    pub fn spots_hidden_by_options(&self) -> Vec<String> {
        let choices = self.options.prompt(&self.stack).into_iter().flat_map(|prompt| prompt.choices);
        let own = self.stack.game().option_spots();
        choices.map(|choice| choice.name).filter(|name| !own.contains(&name.as_str())).collect()
    }

    /// The work that the players are waiting for.
    pub fn work(&self) -> Option<Status> {
        let own = || if let Wait::Work(status) = self.stack.wait() { Some(status) } else { None };
        self.options.file_work().or_else(own)
    }

    /// The same, if it is reading or writing files.
    pub fn file_work(&self) -> Option<Status> {
        self.work().filter(Status::is_file_work)
    }

    /// How much of the present pause had passed when this frame began, so that a picture moves once in each.
    pub fn progress(&self) -> Fraction {
        match self.stack.wait() {
            Wait::Pause(length) | Wait::Running { beat: length, .. } if self.waited < length => {
                Fraction((self.waited - self.time_in_frame()).div_duration_f32(length))
            }
            _ => Fraction::DONE,
        }
    }

    /// Whether a run is under way, such as a bout or a ball's fall.
    pub fn is_running(&self) -> bool {
        !self.options.is_open() && matches!(self.stack.wait(), Wait::Running { .. })
    }

    /// Whether the game will go on by itself and then want a key.
    pub fn is_busy(&self) -> bool {
        let run_will_end = self.is_running() && matches!(self.stack.wait(), Wait::Running { endless: false, .. });
        !self.is_paused && (run_will_end || self.prompt().is_none())
    }

    /// Whether the game is over and its options have been closed.
    pub fn has_exited(&self) -> bool {
        matches!(self.stack.wait(), Wait::End) && !self.options.is_open()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether an interrupt has been asked for and has not come in yet.
    pub fn awaits_interrupt(&self) -> bool {
        self.options.is_awaited()
    }

    /// Whether a bare RETURN would let a waiting interrupt in.
    pub fn holds_interrupt(&self) -> bool {
        self.options.can_interrupt(&self.stack) && self.prompt().is_some_and(|prompt| prompt.holds_interrupt)
    }

    /// How much is left of the present pause, if the game's time is passing.
    pub(super) fn pause_left(&self, endless_runs_held: bool) -> Option<Duration> {
        match self.stack.wait() {
            _ if self.options.is_open() || self.is_paused => None,
            Wait::Running { endless: true, .. } if endless_runs_held => None,
            Wait::Pause(length) | Wait::Running { beat: length, .. } => Some(length.saturating_sub(self.waited)),
            _ => None,
        }
    }

    /// Frames count from the start of the pause, so a late one delays no other.
    fn time_in_frame(&self) -> Duration {
        Duration::from_nanos((self.waited.as_nanos() % FRAME.as_nanos()) as u64)
    }

    pub(super) fn frame_left(&self) -> Duration {
        FRAME - self.time_in_frame()
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration) {
        self.waited += elapsed;
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub(super) fn scroll(&mut self, forward: bool) {
        self.stack.scroll(forward);
    }

    pub(super) fn interrupt(&mut self) {
        self.options.interrupt();
    }

    /// The back-up key. It closes the options, unless the game is still over.
    pub(super) fn back_up(&mut self, resources: &mut Resources, seats: &mut Seats) {
        let mut cx = resources.context();
        self.stack.cancel_or_back_up(&mut cx);
        if !matches!(self.stack.wait(), Wait::End) {
            self.options.close();
        }
        self.waited = Duration::ZERO;
        self.apply(cx, resources, seats);
    }

    /// Does the next thing that can be done without waiting.
    pub(super) fn step(&mut self, resources: &mut Resources, seats: &mut Seats) -> Step {
        if let Some(work) = self.file_work() {
            return self.finish_file_work(&work, resources, seats);
        }
        if !seats.has_players() {
            return Step::Blocked;
        }
        if self.options.is_open() {
            return self.feed_key(resources, seats);
        }
        let wait = self.stack.wait();
        self.skip_pause_if_unwanted(&wait, seats);
        if self.is_interrupt_due(&wait) {
            self.open_options(seats);
            return Step::Taken;
        }
        match wait {
            Wait::Pause(length) if self.waited >= length => self.end_pause(length, FRAME, resources, seats),
            Wait::Running { beat, .. } if self.waited >= beat => self.end_pause(beat, Duration::MAX, resources, seats),
            Wait::Work(work) if work.is_finished() => self.handle(Input::WorkDone, resources, seats),
            Wait::Prompt(_) | Wait::Running { .. } => return self.feed_key(resources, seats),
            Wait::Pause(_) | Wait::Work(_) | Wait::End => return Step::Blocked,
        }
        Step::Taken
    }

    /// Carries out what the game has asked for, and notes any change for saving.
    pub(super) fn apply(&mut self, mut cx: Context, resources: &mut Resources, seats: &mut Seats) {
        self.stack.open_requested(&mut cx);
        let Effects { events, tasks, .. } = cx.effects;
        for event in &events {
            seats.deliver(event, self.asker, self.options.is_narrating());
        }
        for task in tasks {
            resources.submit(task);
        }
        resources.note(self.spec, self.stack.game());
    }

    fn handle(&mut self, input: Input, resources: &mut Resources, seats: &mut Seats) {
        let mut cx = resources.context();
        let outcome = self.stack.handle(input, &mut cx);
        cx.report(outcome);
        self.waited = Duration::ZERO;
        self.apply(cx, resources, seats);
    }

    fn finish_file_work(&mut self, work: &Status, resources: &mut Resources, seats: &mut Seats) -> Step {
        if !work.is_finished() {
            return Step::Blocked;
        }
        if self.options.file_work().is_some() {
            self.with_options(resources, seats, Options::finish_file_work);
        } else {
            self.handle(Input::WorkDone, resources, seats);
        }
        Step::Taken
    }

    /// Typing ahead hurries the picture, and paper or a storage tube has no moving picture to wait for.
    fn skip_pause_if_unwanted(&mut self, wait: &Wait, seats: &Seats) {
        let typed_ahead = seats.players().any(|seat| seat.typing.has_typed_ahead());
        let is_still = seats.players().all(|seat| !seat.abilities().can_animate);
        let is_unseen = seats.players().all(|seat| !seat.abilities().can_erase);
        match *wait {
            Wait::Pause(length) if typed_ahead || is_still => self.waited = length,
            Wait::Running { beat, endless: false, .. } if is_unseen => self.waited = beat,
            _ => {}
        }
    }

    /// Up to `most_carried` of any time left over goes to the next pause, so that short pauses keep their pace.
    fn end_pause(&mut self, length: Duration, most_carried: Duration, resources: &mut Resources, seats: &mut Seats) {
        let spare = (self.waited - length).min(most_carried);
        self.handle(Input::PauseOver, resources, seats);
        if matches!(self.stack.wait(), Wait::Pause(_) | Wait::Running { .. }) {
            self.waited = spare;
        }
    }

    fn is_interrupt_due(&mut self, wait: &Wait) -> bool {
        let is_allowed_now = match wait {
            Wait::Prompt(prompt) => !prompt.holds_interrupt,
            Wait::Pause(length) => self.waited >= *length,
            Wait::Work(_) | Wait::Running { .. } => true,
            Wait::End => return true,
        };
        is_allowed_now && self.options.can_interrupt(&self.stack) || self.options.is_deferred_due(&mut self.stack)
    }

    fn open_options(&mut self, seats: &mut Seats) {
        // Keys pressed to hurry the last run must not dismiss the last chance to print.
        if matches!(self.stack.wait(), Wait::End) {
            for seat in seats.players_mut() {
                seat.typing.drop_hurrying_keys();
            }
        }
        self.options.open(&self.stack, seats);
    }

    fn with_options(&mut self, resources: &mut Resources, seats: &mut Seats, act: impl FnOnce(&mut Options, Target)) {
        let mut cx = resources.context();
        act(
            &mut self.options,
            Target { stack: &mut self.stack, waited: &mut self.waited, resources, seats, cx: &mut cx },
        );
        self.apply(cx, resources, seats);
    }

    /// Gives the prompt one waiting key, if there is one.
    fn feed_key(&mut self, resources: &mut Resources, seats: &mut Seats) -> Step {
        let Some(prompt) = self.prompt() else { return Step::Blocked };
        let Some((id, key)) = seats.next_typed_ahead() else { return Step::Blocked };
        let seat = &mut seats[id];
        if seat.typing.is_stray_return(&key) {
            return Step::Taken;
        }
        let mut cx = resources.context();
        let is_line_empty = seat.typing.is_line_empty();
        if !self.options.is_open() && self.stack.edits_with(&key, is_line_empty, seat.abilities(), &mut cx) {
            seat.typing.clear_line();
            self.apply(cx, resources, seats);
            return Step::Taken;
        }
        let is_bare_return = key.ends_line() && (!prompt.reply.is_line() || seat.typing.is_line_blank());
        let typed = seat.type_key(&key, Some(&prompt));
        if is_bare_return && self.options.can_interrupt(&self.stack) {
            for seat in seats.players_mut() {
                seat.echo(&seat.prompt_text(&prompt), "");
            }
            self.open_options(seats);
            return Step::Taken;
        }
        let (input, echo) = match typed {
            Typed::Answer { input, echo } => (input, echo),
            Typed::Unechoed(input) if !self.options.is_open() => {
                self.asker = Some(id);
                self.handle(input, resources, seats);
                return Step::Taken;
            }
            _ => return Step::Taken,
        };
        for seat in seats.players_mut().filter(|seat| prompt.reply != Reply::Control || seat.is_paper()) {
            seat.echo(&seat.prompt_text(&prompt), &echo);
        }
        self.asker = Some(id);
        if !self.options.is_open() {
            self.handle(input, resources, seats);
            return Step::Taken;
        }
        if matches!((&input, self.stack.wait()), (Input::Key(PLAY_AGAIN), Wait::End)) {
            return Step::Again(id);
        }
        self.with_options(resources, seats, |options, target| options.answer(input, target));
        if self.has_exited() { Step::Exited } else { Step::Taken }
    }
}
