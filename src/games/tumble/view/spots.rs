//! What can be clicked, and what each hot spot is called. Scripts use the names.

use crate::games::tumble::Side::{Left, Right};
use crate::games::tumble::{Colour, Part, Peg};

/// What a click on a peg does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Part(Part),
    Turn,
    Remove,
}

/// A command that has a place in the picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Run,
    Step,
    Hint,
    Balls,
    Clear,
    Edit,
    LayOut,
    Puzzles,
    Next,
}

/// One thing that can be clicked.
#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    Peg(Peg),
    Tool(Tool),
    Lever(Colour),
    /// Counted from 0, though its name counts from 1.
    Case(usize),
    Button(Button),
    Lesson,
}

const NAMES: [(Spot, &str); 23] = [
    (Spot::Tool(Tool::Part(Part::Ramp(Left))), "ramp-left"),
    (Spot::Tool(Tool::Part(Part::Ramp(Right))), "ramp-right"),
    (Spot::Tool(Tool::Part(Part::Crossover)), "crossover"),
    (Spot::Tool(Tool::Part(Part::Bit(Left))), "bit-0"),
    (Spot::Tool(Tool::Part(Part::Bit(Right))), "bit-1"),
    (Spot::Tool(Tool::Part(Part::GearBit(Left))), "gear-bit-0"),
    (Spot::Tool(Tool::Part(Part::GearBit(Right))), "gear-bit-1"),
    (Spot::Tool(Tool::Part(Part::Gear)), "gear"),
    (Spot::Tool(Tool::Part(Part::Interceptor)), "interceptor"),
    (Spot::Tool(Tool::Turn), "turn"),
    (Spot::Tool(Tool::Remove), "remove"),
    (Spot::Lever(Colour::Blue), "blue-lever"),
    (Spot::Lever(Colour::Red), "red-lever"),
    (Spot::Button(Button::Run), "run"),
    (Spot::Button(Button::Step), "step"),
    (Spot::Button(Button::Hint), "hint"),
    (Spot::Button(Button::Balls), "balls"),
    (Spot::Button(Button::Clear), "clear"),
    (Spot::Button(Button::Edit), "edit"),
    (Spot::Button(Button::LayOut), "lay-out"),
    (Spot::Button(Button::Puzzles), "puzzles"),
    (Spot::Button(Button::Next), "next"),
    (Spot::Lesson, "lesson"),
];

impl Spot {
    pub fn name(self) -> String {
        match self {
            Self::Peg(peg) => peg.to_string().to_lowercase(),
            Self::Case(case) => format!("case-{}", case + 1),
            _ => NAMES.iter().find(|(spot, _)| *spot == self).map_or("", |(_, name)| name).to_owned(),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        if let Some(number) = name.strip_prefix("case-") {
            return Some(Self::Case(number.parse::<usize>().ok()?.checked_sub(1)?));
        }
        let fixed = NAMES.iter().find(|(_, known)| *known == name).map(|&(spot, _)| spot);
        fixed.or_else(|| name.parse().ok().map(Self::Peg))
    }
}
