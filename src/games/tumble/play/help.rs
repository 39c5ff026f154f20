//! Hints, answers and layouts, which may take a search.

use std::sync::atomic::AtomicBool;

use super::super::work::Work;
use super::super::{Board, Effort, LayoutResult, LayoutSearch, Peg};
use super::{Bench, Change, Stage};
use crate::machine::{Events, Phrase, Task, Wait};

/// A hint that is slow in coming is no hint.
const HINT_EFFORT: Effort = Effort::seconds(3);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Search {
    Hint,
    Answer,
    Layout,
}

/// A board's text, or why there is none.
fn in_words(result: LayoutResult) -> String {
    match result {
        LayoutResult::Found(layout) => layout.board.to_string(),
        LayoutResult::Impossible(obstacle) => format!("there is no such board: {obstacle}"),
        LayoutResult::GaveUp => "no board was found, though there may be one".to_owned(),
    }
}

impl Bench {
    /// The puzzle's own board, if it has one that works.
    fn known_solution(&self) -> Option<Board> {
        let puzzle = self.puzzle.as_ref()?;
        let text = puzzle.solution()?;
        let board: Board = text.parse().ok().or_else(|| Some(Board::from_url(text.trim()).ok()?.0))?;
        board.judge(puzzle).solved().then_some(board)
    }

    pub(super) fn hint(&mut self, events: &mut Events) -> Result<(), String> {
        let words = self.puzzle.as_ref().ok_or("A free board has no hints")?.hint().map(str::to_owned);
        let is_first = !std::mem::replace(&mut self.has_had_words_of_hint, true);
        match words.filter(|_| is_first || self.work().board().is_none()) {
            _ if self.judgement.is_solved() => events.say("It is solved already."),
            Some(words) if self.work().board().is_none() => events.tell(vec![words]),
            Some(words) => events.tell(vec![format!("{words} H again places a part.")]),
            None if self.work().board().is_none() => return Err("this puzzle has no hint for a program".to_owned()),
            None => self.stage = Stage::Searching(Search::Hint),
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, events: &mut Events) -> Result<(), String> {
        self.puzzle.as_ref().ok_or("A free board has no answer")?;
        match self.known_solution() {
            Some(board) => self.take_result(Search::Answer, &board.to_string(), events),
            None => {
                self.stage = Stage::Searching(Search::Answer);
                Ok(())
            }
        }
    }

    pub(super) fn search(&self, search: Search) -> Wait {
        let (puzzle, work) = (self.puzzle.clone(), self.work().clone());
        let known = (search == Search::Hint).then(|| self.known_solution()).flatten();
        let task: Task = Box::new(move |cancelled: &AtomicBool| {
            let layout = LayoutSearch::new().cancel_on(cancelled);
            Some(match (search, puzzle, work) {
                (Search::Layout, _, Work::Program(program)) => in_words(layout.program(&program)),
                (Search::Hint, Some(puzzle), Work::Board(board)) => {
                    let extends = |known: &&Board| board.parts().all(|(peg, part)| known.get(peg) == Some(part));
                    let completed = || {
                        if let LayoutResult::Found(found) = layout.effort(HINT_EFFORT).complete(&puzzle, &board) {
                            Some(found.board)
                        } else {
                            None
                        }
                    };
                    let goal = known.as_ref().filter(extends).cloned().or_else(completed).or(known);
                    goal.map_or_else(|| in_words(layout.puzzle(&puzzle)), |board| board.to_string())
                }
                (_, puzzle, _) => in_words(layout.puzzle(&puzzle?)),
            })
        });
        Wait::Work { doing: "Searching; backing up stops it", task }
    }

    pub(super) fn take_result(&mut self, search: Search, result: &str, events: &mut Events) -> Result<(), String> {
        let goal: Board = result.parse().map_err(|_| result.to_owned())?;
        match (search, self.work().board()) {
            (Search::Hint, Some(board)) => {
                // A part that is in the way goes before any is added.
                let differing = Peg::all().filter(|&peg| board.get(peg) != goal.get(peg));
                let peg =
                    differing.min_by_key(|&peg| (board.get(peg).is_none(), peg)).ok_or("There is nothing to add")?;
                let (change, words) = match goal.get(peg) {
                    Some(part) => {
                        (Change::Place(peg, part), format!("Hint: {} on {peg}.", super::show::part_name(part)))
                    }
                    None => (Change::Remove(peg), format!("Hint: no part on {peg}.")),
                };
                events.say(words);
                self.change(Change::Help(Box::new(change)), events)?;
                self.go_to_loose_end();
            }
            (Search::Layout, _) => {
                let was_solved = self.judgement.is_solved();
                self.change(Change::Replace(Work::Board(goal)), events)?;
                events.narrate(self.describe());
                events.say(match was_solved && !self.judgement.is_solved() {
                    true => "Laid out, but not as the puzzle wants: J says why.",
                    false => "Laid out. E has the program still.",
                });
            }
            _ => {
                events.say(Phrase::new("Here is an answer. Backing up takes it away.", "Here is an answer."));
                self.change(Change::Help(Box::new(Change::Replace(Work::Board(goal)))), events)?;
            }
        }
        Ok(())
    }
}
