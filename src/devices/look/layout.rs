//! Where everything stands in a window of a given size.

use super::plate::Shape;
use crate::devices::{Look, Tube, TubeKind};
use crate::machine::picture::{Rect, Size, rect};

/// In a lower window the cabinet is thinner, so that the type loses little of its size.
const LOWEST_WITH_FULL_CABINET: i32 = 700;
/// The plate is drawn dot for dot in a window of this size, and grows with a larger one.
const SMALL_WINDOW: Size = Size { width: 800, height: 600 };

/// A part of a picture, and the area of the window that shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub source: Rect,
    pub area: Rect,
}

/// A tube in its cabinet. All but `tube` and `margin` are in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MountedTube {
    pub tube: Tube,
    /// The glass round the picture, in the panel's pixels.
    pub margin: i32,
    pub picture: Rect,
    pub face: Rect,
    /// Of the face's corners.
    pub radius: f32,
    pub cabinet: Rect,
    /// The cabinet's thickness above the face.
    pub rim: f32,
}

/// The places of a device's panel and of the plate. The panel is as large as it can be at its true shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(super) window: Size,
    pub(super) look: Look,
    pub(super) mounted: Option<MountedTube>,
    /// What is shown as it is: the whole panel, or what stands to the right of the tube.
    pub(super) flat: Option<Piece>,
    pub(super) plate: Option<(Shape, Piece)>,
}

/// Turns lengths in a picture's pixels into places in the window.
#[derive(Clone, Copy)]
struct Projection {
    left: f32,
    top: f32,
    scale: f32,
}

impl Projection {
    fn of(self, area: Rect) -> Rect {
        let x = |x: i32| (self.left + x as f32 * self.scale).round() as i32;
        let y = |y: i32| (self.top + y as f32 * self.scale).round() as i32;
        let length = |length: i32| ((length as f32 * self.scale).round() as i32).max(1);
        rect(x(area.x), y(area.y), length(area.width), length(area.height))
    }
}

fn whole(size: Size) -> Rect {
    rect(0, 0, size.width, size.height)
}

/// The largest scale at which something fits a room.
fn fitting(size: Size, width: f32, height: f32) -> f32 {
    (width / size.width as f32).min(height / size.height as f32).max(0.0)
}

/// The area in the middle of a window for something that is to fill at most this share of it.
pub(super) fn centred(size: Size, window: Size, share: f32) -> Rect {
    let scale = share * fitting(size, window.width as f32, window.height as f32);
    let left = (window.width as f32 - size.width as f32 * scale) / 2.0;
    let top = (window.height as f32 - size.height as f32 * scale) / 2.0;
    Projection { left, top, scale }.of(whole(size))
}

impl Piece {
    /// Where an area of the picture is in the window.
    pub fn locate(self, part: Rect) -> Rect {
        let x = |x: i32| self.area.x + (x - self.source.x) * self.area.width / self.source.width;
        let y = |y: i32| self.area.y + (y - self.source.y) * self.area.height / self.source.height;
        rect(x(part.x), y(part.y), x(part.x + part.width) - x(part.x), y(part.y + part.height) - y(part.y))
    }
}

/// The device with its cabinet, in the panel's pixels.
struct Contents {
    size: Size,
    /// What stands to the right of the tube, in the panel.
    flat: Rect,
    tube: Option<Tube>,
    margin: i32,
    rim: i32,
    /// From the edge of the tube's picture to the edge of all this.
    border: i32,
}

impl Contents {
    fn new(panel: Size, tube: Option<Tube>, window: Size) -> Self {
        let Some(Tube { area, kind, .. }) = tube else {
            return Self { size: panel, flat: whole(panel), tube, margin: 0, rim: 0, border: 0 };
        };
        let margin = area.width / 100;
        let full_rim = area.width / if kind == TubeKind::Television { 24 } else { 34 };
        let (rim, gap) =
            if window.height >= LOWEST_WITH_FULL_CABINET { (full_rim, margin / 2) } else { (full_rim / 2, 0) };
        let border = margin + rim + gap;
        let flat = rect(area.x + area.width, 0, panel.width - area.x - area.width, panel.height);
        let beside = if flat.width > 0 { margin + flat.width } else { 0 };
        let height = (area.height + 2 * border).max(if flat.width > 0 { flat.height } else { 0 });
        Self { size: Size { width: area.width + 2 * border + beside, height }, flat, tube, margin, rim, border }
    }

    fn mounted(&self, projection: Projection) -> Option<MountedTube> {
        let tube = self.tube?;
        let top = (self.size.height - tube.area.height) / 2;
        let picture = rect(self.border, top, tube.area.width, tube.area.height);
        let face = projection.of(picture.inset(-self.margin));
        let rim = (self.rim as f32 * projection.scale).max(1.0);
        let roundness = if tube.kind == TubeKind::Television { 6.0 } else { 3.2 };
        Some(MountedTube {
            tube,
            margin: self.margin,
            picture: projection.of(picture),
            face,
            radius: roundness * self.margin as f32 * projection.scale,
            cabinet: face.inset(-rim as i32),
            rim,
        })
    }

    fn flat(&self, projection: Projection) -> Option<Piece> {
        let Rect { width, height, .. } = self.flat;
        let area = projection.of(rect(self.size.width - width, (self.size.height - height) / 2, width, height));
        (self.flat.width > 0).then_some(Piece { source: self.flat, area })
    }
}

impl Layout {
    /// A device alone, for a screenshot. The window is no larger than `most`, and has no room to spare.
    pub(super) fn without_plate(panel: Size, tube: Option<Tube>, look: Look, most: Size) -> Self {
        let contents = Contents::new(panel, tube, most);
        let Rect { width, height, .. } = centred(contents.size, most, 1.0);
        let scale = fitting(contents.size, width as f32, height as f32);
        let projection = Projection { left: 0.0, top: 0.0, scale };
        let window = Size { width, height };
        Self { window, look, mounted: contents.mounted(projection), flat: contents.flat(projection), plate: None }
    }

    /// A device with the plate beside it or under it, whichever leaves the device more room.
    pub fn new(panel: Size, tube: Option<Tube>, look: Look, window: Size) -> Self {
        let contents = Contents::new(panel, tube.filter(|_| look == Look::Period), window);
        let width = window.width as f32;
        let height = window.height as f32;
        let unit = fitting(SMALL_WINDOW, width, height).max(1.0);
        let plate_scale = |shape: Shape| unit.min(fitting(shape.size(), width, height));
        // The column has a gap on each side.
        let gap = 10.0 * unit;
        let column = Shape::Column.size().width as f32 * plate_scale(Shape::Column) + 2.0 * gap;
        let row = Shape::Row.size().height as f32 * plate_scale(Shape::Row);
        let beside = fitting(contents.size, width - column, height);
        let above = fitting(contents.size, width, height - row);

        let shape = if beside > above { Shape::Column } else { Shape::Row };
        let scale = beside.max(above);
        let device_width = contents.size.width as f32 * scale;
        let device_height = contents.size.height as f32 * scale;
        let plate_width = shape.size().width as f32 * plate_scale(shape);
        let plate_height = shape.size().height as f32 * plate_scale(shape);
        let mut device = Projection { left: (width - device_width) / 2.0, top: (height - device_height) / 2.0, scale };
        let mut plate = Projection { left: (width - plate_width) / 2.0, top: height - row, scale: plate_scale(shape) };
        if shape == Shape::Column {
            // The plate is at the edge, so that it stays under the pointer when the device changes.
            device.left = device.left.min(width - column - device_width);
            plate.left = width - gap - plate_width;
            plate.top = (height - plate_height) / 2.0;
        } else {
            device.top = device.top.min(height - row - device_height);
        }
        let source = whole(shape.size());
        Self {
            window,
            look,
            mounted: contents.mounted(device),
            flat: contents.flat(device),
            plate: Some((shape, Piece { source, area: plate.of(source) })),
        }
    }

    /// Where an area of the panel is in the window.
    pub fn locate(&self, part: Rect) -> Option<Rect> {
        let on_tube = self.mounted.map(|mounted| Piece { source: mounted.tube.area, area: mounted.picture });
        let piece = self.flat.filter(|flat| part.x >= flat.source.x).or(on_tube)?;
        Some(piece.locate(part))
    }
}
