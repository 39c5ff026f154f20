//! A terminal for those who have none: it shows what the real one would, as the bytes reach it.

mod front;
mod noises;
mod offers;
mod platen;
mod roll;
mod stationery;
mod stencil;
mod storage;
mod tube;

use std::sync::LazyLock;
use std::time::Duration;

use super::paper::Paper;
use super::sixel_picture::SixelPicture;
use super::{Baud, Line, Medium, Model, Renderer, SPEC, Tty};
use crate::devices::{Device, Display, Font, Frame, Keystroke, Legend, Look, Sound, Tube, TubeKind};
use crate::machine::picture::{HotSpot, Rgb, Size, point, rect};
use crate::machine::seat::{Abilities, Activity, Key, Output, Scene};
use front::{Contents, Front, MORE_CHOICES};
use noises::Noises;
use offers::{Offer, Offers};
use roll::{RollPainter, View};
use storage::StorageScreen;
use tube::TubePainter;

static PAPER_LEGEND: LazyLock<Legend> = LazyLock::new(|| [&SPEC.keyboard.legend[..], &SPEC.paper_legend].concat());

/// The hot spots of the terminal's own keys.
const HURRY: &str = "hurry";
const WIND_BACK: &str = "wind-back";
const WIND_ON: &str = "wind-on";
const NEW_PAGE: &str = "new-page";

const HURRIED_BAUD: i64 = 4800;
const LINES_A_NOTCH: isize = 3;
/// How far back on the paper a button's words may be.
const LINES_SEARCHED: usize = 30;
/// The height of the front in a screenshot of the sharp look, which has no buttons.
const BARE_FRONT: i32 = 70;

/// What draws the terminal, in the present look.
enum Painter {
    Tube(TubePainter),
    Roll(RollPainter),
}

/// A terminal model with its picture and its sounds, for a window or a script.
pub struct EmulatedTerminal {
    tty: Tty,
    /// The line as it is when the printing is not being hurried.
    line: Option<Line>,
    look: Look,
    painter: Painter,
    /// What a Tektronix that draws vectors has made of its bytes.
    storage: Option<StorageScreen>,
    noises: Noises,
    offers: Offers,
    choice_pages_turned: usize,
    /// How many lines the paper has been wound back.
    wound_back: usize,
    is_hurried: bool,
    changed: bool,
}

impl Painter {
    fn new(model: &Model, look: Look) -> Self {
        match model.display {
            Medium::Paper => Self::Roll(RollPainter::new(model, look)),
            Medium::Video | Medium::Storage => Self::Tube(TubePainter::new(model, look)),
        }
    }
}

impl EmulatedTerminal {
    pub fn new(model: Model, line: Option<Line>) -> Self {
        // Nothing here prints its own keys.
        let line = line.map(|line| Line { half_duplex: false, ..line });
        let mut tty = Tty::new(model, line);
        let mut storage = None;
        if let Renderer::Storage(tube) = &mut tty.renderer {
            tube.hints_at_crosshair = false;
            storage = Some(StorageScreen::new(tty.model.phosphor));
        }
        Self {
            line,
            storage,
            look: Look::Sharp,
            painter: Painter::new(&tty.model, Look::Sharp),
            noises: Noises::new(&tty.model),
            tty,
            offers: Offers::default(),
            choice_pages_turned: 0,
            wound_back: 0,
            is_hurried: false,
            changed: true,
        }
    }

    /// Returns whether anything was sent.
    fn carry(&mut self, now: Duration) -> bool {
        let bell_was_due = self.tty.bell_due;
        let bytes = self.tty.transmit(now);
        if bell_was_due && !self.tty.bell_due {
            self.noises.ring_bell();
        }
        if bytes.is_empty() {
            return false;
        }
        self.noises.receive(&bytes, now);
        if let Some(storage) = &mut self.storage {
            storage.receive(&bytes, now);
        }
        self.wound_back = 0;
        self.changed = true;
        true
    }

    /// What has been printed, unless this is a video terminal.
    fn paper(&self) -> Option<&Paper> {
        if let Renderer::Paper(paper) = &self.tty.renderer { Some(paper) } else { None }
    }

    fn sixel_picture(&self) -> Option<&SixelPicture> {
        if let Renderer::Video(screen) = &self.tty.renderer { screen.picture.as_ref() } else { None }
    }

    /// Deals with a key that works the paper. Returns whether it was one.
    fn handle_paper_key(&mut self, name: &str) -> bool {
        let Painter::Roll(roll) = &self.painter else { return false };
        let in_view = roll.lines_in_view(Front::height(roll.size.width));
        let page = in_view.saturating_sub(2).max(1) as isize;
        let lines = match name {
            "F9" | HURRY => {
                self.hurry(!self.is_hurried);
                return true;
            }
            "WheelUp" => LINES_A_NOTCH,
            "WheelDown" => -LINES_A_NOTCH,
            "PageUp" | WIND_BACK => page,
            "PageDown" | WIND_ON => -page,
            _ => return false,
        };
        let most = self.paper().map_or(0, |paper| paper.sheet.len().saturating_sub(in_view / 2 + 1));
        self.wound_back = self.wound_back.saturating_add_signed(lines).min(most);
        self.changed = true;
        true
    }

    /// Raises the line's speed, or puts it back.
    fn hurry(&mut self, is_hurried: bool) {
        let Some((line, fast)) = self.line.zip(Baud::try_from(HURRIED_BAUD).ok()) else { return };
        if is_hurried != self.is_hurried {
            let is_faster = is_hurried && fast.bits_per_second() > line.baud.bits_per_second();
            self.tty.line = Some(if is_faster { Line { baud: fast, ..line } } else { line });
            // Fill that was counted for one speed would take far too long at the other.
            self.tty.sending.retain(|&byte| byte != line.pad);
            self.is_hurried = is_hurried;
            self.changed = true;
        }
    }

    /// The buttons of a terminal that shows no picture, at the foot of its panel.
    fn front(&self) -> Option<Front> {
        let paper = self.paper()?;
        let (area, keys) = match &self.painter {
            Painter::Roll(RollPainter { size, .. }) => {
                let height = Front::height(size.width);
                let keys = vec![
                    Offer { is_lit: self.is_hurried, ..Offer::new(HURRY, "F9 hurry") },
                    Offer::new(WIND_BACK, "PgUp wind back"),
                    Offer { is_lit: self.wound_back > 0, ..Offer::new(WIND_ON, "PgDn") },
                ];
                (rect(0, size.height - height, size.width, height), keys)
            }
            Painter::Tube(tube) => {
                let Size { width, height } = tube.size();
                let new_page = Offer { is_lit: true, ..Offer::new(NEW_PAGE, "SPACE new page") };
                (rect(0, height, width, Front::height(width)), Vec::from_iter(paper.is_page_full().then_some(new_page)))
            }
        };
        let contents = Contents { keys, offers: &self.offers, pages_turned: self.choice_pages_turned };
        Some(Front::new(&self.tty.model, self.look, area, contents))
    }

    /// The tube, or the paper above a front of this height.
    fn picture(&self, front: impl FnOnce(i32) -> i32) -> Frame {
        if let Some(storage) = &self.storage {
            return storage.frame();
        }
        match (&self.painter, &self.tty.renderer) {
            (Painter::Tube(tube), Renderer::Video(screen)) => tube.video(screen),
            (Painter::Tube(tube), Renderer::Paper(paper)) => tube.storage(paper),
            (Painter::Roll(roll), Renderer::Paper(paper)) => {
                // The paper moves at the line feed, which follows the carriage return.
                let is_feed_due = self.tty.sending.contains(&b'\n');
                let wound_back = self.wound_back + usize::from(is_feed_due);
                roll.paint(paper, View { front: front(roll.size.width), wound_back })
            }
            _ => unreachable!("both follow from the model's display"),
        }
    }

    fn take_offers(&mut self, scene: &Scene) {
        let Some(paper) = self.paper() else { return };
        let is_printed = |text: &str| {
            let shown: String = text.chars().map(|c| self.tty.model.glyph(c)).collect();
            paper.sheet.iter().rev().take(LINES_SEARCHED).any(|line| line.contains(&shown))
        };
        let offers = Offers::of(scene, is_printed);
        if offers != self.offers {
            if offers.choices.first() != self.offers.choices.first() {
                self.choice_pages_turned = 0;
            }
            self.offers = offers;
            self.changed = true;
        }
    }
}

impl Device for EmulatedTerminal {
    fn abilities(&self) -> Abilities {
        self.tty.abilities()
    }

    fn press(&mut self, stroke: &Keystroke, now: Duration) -> Option<Key> {
        match stroke {
            Keystroke::Named(name) | Keystroke::Click(name) if self.handle_paper_key(name) => return None,
            Keystroke::Click(name) if name == MORE_CHOICES => {
                self.choice_pages_turned += 1;
                self.changed = true;
                return None;
            }
            Keystroke::Click(name) if name == NEW_PAGE => return self.tty.press(&Keystroke::Char(' '), now),
            Keystroke::Named(name) if name.starts_with("Wheel") => {}
            Keystroke::Char(_) | Keystroke::Named(_) => self.noises.press_key(now),
            _ => {}
        }
        self.changed |= std::mem::take(&mut self.wound_back) > 0;
        match stroke {
            Keystroke::Char(c) if !self.tty.model.lower_case => {
                self.tty.press(&Keystroke::Char(c.to_ascii_uppercase()), now)
            }
            _ => self.tty.press(stroke, now),
        }
    }

    fn receive(&mut self, output: &Output) {
        self.tty.receive(output);
    }

    fn show(&mut self, scene: &Scene, now: Duration) {
        // The line has gone on carrying bytes since the last look, however long ago that was.
        while self.tty.next_wake().is_some_and(|wake| wake < now && self.carry(wake)) {}
        self.tty.show(scene, now);
        self.carry(now);
        if self.tty.next_wake().is_none() && scene.activity != Activity::Running {
            self.hurry(false);
        }
        self.take_offers(scene);
        self.changed |= self.storage.as_mut().is_some_and(|storage| storage.advance(now));
    }

    fn next_wake(&self) -> Option<Duration> {
        self.tty.next_wake().into_iter().chain(self.storage.as_ref().and_then(StorageScreen::next_wake)).min()
    }
}

impl Display for EmulatedTerminal {
    fn text(&self) -> String {
        self.tty.text()
    }

    fn screen(&self) -> Frame {
        if self.tty.model.display == Medium::Paper && self.look == Look::Period {
            return self.panel();
        }
        let mut frame = self.picture(|_| BARE_FRONT);
        if self.tty.model.display == Medium::Paper {
            let plate = format!("{}   ↑G HELP   ↑C STOP", self.tty.model.description.to_uppercase());
            let at = point(stationery::MARGIN, frame.size.height - BARE_FRONT + 28);
            frame.text(at, 1, &plate, Font::printer(), Rgb(170, 165, 150));
        }
        frame
    }

    fn panel(&self) -> Frame {
        let mut frame = self.picture(Front::height);
        if let Some(front) = self.front() {
            // A storage tube's buttons are added below its text.
            frame.size.height = front.area.y + front.area.height;
            frame.pixels.resize((frame.size.width * frame.size.height) as usize, 0);
            front.paint(&mut frame);
        }
        frame
    }

    fn clickable_names(&self) -> Vec<String> {
        let in_view = self.hot_spots().into_iter().map(|spot| spot.name);
        in_view.chain(self.offers.choices.iter().map(|offer| offer.name.clone())).collect()
    }

    fn hot_spots(&self) -> Vec<HotSpot> {
        match (self.front(), &self.painter) {
            (Some(front), _) => front.hot_spots(),
            _ if self.storage.is_some() => {
                let corner = point(storage::MARGIN, storage::MARGIN);
                self.tty.hot_spots().iter().map(|spot| spot.placed(corner, Size::PIXEL)).collect()
            }
            (None, Painter::Tube(tube)) => {
                let in_pixels = |spot: &HotSpot| HotSpot::new(&spot.name, tube.pixels_of(spot.area));
                let in_picture = self.sixel_picture().map_or(Vec::new(), SixelPicture::hot_spots);
                let in_picture = in_picture.iter().map(|spot| spot.placed(tube.corner(), Size::PIXEL));
                in_picture.chain(self.tty.hot_spots().iter().map(in_pixels)).collect()
            }
            (None, Painter::Roll(_)) => Vec::new(),
        }
    }

    fn tube(&self) -> Option<Tube> {
        let Painter::Tube(tube) = &self.painter else { return None };
        let kind = if self.tty.model.display == Medium::Storage { TubeKind::Storage } else { TubeKind::Monochrome };
        let Size { width, height } = if self.storage.is_some() { storage::SIZE } else { tube.size() };
        let buttons = self.paper().map_or(0, |_| Front::height(width));
        let area = rect(0, 0, width, height + buttons);
        Some(Tube { area, scan_lines: tube.scan_lines(area.height), kind })
    }

    fn set_look(&mut self, look: Look) {
        self.look = look;
        self.painter = Painter::new(&self.tty.model, look);
        self.changed = true;
    }

    fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        self.noises.take()
    }

    fn legend(&self) -> &'static Legend {
        if self.tty.model.display == Medium::Paper { &PAPER_LEGEND } else { &SPEC.keyboard.legend }
    }
}
