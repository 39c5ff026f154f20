//! The robots and the ladder that the title and the ending share.

use crate::machine::picture::{Drawing, Ink, Point, rect};

/// A robot on guard, facing right. Each robot is 13 dots square.
pub const FIGHTER: [&str; 13] = [
    "    #        ",
    "  #####      ",
    "  ## # #     ",
    "  ######   ##",
    "    #      ##",
    " ############",
    " # #####     ",
    " # #####     ",
    "##           ",
    "   #####     ",
    "  ##   ##    ",
    " ##     ##   ",
    "###     ###  ",
];

/// A robot with its arms raised.
pub const CHAMPION: [&str; 13] = [
    "##    #    ##",
    "## ####### ##",
    " # # ### # # ",
    " # ####### # ",
    " # ##   ## # ",
    " #  #####  # ",
    " ###  #  ### ",
    "   #######   ",
    "   #######   ",
    "             ",
    "    #####    ",
    "    ## ##    ",
    "   ### ###   ",
];

/// The width of a rung in [`draw_ladder`].
pub const RUNG: i32 = 16;

/// [`FIGHTER`], facing left.
pub fn draw_rival(drawing: &mut Drawing, corner: Point, scale: i32, ink: Ink) {
    let rows = FIGHTER.map(|row| row.chars().rev().collect::<String>());
    drawing.sprite(corner, scale, &rows.each_ref().map(String::as_str), ink);
}

/// A numbered box for each rung, which is filled once that rung has been beaten.
pub fn draw_ladder(drawing: &mut Drawing, corner: Point, marks: &[bool]) {
    for (rung, &is_beaten) in (0..).zip(marks) {
        let area = rect(corner.x + RUNG * rung, corner.y, RUNG + 1, 14);
        drawing.frame(area, Ink::PEN);
        if is_beaten {
            drawing.fill(area.inset(2), Ink::PEN);
        }
        drawing.label(area, 1, &(rung + 1).to_string(), if is_beaten { Ink::BACKGROUND } else { Ink::PEN });
    }
}

/// The ladder as text, with a star for each rung that has been beaten.
pub fn ladder_text(marks: &[bool]) -> String {
    let rungs: Vec<&str> = marks.iter().map(|&is_beaten| if is_beaten { "*" } else { "." }).collect();
    format!("|{}|", rungs.join("|"))
}

/// Such as "3 of 12 beaten".
pub fn ladder_score(marks: &[bool]) -> String {
    format!("{} of {} beaten", marks.iter().filter(|&&is_beaten| is_beaten).count(), marks.len())
}
