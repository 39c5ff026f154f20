//! The bout as a picture, in words, and as JSON.

use serde_json::{Value, json};

use super::super::ladder::Challenge;
use super::super::view::{Ending, Graph, Piece, View, cells, letter};
use super::super::{BotView, Start};
use super::Play;
use super::timeline::RECENT_STEPS;
use crate::machine::game::Message;
use crate::machine::picture::Fraction;
use crate::machine::storage::Source;
use crate::machine::text::{clipped, counted};

impl Play {
    pub fn json(&self) -> Value {
        let bout = self.bout();
        let bot = |bot: BotView| {
            json!({
                "team": bot.team(),
                "row": bot.row(),
                "column": bot.column(),
                "heading": bot.heading(),
                "active": bot.active(),
                "infected": bot.is_infected(),
            })
        };
        json!({
            "steps": bout.step(),
            "winner": bout.winner(),
            "census": bout.census(),
            "board": bout.bots().map(bot).collect::<Vec<_>>(),
            "bots": self.setup.names(),
            "settled": self.timeline.settled_at(),
            "leader": self.leader(),
            "starts": self.setup.starts,
        })
    }

    pub fn view(&self) -> View<'_> {
        self.view_at(Fraction::DONE)
    }

    /// The view when this much of a beat has passed.
    pub fn view_at(&self, progress: Fraction) -> View<'_> {
        let part_way = self.part_way(progress).filter(|bout| !bout.is_over());
        let bout = part_way.as_ref().unwrap_or(self.bout());
        let piece = |bot: BotView| Piece {
            row: bot.row().into(),
            column: bot.column().into(),
            team: bot.team(),
            heading: bot.heading(),
            is_active: bot.is_active(),
            infected_by: bot.infected_by(),
            is_selected: self.selected == Some(bot.id()),
        };
        let recent = self.timeline.tap_outs().take_while(|happening| happening.step + RECENT_STEPS > bout.step());
        let vacant = recent.filter(|happening| bout.bot_at(happening.row, happening.column).is_none());
        let verdict = match bout.winner() {
            Some(team) => format!("{} WINS", letter(team)),
            None if self.setup.bots.len() == 1 => "THE END".to_owned(),
            None => "TIED".to_owned(),
        };
        View {
            step: bout.step(),
            teams: self.setup.bots.iter().map(|bot| bot.name.as_str()).zip(bout.census().iter().copied()).collect(),
            pieces: bout.bots().map(piece).collect(),
            fallen: vacant.map(|happening| (happening.row.into(), happening.column.into())).collect(),
            graph: Graph { samples: self.timeline.samples(), steps_apart: self.timeline.steps_apart },
            verdict: bout.is_over().then_some(verdict),
            is_settled: self.timeline.settled_at().is_some(),
            inspection: self.inspection(),
            buttons: self.buttons(),
            ending: (bout.is_over() && self.shows_ending).then(|| self.ending()),
        }
    }

    fn ending(&self) -> Ending<'_> {
        let bout = self.bout();
        let name = |team: usize| self.setup.bots[team].name.as_str();
        let most = bout.census().iter().copied().max().unwrap_or(0);
        let bots = counted(most, "bot");
        let challenge = Challenge::of(&self.setup);
        let marks = challenge.map(|_| self.ladder.marks());
        let has_won = Challenge::won_in(self).is_some();
        let (standing, brief) = match (challenge.map(|challenge| challenge.rung + 1), self.leader()) {
            (Some(_), _) if has_won && !self.ladder.marks().contains(&false) => {
                ("You have beaten every rung!".to_owned(), "ALL BEATEN!".to_owned())
            }
            (Some(rung), _) if has_won => (format!("You have beaten rung {rung}."), format!("RUNG {rung} WON")),
            (Some(rung), _) => (format!("Rung {rung} holds this time."), "TRY AGAIN".to_owned()),
            _ if bout.winner().is_some() || self.setup.bots.len() == 1 => (format!("with {bots} on the board"), bots),
            (_, Some(team)) => {
                (format!("{} led, with {bots}", clipped(name(team), 12)), format!("{} LED", letter(team)))
            }
            _ => (format!("level at {bots}"), "LEVEL".to_owned()),
        };
        let when = match self.timeline.settled_at() {
            Some(step) => format!("settled at step {step}"),
            None => format!("after {}", counted(bout.step(), "step")),
        };
        let lines = [when, standing];
        Ending { winner: bout.winner().map(|team| (team, name(team))), lines, brief, marks }
    }

    pub fn census(&self) -> String {
        let team = |(team, bots): (usize, &usize)| format!("{} {} {bots}", letter(team), self.setup.bots[team].name);
        let teams: Vec<String> = self.bout().census().iter().enumerate().map(team).collect();
        format!("Step {}. Bots: {}.", self.bout().step(), teams.join(", "))
    }

    /// What paper is told after a single step: of a bot that is being followed, only where it has got to.
    pub(super) fn progress(&self) -> Vec<String> {
        let Some(mut lines) = self.inspection().map(|inspection| inspection.lines()) else { return self.status() };
        let last = lines.split_off(lines.len().saturating_sub(2));
        vec![format!("Step {}. {}", self.bout().step(), last.join(" "))]
    }

    /// The census, and any bot that is being followed.
    pub(super) fn status(&self) -> Vec<String> {
        [self.census()].into_iter().chain(self.inspection().iter().flat_map(|inspection| inspection.lines())).collect()
    }

    /// The same for slow paper, which gets the last census with the outcome.
    pub(super) fn terse_status(&self) -> Vec<String> {
        self.status().split_off(usize::from(self.bout().is_over()))
    }

    /// The census by the teams' letters alone.
    pub(super) fn terse_census(&self) -> String {
        let team = |(team, bots): (usize, &usize)| format!("{} {bots}", letter(team));
        let teams: Vec<String> = self.bout().census().iter().enumerate().map(team).collect();
        teams.join(", ")
    }

    /// Where each team's first bot stands.
    pub fn starts_in_words(&self) -> String {
        let team = |(team, (bot, start)): (usize, (&Source, &Start))| {
            format!("{} is {} at {},{}", letter(team), bot.name, start.row(), start.column())
        };
        let teams: Vec<String> = self.setup.bots.iter().zip(&self.setup.starts).enumerate().map(team).collect();
        format!("{}. V types the board.", teams.join("; "))
    }

    /// The board for paper. That can take a Teletype 90 seconds, so slow paper gets other words until P asks for boards.
    pub fn board_or(&self, terse: impl Into<Message>) -> Message {
        self.unless_boards_are_wanted(Message::narration(self.description()), terse)
    }

    pub(super) fn unless_boards_are_wanted(&self, message: Message, terse: impl Into<Message>) -> Message {
        if self.are_boards_wanted { message } else { message.tersely(terse) }
    }

    /// The census and the board for paper, which is spared the empty cells at the end of each row.
    pub fn describe(&self, columns: usize) -> Vec<String> {
        self.in_words(columns, true)
    }

    /// The same for each seat's width.
    pub(super) fn description(&self) -> Message {
        Message::by_width(|columns| self.describe(columns))
    }

    pub fn in_words(&self, columns: usize, trims_rows: bool) -> Vec<String> {
        let view = self.view();
        let is_marked =
            !view.fallen.is_empty() || view.pieces.iter().any(|bot| !bot.is_active || bot.infected_by.is_some());
        let two_lines = cells::LEGEND.map(|line| line.replace("      ", "  "));
        let one_line = two_lines.join("  ");
        let legend = match is_marked {
            true if one_line.len() <= columns => vec![one_line],
            true => two_lines.into(),
            false => Vec::new(),
        };
        self.status().into_iter().chain(cells::board(&view, columns, trims_rows)).chain(legend).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::{Ruleset, Start, roms};
    use super::super::Stage;
    use super::super::setup::Setup;
    use super::*;

    #[test]
    fn a_running_bout_moves_between_beats_only_in_its_picture() {
        let bots = ["ivy", "ivy"].map(|name| roms::library().read(name).unwrap()).to_vec();
        let mut play = Play::new(Setup::new(Ruleset::Manual, 1000, Start::scatter(2, 5), bots)).unwrap();
        assert_eq!(play.view_at(Fraction(0.5)).step, 0);
        play.stage = Stage::Running;
        assert_eq!([0.0, 0.5].map(|part| play.view_at(Fraction(part)).step), [0, 10]);
        assert_eq!(play.bout().step(), 0);
    }
}
