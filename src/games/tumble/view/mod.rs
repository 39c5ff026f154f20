//! What the board shows at one moment, and its three layouts.

pub mod cells;
pub mod large;
pub mod small;
mod spots;
pub mod title;

use super::lessons::Lesson;
use super::progress::Score;
use super::rules::puzzle::Wanted;
use super::rules::solution::{Solution, Terms, against_par};
use super::{Balls, Board, Colour, Memory, Output, Part, PartKind, Peg, Program, Puzzle, Side};
use crate::machine::picture::{Fraction, Point, point};
use crate::machine::text::{counted, wrap};
pub use spots::{Button, Spot, Tool};

/// What every layout draws: the game as it looks at one moment of an animation.
pub struct View<'a> {
    pub title: &'a str,
    pub solution: Solution,
    /// The bits of a program, which unlike a board does not hold them itself.
    pub memory: Memory,
    /// What each address is called.
    pub labels: Vec<String>,
    /// The pegs of each address on a board. A named bit that the board lacks has none.
    pub cells: Vec<Vec<Peg>>,
    /// The empty pegs that the puzzle names, each with the label of its bit or the sign of an interceptor.
    pub vacancies: Vec<(Peg, String)>,
    pub goal: &'a str,
    /// The case in hand, or whatever else is worth saying.
    pub notes: Vec<String>,
    pub brief_notes: Vec<String>,
    /// Whether each case comes out right. A free board has no cases.
    pub passes: Vec<bool>,
    /// The case in hand, counted from 0.
    pub case: usize,
    pub terms: Terms,
    pub par: Option<usize>,
    pub cursor: Option<Peg>,
    /// What a click on a peg does. A printed sheet has none, and so has no buttons either.
    pub tool: Option<Tool>,
    /// Whether the player's own run is going.
    pub is_running: bool,
    pub waiting: Balls,
    pub tray: Output,
    pub wanted: Wanted,
    pub ball: Option<Ball>,
    pub lesson: Option<&'static Lesson>,
    pub is_solved: bool,
    /// The ending, which waits until the marbles have run the solution.
    pub success: Option<Success>,
}

/// What the ending says of a solved puzzle.
#[derive(Clone, Copy)]
pub struct Success {
    pub score: Score,
    pub par: Option<usize>,
    /// The fewest parts with which the player has ever solved it unaided.
    pub fewest: Option<usize>,
    pub puzzles_solved: usize,
}

impl Success {
    /// Such as "12 parts, par 10".
    pub fn against_par(self) -> String {
        self.score.parts.map_or("As a program".to_owned(), |parts| against_par(parts, self.par))
    }

    /// One for solving it, two for doing so unaided, and three for a board that also keeps to par.
    fn stars(self) -> i32 {
        let keeps_to_par = self.score.parts.is_some_and(|parts| self.par.is_none_or(|par| parts <= par));
        if self.score.helped { 1 } else { 2 + i32::from(keeps_to_par) }
    }

    /// At most 12 characters.
    fn verdict(self) -> String {
        match self.score.parts.zip(self.par) {
            _ if self.score.helped => "With help".to_owned(),
            Some((parts, par)) if parts > par => format!("{} over par", parts - par),
            Some((parts, par)) if parts < par => "Under par!".to_owned(),
            Some(_) => "On par!".to_owned(),
            None => "Well done".to_owned(),
        }
    }

    /// What the player has achieved so far.
    fn standing(self) -> Vec<String> {
        let fewest = self.fewest.filter(|&fewest| Some(fewest) != self.score.parts || self.score.helped);
        let best = fewest.map(|fewest| format!("Your best is {fewest}."));
        best.into_iter().chain([format!("{} solved.", counted(self.puzzles_solved, "puzzle"))]).collect()
    }
}

/// One place in the tray: the ball that is wanted there, and the one that has arrived.
#[derive(Clone, Copy)]
struct Slot {
    wanted: Option<Colour>,
    arrived: Option<Colour>,
    is_wrong: bool,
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

/// One kind of part that may be used.
#[derive(Clone, Copy)]
struct Stock {
    /// The part, pointing left if it points at all.
    part: Part,
    used: usize,
    allowed: usize,
}

impl Stock {
    /// The part, and the same turned round if that differs.
    fn both_ways(self) -> Vec<Part> {
        if self.part.turned() == self.part { vec![self.part] } else { vec![self.part, self.part.turned()] }
    }

    /// Such as "ramps         3 of 30".
    fn count(self) -> String {
        format!("{:12}{:>3} of {}", self.part.kind().plural(), self.used, self.allowed)
    }
}

/// How many cases have their marks shown at once.
const MARKS_PAGE: usize = 16;

/// One part of each kind, in the palette's order.
const PARTS: [Part; 6] = [
    Part::Ramp(Side::Left),
    Part::Crossover,
    Part::Bit(Side::Left),
    Part::GearBit(Side::Left),
    Part::Gear,
    Part::Interceptor,
];

/// The tools that are not parts, with their words.
const TOOLS: [(Tool, &str); 2] = [(Tool::Turn, "Turn"), (Tool::Remove, "Remove")];

/// The key that places a part, and its sign on a terminal. It is jstumble's sign, unless a Teletype lacks that.
pub fn sign(part: Part) -> char {
    match part {
        Part::GearBit(Side::Left) => '[',
        Part::GearBit(Side::Right) => ']',
        Part::Interceptor => 'U',
        _ => part.to_char().to_ascii_uppercase(),
    }
}

/// A puzzle's bits by name, and in a longer register by what each counts too.
fn labels_of(puzzle: &Puzzle) -> Vec<String> {
    let bits =
        puzzle.registers().iter().flat_map(|register| (0..register.addresses.len()).map(move |bit| (register, bit)));
    let label = |(register, bit): (&super::rules::puzzle::Register, usize)| match register.addresses.len() {
        1 => register.name.clone(),
        _ => format!("{}{}", register.name, 1_u64 << bit),
    };
    bits.map(label).collect()
}

impl<'a> View<'a> {
    /// A solution at rest, with nothing said about it but what any puzzle says.
    pub fn of(title: &'a str, solution: Solution, waiting: Balls, puzzle: Option<&'a Puzzle>) -> Self {
        let board = solution.board().unwrap_or(&Board::EMPTY);
        let labels = puzzle.map(labels_of).unwrap_or_default();
        let bits = puzzle.iter().flat_map(|puzzle| puzzle.pegs()).zip(&labels);
        let bits = bits.filter_map(|(peg, label)| Some(((*peg)?, label.clone())));
        let catchers = puzzle.iter().flat_map(|puzzle| puzzle.catchers());
        let places = bits.chain(catchers.map(|&peg| (peg, sign(Part::Interceptor).to_string())));
        Self {
            title,
            memory: solution.memory(),
            cells: puzzle.map_or_else(|| board.cells(), |puzzle| puzzle.cells_of(board)),
            vacancies: places.filter(|&(peg, _)| board.get(peg).is_none()).collect(),
            solution,
            labels,
            goal: puzzle.map_or("", Puzzle::goal),
            notes: Vec::new(),
            brief_notes: Vec::new(),
            passes: Vec::new(),
            case: 0,
            terms: Terms::FREE,
            par: None,
            cursor: None,
            tool: None,
            is_running: false,
            waiting,
            wanted: Wanted::default(),
            tray: Output::default(),
            ball: None,
            lesson: None,
            is_solved: false,
            success: None,
        }
    }

    /// Each cell that is on the board, with its label if it has one.
    fn labelled_cells(&self) -> impl Iterator<Item = (&[Peg], Option<&str>)> {
        let cells = self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        cells.map(|(address, cell)| (&cell[..], self.labels.get(address).map(String::as_str)))
    }

    fn fixed_pegs(&self) -> impl Iterator<Item = Peg> {
        self.terms.setup.parts().map(|(peg, _)| peg)
    }

    /// All the parts on a board, against par.
    fn total(&self) -> Option<String> {
        Some(against_par(self.solution.board()?.inventory().total(), self.par))
    }

    /// The kinds of part that may be used, or are in use. Gears are no use without gear bits.
    fn stock(&self) -> Vec<Stock> {
        let (used, allowed) = (self.solution.board().map(Board::inventory).unwrap_or_default(), self.terms.allowed);
        let has_gear_bits = allowed[PartKind::GearBit] > 0;
        let all = PARTS.into_iter().map(|part| Stock { part, used: used[part.kind()], allowed: allowed[part.kind()] });
        all.filter(|stock| stock.used > 0 || stock.allowed > 0 && (has_gear_bits || stock.part != Part::Gear)).collect()
    }

    fn wrapped_notes(&self, width: usize) -> Vec<String> {
        self.notes.iter().flat_map(|note| wrap(note, width)).collect()
    }

    /// As many of the tray's places as there is room for, from the first until the latest ball would be out of sight.
    fn slots(&self, room: usize) -> Vec<Slot> {
        let output = self.wanted.output.unwrap_or_default();
        let slot = |index| {
            let arrived = self.tray.get(index);
            let is_wrong = arrived.is_some_and(|colour| !self.wanted.allows_ball(index, colour));
            Slot { wanted: output.get(index), arrived, is_wrong }
        };
        (self.tray.len().saturating_sub(room)..self.tray.len().max(output.len())).take(room).map(slot).collect()
    }

    /// The page of the marks that has the case in hand: each case's number from 0, and whether it comes out right.
    fn marks_page(&self) -> Vec<(usize, bool)> {
        let page = self.passes.iter().copied().enumerate().skip(self.case / MARKS_PAGE * MARKS_PAGE).take(MARKS_PAGE);
        if self.passes.len() > 1 { page.collect() } else { Vec::new() }
    }

    /// The parts that can be picked up, each way round.
    fn palette(&self) -> Vec<Part> {
        self.stock().into_iter().flat_map(Stock::both_ways).collect()
    }

    /// The pegs that can be clicked. Those that take only a gear are left out where there are no gears.
    fn clickable_pegs(&self) -> impl Iterator<Item = Peg> {
        let has_gears = self.palette().contains(&Part::Gear);
        Peg::all().filter(move |peg| has_gears || peg.takes_any_part())
    }

    /// The buttons with their words, the most needed first.
    fn buttons(&self) -> Vec<(Button, &'static str)> {
        let run = (Button::Run, if self.is_running { "Stop" } else { "Run" });
        let second = match self.solution {
            _ if self.is_solved => (Button::Next, "Next"),
            Solution::Program(_) => (Button::Edit, "Edit"),
            Solution::Board(_) if self.passes.is_empty() => (Button::Balls, "Load"),
            Solution::Board(_) => (Button::Hint, "Hint"),
        };
        let third = match self.solution {
            Solution::Program(_) => (Button::LayOut, "Board"),
            Solution::Board(_) => (Button::Clear, "Clear"),
        };
        vec![run, second, (Button::Puzzles, "Puzzles"), (Button::Step, "Step"), third]
    }

    /// The lever that is down, because the ball that it released is leaving its hopper.
    fn pressed_lever(&self) -> Option<Colour> {
        self.ball.filter(|ball| matches!(ball.from, Stop::Hopper(_))).map(|ball| ball.colour)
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
        let side = |colour| SIDES[colour as usize].1;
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

/// The column beside a peg that has no part, by which to write on the board: 1 for the right, or -1 for the left.
fn free_side(board: &Board, peg: Peg) -> Option<i32> {
    let is_free = |x: u8| x < Peg::SPAN && Peg::new(x, peg.y()).is_none_or(|beside| board.get(beside).is_none());
    [1, -1].into_iter().find(|&lean| is_free(peg.x().wrapping_add_signed(lean))).map(i32::from)
}

/// Each colour with its side of the board: -1 for the left, or 1 for the right.
const SIDES: [(Colour, i32); 2] = [(Colour::Blue, -1), (Colour::Red, 1)];

fn lean(side: Side) -> i32 {
    if side == Side::Left { -1 } else { 1 }
}
