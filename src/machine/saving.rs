//! Keeping the game in play safe, and going on with it later.

use super::folder::{cause, number_in};
use super::job::Job;
use super::saved::{self, Opened};
use super::{Machine, Record, SeatId};

/// The extension of a saved game.
pub(super) const SAVED_GAME: &str = "sav";

/// Each game keeps itself in a numbered file of its own, so that starting another never costs the one before.
#[derive(Default)]
pub(super) struct Autosave {
    file: Option<String>,
    /// The game as it was last written or read.
    record: Option<Record>,
    failing: bool,
}

impl Job {
    /// Takes the game as it stands to be safe already, in this file or in one that must not be changed.
    pub fn adopt_record(&mut self, file: Option<String>) {
        let file = file.filter(|name| number_in(name, self.program.name, SAVED_GAME).is_some());
        self.autosave = Autosave { file, record: self.game.record(), failing: false };
    }
}

impl Machine {
    /// Writes the game to its own file unless that is up to date. Returns the file's name, once there is a game.
    pub fn save(&mut self) -> Result<Option<String>, String> {
        let Some(job) = &mut self.job else { return Ok(None) };
        let Some(record) = job.game.record() else {
            // The game has gone back to its opening, so what follows is another game.
            job.autosave = Autosave::default();
            return Ok(None);
        };
        let (folder, slot) = (&self.setup.folder, &mut job.autosave);
        if slot.file.is_none() || slot.failing || slot.record.as_ref() != Some(&record) {
            let text = record.file_text(job.program);
            let written = match &slot.file {
                Some(name) => folder.replace(name, text.as_bytes()).map(|()| name.clone()),
                None => folder.create_numbered(job.program.name, SAVED_GAME, text.as_bytes()),
            };
            (slot.record, slot.failing) = (Some(record), written.is_err());
            slot.file = Some(written.map_err(|fault| format!("Cannot save the game: {}.", cause(&fault)))?);
        }
        Ok(slot.file.clone())
    }

    /// Saves the game if it has changed. A folder that keeps failing is reported once.
    pub fn autosave(&mut self) {
        let Some(job) = self.job.as_ref().filter(|_| self.setup.autosave) else { return };
        let was_failing = job.autosave.failing;
        if job.autosave.record != job.game.record()
            && let Err(fault) = self.save()
            && !was_failing
        {
            self.announce(&fault);
        }
    }

    pub(super) fn save_key(&mut self, id: SeatId) {
        match self.save() {
            Ok(Some(name)) => self.seat(id).say(format!("Saved as {name}.")),
            Ok(None) => self.seat(id).refuse("There is no game to save yet."),
            Err(fault) => self.seat(id).refuse(fault),
        }
    }

    /// Saves the game before a command that ends it. If that fails, the command is refused once.
    pub(super) fn save_before_leaving(&mut self, id: SeatId) -> bool {
        if !self.setup.autosave {
            return true;
        }
        let warned = std::mem::take(&mut self.seat(id).warned_of_loss);
        match self.save() {
            Ok(name) => name.into_iter().for_each(|name| self.seat(id).say(format!("Saved as {name}."))),
            Err(fault) if !warned => {
                self.seat(id).refuse(format!("{fault} Give the command again to go on without saving."));
                self.seat(id).warned_of_loss = true;
                return false;
            }
            Err(_) => {}
        }
        true
    }

    pub(super) fn open_typed(&self, typed: &str) -> Result<(String, Opened), String> {
        let file = self.setup.folder.read_typed(typed, &[SAVED_GAME])?;
        let opened =
            saved::open(&file.text, self.setup.catalogue).map_err(|fault| format!("{} {fault}.", file.name))?;
        Ok((file.name, opened))
    }

    /// The saved game that was written last, of any game or of the one named.
    pub fn last_saved(&self, game: Option<&str>) -> Option<(String, Opened)> {
        let mut files = self.setup.folder.list().ok()?;
        files.retain(|file| file.name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(SAVED_GAME)));
        files.sort_by(|a, b| (b.modified, &b.name).cmp(&(a.modified, &a.name)));
        files.into_iter().find_map(|file| {
            let opened = saved::open(&self.setup.folder.read_text(&file.name).ok()?, self.setup.catalogue).ok()?;
            game.is_none_or(|name| name == opened.program.name).then_some((file.name, opened))
        })
    }

    /// Goes on with a saved game. `file` is its name, if it is in the machine's folder.
    pub fn resume(&mut self, opened: Opened, file: Option<String>, seats: &[SeatId]) {
        let mut job = Job::new(opened.program, None, opened.game);
        job.adopt_record(file);
        self.load(job, seats);
    }
}
