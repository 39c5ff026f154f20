//! jstumble's text: eleven rows of eleven characters.

use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

use super::{Board, Part, Peg, WrongPeg};

const SPAN: usize = Peg::SPAN as usize;
const EMPTY_SIGNS: [char; 4] = ['.', ' ', 'v', 'V'];

/// Why some text is not a board, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct BoardError {
    line: usize,
    column: usize,
    fault: BoardFault,
}

/// What is wrong with a board's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum BoardFault {
    #[error("{0:?} is not a part; the parts are / \\ x ( ) {{ }} * _ and an empty peg is a full stop")]
    Foreign(char),
    #[error("there is no peg here for {0:?}")]
    NoPeg(char),
    #[error(transparent)]
    WrongPeg(WrongPeg),
    #[error("a row has only 11 columns; boards of other sizes are not supported")]
    TooWide,
    #[error("a board has only 11 rows; boards of other sizes are not supported")]
    TooManyRows,
    #[error("a board has 11 rows, and this ends after {0}")]
    TooFewRows(usize),
}

impl BoardError {
    /// The line of the text, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character of that line, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// Reads jstumble's text with any line ends. Blank lines may surround it, and rows may lack their trailing blanks.
/// A `#` begins a comment.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let numbered = (1..).zip(text.strip_suffix(['\n', '\r']).unwrap_or(&text).split(['\n', '\r']));
        let (numbers, lines): (Vec<usize>, Vec<&str>) = numbered
            .filter(|(_, line)| !line.trim_start().starts_with('#'))
            .map(|(number, line)| (number, line.split_once('#').map_or(line, |(row, _)| row)))
            .unzip();
        let is_drawn = |line: &&str| !line.chars().all(is_blank);
        let first = lines.iter().position(is_drawn).unwrap_or(0);
        let end = lines.iter().rposition(is_drawn).map_or(0, |last| last + 1);
        if end - first > SPAN {
            return Err(BoardError { line: numbers[first + SPAN], column: 1, fault: BoardFault::TooManyRows });
        }
        // Where empty pegs are drawn as blanks, the rows at the top or bottom may be blank lines themselves. Balls
        // enter at the top, so the first line with a part is taken for the top row if enough lines follow.
        let top = if lines.iter().any(|line| line.contains('.')) {
            first
        } else {
            first.min(lines.len().saturating_sub(SPAN))
        };
        let Some(rows) = lines.get(top..top + SPAN) else {
            let line = numbers[..end].last().map_or(1, |last| last + 1);
            return Err(BoardError { line, column: 1, fault: BoardFault::TooFewRows(end - first) });
        };
        let mut board = Self::EMPTY;
        for (y, row) in (0..).zip(rows) {
            let line = numbers[top + usize::from(y)];
            board.read_row(y, row).map_err(|(column, fault)| BoardError { line, column, fault })?;
        }
        Ok(board)
    }
}

fn is_blank(sign: char) -> bool {
    sign.is_whitespace() || sign.is_control()
}

impl Board {
    /// Places the parts of row `y`. An error includes the column at fault.
    fn read_row(&mut self, y: u8, row: &str) -> Result<(), (usize, BoardFault)> {
        let signs = (1..).zip(row.trim_end_matches(is_blank).chars()).skip_while(|(_, sign)| sign.is_control());
        for (x, (column, sign)) in (0..).zip(signs) {
            if x == Peg::SPAN {
                return Err((column, BoardFault::TooWide));
            }
            if EMPTY_SIGNS.contains(&sign) {
                continue;
            }
            let part = Part::from_char(sign).ok_or((column, BoardFault::Foreign(sign)))?;
            let peg = Peg::new(x, y).ok_or((column, BoardFault::NoPeg(sign)))?;
            if !peg.takes(part) {
                return Err((column, BoardFault::WrongPeg(WrongPeg { peg, kind: part.kind() })));
            }
            self.set(peg, Some(part));
        }
        Ok(())
    }
}

/// Writes eleven lines, each with its line end.
impl Display for Board {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for y in 0..Peg::SPAN {
            for x in 0..Peg::SPAN {
                f.write_char(Peg::new(x, y).and_then(|peg| self.get(peg)).map_or('.', Part::to_char))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
