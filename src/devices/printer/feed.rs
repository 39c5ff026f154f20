//! A printout's first page coming out of the printer, drawn over a corner of the window.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use super::Printout;
use crate::devices::sound::printers;
use crate::devices::{Font, Frame, Sound};
use crate::machine::picture::{Printer, Rgb, Size, point, rect};
use crate::machine::text::{counted, escape_controls};

const FEEDING: Duration = Duration::from_millis(2200);
const ON_SHOW: Duration = Duration::from_secs(7);
const FRAME: Duration = Duration::from_millis(16);
/// The line printer moves its paper in this many steps.
const STEPS: u32 = 33;
/// The width at which the page is kept, which is enough for a large window.
const KEPT_WIDTH: i32 = 680;

const CAPTION_COLUMNS: usize = 40;
/// A longer path loses its start.
const MOST_PATH_ROWS: usize = 4;
const CAPTION_PITCH: i32 = 30;
const PADDING: i32 = 24;
/// The height of the cabinet's top, which holds the slot.
const LID: i32 = 30;
const BLACK: Rgb = Rgb(0, 0, 0);

/// The animation of one printout. It has no clock: the time is passed in.
pub struct PageFeed {
    printer: Printer,
    page: Frame,
    /// The printer's front, which bears the page count and the file's path.
    cabinet: Frame,
    sound: Sound,
    started: Duration,
    /// The page and the cabinet at the size last painted.
    fitted: RefCell<Option<(Frame, Frame)>>,
}

impl PageFeed {
    /// Draws the page and makes the sound, which takes longer than a frame.
    pub fn new(printout: &Printout, path: &Path) -> Self {
        let (name, sound) = match printout.printer {
            Printer::Xgp => ("XGP", printers::xgp(FEEDING.as_secs_f32())),
            Printer::Lpt => ("LINE PRINTER", printers::line_printer(FEEDING.as_secs_f32(), STEPS)),
        };
        let heading = format!("{name}: {} in", counted(printout.page_count(), "page"));
        Self {
            printer: printout.printer,
            page: first_page(printout),
            cabinet: cabinet(&heading, &path_rows(path)),
            sound,
            started: Duration::ZERO,
            fitted: RefCell::new(None),
        }
    }

    pub fn starting_at(self, started: Duration) -> Self {
        Self { started, ..self }
    }

    /// What is heard from the start.
    pub fn sound(&self) -> Sound {
        self.sound.clone()
    }

    pub fn is_over(&self, now: Duration) -> bool {
        now >= self.started + ON_SHOW
    }

    /// When the picture next changes: each frame while the paper moves, and then once more when it is taken away.
    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        if now < self.started + FEEDING {
            Some((now + FRAME).min(self.started + FEEDING))
        } else {
            Some(self.started + ON_SHOW).filter(|_| !self.is_over(now))
        }
    }

    /// Paints the printer in the bottom right corner.
    pub fn paint(&self, canvas: &mut Frame, now: Duration) {
        let (page_size, cabinet_size) = self.sizes(canvas.size);
        let mut fitted = self.fitted.borrow_mut();
        fitted.take_if(|(_, cabinet)| cabinet.size != cabinet_size);
        let (page, cabinet) =
            fitted.get_or_insert_with(|| (self.page.resized(page_size), self.cabinet.resized(cabinet_size)));

        let whole = canvas.bounds();
        let corner = point(whole.width - cabinet_size.width * 33 / 32, whole.height - cabinet_size.height);
        canvas.copy_from(cabinet, corner, whole);

        let lid = LID * cabinet_size.width / self.cabinet.size.width;
        let slot = corner.y + lid / 2;
        let fed = (page_size.height as f32 * self.share_fed(now)) as i32;
        let paper = rect(corner.x + (cabinet_size.width - page_size.width) / 2, slot - fed, page_size.width, fed);
        // The outline keeps the page distinct from a Teletype's paper behind it.
        canvas.fill(paper.inset(-1), Rgb(70, 70, 66));
        canvas.copy_from(page, point(paper.x, paper.y), paper);
        for row in 0..lid.min(fed) {
            canvas.tint(rect(paper.x, slot - 1 - row, paper.width, 1), BLACK, (110 * (lid - row) / lid) as u8);
        }
    }

    /// The sizes of the page and the cabinet. They take a larger share of a small canvas, so that the path is legible.
    fn sizes(&self, canvas: Size) -> (Size, Size) {
        let width = (200 + canvas.width / 6).min(canvas.width * 9 / 10).min(canvas.height * 2 / 3);
        let page_width = if self.printer == Printer::Lpt { width * 7 / 8 } else { width * 7 / 10 };
        (with_width(self.page.size, page_width), with_width(self.cabinet.size, width))
    }

    fn share_fed(&self, now: Duration) -> f32 {
        let share = now.saturating_sub(self.started).div_duration_f32(FEEDING).min(1.0);
        match self.printer {
            Printer::Xgp => share,
            Printer::Lpt => (share * STEPS as f32).ceil() / STEPS as f32,
        }
    }
}

/// A size of the same shape, and at least a pixel each way.
fn with_width(shape: Size, width: i32) -> Size {
    Size { width: width.max(1), height: (shape.height * width / shape.width).max(1) }
}

fn first_page(printout: &Printout) -> Frame {
    let palette = printout.palette();
    let colours: Vec<u32> = palette.chunks(3).map(|rgb| Frame::pixel(Rgb(rgb[0], rgb[1], rgb[2]))).collect();
    let page = printout.raster(&printout.pages[0]).coloured(|ink| colours[ink.min(colours.len() - 1)]);
    page.resized(with_width(page.size, KEPT_WIDTH))
}

/// The path in rows that fit the cabinet. A row ends after a folder's name where it can.
fn path_rows(path: &Path) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for part in escape_controls(&path.display().to_string()).split_inclusive(std::path::is_separator) {
        let part: Vec<char> = part.chars().collect();
        for piece in part.chunks(CAPTION_COLUMNS) {
            match rows.last_mut() {
                Some(row) if row.chars().count() + piece.len() <= CAPTION_COLUMNS => row.extend(piece),
                _ => rows.push(piece.iter().collect()),
            }
        }
    }
    if rows.len() > MOST_PATH_ROWS {
        rows.splice(..=rows.len() - MOST_PATH_ROWS, ["...".to_owned()]);
    }
    rows
}

fn cabinet(heading: &str, path: &[String]) -> Frame {
    let font = Font::printer();
    let width = CAPTION_COLUMNS as i32 * font.cell.width + 2 * PADDING;
    let height = LID + (1 + path.len() as i32) * CAPTION_PITCH + PADDING;
    let mut frame = Frame::new(Size { width, height }, Rgb(20, 21, 23));
    frame.fill_graded(rect(2, 2, width - 4, LID - 2), Rgb(128, 132, 136), Rgb(176, 180, 182));
    frame.fill(rect(PADDING, LID / 2 - 5, width - 2 * PADDING, 10), Rgb(14, 14, 16));
    frame.fill_graded(rect(2, LID, width - 4, height - LID), Rgb(58, 64, 72), Rgb(36, 40, 46));
    let top = LID + PADDING / 2;
    frame.fill(rect(width - PADDING - 22, top + 6, 22, 12), Rgb(110, 230, 130));
    frame.text(point(PADDING, top), 1, heading, font, Rgb(190, 198, 206));
    for (row, text) in (1..).zip(path) {
        frame.text(point(PADDING, top + row * CAPTION_PITCH), 1, text, font, Rgb(255, 255, 255));
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::picture::Listing;

    const BACKGROUND: Rgb = Rgb(1, 2, 3);
    const START: Duration = Duration::from_secs(100);

    fn feed(printer: Printer) -> PageFeed {
        let listing = Listing::of_text("t", &"Some words to print.\n".repeat(70));
        let printout = Printout::new(&listing, printer, chrono::NaiveDateTime::default());
        PageFeed::new(&printout, Path::new("/home/ann/baudcade/bloop-1.pdf")).starting_at(START)
    }

    #[test]
    fn the_page_rises_on_a_canvas_of_any_size() {
        for feed in [feed(Printer::Xgp), feed(Printer::Lpt)] {
            for (width, height) in [(800, 600), (1920, 1080), (300, 2000), (40, 9), (1, 1)] {
                let heights = [Duration::ZERO, FEEDING / 2, FEEDING].map(|time| {
                    let mut canvas = Frame::new(Size { width, height }, BACKGROUND);
                    feed.paint(&mut canvas, START + time);
                    let untouched = canvas.pixels.iter().take_while(|&&pixel| pixel == Frame::pixel(BACKGROUND));
                    height - untouched.count() as i32 / width
                });
                assert!(width < 100 || heights[0] < heights[1] && heights[1] < heights[2] && heights[2] < height);
            }
            let peak = feed.sound().samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.1..0.6).contains(&peak), "{peak}");
        }
    }

    #[test]
    fn it_wakes_only_while_the_paper_moves_and_at_the_end() {
        let feed = feed(Printer::Xgp);
        let wakes: Vec<Duration> = std::iter::successors(Some(START), |&now| feed.next_wake(now)).collect();
        assert_eq!(wakes[wakes.len() - 2..], [START + FEEDING, START + ON_SHOW]);
        assert!(!feed.is_over(START + FEEDING) && feed.is_over(START + ON_SHOW));
    }

    #[test]
    fn a_long_path_keeps_its_end() {
        let rows = path_rows(Path::new(&format!("/{}/games/bloop-1.pdf", "x".repeat(195))));
        assert_eq!(rows, ["...", &"x".repeat(40), &format!("{}/", "x".repeat(35)), "games/bloop-1.pdf"]);
    }
}
