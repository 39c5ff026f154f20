//! `--keys`: playing with no window or terminal, in emulated time.

use std::io::Cursor;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use chrono::{NaiveDate, NaiveDateTime};

use super::{Hub, Showcase};
use crate::devices::{Keystroke, Sound};

const LONGEST_WAIT: Duration = Duration::from_secs(3600);
const LONGEST_RECORDING: Duration = Duration::from_secs(3600);
const NAMES: [(&str, &str); 16] = [
    ("CR", "Return"),
    ("ESC", "Escape"),
    ("DEL", "Backspace"),
    ("BREAK", "F9"),
    ("GO", "Go"),
    ("LEFT", "Left"),
    ("RIGHT", "Right"),
    ("DOWN", "Down"),
    ("UP", "Up"),
    ("HOME", "Home"),
    ("END", "End"),
    ("F1", "F1"),
    ("F2", "F2"),
    ("F3", "F3"),
    ("F4", "F4"),
    ("PAUSE", "Pause"),
];

/// Emulated time starts on the day that BLOOP's rules were filed.
pub fn start_date() -> NaiveDateTime {
    NaiveDate::from_ymd_opt(1977, 3, 13).and_then(|day| day.and_hms_opt(15, 0, 0)).unwrap_or_default()
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Press(Keystroke),
    Wait(Duration),
}

#[derive(Clone, Debug)]
pub struct Script(Vec<Step>);

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut steps, mut rest) = (Vec::new(), text);
        while let Some(c) = rest.chars().next() {
            let (step, after) = match (rest.strip_prefix("{{"), rest.strip_prefix('{')) {
                (Some(after), _) => (Step::Press(Keystroke::Char('{')), after),
                (None, Some(inside)) => {
                    let (name, after) = inside.split_once('}').ok_or("a { is never closed; {{ types a brace")?;
                    (named_step(name)?, after)
                }
                (None, None) => (Step::Press(Keystroke::of(c)), &rest[c.len_utf8()..]),
            };
            steps.push(step);
            rest = after;
        }
        Ok(Self(steps))
    }
}

fn named_step(name: &str) -> Result<Step, String> {
    let upper = name.trim().to_ascii_uppercase();
    let stroke = match (upper.split_once(' ').unwrap_or((&upper, "")), upper.as_bytes()) {
        (("WAIT", time), _) => {
            let time = time.trim().parse().ok().map(Duration::from_millis).filter(|&time| time <= LONGEST_WAIT);
            return time.map(Step::Wait).ok_or_else(|| format!("{{{name}}} needs milliseconds, up to an hour's worth"));
        }
        (("PAD", place), _) => {
            let number = |text: &str, limit: usize| text.trim().parse().ok().filter(|&number| number < limit);
            let place = place.split_once(',').and_then(|(row, column)| number(row, 6).zip(number(column, 4)));
            let (row, column) =
                place.ok_or_else(|| format!("{{{name}}} needs a row from 0 to 5 and a column from 0 to 3"))?;
            Keystroke::Pad { row, column }
        }
        (("DIV", ""), _) => Keystroke::Char(crate::machine::DIVIDE),
        (_, &[b'^', letter @ b'@'..=b'_']) => Keystroke::of(char::from(letter - b'@')),
        _ => match NAMES.iter().find(|(short, _)| *short == upper) {
            Some((_, key)) => Keystroke::named(key),
            None => {
                return Err(format!(
                    "{{{name}}} is not a key; try {{CR}} {{ESC}} {{DEL}} {{^C}} {{GO}} {{DIV}} {{PAD row,col}} or {{WAIT ms}}"
                ));
            }
        },
    };
    Ok(Step::Press(stroke))
}

/// A machine that a script is playing.
pub struct Performance {
    hub: Hub,
    showcase: Showcase,
    /// The sound so far, if it is wanted.
    recording: Option<Vec<f32>>,
}

impl Performance {
    pub fn new(hub: Hub, showcase: Showcase, records_sound: bool) -> Self {
        Self { hub, showcase, recording: records_sound.then(Vec::new) }
    }

    pub fn play(&mut self, script: &Script) {
        self.settle();
        let mut waited = Duration::ZERO;
        for step in &script.0 {
            match step {
                _ if self.hub.quitting => break,
                Step::Press(stroke) => self.showcase.press(&mut self.hub, stroke, waited),
                Step::Wait(time) => {
                    waited += *time;
                    self.hub.machine.hold_endless_runs(false);
                    self.advance(self.hub.now + *time);
                }
            }
            self.settle();
        }
    }

    fn advance(&mut self, now: Duration) {
        self.hub.advance(now);
        self.hub.set_date(start_date() + now);
    }

    fn settle(&mut self) {
        self.hub.machine.hold_endless_runs(true);
        loop {
            self.hub.dispatch();
            let worked = self.hub.is_working();
            self.hub.await_work();
            self.showcase.refresh(&mut self.hub);
            for sound in self.showcase.device.take_sounds() {
                if let Some(recording) = self.recording.as_mut().filter(|_| self.hub.now < LONGEST_RECORDING) {
                    sound.mix_into(recording, Sound::sample_count(self.hub.now));
                }
            }
            match [self.hub.machine.next_wake(), self.showcase.device.next_wake()].into_iter().flatten().min() {
                _ if worked => {}
                Some(wake) => self.advance(wake.max(self.hub.now + Duration::from_micros(1))),
                None => return,
            }
        }
    }

    pub fn text(&self) -> String {
        self.showcase.device.text()
    }

    pub fn json(&self) -> serde_json::Value {
        self.hub.machine.json()
    }

    pub fn screenshot(&self) -> Vec<u8> {
        self.showcase.device.screen().png()
    }

    /// Everything that was heard, with the silences between, as 16-bit PCM.
    pub fn wav(&self) -> Result<Vec<u8>> {
        let format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate: Sound::RATE, bits_per_sample: 16, sample_format: format };
        let heard = self.recording.as_deref().unwrap_or_default();
        let length = Sound::sample_count(self.hub.now.min(LONGEST_RECORDING)).max(heard.len());
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        for sample in heard.iter().chain(std::iter::repeat(&0.0)).take(length) {
            writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
        writer.finalize()?;
        Ok(file.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_named_in_braces() {
        let Script(steps) = "a{{}{^c}{cr}{PAD 5, 3}{WAIT 20}".parse().unwrap();
        let strokes = [Keystroke::Char('a'), Keystroke::Char('{'), Keystroke::Char('}'), Keystroke::control('C')];
        let more = [Keystroke::named("Return"), Keystroke::Pad { row: 5, column: 3 }];
        let expected: Vec<Step> = strokes.into_iter().chain(more).map(Step::Press).collect();
        assert_eq!(steps, [expected, vec![Step::Wait(Duration::from_millis(20))]].concat());
    }

    #[test]
    fn a_mistake_in_the_keys_is_named() {
        for (text, complaint) in
            [("{CR", "never closed"), ("{FOO}", "{FOO} is not"), ("{PAD 6,0}", "row from"), ("{WAIT -1}", "milli")]
        {
            assert!(text.parse::<Script>().unwrap_err().contains(complaint), "{text}");
        }
    }
}
