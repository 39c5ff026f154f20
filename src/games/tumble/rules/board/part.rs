//! The six parts, and counts of them.

use std::fmt::{self, Display, Formatter};
use std::ops::{Index, IndexMut};

use crate::games::tumble::{Breach, Parts};

/// Left or right, as seen from the front of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The blue side. A bit that points this way holds 0.
    Left,
    /// The red side. A bit that points this way holds 1.
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other side.
    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The way a bit points when it holds `value`.
    pub(crate) const fn of_bit(value: bool) -> Self {
        if value { Self::Right } else { Self::Left }
    }
}

/// A part as it sits on a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Sends every ball to this side.
    Ramp(Side),
    /// Lets a ball keep its direction.
    Crossover,
    /// Points to this side. A ball turns it, and leaves on the side to which it then points.
    Bit(Side),
    /// A bit that turns with the rest of its train.
    GearBit(Side),
    /// Couples the gears and gear bits beside, above and below it.
    Gear,
    /// Holds the ball, which ends the run.
    Interceptor,
}

impl Part {
    /// The part for a character of jstumble's text.
    pub(crate) fn from_char(sign: char) -> Option<Self> {
        Some(match sign {
            '/' => Self::Ramp(Side::Left),
            '\\' | '%' => Self::Ramp(Side::Right),
            'x' | 'X' => Self::Crossover,
            '(' => Self::Bit(Side::Left),
            ')' => Self::Bit(Side::Right),
            '{' | '[' => Self::GearBit(Side::Left),
            '}' | ']' => Self::GearBit(Side::Right),
            '*' | '+' => Self::Gear,
            '_' | 'U' | 'u' => Self::Interceptor,
            _ => return None,
        })
    }

    /// Its character in jstumble's text.
    pub(crate) fn to_char(self) -> char {
        match self {
            Self::Ramp(Side::Left) => '/',
            Self::Ramp(Side::Right) => '\\',
            Self::Crossover => 'x',
            Self::Bit(Side::Left) => '(',
            Self::Bit(Side::Right) => ')',
            Self::GearBit(Side::Left) => '{',
            Self::GearBit(Side::Right) => '}',
            Self::Gear => '*',
            Self::Interceptor => '_',
        }
    }

    /// What it is, whichever way it points.
    pub fn kind(self) -> PartKind {
        match self {
            Self::Ramp(_) => PartKind::Ramp,
            Self::Crossover => PartKind::Crossover,
            Self::Bit(_) => PartKind::Bit,
            Self::GearBit(_) => PartKind::GearBit,
            Self::Gear => PartKind::Gear,
            Self::Interceptor => PartKind::Interceptor,
        }
    }

    /// The same part pointing the other way, if it points at all.
    pub(crate) fn turned(self) -> Self {
        match self {
            Self::Ramp(side) => Self::Ramp(side.opposite()),
            Self::Bit(side) => Self::Bit(side.opposite()),
            Self::GearBit(side) => Self::GearBit(side.opposite()),
            Self::Crossover | Self::Gear | Self::Interceptor => self,
        }
    }

    /// What a bit or a gear bit holds.
    pub(crate) fn value(self) -> Option<bool> {
        match self {
            Self::Bit(side) | Self::GearBit(side) => Some(side == Side::Right),
            _ => None,
        }
    }

    pub(crate) fn has_teeth(self) -> bool {
        matches!(self, Self::GearBit(_) | Self::Gear)
    }
}

/// A part without its direction, written as its name: `gear bit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PartKind {
    /// See [`Part::Ramp`].
    Ramp,
    /// See [`Part::Crossover`].
    Crossover,
    /// See [`Part::Bit`].
    Bit,
    /// See [`Part::GearBit`].
    GearBit,
    /// See [`Part::Gear`].
    Gear,
    /// See [`Part::Interceptor`].
    Interceptor,
}

impl PartKind {
    /// All six.
    pub const ALL: [Self; 6] = [Self::Ramp, Self::Crossover, Self::Bit, Self::GearBit, Self::Gear, Self::Interceptor];

    pub(crate) fn plural(self) -> &'static str {
        ["ramps", "crossovers", "bits", "gear bits", "gears", "interceptors"][self as usize]
    }
}

impl Display for PartKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.plural().trim_end_matches('s'))
    }
}

/// A number for each kind of part, indexed by [`PartKind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventory([usize; 6]);

impl Inventory {
    /// What comes in the box.
    pub const BOX: Self = Self([30, 6, 10, 8, 4, 3]);

    pub(crate) const fn count(self, kind: PartKind) -> usize {
        self.0[kind as usize]
    }

    /// Whether two gear bits can be coupled at all.
    pub(crate) fn allows_trains(self) -> bool {
        self[PartKind::GearBit] > 1 && self[PartKind::Gear] > 0
    }

    /// The number of parts of all kinds.
    pub fn total(self) -> usize {
        self.0.into_iter().fold(0, usize::saturating_add)
    }

    /// The kinds of which this has more than `allowed`.
    pub(crate) fn beyond(self, allowed: Self) -> Vec<Breach> {
        let in_excess = PartKind::ALL.into_iter().filter(|&kind| self[kind] > allowed[kind]);
        in_excess
            .map(|kind| Breach::TooMany { part: kind.plural(), used: self[kind], allowed: allowed[kind] })
            .collect()
    }

    /// This with any count raised to that of `least`.
    pub(crate) fn at_least(self, least: Self) -> Self {
        Self(PartKind::ALL.map(|kind| self[kind].max(least[kind])))
    }

    /// What is left of this once `used` is taken out.
    pub(crate) fn without(self, used: Self) -> Self {
        Self(PartKind::ALL.map(|kind| self[kind].saturating_sub(used[kind])))
    }
}

impl From<Parts> for Inventory {
    fn from(Parts { ramps, crossovers, bits, gear_bits, gears, interceptors, .. }: Parts) -> Self {
        Self([ramps, crossovers, bits, gear_bits, gears, interceptors].map(usize::from))
    }
}

impl Parts {
    /// These parts with other counts, of at most 255 each.
    pub(crate) fn with_counts(self, counts: Inventory) -> Self {
        let [ramps, crossovers, bits, gear_bits, gears, interceptors] = counts.0.map(|count| count.min(255) as u8);
        Self { ramps, crossovers, bits, gear_bits, gears, interceptors, ..self }
    }
}

impl Index<PartKind> for Inventory {
    type Output = usize;

    fn index(&self, kind: PartKind) -> &usize {
        &self.0[kind as usize]
    }
}

impl IndexMut<PartKind> for Inventory {
    fn index_mut(&mut self, kind: PartKind) -> &mut usize {
        &mut self.0[kind as usize]
    }
}
