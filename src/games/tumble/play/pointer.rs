//! What a click does, and what pasted text does.

use super::{Action, Change, Play, Stage};
use crate::games::tumble::rules::solution::Loaded;
use crate::games::tumble::view::{Button, Spot, Tool};
use crate::games::tumble::{Part, Peg};
use crate::machine::game::{Context, Controls, Message};
use crate::machine::text::Phrase;

impl Play {
    /// Carries out a click, or returns the action that it asks for. Like a key, it first stops any run.
    pub fn click(&mut self, name: &str, cx: &mut Context) -> Result<Option<Action>, String> {
        let Some(spot) = Spot::named(name) else { return Ok(None) };
        if let (Stage::AskingPeg, Spot::Peg(peg)) = (&self.stage, spot) {
            self.stage = Stage::Building;
            self.cursor = peg;
            return Ok(None);
        }
        let was_running = self.stop_run(cx);
        match spot {
            Spot::Peg(peg) => self.use_tool(peg, cx)?,
            Spot::Tool(tool) => self.tool = tool,
            Spot::Case(case) if case < self.judgement.cases.len() => self.take_up_case(case, cx),
            Spot::Case(_) => {}
            Spot::Lesson => self.lesson = None,
            Spot::Lever(colour) => return Ok(Some(Action::Lever(colour))),
            Spot::Button(Button::Run) if was_running => {}
            Spot::Button(button) => return Ok(Some(action_of(button))),
        }
        Ok(None)
    }

    /// A part in hand goes on the peg. If one of its kind is there, that turns instead, or comes off if it cannot turn.
    fn use_tool(&mut self, peg: Peg, cx: &mut Context) -> Result<(), String> {
        let present = self.solution().board().and_then(|board| board.get(peg));
        self.cursor = peg;
        self.trial = None;
        match self.tool {
            Tool::Part(part) if present.map(Part::kind) != Some(part.kind()) => self.place(part, cx),
            Tool::Part(part) if part.turned() == part => self.change(Change::Remove(peg), cx),
            Tool::Remove => self.change(Change::Remove(peg), cx),
            Tool::Part(_) | Tool::Turn if self.is_set_by_case(peg) => Err("each case sets this bit".to_owned()),
            Tool::Part(_) | Tool::Turn => self.change(Change::Turn(peg), cx),
        }
    }

    /// Whether the peg holds one of the puzzle's named bits, which would look the same after being turned.
    fn is_set_by_case(&self, peg: Peg) -> bool {
        let Some((puzzle, board)) = self.puzzle.as_ref().zip(self.solution().board()) else { return false };
        puzzle.cells_of(board).iter().take(puzzle.named_bits()).any(|cell| cell.contains(&peg))
    }

    /// Takes a link, a board or a program in place of what has been built. A row of parts' keys is laid as a path.
    pub fn paste(&mut self, text: &str, cx: &mut Context) -> Result<(), String> {
        self.stop_run(cx);
        let part = |key: char| match Self::KEYS.action(key.to_ascii_uppercase()) {
            Some(Action::Place(part)) => Some(part),
            _ => None,
        };
        if let Some(path) = text.trim().chars().map(part).collect::<Option<Vec<Part>>>() {
            return path.into_iter().take(Peg::PLACES).try_for_each(|part| self.place(part, cx));
        }
        let Loaded { solution, balls, terms } =
            Loaded::parse(text).map_err(|fault| format!("what was pasted is no link, board or program: {fault}"))?;
        if let Some(balls) = balls.filter(|&balls| self.puzzle.is_none() && balls != self.balls()) {
            self.change(Change::Balls(balls), cx)?;
        }
        if self.puzzle.is_none() && terms != *self.terms() {
            self.change(Change::Terms(terms), cx)?;
        }
        cx.say(Phrase::new("Pasted. Backing up takes it away.", "Pasted."));
        self.change(Change::Replace(solution), cx)?;
        if !self.judgement.is_solved() {
            cx.say(Message::narration(self.description()));
        }
        Ok(())
    }
}

fn action_of(button: Button) -> Action {
    match button {
        Button::Run => Action::Run,
        Button::Step => Action::Step,
        Button::Hint => Action::Hint,
        Button::Balls => Action::NextCase,
        Button::Clear => Action::Clear,
        Button::Edit => Action::Edit,
        Button::LayOut => Action::LayOut,
        Button::Puzzles => Action::OtherPuzzle,
        Button::Next => Action::NextPuzzle,
    }
}
