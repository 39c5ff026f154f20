//! A device in a window.

mod keyboard;
mod overlay;
mod scale;

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::speaker::Speaker;
use super::{DeviceChoice, DeviceSwitcher, Host, Runtime};
use crate::devices::{Frame, Keystroke};
use crate::machine::JobId;
use crate::machine::picture::{Rgb, Size, point};
use crate::machine::seat::SeatId;
use crate::machine::text::escape_controls;
use keyboard::Keyboard;
use scale::Placement;

const TITLE: &str = "baudcade";
const SURROUND: Rgb = Rgb(0, 0, 0);
/// Twice the DataDisc's raster in height, and wide enough for the Astrocade with its keypad.
const OPENING_SIZE: Size = Size { width: 1280, height: 960 };
/// minifb cannot wait for an event, so it must be asked, and asking is most of what waiting costs.
const POLL_WHILE_WAITING: Duration = Duration::from_millis(14);
const POLL_WHILE_TYPING: Duration = Duration::from_millis(3);
/// It reports only the mouse button's state, so a quick click needs a quicker look.
const POLL_OVER_KEYS: Duration = Duration::from_millis(1);
/// How long after a key, or the pointer's moving over one, another is likely.
const ALERT: Duration = Duration::from_secs(1);
/// Nor does minifb report being uncovered, so the picture is sent again this often.
const REPAINT: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(15);

/// The host for a window, with its keyboard, mouse and speaker.
pub struct Window {
    job: JobId,
    switcher: DeviceSwitcher,
    window: minifb::Window,
    keyboard: Keyboard,
    speaker: Speaker,
    canvas: Frame,
    /// The panel that the canvas shows, if it shows nothing else.
    painted: Option<Frame>,
    placement: Placement,
    overlay_shown: bool,
    /// The canvas no longer shows the device.
    stale: bool,
    key_pressed: bool,
    typing_until: Duration,
    painted_at: Duration,
    mouse: Mouse,
}

#[derive(Default)]
struct Mouse {
    at: Option<(f32, f32)>,
    down: bool,
    /// Until when a click is likely, because the pointer has just moved over a key or pressed one.
    alert_until: Duration,
}

impl Window {
    /// Whether there seems to be a display to open a window on.
    pub fn is_possible() -> bool {
        let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if cfg!(any(windows, target_os = "macos")) { !set("SSH_TTY") } else { set("DISPLAY") || set("WAYLAND_DISPLAY") }
    }

    pub fn open(choice: DeviceChoice, muted: bool, job: JobId, runtime: &mut Runtime) -> Result<Self> {
        const INSTEAD: &str = "--console plays in this terminal";
        ensure!(Self::is_possible(), "there is no display to open a window on; {INSTEAD}");
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window = minifb::Window::new(TITLE, OPENING_SIZE.width as usize, OPENING_SIZE.height as usize, options)
            .map_err(|fault| anyhow!("cannot open a window ({fault:?}); {INSTEAD}"))?;
        window.set_target_fps(0);
        Ok(Self {
            job,
            switcher: DeviceSwitcher::new(choice, job, &mut runtime.machine),
            keyboard: Keyboard::listen(&mut window),
            window,
            speaker: Speaker::new(muted),
            canvas: Frame::new(Size { width: 0, height: 0 }, SURROUND),
            painted: None,
            placement: Placement::new(OPENING_SIZE, OPENING_SIZE),
            overlay_shown: false,
            stale: true,
            key_pressed: false,
            typing_until: Duration::ZERO,
            painted_at: Duration::ZERO,
            mouse: Mouse::default(),
        })
    }

    fn press(&mut self, runtime: &mut Runtime, stroke: &Keystroke) {
        let overlay_was_shown = std::mem::take(&mut self.overlay_shown);
        self.stale = true;
        self.key_pressed = true;
        self.typing_until = runtime.now() + ALERT;
        match if let Keystroke::Named(name) = stroke { name.as_str() } else { "" } {
            "F1" => self.overlay_shown = !overlay_was_shown,
            "F8" => {
                self.speaker.toggle();
                runtime.notice(format!("The sound is {}.", if self.speaker.muted { "off" } else { "on" }));
            }
            "F12" => runtime.keep_screenshot(self.job, self.switcher.display().screen()),
            "Escape" | "Return" if overlay_was_shown => {}
            _ if overlay_was_shown && *stroke == Keystroke::Char(' ') => {}
            _ => runtime.press(self.switcher.seat(), &mut self.switcher, stroke, runtime.now()),
        }
    }

    fn clicked_key(&mut self, now: Duration) -> Option<Keystroke> {
        let down = self.window.get_mouse_down(MouseButton::Left);
        if down && !self.mouse.down {
            // minifb reads the pointer before the buttons, so it may still have the place from before the click.
            self.window.update();
        }
        let at = self.window.get_unscaled_mouse_pos(MouseMode::Discard);
        let key = at
            .and_then(|(x, y)| self.switcher.display().key_at(self.placement.source_point(point(x as i32, y as i32))));
        let moved = at != self.mouse.at;
        let pressed = down && !self.mouse.down;
        let alert = key.is_some() && (moved || pressed);
        self.mouse = Mouse { at, down, alert_until: if alert { now + ALERT } else { self.mouse.alert_until } };
        key.filter(|_| pressed)
    }

    fn paint(&mut self, size: Size) {
        let panel = self.switcher.display().panel();
        let before = self.painted.take().filter(|before| before.size == panel.size && self.canvas.size == size);
        if before.is_none() {
            self.canvas = Frame::new(size, SURROUND);
            self.placement = Placement::new(panel.size, size);
        }
        self.placement.paint(&panel, before.as_ref(), &mut self.canvas);
        if self.overlay_shown {
            overlay::paint(self.switcher.display().legend(), &mut self.canvas);
        } else {
            self.painted = Some(panel);
        }
    }
}

impl Host for Window {
    fn seat(&self) -> SeatId {
        self.switcher.seat()
    }

    fn read(&mut self, runtime: &mut Runtime) -> Result<()> {
        self.window.update();
        for stroke in self.keyboard.take().into_iter().chain(self.clicked_key(runtime.now())) {
            self.press(runtime, &stroke);
        }
        Ok(())
    }

    fn write(&mut self, runtime: &mut Runtime) -> Result<()> {
        if runtime.machine.is_dirty(self.seat())
            || self.switcher.display().next_wake().is_some_and(|wake| wake <= runtime.now())
        {
            runtime.refresh(self.seat(), &mut self.switcher);
        }
        for sound in self.switcher.display_mut().take_sounds() {
            self.speaker.play(sound);
        }
        if let Some(notice) = runtime.notices().take_latest() {
            self.window.set_title(&format!("{TITLE} - {}", escape_controls(&notice)));
        }
        let (width, height) = self.window.get_size();
        let size = Size { width: width.max(1) as i32, height: height.max(1) as i32 };
        self.stale |= self.switcher.display_mut().take_change() || size != self.canvas.size;
        // A key is shown at once, but an animation no faster than a screen can show it.
        let is_first = self.canvas.pixels.is_empty();
        let wait = if std::mem::take(&mut self.key_pressed) || is_first {
            Duration::ZERO
        } else if self.stale {
            FRAME
        } else {
            REPAINT
        };
        if runtime.now() >= self.painted_at + wait && !self.is_finished() {
            if std::mem::take(&mut self.stale) {
                self.paint(size);
            }
            // A window that has only just appeared may miss the first picture.
            self.painted_at = runtime.now();
            self.stale = is_first;
            let (width, height) = (self.canvas.size.width as usize, self.canvas.size.height as usize);
            self.window.update_with_buffer(&self.canvas.pixels, width, height).map_err(|fault| anyhow!("{fault:?}"))?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        !self.window.is_open() || self.switcher.is_logged_out()
    }

    fn next_wake(&self, runtime: &Runtime) -> Option<Duration> {
        let now = runtime.now();
        let poll = now
            + match (now < self.mouse.alert_until, now < self.typing_until || self.stale) {
                (true, _) => POLL_OVER_KEYS,
                (false, true) => POLL_WHILE_TYPING,
                (false, false) => POLL_WHILE_WAITING,
            };
        Some(self.switcher.display().next_wake().map_or(poll, |wake| wake.clamp(now + POLL_OVER_KEYS, poll)))
    }
}
