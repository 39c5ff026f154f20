//! How a model looks and sounds when it is emulated: the `[window]` table of its file.

use serde::Deserialize;

use super::model::between;
use crate::devices::Font;
use crate::machine::picture::Rgb;

/// A model's type in the period look, and its sounds. The default is the type of the sharp look.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Appearance {
    pub font: Face,
    /// A character's cell, in dots.
    #[serde(deserialize_with = "between::<_, 5, 32>")]
    pub cell_width: usize,
    #[serde(deserialize_with = "between::<_, 7, 32>")]
    pub cell_height: usize,
    /// A dot, in pixels.
    #[serde(deserialize_with = "between::<_, 1, 4>")]
    pub dot_width: usize,
    #[serde(deserialize_with = "between::<_, 1, 4>")]
    pub dot_height: usize,
    /// How long the beam stays on after a dot, as a percentage of the dot's width.
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub stretch: usize,
    /// Whether neighbouring dots can be told apart.
    pub dotted: bool,
    pub cursor: Cursor,
    /// Takes the place of the model's own colour in the period look.
    pub phosphor: Option<Rgb>,
    pub mechanism: Mechanism,
    pub key_click: bool,
}

/// A font for a tube, named by the size of its capitals.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Face {
    #[serde(rename = "5x7")]
    Small,
    #[serde(rename = "7x7")]
    Wide,
    #[serde(rename = "7x9")]
    Tall,
    #[serde(rename = "14x17")]
    Fine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cursor {
    Block,
    Underline,
    Bar,
}

/// How a terminal prints on paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mechanism {
    /// Whole characters from a type cylinder, on a roll.
    Cylinder,
    /// Dots from a column of wires, on fanfold paper.
    Matrix,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            font: Face::Small,
            cell_width: 6,
            cell_height: 12,
            dot_width: 1,
            dot_height: 1,
            stretch: 0,
            dotted: false,
            cursor: Cursor::Block,
            phosphor: None,
            mechanism: Mechanism::Matrix,
            key_click: false,
        }
    }
}

impl Face {
    pub fn font(self) -> &'static Font {
        match self {
            Self::Small => Font::screen(),
            Self::Wide => Font::wide(),
            Self::Tall => Font::tall(),
            Self::Fine => Font::printer(),
        }
    }
}
