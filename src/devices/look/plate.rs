//! The plate of buttons that stands with every device, for the things that the window itself does.

use super::Layout;
use crate::devices::{Font, Frame};
use crate::machine::picture::{Rect, Rgb, Size, point, rect};

const FACE: Rgb = Rgb(26, 25, 25);
const EDGE: Rgb = Rgb(52, 50, 48);
const BUTTON: Rgb = Rgb(44, 42, 41);
const HOVERED: Rgb = Rgb(84, 78, 68);
const SHADOW: Rgb = Rgb(10, 10, 10);
const LABEL: Rgb = Rgb(176, 170, 156);
const BRIGHT_LABEL: Rgb = Rgb(244, 236, 214);
const LAMP_ON: Rgb = Rgb(255, 170, 40);
const LAMP_OFF: Rgb = Rgb(20, 17, 14);

const HEADING: &str = "F6 DEVICE";
const BORDER: i32 = 4;
const BUTTON_HEIGHT: i32 = 16;
/// From a button's left edge to its label, past the lamp.
const INDENT: i32 = 13;
const COLUMN_WIDTH: i32 = 72;

/// The devices on the plate: the name that the monitor's DEVICE command takes, and the label.
pub const DEVICES: [(&str, &str); 6] = [
    ("datadisc", "DATADISC"),
    ("astrocade", "ASTROCADE"),
    ("vt100", "VT100"),
    ("tty33", "TELETYPE"),
    ("dw2", "DECWRITER"),
    ("tek4014", "TEKTRONIX"),
];

/// A button of the plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// An index into [`DEVICES`].
    Device(usize),
    Look,
    Sound,
    Keys,
}

/// What the plate shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plate {
    /// The buttons whose lamps are on.
    pub lit: Vec<Button>,
    pub hovered: Option<Button>,
}

/// How the buttons are arranged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Row,
    Column,
}

impl Button {
    fn label(self) -> &'static str {
        match self {
            Self::Device(index) => DEVICES[index].1,
            Self::Look => "F7 PERIOD",
            Self::Sound => "F8 SOUND",
            Self::Keys => "F10 KEYS",
        }
    }
}

fn text_width(text: &str) -> i32 {
    text.len() as i32 * Font::screen().cell.width
}

impl Shape {
    fn buttons(self) -> Vec<(Button, Rect)> {
        let mut at = match self {
            Self::Row => point(2 * BORDER + text_width(HEADING) + 6, BORDER - 1),
            Self::Column => point(BORDER + 1, BORDER + BUTTON_HEIGHT + 2),
        };
        let mut buttons = Vec::new();
        for button in (0..DEVICES.len()).map(Button::Device).chain([Button::Look, Button::Sound, Button::Keys]) {
            let gap = if button == Button::Device(DEVICES.len() - 1) { 14 } else { 4 };
            let width = if self == Self::Row { INDENT + text_width(button.label()) + 5 } else { COLUMN_WIDTH };
            buttons.push((button, rect(at.x, at.y, width, BUTTON_HEIGHT)));
            at = if self == Self::Row { at.moved(width + gap, 0) } else { at.moved(0, BUTTON_HEIGHT + gap) };
        }
        buttons
    }

    pub fn size(self) -> Size {
        let last = self.buttons().last().map_or(rect(0, 0, 0, 0), |&(_, area)| area);
        let below = if self == Self::Row { BORDER - 1 } else { BORDER + 2 };
        Size { width: last.x + last.width + BORDER + 1, height: last.y + last.height + below }
    }
}

impl Layout {
    /// The plate's buttons, with their areas in the window.
    pub fn buttons(&self) -> Vec<(Button, Rect)> {
        let Some((shape, piece)) = self.plate else { return Vec::new() };
        shape.buttons().into_iter().map(|(button, area)| (button, piece.locate(area.inset(-2)))).collect()
    }
}

impl Plate {
    pub(super) fn draw(&self, shape: Shape) -> Frame {
        let mut frame = Frame::new(shape.size(), EDGE);
        frame.fill(frame.bounds().inset(1), FACE);
        let heading = if shape == Shape::Row { point(2 * BORDER, BORDER + 1) } else { point(14, BORDER + 2) };
        frame.text(heading, 1, HEADING, Font::screen(), LABEL);
        for (button, area) in shape.buttons() {
            let is_lit = self.lit.contains(&button);
            let is_hovered = self.hovered == Some(button);
            frame.fill(Rect { y: area.y + 1, ..area }, SHADOW);
            frame.fill(area, if is_hovered { HOVERED } else { BUTTON });
            frame.fill(rect(area.x + 4, area.y + 4, 4, 8), if is_lit { LAMP_ON } else { LAMP_OFF });
            let colour = if is_lit || is_hovered { BRIGHT_LABEL } else { LABEL };
            frame.text(point(area.x + INDENT, area.y + 2), 1, button.label(), Font::screen(), colour);
        }
        frame
    }
}
