//! The window as the operating system has it: opening it, waiting for its events, and giving it pixels.

use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::event_loop::{DeviceEvents, EventLoop, EventLoopProxy};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{CursorIcon, Window};

use super::events::Events;
use crate::devices::Frame;
use crate::machine::picture::Size;

/// An open window.
pub struct SystemWindow {
    surface: Surface<Rc<Window>, Rc<Window>>,
    window: Rc<Window>,
    event_loop: EventLoop<()>,
    pub events: Events,
    has_hand: bool,
}

/// winit's message, without the place in its source that it starts with.
fn reason(fault: impl ToString) -> anyhow::Error {
    let text = fault.to_string();
    let plain = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map(|(_, plain)| plain);
    anyhow!("{}", plain.unwrap_or(&text))
}

impl SystemWindow {
    pub fn open() -> Result<Self> {
        let mut builder = EventLoop::builder();
        #[cfg(all(unix, not(target_os = "macos")))]
        super::x11::prefer(&mut builder)?;
        let mut event_loop = builder.build().map_err(reason)?;
        // Otherwise every movement of the mouse, anywhere on the screen, would wake the program.
        event_loop.listen_device_events(DeviceEvents::Never);
        let mut events = Events::default();
        event_loop.pump_app_events(Some(Duration::ZERO), &mut events);
        let window = Rc::new(events.opened.take().context("the system did not offer one")?.map_err(reason)?);
        events.size = window.inner_size();
        // If this fails, there is a window manager, which has yet to show the window and will give it the focus.
        #[cfg(all(unix, not(target_os = "macos")))]
        let _ = super::x11::take_unclaimed_focus(&window);
        let context = Context::new(Rc::clone(&window)).map_err(reason)?;
        let surface = Surface::new(&context, Rc::clone(&window)).map_err(reason)?;
        Ok(Self { surface, window, event_loop, events, has_hand: false })
    }

    /// A handle with which another thread can end [`SystemWindow::wait`].
    pub fn proxy(&self) -> EventLoopProxy<()> {
        self.event_loop.create_proxy()
    }

    /// Sleeps until there is an event, or for so long, and takes in all the events that have come.
    pub fn wait(&mut self, most: Duration) {
        if let PumpStatus::Exit(_) = self.event_loop.pump_app_events(Some(most), &mut self.events) {
            self.events.is_closed = true;
        }
    }

    pub fn size(&self) -> Size {
        Size { width: self.events.size.width.max(1) as i32, height: self.events.size.height.max(1) as i32 }
    }

    pub fn set_title(&self, title: &str) {
        self.window.set_title(title);
    }

    /// Makes the pointer a hand, or an arrow.
    pub fn set_hand(&mut self, has_hand: bool) {
        if std::mem::replace(&mut self.has_hand, has_hand) != has_hand {
            self.window.set_cursor(if has_hand { CursorIcon::Pointer } else { CursorIcon::Default });
        }
    }

    /// Shows a frame that differs from the last only in these rows.
    pub fn present(&mut self, frame: &Frame, rows: Vec<Range<usize>>) -> Result<()> {
        self.send(frame, rows).map_err(|fault| anyhow!("cannot draw in the window: {fault}"))
    }

    fn send(&mut self, frame: &Frame, mut rows: Vec<Range<usize>>) -> Result<(), SoftBufferError> {
        let is_exposed = std::mem::take(&mut self.events.is_exposed);
        if rows.is_empty() && !is_exposed {
            return Ok(());
        }
        let length = |length: usize| NonZeroU32::new(length as u32).unwrap_or(NonZeroU32::MIN);
        let width = frame.size.width as usize;
        let height = frame.size.height as usize;
        self.surface.resize(length(width), length(height))?;
        let mut buffer = self.surface.buffer_mut()?;
        // A buffer of any other age does not hold the last frame.
        if is_exposed || buffer.age() != 1 {
            rows.clear();
            rows.push(0..height);
        }
        let mut damage = Vec::new();
        for run in rows {
            let span = run.start * width..run.end * width;
            buffer[span.clone()].copy_from_slice(&frame.pixels[span]);
            damage.push(softbuffer::Rect {
                x: 0,
                y: run.start as u32,
                width: length(width),
                height: length(run.len()),
            });
        }
        buffer.present_with_damage(&damage)
    }
}
