//! What each key does while a solution is being built.

use super::{Change, Play, Search, Stage, cursor};
use crate::games::tumble::Side::{Left, Right};
use crate::games::tumble::rules::solution::Solution;
use crate::games::tumble::{Board, Colour, Part, Peg};
use crate::machine::game::{Binding, Context, Controls, KeyTable, Message, Prompt, PromptChoice, SpeedChange};
use Action::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Place(Part),
    Turn,
    Delete,
    Clear,
    /// So many pegs right and down.
    Shift(i8, i8),
    GoToPeg,
    LooseEnd,
    ShowBoard,
    Run,
    Lever(Colour),
    Step,
    NextCase,
    Judge,
    Goal,
    Hint,
    Answer,
    Edit,
    LayOut,
    Link,
    OtherPuzzle,
    NextPuzzle,
}

impl Controls for Play {
    type Action = Action;

    const UNKNOWN_KEY: &'static str = "That is no part; ? lists the keys";
    const KEYS: KeyTable<Action> = KeyTable(&[
        Binding::new("/ \\", "ramp (or 1, 3)", &[("/1÷", Place(Part::Ramp(Left))), ("\\3%", Place(Part::Ramp(Right)))]),
        Binding::new("( )", "bit (or 7, 9)", &[("(7", Place(Part::Bit(Left))), (")9", Place(Part::Bit(Right)))]),
        Binding::new("[ ]", "gear bit", &[("[{", Place(Part::GearBit(Left))), ("]}", Place(Part::GearBit(Right)))]),
        Binding::new("*", "gear", &[("*", Place(Part::Gear))]),
        Binding::new("X", "crossover (or times)", &[("X×", Place(Part::Crossover))]),
        Binding::new("U", "interceptor", &[("U_", Place(Part::Interceptor))]),
        Binding::new("T 5", "turn the part", &[("T5", Turn)]),
        Binding::new("D Z", "delete it; clear all", &[("D\x7f", Delete), ("Z", Clear)]),
        Binding::new(
            "4682",
            "or arrows: move the cursor",
            &[("4←", Shift(-1, 0)), ("6→", Shift(1, 0)), ("8↑", Shift(0, -1)), ("2↓", Shift(0, 1))],
        ),
        Binding::new("P =", "go to a peg by name", &[("P=", GoToPeg)]),
        Binding::new("N 0", "to where a ball falls", &[("N0", LooseEnd)]),
        Binding::new("V", "on a Teletype, the board", &[("V", ShowBoard)]),
        Binding::new("SPACE", "run, or pause", &[(" ", Run)]),
        Binding::new("< >", "press the blue, red lever", &[("<", Lever(Colour::Blue)), (">", Lever(Colour::Red))]),
        Binding::new("S + -", "step; faster, slower", &[("S", Step)]),
        Binding::new("C", "next case, or other balls", &[("C", NextCase)]),
        Binding::new("J", "judge all the cases", &[("J", Judge)]),
        Binding::new("G", "say the goal again", &[("G", Goal)]),
        Binding::new("H", "a hint", &[("H", Hint)]),
        Binding::new("A", "the answer", &[("A", Answer)]),
        Binding::new("E", "edit it as a program", &[("E", Edit)]),
        Binding::new("M", "make a program a board", &[("M", LayOut)]),
        Binding::new("L", "its link to jstumble", &[("L", Link)]),
        Binding::new("O F", "other puzzle; next", &[("O", OtherPuzzle), ("F", NextPuzzle)]),
    ]);

    fn stop_run(&mut self, _: &mut Context) -> bool {
        self.autorun = None;
        matches!(std::mem::replace(&mut self.stage, Stage::Building), Stage::Running)
    }

    fn change_speed(&mut self, change: SpeedChange, _: &mut Context) {
        self.speed.change(change);
    }
}

impl Play {
    pub(super) fn building_prompt(&self) -> Prompt {
        let runs = (Run, "runs");
        if self.is_under_way() {
            let hints = [(Run, "goes on"), (Step, "steps")];
            Self::KEYS.prompt(&hints, &hints)
        } else if self.judgement.is_solved() {
            let hints = [runs, (NextPuzzle, "for the next puzzle"), (OtherPuzzle, "for another")];
            Self::KEYS.prompt(&hints, &[runs, (NextPuzzle, "next")])
        } else if self.solution().board().is_none() {
            Self::KEYS.prompt(&[runs, (Edit, "edits"), (LayOut, "makes a board")], &[runs])
        } else {
            let peg = self.cursor;
            let full = format!("Part for {peg} ({}, ? keys): ", Self::KEYS.hints(&[runs]));
            let prompt = if self.is_begun() {
                Prompt::control(full, format!("{peg} part ({}, ?): ", Self::KEYS.brief_hints(&[runs])))
                    .tersely(format!("Part for {peg} (? keys): "))
            } else {
                Prompt::control(full, format!("{peg} (1, 3 ramp; ? keys): "))
                    .tersely(format!("Part for {peg} (/ or \\ is a ramp, SPACE runs, ? keys): "))
            };
            let ramps = [('/', "1"), ('\\', "3 ramp")].map(|(key, words)| PromptChoice::key(key).labelled(&[words]));
            prompt.with(Self::KEYS.choices(&[runs], &[runs])).with(ramps)
        }
    }

    pub fn act(&mut self, action: Action, cx: &mut Context) -> Result<(), String> {
        match action {
            Place(part) => self.place(part, cx)?,
            Turn => self.change(Change::Turn(self.cursor), cx)?,
            Delete => self.erase(cx)?,
            Clear => self.change(Change::Replace(Solution::Board(Board::EMPTY)), cx)?,
            Shift(right, down) => {
                self.cursor = cursor::moved(self.cursor, right, down);
                self.trial = None;
            }
            GoToPeg => {
                self.stage = Stage::AskingPeg;
                self.trial = None;
            }
            LooseEnd => self.go_to_loose_end().then_some(()).ok_or("No ball falls freely")?,
            ShowBoard => cx.say(Message::narration(self.description())),
            Run | Step | Lever(_) => self.let_balls_go(action, cx),
            NextCase if self.puzzle.is_none() => self.stage = Stage::AskingBalls,
            NextCase => self.take_up_case((self.case + 1) % self.judgement.cases.len(), cx),
            Judge => self.tell_judgement(cx)?,
            Goal => cx.say(Message::whole(self.brief())),
            Hint => self.hint(cx)?,
            Answer => self.answer(cx)?,
            LayOut if self.solution().board().is_some() => {
                return Err("this is a board already; E edits a program".into());
            }
            LayOut => self.start_search(Search::Layout, cx),
            Link => self.tell_link(cx)?,
            // These leave the board, so the game carries them out.
            Edit | OtherPuzzle | NextPuzzle => {}
        }
        Ok(())
    }

    fn let_balls_go(&mut self, action: Action, cx: &mut Context) {
        match action {
            Lever(lever) => self.start_trial(Some(lever)),
            _ if !self.is_under_way() => self.start_trial(None),
            _ => {}
        }
        self.stage = if action == Step { Stage::Building } else { Stage::Running };
        if action == Step || !self.is_under_way() {
            cx.say(Message::narration(self.whereabouts_of_ball()));
            self.advance(cx);
        }
    }

    pub(super) fn place(&mut self, part: Part, cx: &mut Context) -> Result<(), String> {
        let kind = part.kind();
        let peg = self.cursor;
        self.history.position().check_free(peg, Some(part))?;
        let allowed = self.terms().allowed[kind];
        let replaces_same =
            self.solution().board().and_then(|board| board.get(peg)).is_some_and(|old| old.kind() == kind);
        if !replaces_same && self.solution().board().is_some_and(|board| board.inventory()[kind] >= allowed) {
            let more = if allowed > 0 { "more " } else { "" };
            return Err(format!("there are no {more}{} to use", kind.plural()));
        }
        self.change(Change::Place(peg, part), cx)?;
        match self.solution().board().and_then(|board| cursor::onward(board, peg)) {
            Some(next) => self.cursor = next,
            None => _ = self.go_to_loose_end(),
        }
        Ok(())
    }

    /// On an empty peg, erasing takes back the part that was placed last, as it does a letter.
    fn erase(&mut self, cx: &mut Context) -> Result<(), String> {
        let has_part = |peg| self.solution().board().is_some_and(|board| board.get(peg).is_some());
        let placed =
            |(_, change, _): (_, &Change, _)| if let &Change::Place(peg, _) = change { Some(peg) } else { None };
        let is_free = |&peg: &Peg| self.terms().setup.get(peg).is_none();
        let pegs = [self.cursor].into_iter().chain(self.history.past().rev().filter_map(placed).filter(is_free));
        self.cursor = pegs.into_iter().find(|&peg| has_part(peg)).unwrap_or(self.cursor);
        self.change(Change::Remove(self.cursor), cx)
    }
}
