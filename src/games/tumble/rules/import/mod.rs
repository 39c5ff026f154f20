//! Boards as people share them: jstumble's text and links, Tumble Together's links, and ttsim's links and pictures.

#[cfg(test)]
mod tests;
mod together;
mod ttsim;

use percent_encoding::percent_decode_str;

use super::{Balls, Board, BoardError, Inventory, Part, Peg, UrlError, WrongPeg};
use crate::machine::text::clipped;

/// A board from any of the simulators, with what its format says besides.
///
/// ```
/// use baudcade::games::tumble::{PartKind, SharedBoard};
///
/// let shared = SharedBoard::from_text("https://example.org/tumble-together/?code=-C1GKKKKKKKKKK_FA0J")?;
/// assert_eq!((shared.locked.inventory().total(), shared.balls.map(|balls| balls.blue)), (1, Some(5)));
/// assert_eq!(shared.allowed.map(|allowed| allowed[PartKind::Ramp]), Some(10));
/// # Ok::<(), baudcade::games::tumble::ImportError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedBoard {
    /// All its parts.
    pub board: Board,
    /// The balls at the top. Text has none.
    pub balls: Option<Balls>,
    /// The parts that the player may not move.
    pub locked: Board,
    /// The most parts in all, within the box. Only Tumble Together has such limits.
    pub allowed: Option<Inventory>,
}

/// Why some text or a picture is not a board that can be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// It is faulty as jstumble's text.
    #[error(transparent)]
    Text(#[from] BoardError),
    /// It is faulty as jstumble's link.
    #[error(transparent)]
    Jstumble(#[from] UrlError),
    /// It is faulty as Tumble Together's link, for this reason.
    #[error("this Tumble Together link {0}")]
    Together(String),
    /// It is faulty as ttsim's link or picture, or is not of the standard board, for this reason.
    #[error("this ttsim board {0}")]
    Ttsim(String),
    /// It is this other thing.
    #[error(
        "this is {0}; the boards that can be read are jstumble's text and links, Tumble Together's links, and ttsim's \
         links and pictures"
    )]
    Foreign(String),
}

/// Whether some text is, or holds, a link.
pub fn is_url(text: &str) -> bool {
    ["://", "board=", "?code=", "b=data:", "data:image/"].iter().any(|mark| text.contains(mark))
}

/// The lines that are neither blank nor comments.
pub fn plain_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The link with which a text ends, as a file of one link does, and as the tools' own output does.
pub fn final_link(text: &str) -> Option<&str> {
    let mut words = plain_lines(text).next_back()?.split_whitespace();
    // A # begins a comment, unless it is within a link.
    let is_link = |word: &&str| is_url(word.split('#').next().unwrap_or(word)) || word.contains("b=data:");
    let link = words.find(|word| word.contains('#') || is_link(word)).filter(is_link);
    // Windows saves a link as a few lines of which one is the address.
    let link = link.or_else(|| plain_lines(text).find_map(|line| line.strip_prefix("URL=")))?;
    Some(link.trim_start_matches("URL=").trim_matches(['<', '>', '"', '\'']))
}

impl SharedBoard {
    /// Reads jstumble's text, or a link to any of the simulators. A link is never fetched.
    pub fn from_text(text: &str) -> Result<Self, ImportError> {
        match final_link(text) {
            Some(link) => Self::from_link(link),
            None => match text.parse() {
                Ok(board) => Ok(Self { board, ..Self::default() }),
                Err(fault) => Err(other_notation(text).map_or(fault.into(), |name| ImportError::Foreign(name.into()))),
            },
        }
    }

    /// Reads a PNG file that ttsim has saved.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImportError> {
        ttsim::read_picture(bytes)
    }

    /// The parts that stay in place when this is a puzzle's set-up: the locked ones, or all if none is locked.
    pub(crate) fn setup(&self) -> &Board {
        if self.locked == Board::EMPTY { &self.board } else { &self.locked }
    }

    /// The balls for the cases of a puzzle with this set-up. Only a link that limits the parts is meant as a challenge.
    pub(crate) fn challenge_balls(&self) -> Option<Balls> {
        self.allowed.and(self.balls)
    }

    fn from_link(link: &str) -> Result<Self, ImportError> {
        let plain = percent_decode_str(link).decode_utf8_lossy();
        let field = |name| plain.split(['?', '&', '#']).find_map(|field| field.strip_prefix(name));
        if let Some((_, data)) = plain.split_once("data:image/png;base64,") {
            ttsim::read_data(data.split('&').next().unwrap_or(data))
        } else if let Some(code) = field("code=").filter(|_| field("board=").is_none()) {
            together::read(code).map_err(ImportError::Together)
        } else if field("board=").is_some() || plain.contains("jstumble") {
            let (board, balls) = Board::from_url(link)?;
            Ok(Self { board, balls: Some(balls), ..Self::default() })
        } else if plain.contains("ttsim") {
            Err(ImportError::Ttsim("is missing from its link, which should have &b= and a picture".into()))
        } else if plain.contains("tumble-together") {
            Err(ImportError::Together("has no ?code= with a board; a shared room cannot be joined from here".into()))
        } else {
            let host = plain.split_once("://").map_or(&*plain, |(_, rest)| rest).split('/').next().unwrap_or("");
            Err(ImportError::Foreign(format!("a link to {:?} with no board in it", clipped(host, 60))))
        }
    }

    /// Puts a part at a place of the square grid, or says what is wrong with that place.
    fn put(&mut self, x: usize, y: usize, part: Part, is_locked: bool) -> Result<(), String> {
        let kind = part.kind();
        let peg = u8::try_from(x).ok().zip(u8::try_from(y).ok()).and_then(|(x, y)| Peg::new(x, y));
        let peg = peg.ok_or_else(|| format!("has one of its {} where the real board has no peg", kind.plural()))?;
        if !peg.takes(part) {
            return Err(format!("cannot be built: {}", WrongPeg { peg, kind }));
        }
        self.board.set(peg, Some(part));
        self.locked.set(peg, is_locked.then_some(part));
        Ok(())
    }
}

/// Names the notation of a text that is not jstumble's, if it is a known one.
fn other_notation(text: &str) -> Option<&'static str> {
    let has_row_of = |signs: [char; 2]| {
        let is_row = |line: &str| line.contains(signs) && line.chars().all(|c| signs.contains(&c) || " .".contains(c));
        plain_lines(text).any(is_row)
    };
    let framed = plain_lines(text).filter(|line| line.starts_with(['|', '│']) && line.ends_with(['|', '│'])).count();
    let first = plain_lines(text).next()?;
    if has_row_of(['B', 'R']) && has_row_of(['b', 'r']) {
        Some("a board for emtumble, with rows of entries and levers")
    } else if framed >= usize::from(Peg::SPAN) / 2 {
        Some("a framed drawing of a board, such as those of awesome-turing-tumble")
    } else if plain_lines(text).count() == 1 && together::read(first).is_ok() {
        Some("a Tumble Together code without its link, so put ?code= before it")
    } else if plain_lines(text).count() == 1 && first.len() > 6 && Board::from_url(first).is_ok() {
        Some("a jstumble code without its link, so put ?board= before it")
    } else {
        None
    }
}
