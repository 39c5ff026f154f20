//! The window's keys. Each means what its cap says under the user's layout.

use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use super::Input;
use crate::devices::Keystroke;

/// The keys at which an American keyboard has A to Z.
const LETTER_KEYS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

/// What a key press asks for. `text` is what it types, which after a dead key may be more than its own character.
pub fn inputs(key: &Key, place: PhysicalKey, text: Option<&str>, modifiers: ModifiersState) -> Vec<Input> {
    // Windows can report AltGr as control and alt together.
    let is_controlled = modifiers.control_key() && !modifiers.alt_key();
    let letter = letter_of(key, place);
    let is_paste = (is_controlled || modifiers.super_key()) && letter == Some('V')
        || modifiers.shift_key() && *key == NamedKey::Insert
        || *key == NamedKey::Paste;
    if is_paste {
        return vec![Input::Paste];
    }
    let stroke = match (name_of(key), letter) {
        _ if modifiers.super_key() => None,
        (Some(name), _) if is_controlled => Some(Keystroke::Named(format!("Control-{name}"))),
        (Some("F6"), _) if modifiers.shift_key() => Some(Keystroke::named("Shift-F6")),
        (Some(name), _) if name != "Space" => Some(Keystroke::named(name)),
        (None, _) if is_controlled => letter.map(Keystroke::control),
        _ => {
            // A line feed key has no name, and comes only as text.
            let typed = text.unwrap_or("").chars().filter(|&c| c == '\n' || !c.is_control());
            return typed.map(|c| Input::Key(Keystroke::of(c))).collect();
        }
    };
    stroke.map(Input::Key).into_iter().collect()
}

/// The letter on a key, as a capital. A layout of another alphabet has the Latin letters in their American places.
fn letter_of(key: &Key, place: PhysicalKey) -> Option<char> {
    let Key::Character(text) = key else { return None };
    let own = text.chars().next()?;
    if own.is_ascii() {
        return own.is_ascii_alphabetic().then(|| own.to_ascii_uppercase());
    }
    ('A'..='Z').zip(LETTER_KEYS).find(|&(_, code)| place == code).map(|(letter, _)| letter)
}

/// The name that `hw/` has for a key.
fn name_of(key: &Key) -> Option<&'static str> {
    let Key::Named(key) = key else { return None };
    Some(match key {
        NamedKey::Enter => "Return",
        NamedKey::Space => "Space",
        NamedKey::Backspace => "Backspace",
        NamedKey::Delete => "Delete",
        NamedKey::Insert => "Insert",
        NamedKey::Home => "Home",
        NamedKey::End => "End",
        NamedKey::PageUp => "PageUp",
        NamedKey::PageDown => "PageDown",
        NamedKey::Escape => "Escape",
        NamedKey::Tab => "Tab",
        NamedKey::Pause => "Pause",
        NamedKey::ArrowUp => "Up",
        NamedKey::ArrowDown => "Down",
        NamedKey::ArrowLeft => "Left",
        NamedKey::ArrowRight => "Right",
        NamedKey::F1 => "F1",
        NamedKey::F2 => "F2",
        NamedKey::F3 => "F3",
        NamedKey::F4 => "F4",
        NamedKey::F5 => "F5",
        NamedKey::F6 => "F6",
        NamedKey::F7 => "F7",
        NamedKey::F8 => "F8",
        NamedKey::F9 => "F9",
        NamedKey::F10 => "F10",
        NamedKey::F11 => "F11",
        NamedKey::F12 => "F12",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(cap: &str, place: KeyCode, modifiers: ModifiersState) -> Vec<Input> {
        inputs(&Key::Character(cap.into()), PhysicalKey::Code(place), Some(cap), modifiers)
    }

    #[test]
    fn altgr_types_its_sign_even_when_it_comes_as_control_and_alt() {
        let altgr = ModifiersState::CONTROL | ModifiersState::ALT;
        assert_eq!(pressed("@", KeyCode::KeyQ, altgr), [Input::Key(Keystroke::Char('@'))]);
    }

    #[test]
    fn the_command_key_pastes_and_types_nothing() {
        assert_eq!(pressed("v", KeyCode::KeyV, ModifiersState::SUPER), [Input::Paste]);
        assert_eq!(pressed("h", KeyCode::KeyH, ModifiersState::SUPER), []);
    }
}
