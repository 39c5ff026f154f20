//! Hints, answers and layouts, which may take a search.

use super::super::{Board, Colour, Effort, LayoutResult, LayoutSearch, Peg, Puzzle};
use super::{Change, Play, Stage};
use crate::games::tumble::rules::solution::Solution;
use crate::games::tumble::words::part_name;
use crate::machine::game::{Context, Message};
use crate::machine::text::Phrase;

/// A hint must come quickly, so completing the player's own board is soon given up.
const HINT_EFFORT: Effort = Effort::seconds(3);

/// What a board is being searched for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Search {
    Hint,
    Answer,
    Layout,
}

/// The board that was found, or why there is none.
fn board_of(result: LayoutResult) -> Result<Board, String> {
    match result {
        LayoutResult::Found(layout) => Ok(layout.board),
        LayoutResult::Impossible(obstacle) => Err(format!("there is no such board: {obstacle}")),
        LayoutResult::GaveUp => Err("no board was found, though there may be one".to_owned()),
    }
}

/// Any board that solves the puzzle, or why there is none.
fn answer_to(puzzle: &Puzzle, layout: LayoutSearch) -> Result<Board, String> {
    match (layout.puzzle(puzzle), puzzle.assumption()) {
        (LayoutResult::Impossible(_), Some(assumption)) => Err(format!("there is no such board, if {assumption}")),
        (result, _) => board_of(result),
    }
}

/// The board that a hint leads towards. One that keeps the player's parts is best, and the puzzle's own comes first.
fn goal_of_hint(puzzle: &Puzzle, board: &Board, known: Option<Board>, layout: LayoutSearch) -> Result<Board, String> {
    let keeps_parts = |known: &Board| board.parts().all(|(peg, part)| known.get(peg) == Some(part));
    let completed = || board_of(layout.effort(HINT_EFFORT).complete(puzzle, board)).ok();
    let goal = known.clone().filter(keeps_parts).or_else(completed).or(known);
    goal.map_or_else(|| answer_to(puzzle, layout), Ok)
}

impl Play {
    fn known_solution(&self) -> Option<Board> {
        self.puzzle.as_ref().and_then(Puzzle::own_board)
    }

    pub(super) fn hint(&mut self, cx: &mut Context) -> Result<(), String> {
        let words = self.puzzle.as_ref().ok_or("A free board has no hints")?.hint().map(str::to_owned);
        let is_first = !std::mem::replace(&mut self.has_had_words_of_hint, true);
        match words.filter(|_| is_first || self.solution().board().is_none()) {
            _ if self.judgement.is_solved() => cx.say("It is solved already."),
            Some(words) if self.solution().board().is_none() => cx.say(Message::paged(vec![words])),
            Some(words) => cx.say(Message::paged(vec![format!("{words} H again places a part.")])),
            None if self.solution().board().is_none() => return Err("this puzzle has no hint for a program".to_owned()),
            None => self.start_search(Search::Hint, cx),
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, cx: &mut Context) -> Result<(), String> {
        self.puzzle.as_ref().ok_or("A free board has no answer")?;
        match self.known_solution() {
            Some(board) => self.take_result(Search::Answer, board, cx),
            None => {
                self.start_search(Search::Answer, cx);
                Ok(())
            }
        }
    }

    pub(super) fn start_search(&mut self, search: Search, cx: &mut Context) {
        let puzzle = self.puzzle.clone();
        let solution = self.solution().clone();
        let known = (search == Search::Hint).then(|| self.known_solution()).flatten();
        let work = cx.start("Searching; backing up stops it", move |cancelled| {
            let layout = LayoutSearch::new().cancel_on(cancelled);
            Some(match (search, solution) {
                (Search::Layout, Solution::Program(program)) => board_of(match puzzle {
                    Some(puzzle) => layout.program_for(&program, &puzzle),
                    None => layout.program(&program),
                }),
                (Search::Hint, Solution::Board(board)) => goal_of_hint(&puzzle?, &board, known, layout),
                _ => answer_to(&puzzle?, layout),
            })
        });
        self.stage = Stage::Searching(search, work);
    }

    pub(super) fn take_result(&mut self, search: Search, goal: Board, cx: &mut Context) -> Result<(), String> {
        match (search, self.solution().board()) {
            (Search::Hint, Some(board)) => {
                // A part that is in the way goes before any is added.
                let differing = Peg::all().filter(|&peg| board.get(peg) != goal.get(peg));
                let peg =
                    differing.min_by_key(|&peg| (board.get(peg).is_none(), peg)).ok_or("There is nothing to add")?;
                let (change, words) = match goal.get(peg) {
                    Some(part) => (Change::Place(peg, part), format!("Hint: {} on {peg}.", part_name(part))),
                    None => (Change::Remove(peg), format!("Hint: no part on {peg}.")),
                };
                cx.say(words);
                self.change(Change::Help(Box::new(change)), cx)?;
                self.go_to_loose_end();
            }
            (Search::Layout, _) => {
                let lacks_an_entry = Colour::BOTH.into_iter().any(|colour| goal.get(Peg::entry(colour)).is_none());
                let was_solved = self.judgement.is_solved();
                self.change(Change::Replace(Solution::Board(goal)), cx)?;
                cx.say(Message::narration(self.description()));
                cx.say(if was_solved && !self.judgement.is_solved() {
                    "Laid out, but not as the puzzle wants: J says why."
                } else if self.puzzle.is_none() && lacks_an_entry {
                    "Laid out, but with room for only one colour's entry. E has the program still."
                } else {
                    "Laid out. E has the program still."
                });
            }
            _ => {
                cx.say(Phrase::new("Here is an answer. Backing up takes it away.", "Here is an answer."));
                self.change(Change::Help(Box::new(Change::Replace(Solution::Board(goal)))), cx)?;
            }
        }
        Ok(())
    }
}
