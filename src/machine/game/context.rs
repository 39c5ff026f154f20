//! What a game can do while it handles an input.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{ChooserRequest, EditRequest, Message, ScreenRequest};
use crate::machine::storage::Folder;
use crate::machine::text::sentence;
use crate::machine::work::{Task, TaskKind, Work};

/// The host's services that a job may use: its folder, and any that particular games ask for by type.
#[derive(Clone)]
pub struct Services {
    pub folder: Arc<dyn Folder>,
    /// Whether the file of progress is read and written. It is not in a script.
    pub(in crate::machine) keeps_progress: bool,
    others: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Services {
    pub fn new(folder: Arc<dyn Folder>) -> Self {
        Self { folder, keeps_progress: false, others: Vec::new() }
    }

    pub fn with<T: Any + Send + Sync>(mut self, service: T) -> Self {
        self.others.push(Arc::new(service));
        self
    }

    /// The service of this type, if the host offers one.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.others.iter().find_map(|service| service.downcast_ref())
    }
}

/// An occasion for a sound. Each device makes of it what it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    Mistake,
    Step,
    Setback,
    Win,
}

/// Something for the seats that are playing.
pub(in crate::machine) enum Event {
    Message(Message),
    Sound(Cue),
    /// Text is about to be typed in which every character counts, so devices that lack some say how to type them.
    ExactTyping,
    /// Text to be altered, which goes on the open line of the seat that gave the last input.
    Offer(String),
    /// The seat that gave the last input wants the next page of what its paper has begun.
    More,
}

/// All that was asked of a [`Context`], for the machine to carry out.
#[derive(Default)]
pub(in crate::machine) struct Effects {
    pub events: Vec<Event>,
    pub tasks: Vec<Task>,
    pub screens: Vec<ScreenRequest>,
    pub named_players: Vec<String>,
}

/// A game's way to speak, make sounds, start work and open screens. It only collects; the machine acts afterwards.
pub struct Context {
    services: Services,
    /// The services of the terminal that gave the input, if it has joined from another job.
    pub(in crate::machine) visitors_services: Option<Services>,
    pub(in crate::machine) is_joined: bool,
    pub(in crate::machine) effects: Effects,
}

impl Context {
    pub(in crate::machine) fn new(services: &Services) -> Self {
        Self { services: services.clone(), visitors_services: None, is_joined: false, effects: Effects::default() }
    }

    /// A separate context with the same services. Whatever is asked of it is dropped with it.
    pub fn detached(&self) -> Self {
        Self::new(&self.services)
    }

    pub fn services(&self) -> &Services {
        &self.services
    }

    /// The services of whoever gave the input. In a joined game they may not be the job's.
    pub fn typists_services(&self) -> &Services {
        self.visitors_services.as_ref().unwrap_or(&self.services)
    }

    /// Whether terminals of other jobs have joined this one, so that each person names themselves at their own.
    pub fn is_joined(&self) -> bool {
        self.is_joined
    }

    /// Says that this input gave a player's name. That player's turns then belong to the terminal that gave it.
    pub fn name_player(&mut self, name: &str) {
        self.effects.named_players.push(name.to_owned());
    }

    pub fn say(&mut self, message: impl Into<Message>) {
        self.effects.events.push(Event::Message(message.into()));
    }

    pub fn sound(&mut self, cue: Cue) {
        self.effects.events.push(Event::Sound(cue));
    }

    /// Sounds a mistake, and gives its reason.
    pub fn refuse(&mut self, reason: impl Into<Message>) {
        self.sound(Cue::Mistake);
        self.say(Message::whole(reason));
    }

    /// Refuses with the error as a sentence, if there is one.
    pub fn report(&mut self, outcome: Result<(), String>) {
        if let Err(fault) = outcome {
            self.refuse(sentence(fault));
        }
    }

    /// Starts a long computation on another thread. The game keeps the [`Work`], and waits for it with
    /// [`Wait::Work`](super::Wait::Work).
    ///
    /// `doing` is shown meanwhile. Dropping the work raises the flag, and `search` may then give up with `None`.
    pub fn start<T: Send + 'static>(
        &mut self,
        doing: &'static str,
        search: impl FnOnce(&AtomicBool) -> Option<T> + Send + 'static,
    ) -> Work<T> {
        let (work, task) = Work::new(TaskKind::Search, doing, search);
        self.effects.tasks.push(task);
        work
    }

    /// Starts opening a saved game or the like on another thread. Unlike a search, it holds every key until it is done.
    pub fn start_reading<T: Send + 'static>(&mut self, body: impl FnOnce() -> T + Send + 'static) -> Work<T> {
        self.start_file_work(TaskKind::Read, body)
    }

    /// Starts reading or writing files on another thread.
    pub(in crate::machine) fn start_file_work<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        body: impl FnOnce() -> T + Send + 'static,
    ) -> Work<T> {
        let (work, task) = Work::new(kind, "", |_| Some(body()));
        self.effects.tasks.push(task);
        work
    }

    /// Opens a numbered list over the game. The answer comes back as [`Input::Chosen`](super::Input::Chosen).
    pub fn choose(&mut self, request: ChooserRequest) {
        self.effects.screens.push(ScreenRequest::Choose(request));
    }

    /// Opens the editor over the game. The text comes back as [`Input::Edited`](super::Input::Edited).
    pub fn edit(&mut self, request: EditRequest) {
        self.effects.screens.push(ScreenRequest::Edit(request));
    }

    /// Adds what was asked of another context, after what has been asked of this one.
    pub(in crate::machine) fn append(&mut self, other: Self) {
        self.effects.events.extend(other.effects.events);
        self.effects.tasks.extend(other.effects.tasks);
        self.effects.screens.extend(other.effects.screens);
        self.effects.named_players.extend(other.effects.named_players);
    }
}
