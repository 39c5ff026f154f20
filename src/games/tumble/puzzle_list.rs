//! The list of puzzles: what it says of each, and which comes next.

use std::collections::HashSet;
use std::sync::Arc;

use super::progress::{Score, SolvedPuzzles};
use super::view::title::Title;
use super::{GAME, Puzzle};
use crate::machine::game::{Choice, ChooserRequest};
use crate::machine::storage::{FileLibrary, ROM_PREFIX, Source};
use crate::machine::text::{Phrase, counted};

/// What is typed for a board with no puzzle.
pub const FREE: &str = "free";

/// The built-in puzzles that are listed before the user's own and the free board. Scripts choose all these by number,
/// so the second set comes after them.
pub const FIRST_SET: usize = 27;

/// Whether this is the name of a built-in puzzle of the second set.
fn is_in_second_set(puzzles: &FileLibrary, name: &str) -> bool {
    puzzles.roms.iter().skip(FIRST_SET).any(|rom| rom.0 == name) && !puzzles.is_own(name)
}

/// The parts that a puzzle is about, which say more of how hard it is than its title does.
fn main_parts(puzzle: &Puzzle) -> String {
    let parts = puzzle.parts();
    let counts = [(parts.bits, "bit"), (parts.gear_bits, "gear bit")].into_iter().filter(|&(count, _)| count > 0);
    let words: Vec<String> = counts.map(|(count, part)| counted(count, part)).collect();
    if words.is_empty() { "no bits".to_owned() } else { words.join(", ") }
}

fn solved_note(score: Score, puzzle: &Puzzle) -> String {
    match (score.parts, puzzle.par()) {
        _ if score.helped => "solved with help".to_owned(),
        (Some(parts), Some(par)) => format!("solved in {parts}, par {par}"),
        (Some(parts), None) => format!("solved in {parts}"),
        (None, _) => "solved as a program".to_owned(),
    }
}

fn choice(name: String, source: &Source, solved: &SolvedPuzzles, begun: &HashSet<String>) -> Option<Choice> {
    let puzzle = source.text.parse().ok()?;
    let best = solved.best(source);
    let note = match best {
        Some(score) => solved_note(score, &puzzle),
        None if begun.contains(&source.name) => "begun".to_owned(),
        None => main_parts(&puzzle),
    };
    Some(Choice { is_done: best.is_some(), ..Choice::new(name, note) })
}

/// `begun` has the names of the puzzles that have a game, and `next` is what an empty line takes.
pub fn request(
    puzzles: FileLibrary,
    solved: SolvedPuzzles,
    begun: HashSet<String>,
    next: Option<String>,
) -> ChooserRequest {
    let choices = move || {
        let mut sets = [Vec::new(), Vec::new()];
        for (name, source) in puzzles.read_all() {
            let set = &mut sets[usize::from(is_in_second_set(&puzzles, &name))];
            set.extend(source.ok().and_then(|source| choice(name, &source, &solved, &begun)));
        }
        sets[0].push(Choice::new(FREE.to_owned(), "no puzzle".to_owned()));
        sets.into_iter().flatten().collect()
    };
    let subtitle = "Place parts, so that falling marbles work out the answer.";
    let advice =
        Phrase::new("Choose a puzzle by number or name. They grow harder as they go.", "Choose one: 1 is easiest.");
    let prompt = match next.as_deref().map(str::to_uppercase) {
        Some(name) => Phrase::new(format!("Puzzle (RETURN for {name}): "), "Puzzle (GO: next): "),
        None => "Puzzle: ".into(),
    };
    ChooserRequest {
        advice: Some(advice),
        banner: Some(Arc::new(Title)),
        default: next,
        ..ChooserRequest::new(GAME.title, subtitle, prompt, choices)
    }
}

/// The name of the puzzle that the list has after this one, on the same side of the free board.
pub fn puzzle_after(puzzles: &FileLibrary, name: &str) -> Option<String> {
    let name = name.trim_start_matches(ROM_PREFIX);
    let set = is_in_second_set(puzzles, name);
    let names = puzzles.names().into_iter().filter(|known| is_in_second_set(puzzles, known) == set);
    let mut later = names.skip_while(|known| !known.eq_ignore_ascii_case(name)).skip(1);
    later.find(|name| puzzles.read(name).is_ok_and(|source| source.text.parse::<Puzzle>().is_ok()))
}
