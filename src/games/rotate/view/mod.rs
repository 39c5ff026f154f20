//! What the screen shows at one moment, and its layouts.

pub mod cells;
pub mod pixels;

use std::f32::consts::{FRAC_PI_2, PI};

use super::play::moves::{Phase, Position};
use super::play::{Motion, MotionKind, Play};
use super::rules::puzzle::Name;
use super::{Board, words};
use crate::machine::picture::Fraction;

const AIM: [&str; 2] =
    ["Put the letters in order. A letter turns the square", "that has it at the upper left, one step clockwise."];

/// What every layout draws: the game as it looks at one moment of an animation.
pub struct View<'a> {
    /// None before there is a puzzle, when the goal is shown.
    position: Option<&'a Position>,
    /// Those in motion come last, to be drawn on top.
    tiles: Vec<Tile>,
    verdict: Option<&'static str>,
}

struct Tile {
    letter: char,
    /// In cells from the first one, with fractions while it moves.
    column: f32,
    row: f32,
    /// 1 at rest. Tiles shrink to pass one another.
    size: f32,
    is_home: bool,
}

impl<'a> View<'a> {
    pub fn of(play: Option<&'a Play>, progress: Fraction) -> Self {
        let position = play.map(Play::position);
        let motion = play.and_then(|play| play.motion).filter(|_| progress != Fraction::DONE);
        let board =
            motion.map(|motion| motion.from).or(position.map(|position| position.board)).unwrap_or(Board::SOLVED);
        let tile = |(place, letter): (usize, super::Letter)| {
            let (column, row, is_home) = ((place % 4) as f32, (place / 4) as f32, usize::from(letter.0) == place);
            let resting = Tile { letter: letter.to_char(), column, row, size: 1.0, is_home };
            motion.and_then(|motion| motion.carry(&resting, place, progress)).unwrap_or(resting)
        };
        let mut tiles: Vec<Tile> = board.letters().into_iter().enumerate().map(tile).collect();
        tiles.sort_by_key(|tile| tile.size < 1.0);
        let verdict =
            position.filter(|position| position.phase == Phase::Solved && motion.is_none()).map(words::verdict);
        Self { position, tiles, verdict }
    }

    fn revealed(&self) -> Option<usize> {
        self.position.map(Position::revealed).filter(|&count| count > 0)
    }

    /// What stands beside the board. A given board's name is its letters, which there is no room for.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let Some(position) = self.position else { return Vec::new() };
        let name =
            matches!(position.puzzle.name, Name::Scramble { .. }).then(|| ("PUZZLE", position.puzzle.name.to_string()));
        let counts = [("LEVEL", position.puzzle.level()), ("MOVES", position.moves), ("RESETS", position.resets)];
        let special = ("SWAP", if position.special_used { "USED" } else { "FREE" }.to_owned());
        name.into_iter().chain(counts.map(|(label, count)| (label, count.to_string()))).chain([special]).collect()
    }
}

impl Motion {
    /// Where a tile has got to, if it is one of those that move.
    fn carry(self, tile: &Tile, place: usize, progress: Fraction) -> Option<Tile> {
        let (left, top) = ((self.place % 4) as f32, (self.place / 4) as f32);
        let (pivot_row, angle) = match self.kind {
            MotionKind::Turn { quarters } if Board::ring(self.place).contains(&place) => {
                (top + 0.5, FRAC_PI_2 * f32::from(quarters) * progress.eased())
            }
            MotionKind::Swap if place == self.place || place == self.place + 1 => (top, PI * progress.eased()),
            _ => return None,
        };
        let (across, down, (sine, cosine)) = (tile.column - left - 0.5, tile.row - pivot_row, angle.sin_cos());
        let squash = if self.kind == MotionKind::Swap { 0.6 } else { 1.0 };
        Some(Tile {
            column: left + 0.5 + across * cosine - down * sine,
            row: pivot_row + (across * sine + down * cosine) * squash,
            size: 1.0 - 0.32 * (PI * progress.0).sin().max(0.0).sqrt(),
            is_home: false,
            ..*tile
        })
    }
}
