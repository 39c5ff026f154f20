//! The title in character cells.

use super::super::cells::tint;
use super::{AIM, GAME, LESSON, Title, Topic, explanation};
use crate::games::perlwar::Player;
use crate::machine::picture::{Bands, Grid, Item, Need, Room, Style};
use crate::machine::text::clipped;

const WIDTH: usize = 72;
/// The width on a screen that has the name in large letters.
const LARGE_WIDTH: usize = 96;
/// The least columns for each instruction of the lesson.
const LESSON_WIDTH: usize = 18;

/// A button's hot spot, its label and its caption, and whether it is the chosen one.
type Button = ([String; 3], bool);

/// A row of cells, with the letters of [`LESSON`].
fn write_cells(grid: &mut Grid, row: usize, left: usize, cells: &str) {
    for (index, sign) in cells.chars().enumerate() {
        let (text, style) = match sign {
            'Y' => ("Y", tint(Player(0))),
            'C' => ("C", tint(Player(1))),
            'N' => ("C'", tint(Player(1))),
            _ => (".", Style::DIM),
        };
        grid.put(row, left + 2 * index, text, style);
    }
}

/// Labels in brackets. Their captions go under them if they all fit in a row, and otherwise beside them or nowhere.
fn add_buttons(bands: &mut Bands, need: Need, room: Room, buttons: &[Button]) {
    let fits_row = |margin: usize| {
        buttons.iter().map(|([_, label, _], _)| label.len() + margin + 1).sum::<usize>() <= room.columns + 1
    };
    // A short screen has only one row to spare.
    let is_tight = room.rows < 10 && !fits_row(4) && fits_row(2);
    let item = |([name, label, _], is_chosen): &Button| match (is_chosen, is_tight) {
        (true, false) => Item::button(format!("[>{label}<]"), Style::REVERSE, name),
        (true, true) => Item::button(format!(">{label}<"), Style::REVERSE, name),
        (false, false) => Item::button(format!("[ {label} ]"), Style::BOLD, name),
        (false, true) => Item::button(format!("[{label}]"), Style::BOLD, name),
    };
    let width = room.columns / buttons.len();
    if buttons.iter().all(|([_, label, caption], _)| caption.len().max(label.len() + 4) < width) && room.rows > 8 {
        bands.add(need, 2, |band| {
            for (index, button) in buttons.iter().enumerate() {
                let (Item { text, style, .. }, [name, _, caption]) = (item(button), &button.0);
                band.button(0, width * index + (width - text.len()) / 2, &text, style, name);
                band.put(1, width * index, &format!("{caption:^width$}"), Style::DIM);
            }
        });
    } else if room.holds(Room::new(10, 36)) && buttons.iter().all(|([.., caption], _)| !caption.is_empty()) {
        let label_width = buttons.iter().map(|([_, label, _], _)| label.len() + 5).max().unwrap_or(0);
        let caption_width = buttons.iter().map(|([.., caption], _)| caption.len()).max().unwrap_or(0);
        let left = room.columns.saturating_sub(label_width + caption_width) / 2;
        bands.add(need, buttons.len(), |band| {
            for (row, button) in buttons.iter().enumerate() {
                let (Item { text, style, .. }, [name, _, caption]) = (item(button), &button.0);
                band.button(row, left, &text, style, name);
                band.put_clipped(row, left + label_width, caption, Style::DIM);
            }
        });
    } else {
        bands.items(need, buttons.iter().map(item));
    }
}

/// The four instructions side by side, or on a narrow screen one to a row.
fn add_lesson(bands: &mut Bands, columns: usize) {
    let change = |grid: &mut Grid, row, left, [before, after]: [&str; 2]| {
        write_cells(grid, row, left, before);
        grid.put(row, left + 5, "->", Style::DIM);
        write_cells(grid, row, left + 9, after);
    };
    let width = columns / LESSON.len();
    if width >= LESSON_WIDTH {
        bands.add(Need::Helpful, 3, |band| {
            for (index, (code, does, cells)) in LESSON.into_iter().enumerate() {
                band.put(0, width * index, &format!("{code:^width$}"), Style::BOLD);
                change(band, 1, width * index + width / 2 - 6, cells);
                band.put(2, width * index, &format!("{does:^width$}"), Style::PLAIN);
            }
        });
    } else {
        let left = columns.saturating_sub(34) / 2;
        bands.add(Need::Helpful, LESSON.len(), |band| {
            for (row, (code, does, cells)) in LESSON.into_iter().enumerate() {
                band.put(row, left, code, Style::BOLD);
                band.put(row, left + 6, does, Style::PLAIN);
                change(band, row, left + 21, cells);
            }
        });
    }
}

fn add_topic(topic: &Topic, bands: &mut Bands, room: Room) {
    match topic {
        Topic::People => {
            bands.text(Need::Helpful, AIM, Style::PLAIN);
            bands.gap();
            add_lesson(bands, room.columns);
        }
        Topic::Computers(levels) => {
            bands.text(Need::Helpful, "The computer's level, and your record against it", Style::PLAIN);
            bands.gap();
            let button = |level: &super::Level| {
                let label =
                    if room.rows < 10 { level.name.clone() } else { format!("{} {}", level.name, level.kind()) };
                ([level.name.clone(), label, level.score.in_words()], level.is_chosen)
            };
            add_buttons(bands, Need::Useful, room, &levels.iter().map(button).collect::<Vec<_>>());
            bands.gap();
        }
        Topic::Length(editions) => {
            let button = |edition: &super::Edition| {
                let label = if room.columns < 40 && room.rows < 10 { edition.name.clone() } else { edition.heading() };
                ([edition.name.clone(), label, edition.gist()[0].to_owned()], edition.is_chosen)
            };
            add_buttons(bands, Need::Useful, room, &editions.iter().map(button).collect::<Vec<_>>());
            bands.gap();
            bands.text(Need::Helpful, &explanation(editions), Style::PLAIN);
        }
    }
}

pub fn write(title: &Title, grid: &mut Grid) {
    grid.centred(if grid.room().is_tall() { LARGE_WIDTH } else { WIDTH }, |grid| {
        let room = grid.room();
        let mut bands = Bands::centred(grid);
        let rule = |band: &mut Grid| band.put(0, 0, &"─".repeat(room.columns), Style::DIM);
        let style = |index| tint(Player(usize::from(index >= 4)));
        if !(room.is_tall() && bands.large_name(&GAME.title.to_uppercase(), style)) {
            bands.add(Need::Useful, 1, |band| {
                if let Some(left) = (room.columns / 2).checked_sub(28) {
                    write_cells(band, 0, left, "YYYYY.YY.");
                    write_cells(band, 0, left + 39, ".C.CC.CCC");
                }
                band.centre(0, "P E R L W A R", Style::BOLD);
            });
        }
        bands.text(Need::Ornament, GAME.credit, Style::DIM);
        bands.add(Need::Ornament, 1, rule);
        add_topic(&title.topic, &mut bands, room);
        bands.add(Need::Ornament, 1, rule);
        bands.text(Need::Useful, title.question(), Style::BOLD);
        bands.gap();
        let button =
            |offer: &super::Offer| ([offer.name.clone(), offer.label.clone(), offer.caption.clone()], offer.is_usual);
        add_buttons(&mut bands, Need::Vital, room, &title.offers.iter().map(button).collect::<Vec<_>>());
        let roster = format!("Players: {}", title.roster(&grid.typed).join(", "));
        bands.text(Need::Helpful, &clipped(&roster, room.columns), Style::PLAIN);
        bands.write(grid);
    });
}
