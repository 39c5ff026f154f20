//! What the machine and a device tell each other.

use std::ops::Range;
use std::time::Duration;

use chrono::NaiveDateTime;

use super::Command;
use crate::machine::game::Cue;
use crate::machine::picture::{Drawing, Fraction, Grid, Picture};
use crate::machine::text::{Row, Spelling};

/// What the machine needs to know of a device.
#[derive(Clone, Debug, PartialEq)]
pub struct Abilities {
    pub columns: usize,
    /// None for paper, which gets words in place of the picture.
    pub screen: Option<TextRows>,
    /// False for paper and for a storage tube, which cannot take back what they show.
    pub can_erase: bool,
    /// Whether a move is worth showing step by step. On those two, and in sixel, only its result is.
    pub can_animate: bool,
    /// Whether the T and D options switch those words on and off.
    pub has_page_printer: bool,
    /// Whether RETURN is the GO key.
    pub has_keypad: bool,
    /// Whether this is paper that still has text to print.
    pub is_printing: bool,
    /// Whether this is paper so slow that it gets the terse form of each message and prompt.
    pub is_slow_paper: bool,
    /// How long one character takes to arrive. It is zero where there is no line to wait for.
    pub character_time: Duration,
    pub spelling: Spelling,
    /// What the user presses for each shared command.
    pub key_names: Vec<(Command, String)>,
}

/// How many rows of text a screen has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextRows {
    pub under_picture: usize,
    pub without_picture: usize,
}

impl Abilities {
    pub fn key_name(&self, command: Command) -> Option<&str> {
        self.key_names.iter().find(|(bound, _)| *bound == command).map(|(_, name)| name.as_str())
    }
}

/// Text and sound for a device.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Line(Row),
    /// A prompt with its answer, which was the open line until now.
    Answered(Row),
    /// A screen starts its text afresh.
    NewPage,
    /// Whatever is still waiting to be printed is no longer wanted.
    Cut,
    Sound(Cue),
}

/// Something that happened at a seat, which its host must act on.
#[derive(Clone, Debug, PartialEq)]
pub enum HostEvent {
    /// The seat has started or joined this game.
    Started(&'static str),
    /// The user wants the device of this name.
    DeviceWanted(String),
    LoggedOut,
    /// A time-shared line has been made ready for its next user, so its device must start afresh.
    Reset,
}

/// One item of a seat's queue. The two kinds share a queue, since a host may change the device between two outputs.
pub enum Outgoing {
    Device(Output),
    Host(HostEvent),
}

/// A prompt, and what has been typed after it so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenLine {
    pub prompt: String,
    pub typed: String,
    /// The cursor's place in `typed`, in characters.
    pub cursor: usize,
}

/// Words that are a hot spot, wherever the device shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub name: String,
    /// What it says where it is drawn apart from the text.
    pub caption: String,
    /// The text to look for on the screen.
    pub text: String,
    /// The characters that can be clicked, counted from the start of `text`. They may run on past its end.
    pub part: Range<usize>,
}

/// What a seat's job is doing, for the who line and the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Stopped,
    AwaitingInput,
    Running,
}

/// What a device should be showing now, apart from the text that it has been sent.
#[derive(Clone)]
pub struct Scene<'a> {
    /// None while text has the whole screen.
    pub picture: Option<&'a dyn Picture>,
    /// The rows of cells to keep for the picture. The game's screens get at least the game's own, so that the text stays put.
    pub picture_rows: usize,
    pub progress: Fraction,
    pub open_line: OpenLine,
    /// Whether the open line is an answer to the picture's own question, which the picture may then preview.
    pub is_previewed: bool,
    /// Whether typing goes to a cursor in the picture, so that the open line needs none.
    pub is_cursor_in_picture: bool,
    /// The picture's hot spots of these names are left out, since a click would be taken for something else.
    pub dead_spots: Vec<String>,
    /// The words of the text, the open line and the hint that can be clicked.
    pub buttons: Vec<Button>,
    /// What to press, in one line.
    pub hint: String,
    /// Whether the hint must catch the eye.
    pub hint_is_urgent: bool,
    pub program: Option<&'static str>,
    pub activity: Activity,
    pub date: NaiveDateTime,
}

impl Scene<'_> {
    /// Draws the picture, if there is one, on a blank surface.
    pub fn draw_pixels(&self, drawing: &mut Drawing) {
        drawing.typed = self.previewed();
        if let Some(picture) = self.picture {
            picture.draw_pixels(drawing, self.progress);
            drawing.hot_spots.retain(|spot| !self.dead_spots.contains(&spot.name));
        }
    }

    /// The same in character cells.
    pub fn draw_cells(&self, grid: &mut Grid) {
        grid.typed = self.previewed();
        if let Some(picture) = self.picture {
            picture.draw_cells(grid, self.progress);
            grid.hot_spots.retain(|spot| !self.dead_spots.contains(&spot.name));
        }
    }

    fn previewed(&self) -> String {
        if self.is_previewed { self.open_line.typed.clone() } else { String::new() }
    }
}
