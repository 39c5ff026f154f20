//! A picture as a cathode-ray tube shows it. The figures are chosen by eye, and not measured from any tube.

use std::f32::consts::TAU;
use std::time::Duration;

use super::afterglow::Row;
use super::glow::Glow;
use super::layout::MountedTube;
use super::light::{TABLES, WHITE, green};
use super::scale::Scaler;
use super::{Canvas, surround};
use crate::devices::frame::blend;
use crate::devices::{Frame, Tube, TubeKind};
use crate::machine::picture::Size;

/// How many of the panel's pixels across make one sample of a television's picture.
const TELEVISION_SAMPLE: i32 = 3;

/// What sets one kind of tube apart from another.
struct Style {
    half_life: Duration,
    /// The most light that a halo adds.
    glow: u64,
    /// The colour of the unlit face.
    glass: u32,
    /// How much darker it is between scan lines than on them, from 0 to 1.
    line_depth: f32,
    /// How much white, in 256ths, the middle of a stroke has.
    whiteness: u64,
}

impl Style {
    fn of(kind: TubeKind) -> Self {
        let milliseconds = Duration::from_millis;
        match kind {
            TubeKind::Monochrome => {
                Self { half_life: milliseconds(35), glow: 460, glass: 0x0b_100d, line_depth: 0.42, whiteness: 22 }
            }
            TubeKind::Television => {
                Self { half_life: milliseconds(14), glow: 170, glass: 0x0a_0a0c, line_depth: 0.4, whiteness: 0 }
            }
            // The beam draws strokes and not lines, and flood guns keep the whole face faintly lit.
            TubeKind::Storage => {
                Self { half_life: milliseconds(70), glow: 380, glass: 0x08_1c0e, line_depth: 0.0, whiteness: 12 }
            }
        }
    }
}

/// Paints the face of one tube at one size.
pub struct FacePainter {
    tube: Tube,
    style: Style,
    /// How many samples of the picture are taken each way.
    samples: Size,
    /// The unlit glass round the picture, in samples.
    margin: usize,
    rows: Vec<Row>,
    glow: Glow,
    scaler: Scaler,
    /// For each row of the face, the pixels that its rounded corners leave to the surround.
    corners: Vec<Vec<surround::Corner>>,
    is_new: bool,
}

/// A tube is dimmer towards its edges.
fn shading(at: i32, length: i32) -> f32 {
    let from_middle = ((2 * at + 1) as f32 / length as f32 - 1.0).abs();
    1.0 - 0.07 * from_middle.powi(2) - 0.3 * from_middle.powi(60)
}

/// The brightness of a row that is `y` pixels below the top of the picture, where scan lines are `pitch` apart.
fn scan_line(y: i32, pitch: f32, depth: f32) -> f32 {
    // Lines that are too close for the screen to show would make bands, and eat into the type. So near that limit
    // they are drawn on every other row, and beyond it they fade out.
    let wave = if pitch < 2.6 { (y & 1) as f32 } else { 0.5 + 0.5 * (TAU * (y as f32 + 0.5) / pitch).cos() };
    let depth = depth * ((pitch - 1.55) / 0.4).clamp(0.0, 1.0);
    (1.0 + 0.55 * depth) * (1.0 - depth * wave)
}

impl FacePainter {
    pub fn new(mounted: &MountedTube) -> Self {
        let &MountedTube { tube, margin, face, picture, .. } = mounted;
        let style = Style::of(tube.kind);
        let samples = match tube.kind {
            // Its dots are several pixels each way, so most of the work on every pixel would be wasted.
            TubeKind::Television => Size { width: tube.area.width / TELEVISION_SAMPLE, height: tube.scan_lines },
            TubeKind::Monochrome | TubeKind::Storage => Size { width: tube.area.width, height: tube.area.height },
        };
        let margin = margin * samples.width / tube.area.width;
        let size = Size { width: samples.width + 2 * margin, height: samples.height + 2 * margin };
        let pitch = picture.height as f32 / tube.scan_lines.max(1) as f32;
        let row_gain = |y| shading(y, face.height) * scan_line(y + face.y - picture.y, pitch, style.line_depth);
        Self {
            tube,
            samples,
            margin: margin as usize,
            rows: vec![Row::new(size.width as usize); size.height as usize],
            glow: Glow::new(size, style.glow, style.glass),
            scaler: Scaler::shaded(size, face, |x| shading(x, face.width), row_gain),
            corners: surround::corners(mounted),
            style,
            is_new: true,
        }
    }

    pub fn is_fading(&self) -> bool {
        self.rows.iter().any(Row::is_fading)
    }

    pub fn paint(&mut self, panel: &Frame, canvas: &mut Canvas, now: Duration) {
        let mut changed = self.draw_rows(panel, now);
        self.glow.update(&self.rows, &mut changed);
        let tables = &*TABLES;
        for (y, row) in self.rows.iter().enumerate().filter(|&(y, _)| changed[y]) {
            let lights = self.scaler.row_mut(y);
            self.glow.fill_row(y, lights);
            for (light, &pixel) in lights.iter_mut().zip(&row.seen) {
                if pixel != 0 {
                    let beam = tables.light(pixel);
                    *light += beam + WHITE * (green(beam) * self.style.whiteness / 256);
                }
            }
        }
        self.scaler.paint(canvas, |y, pixels| {
            for corner in &self.corners[y] {
                pixels[corner.x] = blend(pixels[corner.x], corner.colour, corner.share);
            }
        });
    }

    /// Gives each row what the beam now draws there. Returns which of them look different.
    fn draw_rows(&mut self, panel: &Frame, now: Duration) -> Vec<bool> {
        let picture: Vec<&[u32]> = self.tube.area.spans(panel.size).map(|span| &panel.pixels[span]).collect();
        // The margin takes the colour of the picture's corner, which is its background.
        let background = picture.first().and_then(|row| row.first()).copied().unwrap_or(0);
        let width = self.samples.width as usize;
        let step = self.tube.area.width as usize / width;
        let sampled_row = |y: usize| picture.get((2 * y + 1) * picture.len() / (2 * self.samples.height as usize));
        let mut drawn = vec![background; width + 2 * self.margin];
        let is_new = std::mem::take(&mut self.is_new);
        let mut changed = Vec::new();
        for (y, row) in self.rows.iter_mut().enumerate() {
            match y.checked_sub(self.margin).and_then(sampled_row) {
                Some(pixels) if step == 1 => drawn[self.margin..][..pixels.len()].copy_from_slice(pixels),
                Some(pixels) => {
                    for (sample, group) in drawn[self.margin..].iter_mut().zip(pixels.chunks_exact(step)) {
                        *sample = group[step / 2];
                    }
                }
                None => drawn.fill(background),
            }
            changed.push(row.update(&drawn, self.style.half_life, now) || is_new);
        }
        changed
    }
}
