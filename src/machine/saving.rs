//! Keeping the game in play safe, and going on with it later.

use super::folder::{cause, number_in, readable_again};
use super::job::Job;
use super::saved::{self, Opened};
use super::{Machine, Record, SeatId};

/// The extension of a saved game.
pub(super) const SAVED_GAME: &str = "sav";

/// Each game keeps itself in a numbered file of its own, so that starting another never costs the one before.
#[derive(Default)]
pub(super) struct Autosave {
    /// The file's name, and the text that it should still hold.
    file: Option<(String, String)>,
    /// The game as it was last read, or as writing it was last tried.
    record: Option<Record>,
    failing: bool,
}

/// A saved game to go on with.
pub struct Found {
    pub opened: Opened,
    /// Its name, if it is in the machine's folder.
    pub file: Option<String>,
    /// Why this one, if a later one could not be opened.
    pub remark: Option<String>,
}

impl Job {
    /// Takes the game as it stands to be safe already, in this file or in one that must not be changed.
    pub fn adopt_record(&mut self, file: Option<String>) {
        let file = file.filter(|name| number_in(name, self.program.name, SAVED_GAME).is_some());
        let record = self.game.record();
        let file = file.zip(record.as_ref().map(|record| record.file_text(self.program)));
        self.autosave = Autosave { file, record, failing: false };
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
        let (folder, slot) = (&self.setup.outside.folder, &mut job.autosave);
        if slot.file.is_none() || slot.failing || slot.record.as_ref() != Some(&record) {
            let text = record.file_text(job.program);
            // If another baudcade, or an editor, has changed the file, this game goes on in a new one.
            let own = slot.file.as_ref().filter(|(name, old)| folder.read_text(name).as_ref() == Ok(old));
            let written = readable_again(&text).and_then(|bytes| match own {
                Some((name, _)) => folder.replace(name, bytes).map(|()| name.clone()),
                None => folder.create_numbered(job.program.name, SAVED_GAME, bytes),
            });
            (slot.record, slot.failing) = (Some(record), written.is_err());
            slot.file = Some((written.map_err(|fault| format!("Cannot save the game: {}.", cause(&fault)))?, text));
        }
        Ok(slot.file.as_ref().map(|(name, _)| name.clone()))
    }

    /// Saves the game if it has changed and come to rest. A folder that keeps failing is reported once.
    pub fn autosave(&mut self) {
        let Some(job) = self.job.as_ref().filter(|job| self.setup.autosave && !job.is_running()) else { return };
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

    fn open_text(&self, name: &str, text: &str) -> Result<Opened, String> {
        saved::open(text, self.setup.catalogue).map_err(|fault| format!("{name} {fault}."))
    }

    pub(super) fn open_typed(&self, typed: &str) -> Result<(String, Opened), String> {
        let file = self.setup.outside.folder.read_typed(typed, &[SAVED_GAME])?;
        self.open_text(&file.name, &file.text).map(|opened| (file.name, opened))
    }

    /// The saved game that was written last, of any game or of the one named.
    pub fn last_saved(&self, game: Option<&str>) -> Result<Found, String> {
        let mut files = self.setup.outside.folder.list().unwrap_or_default();
        files.retain(|file| file.name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(SAVED_GAME)));
        files.sort_by(|a, b| (b.modified, &b.name).cmp(&(a.modified, &a.name)));
        let mut passed_over = None;
        for file in files {
            match self.setup.outside.folder.read_text(&file.name).and_then(|text| self.open_text(&file.name, &text)) {
                Ok(opened) if game.is_none_or(|name| name == opened.program.name) => {
                    let remark = passed_over.map(|fault| format!("{fault} This is {}, from before it.", file.name));
                    return Ok(Found { opened, file: Some(file.name), remark });
                }
                Ok(_) => {}
                Err(fault) => passed_over = passed_over.or(Some(fault)),
            }
        }
        Err(passed_over.unwrap_or_else(|| "There is no saved game to resume.".to_owned()))
    }

    pub fn resume(&mut self, Found { opened, file, remark }: Found, seats: &[SeatId]) {
        let mut job = Job::new(opened.program, None, opened.game);
        job.adopt_record(file);
        self.load(job, seats);
        remark.into_iter().for_each(|remark| self.announce(&remark));
    }

    /// Gets ready for another game in place of this one. Ending a game that others are playing takes two askings.
    pub(super) fn make_way(&mut self, id: SeatId) -> bool {
        let others_play = self.players().next().is_some();
        let seat = self.seat(id);
        if others_play && !std::mem::replace(&mut seat.warned_of_others, true) {
            seat.refuse("Others are playing, and CONTINUE joins them. Give the command again to end their game.");
            return false;
        }
        self.save_before_leaving(id)
    }
}
