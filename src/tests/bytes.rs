//! The bytes for a move, against what ncurses sends for the same screens. `cargo bench --bench bytes` prints them all.
//!
//! A move's screens are all those from its first key until the game waits again: the echo, every frame of the animation
//! and the messages. Neither side sends fill.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::Rig;
use crate::devices::Keystroke;
use crate::devices::tty::Tty;
use crate::games::bloop::{Colour, Head, Position, Repertoire, Strength, choose_turn};
use crate::games::rotate::{Board, Move};
use crate::hosts::terminfo::Terminfo;
use crate::machine::picture::{Cell, Hue};

/// The last three come from terminfo.
const MODELS: [&str; 12] =
    ["vt100", "vt220", "vt52", "adm3a", "dm2500", "hz1500", "tvi925", "wy50", "modern", "vt320", "hp2621", "ibm3151"];

/// A game's name, the keys that start it, and the keys of each move from that position.
type Game = (&'static str, &'static str, fn(&Value) -> Vec<String>);

const GAMES: [Game; 5] = [
    ("bloop", "R BLOOP\r2\r10\rANN\rBOB\rN", bloop_moves),
    ("rotate", "R ROTATE\r30\r", rotate_moves),
    ("tumble", "R TUMBLE\r1\r", |_| r"\/\/\/\/\/".chars().map(String::from).collect()),
    ("dojo", "R DOJO\rHUNTER VIRUS\rG2500\r", |_| vec!["S".to_owned(); 20]),
    ("perlwar", "R PERLWAR\r\r\r\r 4\r     ", |_| vec!["S".to_owned(); 6]),
];

/// Two people play as well as level 3 does, for up to 20 moves.
fn bloop_moves(state: &Value) -> Vec<String> {
    let colour: Colour = state["state"].as_str().unwrap().parse().unwrap();
    let head = Head { cell: state["head"].as_u64().unwrap() as u8, state: colour };
    let tape = state["tape"].as_str().unwrap().parse().unwrap();
    let mut position = Position::new(tape, Some(head), Repertoire::default(), vec![0, 0]).unwrap();
    let mut moves = Vec::new();
    while position.winner().is_none() && moves.len() < 20 {
        let turn = choose_turn(&position, Strength::new(3).unwrap(), moves.len() as u64);
        let placed = turn.placement.inspect(|&head| position.place(head).unwrap());
        position.play(turn.rule).unwrap();
        let placed = placed.map_or(String::new(), |head| format!("{}{}", char::from(b'0' + head.cell), head.state));
        moves.push(format!("{placed}{}\r", turn.rule));
    }
    moves
}

fn rotate_moves(state: &Value) -> Vec<String> {
    let mut board: Board = state["board"].as_str().unwrap().parse().unwrap();
    let mut dice = fastrand::Rng::with_seed(1984);
    let mut turn = || {
        let letter = board.letters()[usize::from(4 * dice.u8(..3) + dice.u8(..3))];
        board = board.after(Move::Turn(letter)).unwrap();
        letter.to_string()
    };
    (0..20).map(|_| turn()).collect()
}

/// What the terminal shows, as curses.py reads it.
fn screen(tty: &Tty) -> Value {
    let (grid, cursor) = tty.cells().unwrap();
    let mut runs = Vec::new();
    for row in 0..grid.rows() {
        let mut column = 0;
        for run in grid.row(row).chunk_by(|a, b| a.style == b.style && (*a == Cell::BLANK) == (*b == Cell::BLANK)) {
            let style = run[0].style;
            let flags = [(style.bold, 'b'), (style.dim, 'd'), (style.reverse, 'r')];
            let letters: String = flags.into_iter().filter_map(|(is_set, letter)| is_set.then_some(letter)).collect();
            let colour = style
                .hue
                .and_then(|hue| [Hue::Red, Hue::Green, Hue::Yellow, Hue::Blue].iter().position(|&own| own == hue));
            let text: String = run.iter().map(|cell| cell.glyph).collect();
            if run[0] != Cell::BLANK {
                runs.push(json!([row, column, text, letters, colour.map(|index| index + 1)]));
            }
            column += run.len();
        }
    }
    json!({ "runs": runs, "cursor": cursor.map(|at| [at.row, at.column]) })
}

/// The bytes that ncurses sends for each of these screens.
fn ncurses(model: &str, screens: &[Value]) -> Vec<usize> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(json!(screens).to_string().as_bytes()).and_then(|()| input.rewind()).unwrap();
    let (term, locale) = if model == "modern" { ("xterm-256color", "C.UTF-8") } else { (model, "C") };
    let mut python = Command::new("python3");
    python.args(["-c", include_str!("curses.py")]).env("PYTHONUTF8", "1");
    python.envs([("TERM", term), ("LC_ALL", locale), ("LINES", "24"), ("COLUMNS", "80")]);
    let output = python.stdin(input).stdout(tempfile::tempfile().unwrap()).stderr(Stdio::piped()).output();
    let counts = output.expect("`./run test` installs python3").stderr;
    serde_json::from_slice(&counts).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&counts)))
}

/// The mean bytes for a move: ours, and those of ncurses.
fn measure(model: &str, (_, opening, moves): Game) -> [f64; 2] {
    let mut rig = Rig::new(Box::new(Tty::new(Terminfo::system().find(model).unwrap().unwrap().model, None)));
    rig.send(opening);
    let moves = moves(&rig.json());
    let mut screens = vec![screen(&rig.device)];
    let mut ours = 0;
    for key in moves.concat().chars() {
        rig.press(&Keystroke::of(key));
        loop {
            let sent = rig.transmit().into_iter().filter(|&byte| byte != b'\x07').count();
            if sent > 0 {
                ours += sent;
                screens.push(screen(&rig.device));
            }
            let Some(wake) = rig.next_wake() else { break };
            rig.pass(wake);
        }
    }
    let theirs = ncurses(model, &screens)[1..].iter().sum();
    [ours, theirs].map(|bytes| bytes as f64 / moves.len() as f64)
}

#[test]
fn over_the_games_each_model_takes_fewer_bytes_than_ncurses_sends() {
    let wants_all = std::env::var("BAUDCADE_BYTES").as_deref() == Ok("all");
    let (models, games) = if wants_all { (&MODELS[..], &GAMES[..]) } else { (&["vt100", "adm3a"][..], &GAMES[1..2]) };
    let mut dearer: Vec<&str> = Vec::new();
    println!("model   {}", games.iter().map(|game| format!("{:>18}", game.0)).collect::<String>());
    for model in models {
        let mut row = format!("{model:8}");
        let mut saving = 0.0;
        for &game in games {
            let [ours, theirs] = measure(model, game);
            row += &format!("{:>18}", format!("{ours:.0}/{theirs:.0} {:.2}", ours / theirs));
            saving += theirs - ours;
        }
        println!("{row}");
        dearer.extend((saving <= 0.0).then_some(*model));
    }
    assert!(dearer.is_empty(), "{dearer:?}");
}
