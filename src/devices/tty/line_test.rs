//! The line test: sends a test card, and diagnoses the line's wiring, speed and parity from the bytes that come back.

use std::time::Duration;

use super::line::{SPEEDS, misheard};
use super::{Line, Model, Parity, Tty};
use crate::devices::{Device, Keystroke};
use crate::machine::picture::{Fraction, Grid, Picture, Place, Style};
use crate::machine::seat::{Activity, OpenLine, Output, Scene};
use crate::machine::text::{escape_controls, fold, wrap};

/// The letter that the user is asked to type. Its bits alternate, so each wrong speed distorts it in its own way.
const PROBE: u8 = b'U';
const ASK: &str = "Type a few U's and RETURN. Control-C ends the test.";
const LOOPED: &str = "Our own output is coming back: pins 2 and 3 are joined, or the far end echoes.";
const SILENCE: Duration = Duration::from_secs(10);
/// The pause that ends a burst of typing if no RETURN is recognised.
const PAUSE: Duration = Duration::from_millis(1500);

/// A line test in progress.
pub struct LineTest {
    pub tty: Tty,
    line: Line,
    card: TestCard,
    /// The bytes received since the last verdict.
    burst: Vec<u8>,
    heard_at: Duration,
    verdict: Option<String>,
    finished: bool,
}

/// The picture that the test sends to the terminal.
struct TestCard {
    heading: String,
    columns: usize,
}

impl Picture for TestCard {
    fn describe(&self) -> Vec<String> {
        let ruler: String = (1..=self.columns).map(|column| if column % 10 == 0 { '+' } else { '-' }).collect();
        let characters = fold(&(' '..='~').collect::<String>(), 48);
        [vec![self.heading.clone(), ruler], characters, vec!["U*".repeat(24)]].concat()
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let lines = self.describe();
        grid.boxes(Place::default(), 1, 1, grid.columns() - 2, Style::PLAIN);
        grid.centre(1, &lines[0], Style::BOLD);
        for (row, line) in lines[2..].iter().enumerate() {
            grid.centre(4 + row, line, Style::PLAIN);
        }
        for step in 0..5 {
            grid.put(8 + step, 20 + 4 * step, "\\", Style::PLAIN);
            grid.put(8 + step, 56 - 4 * step, "/", Style::PLAIN);
        }
        grid.centre(13, "The box should be closed, and the V straight.", Style::PLAIN);
    }
}

impl LineTest {
    pub fn new(model: Model, line: Line) -> Self {
        let card = TestCard { heading: format!("BAUDCADE LINE TEST: {}, {line}", model.name), columns: model.columns };
        let mut tty = Tty::new(model, Some(line));
        let on_paper = if tty.abilities().screen.is_none() { card.describe() } else { Vec::new() };
        for line in on_paper.into_iter().chain([ASK.to_owned()]) {
            tty.receive(&Output::Line(line.into()));
        }
        let mut test =
            Self { tty, line, card, burst: Vec::new(), heard_at: Duration::ZERO, verdict: None, finished: false };
        test.show();
        test
    }

    /// Processes received bytes, which must still have their eighth bits, and returns lines for the host to show.
    pub fn hear(&mut self, bytes: &[u8], now: Duration) -> Vec<String> {
        let mut report = Vec::new();
        for &byte in bytes {
            self.heard_at = now;
            match byte & 0x7f {
                0x03 => self.finished = true,
                flow @ (0x11 | 0x13) => _ = self.tty.press(&Keystroke::of(flow.into()), now),
                0x0c if self.burst.is_empty() => self.tty.start_over(),
                _ => self.burst.push(byte),
            }
            let shown = escape_controls(&without_eighth_bits(&[byte]));
            report.push(format!("received {byte:02X}  {shown}").trim_end().to_owned());
        }
        let ended = self.burst.last().is_some_and(|last| last & 0x7f == b'\r' || now >= self.heard_at + PAUSE);
        if ended || self.burst.len() >= 64 || self.verdict.is_none() && now >= self.heard_at + SILENCE {
            let burst = std::mem::take(&mut self.burst);
            let verdict = self.judge(&burst);
            self.tty.stopped &= burst.is_empty();
            if self.verdict.as_deref() == Some(LOOPED) {
                return report;
            }
            // Do not reply on a looped-back line: each reply would be received and answered in turn, for ever.
            if verdict != LOOPED {
                let codes: Vec<String> = burst.iter().take(16).map(|byte| format!("{byte:02X}")).collect();
                self.tty.receive(&Output::Answered(format!("Received: {}", codes.join(" ")).into()));
                for row in wrap(&verdict, self.card.columns) {
                    self.tty.receive(&Output::Line(row.into()));
                }
                self.show();
            }
            report.push(verdict.clone());
            self.verdict = Some(verdict);
        }
        report
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn verdict(&self) -> String {
        let latest = self.verdict.clone().filter(|last| self.burst.is_empty() || last == LOOPED);
        latest.unwrap_or_else(|| self.judge(&self.burst))
    }

    fn judge(&self, burst: &[u8]) -> String {
        if burst.is_empty() && self.tty.is_stopped() {
            return "The terminal has sent XOFF, so the wires and the speed are right. Control-Q there goes on."
                .to_owned();
        }
        diagnose(burst, &self.line)
    }

    fn show(&mut self) {
        let scene = Scene {
            is_cursor_in_picture: false,
            dead_spots: Vec::new(),
            picture: Some(&self.card),
            picture_rows: crate::machine::picture::USUAL_ROWS,
            progress: Fraction::DONE,
            open_line: OpenLine::default(),
            is_previewed: false,
            buttons: Vec::new(),
            hint: ASK.to_owned(),
            hint_is_urgent: false,
            program: None,
            activity: Activity::Stopped,
            date: chrono::NaiveDateTime::default(),
        };
        self.tty.show(&scene, Duration::ZERO);
    }
}

fn without_eighth_bits(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(byte & 0x7f)).collect()
}

/// Whether the bytes hold a part of the test card. A VT100 is sent `q` for each piece of a box's edge.
fn is_own_output(bytes: &[u8]) -> bool {
    let text = without_eighth_bits(bytes);
    let parts = ["BAUDCADE", "LINE TEST", "qqqqqq", "------", "U*U*U*", "──"];
    parts.iter().any(|part| text.contains(&without_eighth_bits(part.as_bytes())))
}

fn diagnose(bytes: &[u8], line: &Line) -> String {
    let baud = line.baud.bits_per_second();
    let is_typed = |byte: &&u8| matches!(*byte & 0x7f, PROBE | b'u' | b'\r' | b'\n');
    let is_text = |byte: &u8| matches!(byte & 0x7f, b' '..=b'~' | b'\r' | b'\n');
    if bytes.is_empty() {
        return "Nothing has arrived. If the card did not appear either, pins 2 and 3 probably need swapping: add \
                or remove a null modem. Check too that the terminal is ON LINE, not LOCAL."
            .to_owned();
    }
    if is_own_output(bytes) {
        return LOOPED.to_owned();
    }
    if bytes.iter().filter(is_typed).count() * 2 > bytes.len()
        || bytes.iter().all(is_text) && bytes.iter().any(|byte| byte & 0x7f == b'\r')
    {
        return judge_parity(bytes, line);
    }
    let fit = |speed: &u32| {
        let pattern = misheard(PROBE, *speed, baud);
        let matches = bytes.windows(pattern.len().max(1)).filter(|window| *window == pattern).count();
        (matches * pattern.len()).min(bytes.len())
    };
    let likely = SPEEDS.iter().rev().filter(|&&speed| speed != baud && fit(&speed) * 2 > bytes.len());
    match likely.max_by_key(|speed| fit(speed)) {
        // All much slower speeds look alike: a row of zeros.
        Some(&speed) if speed * 8 < baud => {
            format!("The speed is wrong: the terminal is far slower than {baud}. Try --baud {} or less.", baud / 8)
        }
        Some(speed) => format!("The speed is wrong: this looks like U sent at {speed}. Try --baud {speed}."),
        None => {
            format!("That was not U. If it was meant to be, the terminal's speed is not {baud}; try a higher --baud.")
        }
    }
}

fn judge_parity(bytes: &[u8], line: &Line) -> String {
    let expected = line.framing.eighth_bit();
    let stops = line.framing.stop_bits;
    let others = [
        (Parity::Space, "no parity or space parity", "8N"),
        (Parity::Mark, "mark parity", "7M"),
        (Parity::Even, "even parity", "7E"),
        (Parity::Odd, "odd parity", "7O"),
    ];
    match others.into_iter().find(|&(parity, ..)| parity.fits(bytes)) {
        _ if expected.fits(bytes) || expected == Parity::None => "The speed and the parity are right.".to_owned(),
        Some((_, name, framing)) => {
            format!("The speed is right, but the terminal sends {name}. Try --framing {framing}{stops}.")
        }
        None => "The speed is right, but the eighth bit follows no parity. The line may be noisy.".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(bytes: &[u8]) -> String {
        diagnose(bytes, &Model::named("vt100").unwrap().line)
    }

    #[test]
    fn parity_is_told_from_u_and_return() {
        assert!(verdict(b"UUU\r").contains("are right"));
        assert!(verdict(b"UUU\x8d").contains("--framing 7E1"));
        assert!(verdict(b"\xd5\xd5\r").contains("--framing 7O1"));
        assert!(verdict(b"\xd5\xd5\x8d").contains("--framing 7M1"));
    }

    /// The bytes are worked out by hand: at half speed each of U's bits is read twice, and at a quarter four times.
    #[test]
    fn a_wrong_speed_is_told_from_how_u_arrives() {
        assert_eq!(misheard(PROBE, 9600, 9600), b"U");
        assert!(verdict(b"\x66\xe6\x66\xe6\x66\xe6").contains("--baud 4800"), "{:x?}", misheard(PROBE, 4800, 9600));
        assert!(verdict(&misheard(PROBE, 2400, 9600).repeat(3)).contains("--baud 2400"));
        assert!(verdict(&[0; 15]).contains("far slower"));
    }

    #[test]
    fn silence_and_an_echo_point_to_the_wires() {
        assert!(verdict(b"").contains("null modem"));
        assert!(verdict(b"BAUDCADE LINE TEST").contains("pins 2 and 3 are joined"));
        assert_eq!(verdict("┌────".as_bytes()), LOOPED);
    }
}
