//! What can be chosen on a terminal that shows no picture to click: the buttons for its front.

use std::collections::BTreeSet;

use crate::machine::picture::Grid;
use crate::machine::seat::{Activity, Button, Scene};

/// A picture with more hot spots than this, such as a board of pegs, is quicker to answer by typing.
const MOST_SPOTS: usize = 64;
const LONGEST_LABEL: usize = 32;
const GRID_COLUMNS: usize = 80;

/// One button: the name of its hot spot, and what it says.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub name: String,
    pub label: String,
    /// Whether it is shown pressed in.
    pub is_lit: bool,
}

/// The buttons that a scene calls for.
#[derive(Default, PartialEq)]
pub struct Offers {
    /// The answers to the question, and the picture's hot spots.
    pub choices: Vec<Offer>,
    /// What a screen would show on its hint line.
    pub commands: Vec<Offer>,
}

impl Offer {
    pub fn new(name: &str, label: &str) -> Self {
        Self { name: name.to_lowercase(), label: label.chars().take(LONGEST_LABEL).collect(), is_lit: false }
    }

    fn of_button(button: &Button) -> Self {
        Self::new(&button.name, &button.caption)
    }
}

impl Offers {
    /// `is_printed` tells whether the terminal shows some text.
    pub fn of(scene: &Scene, is_printed: impl Fn(&str) -> bool) -> Self {
        let is_at_monitor = scene.activity == Activity::Stopped;
        let mut commands: Vec<Offer> = Vec::new();
        let mut answers = Vec::new();
        for button in &scene.buttons {
            let offer = Offer::of_button(button);
            if button.text == scene.hint.trim_end() {
                commands.retain(|other| other.name != offer.name);
                commands.push(offer);
            } else if !is_at_monitor || is_printed(&button.text) {
                // The monitor lists all that it could ever offer, and means only what it has said.
                answers.push(offer);
            }
        }
        // The first screen's games keep their places while its text is being printed.
        let spots = picture_spots(scene);
        Self { choices: distinct(if is_at_monitor { [spots, answers] } else { [answers, spots] }.concat()), commands }
    }
}

/// A button for each hot spot of the picture, if it is waiting for a click and has few enough.
fn picture_spots(scene: &Scene) -> Vec<Offer> {
    if scene.activity != Activity::AwaitingInput && scene.program.is_some() {
        return Vec::new();
    }
    let mut grid = Grid::new(scene.picture_rows, GRID_COLUMNS);
    scene.draw_cells(&mut grid);
    let spots = distinct(
        grid.hot_spots
            .iter()
            .map(|spot| Offer::new(&spot.name, &spot.name.trim_start_matches(':').to_uppercase()))
            .collect(),
    );
    if spots.len() > MOST_SPOTS { Vec::new() } else { spots }
}

/// Keeps the first button of each name.
fn distinct(mut offers: Vec<Offer>) -> Vec<Offer> {
    let mut names = BTreeSet::new();
    offers.retain(|offer| names.insert(offer.name.clone()));
    offers
}
