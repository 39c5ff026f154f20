//! What a click does in a bout, and the buttons that there are to click.

use super::super::view::spot::{END, Spot};
use super::{Play, Question, Seek, Stage};
use crate::machine::game::{Context, Controls};
use crate::machine::picture::ToolButton;

impl Play {
    pub(super) fn buttons(&self) -> Vec<ToolButton> {
        if matches!(self.stage, Stage::Asking(_)) {
            return Vec::new();
        }
        if self.bout().is_over() {
            let next = self.next_rung().map(|_| ToolButton::new("u", "NEXT"));
            return [ToolButton::new("r", "AGAIN")]
                .into_iter()
                .chain(next)
                .chain([ToolButton::new("e", "EDIT"), ToolButton::new("o", "OTHERS")])
                .collect();
        }
        vec![
            ToolButton::new("space", if matches!(self.stage, Stage::Running) { "PAUSE" } else { "RUN" }),
            ToolButton::new("s", "STEP"),
            ToolButton::new(END, "END"),
            ToolButton::new("-", "-"),
            ToolButton::new("+", "+"),
            ToolButton::new("e", "EDIT"),
        ]
    }

    /// Takes a click, which also ends any question. Returns the name of a bot, if one is to be edited.
    pub fn click(&mut self, name: &str, cx: &mut Context) -> Option<String> {
        let spot = Spot::named(name)?;
        let is_editing = matches!(self.stage, Stage::Asking(Question::Edit));
        if matches!(self.stage, Stage::Asking(_)) {
            self.stage = Stage::Paused;
        }
        match spot {
            Spot::Bot { row, column } => {
                let bot = self.bout().bot_at(row as u8, column as u8)?;
                if is_editing {
                    return Some(self.setup.bots[bot.team()].name.clone());
                }
                self.follow(Some(bot.id()).filter(|&id| self.selected != Some(id)), cx);
            }
            Spot::Team(team) if is_editing => return Some(self.setup.bots.get(team)?.name.clone()),
            Spot::Team(team) => self.follow(Some(self.oldest_of(team)?), cx),
            Spot::Line(at) if at.team < self.setup.bots.len() => {
                let outcome = self.toggle_breakpoint_at(at, cx);
                cx.report(outcome);
            }
            Spot::End if !self.bout().is_over() => {
                self.stop_run(cx);
                self.seek(self.setup.limit, Seek::Jump, cx);
            }
            Spot::Done => self.follow(None, cx),
            Spot::Result => self.shows_ending = false,
            Spot::Line(_) | Spot::End => {}
        }
        None
    }
}
