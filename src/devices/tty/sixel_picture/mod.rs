//! A game's picture in sixel, above the text of a video terminal such as a VT340.

#[cfg(all(test, unix))]
mod tests;

use serde::Deserialize;

use super::model::between;
use super::video::{Target, Video};
use crate::devices::raster::Raster;
use crate::devices::sixel::{HIDE_CURSOR, Patching, SHOW_CURSOR, SixelArea};
use crate::devices::{DataDisc, Font, Frame};
use crate::machine::picture::{Drawing, Fraction, Grid, HotSpot, Picture, Place, Point, Size, Style, point};
use crate::machine::seat::Scene;

/// The background, the pen and the four hues, by the numbers of their inks. A seventh would change a VT340's text.
/// Each part is a multiple of 20 percent, which both sixel and a VT340 can give exactly.
const COLOURS: [u32; 6] = [0x00_0000, 0xcc_cccc, 0x66_99ff, 0x33_cc66, 0xff_6666, 0xff_cc33];
/// An image takes the line at most this long, in milliseconds, so that an echo does not wait long behind it.
const LONGEST_IMAGE_MS: u128 = 800;
/// In bytes. Smaller images would be mostly the definitions of their colours.
const SMALLEST_LIMIT: usize = 500;

/// The `[sixel]` table of a model's file.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sixel {
    /// A character's cell, in pixels.
    #[serde(deserialize_with = "between::<_, 4, 32>")]
    cell_width: usize,
    #[serde(deserialize_with = "between::<_, 8, 64>")]
    cell_height: usize,
}

impl Sixel {
    pub fn cell(self) -> Size {
        Size { width: self.cell_width as i32, height: self.cell_height as i32 }
    }
}

/// Stands in for the picture while the screen is laid out. It keeps the picture's rows free of text.
pub struct Reserved {
    corner: Place,
    rows: usize,
    columns: usize,
}

impl Picture for Reserved {
    fn describe(&self) -> Vec<String> {
        Vec::new()
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        for row in 0..self.rows {
            grid.put(row, self.corner.column, &Video::covering(row).to_string().repeat(self.columns), Style::PLAIN);
        }
    }
}

/// The picture, and what the terminal has of it.
pub struct SixelPicture {
    cell: Size,
    reserved: Reserved,
    area: SixelArea,
    /// None while the screen has only text.
    drawing: Option<Drawing>,
    hides_cursor: bool,
    /// Whether the last bytes given out were an image.
    is_in_image: bool,
}

impl SixelPicture {
    /// None if a screen of this size would have no room for the picture and some text.
    pub fn new(spec: Sixel, screen_rows: usize, screen_columns: usize) -> Option<Self> {
        const FEWEST_OTHER_ROWS: usize = 4;
        let size = DataDisc::blank_picture().size;
        let rows = (size.height as usize).div_ceil(spec.cell_height);
        let columns = (size.width as usize).div_ceil(spec.cell_width);
        screen_rows.checked_sub(rows + FEWEST_OTHER_ROWS)?;
        let corner = Place { row: 0, column: screen_columns.min(80).checked_sub(columns)? / 2 };
        let size = Size { width: (columns * spec.cell_width) as i32, height: (rows * spec.cell_height) as i32 };
        let blank = Frame { size, pixels: vec![COLOURS[0]; (size.width * size.height) as usize] };
        let area = SixelArea::new(blank, spec.cell(), Patching::Pixels(&COLOURS));
        Some(Self {
            cell: spec.cell(),
            reserved: Reserved { corner, rows, columns },
            area,
            drawing: None,
            hides_cursor: false,
            is_in_image: false,
        })
    }

    fn size(&self) -> Size {
        Size {
            width: self.reserved.columns as i32 * self.cell.width,
            height: self.reserved.rows as i32 * self.cell.height,
        }
    }

    /// Where the drawing starts in the area.
    fn origin(&self, drawing: &Drawing) -> Point {
        point((self.size().width - drawing.size.width) / 2, (self.size().height - drawing.size.height) / 2)
    }

    /// The area's top left, in the screen's pixels.
    pub fn corner(&self) -> Point {
        point(self.reserved.corner.column as i32 * self.cell.width, 0)
    }

    /// Takes the scene's picture, and returns the scene that the text is to be laid out for. A picture that is mostly
    /// characters is left to the text. The line could not carry previews or the frames of a move, so there are none.
    pub fn take<'a>(&'a mut self, scene: &Scene<'a>) -> Scene<'a> {
        let still = Scene { progress: Fraction::DONE, is_previewed: false, ..scene.clone() };
        let mut drawing = Drawing { has_hues: true, is_slow: true, has_pointer: false, ..DataDisc::blank_picture() };
        still.draw_pixels(&mut drawing);
        if scene.picture.is_none() || drawing.is_mostly_text {
            self.drawing = None;
            return still;
        }
        if self.drawing.as_ref() != Some(&drawing) {
            let mut raster = Raster::new(self.size());
            raster.paint(&drawing, self.origin(&drawing), 1, Font::screen());
            self.area.want(raster.coloured(|ink| *COLOURS.get(ink).unwrap_or(&COLOURS[1])));
            self.drawing = Some(drawing);
        }
        Scene { picture: Some(&self.reserved), picture_rows: self.reserved.rows, ..still }
    }

    /// What can be clicked in the picture, in the screen's pixels.
    pub fn hot_spots(&self) -> Vec<HotSpot> {
        let Some(drawing) = &self.drawing else { return Vec::new() };
        let origin = self.origin(drawing).moved(self.corner().x, 0);
        drawing.hot_spots.iter().map(|spot| spot.placed(origin, Size::PIXEL)).collect()
    }

    /// What the terminal shows of the picture.
    pub fn shown(&self) -> Option<Frame> {
        self.drawing.as_ref().map(|_| self.area.shown())
    }

    pub fn is_up_to_date(&self) -> bool {
        !self.hides_cursor && self.is_drawn()
    }

    fn is_drawn(&self) -> bool {
        self.drawing.is_none() || self.area.is_up_to_date()
    }

    /// Gives up the image that is being sent, and returns whether there was one. It is sent again later.
    pub fn abandon_image(&mut self) -> bool {
        if self.is_in_image {
            self.area.forget_last_image();
        }
        std::mem::take(&mut self.is_in_image)
    }

    /// The next bytes of the text, or else of the picture.
    pub fn next(&mut self, video: &mut Video, target: Target) -> Option<Vec<u8>> {
        self.is_in_image = false;
        let Reserved { corner, rows, columns } = self.reserved;
        let is_whole = |row: usize| {
            video.shown.row(row)[corner.column..][..columns].iter().all(|cell| cell.glyph == Video::covering(row))
        };
        if !(0..rows).all(is_whole) {
            self.area.forget();
        }
        if !video.are_cells_up_to_date() || self.is_drawn() {
            let show = || std::mem::take(&mut self.hides_cursor).then(|| SHOW_CURSOR.to_vec());
            return video.next(target).or_else(show);
        }
        // In xterm a cursor that passes over an older image leaves a hole in it.
        if !std::mem::replace(&mut self.hides_cursor, true) {
            return Some(HIDE_CURSOR.to_vec());
        }
        let most_bytes = target
            .line
            .map_or(usize::MAX, |line| (LONGEST_IMAGE_MS * 1000 / line.character_time().as_micros()) as usize);
        let (place, image) = self.area.next(most_bytes.max(SMALLEST_LIMIT))?;
        self.is_in_image = true;
        Some(video.put_image(Place { row: place.row, column: corner.column + place.column }, &image, target))
    }
}
