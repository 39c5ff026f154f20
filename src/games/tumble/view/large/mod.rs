//! The bench in 480 x 288 pixels of one colour. The printed build sheet has the same picture.

mod board;
mod lesson;
mod panel;
pub(super) mod parts;

use super::{View, cells};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::{Drawing, Grid, point};

pub fn draw(view: &View, drawing: &mut Drawing) {
    match &view.solution {
        Solution::Board(board) => board::draw(view, board, drawing),
        Solution::Program(program) => {
            let mut grid = Grid::new(20, 42);
            cells::write_program(view, program, &mut grid, 20);
            drawing.cells(point(16, 2), &grid);
        }
    }
    if let Some(lesson) = view.lesson {
        lesson::draw(lesson, drawing);
    }
    board::draw_tray(view, drawing);
    panel::draw(view, drawing);
}
