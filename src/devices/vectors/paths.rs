//! Straight lines, and joining them into paths that are drawn without lifting the beam.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use crate::machine::picture::Point;

/// A straight line. Its ends are in order, so that it is the same whichever way it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn new(one: Point, other: Point) -> Self {
        Self { from: one.min(other), to: one.max(other) }
    }
}

/// The corners of a closed figure that passes for an ellipse, with the first again at the end.
pub fn ring(middle: Point, half_width: f32, half_height: f32) -> Vec<Point> {
    let sides: u8 = match half_width.max(half_height) {
        ..5.0 => 4,
        ..16.0 => 8,
        ..40.0 => 12,
        _ => 20,
    };
    let corner = |index: u8| {
        // An octagon with upright sides takes fewer bytes, since only one coordinate changes along each of them.
        let turns = (f32::from(index % sides) + if sides == 4 { 0.0 } else { 0.5 }) / f32::from(sides);
        let (sine, cosine) = (turns * TAU).sin_cos();
        middle.moved((half_width * cosine).round() as i32, (half_height * sine).round() as i32)
    };
    (0..=sides).map(corner).collect()
}

/// How far a point is from the line through two others.
fn distance(at: Point, from: Point, to: Point) -> f32 {
    let across = (to.x - from.x) as f32;
    let down = (to.y - from.y) as f32;
    let area = across * (at.y - from.y) as f32 - down * (at.x - from.x) as f32;
    if from == to { f32::MAX } else { area.abs() / across.hypot(down) }
}

/// The path without those corners that are within `tolerance` of a straight line.
pub(super) fn straightened(path: &[Point], tolerance: f32) -> Vec<Point> {
    let mut kept = Vec::from_iter(path.first().copied());
    let mut start = 0;
    for end in 2..path.len() {
        if path[start + 1..end].iter().any(|&corner| distance(corner, path[start], path[end]) > tolerance) {
            start = end - 1;
            kept.push(path[start]);
        }
    }
    kept.extend(path.last().filter(|_| path.len() > 1));
    kept
}

/// Joins lines end to end, from the top of the picture down.
pub fn paths(lines: &BTreeSet<Segment>) -> Vec<Vec<Point>> {
    let mut joined: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
    for line in lines {
        joined.entry(line.from).or_default().push(line.to);
        joined.entry(line.to).or_default().push(line.from);
    }
    let mut paths = Vec::new();
    for &start in joined.clone().keys() {
        while !joined[&start].is_empty() {
            let mut path = vec![start];
            extend(&mut path, &mut joined);
            path.reverse();
            extend(&mut path, &mut joined);
            paths.push(path);
        }
    }
    paths
}

/// Follows unused lines from the end of a path for as long as there are any.
fn extend(path: &mut Vec<Point>, joined: &mut BTreeMap<Point, Vec<Point>>) {
    while let Some(&end) = path.last()
        && let Some(next) = joined.get_mut(&end).and_then(Vec::pop)
    {
        if let Some(ends) = joined.get_mut(&next)
            && let Some(back) = ends.iter().position(|&other| other == end)
        {
            ends.remove(back);
        }
        path.push(next);
    }
}
