//! A device in a window.

mod clipboard;
mod events;
mod keyboard;
mod system;
mod targets;
mod view;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::speaker::Speaker;
use super::{DeviceChoice, DeviceSwitcher, Host, Runtime};
use crate::devices::look::{Button, DEVICES};
use crate::devices::{Keystroke, Look};
use crate::machine::Seating;
use crate::machine::picture::Point;
use crate::machine::seat::SeatId;
use crate::machine::text::escape_controls;
use events::Input;
use system::SystemWindow;
use targets::{Effect, TargetFile};
use view::View;

const TITLE: &str = "baudcade";
/// A fast line has a character due more often than is worth waking for.
const SHORTEST_SLEEP: Duration = Duration::from_millis(2);

/// The host for a window, with its keyboard, mouse and speaker.
pub struct Window {
    switcher: DeviceSwitcher,
    system: SystemWindow,
    speaker: Speaker,
    starts_muted: bool,
    view: View,
    /// The clipboard's answer, while it is awaited. Later keys wait behind it.
    pasting: Option<Receiver<clipboard::Pasted>>,
    target_file: Option<TargetFile>,
    clicks: u64,
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

impl Window {
    /// Whether there seems to be a display to open a window on.
    pub fn is_possible() -> bool {
        if cfg!(any(windows, target_os = "macos")) {
            !is_set("SSH_TTY")
        } else {
            is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
        }
    }

    /// `hot_spots` is a file in which to list what can be clicked.
    pub fn open(
        choice: DeviceChoice,
        muted: bool,
        hot_spots: Option<PathBuf>,
        seating: Seating,
        runtime: &mut Runtime,
    ) -> Result<Self> {
        const INSTEAD: &str = "--console plays in this terminal";
        ensure!(Self::is_possible(), "there is no display to open a window on; {INSTEAD}");
        let target_file = hot_spots.map(TargetFile::create).transpose()?;
        let system = SystemWindow::open().map_err(|fault| anyhow!("cannot open a window ({fault}); {INSTEAD}"))?;
        let proxy = system.proxy();
        runtime.waker().also_call(move || _ = proxy.send_event(()));
        Ok(Self {
            switcher: DeviceSwitcher::new(choice, seating, &mut runtime.machine),
            system,
            speaker: Speaker::new(muted),
            starts_muted: muted,
            view: View::default(),
            pasting: None,
            target_file,
            clicks: 0,
        })
    }

    pub fn seat(&self) -> SeatId {
        self.switcher.seat()
    }

    /// The place on the plate of the device that is shown, if it has one.
    fn device_index(&self) -> Option<usize> {
        DEVICES.iter().position(|(name, _)| *name == self.switcher.device_name())
    }

    /// Acts on the window's own keys, and gives the device the rest.
    fn press(&mut self, runtime: &mut Runtime, stroke: &Keystroke) {
        let card_was_shown = std::mem::take(&mut self.view.shows_card);
        let next_device = |step: usize| self.device_index().map_or(0, |index| (index + step) % DEVICES.len());
        match if let Keystroke::Named(name) = stroke { name.as_str() } else { "" } {
            "F6" => self.push(runtime, Button::Device(next_device(1))),
            "Shift-F6" => self.push(runtime, Button::Device(next_device(DEVICES.len() - 1))),
            "F7" => self.push(runtime, Button::Look),
            "F8" => self.push(runtime, Button::Sound),
            "F10" => self.view.shows_card = !card_was_shown,
            // A visitor's folder is in memory, so nobody could fetch the file.
            "F12" if runtime.machine.is_exhibit() => {}
            "F12" => runtime.keep_screenshot(self.seat(), self.switcher.screenshot()),
            "Escape" | "Return" if card_was_shown => {}
            _ if card_was_shown && *stroke == Keystroke::Char(' ') => {}
            _ => runtime.press(self.switcher.seat(), &mut self.switcher, stroke, runtime.now()),
        }
    }

    fn push(&mut self, runtime: &mut Runtime, button: Button) {
        match button {
            Button::Device(index) if self.device_index() == Some(index) => {}
            Button::Device(index) => {
                self.switcher.choose(DEVICES[index].0, &mut runtime.machine);
                runtime.refresh(self.switcher.seat(), &mut self.switcher);
            }
            Button::Look => {
                self.switcher.set_look(if self.switcher.look() == Look::Period { Look::Sharp } else { Look::Period });
            }
            Button::Sound => {
                self.speaker.toggle();
                runtime.notice(format!("The sound is {}.", if self.speaker.muted { "off" } else { "on" }));
            }
            Button::Keys => self.view.shows_card = true,
        }
    }

    fn click(&mut self, runtime: &mut Runtime, at: Point) {
        self.clicks += 1;
        if std::mem::take(&mut self.view.shows_card) {
            return;
        }
        let targets = self.view.targets(self.switcher.display());
        match targets.as_ref().and_then(|targets| targets.at(at)).map(|target| &target.effect) {
            Some(Effect::Stroke(stroke, _)) => self.press(runtime, stroke),
            Some(Effect::Button(button)) => self.push(runtime, *button),
            None => {}
        }
    }

    /// Passes on the clipboard's text if it has come. Returns whether it is still awaited.
    fn awaits_paste(&mut self, runtime: &mut Runtime) -> bool {
        match self.pasting.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return true,
            Some(Ok(Ok(text))) => self.press(runtime, &Keystroke::Paste(text)),
            Some(Ok(Err(complaint))) => runtime.notice(complaint),
            Some(Err(TryRecvError::Disconnected)) | None => {}
        }
        self.pasting = None;
        false
    }

    fn lit_buttons(&self) -> Vec<Button> {
        let mut lit = Vec::from_iter(self.device_index().map(Button::Device));
        lit.extend((self.switcher.look() == Look::Period).then_some(Button::Look));
        lit.extend((!self.speaker.muted).then_some(Button::Sound));
        lit.extend(self.view.shows_card.then_some(Button::Keys));
        lit
    }
}

impl Host for Window {
    fn seat(&self) -> Option<SeatId> {
        Some(self.switcher.seat())
    }

    fn sleep(&mut self, most: Duration) -> bool {
        self.system.wait(most);
        true
    }

    fn read(&mut self, runtime: &mut Runtime) -> Result<()> {
        // A visitor at an exhibit can neither close the window nor read the host's clipboard.
        let is_exhibit = runtime.machine.is_exhibit();
        self.system.events.is_closed &= !is_exhibit;
        while !self.awaits_paste(runtime)
            && let Some(input) = self.system.events.inputs.pop_front()
        {
            self.view.note_input();
            match input {
                Input::Key(stroke) => self.press(runtime, &stroke),
                Input::Click(at) => self.click(runtime, at),
                Input::Paste if is_exhibit => {}
                Input::Paste => self.pasting = Some(clipboard::read(runtime.waker())),
            }
        }
        Ok(())
    }

    fn write(&mut self, runtime: &mut Runtime) -> Result<()> {
        let now = runtime.now();
        if runtime.machine.is_dirty(self.switcher.seat())
            || self.switcher.display().next_wake().is_some_and(|wake| wake <= now)
        {
            runtime.refresh(self.switcher.seat(), &mut self.switcher);
        }
        if self.is_finished() {
            return Ok(());
        }
        if self.switcher.take_reset() {
            self.view.shows_card = false;
            if self.speaker.muted != self.starts_muted {
                self.speaker.toggle();
            }
        }
        for sound in self.switcher.display_mut().take_sounds() {
            self.speaker.play(sound);
        }
        if let Some(feed) = runtime.take_page_feed(self.switcher.seat()) {
            self.speaker.play(feed.sound());
            self.view.page_feed = Some(feed);
            self.view.note_change();
        }
        if let Some(notice) = runtime.notices().take_latest() {
            self.system.set_title(&format!("{TITLE} - {}", escape_controls(&notice)));
        }
        if self.switcher.display_mut().take_change() {
            self.view.note_change();
        }
        let lit = self.lit_buttons();
        self.view.show(self.switcher.display(), self.switcher.look(), lit, &mut self.system, now)?;
        if let Some(file) = &mut self.target_file
            && let Some(targets) = self.view.targets(self.switcher.display())
        {
            file.update(&targets, self.clicks);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.system.events.is_closed || self.switcher.is_logged_out()
    }

    fn next_wake(&self, runtime: &Runtime) -> Option<Duration> {
        let device = self.switcher.display().next_wake().map(|wake| wake.max(runtime.now() + SHORTEST_SLEEP));
        let showing = runtime.machine.is_dirty(self.switcher.seat()).then(|| runtime.now());
        [device, showing, self.view.next_wake()].into_iter().flatten().min()
    }
}
