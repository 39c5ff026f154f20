//! Runs one game: gives it time, keys and the results of its work, and lets interrupts in between them.

use std::time::Duration;

use super::launch::Launched;
use super::options::{Options, PLAY_AGAIN, Target};
use super::resources::Resources;
use super::turns::{Awaited, Turns};
use crate::machine::game::{Context, Effects, GameSpec, Input, Launcher, Prompt, Reply, Wait};
use crate::machine::picture::{Fraction, Picture};
use crate::machine::screens::Stack;
use crate::machine::seat::{Key, Seat, SeatId, Seats, Typed};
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
    turns: Turns,
    /// The seats that have been told since the last answer that it is not their turn.
    told_to_wait: Vec<SeatId>,
}

impl Runner {
    /// Also returns what the game asked for as it began, to be given to [`Runner::apply`] once it has players.
    pub(super) fn new(Launched { spec, launcher, game, cx }: Launched) -> (Self, Context) {
        let stack = Stack::new(game);
        let options = Options::new(spec);
        let runner = Self {
            spec,
            launcher,
            stack,
            options,
            waited: Duration::ZERO,
            is_paused: false,
            asker: None,
            turns: Turns::default(),
            told_to_wait: Vec::new(),
        };
        (runner, cx)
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

    /// What a seat is shown.
    pub fn picture_for(&self, id: SeatId, seats: &Seats) -> &dyn Picture {
        self.turns.public_picture(id, &self.stack, seats).unwrap_or_else(|| self.stack.picture())
    }

    /// Who must answer the question, if this seat may not.
    pub fn awaited_by(&self, id: SeatId, seats: &Seats) -> Option<Awaited<'_>> {
        if self.options.is_open() {
            seats[id].visit.is_some().then_some(Awaited::Owner)
        } else {
            self.turns.awaited_by(id, &self.stack, seats)
        }
    }

    /// Whether a visitor is in the middle of a secret turn, which the owner must not print, back over or interrupt.
    pub fn has_visitors_secret(&self, seats: &Seats) -> bool {
        self.turns.secret_seat(&self.stack).and_then(|id| seats.get(id)).is_some_and(|seat| seat.visit.is_some())
    }

    pub(super) fn give_turns(&mut self, player: &str, id: SeatId) {
        self.turns.give(player, id);
    }

    /// Frees the turns of a visitor who is leaving, and closes any list or editor over their own files.
    pub(super) fn release(&mut self, id: SeatId) {
        if self.turns.secret_seat(&self.stack) == Some(id) {
            self.stack.drop_screens();
        }
        self.turns.release(id);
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
        self.change(resources, seats, |_, target| {
            target.stack.cancel_or_back_up(target.cx);
            *target.waited = Duration::ZERO;
        });
        if !matches!(self.stack.wait(), Wait::End) {
            self.options.close();
        }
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
        if !self.has_visitors_secret(seats) && self.is_interrupt_due(&wait) {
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
    pub(super) fn apply(&mut self, mut cx: Context, resources: &mut Resources, left_out: &[SeatId], seats: &mut Seats) {
        self.stack.open_requested(&mut cx);
        let Effects { events, tasks, named_players, .. } = cx.effects;
        for event in &events {
            seats.deliver(event, self.asker, left_out, self.options.is_narrating());
        }
        for (player, id) in named_players.iter().filter_map(|player| Some((player, self.asker?))) {
            self.turns.give(player, id);
        }
        for task in tasks {
            resources.submit(task);
        }
        resources.note(self.spec, self.stack.game());
    }

    fn handle(&mut self, input: Input, resources: &mut Resources, seats: &mut Seats) {
        self.change(resources, seats, |_, target| {
            let outcome = target.stack.handle(input, target.cx);
            target.cx.report(outcome);
            *target.waited = Duration::ZERO;
        });
    }

    /// The seats from which the present turn is secret.
    fn left_out(&self, seats: &Seats) -> Vec<SeatId> {
        seats.ids().into_iter().filter(|&id| self.turns.public_picture(id, &self.stack, seats).is_some()).collect()
    }

    /// Acts on the game or its options, and carries out what they ask for. What is said in a secret turn stays
    /// secret, unless it comes with a move.
    fn change<T>(
        &mut self,
        resources: &mut Resources,
        seats: &mut Seats,
        act: impl FnOnce(&mut Options, Target) -> T,
    ) -> T {
        let revision = |stack: &Stack| stack.game().record().map(|record| record.revision());
        let (before, mut left_out) = (revision(&self.stack), self.left_out(seats));
        let mut cx = resources.context();
        cx.is_joined = seats.all().any(Seat::is_joined);
        cx.visitors_services = self.asker.and_then(|id| seats.get(id)?.visit.as_ref()?.joined_with.clone());
        let target = Target { stack: &mut self.stack, waited: &mut self.waited, resources, seats, cx: &mut cx };
        let result = act(&mut self.options, target);
        if revision(&self.stack) != before {
            left_out.clear();
        }
        self.apply(cx, resources, &left_out, seats);
        result
    }

    fn finish_file_work(&mut self, work: &Status, resources: &mut Resources, seats: &mut Seats) -> Step {
        if !work.is_finished() {
            return Step::Blocked;
        }
        if self.options.file_work().is_some() {
            self.change(resources, seats, Options::finish_file_work);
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

    /// Refuses a key that was typed out of turn, with one message for each wait. Returns whether it did.
    fn refuses_key(&mut self, id: SeatId, seats: &mut Seats) -> bool {
        let Some(reason) = self.awaited_by(id, seats).map(|awaited| awaited.in_words()) else { return false };
        if !self.told_to_wait.contains(&id) {
            self.told_to_wait.push(id);
            seats[id].refuse(format!("It is not your turn. {reason}"));
        }
        true
    }

    /// Offers a key to the cursor in the editor's text, and returns whether that used it up.
    fn edits_with(&mut self, id: SeatId, key: &Key, resources: &mut Resources, seats: &mut Seats) -> bool {
        self.is_game_asking()
            && self.stack.editor().is_some()
            && self.change(resources, seats, |_, target| {
                let seat = &mut target.seats[id];
                let is_used = target.stack.edits_with(key, seat.typing.is_line_empty(), seat.abilities(), target.cx);
                if is_used {
                    seat.typing.clear_line();
                }
                is_used
            })
    }

    /// Closes the open line at every seat that is shown this answer.
    fn echo(&self, prompt: &Prompt, answer: &str, is_for: impl Fn(&Seat) -> bool, seats: &mut Seats) {
        for (_, seat) in seats.audience(&self.left_out(seats)).filter(|(_, seat)| is_for(seat)) {
            seat.echo(&seat.prompt_text(prompt), answer);
        }
    }

    /// Gives the prompt one waiting key, if there is one.
    fn feed_key(&mut self, resources: &mut Resources, seats: &mut Seats) -> Step {
        let Some(prompt) = self.prompt() else { return Step::Blocked };
        let Some((id, key)) = seats.next_typed_ahead() else { return Step::Blocked };
        if seats[id].typing.is_stray_return(&key) {
            return Step::Taken;
        }
        // The owner can let an interrupt through during another's turn too.
        let may_interrupt = self.options.can_interrupt(&self.stack) && !self.has_visitors_secret(seats);
        let is_bare_return = key.ends_line() && (!prompt.reply.is_line() || seats[id].typing.is_line_blank());
        let interrupts = is_bare_return && may_interrupt;
        if !(interrupts && seats[id].visit.is_none()) && self.refuses_key(id, seats) {
            return Step::Taken;
        }
        if self.is_game_asking() {
            self.turns.claim(&self.stack, id);
        }
        if self.edits_with(id, &key, resources, seats) {
            return Step::Taken;
        }
        let typed = seats[id].type_key(&key, Some(&prompt));
        if interrupts {
            self.echo(&prompt, "", |_| true, seats);
            self.open_options(seats);
            return Step::Taken;
        }
        let input = match typed {
            Typed::Answer { input, echo } => {
                self.echo(&prompt, &echo, |seat| prompt.reply != Reply::Control || seat.is_paper(), seats);
                input
            }
            Typed::Unechoed(input) if self.is_game_asking() => input,
            _ => return Step::Taken,
        };
        self.asker = Some(id);
        self.told_to_wait.clear();
        if self.is_game_asking() {
            self.handle(input, resources, seats);
            return Step::Taken;
        }
        if matches!((&input, self.stack.wait()), (Input::Key(PLAY_AGAIN), Wait::End)) {
            return Step::Again(id);
        }
        self.change(resources, seats, |options, target| options.answer(input, target));
        if self.has_exited() { Step::Exited } else { Step::Taken }
    }
}
