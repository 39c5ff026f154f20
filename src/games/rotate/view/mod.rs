//! What the screen shows at one moment, and its layouts.

pub mod cells;
mod large;
mod small;
pub mod title;

use std::f32::consts::{FRAC_PI_2, PI};

use super::play::keys::Offer;
use super::play::moves::{Phase, Position};
use super::play::{Motion, MotionKind, Play};
use super::progress::Progress;
use super::rules::puzzle::Name;
use super::{Board, words};
use crate::machine::picture::{Drawing, Fraction, Hue, Ink, Palette, Point, Rect, Rgb, rect};
use crate::machine::text::counted;

const AIM: [&str; 2] =
    ["Put the letters in order. To turn a square of four clockwise,", "type or pick the letter at its upper left."];

/// Newman's colours once the answer has been asked for are not recorded. These are ours.
const AFTER_REVEALING: Palette = {
    let (ground, pen) = (Rgb(154, 0, 0), Rgb(255, 252, 78));
    Palette { left: [ground, pen, pen, pen], right: [ground, pen, pen, pen], boundary: 0 }
};

/// What every layout draws: the game as it looks at one moment of an animation.
pub struct View<'a> {
    position: &'a Position,
    /// Those in motion come last, to be drawn on top.
    tiles: Vec<Tile>,
    verdict: Option<&'static str>,
    /// What each letter would move, in cells of the board. Later ones lie on top, so that the pointer on a letter
    /// gets that letter's own square, and on the edge the nearest.
    targets: Vec<(String, Rect)>,
    offers: Vec<Offer>,
    /// The player's fewest moves at this level.
    best: Option<usize>,
    is_record: bool,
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

/// Draws the layout that suits the surface.
pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = view.revealed().map(|_| AFTER_REVEALING);
    if drawing.is_compact() { small::draw(view, drawing) } else { large::draw(view, drawing) }
}

/// A letter in a box, which is solid if the letter is in its right place.
fn draw_tile(drawing: &mut Drawing, area: Rect, scale: i32, text: &str, is_solid: bool) {
    if is_solid {
        drawing.fill(area, drawing.pen(Hue::Green));
    } else {
        drawing.frame(area, Ink::PEN);
    }
    drawing.label(area, scale, text, if is_solid { Ink::BACKGROUND } else { Ink::PEN });
}

fn draw_board(view: &View, drawing: &mut Drawing, corner: Point, pitch: i32, side: i32, scale: i32) {
    for tile in &view.tiles {
        let inset = ((1.0 - tile.size) * side as f32 / 2.0).round() as i32;
        let along = |cells: f32| (cells * pitch as f32).round() as i32;
        let area = rect(corner.x + along(tile.column), corner.y + along(tile.row), side, side).inset(inset);
        draw_tile(drawing, area, scale, &tile.letter.to_string(), tile.is_home);
    }
    for (name, cells) in &view.targets {
        let at = corner.moved(cells.x * pitch, cells.y * pitch);
        let span = |count: i32| (count - 1) * pitch + side;
        drawing.hot_spot(rect(at.x, at.y, span(cells.width), span(cells.height)), name);
    }
}

impl<'a> View<'a> {
    pub fn of(play: &'a Play, records: &Progress, is_record: bool, progress: Fraction) -> Self {
        let position = play.position();
        let motion = play.motion.filter(|_| progress != Fraction::DONE);
        let board = motion.map_or(position.board, |motion| motion.from);
        let tile = |(place, letter): (usize, super::Letter)| {
            let (column, row, is_home) = ((place % 4) as f32, (place / 4) as f32, usize::from(letter.0) == place);
            let resting = Tile { letter: letter.to_char(), column, row, size: 1.0, is_home };
            motion.and_then(|motion| motion.carry(&resting, place, progress)).unwrap_or(resting)
        };
        let mut tiles: Vec<Tile> = board.letters().into_iter().enumerate().map(tile).collect();
        tiles.sort_by_key(|tile| tile.size < 1.0);
        let is_solved =
            position.phase == Phase::Solved && motion.is_none_or(|motion| motion.kind == MotionKind::Ripple);
        let mut targets = Vec::new();
        for (place, letter) in play.movers() {
            let rows = if play.swapping { 1 } else { 2 };
            targets.push((letter.to_string(), rect(place as i32 % 4, place as i32 / 4, 2, rows)));
        }
        Self {
            position,
            tiles,
            verdict: is_solved.then(|| words::verdict(position)),
            targets,
            offers: play.offers(),
            best: records.best(position.puzzle.level()),
            is_record: is_record && is_solved,
        }
    }

    /// The same view without what belongs to this visit rather than to the puzzle.
    pub fn for_printing(self) -> Self {
        Self { offers: Vec::new(), best: None, is_record: false, ..self }
    }

    fn revealed(&self) -> Option<usize> {
        Some(self.position.revealed()).filter(|&count| count > 0)
    }

    /// What stands beside the board. A given board's name is its letters, which there is no room for.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let position = self.position;
        let name =
            matches!(position.puzzle.name, Name::Scramble { .. }).then(|| ("PUZZLE", position.puzzle.name.to_string()));
        let counts = [("LEVEL", position.puzzle.level()), ("MOVES", position.moves), ("RESETS", position.resets)];
        let special = ("SWAP", if position.special_used { "USED" } else { "FREE" }.to_owned());
        name.into_iter().chain(counts.map(|(label, count)| (label, count.to_string()))).chain([special]).collect()
    }

    /// The two lines under the board: the aim or the result, and the player's record.
    fn footnote(&self) -> [String; 2] {
        let level = self.position.puzzle.level();
        let record = self.best.map(|best| format!("Your record at level {level} is {}.", counted(best, "move")));
        if self.verdict.is_none() {
            return match record {
                Some(record) => ["Click a square, or type the letter at its upper left.".to_owned(), record],
                None => AIM.map(str::to_owned),
            };
        }
        let result = format!("In order after {}. I scrambled it in {level}.", counted(self.position.moves, "move"));
        if self.is_record {
            [result, format!("That is your new record at level {level}!")]
        } else {
            [result, record.unwrap_or_default()]
        }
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
            MotionKind::Ripple => {
                let swell = (2.5 * progress.0 - (tile.column + tile.row) / 4.0).clamp(0.0, 1.0);
                return Some(Tile { size: 1.0 - 0.4 * (PI * swell).sin().max(0.0), ..*tile });
            }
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
