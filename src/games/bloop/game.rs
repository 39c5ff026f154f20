//! Bugs and Loops as the machine sees it.

use serde_json::json;

use super::play::Play;
use super::play::opening::{Opening, Settings};
use super::view::{self, View};
use super::{Position, listing, words};
use crate::machine::game::{Context, Extras, Game, GameOption, GameSpec, Input, Replay, Seed, Wait};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, Picture};
use crate::machine::storage::Record;

pub(crate) static GAME: GameSpec = GameSpec {
    name: "bloop",
    title: "Bugs and Loops",
    credit: "After BLOOP, by DON at Stanford, 1977",
    summary: "a duel fought on a Turing machine",
    help: include_str!("help.txt"),
    start: &|seed| Bloop::start(Settings::default(), seed),
    open: &|record| Ok(Box::new(Bloop::Playing(Play::open(record)?))),
    extras: Extras { caption: Play::caption, ..Extras::DEFAULT },
};

/// The opening questions, and then the game that they set up.
pub(super) enum Bloop {
    Opening(Opening),
    Playing(Play),
}

impl Bloop {
    pub fn start(settings: Settings, seed: Seed) -> Box<dyn Game> {
        Box::new(Self::Opening(Opening::new(settings, seed)))
    }

    fn play(&self) -> Option<&Play> {
        if let Self::Playing(play) = self { Some(play) } else { None }
    }
}

impl Game for Bloop {
    fn wait(&self) -> Wait {
        match self {
            Self::Opening(opening) => Wait::Prompt(opening.prompt()),
            Self::Playing(play) => play.wait(),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        match self {
            Self::Opening(opening) => {
                if let Some((players, start)) = opening.answer(&input, cx) {
                    *self = Self::Playing(Play::new(players, start));
                }
            }
            Self::Playing(play) => play.handle(input, cx),
        }
        Ok(())
    }

    fn record(&self) -> Option<&Record> {
        self.play().map(|play| play.history.record())
    }

    fn is_over(&self) -> bool {
        self.play().is_some_and(|play| play.position().winner().is_some())
    }

    fn listing(&self, mut figure: Drawing) -> Option<Listing> {
        self.draw_pixels(&mut figure, Fraction::DONE);
        self.play().map(|play| listing::listing(play, figure))
    }

    fn json(&self) -> serde_json::Value {
        let play = self.play();
        let position = play.map(Play::position);
        let head = play.and_then(Play::configuration).map(|at| at.head());
        let rules = position.iter().flat_map(|position| position.rules().rules());
        let names = play.iter().flat_map(|play| (0..play.players.count()).map(|player| play.players.name(player)));
        json!({
            "tape": position.map(|position| position.tape().to_string()),
            "head": head.map(|head| head.cell),
            "state": head.map(|head| head.state.to_string()),
            "rules": rules.map(|rule| rule.to_string()).collect::<Vec<_>>(),
            "scores": position.map_or(&[][..], Position::scores),
            "players": names.collect::<Vec<_>>(),
            "turns": play.map_or(0, Play::turns_played),
            "winner": play.and_then(|play| Some(play.players.name(play.position().winner()?))),
        })
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        if let Self::Playing(play) = self { Some(play) } else { None }
    }

    fn options(&self) -> &'static [GameOption] {
        &[
            GameOption { key: 'S', does: "set the tape, cell and state", asks: "Tape, cell, state (BGRY 3 G): " },
            GameOption { key: 'L', does: "level of the program's play", asks: "Level (1 gentle, 5 nasty): " },
        ]
    }

    fn apply_option(&mut self, key: char, line: &str, cx: &mut Context) -> Result<(), String> {
        match (self, key) {
            (Self::Playing(play), 'S') => play.set(line, cx),
            (Self::Playing(play), _) => play.set_strength(line, cx),
            (Self::Opening(_), _) => Ok(()),
        }
    }
}

impl Picture for Bloop {
    fn describe(&self) -> Vec<String> {
        match self.play() {
            Some(play) => words::situation(play.position(), play.configuration(), &play.players),
            None => vec![GAME.title.to_uppercase()],
        }
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        match self.play() {
            Some(play) => view::cells::write(&View::of(play, progress), grid),
            None => view::cells::write_title(grid),
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match (self.play(), drawing.is_compact()) {
            (Some(play), false) => view::large::draw(&View::of(play, progress), drawing),
            (Some(play), true) => view::small::draw(&View::of(play, progress), drawing),
            (None, false) => view::large::draw_title(drawing),
            (None, true) => view::small::draw_title(drawing),
        }
    }
}
