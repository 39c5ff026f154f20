//! Finding a terminal's model by name, among the built-in files and then in the system's terminfo.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::warn;
use crate::devices::tty::{Entry, Model};

/// No compiled entry is longer, in bytes.
const LARGEST_ENTRY: u64 = 32_768;
const MOST_SUGGESTIONS: usize = 5;

/// The system's terminfo: a compiled file for each name, in a folder for each first letter.
pub struct Terminfo {
    /// Where two folders have the same name, the earlier one's file is kept.
    files: BTreeMap<String, PathBuf>,
}

/// A model that was found by name.
pub struct Choice {
    pub model: Model,
    /// What to tell the user, if the model is a guess or gets less than a full screen.
    pub remark: Option<String>,
}

/// A terminal of the system's that matches a search.
pub struct Match {
    pub name: String,
    pub description: String,
    /// The model that the name selects, which may be a built-in one.
    pub model: Model,
}

/// A name without its case and punctuation, so that `ADM-3A` is `adm3a`.
pub fn simplified(name: &str) -> String {
    name.chars().filter(|c| !" -_.".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// The model for a value of `$TERM`. If that is not simply the terminal's own, standard error says what it is.
pub fn model_for_console(term: &str) -> Model {
    let plain = |reason: String| Choice {
        model: Model::dumb(),
        remark: Some(format!(
            "{reason}, so it is treated as dumb and gets plain lines. --terminal names another model."
        )),
    };
    let found = match Model::for_term(if term.is_empty() { "dumb" } else { term }) {
        Some(model) => return model,
        None => Terminfo::system().find(term),
    };
    let Choice { model, remark } = match found {
        Ok(Some(choice)) => choice,
        Ok(None) => plain(format!("TERM={term} is not a known terminal")),
        Err(fault) => plain(format!("{fault:#}")),
    };
    if let Some(remark) = remark {
        warn(&remark);
    }
    model
}

impl Terminfo {
    /// Lists the folders that ncurses searches, `$TERMINFO` and `$TERMINFO_DIRS` among them.
    pub fn system() -> Self {
        Self::in_folders(&terminfo_lean::locate::search_directories())
    }

    fn in_folders(folders: &[PathBuf]) -> Self {
        let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|item| item.path());
        let mut files = BTreeMap::new();
        for path in folders.iter().flat_map(|folder| inside(folder)).flat_map(|letter| inside(&letter)) {
            if let Some(name) = path.file_name().and_then(|name| name.to_str()) {
                files.entry(name.to_owned()).or_insert(path);
            }
        }
        Self { files }
    }

    /// The model that a name selects, if any. It is an error if the name's entry is damaged.
    pub fn find(&self, name: &str) -> Result<Option<Choice>> {
        if let Some(choice) = self.exactly(name)? {
            return Ok(Some(choice));
        }
        let simple = simplified(name);
        if let Some(known) = self.names().into_iter().find(|known| simplified(known) == simple) {
            return self.exactly(&known);
        }
        // The parts after a hyphen or a dot name options, so the terminal without them is the best guess.
        for (end, _) in name.rmatch_indices(['-', '.']) {
            if let Some(Choice { model, remark }) = self.exactly(&name[..end])? {
                let guess = format!("{name} is not a known terminal, so it is treated as {}.", model.name);
                let remark = if model.is_emulator() { remark } else { Some(guess) };
                return Ok(Some(Choice { model, remark }));
            }
        }
        Ok(None)
    }

    fn exactly(&self, name: &str) -> Result<Option<Choice>> {
        let built_in = |model| Choice { model, remark: None };
        if let Some(model) = Model::for_term(name) {
            return Ok(Some(built_in(model)));
        }
        let Some(file) = self.file(name)? else { return Ok(Model::standing_in_for(name).map(built_in)) };
        let entry =
            Entry::parse(&file).map_err(|fault| anyhow!("{} is damaged: {fault}", self.files[name].display()))?;
        if let Some(model) = built_in_for(&entry, name) {
            return Ok(Some(built_in(model)));
        }
        let obstacle = entry.obstacle().filter(|_| !entry.is_hard_copy());
        let remark =
            obstacle.map(|obstacle| format!("By its terminfo entry, {name} {obstacle}, so it gets plain lines."));
        Ok(Some(Choice { model: entry.model(), remark }))
    }

    /// The contents of a name's compiled file.
    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let is_entry =
            |path: &&PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_ENTRY);
        let Some(path) = self.files.get(name).filter(is_entry) else { return Ok(None) };
        fs::read(path).map(Some).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Every name, with the built-in ones first.
    fn names(&self) -> Vec<String> {
        let aliases = Model::all().flat_map(|model| [model.terms, model.stands_in_for].concat());
        Model::names().map(String::from).chain(aliases).chain(self.files.keys().cloned()).collect()
    }

    /// The names most like an unknown one, the nearest first.
    pub fn nearest(&self, name: &str) -> Vec<String> {
        let simple = simplified(name);
        let mut ranked = Vec::new();
        for known in self.names() {
            let other = simplified(&known);
            let distance = strsim::osa_distance(&simple, &other);
            let is_part = simple.len() > 2 && other.contains(&simple);
            if (is_part || distance <= 1 + simple.len() / 3) && !ranked.iter().any(|(_, name)| *name == known) {
                ranked.push((if is_part { distance.min(2) } else { distance }, known));
            }
        }
        ranked.sort_by_key(|&(distance, _)| distance);
        ranked.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect()
    }

    /// The entries for which `is_wanted` accepts the names and the description. Damaged ones are passed over.
    pub fn search(&self, is_wanted: impl Fn(&[String], &str) -> bool) -> Vec<Match> {
        let mut matches = BTreeMap::new();
        for name in self.files.keys() {
            let Ok(Some(file)) = self.file(name) else { continue };
            let Ok(entry) = Entry::parse(&file) else { continue };
            let name = entry.names[0].clone();
            if !matches.contains_key(&name) && is_wanted(&entry.names, &entry.description) {
                let model = built_in_for(&entry, &name).unwrap_or_else(|| entry.model());
                matches.insert(name.clone(), Match { name, description: entry.description, model });
            }
        }
        matches.into_values().collect()
    }
}

/// The built-in model that is used in place of an entry: one with any of its names, or `modern` for today's emulators.
fn built_in_for(entry: &Entry, name: &str) -> Option<Model> {
    let family = name.split(['-', '.']).next().and_then(Model::for_term);
    if entry.is_modern() || entry.agrees_with_modern() && family.is_some_and(|model| model.is_emulator()) {
        return Model::named("modern");
    }
    entry.names.iter().find_map(|name| Model::for_term(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(terminfo: &Terminfo, names: &str) -> String {
        let model = |name| terminfo.find(name).unwrap().map_or("?".to_owned(), |choice| choice.model.name);
        names.split(' ').map(model).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_built_in_models_need_no_terminfo() {
        let none = Terminfo::in_folders(&[]);
        for name in Model::names() {
            assert_eq!(found(&none, name), name);
        }
        assert_eq!(
            found(&none, "asr33 ASR-33 la36 ADM-3A wyse50 vt320 ansi"),
            "tty33 tty33 dw2 adm3a wy50 vt220 vt100"
        );
        for name in ["kitty", "xterm-kitty", "ghostty", "konsole-256color", "mintty", "screen.linux", "foot-extra"] {
            let Choice { model, remark } = none.find(name).unwrap().unwrap();
            assert_eq!((model.name.as_str(), remark), ("modern", None), "{name}");
        }
        assert_eq!(found(&none, "h19-a hz1510 wy60 toaster - "), "? ? ? ? ? ?");
    }

    #[test]
    fn a_guess_is_announced() {
        let Choice { remark, .. } = Terminfo::in_folders(&[]).find("vt100-odd").unwrap().unwrap();
        assert_eq!(remark.unwrap(), "vt100-odd is not a known terminal, so it is treated as vt100.");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn terminfo_has_the_names_that_are_not_ours() {
        let system = Terminfo::system();
        assert_eq!(found(&system, "h19-a hz1510 ansi vt320 IBM-3151 2621"), "h19-a hz1510 ansi vt320 ibm3151 hp2621");
        assert_eq!(found(&system, "vt100 vt100-am vt100-w xterm-vt52"), "vt100 vt100 vt100-w vt52");
        assert_eq!(found(&system, "konsole-256color iTerm2.app linux-16color"), "modern modern modern");
        assert_eq!(found(&system, "xterm-mono screen-w"), "xterm-mono screen-w");
        assert_eq!(system.nearest("ibm3515")[0], "ibm3151");
    }

    #[test]
    fn a_damaged_entry_is_named() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("o")).unwrap();
        fs::write(folder.path().join("o/odd"), b"\x1a\x01\xff\x7f").unwrap();
        let terminfo = Terminfo::in_folders(&[folder.path().to_owned()]);
        assert!(terminfo.find("odd").err().unwrap().to_string().contains("odd is damaged"));
        assert!(terminfo.search(|_, _| true).is_empty());
    }
}
