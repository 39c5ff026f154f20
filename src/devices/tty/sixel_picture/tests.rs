//! The games on a VT340. avt follows the text and the cursor, and libsixel's `sixel2png` decodes each image.

use std::process::Command;
use std::time::Duration;

use super::*;
use crate::devices::Device;
use crate::devices::tty::{Renderer, Tty};
use crate::machine::picture::{Rgb, rect};
use crate::tests::Rig;
use crate::tests::games::{CROWDED, SAMPLES, median};

const SCREEN: Size = Size { width: 800, height: 480 };
const MAGENTA: u32 = 0xff_00ff;

/// A screen that is made from the bytes alone.
struct Judge {
    text: avt::Terminal,
    pixels: Frame,
}

/// An image's pixels, with None for those that it leaves alone.
fn decoded(image: &str) -> (usize, Vec<Option<u32>>) {
    let folder = tempfile::tempdir().unwrap();
    // What is not set comes out black or in some stray colour, so our own black is changed for one that no picture has.
    let image = image.replace("#0;2;0;0;0", "#255;2;0;0;0#0;2;100;0;100");
    std::fs::write(folder.path().join("in"), format!("\x1bP{image}\x1b\\")).unwrap();
    let status = Command::new("sixel2png").args(["-i", "in", "-o", "out"]).current_dir(&folder).status();
    assert!(status.expect("`./run test` installs sixel2png").success());
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.path().join("out")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixel = |parts: &[u8]| match u32::from_be_bytes([0, parts[0], parts[1], parts[2]]) {
        MAGENTA => Some(0),
        colour => COLOURS[1..].contains(&colour).then_some(colour),
    };
    (info.width as usize, bytes.chunks(info.color_type.samples()).map(pixel).collect())
}

impl Judge {
    fn new() -> Self {
        Self { text: avt::Terminal::new(80, 24).unwrap(), pixels: Frame::new(SCREEN, Rgb(255, 255, 255)) }
    }

    fn feed(&mut self, bytes: &[u8]) {
        for part in std::str::from_utf8(bytes).unwrap().split("\x1b\\") {
            let (text, image) = part.split_once("\x1bP").unwrap_or((part, ""));
            self.text.feed(text);
            if text.contains("\x1b[J") {
                self.pixels.fill(rect(0, 0, SCREEN.width, SCREEN.height), Rgb(255, 255, 255));
            }
            if !image.is_empty() {
                self.draw(image);
            }
        }
    }

    fn draw(&mut self, image: &str) {
        assert!(image.starts_with("0;1q\"1;1;") && !image.ends_with('-'), "{image}");
        let defined: Vec<&str> = image.split('#').filter_map(|part| Some(part.split_once(";2;")?.0)).collect();
        assert!(["0", "1", "2", "3", "4", "5"].starts_with(&defined), "{defined:?}");
        let cursor = self.text.cursor();
        let (width, pixels) = decoded(image);
        for (index, pixel) in pixels.into_iter().enumerate() {
            if let Some(pixel) = pixel {
                self.pixels.pixels[(20 * cursor.row + index / width) * 800 + 10 * cursor.col + index % width] = pixel;
            }
        }
    }

    fn check(&self, rig: &Rig<Tty>, context: &str) {
        let Renderer::Video(screen) = &rig.device.renderer else { panic!("a VT340 is a video terminal") };
        let picture = screen.picture.as_ref().unwrap();
        let drawing = picture.drawing.as_ref().unwrap();
        let mut intended = Raster::new(drawing.size);
        intended.paint(drawing, point(0, 0), 1, Font::screen());
        let shown = rect(160, 6, 480, 288).spans(SCREEN).flat_map(|span| &self.pixels.pixels[span]);
        for (index, (&pixel, &ink)) in shown.zip(&intended.pixels).enumerate() {
            assert_eq!(pixel, COLOURS[usize::from(ink)], "{context}: at {}, {}", index % 480, index / 480);
        }
        for (row, line) in rig.device.text().lines().enumerate().skip(15) {
            assert_eq!(self.text.screen().row(row).unwrap().text().trim_end(), line, "{context}");
        }
    }
}

#[test]
fn sixel2png_shows_the_intended_picture_of_every_game_within_its_bytes() {
    let mut all_moves = Vec::new();
    for sample in &SAMPLES {
        let mut rig = Rig::on("vt340", Some);
        let mut judge = Judge::new();
        let first_screen = rig.drain();
        rig.type_text(&format!("R {}\r", sample.name));
        rig.drain();
        let title = rig.send("\x0c");
        rig.send(sample.opening);
        let first = rig.send("\x0c");
        judge.feed(&first);
        let mut moves = Vec::new();
        for keys in sample.moves {
            let bytes = rig.send(keys);
            judge.feed(&bytes);
            moves.push(bytes.len());
        }
        judge.check(&rig, sample.name);
        let pictures = [first_screen.len(), title.len(), first.len()];
        println!(
            "{}: first screen, title and game {pictures:?}, median move {} of {moves:?}",
            sample.name,
            median(moves.clone())
        );
        assert!(pictures.iter().all(|&bytes| bytes <= 10_000), "{}", sample.name);
        all_moves.extend(moves);
    }
    let median_move = median(all_moves);
    println!("median of all moves: {median_move}");
    assert!(median_move <= 1500);
}

#[test]
fn control_c_is_echoed_within_a_second_of_any_moment_in_a_picture() {
    for baud in ["1200", "9600"] {
        let mut rig = Rig::on("vt340", |line| Some(crate::devices::tty::Line { baud: baud.parse().unwrap(), ..line }));
        rig.type_text(CROWDED);
        for moment in [2100, 2300, 2500, 4000] {
            rig.type_text("\x0c");
            let run = |rig: &mut Rig<Tty>, milliseconds: u64| {
                String::from_utf8((0..milliseconds / 5).flat_map(|_| rig.carry(Duration::from_millis(5))).collect())
                    .unwrap()
            };
            run(&mut rig, moment * if baud == "1200" { 3 } else { 1 });
            assert!(rig.device.next_wake().is_some(), "the picture is unfinished");
            rig.type_text("\x03");
            let after = run(&mut rig, 1000);
            let text: String = after.split("\x1b\\").filter_map(|part| part.split("\x1bP").next()).collect();
            assert!(text.contains("CON"), "{baud}: {after:?}");
            rig.type_text("CONTINUE\r");
        }
    }
}

#[test]
fn text_takes_the_picture_s_place_and_gives_it_back() {
    let mut rig = Rig::on("vt340", Some);
    let mut judge = Judge::new();
    judge.feed(&rig.send("R ROTATE\r3\r"));
    let help = rig.send("\x07");
    assert!(!help.windows(2).any(|pair| pair == b"\x1bP"));
    judge.feed(&help);
    judge.feed(&rig.send("q"));
    judge.check(&rig, "after the help");
}
