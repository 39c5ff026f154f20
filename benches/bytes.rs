//! Bytes sent to a video terminal for a move, against a full repaint. The program runs on a pty at 9600 baud.
//!
//! A move's bytes are all those from its first key until the line is quiet: the echo, the animation and the messages.

#[path = "../tests/support/mod.rs"]
mod support;

use std::thread;
use std::time::{Duration, Instant};

use baudcade::games::bloop::{Colour, Head, Position, Repertoire, Strength, choose_turn};
use baudcade::games::rotate::{Board, Move};
use support::Home;
use support::pty::Pty;

const MODELS: [&str; 8] = ["vt100", "vt220", "vt52", "adm3a", "dm2500", "hz1500", "tvi925", "wy50"];
const TAPE: &str = "YGRBBRYGGB";
const BOARD: &str = "AHLDECBKOJFNGIMP";
/// Longer than any pause within a move.
const QUIET: Duration = Duration::from_millis(1800);

/// Two people play a whole game as well as level 3 does.
fn bloop_moves() -> Vec<String> {
    let head = Head { cell: 5, state: Colour::Red };
    let mut position = Position::new(TAPE.parse().unwrap(), Some(head), Repertoire::default(), vec![0, 0]).unwrap();
    let mut moves = Vec::new();
    while position.winner().is_none() {
        let turn = choose_turn(&position, Strength::new(3).unwrap(), moves.len() as u64);
        let placed = turn.placement.inspect(|&head| position.place(head).unwrap());
        position.play(turn.rule).unwrap();
        let placed = placed.map_or(String::new(), |head| format!("{}{}", char::from(b'0' + head.cell), head.state));
        moves.push(format!("{placed}{}\r", turn.rule));
    }
    moves
}

fn rotate_moves() -> Vec<String> {
    let (mut board, mut dice): (Board, _) = (BOARD.parse().unwrap(), fastrand::Rng::with_seed(1984));
    let mut turn = || {
        let letter = board.letters()[usize::from(4 * dice.u8(..3) + dice.u8(..3))];
        board = board.after(Move::Turn(letter)).unwrap();
        letter.to_string()
    };
    (0..20).map(|_| turn()).collect()
}

fn bytes_for(port: &mut Pty, keys: &str) -> usize {
    let before = port.bytes().len();
    port.send(keys);
    let (mut count, mut changed) = (before, Instant::now());
    while changed.elapsed() < QUIET {
        thread::sleep(Duration::from_millis(20));
        if port.bytes().len() > count {
            (count, changed) = (port.bytes().len(), Instant::now());
        }
    }
    count - before
}

/// The mean and the most for a move, and the mean for a repaint after each.
fn measure(model: &str, game: &[&str], opening: &str, moves: &[String]) -> [usize; 3] {
    let (home, mut port) = (Home::new(), Pty::port());
    let serial = format!("{},{model},9600,8N1", port.path);
    let _program = home.start(home.command(&[&["play"], game, &["--serial", &serial]].concat()));
    bytes_for(&mut port, "");
    bytes_for(&mut port, opening);
    let (each, repaints): (Vec<usize>, Vec<usize>) =
        moves.iter().map(|keys| (bytes_for(&mut port, keys), bytes_for(&mut port, "\x0c"))).unzip();
    let mean = |counts: &[usize]| counts.iter().sum::<usize>() / counts.len();
    [mean(&each), each.iter().copied().max().unwrap_or(0), mean(&repaints)]
}

fn main() {
    let games: [(&[&str], &str, Vec<String>); 5] = [
        (&["bloop", "--tape", TAPE, "--head", "5", "--state", "R"], "2ANN\rBOB\rN", bloop_moves()),
        (&["rotate", "--board", BOARD], "", rotate_moves()),
        (&["tumble", "downhill"], "", r"\/\/\/\/\/".chars().map(String::from).collect()),
        (&["dojo", "hunter", "virus", "--seed", "0"], "G2500\r", vec!["S".to_owned(); 20]),
        (&["perlwar", "--player", "Ann", "--computers", "2", "--seed", "0"], " 4\r     ", vec!["S".to_owned(); 6]),
    ];
    println!("game    moves  model    mean move  largest  repaint  share");
    thread::scope(|scope| {
        let runs = games.iter().flat_map(|game| MODELS.map(|model| (game, model)));
        let runs: Vec<_> = runs
            .map(|(game, model)| (game, model, scope.spawn(move || measure(model, game.0, game.1, &game.2))))
            .collect();
        for ((game, _, moves), model, run) in runs {
            let [mean, largest, repaint] = run.join().unwrap();
            let share = 100.0 * mean as f64 / repaint as f64;
            println!("{:7} {:5}  {model:8} {mean:9} {largest:8} {repaint:8} {share:5.1}%", game[0], moves.len());
        }
    });
}
