//! The record of a puzzle: its board, what was played, and the answer on a page of its own.

use super::play::Play;
use super::standing::{Entry, Phase};
use super::{Board, PROGRAM, words};
use crate::machine::text::counted;
use crate::machine::{Block, Drawing, Listing};

const BOARDS_ACROSS: usize = 6;

/// Boards side by side, each under its caption.
fn strips(boards: &[(String, Board)]) -> Vec<Block> {
    let strip = |boards: &[(String, Board)]| {
        let columns: Vec<Vec<String>> = boards
            .iter()
            .map(|(caption, board)| [vec![format!("  {caption}")], words::rows(*board)].concat())
            .collect();
        let line = |row: usize| {
            columns.iter().map(|lines| format!("{:14}", lines[row])).collect::<String>().trim_end().to_owned()
        };
        Block::Lines((0..5).map(line).chain([String::new()]).collect())
    };
    boards.chunks(BOARDS_ACROSS).map(strip).collect()
}

pub fn listing(play: &Play, figure: Drawing) -> Listing {
    let puzzle = &play.standing().puzzle;
    let paragraph = |text: String| Block::Lines(vec![text, String::new()]);
    let title = vec![PROGRAM.title.to_uppercase(), format!("{}.", PROGRAM.credit), String::new()];
    let mut blocks = vec![
        Block::Figure(figure, [title, words::situation(play.standing())].concat()),
        Block::line(""),
        Block::line(format!("Puzzle {}, level {}. The answer is on the last page.", puzzle.name, puzzle.level())),
        paragraph(format!("To play the same one: baudcade play rotate --puzzle {}", puzzle.name)),
    ];

    let mut boards = vec![("start".to_owned(), puzzle.board)];
    for (_, &entry, after) in play.history.past() {
        let caption = match entry {
            Entry::Move(step) => Some(format!("{}: {step}", after.moves)),
            Entry::TakeBack => Some("T".to_owned()),
            Entry::Reset => Some(format!("reset {}", after.resets)),
            Entry::Reenter => Some(format!("{} by me", after.moves)),
            Entry::NextPlayer => Some("new player".to_owned()),
            _ => None,
        };
        boards.extend(caption.map(|caption| (caption, after.board)));
        let remark = match entry {
            Entry::Move(_) if after.phase == Phase::Solved => words::closing(after).join(" "),
            Entry::Quit => format!("Quit after {}.", counted(after.earlier_moves + after.moves, "move")),
            Entry::Best { regular, special } => {
                format!("The shortest solution takes {regular}, or {special} with the special move.")
            }
            _ => continue,
        };
        blocks.extend(strips(&std::mem::take(&mut boards)));
        blocks.push(paragraph(remark));
    }
    blocks.extend(strips(&boards));

    let answered = (1..).zip(&puzzle.answer).scan(puzzle.board, |board, (number, &step)| {
        *board = board.after(step).ok()?;
        Some((format!("{number}: {step}"), *board))
    });
    blocks.extend([
        Block::NewPage,
        Block::Title("THE ANSWER".to_owned()),
        paragraph(format!("Puzzle {}.", puzzle.name)),
    ]);
    blocks.extend(strips(&[("start".to_owned(), puzzle.board)].into_iter().chain(answered).collect::<Vec<_>>()));
    Listing { name: PROGRAM.title.to_owned(), blocks }
}
