//! The wording that the game, its printouts and its tools share.

use serde_json::{Value, json};

use super::{Board, Memory, Outcome, Part, PartKind, Side};
use crate::machine::text::counted;

/// Such as "ramp to the left".
pub fn part_name(part: Part) -> String {
    match part {
        Part::Ramp(side) | Part::Bit(side) | Part::GearBit(side) => {
            format!("{} to the {}", part.kind(), if side == Side::Left { "left" } else { "right" })
        }
        _ => part.kind().to_string(),
    }
}

/// Such as "12 ramps, 4 bits".
pub fn parts_list(board: &Board) -> String {
    let inventory = board.inventory();
    let used = PartKind::ALL.into_iter().filter(|&kind| inventory[kind] > 0);
    let counts: Vec<String> = used.map(|kind| counted(inventory[kind], &kind.to_string())).collect();
    if counts.is_empty() { "no parts".to_owned() } else { counts.join(", ") }
}

/// How a run ended, for people and for scripts.
pub fn outcome(outcome: &Outcome) -> (String, Value) {
    let Outcome { output, memory, intercepted } = *outcome;
    let tray = if output.is_empty() { "No output.".to_owned() } else { format!("Output {output}.") };
    let bits = if memory == Memory::default() { String::new() } else { format!(" Bits {memory}.") };
    let caught = intercepted.map_or(String::new(), |(_, colour)| format!(" A {colour} ball was intercepted."));
    let json = json!({
        "output": output.to_string(),
        "mem": memory.to_string(),
        "intercepted": intercepted.is_some(),
        "interceptor": intercepted.map(|(number, _)| number),
        "caught": intercepted.map(|(_, colour)| colour.to_string()),
    });
    (tray + &bits + &caught, json)
}
