//! What the board shows at one moment, and its three layouts.

pub mod cells;
pub mod large;
pub mod small;

use super::rules::solution::Solution;
use super::{Balls, Board, Colour, Inventory, Memory, Output, Part, PartKind, Peg, Program, Puzzle, Side};
use crate::machine::picture::{Fraction, Point, point};
use crate::machine::text::wrap;

/// What every layout draws: the game as it looks at one moment of an animation.
pub struct View<'a> {
    pub title: &'a str,
    pub solution: Solution,
    /// The bits of a program, which unlike a board does not hold them itself.
    pub memory: Memory,
    /// What each address is called.
    pub labels: Vec<String>,
    pub goal: &'a str,
    /// The case in hand, or whatever else is worth saying.
    pub notes: Vec<String>,
    /// Whether each case comes out right, and which is in hand.
    pub marks: (Vec<bool>, usize),
    pub allowed: Inventory,
    pub cursor: Option<Peg>,
    pub waiting: Balls,
    pub tray: Output,
    pub ball: Option<Ball>,
    pub banner: Option<&'static str>,
}

/// Where a ball can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Hopper(Colour),
    Peg(Peg),
    Instruction(usize),
    Lever(Colour),
}

#[derive(Clone, Copy)]
pub struct Ball {
    pub colour: Colour,
    pub from: Stop,
    pub to: Stop,
    pub progress: Fraction,
}

/// Each kind of part with the keys that place it, which are also its signs on a terminal.
const KEYS: [(PartKind, Part, &str); 6] = [
    (PartKind::Ramp, Part::Ramp(Side::Right), "/ \\"),
    (PartKind::Crossover, Part::Crossover, "X"),
    (PartKind::Bit, Part::Bit(Side::Left), "( )"),
    (PartKind::GearBit, Part::GearBit(Side::Left), "[ ]"),
    (PartKind::Gear, Part::Gear, "*"),
    (PartKind::Interceptor, Part::Interceptor, "U"),
];

/// jstumble's signs, except for those that a Teletype lacks.
pub fn sign(part: Part) -> char {
    match part {
        Part::GearBit(Side::Left) => '[',
        Part::GearBit(Side::Right) => ']',
        Part::Interceptor => 'U',
        _ => part.to_char().to_ascii_uppercase(),
    }
}

/// A puzzle's bits by name, and in a longer register by what each counts too.
pub fn labels_of(puzzle: &Puzzle) -> Vec<String> {
    let bits =
        puzzle.registers().iter().flat_map(|register| (0..register.addresses.len()).map(move |bit| (register, bit)));
    let label = |(register, bit): (&super::rules::puzzle::Register, usize)| match register.addresses.len() {
        1 => register.name.clone(),
        _ => format!("{}{}", register.name, 1_u64 << bit),
    };
    bits.map(label).collect()
}

impl<'a> View<'a> {
    /// A solution at rest, with nothing said about it.
    pub fn of(title: &'a str, solution: Solution, waiting: Balls) -> Self {
        Self {
            title,
            memory: solution.memory(),
            solution,
            labels: Vec::new(),
            goal: "",
            notes: Vec::new(),
            marks: (Vec::new(), 0),
            allowed: Inventory::BOX,
            cursor: None,
            waiting,
            tray: Output::default(),
            ball: None,
            banner: None,
        }
    }

    fn labelled(&self, board: &Board) -> Vec<(Peg, &str)> {
        board.cells().iter().zip(&self.labels).map(|(cell, label)| (cell[0], label.as_str())).collect()
    }

    /// The kinds of part that may be used, each with its keys and how many are used of how many.
    fn stock(&self) -> Vec<(Part, &'static str, String)> {
        let used = self.solution.board().map(Board::inventory).unwrap_or_default();
        let has_gears = self.allowed[PartKind::GearBit] > 0;
        let offered = KEYS
            .into_iter()
            .filter(|&(kind, ..)| used[kind] > 0 || self.allowed[kind] > 0 && (has_gears || kind != PartKind::Gear));
        offered
            .map(|(kind, part, keys)| {
                (part, keys, format!("{:12}{:>3} of {}", kind.plural(), used[kind], self.allowed[kind]))
            })
            .collect()
    }

    fn wrapped_notes(&self, width: usize) -> Vec<String> {
        self.notes.iter().flat_map(|note| wrap(note, width)).collect()
    }

    /// The last balls in the tray, as many as there is room for.
    fn tray_end(&self, room: usize) -> impl Iterator<Item = Colour> {
        self.tray.iter().skip(self.tray.len().saturating_sub(room))
    }

    /// The page of the marks that has the case in hand, and that case's place on it.
    fn marks_page(&self, room: usize) -> (&[bool], usize) {
        let (marks, current) = &self.marks;
        (marks.chunks(room).nth(current / room).filter(|_| marks.len() > 1).unwrap_or_default(), current % room)
    }

    /// A row for each instruction, and whether a ball is there.
    fn program_rows(&self, program: &Program, is_brief: bool) -> Vec<(String, bool)> {
        let row = |(index, instruction): (usize, &super::rules::program::Instruction)| {
            let (address, [zero, one]) =
                (usize::from(instruction.address), instruction.jumps.map(|target| target.to_string()));
            let (value, label) =
                (u8::from(self.memory.get(address) == Some(true)), self.labels.get(address).map_or("", String::as_str));
            let text = match is_brief {
                true => format!("{index} {address}={value} {zero:.2} {one:.2}"),
                false => format!("{index:>4}: ijmp {address:<2} {zero:7} {one:7} {value} {label:.3}"),
            };
            (text, self.ball.is_some_and(|ball| ball.to == Stop::Instruction(index)))
        };
        program.instructions().iter().enumerate().map(row).collect()
    }
}

impl Ball {
    /// Where it is, given where each peg's column and row are. It gathers speed between one part and the next.
    fn place(self, centre: impl Fn(i32, i32) -> Point) -> Point {
        let side = |colour| if colour == Colour::Blue { -1 } else { 1 };
        let place = |stop| match stop {
            Stop::Hopper(colour) => centre(5 + 3 * side(colour), 0),
            Stop::Peg(peg) => centre(peg.x().into(), peg.y().into()),
            Stop::Lever(colour) => centre(5 + 2 * side(colour), 10),
            Stop::Instruction(_) => centre(5, 5),
        };
        let (from, to, time) = (place(self.from), place(self.to), self.progress.0);
        point(from.x + ((to.x - from.x) as f32 * time) as i32, from.y + ((to.y - from.y) as f32 * time * time) as i32)
    }
}

fn lean(side: Side) -> i32 {
    if side == Side::Left { -1 } else { 1 }
}
