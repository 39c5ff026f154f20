//! The soft light on a tube's face: the halo round what is lit, and the glass's own sheen.
//!
//! It changes slowly from place to place, so it is worked out on a coarse grid and interpolated.

use super::afterglow::Row;
use super::light::{FULL, Light, TABLES, WHITE, WHOLE, each_channel, weighted};
use crate::machine::picture::Size;

/// About how many cells the grid has across.
const COLUMNS: usize = 165;
/// A bell curve, which adds up to [`WHOLE`].
const BLUR: [u64; 5] = [24, 62, 84, 62, 24];
const REACH: usize = BLUR.len() / 2;
/// The halo is half as strong as it can be where this much of the neighbourhood is lit. Since it levels off, thin
/// strokes glow, and yet dark type on a bright bar is not washed out.
const HALF_STRENGTH: u64 = FULL / 4;

/// The glow over one tube.
pub struct Glow {
    /// A cell's side, in the picture's pixels.
    cell: usize,
    /// The most light that a halo adds.
    strength: u64,
    /// Each cell's average light, blurred along its row.
    spread: Vec<Vec<Light>>,
    glass: Vec<Vec<Light>>,
    total: Vec<Vec<Light>>,
    /// For each column of the picture, the cell on its left and the weight of the next.
    columns: Vec<(usize, u64)>,
}

/// The cell whose middle is at or before a pixel, and the weight of the next one.
fn between(pixel: usize, cell: usize, cells: usize) -> (usize, u64) {
    let place = ((2 * pixel + 1).saturating_sub(cell) * WHOLE as usize / (2 * cell)).min((cells - 1) * WHOLE as usize);
    let first = (place / WHOLE as usize).min(cells - 2);
    (first, (place - first * WHOLE as usize) as u64)
}

/// The index that a weight of the blur applies to, kept within the grid.
fn neighbour(middle: usize, tap: usize, count: usize) -> usize {
    (middle + tap).saturating_sub(REACH).min(count - 1)
}

/// The room's light on the glass, at a place given in fractions of the face: a little all over, and more at top left.
fn sheen(x: f32, y: f32, tint: Light) -> Light {
    let from_middle = (x - 0.5).powi(2) + (y - 0.5).powi(2);
    let from_lamp = ((x - 0.22) / 0.45).powi(2) + ((y - 0.08) / 0.3).powi(2);
    let reflection = 30.0 * (-2.0 * from_lamp).exp();
    weighted(tint * (WHOLE as f32 * (1.0 - 1.3 * from_middle)) as u64) + WHITE * reflection as u64
}

impl Glow {
    /// `tint` is the colour of the unlit glass.
    pub fn new(size: Size, strength: u64, tint: u32) -> Self {
        let cell = (size.width as usize / COLUMNS).max(1);
        let width = (size.width as usize).div_ceil(cell).max(2);
        let height = (size.height as usize).div_ceil(cell).max(2);
        let tint = TABLES.light(tint);
        let glass_row =
            |y| (0..width).map(|x| sheen(x as f32 / width as f32, y as f32 / height as f32, tint)).collect();
        let glass: Vec<Vec<Light>> = (0..height).map(glass_row).collect();
        let columns = (0..size.width as usize).map(|x| between(x, cell, width)).collect();
        Self { cell, strength, spread: vec![vec![0; width]; height], total: glass.clone(), glass, columns }
    }

    /// Takes in the rows that have changed, and marks as changed those whose glow is now different.
    pub fn update(&mut self, rows: &[Row], changed: &mut [bool]) {
        let height = self.total.len();
        let mut is_stale = vec![false; height];
        for (y, band) in rows.chunks(self.cell).enumerate() {
            if changed[y * self.cell..][..band.len()].contains(&true) {
                self.spread[y] = self.spread_of(band);
                is_stale[y.saturating_sub(REACH)..(y + REACH + 1).min(height)].fill(true);
            }
        }
        for y in (0..height).filter(|&y| is_stale[y]) {
            let total = self.total_of(y);
            if total != self.total[y] {
                self.total[y] = total;
                let end = ((y + 2) * self.cell).min(changed.len());
                changed[(y.saturating_sub(1) * self.cell).min(end)..end].fill(true);
            }
        }
    }

    /// The glow along one row of the picture.
    pub fn fill_row(&self, y: usize, row: &mut [Light]) {
        let (first, weight) = between(y, self.cell, self.total.len());
        let pairs = self.total[first].iter().zip(&self.total[first + 1]);
        let cells: Vec<Light> =
            pairs.map(|(above, below)| weighted(above * (WHOLE - weight) + below * weight)).collect();
        for (light, &(first, weight)) in row.iter_mut().zip(&self.columns) {
            *light = weighted(cells[first] * (WHOLE - weight) + cells[first + 1] * weight);
        }
    }

    fn spread_of(&self, band: &[Row]) -> Vec<Light> {
        let tables = &*TABLES;
        let width = self.total[0].len();
        // Three samples each way are enough.
        let step = self.cell.div_ceil(3);
        let weight = WHOLE / self.cell.div_ceil(step).pow(2) as u64;
        let mut sums = vec![0; width];
        for row in band.iter().step_by(step) {
            for (sum, pixels) in sums.iter_mut().zip(row.seen.chunks(self.cell)) {
                for &pixel in pixels.iter().step_by(step) {
                    *sum += tables.light(pixel) * weight;
                }
            }
        }
        let blurred = |x| (0..BLUR.len()).map(|tap| weighted(sums[neighbour(x, tap, width)]) * BLUR[tap]).sum();
        (0..width).map(|x| weighted(blurred(x))).collect()
    }

    fn total_of(&self, y: usize) -> Vec<Light> {
        let mut sums = vec![0; self.glass[y].len()];
        for (tap, weight) in BLUR.into_iter().enumerate() {
            for (sum, light) in sums.iter_mut().zip(&self.spread[neighbour(y, tap, self.spread.len())]) {
                *sum += light * weight;
            }
        }
        let halo = |amount: u64| u64::from((self.strength * amount) as u32 / (amount + HALF_STRENGTH) as u32);
        sums.into_iter().zip(&self.glass[y]).map(|(sum, glass)| each_channel(weighted(sum), halo) + glass).collect()
    }
}
