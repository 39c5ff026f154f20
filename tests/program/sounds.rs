//! The terminals' sounds, measured in what `--wav` records.

use std::f64::consts::TAU;

use crate::support::Home;

const RATE: usize = 48_000;
const MILLISECOND: usize = RATE / 1000;

/// The text of the first screen after some keys, and the sound, from -1 to 1.
fn record(model: &str, baud: &str, keys: &str) -> (String, Vec<f64>) {
    let home = Home::new();
    let text = home.run(&["--terminal", model, "--baud", baud, "--keys", keys, "--wav", "s.wav"]);
    let mut reader = hound::WavReader::open(home.path("s.wav")).unwrap();
    (text, reader.samples::<i16>().map(|sample| f64::from(sample.unwrap()) / 32_768.0).collect())
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The mean power at every tenth hertz in a band.
fn power(samples: &[f64], band: std::ops::Range<usize>) -> f64 {
    let at = |hertz: usize| {
        let mut real = 0.0;
        let mut imaginary = 0.0;
        for (index, sample) in samples.iter().enumerate() {
            let angle = TAU * (hertz * index) as f64 / RATE as f64;
            real += sample * angle.cos();
            imaginary += sample * angle.sin();
        }
        real * real + imaginary * imaginary
    };
    band.clone().step_by(10).map(at).sum::<f64>() / band.len() as f64
}

/// The sound of each character of the first line, which starts at the time 0.
fn first_line<'a>(text: &str, sound: &'a [f64], a_second: usize) -> Vec<(char, &'a [f64])> {
    // The line is fed 3 ms ahead of its time.
    let slot = |column: usize| &sound[(column * RATE / a_second).saturating_sub(3 * MILLISECOND)..][..RATE / a_second];
    let line = text.lines().next().unwrap();
    assert!(line.len() > 20 && line.contains(' '), "{line}");
    line.chars().enumerate().map(|(column, c)| (c, slot(column))).collect()
}

#[test]
fn a_teletype_strikes_ten_times_a_second_in_step_with_its_characters() {
    let (text, sound) = record("tty33", "110", "");
    assert!((0.3..0.8).contains(&peak(&sound)), "{}", peak(&sound));
    for (c, slot) in first_line(&text, &sound, 10) {
        let (blow, rest) = slot.split_at(25 * MILLISECOND);
        assert_eq!(peak(blow) > 0.2, c != ' ', "{c:?}: {}", peak(blow));
        assert!(peak(rest) < 0.15, "{c:?}: {}", peak(rest));
        assert!(c == ' ' || power(blow, 1500..2500) > 20.0 * power(blow, 10_000..11_000));
    }
}

#[test]
fn a_teletypes_motor_hums_and_stops_after_a_few_idle_seconds() {
    let (_, sound) = record("tty33", "110", "{WAIT 10000}");
    let idle = &sound[sound.len() - 10 * RATE..];
    let running = &idle[RATE / 2..RATE];
    assert!((0.02..0.1).contains(&peak(running)), "{}", peak(running));
    assert!(power(running, 120..130) > 100.0 * power(running, 3000..3100));
    assert!(peak(&idle[4 * RATE..]) == 0.0);
}

#[test]
fn a_decwriter_buzzes_thirty_times_a_second_and_is_silent_at_rest() {
    let (text, sound) = record("dw2", "300", "{WAIT 2000}");
    assert!(peak(&sound) < 0.6 && peak(&sound[sound.len() - RATE..]) == 0.0);
    for (c, slot) in first_line(&text, &sound, 30) {
        assert_eq!(peak(slot) > 0.1, c != ' ', "{c:?}: {}", peak(slot));
        assert!(c == ' ' || power(slot, 2800..3800) > 5.0 * power(slot, 10_000..11_000));
    }
}

#[test]
fn nothing_clips_when_the_printing_is_fast_or_the_bell_rings() {
    for (model, baud, keys) in
        [("tty33", "9600", "R BLOOP\rx"), ("tty33", "300", "R BLOOP\rxx"), ("dw2", "9600", "x\r")]
    {
        let loudest = peak(&record(model, baud, keys).1);
        assert!((0.1..0.95).contains(&loudest), "{model} at {baud}: {loudest}");
    }
}

#[test]
fn a_vt100_clicks_once_for_each_key_and_an_adm3a_not_at_all() {
    let keys = "a{WAIT 200}b{WAIT 200}c{WAIT 200}";
    let (_, sound) = record("vt100", "9600", keys);
    let loud: Vec<usize> = (0..sound.len()).filter(|&index| sound[index].abs() > 0.05).collect();
    assert_eq!(loud.chunk_by(|one, next| next - one < 20 * MILLISECOND).count(), 3);
    assert!(peak(&record("adm3a", "9600", keys).1) == 0.0);
}
