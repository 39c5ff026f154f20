//! What happens in a game, in words. Text from a snippet is kept apart from ours, to be spelt out exactly.

use std::collections::BTreeMap;

use super::results::Score;
use super::rules::instruction::Instruction;
use super::{Effect, Event, Guard, Happening, Move, Phase, Player, Ruleset, War, roms};
use crate::machine::text::{Quotation, clipped, counted, wrap};

/// The name of a person who gives none.
pub const YOU: &str = "You";
/// The width of a report, which suits both a mail and a Teletype.
pub const COLUMNS: usize = 72;
/// The most characters shown of a facade.
const LONGEST_FACADE: usize = 30;

pub fn plain(text: impl Into<String>) -> Quotation {
    Quotation { label: text.into(), exact: String::new() }
}

pub fn quoting(label: impl Into<String>, exact: &str) -> Quotation {
    Quotation { label: label.into(), exact: exact.to_owned() }
}

/// Code after a label. Code of several lines is given as those lines and nothing else, so that it can be pasted back.
/// Their number is given first, so that none can pass for a line of the report.
fn quoting_code(label: &str, code: &str) -> Vec<Quotation> {
    match code.split('\n').count() {
        1 => vec![quoting(label, code)],
        count => {
            let lines = code.split('\n').map(|line| quoting("", line));
            [plain(format!("{label}these {count} lines:"))].into_iter().chain(lines).collect()
        }
    }
}

/// The name of the rules.
pub fn rules(rules: Ruleset) -> String {
    match rules {
        Ruleset::Draft => "Draft".to_owned(),
        Ruleset::Released => "0.03".to_owned(),
        Ruleset::Mambo(fall) => format!("Mambo {fall}"),
    }
}

/// The rules as a heading has them in some round: nothing for the draft, and for Mambo the greatest length.
pub fn rules_in_round(war: &War, round: usize) -> Option<String> {
    match war.rules() {
        Ruleset::Draft => None,
        Ruleset::Released => Some("Rules 0.03".to_owned()),
        Ruleset::Mambo(_) => Some(format!("Mambo: length {}", war.max_length_in(round))),
    }
}

/// What those who are about to enter snippets should know.
pub fn outlook(war: &War) -> Vec<String> {
    if war.phase() != Phase::Entries || war.rules().is_draft() {
        return Vec::new();
    }
    let length = format!("In round {} a snippet may have {}.", war.round(), counted(war.max_length(), "character"));
    let names: Vec<&str> =
        war.players().filter(|&player| must_enter(war, player)).map(|player| war.name(player)).collect();
    let warning = (!names.is_empty()).then(|| format!("Out unless an entry lands: {}.", names.join(", ")));
    (war.rules().fall() > 0).then_some(length).into_iter().chain(warning).collect()
}

/// Whether a player who passed now would be out.
pub fn must_enter(war: &War, player: Player) -> bool {
    !war.rules().is_draft() && war.may_enter(player) && war.census(player) == 0
}

/// The owner of an occupied cell, with any other name that it shows.
pub fn owner(war: &War, cell: usize, owner: Player) -> String {
    match (war.name(owner), war.facade(cell)) {
        (name, facade) if name == facade => name.to_owned(),
        (name, facade) => format!("{name} (posing as {})", clipped(facade, LONGEST_FACADE)),
    }
}

/// Such as "27 of 60 characters". Every character counts.
pub fn length(code: &str, most: usize) -> String {
    let length = code.chars().count();
    let padding = padding(code).map_or(String::new(), |padding| format!(", with {padding}"));
    format!("{length} of {most} characters{padding}{}", if length > most { ": too long" } else { "" })
}

/// Blanks and line ends round a snippet count too, and are easily overlooked.
pub fn padding(code: &str) -> Option<String> {
    let count = code.chars().count() - code.trim().chars().count();
    (count > 0).then(|| format!("{} at its ends", counted(count, "blank")))
}

/// A warning for each guard that is missing.
pub fn missing_guards(guards: &[Guard]) -> Vec<String> {
    guards.iter().filter_map(|guard| Some(format!("Warning: {}.", guard.warning.as_ref()?))).collect()
}

/// The guards that are active, and then those that are missing.
pub fn guards(guards: &[Guard]) -> Vec<String> {
    let active: Vec<&str> = guards.iter().filter(|guard| guard.warning.is_none()).map(|guard| guard.name).collect();
    [format!("Snippets are guarded by {}.", active.join(", "))].into_iter().chain(missing_guards(guards)).collect()
}

fn effect(war: &War, effect: Effect, value: &str) -> String {
    match effect {
        Effect::NoOp if Instruction::read(value, usize::MAX, war.rules()).is_some() => {
            "aimed beyond the Array".to_owned()
        }
        Effect::NoOp if Instruction::read(value, usize::MAX, Ruleset::Released).is_some() => {
            "used a minus, which needs the rules of 0.03".to_owned()
        }
        Effect::NoOp => "did nothing".to_owned(),
        Effect::Missed { target } => format!("left {target} empty"),
        Effect::Copied { target, .. } => format!("copied to {target}"),
        Effect::Blocked { target, owner } => format!("could not copy over {target} ({})", war.name(owner)),
        Effect::Nuked { target, former } => format!("erased {target} ({})", war.name(former)),
        Effect::Updated { target, owner } => format!("updated {target} ({})", war.name(owner)),
        Effect::Blanked { target, former } => format!("blanked {target} ({})", war.name(former)),
        Effect::Claimed { target, former } => format!("claimed {target} ({})", war.name(former)),
    }
}

/// The cell that a happening took place in, and any other that it reached.
pub fn cells_of(happening: &Happening) -> Option<(usize, Option<usize>)> {
    use Effect::{Blanked, Blocked, Claimed, Copied, Missed, NoOp, Nuked, Updated};
    match happening.event {
        Event::Entered { cell, .. } | Event::Crashed { cell, .. } | Event::Ran { cell, effect: NoOp, .. } => {
            Some((cell, None))
        }
        Event::Ran {
            cell,
            effect:
                Missed { target }
                | Copied { target, .. }
                | Blocked { target, .. }
                | Nuked { target, .. }
                | Updated { target, .. }
                | Blanked { target, .. }
                | Claimed { target, .. },
            ..
        } => Some((cell, Some(target))),
        Event::NoRoom(_) | Event::Began => None,
    }
}

pub fn event(war: &War, step: &Move, happening: &Happening) -> Vec<Quotation> {
    let start = |cell: usize, owner: Player| format!("{cell:>3} {}", war.name(owner));
    match (&happening.event, step) {
        (&Event::Entered { cell, owner, .. }, Move::Enter { code, .. } | Move::Place { code, .. }) => {
            quoting_code(&format!("{} entered: ", start(cell, owner)), code)
        }
        (&Event::NoRoom(player), _) => vec![plain(format!("There is no room for {}.", war.name(player)))],
        (Event::Crashed { cell, owner, crash }, _) => vec![plain(format!("{} crashed: {crash}", start(*cell, *owner)))],
        (Event::Ran { cell, owner, value, rewritten, effect: done }, _) => {
            let returning = if value.is_empty() { ", returning nothing" } else { ", returning " };
            let ran = quoting(format!("{} {}{returning}", start(*cell, *owner), effect(war, *done, value)), value);
            let became = rewritten.iter().flat_map(|code| match code.trim() {
                "" => vec![plain("    and became blank")],
                _ => quoting_code("    and became ", code),
            });
            let posed = happening.facade.as_deref().map(|facade| match facade {
                "" => plain("    and dropped its facade"),
                _ => quoting("    and posed as ", facade),
            });
            [ran].into_iter().chain(became).chain(posed).collect()
        }
        _ => Vec::new(),
    }
}

/// The entries in one line for slow paper: each one's cell, and for the computer's its name in place of its code.
pub fn terse_entries<'a>(
    war: &War,
    people: usize,
    moves: impl Iterator<Item = (&'a Move, &'a Happening)>,
) -> Vec<String> {
    let mut entries = Vec::new();
    for (step, happening) in moves {
        match (&happening.event, step) {
            (&Event::Entered { cell, owner, .. }, Move::Enter { code, .. } | Move::Place { code, .. }) => {
                let name =
                    roms::name_of(code).filter(|_| owner.0 >= people).map_or(String::new(), |name| format!(" {name}"));
                entries.push(format!("{}{name} at {cell}", war.name(owner)));
            }
            (&Event::NoRoom(player), _) => entries.push(format!("no room for {}", war.name(player))),
            _ => {}
        }
    }
    if entries.is_empty() { entries } else { vec![entries.join(", ")] }
}

pub fn eliminations<'a>(war: &'a War, happening: &'a Happening) -> impl Iterator<Item = String> + 'a {
    let names = happening.eliminated.iter().map(|&player| war.name(player));
    names.map(|name| format!("{name} {} out.", if name == YOU { "are" } else { "is" }))
}

/// What each player's snippets did, counted, with the reason for each kind of crash.
pub fn tally<'a>(war: &War, happenings: impl Iterator<Item = &'a Happening>) -> Vec<String> {
    let mut counts: BTreeMap<Player, BTreeMap<(u8, String), usize>> = BTreeMap::new();
    for happening in happenings {
        let (owner, kind) = match happening.event {
            Event::Ran { owner, effect: Effect::Copied { former: None, .. }, .. } => {
                (owner, (0, "spread to".to_owned()))
            }
            Event::Ran { owner, effect: Effect::Claimed { former, .. }, .. } if former != owner => {
                (owner, (1, "claimed".to_owned()))
            }
            Event::Ran { owner, cell, effect: Effect::Nuked { target, .. }, .. } if target == cell => {
                (owner, (4, "had a snippet erase itself in".to_owned()))
            }
            Event::Ran { owner, effect: Effect::Nuked { .. } | Effect::Blanked { .. }, .. } => {
                (owner, (2, "emptied".to_owned()))
            }
            Event::Ran { owner, effect: Effect::Updated { .. }, .. } => (owner, (3, "updated".to_owned())),
            Event::Crashed { owner, ref crash, .. } => (owner, (4, format!("had a snippet crash ({crash}) in"))),
            _ => continue,
        };
        *counts.entry(owner).or_default().entry(kind).or_default() += 1;
    }
    let line = |(player, counts): (Player, BTreeMap<(u8, String), usize>)| {
        let deeds: Vec<String> =
            counts.into_iter().map(|((_, kind), count)| format!("{kind} {}", counted(count, "cell"))).collect();
        format!("{} {}.", war.name(player), deeds.join(", "))
    };
    counts.into_iter().map(line).collect()
}

pub fn ending(war: &War) -> Option<String> {
    let winners = war.winners();
    let names: Vec<&str> = winners.iter().map(|&player| war.name(player)).collect();
    let held = counted(winners.first().map_or(0, |&player| war.census(player)), "snippet");
    (war.phase() == Phase::Over).then(|| match names[..] {
        [] => "Nobody is left.".to_owned(),
        [name] => format!("{name} {} with {held}.", if name == YOU { "win" } else { "wins" }),
        _ => format!("A tie between {}, with {held} each.", names.join(" and ")),
    })
}

pub fn record(level: u8, score: Score) -> String {
    format!("Your record against level {level}: {}.", score.in_words())
}

/// Each different snippet in the Array once, with its owner and its cells.
pub fn snippets(war: &War) -> Vec<Quotation> {
    let mut groups: BTreeMap<(Player, &str, &str), Vec<usize>> = BTreeMap::new();
    for (cell, snippet) in war.cells().iter().enumerate() {
        if let Some(snippet) = snippet {
            groups.entry((snippet.owner, &snippet.code, war.facade(cell))).or_default().push(cell);
        }
    }
    let span = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let lines = |((player, code, _), cells): ((Player, &str, &str), Vec<usize>)| {
        let spans: Vec<String> = cells.chunk_by(|one, next| one + 1 == *next).map(span).collect();
        let heading = wrap(&format!("{} in {}:", owner(war, cells[0], player), spans.join(" ")), COLUMNS);
        heading.into_iter().map(plain).chain(quoting_code("    ", code))
    };
    groups.into_iter().flat_map(lines).collect()
}
