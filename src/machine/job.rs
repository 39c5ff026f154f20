//! Running the game: its pauses, its searches and its interrupts.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::game::Event;
use super::options::Question;
use super::saving::Autosave;
use super::seat::Mode;
use super::text::NARROW;
use super::{
    Command, Events, Game, Input, Launcher, Machine, Output, Program, Progress, Prompt, Request, SeatId, Seed, Wait,
};

/// How often a moving picture is drawn.
const FRAME: Duration = Duration::from_micros(16_667);

pub(super) struct Job {
    pub program: &'static Program,
    pub launcher: Launcher,
    pub game: Box<dyn Game>,
    pub autosave: Autosave,
    /// Someone has typed ESC I or REENTER.
    pub interrupt_waiting: bool,
    /// Someone asked for an option that is legal only between turns.
    pub interrupt_deferred: bool,
    /// What the interrupt processor is asking, while it is active.
    pub question: Option<Question>,
    /// The PAUSE key has stopped the game's time until the next key.
    pub paused: bool,
    /// The T option.
    pub narrating: bool,
    /// How much of the present pause has passed.
    waited: Duration,
    search: Option<Search>,
}

/// A search in progress, which is cancelled when it is dropped.
struct Search(Arc<AtomicBool>);

impl Drop for Search {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Job {
    pub fn new(program: &'static Program, launcher: Option<Launcher>, game: Box<dyn Game>) -> Self {
        Self {
            program,
            launcher: launcher.unwrap_or_else(|| Rc::new(program.start)),
            game,
            autosave: Autosave::default(),
            interrupt_waiting: false,
            interrupt_deferred: false,
            question: None,
            paused: false,
            narrating: false,
            waited: Duration::ZERO,
            search: None,
        }
    }

    pub fn prompt(&self) -> Option<Prompt> {
        match (&self.question, self.game.wait()) {
            (Some(question), _) => Some(question.prompt(self)),
            (None, Wait::Prompt(prompt) | Wait::Running { prompt, .. }) => Some(prompt),
            (None, _) => None,
        }
    }

    pub fn progress(&self) -> Progress {
        match self.game.wait() {
            Wait::Pause(length) | Wait::Running { beat: length, .. } if self.waited < length => {
                Progress(self.waited.div_duration_f32(length))
            }
            _ => Progress::DONE,
        }
    }

    pub fn is_running(&self) -> bool {
        self.question.is_none() && matches!(self.game.wait(), Wait::Running { .. })
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.game.wait(), Wait::End)
    }

    /// Forgets what the game was waiting for, after it has been changed from outside.
    pub fn restart_wait(&mut self) {
        (self.waited, self.search) = (Duration::ZERO, None);
    }

    /// Note 2 of the rules: an interrupt waits until the opening questions are answered.
    pub fn can_be_interrupted(&self) -> bool {
        self.interrupt_waiting && self.question.is_none() && self.game.record().is_some()
    }

    fn interrupt_is_due(&mut self, wait: &Wait) -> bool {
        let deferred = self.interrupt_deferred && self.game.replay().is_some_and(|replay| replay.is_between_turns());
        deferred
            || match wait {
                Wait::Prompt(prompt) => !prompt.holds_interrupt && self.can_be_interrupted(),
                Wait::Pause(length) => self.waited >= *length && self.can_be_interrupted(),
                Wait::Work { .. } | Wait::Running { .. } => self.can_be_interrupted(),
                Wait::End => true,
            }
    }
}

impl Machine {
    /// Starts a game for these seats, and for any that were playing the one before.
    pub fn run(&mut self, program: &'static Program, launcher: Option<Launcher>, seats: &[SeatId]) {
        let seed = self.setup.seed;
        self.setup.seed = Seed(fastrand::Rng::with_seed(seed.0).u64(..));
        let game = launcher.as_ref().map_or_else(|| (program.start)(seed), |launcher| launcher(seed));
        self.load(Job::new(program, launcher, game), seats);
    }

    pub(super) fn load(&mut self, mut job: Job, seats: &[SeatId]) {
        let (program, mut events) = (job.program, Events::default());
        job.game.begin(&self.setup.outside, &mut events);
        self.job = Some(job);
        for id in (0..self.seats.len()).map(SeatId) {
            if seats.contains(&id) || self.seat(id).is_playing() {
                let seat = self.seat(id);
                seat.outbox.extend([Output::Started(program.name), Output::NewPage]);
                if !seats.contains(&id) {
                    seat.say("Another terminal has changed the game.");
                }
                if seat.is_paper() {
                    let help = seat.abilities.key_name(Command::Help).unwrap_or("HELP");
                    let keys = format!("{help} gives help. ↑C stops the game, and then KJOB leaves.");
                    seat.say(format!("{}. {}.\n{keys}", program.title, program.credit));
                }
                self.attach(id);
            }
        }
        self.broadcast(events);
        self.settle();
    }

    /// Takes a seat from the monitor to the game.
    pub(super) fn attach(&mut self, id: SeatId) {
        let situation = self.job.as_ref().filter(|job| job.game.record().is_some()).map(|job| job.game.describe());
        let seat = self.seat(id);
        (seat.mode, seat.warned_of_others) = (Mode::Playing, false);
        seat.editor.clear();
        seat.reveal_picture();
        if let Some(situation) = situation.filter(|_| seat.is_paper()) {
            seat.tell(&situation);
        }
    }

    /// Lets time pass. The game's own time stands still while nobody is playing it.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.now);
        self.now = now;
        // Where there is only paper, a run goes no faster than it can be printed.
        let printing = self.players().all(|seat| seat.abilities.is_printing);
        if let (Some(_), Some(job), false) = (self.pause_left(), &mut self.job, printing) {
            job.waited += elapsed;
            self.settle();
        }
    }

    /// When [`Machine::advance`] is next needed.
    pub fn next_wake(&self) -> Option<Duration> {
        self.pause_left().map(|left| self.now + left.min(FRAME))
    }

    /// Whether the game is moving or thinking, rather than waiting for a key.
    pub fn is_busy(&self) -> bool {
        self.running_job().is_some_and(|job| {
            let will_end = job.question.is_none() && matches!(job.game.wait(), Wait::Running { endless: false, .. });
            (will_end || job.prompt().is_none()) && !job.paused
        })
    }

    /// Stops or restarts the time of a run that has no end of its own.
    pub fn hold_endless_runs(&mut self, held: bool) {
        self.endless_runs_held = held;
    }

    pub fn work_done(&mut self, cancelled: &AtomicBool, result: String) {
        if !cancelled.load(Ordering::Relaxed) {
            self.proceed(Input::WorkDone(result));
            self.settle();
        }
    }

    fn running_job(&self) -> Option<&Job> {
        self.job.as_ref().filter(|_| self.seats.iter().any(|seat| seat.is_playing()))
    }

    fn pause_left(&self) -> Option<Duration> {
        let job = self.running_job().filter(|job| job.question.is_none() && !job.paused)?;

        match job.game.wait() {
            Wait::Running { endless: true, .. } if self.endless_runs_held => None,
            Wait::Pause(length) | Wait::Running { beat: length, .. } => Some(length.saturating_sub(job.waited)),
            _ => None,
        }
    }

    /// Runs the game until it needs time, a search's result or a key that nobody has typed yet.
    pub(super) fn settle(&mut self) {
        while self.step() {}
    }

    fn step(&mut self) -> bool {
        let nobody = self.players().next().is_none();
        // Typing ahead hurries the picture, and paper has no picture to wait for.
        let typed_ahead = self.players().any(|seat| !seat.ahead.is_empty());
        let only_paper = self.players().all(|seat| seat.is_paper());
        let Some(job) = &mut self.job else { return false };
        if nobody || job.question.is_some() {
            job.search = None;
            return !nobody && self.feed_key();
        }
        let wait = job.game.wait();
        match wait {
            Wait::Pause(length) if typed_ahead || only_paper => job.waited = length,
            Wait::Running { beat, endless: false, .. } if only_paper => job.waited = beat,
            _ => {}
        }
        if job.interrupt_is_due(&wait) {
            self.open_options();
            return true;
        }
        match wait {
            Wait::Prompt(_) => return self.feed_key(),
            Wait::Running { beat, .. } if job.waited < beat => return self.feed_key(),
            Wait::Pause(length) | Wait::Running { beat: length, .. } if job.waited >= length => {
                // Carrying the remainder lets pauses shorter than a frame keep their pace.
                let most = if matches!(wait, Wait::Running { .. }) { Duration::MAX } else { FRAME };
                let spare = (job.waited - length).min(most);
                self.proceed(Input::PauseOver);
                let is_moving = |job: &&mut Job| matches!(job.game.wait(), Wait::Pause(_) | Wait::Running { .. });
                self.job.iter_mut().filter(is_moving).for_each(|job| job.waited = spare);
                return true;
            }
            Wait::Work { task, .. } if job.search.is_none() => {
                let cancelled = Arc::new(AtomicBool::new(false));
                job.search = Some(Search(Arc::clone(&cancelled)));
                self.requests.push(Request::Work { task, cancelled });
            }
            _ => {}
        }
        false
    }

    pub(super) fn proceed(&mut self, input: Input) {
        let Some(job) = &mut self.job else { return };
        let mut events = Events::default();
        job.game.proceed(input, &mut events);
        job.restart_wait();
        self.broadcast(events);
    }

    pub(super) fn broadcast(&mut self, events: Events) {
        let narrating = self.job.as_ref().is_some_and(|job| job.narrating);
        for event in events.0 {
            for seat in self.players() {
                let needs_words = seat.is_paper() || narrating && seat.abilities.has_page_printer;
                match &event {
                    // A phrase with no brief form is not worth a narrow screen's few rows.
                    Event::Say(phrase) if seat.fit(phrase).is_empty() => {}
                    Event::Say(phrase) => seat.say(phrase.clone()),

                    Event::Sound(cue) => seat.outbox.push(Output::Sound(*cue)),
                    Event::Tell(lines) => seat.tell(lines),
                    Event::TellPhrase(phrase) => seat.tell_phrase(phrase),
                    // The editor keeps this advice in view on a narrow screen.
                    Event::ExactTyping if !seat.is_paper() && seat.abilities.columns < NARROW => {}
                    Event::ExactTyping => {
                        seat.abilities.spelling.advice().into_iter().for_each(|advice| seat.say(advice))
                    }
                    Event::Menu(items) => seat.tell_menu(items),
                    Event::Offer(text) => seat.editor.offer(&seat.abilities.spelling.spell(text)),
                    Event::Narrate(lines) if needs_words => lines.iter().for_each(|line| seat.say(line.as_str())),
                    Event::Quote { lines, for_everyone } if needs_words || *for_everyone => seat.quote(lines),
                    Event::Narrate(_) | Event::Quote { .. } => {}
                }
            }
        }
    }
}
