//! The Array in 160 x 64 pixels of four colours.

use super::super::Player;
use super::{CUP, View, cell_spot};
use crate::machine::picture::{Drawing, Ink, Palette, Rect, Rgb, Texture, point, rect};
use crate::machine::text::clipped;

const ARRAY: Rect = rect(2, 8, 100, 48);
const PLAYERS_LEFT: i32 = 104;
/// The characters that fit beside the widest button.
const HEADING_COLUMNS: usize = 18;
pub(super) const YELLOW: Ink = Ink::PEN;
pub(super) const GREEN: Ink = Ink(2);
pub(super) const RED: Ink = Ink(3);

pub(super) const PALETTE: Palette = {
    let inks = [Rgb(0, 0, 0), Rgb(255, 252, 78), Rgb(10, 225, 10), Rgb(255, 70, 60)];
    Palette { left: inks, right: inks, boundary: 0 }
};

fn ink(player: Player) -> Ink {
    [GREEN, RED, YELLOW][player.0 % 3]
}

/// There are three colours, so later players are told apart by letter, or where none fits by texture.
fn draw_tile(drawing: &mut Drawing, area: Rect, player: Player, letter: char) {
    if area.height < 7 {
        return drawing.shade(area, [Texture::Solid, Texture::Checked, Texture::Ruled][player.0 / 3], ink(player));
    }
    drawing.label(area, 1, &letter.to_string(), ink(player));
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    let (columns, letters) = (view.columns() as i32, view.letters());
    let pitch = point(ARRAY.width / columns, (ARRAY.height / view.rows() as i32).min(8));
    let height = if pitch.x < 7 { (pitch.y - 1).min(6) } else { pitch.y - 1 };
    // Empty cells that are too small to be marked one by one get a frame round them all.
    let is_framed = pitch.x <= 2;
    let array = Rect { y: ARRAY.y + 2 * i32::from(is_framed), height: pitch.y * view.rows() as i32, ..ARRAY };
    let tile = |cell: usize| {
        let (column, row) = (cell as i32 % columns, cell as i32 / columns);
        rect(array.x + pitch.x * column, array.y + pitch.y * row, pitch.x - 1, height)
    };
    if is_framed {
        drawing.frame(array.inset(-1), YELLOW);
    }
    for (cell, ink) in view.focus.iter().flat_map(|&(cell, target)| [(target, RED), (Some(cell), YELLOW)]) {
        cell.into_iter().for_each(|cell| drawing.frame(tile(cell).inset(-1), ink));
    }
    for (cell, owner) in view.owners() {
        let area = tile(cell);
        drawing.hot_spot(Rect { width: pitch.x, height: pitch.y, ..area }, cell_spot(cell));
        match owner {
            Some(owner) => draw_tile(drawing, area, owner, letters[owner.0]),
            None if !is_framed => drawing.fill(rect(area.x + area.width / 2, area.y + area.height / 2, 1, 1), YELLOW),
            None => {}
        }
    }
    let mut round = format!("ROUND {}/{}", view.round, view.war.parameters().rounds);
    if view.war.rules().fall() > 0 {
        let with_length = format!("{round} LEN {}", view.war.max_length_in(view.round));
        round = if with_length.len() <= HEADING_COLUMNS { with_length } else { round };
    }
    drawing.text(point(2, 0), 1, view.banner().unwrap_or(round), YELLOW);
    let is_crowded = view.war.players().count() > 6;
    for (player, letter) in view.war.players().zip(letters) {
        let (top, score) = (8 * player.0 as i32 + if is_crowded { 0 } else { ARRAY.y }, view.score(player));
        let name = view.war.name(player);
        // A name needs no tile beside it when it begins with the letter that stands for it.
        let has_tile = height < 7 || !name.to_uppercase().starts_with(letter);
        if has_tile {
            let tile = if height < 7 { rect(PLAYERS_LEFT + 1, top + 1, 5, 5) } else { rect(PLAYERS_LEFT, top, 7, 7) };
            draw_tile(drawing, tile, player, letter);
        }
        let (left, room) = if has_tile { (PLAYERS_LEFT + 10, 6) } else { (PLAYERS_LEFT + 1, 8) };
        drawing.text(point(left, top), 1, format!("{name:.*}", room - score.len()), ink(player));
        drawing.text_before(point(159, top), 1, &score, ink(player));
    }
    if let Some(button) = view.buttons.get(1).filter(|_| !is_crowded && !view.has_ended) {
        let text = format!("[{}]", button.label);
        let width = drawing.width_of(&text, 1);
        drawing.text(point(160 - width, 0), 1, text, YELLOW);
        drawing.hot_spot(rect(160 - width, 0, width, 7), button.name);
    }
    let mut heading = view.detail.first().map_or(String::new(), |line| brief(view, &line.label));
    if view.ending().is_some() {
        let top = ARRAY.y + 8 * view.war.players().count() as i32;
        let scale = ((63 - top) / CUP.len() as i32).min(2);
        if scale > 0 && !view.is_lost {
            drawing.sprite(point(PLAYERS_LEFT + 28 - 13 * scale / 2, top + 2), scale, &CUP, YELLOW);
        }
        heading = view.record.map_or(heading, |(level, score)| format!("L{level}: {}", score.in_brief()));
    }
    drawing.text(point(2, 56), 1, clipped(&heading, if is_crowded { 17 } else { 26 }), YELLOW);
}

/// A line of detail without the names, which the picture shows, and without what follows its first clause.
fn brief(view: &View, label: &str) -> String {
    let clause = label.trim_start().split([',', '(']).next().unwrap_or(label).trim_end();
    let (cell, rest) = clause.split_once(' ').unwrap_or((clause, ""));
    let deed = view.war.players().find_map(|player| rest.strip_prefix(view.war.name(player))?.strip_prefix(' '));
    deed.map_or(clause.to_owned(), |deed| format!("{cell} {}", deed.trim_end_matches(':')))
}
