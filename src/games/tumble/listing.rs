//! The build sheet: a board with its parts list, its link and its program, and how it fares on a puzzle.

use super::rules::import::plain_lines;
use super::rules::solution::{ALL_BALLS, Loaded, Solution, Terms, program_of};
use super::view::{View, cells, large};
use super::words::{part_name, parts_list};
use super::{Balls, Board, Case, Colour, GAME, Part, Peg, Program, Puzzle};
use crate::machine::picture::{Block, Drawing, Listing};
use crate::machine::text::{sentence, wrap};

const COLUMNS: usize = 88;

pub struct Sheet<'a> {
    pub title: &'a str,
    pub solution: Solution,
    pub balls: Balls,
    pub start: Colour,
    pub puzzle: Option<&'a Puzzle>,
    /// The puzzle's case that the balls and the lever are for.
    pub case: Option<&'a Case>,
    pub terms: Terms,
    /// The program that a board was laid out from.
    pub program: Option<&'a Program>,
    pub notes: Vec<String>,
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> Block {
    Block::Lines([String::new(), heading.to_owned()].into_iter().chain(lines).collect())
}

fn placements(board: &Board) -> Vec<String> {
    let mut groups: Vec<(_, Vec<Peg>)> = Vec::new();
    for (peg, part) in board.parts() {
        match groups.iter_mut().find(|(known, _)| *known == part) {
            Some((_, pegs)) => pegs.push(peg),
            None => groups.push((part, vec![peg])),
        }
    }
    groups.sort_by_key(|(part, _)| (part.kind() as u8, part_name(*part)));
    let line = |(part, pegs): (Part, Vec<Peg>)| {
        let names: Vec<String> = pegs.iter().map(Peg::to_string).collect();
        let kind = part.kind();
        let name = part_name(part).replacen(&kind.to_string(), kind.plural(), usize::from(pegs.len() > 1));
        wrap(&format!("{:>3} {name:22}  {}", pegs.len(), names.join(" ")), COLUMNS)
    };
    groups.into_iter().flat_map(line).collect()
}

impl<'a> Sheet<'a> {
    pub fn new(title: &'a str, solution: Solution, balls: Balls, start: Colour) -> Self {
        let (puzzle, case, program, notes) = Default::default();
        Self { title, solution, balls, start, puzzle, case, terms: Terms::FREE, program, notes }
    }

    fn view(&self) -> View<'_> {
        let registers = self.puzzle.zip(self.case).and_then(|(puzzle, case)| puzzle.registers_before(case));
        let setting = registers.map_or(String::new(), |registers| format!("Set {registers}. "));
        let Balls { blue, red } = self.balls;
        let running = format!("{setting}Load {blue} blue and {red} red, and press the {} lever.", self.start);
        View {
            notes: vec![running],
            terms: self.terms.clone(),
            ..View::of(self.title, self.solution.clone(), self.balls, self.puzzle)
        }
    }

    /// The board for a terminal, with its parts and its link.
    pub fn text(&self) -> Vec<String> {
        let about =
            self.solution.board().into_iter().flat_map(|board| [sentence(parts_list(board)), board.url(self.balls)]);
        cells::board(&self.view(), usize::MAX).into_iter().chain(self.notes.iter().cloned()).chain(about).collect()
    }

    fn program_section(&self, program: &Program) -> Block {
        let translation = self.solution.board().and_then(|board| board.to_program(self.start).ok());
        let has_gaps = translation.is_some_and(|found| found.program == *program && !found.loose_ends.is_empty());
        let remark = has_gaps.then(|| "INTERC2 also stands for a way that ends in a free fall.".to_owned());
        section("PROGRAM", program.to_string().lines().map(str::to_owned).chain(remark))
    }

    pub fn listing(&self, mut figure: Drawing) -> Listing {
        let (view, mut blocks) = (self.view(), Vec::new());
        let heading = [self.title.to_uppercase()]
            .into_iter()
            .chain(wrap(view.goal, COLUMNS))
            .chain(view.notes.iter().cloned())
            .chain([String::new()]);
        let program = match &self.solution {
            Solution::Board(board) => {
                large::draw(&view, &mut figure);
                blocks.push(Block::Figure(figure, heading.chain(cells::board(&view, usize::MAX)).collect()));
                let has_worths = view.labels.iter().any(|label| label.ends_with('2'));
                let remark = has_worths
                    .then(|| "A label in the picture is a register and that bit's worth, not a peg.".to_owned());
                let fixed = Vec::from_iter(self.terms.setup.parts().map(|(peg, _)| peg.to_string()));
                let fixed =
                    (!fixed.is_empty()).then(|| wrap(&format!("The set-up is on {}.", fixed.join(" ")), COLUMNS));
                blocks.push(section(
                    &format!("PARTS: {}", parts_list(board)),
                    placements(board).into_iter().chain(fixed.into_iter().flatten()).chain(remark),
                ));
                let lost =
                    board.gears_lost_in_url().into_iter().map(|peg| format!("The link cannot hold the gear on {peg}."));
                blocks.push(section("IN JSTUMBLE", [board.url(self.balls)].into_iter().chain(lost)));
                self.program.cloned().or_else(|| match self.puzzle.filter(|puzzle| board.judge(puzzle).solved()) {
                    Some(puzzle) => program_of(board, self.start, Some(puzzle)),
                    None => Some(board.to_program(self.start).ok()?.program),
                })
            }
            Solution::Program(program) => {
                blocks.extend([Block::Title(self.title.to_uppercase()), Block::Lines(heading.skip(1).collect())]);
                Some(program.clone())
            }
        };
        blocks.extend(
            (!self.notes.is_empty()).then(|| section("NOTES", self.notes.iter().flat_map(|note| wrap(note, COLUMNS)))),
        );
        blocks.extend(program.map(|program| self.program_section(&program)));
        blocks.extend(self.puzzle.map(|puzzle| {
            section("CASES", self.solution.judge(puzzle).lines(puzzle).iter().flat_map(|line| wrap(line, COLUMNS)))
        }));
        // On its own, the credit could be left alone on a last page.
        if let Some(Block::Lines(last)) = blocks.last_mut() {
            last.extend([String::new(), format!("{}.", GAME.credit)]);
        }
        Listing { name: GAME.title.to_owned(), blocks }
    }
}

/// A file that holds a board or a link prints as a build sheet. A program is best printed as its author wrote it.
pub fn of_file(name: &str, text: &str, figure: Drawing) -> Option<Listing> {
    // A page of prose that merely mentions a link is no board.
    let is_prose_with_link = plain_lines(text).any(|line| line.contains("://"))
        && plain_lines(text).flat_map(str::split_whitespace).count() > 1;
    if is_prose_with_link || plain_lines(text).count() > usize::from(Peg::SPAN) {
        return None;
    }
    let Loaded { solution, balls, terms } = Loaded::parse(text)
        .ok()
        .filter(|loaded| loaded.solution.board().is_some_and(|board| *board != Board::EMPTY))?;
    let title = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let balls = balls.unwrap_or(ALL_BALLS);
    let sheet = Sheet { terms, ..Sheet::new(title, solution, balls, balls.first_lever()) };
    Some(Listing { name: name.to_owned(), ..sheet.listing(figure) })
}
