//! The front of a printing terminal, or the foot of a storage tube: its name, and rows of buttons.

use super::offers::{Offer, Offers};
use super::platen::SHARP_BODY;
use super::tube::{STORAGE_GLOW, dimmed};
use crate::devices::tty::appearance::Mechanism;
use crate::devices::tty::{Medium, Model};
use crate::devices::{Font, Frame, Look};
use crate::machine::picture::{HotSpot, Rect, Rgb, point, rect};

/// The hot spot that shows the next choices, when they do not all fit.
pub const MORE_CHOICES: &str = "more-choices";

const CHOICE_ROWS: i32 = 2;
/// Lengths in dots of the lettering, which is enlarged to suit the picture.
const KEY_HEIGHT: i32 = 14;
const ROW_PITCH: i32 = 16;
const GAP: i32 = 3;
const PADDING: i32 = 4;
const BORDER: i32 = 4;

/// The colours of a front. A pair runs from top to bottom.
#[derive(Clone, Copy)]
struct Finish {
    case: (Rgb, Rgb),
    lettering: Rgb,
    choice: (Rgb, Rgb),
    command: (Rgb, Rgb),
    choice_label: Rgb,
    command_label: Rgb,
}

const PALE_KEY: (Rgb, Rgb) = (Rgb(250, 246, 234), Rgb(218, 212, 194));
const DARK_KEY: (Rgb, Rgb) = (Rgb(82, 80, 76), Rgb(54, 52, 50));
const LIT_KEY: (Rgb, Rgb) = (Rgb(240, 170, 60), Rgb(255, 204, 100));
const DARK_LABEL: Rgb = Rgb(30, 28, 26);
const PALE_LABEL: Rgb = Rgb(240, 236, 224);
const FLAT: Finish = Finish {
    case: (SHARP_BODY, SHARP_BODY),
    lettering: Rgb(170, 165, 150),
    choice: (PALE_KEY.1, PALE_KEY.1),
    command: (DARK_KEY.0, DARK_KEY.0),
    choice_label: DARK_LABEL,
    command_label: PALE_LABEL,
};
const PUTTY: Finish = Finish {
    case: (Rgb(178, 168, 146), Rgb(142, 133, 114)),
    lettering: Rgb(52, 46, 38),
    choice: PALE_KEY,
    command: DARK_KEY,
    choice_label: DARK_LABEL,
    command_label: PALE_LABEL,
};
const GREY: Finish = Finish { case: (Rgb(186, 186, 180), Rgb(146, 147, 143)), ..PUTTY };

impl Finish {
    /// For buttons that are written on the foot of a storage tube.
    fn of_tube(phosphor: Rgb) -> Self {
        let flat = |percent| (dimmed(phosphor, percent), dimmed(phosphor, percent));
        Self {
            case: (STORAGE_GLOW, STORAGE_GLOW),
            lettering: dimmed(phosphor, 55),
            choice: flat(30),
            command: flat(17),
            choice_label: phosphor,
            command_label: dimmed(phosphor, 82),
        }
    }
}

/// A button in its place.
struct Placed {
    offer: Offer,
    area: Rect,
    is_choice: bool,
}

/// A front as it is laid out at one moment.
pub struct Front {
    pub area: Rect,
    scale: i32,
    finish: Finish,
    name: String,
    buttons: Vec<Placed>,
}

/// What a front holds.
pub struct Contents<'a> {
    /// The terminal's own keys, which stand on the name plate.
    pub keys: Vec<Offer>,
    pub offers: &'a Offers,
    /// How many times the next choices have been asked for.
    pub pages_turned: usize,
}

fn scale(width: i32) -> i32 {
    ((width + 300) / 640).max(1)
}

impl Front {
    /// The height of the front of a picture this wide. It has the plate, the choices and the commands.
    pub fn height(width: i32) -> i32 {
        ((CHOICE_ROWS + 2) * ROW_PITCH + 2 * BORDER) * scale(width)
    }

    pub fn new(model: &Model, look: Look, area: Rect, contents: Contents) -> Self {
        let finish = match (look, model.display, model.window.mechanism) {
            (Look::Sharp, ..) => FLAT,
            (_, Medium::Paper, Mechanism::Cylinder) => PUTTY,
            (_, Medium::Paper, Mechanism::Matrix) => GREY,
            _ => Finish::of_tube(model.window.phosphor.unwrap_or(model.phosphor)),
        };
        let mut front = Self { area, scale: scale(area.width), finish, name: String::new(), buttons: Vec::new() };

        let mut right = front.row(0).x + front.row(0).width;
        for key in contents.keys.into_iter().rev() {
            let width = front.width_of(&key);
            front.buttons.push(Placed {
                offer: key,
                area: Rect { x: right - width, width, ..front.row(0) },
                is_choice: false,
            });
            right -= width + GAP * front.scale;
        }
        let room = (right - front.row(0).x) / (Font::screen().cell.width * front.scale);
        let name = model.description.split(',').next().unwrap_or_default();
        front.name = name.to_uppercase().chars().take(room.max(0) as usize).collect();

        let mut pages = front.choice_pages(&contents.offers.choices);
        front.buttons.extend(pages.swap_remove(contents.pages_turned % pages.len()));
        let commands = front.fill_row(front.row(CHOICE_ROWS + 1), &contents.offers.commands, false);
        front.buttons.extend(commands);
        front
    }

    pub fn hot_spots(&self) -> Vec<HotSpot> {
        self.buttons.iter().map(|button| HotSpot::new(&button.offer.name, button.area)).collect()
    }

    pub fn paint(&self, frame: &mut Frame) {
        let Self { area, scale, finish, .. } = *self;
        let font = Font::screen();
        frame.fill_graded(area, finish.case.0, finish.case.1);
        frame.tint(Rect { height: scale, ..area }, Rgb(255, 255, 255), 60);
        let well = Rect { height: CHOICE_ROWS * ROW_PITCH * scale - 2 * scale, ..self.row(1) };
        frame.tint(well.inset(-scale), Rgb(0, 0, 0), 36);
        frame.text(point(self.row(0).x, self.row(0).y), scale, &self.name, font, finish.lettering);
        for Placed { offer, area, is_choice } in &self.buttons {
            let ((top, bottom), label) = match (offer.is_lit, is_choice) {
                (true, _) => (LIT_KEY, DARK_LABEL),
                (false, true) => (finish.choice, finish.choice_label),
                (false, false) => (finish.command, finish.command_label),
            };
            frame.fill_rounded(*area, 2 * scale, DARK_LABEL, DARK_LABEL);
            frame.fill_rounded(Rect { height: area.height - scale, ..*area }, 2 * scale, top, bottom);
            let width = offer.label.chars().count() as i32 * font.cell.width - 1;
            frame.text(point(area.x + (area.width - width * scale) / 2, area.y), scale, &offer.label, font, label);
        }
    }

    /// The room for one row of buttons. Row 0 is the plate, which stands a little apart.
    fn row(&self, row: i32) -> Rect {
        let top = BORDER + row * ROW_PITCH + row.min(1) + i32::from(row > CHOICE_ROWS);
        let side = 2 * BORDER * self.scale;
        rect(side, self.area.y + top * self.scale, self.area.width - 2 * side, KEY_HEIGHT * self.scale)
    }

    fn width_of(&self, offer: &Offer) -> i32 {
        (offer.label.chars().count().max(2) as i32 * Font::screen().cell.width + 2 * PADDING) * self.scale
    }

    /// Places as many of the buttons as fit in a row, and always the first.
    fn fill_row(&self, row: Rect, offers: &[Offer], is_choice: bool) -> Vec<Placed> {
        let mut placed = Vec::new();
        let mut x = row.x;
        for offer in offers {
            let width = self.width_of(offer);
            if x + width > row.x + row.width && !placed.is_empty() {
                break;
            }
            placed.push(Placed { offer: offer.clone(), area: Rect { x, width, ..row }, is_choice });
            x += width + GAP * self.scale;
        }
        placed
    }

    /// The choices, on one page or more. If there are more, each ends with a button for the next.
    fn choice_pages(&self, choices: &[Offer]) -> Vec<Vec<Placed>> {
        let fill_page = |choices: &[Offer], reserved: i32| {
            let mut page = Vec::new();
            for row in 1..=CHOICE_ROWS {
                let mut area = self.row(row);
                area.width -= if row == CHOICE_ROWS { reserved } else { 0 };
                page.extend(self.fill_row(area, &choices[page.len()..], true));
            }
            page
        };
        let only = fill_page(choices, 0);
        if only.len() == choices.len() {
            return vec![only];
        }
        let more = Offer::new(MORE_CHOICES, "MORE →");
        let width = self.width_of(&more);
        let last_row = self.row(CHOICE_ROWS);
        let area = Rect { x: last_row.x + last_row.width - width, width, ..last_row };
        let mut pages = Vec::new();
        let mut rest = choices;
        while !rest.is_empty() {
            let mut page = fill_page(rest, width + GAP * self.scale);
            rest = &rest[page.len()..];
            page.push(Placed { offer: more.clone(), area, is_choice: false });
            pages.push(page);
        }
        pages
    }
}
