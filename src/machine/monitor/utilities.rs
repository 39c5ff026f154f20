//! The monitor's commands that read the folder: DIRECTORY, TYPE and the spoolers. They run on a worker thread.

use crate::machine::game::{Body, Catalogue, Message};
use crate::machine::picture::{Drawing, Listing};
use crate::machine::seat::Abilities;
use crate::machine::seat::PAGE_BREAK;
use crate::machine::storage::{FileInfo, Folder, SAVE_EXTENSION, SavedGame, newest_saves_first};
use crate::machine::text::{NARROW, Phrase, Row, clipped, counted, wrap};

/// What a name without an extension means first.
const EXTENSIONS: [&str; 2] = ["txt", SAVE_EXTENSION];
/// The kinds of file that the machine itself writes.
const FILE_KINDS: [(&str, &str); 5] = [
    ("pdf", "printout"),
    ("png", "picture"),
    ("txt", "text"),
    ("dat", "your progress"),
    ("bak", "copy from before editing"),
];
/// How far back the first screen looks for an unfinished game.
const MOST_LOOKED_AT: usize = 10;
/// A longer name pushes its own line to the right, and leaves the others alone.
const WIDEST_NAME: usize = 24;
/// A longer line would be wrapped as prose.
const WIDEST_LINE: usize = 78;

fn read_saved(name: &str, folder: &dyn Folder) -> Option<SavedGame> {
    SavedGame::parse(&folder.read_text(name).ok()?.text).ok()
}

/// The first screen's offer of the last saved game, and the way to the others. It goes by what the file says, and replays nothing.
pub fn resume_offer(folder: &dyn Folder, catalogue: &Catalogue) -> Option<Message> {
    let saves = newest_saves_first(folder);
    let mut games = saves.iter().filter_map(|file| {
        let saved = read_saved(&file.name, folder)?;
        Some((&file.name, catalogue.find(&saved.game)?, saved))
    });
    let (name, spec, saved) = games.next()?;
    let last = format!("RESUME goes on with your last game of {} ({name}).", spec.title);
    let all = "DIRECTORY lists all your saved games, and RESUME with a name opens one.";
    let (offer, terse) = match (saved.is_over, saves.len()) {
        (true, _) => {
            let unfinished = games.take(MOST_LOOKED_AT).find(|(.., saved)| !saved.is_over);
            let offer =
                unfinished.map(|(name, spec, _)| format!("RESUME {name} goes on with your game of {}.\n", spec.title));
            (Phrase::new(offer.unwrap_or_default() + all, "DIR: your saved games."), "DIR: your saved games.")
        }
        (false, 1) => (Phrase::new(last, "RESUME: your last game."), "RESUME: your last game."),
        (false, _) => {
            (Phrase::new(format!("{last}\n{all}"), "RESUME last, or see DIR."), "RESUME last game, or see DIR.")
        }
    };
    Some(Message::from(offer).tersely(terse))
}

/// What a file holds, such as "Turing Tumble: zebra, 3 moves". The brief form of a saved game is its caption alone.
fn contents(file: &FileInfo, folder: &dyn Folder, catalogue: &Catalogue) -> Phrase {
    if !file.has_extension(SAVE_EXTENSION) {
        let own_kinds = catalogue.games().iter().flat_map(|spec| spec.extras.file_kinds);
        let kind = FILE_KINDS.iter().chain(own_kinds).find(|(extension, _)| file.has_extension(extension));
        return kind.map_or("", |(_, kind)| kind).into();
    }
    let saved = read_saved(&file.name, folder);
    let Some((spec, saved)) = saved.and_then(|saved| Some((catalogue.find(&saved.game)?, saved))) else {
        return "cannot be opened".into();
    };
    let state =
        if saved.is_over { "finished".to_owned() } else { counted((spec.extras.count_moves)(&saved.record), "move") };
    match (spec.extras.caption)(&saved.record) {
        Some(caption) => Phrase::new(format!("{}: {caption}, {state}", spec.title), caption),
        None => Phrase::new(format!("{}: {state}", spec.title), state),
    }
}

/// DIRECTORY: the files whose names hold `part`, with 2 before 10. Also returns the names of the saved games.
pub fn directory(
    part: &str,
    columns: usize,
    folder: &dyn Folder,
    catalogue: &Catalogue,
) -> Result<(Message, Vec<String>), String> {
    let part = part.replace('*', "").to_lowercase();
    let mut files = folder.files()?;
    files.retain(|file| file.name.to_lowercase().contains(&part));
    files.sort_by(|a, b| alphanumeric_sort::compare_str(a.name.to_lowercase(), b.name.to_lowercase()));
    let name_width = files.iter().map(|file| file.name.chars().count()).max().unwrap_or(0).min(WIDEST_NAME);
    let size_width = files.iter().map(|file| file.bytes.to_string().len()).max().unwrap_or(0);
    let row = |file: &FileInfo| {
        let facts = if columns < NARROW {
            format!("{} ", file.name)
        } else {
            let date = file.modified.format("%d-%b-%y %H:%M");
            format!("{:name_width$} {:>size_width$}  {date}  ", file.name, file.bytes)
        };
        let room = columns.min(WIDEST_LINE).saturating_sub(facts.chars().count());
        (facts + &clipped(contents(file, folder, catalogue).fitting(columns), room)).trim_end().to_owned()
    };
    let text = Message::paged(files.iter().map(row).chain([counted(files.len(), "file")]).collect::<Vec<_>>());
    files.retain(|file| file.has_extension(SAVE_EXTENSION));
    Ok((text, files.into_iter().map(|file| file.name).collect()))
}

/// TYPE: a file's text, cut to the device's width.
pub fn type_file(argument: &str, abilities: &Abilities, folder: &dyn Folder) -> Result<Message, String> {
    let exact = argument.rsplit_once('/').filter(|(_, switch)| switch.eq_ignore_ascii_case("EXACT"));
    let file = match exact.map_or(argument, |(name, _)| name) {
        "" => return Err("TYPE needs a file's name; DIRECTORY lists them.".to_owned()),
        name => folder.read_to_print(name, &EXTENSIONS)?,
    };
    let rows = |line: &str| {
        let row = Row::of_line(&line.replace('\x0c', ""));
        let row = if exact.is_some() { abilities.spelling.spell(&row).into() } else { row };
        row.folded(abilities.columns)
    };
    Ok(Message::whole(Message::new(Body::Rows(file.text.lines().flat_map(rows).collect()))))
}

/// A printout's text, cut to a printing terminal's width. It keeps its breaks, since a new page may hold an answer.
pub fn rows_to_type(listing: &Listing, columns: usize) -> Vec<String> {
    let rows = |page: &str| page.lines().flat_map(|line| wrap(line, columns)).collect::<Vec<_>>();
    listing.text().split(PAGE_BREAK).map(rows).collect::<Vec<_>>().join(&PAGE_BREAK.to_owned())
}

/// The listing of a file that SPOOL or XSPOOL names.
pub fn listing(name: &str, figure: Drawing, folder: &dyn Folder, catalogue: &Catalogue) -> Result<Listing, String> {
    let file = folder.read_to_print(name, &EXTENSIONS)?;
    catalogue.listing_of(&file.name, &file.text, figure).map_err(|fault| format!("{} {fault}.", file.name))
}
