//! A frame store of palette indices, and how a drawing is painted into it.

use super::{Font, Frame};
use crate::machine::picture::{Drawing, Grid, Ink, Mark, Point, Rect, Size, Style, Texture, point, rect};

/// An image with one palette index for each pixel, row by row.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Raster {
    pub size: Size,
    pub pixels: Vec<u8>,
}

/// Where a piece of a drawing's text lands, and how wide each character is there.
pub(super) struct Lettering<'a> {
    pub at: Point,
    pub advance: i32,
    pub scale: i32,
    pub text: &'a str,
}

fn covers(texture: Texture, x: i32, y: i32) -> bool {
    match texture {
        Texture::Solid => true,
        Texture::Checked => (x + y) % 2 == 0,
        Texture::Dotted => x % 3 == 0 && y % 3 == 0,
        Texture::Hatched => (x + y) % 4 == 0,
        Texture::Ruled => y % 2 == 0,
    }
}

pub(super) fn dots_between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let steps = across.abs().max(down.abs()).max(1);
    let part = move |whole: i32, step: i32| (f64::from(whole * step) / f64::from(steps)).round() as i32;
    (0..=steps).map(move |step| from.moved(part(across, step), part(down, step)))
}

impl Raster {
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; (size.width * size.height) as usize] }
    }

    pub fn fill(&mut self, area: Rect, ink: Ink) {
        for span in area.spans(self.size) {
            self.pixels[span].fill(ink.0);
        }
    }

    fn fill_disc(&mut self, area: Rect, ink: Ink) {
        for y in 0..area.height {
            let height = f64::from(2 * y + 1 - area.height) / f64::from(area.height);
            let inset = (f64::from(area.width) * (1.0 - (1.0 - height * height).sqrt()) / 2.0).round() as i32;
            self.fill(rect(area.x + inset, area.y + y, area.width - 2 * inset, 1), ink);
        }
    }

    fn fill_polygon(&mut self, corners: &[Point], ink: Ink) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut outline: Vec<Point> = sides.flat_map(|(&from, &to)| dots_between(from, to)).collect();
        outline.sort_by_key(|dot| (dot.y, dot.x));
        for row in outline.chunk_by(|one, next| one.y == next.y) {
            self.fill(rect(row[0].x, row[0].y, row[row.len() - 1].x - row[0].x + 1, 1), ink);
        }
    }

    fn stroke(&mut self, from: Point, to: Point, width: i32, ink: Ink) {
        for at in dots_between(from, to) {
            self.fill_disc(rect(at.x - width / 2, at.y - width / 2, width, width), ink);
        }
    }

    pub fn text(&mut self, at: Point, text: &str, font: &Font, ink: Ink) {
        self.letter(&Lettering { at, advance: font.cell.width, scale: 1, text }, font, ink);
    }

    pub fn letter(&mut self, lettering: &Lettering, font: &Font, ink: Ink) {
        let &Lettering { at, advance, scale, text } = lettering;
        for (column, c) in (0..).zip(text.chars()) {
            for dot in font.dots(c) {
                self.fill(rect(at.x + column * advance + dot.x * scale, at.y + dot.y * scale, scale, scale), ink);
            }
        }
    }

    /// Paints a drawing with each of its pixels `zoom` dots wide, and its text in the given font.
    pub fn paint(&mut self, drawing: &Drawing, origin: Point, zoom: i32, font: &Font) {
        let zoomed = |a: Rect| rect(origin.x + a.x * zoom, origin.y + a.y * zoom, a.width * zoom, a.height * zoom);
        let middle = |at: &Point| origin.moved(at.x * zoom + zoom / 2, at.y * zoom + zoom / 2);
        for (mark, ink) in &drawing.marks {
            match *mark {
                Mark::Fill(area, Texture::Solid) => self.fill(zoomed(area), *ink),
                Mark::Fill(area, texture) => {
                    let points = (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y)));
                    for (x, y) in points.filter(|&(x, y)| covers(texture, x, y)) {
                        self.fill(zoomed(rect(area.x + x, area.y + y, 1, 1)), *ink);
                    }
                }
                Mark::Pointer(area) => {
                    let area = zoomed(area);
                    for y in 0..area.height {
                        let inset = y * (area.width + 1) / (2 * area.height);
                        self.fill(rect(area.x + inset, area.y + y, area.width - 2 * inset, 1), *ink);
                    }
                }
                Mark::Disc(area) => self.fill_disc(zoomed(area), *ink),
                Mark::Polygon(ref corners) => {
                    self.fill_polygon(&corners.iter().map(middle).collect::<Vec<_>>(), *ink);
                }
                Mark::Line { from, to, width } => self.stroke(middle(&from), middle(&to), width * zoom, *ink),
                Mark::Text { .. } => {
                    if let Some(lettering) = lettering(drawing, mark, origin, zoom, font) {
                        self.letter(&lettering, font, *ink);
                    }
                }
            }
        }
    }

    /// The picture with each ink as a frame's pixel.
    pub fn coloured(&self, pixel_of: impl Fn(usize) -> u32) -> Frame {
        let table: [u32; 256] = std::array::from_fn(pixel_of);
        Frame { size: self.size, pixels: self.pixels.iter().map(|&ink| table[usize::from(ink)]).collect() }
    }
}

/// Places a text mark so that this font's capitals are centred where the drawing expects its own.
pub(super) fn lettering<'a>(
    drawing: &Drawing,
    mark: &'a Mark,
    origin: Point,
    zoom: i32,
    font: &Font,
) -> Option<Lettering<'a>> {
    let Mark::Text { at, scale, text } = mark else { return None };
    let (wanted, own) = (drawing.capital, font.capital);
    let shift_x = ((2 * wanted.x + wanted.width) * zoom - 2 * own.x - own.width) * scale / 2;
    let shift_y = ((2 * wanted.y + wanted.height) * zoom - 2 * own.y - own.height) * scale / 2;
    let at = point(origin.x + at.x * zoom + shift_x, origin.y + at.y * zoom + shift_y);
    Some(Lettering { at, advance: drawing.cell.width * zoom * scale, scale: *scale, text })
}

/// Puts a drawing's text into the nearest cells, so that a graphic screen can still be read as text.
pub(super) fn transcribe(drawing: &Drawing, origin: Point, grid: &mut Grid) {
    for (mark, _) in &drawing.marks {
        if let Mark::Text { at, scale, text } = mark {
            let middle = origin.y + at.y + (drawing.capital.y + drawing.capital.height / 2) * scale;
            let left = origin.x + at.x + drawing.cell.width * scale / 2;
            let (row, column) = (middle / drawing.cell.height, left / drawing.cell.width);
            grid.put(row.max(0) as usize, column.max(0) as usize, text, Style::PLAIN);
        }
    }
}
