//! Bugs and Loops as the machine sees it.

use std::sync::Arc;

use serde_json::json;

use super::play::opening::{Opening, Settings};
use super::play::{Play, review};
use super::progress::Progress;
use super::view::title::Title;
use super::view::{self, View};
use super::{Position, Strength, level, listing, words};
use crate::machine::game::{
    Achievements, Context, Extras, Game, GameOption, GameSpec, Input, Launcher, Mover, Replay, Seed, Wait,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, Picture, Room};
use crate::machine::storage::Record;

pub(crate) static GAME: GameSpec = GameSpec {
    name: "bloop",
    title: "Bugs and Loops",
    credit: "After BLOOP, by DON at Stanford, 1977",
    summary: "a duel fought on a Turing machine",
    help: include_str!("help.txt"),
    start: &|seed| Bloop::start(Settings::default(), seed),
    open: &Bloop::open,
    extras: Extras {
        primer: "Add a rule to the machine, and score a point for each step it takes. 21 wins. RY> and RETURN means: go \
                 to state R, write Y, move right. Use B G R Y and < > =. H and RETURN gives a hint.",
        caption: Play::caption,
        exhibit: super::exhibit::EXHIBIT,
        ..Extras::DEFAULT
    },
};

/// The last is offered only at the end, where there is no rule prompt to ask at.
const OPTIONS: &[GameOption] = &[
    GameOption { key: 'S', does: "set the tape, cell and state", asks: "Tape, cell, state (BGRY 3 G): " },
    GameOption { key: 'L', does: "level of the program's play", asks: "Level (1 gentle, 5 nasty): " },
    GameOption { key: review::KEY, does: "review the last run", asks: "" },
];

/// One game, with what lasts from one game to the next.
pub(super) struct Bloop {
    phase: Phase,
    settings: Settings,
    progress: Achievements<Progress>,
    /// Whether the game has been played to an end before. Only its first result counts.
    has_ended: bool,
}

/// The opening questions, and then the game that they set up.
enum Phase {
    Opening(Opening),
    Playing(Box<Play>),
}

impl Bloop {
    pub fn start(settings: Settings, seed: Seed) -> Box<dyn Game> {
        let phase = Phase::Opening(Opening::new(settings, seed));
        Box::new(Self { phase, settings, progress: Achievements::default(), has_ended: false })
    }

    fn open(record: &Record) -> Result<Box<dyn Game>, String> {
        let mut replayed = Play::open(record)?;
        while replayed.history.forward() {}
        Ok(Box::new(Self {
            phase: Phase::Playing(Box::new(Play::open(record)?)),
            settings: Settings::default(),
            progress: Achievements::default(),
            has_ended: replayed.position().winner().is_some(),
        }))
    }

    fn play(&self) -> Option<&Play> {
        if let Phase::Playing(play) = &self.phase { Some(play) } else { None }
    }

    fn strength(&self) -> Strength {
        match &self.phase {
            Phase::Opening(opening) => opening.strength,
            Phase::Playing(play) => play.players.strength,
        }
    }

    fn set_strength(&mut self, strength: Strength, cx: &mut Context) {
        match &mut self.phase {
            Phase::Opening(opening) => opening.strength = strength,
            Phase::Playing(play) => play.set_strength(strength),
        }
        self.progress.update(cx, move |progress| progress.choose(strength));
        cx.say(format!("I play at level {strength}."));
    }

    fn count_result(&mut self, cx: &mut Context) {
        if let Some(has_won) = self.play().and_then(Play::has_beaten_program).filter(|_| !self.has_ended) {
            let strength = self.strength();
            self.progress.update(cx, move |progress| progress.count(strength, has_won));
            self.has_ended = true;
        }
    }
}

impl Game for Bloop {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        self.progress = Achievements::load(GAME.name, cx, Progress::from_saves);
        if let Phase::Opening(opening) = &mut self.phase {
            opening.strength = self.settings.strength.or(self.progress.get().level()).unwrap_or_default();
            if let Some((players, start)) = self.settings.is_quick.then(|| opening.skip(cx)).flatten() {
                self.phase = Phase::Playing(Box::new(Play::new(players, start)));
            }
        }
        Ok(())
    }

    fn wait(&self) -> Wait {
        match &self.phase {
            Phase::Opening(opening) => Wait::Prompt(opening.prompt()),
            Phase::Playing(play) => play.wait(),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        let can_change_level = self.play().is_none_or(Play::can_change_level);
        if let Some(strength) = level::asked_by(&input, self.strength()).filter(|_| can_change_level) {
            self.set_strength(strength, cx);
            return Ok(());
        }
        match &mut self.phase {
            Phase::Opening(opening) => {
                if let Some((players, start)) = opening.answer(&input, cx) {
                    self.phase = Phase::Playing(Box::new(Play::new(players, start)));
                }
            }
            Phase::Playing(play) => play.handle(input, cx),
        }
        self.count_result(cx);
        Ok(())
    }

    fn mover(&self) -> Option<Mover<'_>> {
        let play = self.play().filter(|play| play.position().winner().is_none())?;
        Some(Mover { name: play.players.people.get(play.position().mover())?, public_picture: None })
    }

    fn launcher(&self) -> Option<Launcher> {
        let settings = Settings { strength: Some(self.strength()), ..self.settings };
        let has_changed = self.strength() != self.settings.strength.unwrap_or_default();
        has_changed.then(|| Arc::new(move |seed| Self::start(settings, seed)) as Launcher)
    }

    fn record(&self) -> Option<&Record> {
        self.play().map(|play| play.history.record())
    }

    fn is_over(&self) -> bool {
        self.play().is_some_and(|play| play.position().winner().is_some())
    }

    fn listing(&self, mut figure: Drawing) -> Option<Listing> {
        let play = self.play()?;
        view::draw(&View::for_printing(play), &mut figure);
        Some(listing::listing(play, figure))
    }

    fn json(&self) -> serde_json::Value {
        let play = self.play();
        let position = play.map(Play::position);
        let head = play.and_then(Play::configuration).map(|at| at.head());
        let rules = position.iter().flat_map(|position| position.rules().rules());
        json!({
            "tape": position.map(|position| position.tape().to_string()),
            "head": head.map(|head| head.cell),
            "state": head.map(|head| head.state.to_string()),
            "rules": rules.map(|rule| rule.to_string()).collect::<Vec<_>>(),
            "scores": position.map_or(&[][..], Position::scores),
            "players": play.map_or(Vec::new(), |play| play.players.names()),
            "turns": play.map_or(0, Play::turns_played),
            "winner": play.and_then(|play| Some(play.players.name(play.position().winner()?))),
        })
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        if let Phase::Playing(play) = &mut self.phase { Some(&mut **play) } else { None }
    }

    fn options(&self) -> &'static [GameOption] {
        if self.is_over() { OPTIONS } else { &OPTIONS[..OPTIONS.len() - 1] }
    }

    fn option_spots(&self) -> &'static [&'static str] {
        &["a", "v"]
    }

    fn apply_option(&mut self, key: char, line: &str, cx: &mut Context) -> Result<(), String> {
        let Phase::Playing(play) = &mut self.phase else { return Ok(()) };
        match key {
            'S' => play.set(line, cx)?,
            review::KEY => play.review_last_run(cx),
            _ => {
                self.set_strength(line.trim().parse().ok().and_then(Strength::new).ok_or("a level is from 1 to 5")?, cx)
            }
        }
        Ok(())
    }
}

impl Picture for Bloop {
    fn describe(&self) -> Vec<String> {
        match self.play() {
            Some(play) => words::situation(play.position(), play.configuration(), &play.players),
            None => vec![GAME.title.to_uppercase()],
        }
    }

    fn rows(&self, room: Room) -> usize {
        view::cells::rows(room)
    }

    fn draw_cells(&self, grid: &mut Grid, moment: Fraction) {
        match &self.phase {
            Phase::Opening(opening) => Title { opening, progress: self.progress.get() }.write(grid),
            Phase::Playing(play) => view::cells::write(&View::of(play, self.progress.get(), &grid.typed, moment), grid),
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, moment: Fraction) {
        match &self.phase {
            Phase::Opening(opening) => Title { opening, progress: self.progress.get() }.draw(drawing),
            Phase::Playing(play) => view::draw(&View::of(play, self.progress.get(), &drawing.typed, moment), drawing),
        }
    }
}
