//! The record of a puzzle: its board, what was played, and the answer on a page of its own.

use super::play::Play;
use super::play::moves::{Phase, Step};
use super::{Board, GAME, words};
use crate::machine::picture::{Block, Drawing, Listing};
use crate::machine::text::counted;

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
    let puzzle = &play.position().puzzle;
    let paragraph = |text: String| Block::Lines(vec![text, String::new()]);
    let title = vec![GAME.title.to_uppercase(), format!("{}.", GAME.credit), String::new()];
    let mut blocks = vec![
        Block::Figure(figure, [title, words::situation(play.position(), usize::MAX)].concat()),
        Block::line(""),
        Block::line(format!("Puzzle {}, level {}. The answer is on the last page.", puzzle.name, puzzle.level())),
        paragraph(format!("To play the same one: baudcade play rotate --puzzle {}", puzzle.name)),
    ];

    let mut boards = vec![("start".to_owned(), puzzle.board)];
    for (_, &step, after) in play.history.past() {
        let caption = match step {
            Step::Move(step) => Some(format!("{}: {step}", after.moves)),
            Step::TakeBack => Some("T".to_owned()),
            Step::Reset => Some(format!("reset {}", after.resets)),
            Step::Reenter => Some(format!("{} by me", after.moves)),
            Step::NextPlayer => Some("new player".to_owned()),
            _ => None,
        };
        boards.extend(caption.map(|caption| (caption, after.board)));
        let remark = match step {
            Step::Move(_) if after.phase == Phase::Solved => words::closing(after).join(" "),
            Step::Quit => format!("Quit after {}.", counted(after.earlier_moves + after.moves, "move")),
            Step::Best { regular, special } => {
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
    Listing { name: GAME.title.to_owned(), blocks }
}
