//! The games on a Tektronix, with plotutils' `tek2plot` as the judge of the bytes.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use super::*;
use crate::devices::Keystroke;
use crate::devices::tty::{Renderer, Tty};
use crate::tests::Rig;
use crate::tests::games::{CROWDED, SAMPLES, median};

const ERASE: &[u8] = b"\x1b\x0c";
const MODELS: [&str; 2] = ["tek4014", "tek4010"];

fn tube(rig: &Rig<Tty>) -> &StorageTube {
    let Renderer::Storage(tube) = &rig.device.renderer else { panic!("the model has no vectors") };
    tube
}

/// What follows the last erase and its fill, if there was one.
fn last_page(bytes: &[u8]) -> Option<&[u8]> {
    let after = &bytes[bytes.windows(2).rposition(|pair| pair == ERASE)? + 2..];
    Some(&after[after.iter().position(|&byte| byte != 0)?..])
}

/// The vectors and the characters that `tek2plot` finds on the last page.
fn judged(bytes: &[u8], spec: &Vectors) -> (BTreeSet<Segment>, Vec<(Point, char)>) {
    let pitch = spec.pitch();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [&spec.setup.bytes(None), last_page(bytes).unwrap()].concat()).unwrap();
    let output = Command::new("tek2plot").args(["-T", "meta", "-O"]).arg(file.path()).output();
    let output = output.expect("`./run test` installs tek2plot");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let mut lines = BTreeSet::new();
    let mut letters = Vec::new();
    let mut at = point(0, 0);
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        if let Some(text) = line.strip_prefix("Tlb") {
            let text = text.replace("\\\\", "\\");
            letters.extend((0_u8..).zip(text.chars()).map(|(n, c)| (at.moved((f32::from(n) * pitch) as i32, 0), c)));
        } else if let [kind @ ("$" | ")"), x, y] = line.split(' ').collect::<Vec<_>>()[..] {
            let [x, y] = [x, y].map(|number| number.parse::<f32>().unwrap() as i32);
            let to = point(x / 4, TUBE.height - 1 - (y - 488) / 4);
            if kind == ")" {
                lines.insert(Segment::new(at, to));
            }
            at = to;
        }
    }
    (lines, letters)
}

/// The vectors that the tube should show, moved as they are to keep DEL out of an address.
fn intended_lines(tube: &StorageTube) -> BTreeSet<Segment> {
    let sent = |at: Point| at.moved(0, i32::from((TUBE.height - 1 - at.y) % 32 == 31));
    let paths: Vec<Vec<Point>> = tube.spec.strokes(&tube.wanted).iter().flat_map(Stroke::paths).collect();
    paths.iter().flat_map(|path| path.windows(2)).map(|ends| Segment::new(sent(ends[0]), sent(ends[1]))).collect()
}

/// Returns how many of the judge's vectors are not part of the picture.
fn check(rig: &Rig<Tty>, bytes: &[u8], context: &str) -> usize {
    let tube = tube(rig);
    let (lines, letters) = judged(bytes, &tube.spec);
    let intended = intended_lines(tube);
    assert_eq!(intended.difference(&lines).next(), None, "{context}");
    let own: Vec<&Letter> = tube.wanted.letters.iter().filter(|letter| letter.scale.is_none()).collect();
    for letter in &own {
        assert!(
            letters.iter().any(|&(at, c)| c == letter.glyph && letter.at.square(2).contains(at)),
            "{context}: {letter:?}"
        );
    }
    assert_eq!(letters.iter().filter(|&&(_, c)| c != ' ').count(), own.len(), "{context}");
    lines.difference(&intended).count()
}

#[test]
fn tek2plot_draws_the_intended_picture_of_every_game_within_six_kilobytes() {
    for (model, sample) in MODELS.iter().flat_map(|model| SAMPLES.iter().map(move |sample| (model, sample))) {
        let context = format!("{model} {}", sample.name);
        let mut rig = Rig::on(model, Some);
        let mut sent = rig.drain();
        let mut pages = vec![last_page(&sent).unwrap().len()];
        sent.extend(rig.send(&format!("R {}\r", sample.name)));
        pages.push(last_page(&sent).unwrap().len());
        assert_eq!(check(&rig, &sent, &context), 0);
        sent.extend(rig.send(sample.opening));
        let mut additions = Vec::new();
        for keys in sample.moves {
            let bytes = rig.send(keys);
            match last_page(&bytes) {
                Some(page) => pages.push(page.len()),
                None => additions.push(bytes.len()),
            }
            sent.extend(bytes);
            check(&rig, &sent, &context);
        }
        let redrawn = rig.send("\x0c");
        assert_eq!(check(&rig, &redrawn, &context), 0);
        pages.push(last_page(&redrawn).unwrap().len());
        let largest = pages.iter().max().unwrap();
        println!(
            "{context}: first screen {}, title {}, median page {}, largest {largest}, moves added {additions:?}",
            pages[0],
            pages[1],
            median(pages[2..].to_vec())
        );
        assert!(*largest <= 6000, "{context}: {pages:?}");
        assert!(sample.name != "tumble" || 2 * additions.len() > sample.moves.len(), "{context}: {additions:?}");
    }
}

#[test]
fn a_full_board_is_simplified_to_fit() {
    for model in MODELS {
        let mut rig = Rig::on(model, Some);
        let sent = rig.send(CROWDED);
        let bytes = last_page(&sent).unwrap().len();
        println!("{model}: a full board {bytes}");
        assert!(bytes <= 6000 && tube(&rig).wanted.lines.len() > 256, "{model}: {bytes}");
    }
}

#[test]
fn typing_and_rubbing_out_erase_nothing() {
    let mut rig = Rig::on("tek4014", Some);
    rig.drain();
    assert_eq!(rig.send("R BLX\x7fO"), b"R BLX\\X\\O");
}

#[test]
fn a_running_bout_is_drawn_whole_and_left_to_be_seen() {
    let mut rig = Rig::on("tek4014", Some);
    rig.send("R DOJO\r1 2\r");
    rig.type_text(" ");
    let mut erased_at = Vec::new();
    for tenth in 0..300 {
        let start = rig.now;
        let sent: Vec<u8> =
            (0..20).flat_map(|step| rig.device.transmit(start + Duration::from_millis(5) * step)).collect();
        erased_at.extend(sent.contains(&ERASE[1]).then_some(tenth));
        rig.pass(Duration::from_millis(100));
    }
    assert!(erased_at.len() >= 2 && erased_at.windows(2).all(|pair| pair[1] - pair[0] > 70), "{erased_at:?}");
}

#[test]
fn the_crosshair_picks_a_hot_spot_and_comes_back() {
    let mut rig = Rig::on("tek4014", Some);
    rig.drain();
    let area = rig.device.hot_spots().iter().find(|spot| spot.name == "rotate").unwrap().area;
    let (x, y) = (area.x + 5, TUBE.height - 1 - (area.y + 5));
    let report = [0, x >> 5, x & 31, y >> 5, y & 31].map(|bits| bits as u8 + 0x20);
    assert_eq!(rig.device.decode(b"\x10", Duration::ZERO), []);
    assert_eq!(rig.drain(), b"\x1b\x1a");
    let strokes = rig.device.decode(&[&report[..], b"\r"].concat(), Duration::ZERO);
    assert_eq!(strokes, [Keystroke::Click("rotate".to_owned())]);
    rig.press(&strokes[0]);
    assert!(rig.drain().ends_with(b"\x1b\x1a"));
    assert!(rig.device.text().contains("LEVEL"));
}
