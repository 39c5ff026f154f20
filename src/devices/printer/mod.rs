//! The XGP and the line printer: a listing goes in, and cut pages come out.
//!
//! From period documentation: the XGP's 1700 dots at 200 to the inch, its margins and its line gap, and the line
//! printer's 120 columns. Designed for this project: the font, the heading's layout and the line printer's paper.

mod feed;
mod layout;
mod pdf;

use std::sync::LazyLock;

use chrono::NaiveDateTime;
use serde::Deserialize;

use super::Font;
use super::frame::encode_png;
use super::raster::{self, Lettering, Raster};
use crate::machine::picture::{Ink, Listing, Point, Printer, Rgb, Size, point, rect};
use crate::machine::text::Emphasis;
pub use feed::PageFeed;
use layout::{Alphabet, Item, Page};

static XGP: LazyLock<Spec> = LazyLock::new(|| super::built_in(include_str!("../../../hw/xgp.toml")));
static LPT: LazyLock<Spec> = LazyLock::new(|| super::built_in(include_str!("../../../hw/lpt.toml")));

/// One less than a narrow carriage has, since some start a new line by themselves after the last column.
const DOT_MATRIX_COLUMNS: usize = 79;
/// With its heading, a page then fits the 60 lines that a sheet printer takes.
const DOT_MATRIX_LINES: usize = 58;
const STRIPE: Ink = Ink(2);
const HOLE: Ink = Ink(3);

/// A printer's page geometry, read from its file in `hw/`.
#[derive(Clone, Deserialize)]
struct Spec {
    dots_per_inch: i32,
    sheet: Size,
    left: i32,
    top: i32,
    columns: usize,
    lines: usize,
    pitch: i32,
    zoom: Option<i32>,
    fanfold: Option<Fanfold>,
}

/// The look of the line printer's paper: its stripes and sprocket holes.
#[derive(Clone, Deserialize)]
struct Fanfold {
    stripe: Rgb,
    hole: Rgb,
    lines_per_stripe: i32,
}

/// A listing cut into pages for one printer.
pub struct Printout {
    printer: Printer,
    spec: Spec,
    title: String,
    pages: Vec<Page>,
}

impl Spec {
    fn of(printer: Printer) -> Self {
        match printer {
            Printer::Xgp => XGP.clone(),
            Printer::Lpt => LPT.clone(),
        }
    }
}

/// The pages as plain text, with a form feed between them.
pub fn text(listing: &Listing, printer: Printer, date: NaiveDateTime) -> String {
    Printout::laid_out(listing, printer, Spec { zoom: None, ..Spec::of(printer) }, date, Alphabet::Unicode).text()
}

/// The same for a dot-matrix printer.
pub fn ascii(listing: &Listing, printer: Printer, date: NaiveDateTime) -> String {
    Printout::for_dot_matrix(listing, printer, date).dot_matrix_text()
}

impl Printout {
    pub fn new(listing: &Listing, printer: Printer, date: NaiveDateTime) -> Self {
        Self::laid_out(listing, printer, Spec::of(printer), date, Alphabet::Font)
    }

    /// Pages of ASCII alone, with pictures as text, that fit a dot-matrix printer's sheet.
    pub fn for_dot_matrix(listing: &Listing, printer: Printer, date: NaiveDateTime) -> Self {
        let own = Spec::of(printer);
        // The line printer's 120 columns need a wide carriage.
        let columns = if printer == Printer::Xgp { DOT_MATRIX_COLUMNS } else { own.columns };
        let spec = Spec { zoom: None, columns, lines: own.lines.min(DOT_MATRIX_LINES), ..own };
        Self::laid_out(listing, printer, spec, date, Alphabet::Ascii)
    }

    fn laid_out(listing: &Listing, printer: Printer, spec: Spec, date: NaiveDateTime, alphabet: Alphabet) -> Self {
        let pages = layout::paginate(listing, &spec, date, alphabet);
        Self { printer, spec, title: listing.name.clone(), pages }
    }

    /// The text of [`Self::for_dot_matrix`], with CR LF, and with a form feed after every page.
    pub fn dot_matrix_text(&self) -> String {
        self.text().replace('\n', "\r\n") + "\x0c"
    }

    fn text(&self) -> String {
        let page_text = |page: &Page| {
            let lines = page.items.iter().filter_map(|(_, item)| match item {
                Item::Text { text, .. } => Some(format!("{text}\n")),
                Item::Figure(_) => None,
            });
            format!("{}\n\n{}", page.heading, lines.collect::<String>())
        };
        self.pages.iter().map(page_text).collect::<Vec<_>>().join("\x0c")
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn png(&self, page: usize) -> Vec<u8> {
        let per_metre = (f64::from(self.spec.dots_per_inch) / 0.0254).round() as u32;
        encode_png(self.spec.sheet, &self.packed(&self.pages[page]), |encoder| {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_depth(if self.bits() == 1 { png::BitDepth::One } else { png::BitDepth::Two });
            encoder.set_palette(self.palette());
            encoder.set_pixel_dims(Some(png::PixelDimensions {
                xppu: per_metre,
                yppu: per_metre,
                unit: png::Unit::Meter,
            }));
        })
    }

    fn bits(&self) -> usize {
        if self.spec.fanfold.is_some() { 2 } else { 1 }
    }

    fn palette(&self) -> Vec<u8> {
        let tints = self.spec.fanfold.iter().flat_map(|paper| [paper.stripe, paper.hole]);
        [Rgb(255, 255, 255), Rgb(0, 0, 0)].into_iter().chain(tints).flat_map(|Rgb(r, g, b)| [r, g, b]).collect()
    }

    /// Every piece of text on a page, where it is printed.
    fn letterings<'a>(&self, page: &'a Page) -> Vec<Lettering<'a>> {
        let spec = &self.spec;
        let font = Font::printer();
        let line =
            |y, scale, text| Lettering { at: point(spec.left, y), advance: font.cell.width * scale, scale, text };
        let mut all = vec![line(spec.top - 3 * spec.pitch, 1, page.heading.as_str())];
        for (row, item) in &page.items {
            let at = point(spec.left, spec.top + *row as i32 * spec.pitch);
            match item {
                Item::Text { text, scale, .. } => all.push(line(at.y, *scale, text)),
                Item::Figure(drawing) => {
                    let zoom = spec.zoom.unwrap_or(1);
                    all.extend(
                        drawing.marks.iter().filter_map(|(mark, _)| raster::lettering(drawing, mark, at, zoom, font)),
                    );
                }
            }
        }
        all
    }

    fn raster(&self, page: &Page) -> Raster {
        let spec = &self.spec;
        let font = Font::printer();
        let mut raster = Raster::new(spec.sheet);
        match &spec.fanfold {
            Some(paper) => paper.paint(spec, &mut raster),
            None => raster.fill(
                rect(spec.left, spec.top - 2 * spec.pitch + 4, spec.columns as i32 * font.cell.width, 2),
                Ink::PEN,
            ),
        }
        raster.text(point(spec.left, spec.top - 3 * spec.pitch), &page.heading, font, Ink::PEN);
        for (row, item) in &page.items {
            let at = point(spec.left, spec.top + *row as i32 * spec.pitch);
            match *item {
                Item::Text { ref text, scale, ref emphasis } => {
                    raster.letter(&Lettering { at, advance: font.cell.width * scale, scale, text }, font, Ink::PEN);
                    emphasise(text, emphasis, at, &mut raster);
                }
                Item::Figure(ref drawing) => raster.paint(drawing, at, spec.zoom.unwrap_or(1), font),
            }
        }
        raster
    }

    /// A page's bitmap in the form that both PNG and PDF use: packed from the high bit, each row starting a new byte.
    fn packed(&self, page: &Page) -> Vec<u8> {
        let raster = self.raster(page);
        let bits = self.bits();
        let most = (1 << bits) - 1;
        let byte =
            |dots: &[u8]| dots.iter().fold(0, |byte, &ink| byte << bits | ink.min(most)) << (8 - bits * dots.len());
        raster.pixels.chunks(raster.size.width as usize).flat_map(|row| row.chunks(8 / bits).map(byte)).collect()
    }
}

/// Adds the bold and the underlining to a line that has been printed plain.
fn emphasise(text: &str, emphasis: &[Emphasis], start: Point, raster: &mut Raster) {
    let font = Font::printer();
    for ((column, c), Emphasis { is_bold, is_underlined }) in (0..).zip(text.chars()).zip(emphasis) {
        let at = start.moved(column * font.cell.width, 0);
        for shift in (1..=2).filter(|_| *is_bold) {
            raster.text(at.moved(shift, 0), &c.to_string(), font, Ink::PEN);
        }
        if *is_underlined {
            raster.fill(rect(at.x, at.y + font.capital.y + font.capital.height + 3, font.cell.width, 2), Ink::PEN);
        }
    }
}

impl Fanfold {
    fn paint(&self, spec: &Spec, raster: &mut Raster) {
        let half_inch = spec.dots_per_inch / 2;
        let band = self.lines_per_stripe * spec.pitch;
        for y in (spec.top..spec.top + spec.lines as i32 * spec.pitch).step_by(2 * band as usize) {
            raster.fill(rect(half_inch + 20, y - 1, spec.sheet.width - 2 * half_inch - 40, band), STRIPE);
        }
        let radius = spec.dots_per_inch / 13;
        for y in (half_inch / 2..spec.sheet.height).step_by(half_inch as usize) {
            for x in [half_inch / 2, spec.sheet.width - half_inch / 2] {
                for dy in -radius..=radius {
                    let reach = (radius * radius + radius - dy * dy).isqrt();
                    raster.fill(rect(x - reach, y + dy, 2 * reach + 1, 1), HOLE);
                }
            }
        }
        for y in (0..spec.sheet.height).step_by(12) {
            for x in [half_inch, spec.sheet.width - half_inch] {
                raster.fill(rect(x, y, 2, 6), HOLE);
            }
        }
    }
}
