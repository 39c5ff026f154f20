//! A terminal at the end of a line: a byte stream each way, shaped by a model from `hw/terminals`.
//!
//! Output is made only as fast as the line can carry it, so nothing waits in the system's buffers where ↑C or XOFF
//! could not reach it.

mod appearance;
mod codes;
mod decoder;
mod echo;
mod emulated;
mod line;
mod line_test;
mod mirror;
mod model;
mod paper;
pub mod probe;
mod renderer;
mod screen;
mod scroll;
mod sequences;
mod sixel_picture;
mod sixel_query;
mod tektronix;
mod terminfo;
mod video;
mod wide;

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

pub use echo::Echo;
pub use emulated::EmulatedTerminal;
pub use line::{Baud, Flow, Framing, Line, Parity};
pub use line_test::LineTest;
pub use mirror::PixelScreen;
pub use model::{Medium, Model};
pub use sixel_query::{SIXEL_QUERY, SixelAnswer};
pub use terminfo::Entry;

use super::keyboard::{Action, Keyboard, Local};
use super::{Device, Display, Keystroke};
use crate::machine::game::Cue;
use crate::machine::picture::{HotSpot, Point};
use crate::machine::seat::{Abilities, Command, Key, Output, Scene};
use decoder::{Decoder, Report};
use mirror::Mirror;
use model::{COLUMNS, ROWS};
use renderer::Renderer;
use sixel_picture::SixelPicture;
use tektronix::CrosshairInput;
use video::Target;

static SPEC: LazyLock<Spec> = LazyLock::new(|| super::built_in(include_str!("../../../hw/tty.toml")));

/// Paper that takes longer than this for a character, as it does below 1200 baud, is slow.
const SLOW_CHARACTER: Duration = Duration::from_millis(10);
/// How long the next byte of a crosshair's report may take, on top of a few character times.
const REPORT_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
struct Spec {
    stand_ins: BTreeMap<char, char>,
    paper_legend: super::Legend,
    #[serde(flatten)]
    keyboard: Keyboard,
}

/// How far output may run ahead of what the line has carried: a time or a number of characters, whichever is less.
#[derive(Clone, Copy)]
pub struct Lead {
    time: Duration,
    characters: u32,
}

impl Lead {
    /// Enough to keep a port busy, and little enough to obey XOFF.
    const PORT: Self = Self { time: Duration::from_millis(6), characters: 16 };
    /// A network delays XOFF by more than this anyway, and each write costs a packet.
    pub const NETWORK: Self = Self { time: Duration::from_millis(40), characters: 512 };
}

/// Whether pictures are sent in vectors or sixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Graphics {
    /// Where the model has them, or the terminal reports them
    Auto,
    /// The same, and also in scripts and on a terminal that does not report its sixel
    On,
    /// Never
    Off,
}

impl Graphics {
    pub fn applied_to(self, model: Model) -> Model {
        if self == Self::Off { model.without_pictures() } else { model }
    }
}

/// The character that stands for this one where there is only ASCII, if any does.
pub fn ascii_for(c: char) -> Option<char> {
    static PLAIN: LazyLock<Model> = LazyLock::new(Model::dumb);
    Some(PLAIN.glyph(c)).filter(|&glyph| glyph != '?' || c == '?')
}

/// Our side of a terminal: what it has been sent, and what it has still to be sent.
pub struct Tty {
    model: Model,
    /// The columns that the model has of its own. Paper keeps to fewer on a narrower console.
    carriage: usize,
    /// None where bytes take no time, as in a terminal emulator.
    line: Option<Line>,
    renderer: Renderer,
    decoder: Decoder,
    /// The rest of the sequence that is being sent.
    sending: VecDeque<u8>,
    /// When the line will have carried all that it has been given.
    line_free_at: Duration,
    pub lead: Lead,
    /// XOFF has been received.
    stopped: bool,
    after_escape: bool,
    key_pressed: bool,
    bell_due: bool,
    /// What can be clicked on a video terminal, in columns and rows, or picked on a storage tube, in its points.
    hot_spots: Vec<HotSpot>,
    /// The column and row of the mouse, once the terminal has reported it.
    pointer: Option<Point>,
    pub sixel_answer: SixelAnswer,
}

impl Tty {
    pub fn new(mut model: Model, line: Option<Line>) -> Self {
        if line.is_some_and(|line| line.framing.data_bits == 7) {
            model.keep_to_ascii_codes();
        }
        Self {
            decoder: Decoder::new(&model, line),
            renderer: Renderer::new(&model, model.rows, model.columns),
            carriage: model.columns,
            model,
            line,
            sending: VecDeque::new(),
            line_free_at: Duration::ZERO,
            lead: Lead::PORT,
            stopped: false,
            after_escape: false,
            key_pressed: false,
            bell_due: false,
            hot_spots: Vec::new(),
            pointer: None,
            sixel_answer: SixelAnswer::default(),
        }
    }

    /// Takes the size that the system reports. A serial login reports 0, which leaves the model's own.
    pub fn resize(&mut self, rows: usize, columns: usize) {
        if self.model.display == Medium::Paper {
            // Many consoles start a new line by themselves after a character in the last column.
            let is_narrower = (1..self.carriage).contains(&columns);
            self.model.columns = if is_narrower { (columns - 1).max(1) } else { self.carriage };
        }
        let (rows, columns) =
            if rows == 0 || columns == 0 { (self.model.rows, self.model.columns) } else { (rows, columns) };
        if let Renderer::Video(before) = &mut self.renderer {
            let pane = std::mem::take(&mut before.pane);
            self.renderer = Renderer::new(&self.model, rows.clamp(2, *ROWS.end()), columns.clamp(2, *COLUMNS.end()));
            if let Renderer::Video(screen) = &mut self.renderer {
                screen.pane = pane;
            }
        }
    }

    pub fn is_emulator(&self) -> bool {
        self.model.is_emulator()
    }

    /// Shows an emulated display on this terminal, in place of its own layout.
    pub fn mirror(&mut self, display: Box<dyn Display>, screen: PixelScreen) {
        self.renderer = Renderer::Mirror(Box::new(Mirror::new(display, screen)));
    }

    /// Lays a display out again for a terminal that has changed its size.
    pub fn resize_pixels(&mut self, screen: PixelScreen) {
        let text = Renderer::new(&self.model, self.model.rows, self.model.columns);
        match std::mem::replace(&mut self.renderer, text) {
            Renderer::Mirror(mirror) => self.mirror(mirror.display, screen),
            other => self.renderer = other,
        }
    }

    /// When the scene must be shown again, though it has not changed.
    pub fn next_show(&self) -> Option<Duration> {
        if let Renderer::Mirror(mirror) = &self.renderer { mirror.next_show() } else { None }
    }

    /// Forgets the terminal's state, and sends everything that it should be showing.
    pub fn start_over(&mut self) {
        self.stopped = false;
        self.renderer.start_over();
    }

    /// The keys and clicks in what the terminal has sent. A click is on what the screen shows as it arrives.
    pub fn decode(&mut self, bytes: &[u8], now: Duration) -> Vec<Keystroke> {
        let mut strokes = Vec::new();
        for report in self.reports(bytes, now) {
            match report {
                Report::Key(stroke) => strokes.push(stroke),
                Report::Reply(reply) => self.sixel_answer.note(&reply),
                Report::Hover(at) => {
                    self.pointer = Some(at);
                    self.highlight();
                }
                Report::Press(at) => {
                    let spot = match &self.renderer {
                        Renderer::Mirror(mirror) => mirror.spot_at(at),
                        _ => HotSpot::at(&self.hot_spots, at).cloned(),
                    };
                    strokes.extend(spot.map(|spot| Keystroke::Click(spot.name)));
                }
            }
        }
        strokes
    }

    fn reports(&mut self, bytes: &[u8], now: Duration) -> Vec<Report> {
        let patience = REPORT_PATIENCE + 4 * self.character_time();
        let Renderer::Storage(tube) = &mut self.renderer else { return self.decoder.decode(bytes, now) };
        let mut reports = if bytes.is_empty() { self.decoder.decode(bytes, now) } else { Vec::new() };
        for received in tube.crosshair.receive(bytes, now, patience) {
            match received {
                CrosshairInput::Typed(byte) => reports.extend(self.decoder.decode(&[byte], now)),
                CrosshairInput::Picked(at) => reports.push(Report::Press(at)),
            }
        }
        reports
    }

    fn highlight(&mut self) {
        match &mut self.renderer {
            Renderer::Video(screen) => {
                screen
                    .video
                    .highlight(self.pointer.and_then(|at| HotSpot::at(&self.hot_spots, at)).map(|spot| spot.area));
            }
            Renderer::Mirror(mirror) => mirror.hover(self.pointer),
            Renderer::Paper(_) | Renderer::Storage(_) => {}
        }
    }

    /// When a key's unfinished sequence must be given up.
    pub fn decoding_deadline(&self) -> Option<Duration> {
        let report = if let Renderer::Storage(tube) = &self.renderer { tube.crosshair.deadline() } else { None };
        report.into_iter().chain(self.decoder.next_wake()).min()
    }

    pub fn hot_spots(&self) -> &[HotSpot] {
        &self.hot_spots
    }

    pub fn is_half_duplex(&self) -> bool {
        self.line_or_usual().half_duplex
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// What the terminal shows once it has had the bytes so far.
    pub fn text(&self) -> String {
        self.renderer.text()
    }

    /// A video terminal's cells, and where its cursor is to be left.
    #[cfg(all(test, target_os = "linux"))]
    pub fn cells(&self) -> Option<(&crate::machine::picture::Grid, Option<crate::machine::picture::Place>)> {
        let Renderer::Video(screen) = &self.renderer else { return None };
        Some((&screen.video.shown, screen.video.wanted_cursor))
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
        self.sending.drain(..).chain(self.renderer.finish(target)).collect()
    }

    /// The bytes that leave the terminal in order when nothing is known of its state.
    pub fn reset_codes(&self) -> Vec<u8> {
        let codes = &self.model.codes;
        [&codes.setup, &codes.finish, &codes.newline]
            .into_iter()
            .flat_map(|code| code.bytes(self.line.as_ref()))
            .chain(if self.model.is_emulator() { super::sixel::SHOW_CURSOR.to_vec() } else { Vec::new() })
            .collect()
    }

    pub fn character_time(&self) -> Duration {
        self.line.map_or(Duration::ZERO, |line| line.character_time())
    }

    /// The line's settings, or the model's usual ones where bytes take no time.
    fn line_or_usual(&self) -> Line {
        self.line.unwrap_or(self.model.line)
    }

    fn lead(&self) -> Duration {
        self.lead.time.min(self.character_time() * self.lead.characters)
    }

    fn next_sequence(&mut self) -> Option<Vec<u8>> {
        let target = Target { model: &self.model, line: self.line.as_ref() };
        // A bell would take a Tektronix's crosshair away.
        let is_pointing = matches!(&self.renderer, Renderer::Storage(tube) if tube.crosshair.is_shown());
        if std::mem::take(&mut self.bell_due) && !is_pointing {
            return Some(self.model.codes.bell.bytes(target.line));
        }
        self.renderer.next(target)
    }

    fn act_locally(&mut self, action: Local) {
        match (action, &mut self.renderer) {
            (Local::Escape, _) => self.after_escape = true,
            (Local::Hold, _) => self.stopped = true,
            (Local::Release, _) => self.stopped = false,
            (Local::Redraw, _) => self.start_over(),
            (Local::Discard, Renderer::Paper(paper)) => {
                paper.discard();
                paper.receive(&Output::Line("↑O".into()));
            }
            _ => {}
        }
    }
}

impl Device for Tty {
    fn abilities(&self) -> Abilities {
        if let Renderer::Mirror(mirror) = &self.renderer {
            return mirror.display.abilities();
        }
        let (columns, screen) = self.renderer.room(&self.model);
        let can_erase = matches!(self.renderer, Renderer::Video(_));
        let can_animate = matches!(&self.renderer, Renderer::Video(screen) if screen.picture.is_none());
        let spelling = self.model.spelling();
        let is_printing = matches!(&self.renderer, Renderer::Paper(paper) if paper.has_backlog());
        let is_slow_paper = screen.is_none() && self.line_or_usual().character_time() > SLOW_CHARACTER;
        let mut key_names = SPEC.keyboard.key_names();
        // Where ↑ is drawn as an arrow, it would be read as the arrow key.
        if self.model.unicode {
            for (_, name) in &mut key_names {
                *name = name.replace('↑', "^");
            }
        }
        Abilities {
            columns,
            screen,
            can_erase,
            can_animate,
            has_page_printer: false,
            has_keypad: false,
            is_printing,
            is_slow_paper,
            character_time: self.character_time(),
            spelling,
            key_names,
        }
    }

    fn press(&mut self, stroke: &Keystroke, now: Duration) -> Option<Key> {
        let action = SPEC.keyboard.action(stroke);
        if let Renderer::Mirror(mirror) = &mut self.renderer
            && action != Some(Action::Local(Local::Redraw))
        {
            return mirror.display.press(stroke, now);
        }
        if let Some(Action::Local(action)) = action {
            self.act_locally(action);
        }
        let key = action.map_or_else(|| stroke.unbound_key(), Action::key)?;
        self.key_pressed = true;
        if key == Key::Command(Command::Monitor)
            && !self.sending.is_empty()
            && let Renderer::Video(screen) = &mut self.renderer
            && screen.picture.as_mut().is_some_and(SixelPicture::abandon_image)
        {
            self.sending = super::sixel::END_OF_IMAGE.iter().copied().collect();
        }
        // Someone who hit control-S by mistake gets out with the key that they would try next.
        // Where the terminal never sends XOFF itself, any key will do.
        self.stopped &= key != Key::Command(Command::Monitor) && self.line_or_usual().flow == Flow::XonXoff;
        let half_duplex = self.line.is_some_and(|line| line.half_duplex);
        match (&mut self.renderer, stroke) {
            (Renderer::Video(screen), _) if half_duplex => screen.video.note_local_echo(),
            (Renderer::Storage(tube), Keystroke::Char(c)) if half_duplex => tube.note_key(Some(self.model.glyph(*c))),
            (Renderer::Storage(tube), _) => tube.note_key(None),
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
        match output {
            Output::Sound(cue) => self.bell_due |= *cue != Cue::Step,
            _ => self.renderer.receive(output),
        }
    }

    fn show(&mut self, scene: &Scene, now: Duration) {
        let echoed = std::mem::take(&mut self.key_pressed) && !scene.open_line.typed.is_empty();
        let target = Target { model: &self.model, line: self.line.as_ref() };
        self.hot_spots = self.renderer.show(scene, target, echoed, now);
        self.highlight();
    }

    fn next_wake(&self) -> Option<Duration> {
        let idle = self.stopped || self.renderer.is_up_to_date() && self.sending.is_empty() && !self.bell_due;
        (!idle).then(|| self.line_free_at.saturating_sub(self.lead() / 2))
    }
}
