//! BASIC's way of printing: a character at a time, each with its note, and the next one waits for it.

use std::collections::VecDeque;
use std::time::Duration;

use super::SPEC;
use super::chip::{self, Step};
use crate::devices::Sound;
use crate::devices::pane::Pane;
use crate::machine::game::Cue;
use crate::machine::seat::{OpenLine, Output};

const VOLUME: u8 = 11;
/// Text that falls further behind than so many lines and sounds is printed at once.
const LONGEST_BACKLOG: usize = 400;
const SEMITONE: f32 = 1.059_463;

/// The text that is still to be printed, and the notes for it.
#[derive(Default)]
pub struct Teleprinter {
    pub pane: Pane,
    pub sounds: Vec<Sound>,
    backlog: VecDeque<Output>,
    prompt: String,
    /// How much has appeared of the backlog's first line, or else of the prompt.
    printed: usize,
    /// When the chip is free for the next note.
    busy_until: Duration,
    /// The last character that was sounded, which may modify this one.
    previous: char,
    /// The master and tone dividers of the last note.
    last_note: Option<(u8, u8)>,
    /// A page of text comes at once and in silence, as with NT = 0.
    page_coming: bool,
}

impl Teleprinter {
    pub fn receive(&mut self, output: &Output) {
        if self.backlog.is_empty() && !matches!(output, Output::Sound(_)) {
            self.printed = 0;
            self.prompt.clear();
        }
        self.page_coming |= *output == Output::NewPage;
        self.backlog.push_back(output.clone());
        if matches!(output, Output::Answered(_)) || self.backlog.len() > LONGEST_BACKLOG {
            self.catch_up();
        }
    }

    /// A key sounds its own note, and nobody who is already typing wants to wait for the text.
    pub fn key_pressed(&mut self, typed: Option<char>, now: Duration) {
        self.catch_up();
        self.busy_until = now;
        if let Some(c) = typed {
            self.sound_character(c, now);
        }
    }

    fn catch_up(&mut self) {
        for output in self.backlog.drain(..) {
            self.pane.receive(&output);
        }
        self.printed = self.prompt.chars().count();
    }

    /// Prints what is due, and returns the open line as far as it has got.
    pub fn advance(&mut self, open_line: &OpenLine, now: Duration) -> OpenLine {
        if std::mem::take(&mut self.page_coming) {
            self.catch_up();
        }
        while now >= self.busy_until
            && let Some(output) = self.backlog.front()
        {
            match output {
                Output::Line(line) if let Some(c) = line.chars().nth(self.printed) => self.print(c, now),
                Output::Sound(cue) => {
                    let cue = *cue;
                    self.backlog.pop_front();
                    // Ticks that have piled up behind some text are no longer in step with the picture.
                    if cue != Cue::Step || !self.backlog.contains(&Output::Sound(cue)) {
                        self.sound(SPEC.tunes.get(&cue).map_or(&[], Vec::as_slice), now);
                    }
                }
                _ => {
                    self.pane.receive(output);
                    self.backlog.pop_front();
                    self.printed = 0;
                    self.prompt.clear();
                }
            }
        }
        let start = |text: &str, count| OpenLine { prompt: text.chars().take(count).collect(), ..OpenLine::default() };
        match self.backlog.iter().find(|output| !matches!(output, Output::Sound(_))) {
            Some(Output::Line(line)) => {
                return start(line, if self.prompt.is_empty() { self.printed } else { 0 });
            }
            Some(_) => return OpenLine::default(),
            None if self.prompt != open_line.prompt => {
                self.printed = 0;
                self.prompt.clone_from(&open_line.prompt);
            }
            None => {}
        }
        if let Some(c) = self.prompt.chars().nth(self.printed).filter(|_| now >= self.busy_until) {
            self.print(c, now);
        }
        if self.printed < self.prompt.chars().count() { start(&self.prompt, self.printed) } else { open_line.clone() }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (!self.backlog.is_empty() || self.printed < self.prompt.chars().count()).then_some(self.busy_until)
    }

    fn print(&mut self, c: char, now: Duration) {
        self.printed += 1;
        self.sound_character(c, now);
    }

    fn sound_character(&mut self, c: char, now: Duration) {
        let c = c.to_ascii_uppercase();
        self.last_note = if c == '0' { self.last_note } else { note(self.previous, c) };
        self.previous = c;
        let (master, tone, volume) = self.last_note.map_or((0, 0, 0), |(master, tone)| (master, tone, VOLUME));
        self.sound(&[Step { ports: [master, tone, 0, 0, 0, 0, volume, 0], frames: SPEC.note_time }], now);
    }

    fn sound(&mut self, steps: &[Step], now: Duration) {
        self.sounds.push(chip::play(steps));
        self.busy_until = now + chip::length(steps);
    }
}

/// The master and tone dividers for a character. 1 to 7 are the scale, which higher codes repeat; the rest are rests.
fn note(prefix: char, c: char) -> Option<(u8, u8)> {
    let degree = ('1'..='_').contains(&c).then(|| (c as usize - '1' as usize) % SPEC.scale.len())?;
    let (master, tone) = (SPEC.master, SPEC.scale[degree]);
    let retuned = |ratio: f32| ((f32::from(tone) + 1.0) / ratio).round() as u8 - 1;
    Some(match prefix {
        '×' => (master / 2, tone),
        '÷' => (master * 2 + 1, tone),
        '+' => (master, retuned(SEMITONE)),
        '-' => (master, retuned(SEMITONE.recip())),
        _ => (master, tone),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_have_basics_notes() {
        for (characters, tone) in
            [("1FM", 94), ("2GN", 84), ("3AHO", 74), ("4BIP", 70), ("5CJ", 62), ("6DK", 55), ("7EL", 49)]
        {
            assert!(characters.chars().all(|c| note(' ', c) == Some((71, tone))), "{characters}");
        }
        assert_eq!([note('×', '1'), note('÷', '1'), note('1', ' ')], [Some((35, 94)), Some((143, 94)), None]);
    }

    #[test]
    fn each_character_waits_for_the_note_before() {
        let mut printer = Teleprinter::default();
        printer.receive(&Output::Line("AB".into()));
        let open_line = OpenLine { prompt: "C?".into(), ..OpenLine::default() };
        let shown = [0, 30, 34, 68, 102].map(|time| printer.advance(&open_line, Duration::from_millis(time)).prompt);
        assert_eq!(shown, ["A", "A", "AB", "C", "C?"]);
        assert_eq!((printer.sounds.len(), printer.next_wake()), (4, None));
    }
}
