//! The system's events, turned into the few kinds that the window acts on. They are queued, so none is missed.

use std::collections::VecDeque;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::error::OsError;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};

use super::{TITLE, keyboard};
use crate::devices::Keystroke;
use crate::machine::picture::{Point, point};

/// For a system that does not say how large its screen is.
const USUAL_SIZE: PhysicalSize<u32> = PhysicalSize::new(960, 720);
/// How far a touch pad moves, in pixels, for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;

/// Something that the user has done.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Keystroke),
    Click(Point),
    /// A key that asks for the clipboard's text.
    Paste,
}

/// What has happened to the window since it was last looked at.
#[derive(Default)]
pub struct Events {
    /// The window, from when the system lets it be made until it is taken from here.
    pub opened: Option<Result<Window, OsError>>,
    pub inputs: VecDeque<Input>,
    /// Where the pointer is, if it is in the window.
    pub pointer: Option<Point>,
    pub size: PhysicalSize<u32>,
    /// The system has lost the picture, and needs all of it again.
    pub is_exposed: bool,
    pub is_closed: bool,
    has_resumed: bool,
    modifiers: ModifiersState,
    /// The part of a notch that the wheel has turned since the last whole one.
    wheel: f64,
}

/// The largest window of 4 by 3 that leaves room on the screen for its title and a task bar.
fn opening_size(screen: PhysicalSize<u32>) -> PhysicalSize<u32> {
    let height = screen.height.min(screen.width * 3 / 4) * 8 / 9;
    PhysicalSize::new(height * 4 / 3, height)
}

impl Events {
    fn turn_wheel(&mut self, delta: MouseScrollDelta) {
        self.wheel += match delta {
            MouseScrollDelta::LineDelta(_, notches) => f64::from(notches),
            MouseScrollDelta::PixelDelta(moved) => moved.y / PIXELS_PER_NOTCH,
        };
        let name = if self.wheel > 0.0 { "WheelUp" } else { "WheelDown" };
        for _ in 0..self.wheel.abs() as u8 {
            self.inputs.push_back(Input::Key(Keystroke::named(name)));
        }
        self.wheel = self.wheel.fract();
    }
}

impl ApplicationHandler for Events {
    fn resumed(&mut self, system: &ActiveEventLoop) {
        if std::mem::replace(&mut self.has_resumed, true) {
            return;
        }
        let screen = system.primary_monitor().or_else(|| system.available_monitors().next());
        let size = match screen.filter(|screen| screen.size().height > 1) {
            Some(screen) => opening_size(screen.size()).to_logical::<f64>(screen.scale_factor()),
            None => USUAL_SIZE.to_logical(1.0),
        };
        self.opened = Some(system.create_window(Window::default_attributes().with_title(TITLE).with_inner_size(size)));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            // Synthetic presses are keys that were already down when the focus came, such as the Tab of Alt-Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let text = event.text.as_deref();
                self.inputs.extend(keyboard::inputs(&event.logical_key, event.physical_key, text, self.modifiers));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(point(position.x as i32, position.y as i32));
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                self.inputs.extend(self.pointer.map(Input::Click));
            }
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(delta),
            WindowEvent::Resized(size) => self.size = size,
            WindowEvent::RedrawRequested => self.is_exposed = true,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closed = true,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_the_screen() {
        let size = |width, height| <(u32, u32)>::from(opening_size(PhysicalSize::new(width, height)));
        assert_eq!([size(1366, 768), size(1920, 1080), size(768, 1366)], [(909, 682), (1280, 960), (682, 512)]);
    }
}
