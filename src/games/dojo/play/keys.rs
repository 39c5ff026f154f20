//! What each key does in a bout, and the answers to the questions that some of them ask.

use super::super::ladder::{Challenge, rung_name};
use super::super::view::letter;
use super::{Play, Seek, Stage, Tally};
use crate::machine::game::{Binding, Context, Controls, KeyTable, Message, Prompt, PromptChoice, SpeedChange};
use Action::*;

const FEWEST_PAPER_STEPS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Run,
    Step,
    StepBack,
    End,
    Ask(Question),
    ShowBoard,
    Restart,
    RestartElsewhere,
    NextRung,
    OtherBots,
    OlderBot,
    YoungerBot,
    NextInstruction,
    Inspect,
    TapOuts,
    Log,
    Tournament,
}

/// What a key asks for a line about.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Step,
    PaperSteps,
    Bot,
    Breakpoint,
    Edit,
}

impl Question {
    pub(super) fn prompt(self, teams: usize) -> Prompt {
        let letters: Vec<String> = (0..teams).map(|team| letter(team).to_string()).collect();
        let teams = letters.join(" ");
        let letters: Vec<&str> = letters.iter().map(String::as_str).collect();
        let (prompt, answers): (_, &[&str]) = match self {
            Self::Step => (
                Prompt::line("Go to step (500, +10, -10 or END): ", "Step (+10, END): "),
                &["500", "+10", "-10", "END"],
            ),
            Self::PaperSteps => (
                Prompt::line("Steps between boards on paper (500, 2000, 10000): ", "Steps (500, 2000): "),
                &["500", "2000", "10000"],
            ),
            Self::Bot => {
                let full = format!("Bot ({teams}, a number or ROW,COLUMN; RETURN for none): ");
                (Prompt::line(full, format!("Bot ({teams}, GO): ")), &letters)
            }
            Self::Breakpoint => {
                (Prompt::line("Line (12, or B12 in B's code; 0 clears all): ", "Line (A12, 0, GO): "), &["0"])
            }
            Self::Edit => (
                Prompt::line(format!("Edit (team {teams}, or the name of a bot): "), format!("Edit ({teams}): ")),
                &letters,
            ),
        };
        let answers = answers.iter().map(|answer| PromptChoice::line(answer).labelled(&[answer]));
        prompt.with(answers).with([PromptChoice::line("").labelled(&["RETURN", "GO"])])
    }
}

impl Controls for Play {
    type Action = Action;

    const KEYS: KeyTable<Action> = KeyTable(&[
        Binding::new("SPACE", "run, or pause", &[(" ", Run)]),
        Binding::SPEED,
        Binding::new("S ×", "one step", &[("S×*→", Step)]),
        Binding::new("B ÷", "one step back", &[("B÷/←", StepBack)]),
        Binding::new("G =", "go to a step", &[("G=", Ask(Question::Step))]),
        Binding::new("Z", "go to the end", &[("Z", End)]),
        Binding::new("V", "show the board", &[("V", ShowBoard)]),
        Binding::new("P", "how often paper gets it", &[("P", Ask(Question::PaperSteps))]),
        Binding::new("R A", "restart; again elsewhere", &[("R", Restart), ("A", RestartElsewhere)]),
        Binding::new("U", "up the ladder", &[("U", NextRung)]),
        Binding::new("O", "other bots", &[("O", OtherBots)]),
        Binding::new("D", "debug a bot", &[("D", Ask(Question::Bot))]),
        Binding::new("< >", "an older bot, a younger", &[("<,↑", OlderBot), (">.↓", YoungerBot)]),
        Binding::new("N", "its next instruction", &[("N", NextInstruction)]),
        Binding::new("I", "all about it", &[("I", Inspect)]),
        Binding::new("K", "breakpoint on or off", &[("K", Ask(Question::Breakpoint))]),
        Binding::new("W", "why bots tapped out", &[("W", TapOuts)]),
        Binding::new("L", "the log of events", &[("L", Log)]),
        Binding::new("E", "edit a bot", &[("E", Ask(Question::Edit))]),
        Binding::new("T", "a tournament", &[("T", Tournament)]),
    ]);

    fn stop_run(&mut self, cx: &mut Context) -> bool {
        let is_running = matches!(self.stage, Stage::Running);
        if is_running {
            self.pause(cx);
        }
        is_running
    }

    fn change_speed(&mut self, change: SpeedChange, cx: &mut Context) {
        self.speed.change(change);
        cx.say(format!("{} steps a second.", self.speed.get()));
    }
}

impl Play {
    pub(super) fn paused_prompt(&self) -> Prompt {
        let debug = Ask(Question::Bot);
        if self.bout().is_over() {
            let restarts = (Restart, "restarts");
            let has_failed = Challenge::of(&self.setup).is_some() && Challenge::won_in(self).is_none();
            let meets = self.next_rung().filter(|_| !has_failed).map(|rung| format!("meets {}", rung_name(rung)));
            let onward = meets.as_deref().map_or((Ask(Question::Edit), "edits"), |meets| (NextRung, meets));
            let full = [onward, restarts, (StepBack, "goes back"), (TapOuts, "says why")];
            Self::KEYS.prompt(&full, &[if meets.is_some() { (NextRung, "next") } else { onward }, (Restart, "again")])
        } else if self.selected.is_some_and(|id| self.bout().bot(id).is_some()) {
            let full = [
                (NextInstruction, "next instruction"),
                (Ask(Question::Breakpoint), "breakpoint"),
                (debug, "another bot"),
            ];
            Self::KEYS.prompt(&full, &[(NextInstruction, "next"), (Inspect, "shows")])
        } else if self.timeline.settled_at().is_some() {
            let (ends, edits) = ((End, "ends"), (Ask(Question::Edit), "edits"));
            Self::KEYS.prompt(&[(Run, "runs"), ends, (debug, "debugs"), edits], &[(Run, "runs"), ends])
        } else {
            let runs = (Run, "runs");
            Self::KEYS.prompt(
                &[runs, (Step, "steps"), (debug, "debugs"), (Ask(Question::Edit), "edits")],
                &[runs, (Ask(Question::Edit), "edit")],
            )
        }
    }

    pub fn act(&mut self, action: Action, cx: &mut Context) -> Result<(), String> {
        let step = self.bout().step();
        match action {
            Run | Step | End | NextInstruction if self.bout().is_over() => return Err("The bout is over.".into()),
            Run => {
                self.stage = Stage::Running;
                self.tally = Tally::after(step);
                self.knows_it_is_steady = false;
                // Slow paper has no prompt during the run, since it would be printed again after each report.
                cx.say(Message::nothing().tersely("SPACE pauses, + hurries."));
            }
            Step => self.trace(step + 1, |_| false, cx),
            StepBack => self.seek(step.checked_sub(1).ok_or("This is the first step.")?, Seek::StepBack, cx),
            End => self.seek(self.setup.limit, Seek::Jump, cx),
            Ask(question) => self.stage = Stage::Asking(question),
            ShowBoard => {
                self.shows_ending = false;
                cx.say(Message::narration(self.description()));
            }
            OlderBot | YoungerBot => self.select_neighbour(action == YoungerBot, cx),
            NextInstruction => self.run_to_next_instruction(cx)?,
            Inspect => cx.say(Message::paged(self.inspection().ok_or("First select a bot, with D.")?.lines())),
            TapOuts => self.tell_happenings(self.timeline.tap_outs(), "No bot has tapped out.", cx),
            Log => self.tell_happenings(self.timeline.log.iter().rev(), "Nothing has happened lately.", cx),
            Tournament if self.setup.bots.len() < 2 => return Err("A tournament needs two bots or more.".into()),
            Tournament => self.start_tournament(cx),
            // These end the bout, so the game carries them out.
            Restart | RestartElsewhere | NextRung | OtherBots => {}
        }
        Ok(())
    }

    /// Takes the answer to a question. Returns the name of a bot, if one is to be edited.
    pub fn answer(&mut self, line: &str, cx: &mut Context) -> Result<Option<String>, String> {
        let Stage::Asking(question) = std::mem::replace(&mut self.stage, Stage::Paused) else { return Ok(None) };
        match question {
            Question::Bot => self.select(line, cx)?,
            _ if line.is_empty() => {}
            Question::Edit => {
                return Ok(Some(self.team(line).map_or(line, |team| &self.setup.bots[team].name).to_owned()));
            }
            Question::Breakpoint => self.toggle_breakpoint(line, cx)?,
            Question::PaperSteps => {
                let steps = line.parse().ok().filter(|&steps| steps >= FEWEST_PAPER_STEPS);
                self.paper_steps = steps.ok_or(format!("Give {FEWEST_PAPER_STEPS} steps or more."))?;
                self.are_boards_wanted = true;
            }
            Question::Step => {
                let from = if line.starts_with(['+', '-']) { self.bout().step() } else { 0 };
                let steps = line.replace(',', "").parse().ok().or(line.eq_ignore_ascii_case("END").then_some(i64::MAX));
                let step = steps.ok_or("Give a step's number, such as 500.")?.saturating_add(from.into());
                self.seek(step.clamp(0, self.setup.limit.into()) as u32, Seek::Jump, cx);
            }
        }
        Ok(None)
    }
}
