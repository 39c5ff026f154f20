//! The 24 keys under the BASIC overlay. A shift is a prefix: it is tapped, and applies to the next key.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::devices::keyboard::Action;
use crate::machine::game::GO;
use crate::machine::picture::Rgb;
use crate::machine::seat::{Command, Key};

/// A key's row and column, counted from 0.
pub type Spot = (usize, usize);

/// The printed overlay: what each key means, unshifted and under each shift.
#[derive(Deserialize)]
pub struct Overlay {
    /// Each key's legends: the plain one, then one for each shift.
    pub rows: Vec<[[String; 5]; 4]>,
    pub shifts: [Shift; 4],
    actions: BTreeMap<String, Action>,
}

#[derive(Deserialize)]
pub struct Shift {
    pub name: String,
    pub tint: u8,
    pub colour: Rgb,
}

/// The keypad's state between key presses.
#[derive(Clone, Default, PartialEq)]
pub struct Keypad {
    /// The column of the shift key that has been tapped and will apply to the next key.
    pub pending: Option<usize>,
    /// The keys to highlight: those that made the last entry.
    pub lit: Vec<Spot>,
}

impl Overlay {
    pub fn shift_row(&self) -> usize {
        self.rows.len()
    }

    fn key(&'static self, legend: &'static str) -> Option<Key> {
        match (self.actions.get(legend).and_then(|action| action.key()), legend.parse()) {
            (Some(Key::Char(c)), _) | (None, Ok(c)) => Some(Key::Keypad(c)),
            (Some(key), _) => Some(key),
            (None, Err(_)) => (!legend.is_empty()).then_some(Key::Word(legend)),
        }
    }
}

impl Keypad {
    pub fn press(&mut self, overlay: &'static Overlay, (row, column): Spot) -> Option<Key> {
        let pending = self.pending.take();
        if row == overlay.shift_row() {
            self.pending = if pending == Some(column) { None } else { Some(column) };
            self.lit = Vec::new();
            return None;
        }
        self.lit = pending.map(|shift| (overlay.shift_row(), shift)).into_iter().chain([(row, column)]).collect();
        let legends = overlay.rows.get(row)?.get(column)?;
        // HALT must work even after a stray shift.
        let halts = |key: &Key| *key == Key::Command(Command::Monitor);
        overlay.key(&legends[pending.map_or(0, |shift| shift + 1)]).or_else(|| overlay.key(&legends[0]).filter(halts))
    }

    /// Lights the keys that would have entered what was typed on a keyboard.
    pub fn mirror(&mut self, overlay: &'static Overlay, typed: Key) {
        let wanted = match typed {
            Key::ENTER => Key::Keypad(GO),
            Key::Char('/') => Key::Keypad(crate::machine::game::DIVIDE),
            Key::Char(c) => Key::Keypad(c.to_ascii_uppercase()),
            other => other,
        };
        let spots = (0..overlay.shift_row()).flat_map(|row| (0..4).map(move |column| (row, column)));
        let mut entries = spots.flat_map(|spot| (0..5).map(move |layer| (spot, layer)));
        let found = entries
            .find(|&((row, column), layer)| overlay.key(&overlay.rows[row][column][layer]) == Some(wanted.clone()));
        let keys = |(spot, layer): (Spot, usize)| {
            layer.checked_sub(1).map(|shift| (overlay.shift_row(), shift)).into_iter().chain([spot])
        };
        *self = Self { pending: None, lit: found.into_iter().flat_map(keys).collect() };
    }
}

#[cfg(test)]
mod tests {
    use super::super::SPEC;
    use super::*;

    fn entered(spots: &[Spot]) -> Vec<Key> {
        let mut keypad = Keypad::default();
        spots.iter().filter_map(|&spot| keypad.press(&SPEC.keypad, spot)).collect()
    }

    #[test]
    fn a_shift_applies_to_one_key() {
        assert_eq!(entered(&[(5, 0), (2, 2), (2, 2)]), [Key::Keypad('S'), Key::Keypad('6')]);
        assert_eq!(entered(&[(5, 0), (5, 2), (2, 1)]), [Key::Keypad('R')]);
        assert_eq!(entered(&[(5, 3), (0, 2)]), [Key::Word("RUN")]);
    }

    #[test]
    fn the_unshifted_commands_work() {
        let commands = [Command::Pause, Command::Monitor, Command::Erase].map(Key::Command);
        assert_eq!(entered(&[(0, 1), (0, 2), (4, 2)]), commands);
        assert_eq!(entered(&[(0, 0), (0, 3), (4, 0)]), [GO, '÷', ' '].map(Key::Keypad));
    }

    #[test]
    fn every_letter_lights_the_keys_that_enter_it() {
        for letter in ('A'..='Z').chain("0123456789:&<>=?".chars()) {
            let mut keypad = Keypad::default();
            keypad.mirror(&SPEC.keypad, Key::Char(letter.to_ascii_lowercase()));
            assert_eq!(entered(&keypad.lit), [Key::Keypad(letter)]);
        }
    }
}
