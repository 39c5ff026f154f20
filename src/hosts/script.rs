//! `--keys`: playing with no window or terminal, in emulated time.

use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use chrono::{NaiveDate, NaiveDateTime};

use super::{DeviceSwitcher, Recorder, Runtime};
use crate::devices::Keystroke;
use crate::machine::JobId;
use crate::machine::game::DIVIDE;

const LONGEST_WAIT: Duration = Duration::from_secs(3600);
const NAMES: [(&str, &str); 18] = [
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
    ("WHEELUP", "WheelUp"),
    ("WHEELDOWN", "WheelDown"),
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

/// The text of `--keys`, parsed.
#[derive(Clone, Debug)]
pub struct Script(Vec<Step>);

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut steps = Vec::new();
        let mut rest = text;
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
        (("CLICK", spot), _) if !spot.trim().is_empty() => Keystroke::Click(spot.trim().to_lowercase()),
        (("PASTE", _), _) => Keystroke::Paste(name.trim_start().get("PASTE ".len()..).unwrap_or("").to_owned()),
        (("DIV", ""), _) => Keystroke::Char(DIVIDE),
        (_, &[b'^', letter @ b'@'..=b'_']) => Keystroke::of(char::from(letter - b'@')),
        _ => match NAMES.iter().find(|(short, _)| *short == upper) {
            Some((_, key)) => Keystroke::named(key),
            None => {
                return Err(format!(
                    "{{{name}}} is not a key; try {{CR}} {{ESC}} {{DEL}} {{^C}} {{GO}} {{DIV}} {{PAD row,col}} {{CLICK name}} or {{WAIT ms}}"
                ));
            }
        },
    };
    Ok(Step::Press(stroke))
}

/// Plays a script at one seat. Time is emulated, and all work is waited for, so the result is always the same.
pub struct ScriptRunner {
    runtime: Runtime,
    job: JobId,
    switcher: DeviceSwitcher,
    recorder: Option<Recorder>,
    /// Whether sounds are left out of the recording.
    is_muted: bool,
}

impl ScriptRunner {
    pub fn new(
        runtime: Runtime,
        job: JobId,
        switcher: DeviceSwitcher,
        recorder: Option<Recorder>,
        is_muted: bool,
    ) -> Self {
        Self { runtime, job, switcher, recorder, is_muted }
    }

    pub fn play(&mut self, script: &Script) -> Result<()> {
        self.settle()?;
        let mut waited = Duration::ZERO;
        for step in &script.0 {
            match step {
                _ if self.switcher.is_logged_out() => break,
                Step::Press(Keystroke::Click(name)) if let Err(fault) = self.check_spot(name) => return Err(fault),
                Step::Press(stroke) => self.runtime.press(self.switcher.seat(), &mut self.switcher, stroke, waited),
                Step::Wait(time) => {
                    waited += *time;
                    self.runtime.machine.hold_endless_runs(self.job, false);
                    self.advance(self.runtime.now() + *time);
                }
            }
            self.settle()?;
        }
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(self.runtime.now()))
    }

    pub fn text(&self) -> String {
        self.switcher.display().text()
    }

    pub fn json(&self) -> serde_json::Value {
        self.runtime.machine.json(self.job)
    }

    pub fn screenshot(&self) -> Vec<u8> {
        self.switcher.screenshot().png()
    }

    /// A script can click only what a person could.
    fn check_spot(&self, name: &str) -> Result<()> {
        let mut names = self.switcher.display().clickable_names();
        names.sort_by(|a, b| alphanumeric_sort::compare_str(a, b));
        names.dedup();
        anyhow::ensure!(
            names.iter().any(|known| known == name),
            "there is no {name} to click, only: {}",
            names.join(", ")
        );
        Ok(())
    }

    fn advance(&mut self, now: Duration) {
        self.runtime.advance(now, start_date() + now);
    }

    /// Runs until the game wants a key and the device has caught up.
    fn settle(&mut self) -> Result<()> {
        self.runtime.machine.hold_endless_runs(self.job, true);
        loop {
            self.runtime.dispatch();
            while self.runtime.is_working() {
                self.runtime.await_wakeup();
            }
            self.runtime.refresh(self.switcher.seat(), &mut self.switcher);
            for sound in self.switcher.display_mut().take_sounds() {
                if let Some(recorder) = self.recorder.as_mut().filter(|_| !self.is_muted) {
                    recorder.add(&sound, self.runtime.now())?;
                }
            }
            let wakes = [self.runtime.machine.next_wake(), self.switcher.display().next_wake()];
            let Some(wake) = wakes.into_iter().flatten().min() else { return Ok(()) };
            self.advance(wake.max(self.runtime.now() + Duration::from_micros(1)));
        }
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
