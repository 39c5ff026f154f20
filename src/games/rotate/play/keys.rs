//! The keys at "MOVE #".

use crate::machine::game::{Binding, KeyTable};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Letter,
    Swap,
    TakeBack,
    Reset,
    Hint,
    Quit,
}

pub const KEYS: KeyTable<Action> = KeyTable(&[
    Binding::new("A-P", "turn a square", &[("ABCDEFGHIJKLMNOP", Action::Letter)]),
    Binding::new("S", "swap with right", &[("S", Action::Swap)]),
    Binding::new("T", "take back a turn", &[("T", Action::TakeBack)]),
    Binding::new("R", "reset", &[("R", Action::Reset)]),
    Binding::new("?", "hint", &[("?", Action::Hint)]),
    Binding::new("Q", "quit, or answer", &[("Q", Action::Quit)]),
]);
