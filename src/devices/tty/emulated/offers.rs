//! What can be chosen on a terminal that shows no picture to click: the buttons for its front.

use crate::machine::picture::Grid;
use crate::machine::seat::{Activity, Button, Scene};

/// A picture with more hot spots than this, such as a board of pegs, is quicker to answer by typing.
const MOST_SPOTS: usize = 64;
const LONGEST_LABEL: usize = 24;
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

    fn of_button(Button { name, text, part }: &Button) -> Self {
        let words: String = text.chars().skip(part.start).take(part.len()).collect();
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        Self::new(name, if words.is_empty() { name } else { &words })
    }
}

impl Offers {
    /// `is_printed` tells whether the terminal shows some text.
    pub fn of(scene: &Scene, is_printed: impl Fn(&str) -> bool) -> Self {
        let mut grid = Grid::new(scene.picture_rows, GRID_COLUMNS);
        if scene.activity != Activity::Running {
            scene.draw_cells(&mut grid);
        }
        let mut offers = Self::default();
        for button in &scene.buttons {
            if button.text == scene.hint.trim_end() {
                add(&mut offers.commands, Offer::of_button(button));
            } else if scene.open_line.prompt.contains(&button.text) || is_printed(&button.text) {
                add(&mut offers.choices, Offer::of_button(button));
            }
        }
        let mut with_spots = offers.choices.clone();
        for spot in &grid.hot_spots {
            add(&mut with_spots, Offer::new(&spot.name, &spot.name.to_uppercase()));
            if with_spots.len() > MOST_SPOTS {
                return offers;
            }
        }
        Self { choices: with_spots, ..offers }
    }
}

/// Adds a button, unless there is one of that name.
fn add(offers: &mut Vec<Offer>, offer: Offer) {
    if offers.iter().all(|other| other.name != offer.name) {
        offers.push(offer);
    }
}
