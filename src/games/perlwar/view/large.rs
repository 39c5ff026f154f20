//! The Array in 480 x 288 pixels of one colour. Each player has a letter, and a texture or a shape that shows from afar.

use super::super::Player;
use super::{CUP, HUES, View, cell_spot};
use crate::machine::picture::{Drawing, Grid, Hue, Ink, Point, Rect, Texture, point, rect};
use crate::machine::text::clipped;

const ARRAY: Rect = rect(24, 42, 300, 168);
const PLAYERS_LEFT: i32 = 338;

const TEXTURES: [Texture; 5] = [Texture::Solid, Texture::Dotted, Texture::Checked, Texture::Hatched, Texture::Ruled];
/// A tile that is lower than this has no room for a letter.
const LETTERED: i32 = 11;

fn player_ink(drawing: &Drawing, player: Player) -> Ink {
    drawing.pen(HUES[player.0 % HUES.len()])
}

/// A player who has a colour to themselves needs no texture.
fn is_solid(drawing: &Drawing, player: Player) -> bool {
    player.0 == 0 || drawing.has_hues && player.0 < HUES.len()
}

/// The first players have textures, and the last three have shapes.
fn draw_pattern(drawing: &mut Drawing, area: Rect, player: Player) {
    let ink = player_ink(drawing, player);
    match player.0.checked_sub(TEXTURES.len()) {
        _ if is_solid(drawing, player) => drawing.fill(area, ink),
        None => drawing.shade(area, TEXTURES[player.0], ink),
        Some(0) => drawing.frame(area, ink),
        Some(1) => drawing.disc(area, ink),
        Some(_) => drawing.fill(Rect { x: area.x + area.width / 3, width: area.width / 3 + 1, ..area }, ink),
    }
}

pub(super) fn draw_tile(drawing: &mut Drawing, area: Rect, player: Player, letter: Option<char>) {
    let Some(letter) = letter else { return draw_pattern(drawing, area, player) };
    let ink = player_ink(drawing, player);
    let is_solid = is_solid(drawing, player);
    let scale = if area.height >= 2 * LETTERED { 2 } else { 1 };
    drawing.frame(area, ink);
    // On a storage tube the letter is enough.
    if drawing.can_erase || is_solid {
        draw_pattern(drawing, area, player);
    }
    let (width, height) = (6 * scale + 2, 8 * scale + 2 - scale % 2);
    let corner = point(area.x + area.width / 2 - width / 2, area.y + area.height / 2 - 4 * scale - 1 + scale % 2);
    drawing.fill(rect(corner.x, corner.y, width, height), if is_solid { ink } else { Ink::BACKGROUND });
    drawing.label(area, scale, &letter.to_string(), if is_solid { Ink::BACKGROUND } else { Ink::PEN });
}

/// From one cell to the next, and the gap between them.
fn spacing(view: &View) -> (Point, i32) {
    let across = ARRAY.width / view.columns() as i32;
    (point(across, (ARRAY.height / view.rows() as i32).min(28).min(across + 2)), (across / 7).max(1))
}

fn letters(view: &View) -> Vec<Option<char>> {
    let (pitch, gap) = spacing(view);
    view.letters().into_iter().map(|letter| (pitch.y - gap >= LETTERED).then_some(letter)).collect()
}

/// Returns where the Array ends.
fn draw_array(view: &View, drawing: &mut Drawing) -> i32 {
    let (columns, rows, letters, (pitch, gap)) =
        (view.columns() as i32, view.rows() as i32, letters(view), spacing(view));
    let tile = |cell: usize| {
        let (column, row) = (cell as i32 % columns, cell as i32 / columns);
        rect(ARRAY.x + pitch.x * column, ARRAY.y + pitch.y * row, pitch.x - gap, pitch.y - gap)
    };
    let middle = |area: Rect| point(area.x + area.width / 2, area.y + area.height / 2);
    for column in (0..view.columns()).step_by(view.columns() / 10) {
        drawing.label(Rect { y: ARRAY.y - 14, height: 11, ..tile(column) }, 1, &column.to_string(), Ink::PEN);
    }
    for first in (0..view.rows()).step_by(if pitch.y < 10 { 2 } else { 1 }).map(|row| row * view.columns()) {
        drawing.text_before(point(ARRAY.x - 4, middle(tile(first)).y - 6), 1, &first.to_string(), Ink::PEN);
    }
    for (cell, owner) in view.owners() {
        drawing.hot_spot(tile(cell).inset(-(gap + 1) / 2), cell_spot(cell));
        match owner {
            Some(owner) => draw_tile(drawing, tile(cell), owner, letters[owner.0]),
            None => drawing.disc(middle(tile(cell)).square(i32::from(pitch.x > 10)), Ink::PEN),
        }
    }
    if let Some((cell, target)) = view.focus {
        let Rect { x, y, width, height } = tile(cell).inset(-2);
        let corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1), (0, 0)]
            .map(|(right, down)| point(x + right, y + down));
        corners.windows(2).for_each(|side| drawing.line(side[0], side[1], 1, Ink::PEN));
        target
            .filter(|&target| target != cell)
            .into_iter()
            .for_each(|target| draw_reach(view, drawing, middle(tile(cell)), middle(tile(target))));
    }
    ARRAY.y + pitch.y * rows
}

/// A line that grows from the running cell to the one that it acts on.
fn draw_reach(view: &View, drawing: &mut Drawing, from: Point, to: Point) {
    let tip = point(view.progress.between(from.x, to.x), view.progress.between(from.y, to.y));
    for (width, ink) in [(2, Ink::BACKGROUND), (1, Ink::PEN)] {
        drawing.line(from, tip, 2 * width, ink);
        drawing.disc(tip.square(2 + width), ink);
    }
}

/// Returns where the list ends.
fn draw_players(view: &View, drawing: &mut Drawing) -> i32 {
    let (right, size) = (drawing.size.width - 2, view.war.cells().len() as i32);
    let pitch = (ARRAY.height / view.war.players().count() as i32).min(28);
    let mut top = ARRAY.y;
    for (player, letter) in view.war.players().zip(letters(view)) {
        let left = PLAYERS_LEFT + 24;
        let sample =
            if letter.is_some() { rect(PLAYERS_LEFT, top, 19, 19) } else { rect(PLAYERS_LEFT + 6, top + 3, 9, 11) };
        draw_tile(drawing, sample, player, letter);
        drawing.text(point(PLAYERS_LEFT - 8, top + 3), 1, if view.mover == Some(player) { "→" } else { "" }, Ink::PEN);
        drawing.text(point(left, top - 1), 1, clipped(view.war.name(player), 14), Ink::PEN);
        drawing.text_before(point(right, top - 1), 1, &view.score(player), Ink::PEN);
        drawing.shade(rect(left, top + 15, right - left, 1), Texture::Checked, Ink::PEN);
        drawing.fill(
            rect(left, top + 13, view.war.census(player) as i32 * (right - left) / size, 5),
            player_ink(drawing, player),
        );
        top += pitch;
    }
    top
}

/// The cup and the result, in the middle of the room from `top` down.
fn draw_ending(view: &View, lines: &[String], drawing: &mut Drawing, top: i32) {
    let top = (top + drawing.size.height - 65) / 2;
    if !view.is_lost {
        drawing.sprite(point(8, top), 5, &CUP, drawing.pen(Hue::Yellow));
        drawing.sprite(point(drawing.size.width - 73, top), 5, &CUP, drawing.pen(Hue::Yellow));
    }
    let width = drawing.size.width;
    let row = |down: i32, height: i32| rect(0, top + down, width, height);
    drawing.label(row(4, 21), 3, &view.banner().unwrap_or_default(), Ink::PEN);
    for (index, line) in (0..).zip(lines) {
        drawing.label(row(35 + 14 * index, 12), 1, &clipped(line, 52), Ink::PEN);
    }
}

/// Returns the height of all but the detail.
pub fn draw(view: &View, drawing: &mut Drawing) -> i32 {
    drawing.text(point(0, -1), 2, "PERLWAR", Ink::PEN);
    match view.rules_in_words() {
        Some(rules) => {
            drawing.text(point(110, 1), 1, rules, Ink::PEN);
            drawing.text(point(110, 13), 1, view.round_in_words(), Ink::PEN);
        }
        None => drawing.text(point(110, 8), 1, view.round_in_words(), Ink::PEN),
    }
    let width: i32 = view.buttons.iter().map(|button| drawing.width_of(&button.label, 1) + 17).sum();
    drawing.toolbar(rect(drawing.size.width - width, 4, width, 17), &view.buttons);
    if let Some(banner) = view.banner().filter(|_| view.buttons.is_empty()) {
        drawing.banner(point(drawing.size.width, 2), &banner);
    }
    let bottom = draw_array(view, drawing).max(draw_players(view, drawing)) + 4;
    drawing.shade(rect(0, bottom, drawing.size.width, 1), Texture::Checked, Ink::PEN);
    if let Some(ending) = view.ending() {
        draw_ending(view, &ending, drawing, bottom + 2);
        return bottom + 2;
    }
    let mut grid = Grid::new(((drawing.size.height - bottom - 2) / drawing.cell.height) as usize, drawing.columns());
    grid.quote(0, &view.detail);
    drawing.cells(point(0, bottom + 2), &grid);
    bottom + 2
}
