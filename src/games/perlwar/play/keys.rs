//! What each key does in a war.

use super::super::{Phase, Player, words};
use super::{Play, Stage, work};
use crate::machine::game::{Binding, Context, Controls, KeyTable, Message, Prompt, SpeedChange};
use Action::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Whatever comes next: choosing a snippet, entering it, or running the round.
    Proceed,
    Choose,
    Edit,
    Try,
    Pass,
    Step,
    Inspect,
    CellBefore,
    CellAfter,
    AllSnippets,
    Log,
    ShowArray,
    Again,
    NextLevel,
    OtherGame,
}

impl Controls for Play {
    type Action = Action;

    const KEYS: KeyTable<Action> = KeyTable(&[
        Binding::new("SPACE", "enter it; run the round", &[(" ", Proceed)]),
        Binding::new("C", "choose a snippet", &[("C", Choose)]),
        Binding::new("E", "write or edit one", &[("E", Edit)]),
        Binding::new("T", "try it on a scratch Array", &[("T", Try)]),
        Binding::new("P", "pass: enter nothing", &[("P", Pass)]),
        Binding::new("S ×", "run one cell", &[("S×*", Step)]),
        Binding::SPEED,
        Binding::new("I =", "inspect a cell", &[("I=", Inspect)]),
        Binding::new("< >", "the cell before, after", &[("<,←", CellBefore), (">.→", CellAfter)]),
        Binding::new("A", "all the snippets", &[("A", AllSnippets)]),
        Binding::new("L", "the log of the round", &[("L", Log)]),
        Binding::new("V", "on a Teletype, the Array", &[("V", ShowArray)]),
        Binding::REPLAY,
        Binding::new("R U", "play again; a level up", &[("R", Again), ("U", NextLevel)]),
        Binding::new("O", "another game", &[("O", OtherGame)]),
    ]);

    fn stop_run(&mut self, cx: &mut Context) -> bool {
        let was_showing = self.playback.take().is_some();
        if was_showing {
            self.sum_up(cx);
        }
        was_showing
    }

    fn change_speed(&mut self, change: SpeedChange, _: &mut Context) {
        self.speed.change(change);
    }
}

impl Play {
    /// Slow paper is told the other keys only in the first round.
    pub(super) fn waiting_prompt(&self) -> Prompt {
        let war = self.recorded.war();
        let prompt = self.full_prompt();
        match self.mover() {
            _ if war.phase() == Phase::Over => prompt,
            Some(_) if war.round() == 1 || self.hand().is_none() => prompt,
            Some(mover) if self.recorded.setup.people.len() > 1 => {
                prompt.tersely(format!("{}: SPACE enters: ", war.name(mover)))
            }
            Some(_) => prompt.tersely("SPACE enters: "),
            None => prompt.tersely("SPACE runs: "),
        }
    }

    fn full_prompt(&self) -> Prompt {
        let war = self.recorded.war();
        match self.mover().map(|mover| war.name(mover)) {
            Some(name) if self.hand().is_some() => {
                let full = [(Proceed, "enters it"), (Try, "tries"), (Choose, "chooses"), (Edit, "edits")];
                Self::KEYS.prompt_to(name, &full, &[(Proceed, "enters")])
            }
            Some(name) => Self::KEYS.prompt_to(
                name,
                &[(Proceed, "chooses a snippet"), (Edit, "writes one")],
                &[(Proceed, "picks")],
            ),
            None if war.phase() == Phase::Over => {
                let again = (Again, "plays again");
                let other = (OtherGame, "for another game");
                if self.has_next_level() {
                    Self::KEYS
                        .prompt(&[again, (NextLevel, "a level up"), other], &[(Again, "again"), (NextLevel, "up")])
                } else {
                    Self::KEYS.prompt(&[again, other], &[(Again, "again")])
                }
            }
            None => Self::KEYS.prompt(&[(Proceed, "runs the round"), (Step, "runs one cell")], &[(Proceed, "runs")]),
        }
    }

    /// Carries out an action, or returns the one that the game must carry out instead, since it leaves the Array.
    pub fn act(&mut self, action: Action, cx: &mut Context) -> Result<Option<Action>, String> {
        let war = self.recorded.war();
        let has_mover = self.mover().is_some();
        match action {
            Proceed | Step | Choose | Edit | Try | Pass if war.phase() == Phase::Over => {
                return Err("the game is over".into());
            }
            Choose | Edit | Try | Pass if !has_mover => {
                return Err("the entries are closed until the next round".into());
            }
            Again | NextLevel if war.phase() != Phase::Over => {
                return Err("this game is not over yet; O leaves it for another".into());
            }
            NextLevel if !self.has_next_level() => return Err("there is no higher level; R plays again".into()),
            Step if has_mover => return Err("first enter a snippet with SPACE, or pass with P".into()),
            Proceed | Try if has_mover && self.hand().is_none() => return Ok(Some(Choose)),
            Choose | Edit | Again | NextLevel | OtherGame => return Ok(Some(action)),
            Try => {
                let code = self.hand_code().unwrap_or_default();
                self.stage = Stage::Trying(work::try_snippet(&self.recorded, code, cx));
            }
            Pass => self.enter(None, cx)?,
            Proceed | Step if war.phase() == Phase::Entries => self.enter(self.hand_code(), cx)?,
            Proceed => self.stage = Stage::Running(work::run(&self.recorded, usize::MAX, cx)?),
            Step => self.stage = Stage::Running(work::run(&self.recorded, 1, cx)?),
            Inspect => self.stage = Stage::AskingCell,
            CellBefore | CellAfter => self.inspect_neighbour(action == CellAfter, cx),
            AllSnippets if war.cells().iter().all(Option::is_none) => return Err("the Array is empty".into()),
            AllSnippets => cx.say(words::snippets(war)),
            Log => {
                let (_, latest) = self.recorded.past().next_back().ok_or("nothing has happened yet")?;
                cx.say(self.recorded.log(latest.round));
            }
            ShowArray => cx.say(Message::narration(self.description())),
        }
        Ok(None)
    }

    /// Takes the mover's entry or pass. The last person's closes the entries.
    fn enter(&mut self, code: Option<String>, cx: &mut Context) -> Result<(), String> {
        let entries: Vec<(Player, &str)> = self.mover().zip(code.as_deref()).into_iter().collect();
        let turn = self.recorded.entering(&entries, self.yet_to_enter().count() <= 1)?;
        if turn.0.is_empty() {
            self.passed.extend(self.mover());
            return Ok(());
        }
        self.play(turn, cx)
    }

    fn inspect_neighbour(&mut self, onwards: bool, cx: &mut Context) {
        let cells = self.recorded.war().cells();
        let size = cells.len();
        let from = self.inspected.unwrap_or(if onwards { size - 1 } else { 0 });
        let mut round_about = (1..=size).map(|steps| (from + if onwards { steps } else { size - steps }) % size);
        self.inspected = round_about.find(|&cell| cells[cell].is_some());
        cx.say(Message::narration(self.inspected.map_or(Vec::new(), |cell| self.cell_detail(cell))));
    }
}
