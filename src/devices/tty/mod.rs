//! A terminal at the end of a line: a byte stream each way, shaped by a model from `hw/terminals`.
//!
//! Output is made only as fast as the line can carry it, so nothing waits in the system's buffers where ↑C or XOFF
//! could not reach it.

mod appearance;
mod codes;
mod decoder;
mod emulated;
mod line;
mod line_test;
mod model;
mod paper;
mod screen;
mod video;

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

pub use emulated::EmulatedTerminal;
pub use line::{Baud, Flow, Framing, Line, Parity};
pub use line_test::LineTest;
pub use model::{Medium, Model};

use super::keyboard::{Action, Keyboard, Local};
use super::pane::Pane;
use super::{Device, Keystroke};
use crate::machine::game::Cue;
use crate::machine::picture::{HotSpot, Point};
use crate::machine::seat::{Abilities, Activity, Command, Key, Output, Scene};
use decoder::{Decoder, Report};
use paper::Paper;
use screen::Layout;
use video::{Target, Video};

static SPEC: LazyLock<Spec> = LazyLock::new(|| super::built_in(include_str!("../../../hw/tty.toml")));

/// How far ahead of the line the system is fed: enough to keep it busy, and little enough to obey XOFF.
const LEAD: Duration = Duration::from_millis(6);
const MOST_AHEAD: u32 = 16;

#[derive(Deserialize)]
struct Spec {
    stand_ins: BTreeMap<char, char>,
    paper_legend: super::Legend,
    #[serde(flatten)]
    keyboard: Keyboard,
}

/// What turns the machine's output into bytes, for the two kinds of terminal.
enum Renderer {
    Video { video: Box<Video>, pane: Pane, layout: Layout },
    Paper(Paper),
}

/// Our side of a terminal: what it has been sent, and what it has still to be sent.
pub struct Tty {
    model: Model,
    /// None where bytes take no time, as in a terminal emulator.
    line: Option<Line>,
    renderer: Renderer,
    decoder: Decoder,
    /// The rest of the sequence that is being sent.
    sending: VecDeque<u8>,
    /// When the line will have carried all that it has been given.
    line_free_at: Duration,
    /// XOFF has been received.
    stopped: bool,
    after_escape: bool,
    key_pressed: bool,
    bell_due: bool,
    /// What can be clicked on a video terminal, in columns and rows.
    hot_spots: Vec<HotSpot>,
    /// The column and row of the mouse, once the terminal has reported it.
    pointer: Option<Point>,
}

impl Tty {
    pub fn new(model: Model, line: Option<Line>) -> Self {
        let mut tty = Self {
            decoder: Decoder::new(&model, line.map_or(Duration::ZERO, |line| line.character_time())),
            renderer: Renderer::Paper(Paper::new()),
            model,
            line,
            sending: VecDeque::new(),
            line_free_at: Duration::ZERO,
            stopped: false,
            after_escape: false,
            key_pressed: false,
            bell_due: false,
            hot_spots: Vec::new(),
            pointer: None,
        };
        tty.resize(0, 0);
        tty
    }

    /// Takes the size that the system reports. A serial login reports 0, which leaves the model's own.
    pub fn resize(&mut self, rows: usize, columns: usize) {
        let (rows, columns) =
            if rows == 0 || columns == 0 { (self.model.rows, self.model.columns) } else { (rows, columns) };
        let layout = Layout::new(rows.clamp(2, 200), columns.clamp(2, 400));
        if self.model.display == Medium::Video {
            let pane = if let Renderer::Video { pane, .. } = &mut self.renderer {
                std::mem::take(pane)
            } else {
                Pane::default()
            };
            self.renderer = Renderer::Video { video: Box::new(Video::new(layout.rows, layout.columns)), pane, layout };
        }
    }

    /// Forgets the terminal's state, and sends everything that it should be showing.
    pub fn start_over(&mut self) {
        self.stopped = false;
        match &mut self.renderer {
            Renderer::Video { video, .. } => video.start_over(),
            Renderer::Paper(paper) => paper.start_over(),
        }
    }

    /// The keys and clicks in what the terminal has sent. A click is on what the screen shows as it arrives.
    pub fn decode(&mut self, bytes: &[u8], now: Duration) -> Vec<Keystroke> {
        let mut strokes = Vec::new();
        for report in self.decoder.decode(bytes, now) {
            match report {
                Report::Key(stroke) => strokes.push(stroke),
                Report::Hover(at) => {
                    self.pointer = Some(at);
                    self.highlight();
                }
                Report::Press(at) => {
                    strokes.extend(HotSpot::at(&self.hot_spots, at).map(|spot| Keystroke::Click(spot.name.clone())));
                }
            }
        }
        strokes
    }

    fn highlight(&mut self) {
        if let Renderer::Video { video, .. } = &mut self.renderer {
            video.highlight(self.pointer.and_then(|at| HotSpot::at(&self.hot_spots, at)).map(|spot| spot.area));
        }
    }

    /// When a key's unfinished sequence must be given up.
    pub fn decoding_deadline(&self) -> Option<Duration> {
        self.decoder.next_wake()
    }

    pub fn hot_spots(&self) -> &[HotSpot] {
        &self.hot_spots
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// What the terminal shows once it has had the bytes so far.
    pub fn text(&self) -> String {
        match &self.renderer {
            Renderer::Video { video, .. } => video.shown.text(),
            Renderer::Paper(paper) => paper.sheet.iter().map(|line| format!("{}\n", line.trim_end())).collect(),
        }
    }

    /// The bytes that the line has room for now.
    pub fn transmit(&mut self, now: Duration) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.line_free_at = self.line_free_at.max(now);
        while !self.stopped && self.line_free_at <= now + self.lead() {
            if let Some(byte) = self.sending.pop_front() {
                bytes.push(byte);
                self.line_free_at += self.character_time();
            } else if let Some(sequence) = self.next_sequence() {
                self.sending = sequence.into();
            } else {
                break;
            }
        }
        bytes
    }

    /// The bytes that leave the terminal in order, whatever has not been sent.
    pub fn finish(&mut self) -> Vec<u8> {
        let target = Target { model: &self.model, line: self.line.as_ref() };
        let last = match &mut self.renderer {
            Renderer::Video { video, .. } => video.finish(target),
            Renderer::Paper(paper) => paper.finish(target),
        };
        self.sending.drain(..).chain(last).collect()
    }

    /// The bytes that leave the terminal in order when nothing is known of its state.
    pub fn reset_codes(&self) -> Vec<u8> {
        let codes = &self.model.codes;
        [&codes.setup, &codes.finish, &codes.newline]
            .into_iter()
            .flat_map(|code| code.bytes(self.line.as_ref()))
            .collect()
    }

    fn character_time(&self) -> Duration {
        self.line.map_or(Duration::ZERO, |line| line.character_time())
    }

    fn lead(&self) -> Duration {
        LEAD.min(self.character_time() * MOST_AHEAD)
    }

    fn next_sequence(&mut self) -> Option<Vec<u8>> {
        let target = Target { model: &self.model, line: self.line.as_ref() };
        match &mut self.renderer {
            _ if std::mem::take(&mut self.bell_due) => Some(self.model.codes.bell.bytes(target.line)),
            Renderer::Video { video, .. } => video.next(target),
            Renderer::Paper(paper) => paper.next(target),
        }
    }

    fn act_locally(&mut self, action: Local) {
        match (action, &mut self.renderer) {
            (Local::Escape, _) => self.after_escape = true,
            (Local::Hold, _) => self.stopped = true,
            (Local::Release, _) => self.stopped = false,
            (Local::Redraw, _) => self.start_over(),
            (Local::Discard, Renderer::Paper(paper)) => {
                paper.discard();
                paper.receive(&Output::Line("↑O".to_owned()));
            }
            _ => {}
        }
    }
}

impl Device for Tty {
    fn abilities(&self) -> Abilities {
        let (columns, screen) = match &self.renderer {
            Renderer::Video { layout, .. } => (layout.columns, Some(layout.text_rows())),
            Renderer::Paper(_) => (self.model.columns, None),
        };
        let spelling = self.model.spelling();
        let is_printing = matches!(&self.renderer, Renderer::Paper(paper) if paper.has_backlog());
        let mut key_names = SPEC.keyboard.key_names();
        // Where ↑ is drawn as an arrow, it would be read as the arrow key.
        if self.model.unicode {
            for (_, name) in &mut key_names {
                *name = name.replace('↑', "^");
            }
        }
        Abilities { columns, screen, has_page_printer: false, has_keypad: false, is_printing, spelling, key_names }
    }

    fn press(&mut self, stroke: &Keystroke, _: Duration) -> Option<Key> {
        let action = SPEC.keyboard.action(stroke);
        if let Some(Action::Local(action)) = action {
            self.act_locally(action);
        }
        let key = action.map_or_else(|| stroke.unbound_key(), Action::key)?;
        self.key_pressed = true;
        // Someone who hit control-S by mistake gets out with the key that they would try next.
        self.stopped &= key != Key::Command(Command::Monitor);
        let half_duplex = self.line.is_some_and(|line| line.half_duplex);
        match (&mut self.renderer, stroke) {
            (Renderer::Video { video, .. }, _) if half_duplex => video.note_local_echo(),
            (Renderer::Paper(paper), Keystroke::Char(c)) if half_duplex => paper.note_local_echo(self.model.glyph(*c)),
            _ => {}
        }
        let turned_page = if let Renderer::Paper(paper) = &mut self.renderer { paper.turn_page() } else { false };
        match (std::mem::take(&mut self.after_escape), &key) {
            (true, Key::Char('I' | 'i')) => Some(Key::Command(Command::Interrupt)),
            _ if turned_page && key.is_space_or_return() => None,
            _ => Some(key),
        }
    }

    fn receive(&mut self, output: &Output) {
        match (output, &mut self.renderer) {
            (Output::Sound(cue), _) => self.bell_due |= *cue != Cue::Step,
            (_, Renderer::Video { pane, .. }) => pane.receive(output),
            (_, Renderer::Paper(paper)) => paper.receive(output),
        }
    }

    fn show(&mut self, scene: &Scene, _: Duration) {
        let echoed = std::mem::take(&mut self.key_pressed) && !scene.open_line.typed.is_empty();
        match &mut self.renderer {
            Renderer::Video { video, pane, layout } => {
                let (mut grid, cursor) = layout.compose(scene, pane, self.model.spelling());
                self.hot_spots = std::mem::take(&mut grid.hot_spots);
                for row in 0..grid.rows() {
                    for cell in grid.row_mut(row) {
                        *cell = self.model.cell(*cell);
                    }
                }
                video.want(grid, Some(cursor).filter(|_| scene.activity != Activity::Running || echoed), echoed);
                self.highlight();
            }
            Renderer::Paper(paper) => paper.show(&scene.open_line),
        }
    }

    fn next_wake(&self) -> Option<Duration> {
        let up_to_date = match &self.renderer {
            Renderer::Video { video, .. } => video.is_up_to_date(),
            Renderer::Paper(paper) => paper.is_up_to_date(),
        };
        let idle = self.stopped || up_to_date && self.sending.is_empty() && !self.bell_due;
        (!idle).then(|| self.line_free_at.saturating_sub(self.lead() / 2))
    }
}
