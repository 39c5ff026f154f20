//! A row of buttons, in pixels or in character cells.

use super::{Drawing, Grid, Ink, Place, Rect, Style, rect};

const GAP: i32 = 3;

/// One button of a toolbar.
pub struct ToolButton {
    /// The name of its hot spot.
    pub name: &'static str,
    pub label: String,
}

impl ToolButton {
    pub fn new(name: &'static str, label: impl Into<String>) -> Self {
        Self { name, label: label.into() }
    }
}

impl Drawing {
    /// Framed buttons that share the whole of an area.
    pub fn toolbar(&mut self, area: Rect, buttons: &[ToolButton]) {
        let labels: i32 = buttons.iter().map(|button| self.width_of(&button.label, 1)).sum();
        let margin = (area.width + GAP - labels) / buttons.len().max(1) as i32 - GAP;
        let mut left = area.x;
        for button in buttons {
            let face = rect(left, area.y, self.width_of(&button.label, 1) + margin, area.height);
            self.frame(face, Ink::PEN);
            self.label(face, 1, &button.label, Ink::PEN);
            self.hot_spot(face, button.name);
            left += face.width + GAP;
        }
    }
}

impl Grid {
    /// Buttons in brackets, with blanks between them if `width` columns have room for that. Where there is no room
    /// for the brackets either, bars part them.
    pub fn toolbar(&mut self, corner: Place, width: usize, buttons: &[ToolButton]) {
        let spaced: usize = buttons.iter().map(|button| button.label.chars().count() + 3).sum();
        let gap = usize::from(spaced <= width + 1);
        let is_crowded = spaced - buttons.len() > width;
        let mut column = corner.column;
        for (index, button) in buttons.iter().enumerate() {
            let opening = if is_crowded && index > 0 { "" } else { "[" };
            let closing = if is_crowded && index + 1 < buttons.len() { "|" } else { "]" };
            let text = format!("{opening}{}{closing}", button.label);
            self.button(corner.row, column, &text, Style::PLAIN, button.name);
            column += text.chars().count() + gap;
        }
    }
}
