//! What stands round a tube: its bezel, its cabinet and the dark behind them. None of it copies a particular model.

use rayon::prelude::*;

use super::layout::MountedTube;
use crate::devices::frame::blend;
use crate::devices::{Frame, TubeKind};
use crate::machine::picture::Rect;

const BACKDROP_TOP: u32 = 0x1b_1a1c;
const BACKDROP_BOTTOM: u32 = 0x0c_0b0c;
const BLACK: u32 = 0;
const WHITE: u32 = 0xff_ffff;
const PLASTIC: u32 = 0x6b_665a;
const DARK_WALNUT: u32 = 0x38_2013;
const LIGHT_WALNUT: u32 = 0x66_3f23;
const TELEVISION_BEZEL: u32 = 0x2a_2826;
const TRIM: u32 = 0x9a_9484;

/// A pixel at a corner of the face, and how much of it, in 256ths, belongs to the surround.
pub struct Corner {
    pub x: usize,
    pub colour: u32,
    pub share: u32,
}

/// How far a pixel is outside a rounded rectangle, and how much the edge there faces down, from -1 to 1.
fn outside(area: Rect, radius: f32, x: i32, y: i32) -> (f32, f32) {
    let across = x as f32 + 0.5 - area.x as f32 - area.width as f32 / 2.0;
    let down = y as f32 + 0.5 - area.y as f32 - area.height as f32 / 2.0;
    let beyond_x = across.abs() - area.width as f32 / 2.0 + radius;
    let beyond_y = down.abs() - area.height as f32 / 2.0 + radius;
    let length = (beyond_x.max(0.0).powi(2) + beyond_y.max(0.0).powi(2)).sqrt();
    (length - radius, beyond_y.max(0.0).copysign(down) / length.max(0.001))
}

fn mix(from: u32, to: u32, share: f32) -> u32 {
    blend(from, to, (share.clamp(0.0, 1.0) * 256.0) as u32)
}

/// Lightens a colour, or with a negative amount darkens it.
fn lit(colour: u32, amount: f32) -> u32 {
    if amount < 0.0 { mix(colour, BLACK, -amount) } else { mix(colour, WHITE, amount) }
}

/// A value from 0 to 1 that wanders as `at` grows.
fn noise(at: f32) -> f32 {
    let at = at.abs();
    let value = |step: u32| (step.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) >> 24) as f32;
    let fraction = at - (at as u32) as f32;
    (value(at as u32) * (1.0 - fraction) + value(at as u32 + 1) * fraction) / 255.0
}

/// The front of the cabinet, before it is lit.
fn front(mounted: &MountedTube, x: i32, y: i32) -> u32 {
    if mounted.tube.kind != TubeKind::Television {
        return PLASTIC;
    }
    let along = x as f32 / mounted.rim;
    let across = y as f32 / mounted.rim + 0.25 * noise(along / 5.0);
    mix(DARK_WALNUT, LIGHT_WALNUT, 0.55 * noise(across * 13.0) + 0.45 * noise(across * 2.5 + along / 9.0))
}

/// The colour at a point that is not on the face.
fn colour_at(mounted: &MountedTube, x: i32, y: i32, backdrop: u32) -> u32 {
    let &MountedTube { face, cabinet, rim, radius, .. } = mounted;
    let (beyond_cabinet, edge_faces_down) = outside(cabinet, 0.8 * rim, x, y);
    let height = (y - cabinet.y) as f32 / cabinet.height as f32;
    let mut colour = lit(front(mounted, x, y), -0.35 * height);
    let edge = (1.0 + beyond_cabinet / (0.14 * rim)).max(0.0);
    colour = lit(colour, edge * (-0.15 - 0.3 * edge_faces_down));

    // The bezel slopes in towards the face, so it is in shadow above and catches the light below.
    let (beyond_face, faces_down) = outside(face, radius, x, y);
    let bezel_width = 0.58 * rim;
    let is_television = mounted.tube.kind == TubeKind::Television;
    let bezel = if is_television { TELEVISION_BEZEL } else { PLASTIC };
    let bezel = lit(bezel, -0.42 + 0.26 * faces_down - 0.3 * (1.0 - beyond_face / bezel_width));
    let lip = if is_television { lit(TRIM, -0.4 * height) } else { lit(colour, 0.06 + 0.08 * faces_down) };
    colour = mix(lip, colour, beyond_face - bezel_width - 0.07 * rim + 0.5);
    colour = mix(bezel, colour, beyond_face - bezel_width + 0.5);
    colour = mix(BLACK, colour, beyond_face - 0.1 * rim + 0.5);
    mix(colour, backdrop, beyond_cabinet + 0.5)
}

/// Paints the backdrop, and the cabinet if there is one. The first picture waits for this, so it uses every core.
pub fn paint(mounted: Option<&MountedTube>, frame: &mut Frame) {
    let size = frame.size;
    frame.pixels.par_chunks_mut(size.width as usize).zip(0..size.height).for_each(|(row, y)| {
        let backdrop = mix(BACKDROP_TOP, BACKDROP_BOTTOM, y as f32 / size.height as f32);
        row.fill(backdrop);
        let Some(mounted @ MountedTube { cabinet, face, .. }) = mounted else { return };
        if (cabinet.y..cabinet.y + cabinet.height).contains(&y) {
            let on_face = if (face.y..face.y + face.height).contains(&y) { face.width } else { 0 };
            for x in (cabinet.x..face.x).chain(face.x + on_face..cabinet.x + cabinet.width) {
                if let Some(pixel) = row.get_mut(x as usize) {
                    *pixel = colour_at(mounted, x, y, backdrop);
                }
            }
        }
    });
}

/// For each row of the face, the pixels that lie outside its rounded corners.
pub fn corners(mounted: &MountedTube) -> Vec<Vec<Corner>> {
    let &MountedTube { face, radius, .. } = mounted;
    let reach = (radius as i32 + 1).min(face.width / 2);
    let mut rows = Vec::new();
    for y in face.y..face.y + face.height {
        let mut row = Vec::new();
        for x in (0..reach).chain(face.width - reach..face.width) {
            let share = (outside(face, radius, face.x + x, y).0 + 0.5).min(1.0);
            if share > 0.0 {
                let colour = colour_at(mounted, face.x + x, y, BLACK);
                row.push(Corner { x: x as usize, colour, share: (share * 256.0) as u32 });
            }
        }
        rows.push(row);
    }
    rows
}
