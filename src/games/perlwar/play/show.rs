//! The war as a picture, and in words.

use super::super::results::Verdict;
use super::super::view::{View, cells};
use super::super::words::{self, plain, quoting};
use super::super::{Event, Phase, roms};
use super::{Play, Stage};
use crate::machine::game::Message;
use crate::machine::picture::{Fraction, ToolButton};
use crate::machine::text::Quotation;

impl Play {
    pub(super) fn hand_detail(&self) -> Vec<Quotation> {
        let Some(source) = self.hand() else { return Vec::new() };
        let code = roms::code_in(&source.text);
        vec![
            plain(format!("In hand: {}, {}", source.name, words::length(code, self.recorded.war().max_length()))),
            quoting("    ", code),
        ]
    }

    /// What is in a cell, and what came of the last run there.
    pub(super) fn cell_detail(&self, cell: usize) -> Vec<Quotation> {
        let war = self.recorded.war();
        let mut lines = match &war.cells()[cell] {
            Some(snippet) => {
                let length = words::length(&snippet.code, war.max_length());
                let waiting = if war.is_waiting(cell) { ", waiting for the next round" } else { "" };
                vec![
                    plain(format!("Cell {cell}: {}, {length}{waiting}", words::owner(war, cell, snippet.owner))),
                    quoting("    ", &snippet.code),
                ]
            }
            None => vec![plain(format!("Cell {cell} is empty"))],
        };
        let ran_here = |event: &Event| match *event {
            Event::Ran { cell: at, .. } | Event::Crashed { cell: at, .. } => at == cell,
            _ => false,
        };
        if let Some((step, happening)) = self.recorded.past().rev().find(|(_, happening)| ran_here(&happening.event)) {
            lines.push(plain(format!("Its last run, in round {}:", happening.round)));
            lines.extend(words::event(war, step, happening));
        }
        lines
    }

    /// Each is named after its key.
    fn buttons(&self) -> Vec<ToolButton> {
        let buttons: &[(&str, &str)] = match self.mover() {
            _ if self.playback.is_some() => &[("space", "SKIP"), ("+", "FASTER"), ("-", "SLOWER")],
            _ if matches!(self.stage, Stage::AskingCell) => &[],
            Some(_) if self.hand().is_some() => {
                &[("space", "ENTER"), ("e", "EDIT"), ("t", "TRY"), ("c", "CHOOSE"), ("p", "PASS")]
            }
            Some(_) => &[("space", "CHOOSE"), ("e", "WRITE"), ("p", "PASS")],
            None if self.recorded.war().phase() != Phase::Over => &[("space", "RUN"), ("s", "STEP")],
            None if self.has_next_level() => &[("r", "AGAIN"), ("u", "NEXT LEVEL"), ("o", "OTHER GAME")],
            None => &[("r", "AGAIN"), ("o", "OTHER GAME")],
        };
        buttons.iter().map(|&(name, label)| ToolButton::new(name, label)).collect()
    }

    pub fn view(&self, progress: Fraction) -> View<'_> {
        let war = self.recorded.war();
        let last = self.recorded.history.past().next_back();
        let moves = last.iter().flat_map(|(_, turn, after)| turn.0.iter().zip(after.happenings.iter()));
        if let Some(playback) = &self.playback {
            let (step, happening) = moves.into_iter().nth(playback.shown - 1).expect("a move has been shown");
            let detail = words::event(war, step, happening);
            return View {
                focus: words::cells_of(happening),
                progress,
                detail,
                round: happening.round,
                has_ended: false,
                buttons: self.buttons(),
                ..View::of(&playback.war)
            };
        }
        let lines =
            |moves: &[_]| moves.iter().flat_map(|&(step, happening)| words::event(war, step, happening)).collect();
        let moves: Vec<_> = moves.collect();
        let (focus, detail) = match (self.inspected, self.mover(), war.phase(), &moves[..]) {
            (Some(cell), ..) => (Some((cell, None)), self.cell_detail(cell)),
            (_, Some(mover), ..) if self.hand().is_none() && words::must_enter(war, mover) => {
                (None, vec![plain("A pass puts you out, since you have no snippet in the Array.")])
            }
            (_, Some(_), ..) => (None, self.hand_detail()),
            (.., Phase::Running(_), [(_, happening)]) if happening.event != Event::Began => {
                (words::cells_of(happening), lines(&moves))
            }
            (.., Phase::Running(_), _) => (None, lines(&moves)),
            _ => (None, Vec::new()),
        };
        let setup = &self.recorded.setup;
        let record = setup.is_against_computer().then_some((setup.strength, self.score));
        let is_lost = Verdict::of(&self.recorded) == Some(Verdict::Lost);
        View { focus, detail, mover: self.mover(), record, is_lost, buttons: self.buttons(), ..View::of(war) }
    }

    pub fn describe(&self, columns: usize) -> Vec<String> {
        self.array_in_words(columns).into_iter().chain(words::ending(self.recorded.war())).collect()
    }

    /// The same for each seat's width.
    pub(super) fn description(&self) -> Message {
        Message::by_width(|columns| self.describe(columns))
    }

    /// What slow paper is told of a round: the Array on one line, the census, and any crash of a person's snippet.
    pub(super) fn terse_round(&self, round: usize) -> Vec<String> {
        let war = self.recorded.war();
        let view = View::of(war);
        let mut lines = vec![cells::strip(&view), format!("Round {round}: {}", view.terse_census())];
        lines.extend(words::rules_in_round(war, war.round()).filter(|_| war.rules().fall() > 0));
        if round == 1 {
            lines.push("A letter is a cell. V maps them; L says what each did.".to_owned());
        }
        let happenings = self.recorded.past().rev().take_while(|(_, happening)| happening.round == round);
        for (_, happening) in happenings {
            if let Event::Crashed { owner, cell, crash } = &happening.event
                && self.recorded.setup.is_person(*owner)
            {
                lines.push(format!("{} crashed in {cell}: {crash}", war.name(*owner)));
                break;
            }
        }
        lines
    }

    pub(super) fn array_in_words(&self, columns: usize) -> Vec<String> {
        let war = self.recorded.war();
        let rules = words::rules_in_round(war, war.round()).map_or(String::new(), |rules| format!(" {rules}."));
        let heading = format!("Round {} of {}.{rules}", war.round(), self.recorded.setup.rounds);
        [heading].into_iter().chain(cells::array(&View::of(war), columns)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Playback;
    use super::super::moves::{RecordedWar, Turn};
    use super::super::setup::Setup;
    use super::*;
    use crate::games::perlwar::{Move, Player};

    #[test]
    fn a_round_is_on_show_until_its_last_cell_has_stopped_moving() {
        for rounds in [1, 2] {
            let mut recorded =
                RecordedWar::new(Setup { people: vec!["Ann".into()], rounds, ..Setup::default() }).unwrap();
            let placing = recorded.war().placing(0, Player(0), "1");
            recorded.history.play(Turn(vec![placing, Move::Begin])).unwrap();
            recorded.history.play("0 crashed time".parse().unwrap()).unwrap();
            let playback = Some(Playback { war: recorded.war().clone(), shown: 1 });
            let mut play = Play { playback, ..Play::new(recorded) };
            let moving = play.view(Fraction(0.5));
            assert_eq!((moving.round, moving.has_ended), (1, false));
            play.playback = None;
            let still = play.view(Fraction::DONE);
            assert_eq!((still.round, still.has_ended), (rounds, rounds == 1));
        }
    }
}
