//! The window's keys, taken from callbacks, since polling misses a key that comes and goes within a frame.
//!
//! Text comes as characters, which follow the user's layout. Control keys are built from key events, because the
//! systems disagree on whether they also arrive as characters.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key};

use crate::devices::Keystroke;

pub struct Keyboard(Receiver<Keystroke>);

struct Listener {
    strokes: Sender<Keystroke>,
    control: bool,
    /// Windows reports AltGr as control and alt together.
    alt: bool,
}

impl Keyboard {
    pub fn listen(window: &mut minifb::Window) -> Self {
        let (strokes, receiver) = mpsc::channel();
        window.set_input_callback(Box::new(Listener { strokes, control: false, alt: false }));
        Self(receiver)
    }

    pub fn take(&self) -> Vec<Keystroke> {
        self.0.try_iter().collect()
    }
}

impl Listener {
    fn is_controlled(&self) -> bool {
        self.control && !self.alt
    }
}

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS gives its function keys characters from this private range.
        // A line feed key has no key event, and comes only here.
        let is_text = |c: &char| *c == '\n' || !c.is_control() && !('\u{f700}'..='\u{f8ff}').contains(c);
        if let Some(c) = char::from_u32(code).filter(is_text).filter(|_| !self.is_controlled()) {
            _ = self.strokes.send(Keystroke::of(c));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let name = match key {
            // Alt-Tab takes the release of alt to another window, so alt counts only when it follows control.
            Key::LeftCtrl | Key::RightCtrl => return (self.control, self.alt) = (down, false),
            Key::LeftAlt | Key::RightAlt => return self.alt = down && self.control,
            _ if !down => return,
            Key::Enter | Key::NumPadEnter => "Return".to_owned(),
            // minifb's other names are the ones that hw/ uses.
            _ => format!("{key:?}"),
        };
        let types_nothing = (Key::F1 as u8..=Key::Up as u8).contains(&(key as u8))
            || matches!(
                &*name,
                "Return" | "Backspace" | "Delete" | "Insert" | "Home" | "End" | "Escape" | "Tab" | "Pause"
            );
        if self.is_controlled() && (types_nothing || name.len() == 1 || key == Key::Space) {
            _ = self.strokes.send(Keystroke::Named(format!("Control-{name}")));
        } else if types_nothing {
            _ = self.strokes.send(Keystroke::Named(name));
        }
    }
}
