//! What turns the machine's output into bytes, for each kind of terminal.

use std::time::Duration;

use super::mirror::Mirror;
use super::paper::Paper;
use super::screen::Layout;
use super::sixel_picture::SixelPicture;
use super::tektronix::StorageTube;
use super::video::{Target, Video};
use super::wide::widen;
use super::{Medium, Model};
use crate::devices::pane::Pane;
use crate::machine::picture::HotSpot;
use crate::machine::seat::{Activity, Output, Scene, TextRows};

/// A video terminal's screen, with the picture in sixel if the terminal has that.
pub struct Screen {
    pub video: Video,
    pub pane: Pane,
    layout: Layout,
    pub picture: Option<SixelPicture>,
}

pub enum Renderer {
    Video(Box<Screen>),
    /// Paper, or a storage tube that is used for text alone.
    Paper(Box<Paper>),
    Storage(Box<StorageTube>),
    Mirror(Box<Mirror>),
}

impl Screen {
    /// Returns what can be clicked, in columns and rows.
    fn show(&mut self, scene: &Scene, model: &Model, echoed: bool) -> Vec<HotSpot> {
        let scene = self.picture.as_mut().map_or_else(|| scene.clone(), |picture| picture.take(scene));
        let (mut grid, mut cursor) = self.layout.compose(&scene, &mut self.pane, model.spelling());
        for row in 0..grid.rows() {
            for cell in grid.row_mut(row).iter_mut().filter(|cell| cell.glyph != Video::covering(row)) {
                *cell = model.cell(*cell);
            }
        }
        widen(&mut grid, &mut cursor, scene.picture.map_or(0, |_| self.layout.picture_rows()));
        let hot_spots = std::mem::take(&mut grid.hot_spots);
        self.video.want(grid, Some(cursor).filter(|_| scene.activity != Activity::Running || echoed), echoed);
        hot_spots
    }
}

impl Renderer {
    /// Only a video terminal takes the size.
    pub fn new(model: &Model, rows: usize, columns: usize) -> Self {
        match (model.display, &model.vectors) {
            (Medium::Video, _) => Self::Video(Box::new(Screen {
                video: Video::new(rows, columns),
                pane: Pane::default(),
                layout: Layout::new(rows, columns, model.has_arrows()),
                picture: model.sixel.and_then(|sixel| SixelPicture::new(sixel, rows, columns)),
            })),
            (Medium::Storage, Some(vectors)) => Self::Storage(Box::new(StorageTube::new(vectors, model))),
            (Medium::Storage | Medium::Paper, _) => Self::Paper(Box::new(Paper::new())),
        }
    }

    /// The columns of text, and its rows unless it is paper.
    pub fn room(&self, model: &Model) -> (usize, Option<TextRows>) {
        match self {
            Self::Video(screen) => (screen.layout.columns, Some(screen.layout.text_rows())),
            Self::Storage(tube) => (tube.spec().columns(), Some(tube.spec().text_rows())),
            Self::Paper(_) | Self::Mirror(_) => (model.columns, None),
        }
    }

    pub fn start_over(&mut self) {
        match self {
            Self::Video(screen) => screen.video.start_over(),
            Self::Paper(paper) => paper.start_over(),
            Self::Storage(tube) => tube.start_over(),
            Self::Mirror(mirror) => mirror.start_over(),
        }
    }

    pub fn receive(&mut self, output: &Output) {
        match self {
            Self::Video(screen) => screen.pane.receive(output),
            Self::Paper(paper) => paper.receive(output),
            Self::Storage(tube) => tube.receive(output),
            Self::Mirror(mirror) => mirror.display.receive(output),
        }
    }

    /// Returns what can be picked, in the units that the terminal points in. `echoed` is whether a key has just been
    /// added to the open line.
    pub fn show(&mut self, scene: &Scene, target: Target, echoed: bool, now: Duration) -> Vec<HotSpot> {
        match self {
            Self::Video(screen) => return screen.show(scene, target.model, echoed),
            Self::Storage(tube) => return tube.show(scene, target, now),
            Self::Paper(paper) => paper.show(&scene.open_line),
            Self::Mirror(mirror) => mirror.show(scene, now),
        }
        Vec::new()
    }

    /// What the terminal shows once it has had the bytes so far.
    pub fn text(&self) -> String {
        match self {
            Self::Video(screen) => screen.video.text(),
            Self::Paper(paper) => paper.sheet.iter().map(|line| format!("{}\n", line.trim_end())).collect(),
            Self::Storage(tube) => tube.text(),
            Self::Mirror(mirror) => mirror.display.text(),
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        match self {
            Self::Video(screen) => {
                screen.video.is_up_to_date() && screen.picture.as_ref().is_none_or(SixelPicture::is_up_to_date)
            }
            Self::Paper(paper) => paper.is_up_to_date(),
            Self::Storage(tube) => tube.is_up_to_date(),
            Self::Mirror(mirror) => mirror.is_up_to_date(),
        }
    }

    /// The next few bytes, which never end inside a sequence or an image.
    pub fn next(&mut self, target: Target) -> Option<Vec<u8>> {
        match self {
            Self::Video(screen) => match &mut screen.picture {
                Some(picture) => picture.next(&mut screen.video, target),
                None => screen.video.next(target),
            },
            Self::Paper(paper) => paper.next(target),
            Self::Storage(tube) => tube.next(target),
            Self::Mirror(mirror) => mirror.next(target),
        }
    }

    /// The bytes that leave the terminal in order.
    pub fn finish(&mut self, target: Target) -> Vec<u8> {
        match self {
            Self::Video(screen) => screen.video.finish(target),
            Self::Paper(paper) => paper.finish(target),
            Self::Storage(tube) => tube.finish(target),
            Self::Mirror(mirror) => mirror.finish(target),
        }
    }
}
