//! A serial line's settings, and what they do to a byte.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

/// The usual speeds, in bits a second.
pub(super) const SPEEDS: [u32; 16] =
    [50, 75, 110, 150, 300, 600, 1200, 1800, 2400, 4800, 9600, 14_400, 19_200, 38_400, 57_600, 115_200];

/// A line speed, from 50 to 115200 bits a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub struct Baud(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    None,
    Even,
    Odd,
    Mark,
    Space,
}

/// A character's data bits, parity and stop bits, written like `7E1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Framing {
    pub data_bits: u8,
    pub parity: Parity,
    pub stop_bits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lower")]
pub enum Flow {
    /// The terminal sends XOFF and XON
    XonXoff,
    /// The terminal drops and raises a wire
    RtsCts,
    /// Padding alone
    None,
}

/// The settings of a serial line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub baud: Baud,
    pub framing: Framing,
    pub flow: Flow,
    /// The fill character.
    #[serde(default)]
    pub pad: u8,
    /// Whether the terminal echoes its own keys locally.
    #[serde(default)]
    pub half_duplex: bool,
}

const PARITIES: [(Parity, char); 5] =
    [(Parity::None, 'N'), (Parity::Even, 'E'), (Parity::Odd, 'O'), (Parity::Mark, 'M'), (Parity::Space, 'S')];

impl Baud {
    pub fn bits_per_second(self) -> u32 {
        self.0
    }

    pub fn is_usual(self) -> bool {
        SPEEDS.contains(&self.0)
    }
}

impl TryFrom<i64> for Baud {
    type Error = &'static str;

    fn try_from(rate: i64) -> Result<Self, Self::Error> {
        (50..=115_200).contains(&rate).then_some(Self(rate as u32)).ok_or("a baud rate is from 50 to 115200")
    }
}

impl FromStr for Baud {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse::<i64>().unwrap_or(0).try_into()
    }
}

impl FromStr for Framing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a framing is 7 or 8 data bits, a parity (N, E, O, M or S) and 1 or 2 stop bits, as in 7E1";
        let &[data @ (b'7' | b'8'), letter, stops @ (b'1' | b'2')] = text.trim().as_bytes() else { return Err(FORM) };
        let (parity, _) =
            PARITIES.into_iter().find(|&(_, own)| own == char::from(letter).to_ascii_uppercase()).ok_or(FORM)?;
        Ok(Self { data_bits: data - b'0', parity, stop_bits: stops - b'0' })
    }
}

impl TryFrom<String> for Framing {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl Display for Framing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.data_bits, PARITIES[self.parity as usize].1, self.stop_bits)
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let flow = ["XON/XOFF", "RTS/CTS", "padding"][self.flow as usize];
        write!(f, "{} {}, {flow}{}", self.baud.0, self.framing, if self.half_duplex { ", half duplex" } else { "" })
    }
}

impl Parity {
    /// The low seven bits of `byte`, with their parity in the eighth. With no parity that bit is 1, which a receiver
    /// reads as the stop bit.
    pub fn added_to(self, byte: u8) -> u8 {
        let data = byte & 0x7f;
        let bit = match self {
            Self::Even => data.count_ones() % 2 == 1,
            Self::Odd => data.count_ones().is_multiple_of(2),
            Self::Mark | Self::None => true,
            Self::Space => false,
        };
        data | u8::from(bit) << 7
    }

    /// Whether every byte has this parity in its eighth bit.
    pub(super) fn fits(self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| self.added_to(byte) == byte)
    }
}

impl Framing {
    /// What the eighth bit of ASCII text follows. With eight data bits it is 0, as it is with space parity.
    pub(super) fn eighth_bit(self) -> Parity {
        if self.data_bits == 8 { Parity::Space } else { self.parity }
    }
}

impl Line {
    pub fn character_time(&self) -> Duration {
        let Framing { data_bits, parity, stop_bits } = self.framing;
        let bits = 1 + data_bits + u8::from(parity != Parity::None) + stop_bits;
        Duration::from_nanos((u64::from(bits) * 1_000_000_000).div_ceil(self.baud.0.into()))
    }
}

/// The bytes that a UART at `heard_at` baud receives when a byte is sent at `sent_at` baud.
pub(super) fn misheard(byte: u8, sent_at: u32, heard_at: u32) -> Vec<u8> {
    let frame = 0x3ff << 9 | u32::from(byte) << 1;
    // Time is counted in sixteenths of the receiver's bit, as a UART does.
    let level = |tick: u64| frame >> (tick * u64::from(sent_at) / (16 * u64::from(heard_at))).min(10) & 1;
    let mut heard = Vec::new();
    let mut tick = 0;
    let end = 160 * u64::from(heard_at) / u64::from(sent_at);
    while tick <= end {
        if level(tick) == 0 && level(tick + 8) == 0 {
            heard.push((0..8).fold(0, |byte, bit| byte | (level(tick + 24 + 16 * bit) as u8) << bit));
            tick += 152;
            while level(tick) == 0 {
                tick += 1;
            }
        }
        tick += 1;
    }
    heard
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_teletype_prints_ten_characters_a_second() {
        let (baud, framing) = ("110".parse().unwrap(), "7e2".parse().unwrap());
        let line = Line { baud, framing, flow: Flow::None, pad: 0, half_duplex: false };
        assert_eq!(line.character_time(), Duration::from_millis(100));
        assert_eq!(line.to_string(), "110 7E2, padding");
    }

    #[test]
    fn every_parity_sets_its_bit() {
        let bytes = |c| [Parity::Even, Parity::Odd, Parity::Mark, Parity::Space].map(|parity| parity.added_to(c));
        assert_eq!(bytes(b'A'), [0x41, 0xc1, 0xc1, 0x41]);
        assert_eq!(bytes(b'\r'), [0x8d, 0x0d, 0x8d, 0x0d]);
    }

    #[test]
    fn settings_out_of_range_are_refused() {
        assert!(["49", "115201", "fast"].iter().all(|text| text.parse::<Baud>().is_err()));
        assert!(["6N1", "8X1", "8N3", "8N", "é1"].iter().all(|text| text.parse::<Framing>().is_err()));
    }
}
