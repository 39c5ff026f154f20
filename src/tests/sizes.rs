//! Every game on screens and paper of many sizes.

use std::time::Duration;

use rayon::prelude::*;

use super::typist::{Typist, openings};
use super::{Rig, TestMachine};
use crate::devices::tty::{Model, Tty};
use crate::games::catalogue;
use crate::machine::picture::{Grid, Room};
use crate::machine::seat::SeatId;

/// For each game, keys that lead from one of its pictures to the next.
const TOURS: [(&str, &[&str]); 6] = [
    ("greeting", &[""]),
    ("bloop", &["R BLOOP\r", "2\r\rAnn\rBob\rN\x14\rSBBBBBBBBBG 2 B\r BBBR>\rBGGG<\r", "GRGB<\rGBRB>\rRBRB>\r"]),
    ("rotate", &["R ROTATE\r", "6-3465\r", "QY", "/RFHLL"]),
    ("tumble", &["R TUMBLE\r", "COUNTER\r(/(", "A", "OZEBRA\r", "E"]),
    ("dojo", &["R DOJO\r", "7 9\rG2500\r", "DB\r", "EA\r", "Q\rD\r\rGEND\r"]),
    ("perlwar", &["R PERLWAR\r", "\r", "\r", "60 60 2\r CRAWLER\r", "  I3\r", "  "]),
];

fn terminal(model: &str, columns: usize, rows: usize) -> Rig<Tty> {
    let mut tty = Tty::new(Model::named(model).unwrap(), None);
    tty.resize(rows, columns);
    Rig::new(Box::new(tty))
}

/// What the terminal shows after each stage of a tour.
fn tour(model: &str, columns: usize, rows: usize, stages: &[&str]) -> Vec<String> {
    let mut rig = terminal(model, columns, rows);
    let mut screens = Vec::new();
    for keys in stages {
        for key in keys.chars() {
            rig.type_text(&key.to_string());
            // Long steps skip the frames of an animation.
            for _ in 0..300 {
                rig.transmit();
                if rig.machine.next_wake().is_none() {
                    break;
                }
                rig.pass(Duration::from_secs(10));
            }
        }
        rig.drain();
        screens.push(rig.device.text());
    }
    screens
}

#[test]
fn each_size_keeps_its_screens() {
    for (columns, rows) in [(20, 8), (40, 16), (40, 24), (64, 16), (132, 24), (200, 60)] {
        let screens: Vec<String> =
            TOURS.par_iter().flat_map(|(_, stages)| tour("modern", columns, rows, stages)).collect();
        insta::assert_snapshot!(format!("{columns}x{rows}"), screens.join(&format!("{:=<columns$}\n", "")));
    }
}

/// Draws the picture in a room, where it must fit, hot spots and all.
fn assert_fits(test: &TestMachine, seat: SeatId, room: Room) {
    let mut grid = Grid::new(room.rows, room.columns);
    test.machine.scene(seat).unwrap().draw_cells(&mut grid);
    assert!(!grid.is_clipped(), "the picture overruns {room:?}:\n{}", grid.text());
    for spot in &grid.hot_spots {
        let (right, bottom) = (spot.area.x + spot.area.width, spot.area.y + spot.area.height);
        assert!(right as usize <= room.columns && bottom as usize <= room.rows, "{spot:?} is outside {room:?}");
    }
}

/// A room of any size, but most often a small one.
fn any_room(dice: &mut fastrand::Rng) -> Room {
    let rows = if dice.u8(..3) > 0 { 20 } else { 60 };
    let columns = if dice.u8(..3) > 0 { 82 } else { 210 };
    Room::new(dice.usize(Room::LEAST.rows..=rows), dice.usize(Room::LEAST.columns..=columns))
}

/// How many sizes each picture is drawn at. `BAUDCADE_SEEDS` asks for more.
fn tries(usual: usize) -> usize {
    std::env::var("BAUDCADE_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

#[test]
fn every_picture_fits_any_room_from_the_least_up() {
    TOURS.par_iter().for_each(|(_, stages)| {
        let mut dice = fastrand::Rng::with_seed(1);
        let (mut test, seat) = TestMachine::after("");
        for keys in *stages {
            for key in keys.chars() {
                test.type_at(seat, &key.to_string());
                (0..8).for_each(|_| test.pass(Duration::from_secs(5)));
            }
            assert_fits(&test, seat, Room::LEAST);
            (0..tries(60)).for_each(|_| assert_fits(&test, seat, any_room(&mut dice)));
        }
    });
}

#[test]
fn every_picture_fits_whatever_is_typed() {
    let crowded = [("perlwar", "A,B,C,D,Evangelina Longname\r3\r1000 60 5\r"), ("dojo", "5 6 7 9\rG900\r")];
    let games = catalogue();
    let usual = games.games().iter().flat_map(|spec| openings(spec.name).iter().map(|&opening| (spec.name, opening)));
    usual.chain(crowded).collect::<Vec<_>>().par_iter().for_each(|(game, opening)| {
        let mut typist = Typist(fastrand::Rng::with_seed(2));
        let (mut test, seat) = TestMachine::after(&format!("R {game}\r{opening}"));
        for _ in 0..80 {
            test.type_at(seat, &typist.move_keys());
            test.pass(Duration::from_millis(typist.0.u64(..900)));
            (0..tries(60) / 20).for_each(|_| assert_fits(&test, seat, any_room(&mut typist.0)));
        }
    });
}

#[test]
fn a_console_of_any_size_takes_random_keys_and_still_shows_the_monitor() {
    catalogue().games().par_iter().for_each(|spec| {
        let mut typist = Typist(fastrand::Rng::with_seed(3));
        let mut rig = terminal("modern", 35, 14);
        rig.type_text(&format!("R {}\r{}", spec.name, openings(spec.name)[0]));
        for _ in 0..120 {
            rig.device.resize(typist.0.usize(1..16), typist.0.usize(1..42));
            rig.type_text(&typist.any_keys());
        }
        rig.device.resize(8, 20);
        rig.send("\x03\x03");
        assert!(rig.device.text().contains("KJOB"), "{}", rig.device.text());
    });
}

#[test]
fn turing_tumble_keeps_its_last_rows_in_reach_on_a_small_screen() {
    for (columns, rows) in [(80, 14), (35, 24), (20, 8)] {
        let screen = tour("adm3a", columns, rows, &["R TUMBLE\rODD\rPF9\r"]).concat();
        assert!(screen.lines().any(|line| line.contains(" 9|") && line.contains(">.<")), "{screen}");
    }
}

#[test]
fn narrow_paper_keeps_its_figures() {
    let rolls: Vec<String> =
        TOURS[1..].par_iter().filter_map(|(_, stages)| tour("dumb", 40, 24, stages).pop()).collect();
    let roll = rolls.concat();
    assert!(roll.lines().all(|line| line.chars().count() < 40), "{roll}");
    insta::assert_snapshot!("paper-40", roll);
}

#[test]
fn a_narrow_terminal_is_asked_only_for_keys_that_it_has() {
    for (model, columns) in [("dm2500", 40), ("dm2500", 20), ("dumb", 40)] {
        let screens: Vec<String> = TOURS.par_iter().flat_map(|(_, stages)| tour(model, columns, 24, stages)).collect();
        let text = screens.concat().replace("G: GO", "");
        for word in text.split(|c: char| !c.is_alphabetic()) {
            assert!(!["GO", "Arrows", "CLICK"].contains(&word), "{model} is told of {word}:\n{text}");
        }
    }
}

#[test]
fn a_renamed_key_can_still_be_clicked() {
    let mut rig = terminal("modern", 20, 8);
    rig.send("R ROTATE\r");
    assert!(rig.device.text().contains("RETURN"), "{}", rig.device.text());
    rig.send("\x03R DOJO\r7 9\r");
    assert!(rig.device.text().contains("SPACE runs"), "{}", rig.device.text());
    assert!(rig.device.hot_spots().iter().any(|spot| spot.name == "space" && spot.area.width == 10));
}
