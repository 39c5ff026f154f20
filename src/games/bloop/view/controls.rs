//! The buttons that every layout offers, apart from the table and the tape.

use super::super::play::draft::Part;
use super::super::play::questions::motion_hot_spot;
use super::super::play::review::Review;
use super::super::play::{Play, Stage};
use super::super::{Colour, Motion};

/// What can be clicked at one moment. Between a person's turns the buttons stay in view, but are not live.
pub struct Controls {
    /// What the signs choose.
    pub caption: String,
    /// Up to four buttons of one character, each with the name of its hot spot.
    pub signs: Vec<(char, String)>,
    pub signs_are_live: bool,
    /// Whether the signs are all that is being asked for, so that a small layout must make room for them.
    pub signs_are_asked: bool,
    pub aids: Vec<Aid>,
    pub picks_pair: bool,
    pub picks_cell: bool,
    pub picks_level: bool,
}

/// A button with a key and a word.
pub struct Aid {
    pub text: &'static str,
    /// The same in six characters.
    pub brief: &'static str,
    /// Its hot spot, if it is live.
    pub name: Option<&'static str>,
}

impl Controls {
    pub fn of(play: &Play) -> Self {
        let stage = &play.stage;
        let picks_pair = matches!(stage, Stage::AskingRule | Stage::Building(_));
        let signs_are_asked = matches!(stage, Stage::AskingState { .. } | Stage::Building(_));
        let part = picks_pair.then(|| play.draft().next());
        let caption = match part {
            _ if matches!(stage, Stage::AskingCell | Stage::AskingState { .. }) => "In state",
            Some(Part::State) => "For state",
            Some(Part::Symbol) => "Reading",
            Some(Part::NewState) | None => "New state",
            Some(Part::NewSymbol) => "Write",
            Some(Part::Motion) => "Move",
        };
        let signs = if part == Some(Part::Motion) {
            let sign = |motion: Motion| (motion.arrow(), motion_hot_spot(motion).to_owned());
            [Motion::Left, Motion::Stay, Motion::Right].map(sign).into()
        } else {
            Colour::ALL.map(|colour| (colour.letter(), colour.to_string())).into()
        };
        let takes_aid = matches!(stage, Stage::AskingRule | Stage::AskingCell);
        let mut aids = vec![Aid { text: "H hint", brief: "H HINT", name: takes_aid.then_some("h") }];
        if play.turns_played() > 0 {
            aids.push(Aid { text: "V review", brief: "V VIEW", name: takes_aid.then_some("v") });
        }
        Self {
            caption: caption.to_owned(),
            signs,
            signs_are_live: picks_pair || signs_are_asked,
            signs_are_asked,
            aids,
            picks_pair,
            picks_cell: matches!(stage, Stage::AskingCell),
            picks_level: play.can_change_level(),
        }
    }

    pub fn of_review(review: &Review) -> Self {
        Self {
            caption: format!("Step {}/{}", review.step, review.run.steps()),
            signs: vec![('←', "-".to_owned()), ('→', "space".to_owned())],
            signs_are_live: true,
            signs_are_asked: false,
            aids: vec![
                Aid { text: "P previous", brief: "P PREV", name: Some("p") },
                Aid { text: "Q quit", brief: "Q QUIT", name: Some("q") },
            ],
            picks_pair: false,
            picks_cell: false,
            picks_level: false,
        }
    }
}
