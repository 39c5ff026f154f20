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
        match key {
            // Alt-Tab takes the release of alt to another window, so alt counts only when it follows control.
            Key::LeftCtrl | Key::RightCtrl => {
                self.control = down;
                self.alt = false;
            }
            Key::LeftAlt | Key::RightAlt => self.alt = down && self.control,
            _ if !down => {}
            _ if self.is_controlled() => {
                if let Some(name) = name_of(key).or_else(|| letter_of(key)) {
                    _ = self.strokes.send(Keystroke::Named(format!("Control-{name}")));
                }
            }
            _ if let Some(name) = name_of(key) => _ = self.strokes.send(Keystroke::Named(name)),
            _ => {}
        }
    }
}

/// The name in `hw/` of a key that types nothing.
fn name_of(key: Key) -> Option<String> {
    let name = match key {
        _ if (Key::F1..=Key::F15).contains(&key) => return Some(format!("F{}", key as u8 - Key::F1 as u8 + 1)),
        Key::Enter | Key::NumPadEnter => "Return",
        Key::Backspace => "Backspace",
        Key::Delete => "Delete",
        Key::Insert => "Insert",
        Key::Home => "Home",
        Key::End => "End",
        Key::Escape => "Escape",
        Key::Tab => "Tab",
        Key::Pause => "Pause",
        Key::Up => "Up",
        Key::Down => "Down",
        Key::Left => "Left",
        Key::Right => "Right",
        _ => return None,
    };
    Some(name.to_owned())
}

/// The name of a letter's key, or of the space bar.
fn letter_of(key: Key) -> Option<String> {
    if key == Key::Space {
        return Some("Space".to_owned());
    }
    (Key::A..=Key::Z).contains(&key).then(|| char::from(b'A' + key as u8 - Key::A as u8).to_string())
}
