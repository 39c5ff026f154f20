use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;
use crate::games::tumble::PartKind;

/// Every kind of part, each way round.
const BOARD: &str = "\
...)*..{...
..\\./.(*}..
.x._.......
...........
...........
...........
...........
...........
...........
...........
...../.....
";
const CODE: &str = "C28B5CB1A0A384BA6A7GKKKKKKKE0E";

fn board() -> Board {
    BOARD.parse().unwrap()
}

fn fault(text: &str) -> String {
    SharedBoard::from_text(text).unwrap_err().to_string()
}

#[test]
fn a_together_link_has_a_board_balls_locks_and_limits() {
    let read = |code: &str| SharedBoard::from_text(&format!("https://example.org/?room=1&code={code}")).unwrap();
    let plain = read(CODE);
    assert_eq!((&plain.board, &plain.locked), (&board(), &Board::EMPTY));
    assert_eq!((plain.balls, plain.allowed), (Some(Balls { blue: 8, red: 8 }), Some(Inventory::BOX)));
    assert_eq!(read(&format!("-{CODE}")).locked, board());

    let some = read(&format!("{}%5FUD7A0y2B", CODE.replace("C2", "C2-").replace('6', "6-")));
    assert_eq!(Vec::from_iter(some.locked.parts().map(|(peg, _)| peg.to_string())), ["D1", "B3"]);
    assert_eq!((&some.board, some.balls), (&board(), Some(Balls { blue: 20, red: 3 })));
    assert_eq!(PartKind::ALL.map(|kind| some.allowed.unwrap()[kind]), [30, 6, 3, 8, 4, 1]);
}

#[test]
fn a_faulty_together_link_is_told_why() {
    let fault = |code: &str| fault(&format!("?code={code}"));
    assert_eq!(fault("KK"), "this Tumble Together link is cut short: it covers 22 of the board's 121 places");
    assert!(fault(&format!("{CODE}K1")).contains("covers 133 places"));
    assert!(fault(&CODE.replace('G', "Z")).contains("'Z'"));
    assert!(fault(&format!("{CODE}_A")).contains("cut short in its counts"));
    assert!(fault(&format!("0J{}", "K".repeat(10))).contains("where the real board has no peg"));
    assert!(fault(&format!("B0H{}", "K".repeat(10))).contains("C1 takes only a gear"));
}

/// The standard frame with [`BOARD`] on it, and a row of text.
fn ttsim_rows(text: &str) -> Vec<Vec<[u8; 4]>> {
    let mut rows = vec![vec![[32, 32, 32, 254]; 13]; 17];
    for row in &mut rows[..12] {
        (row[0], row[12]) = ([192, 192, 192, 254], [160, 160, 160, 254]);
    }
    rows[12].fill([128, 128, 128, 254]);
    rows[12][5..8].fill([255; 4]);
    (rows[1][3], rows[1][9]) = ([255, 255, 0, 254], [189, 189, 0, 254]);
    (rows[13][5], rows[13][7]) = ([255, 0, 255, 254], [189, 0, 189, 254]);
    for peg in Peg::all() {
        rows[usize::from(peg.y()) + 2][usize::from(peg.x()) + 1] = match board().get(peg).map_or('.', Part::to_char) {
            '\\' => [0, 255, 0, 255],
            '/' => [0, 189, 0, 255],
            '(' => [0, 255, 255, 255],
            ')' => [0, 189, 189, 255],
            '{' => [128, 0, 255, 255],
            '}' => [96, 0, 189, 255],
            'x' => [255, 128, 0, 254],
            '*' => [255, 0, 0, 255],
            '_' => [0, 0, 0, 255],
            _ => [255; 4],
        };
    }
    let bytes = format!("\0\0\0{text:\0<36}").into_bytes();
    rows.push(bytes.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect());
    rows[17][0][2] = 255;
    rows
}

fn png(rows: &[Vec<[u8; 4]>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(rows.concat().as_flattened()).unwrap();
    bytes
}

#[test]
fn ttsim_is_read_from_a_picture_or_a_link() {
    let picture = png(&ttsim_rows("d 220 12 d 0 7"));
    let read = SharedBoard::from_png(&picture).unwrap();
    assert_eq!((&read.board, read.balls, read.allowed), (&board(), Some(Balls { blue: 12, red: 7 }), None));
    assert_eq!(Vec::from_iter(read.locked.parts().map(|(_, part)| part)), [Part::Crossover]);
    let data = STANDARD.encode(&picture);
    for data in [data.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D"), data] {
        let link = format!("https://example.org/ttsim/#s=13,17&z=32&b=data:image/png;base64,{data}\r\n");
        assert_eq!(SharedBoard::from_text(&link).as_ref(), Ok(&read));
        assert!(fault(&link[..link.len() - 60]).starts_with("this ttsim board is"));
    }
}

#[test]
fn another_ttsim_board_is_named() {
    let changed = |change: fn(&mut Vec<Vec<[u8; 4]>>)| {
        let mut rows = ttsim_rows("d 220 1 d 0 1");
        change(&mut rows);
        SharedBoard::from_png(&png(&rows)).unwrap_err().to_string()
    };
    assert!(changed(|rows| rows.insert(9, rows[9].clone())).starts_with("this ttsim board is 13 by 18; only the"));
    assert!(changed(|rows| rows[1][9] = [255; 4]).contains("a single ball drop"));
    assert!(changed(|rows| rows[1].swap(3, 5)).contains("drops moved"));
    assert!(changed(|rows| rows[13].swap(4, 5)).contains("turnstiles"));
    assert!(changed(|rows| rows[6][6] = [128; 4]).contains("walls or slopes changed, at column 6 of row 6"));
    assert!(changed(|rows| rows[15][1] = [0, 255, 0, 255]).contains("ramps where the real board has no peg"));
    assert!(changed(|rows| rows.fill(vec![[9; 4]; 40])).contains("a picture of 40 by 18 pixels"));
    assert!(changed(|rows| *rows = ttsim_rows("d 220 300 d 0 1")).contains("the most is 255"));
    assert!(changed(|rows| rows.drain(..17).for_each(drop)).contains("is 0 by 0"));
}

#[test]
fn damaged_links_and_pictures_never_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut read = 0;
    for _ in 0..500 {
        let mut rows = ttsim_rows("d 220 1 d 0 1");
        rows[rng.usize(..18)][rng.usize(..13)] = [0; 4].map(|_| rng.choice([0, 96, 189, 255]).unwrap());
        let mut code = Vec::from_iter(format!("?code=-{CODE}_II0C").chars());
        let at = rng.usize(..code.len());
        code[at] = rng.choice(['K', '1', '8', '-', '_', '%', 'é', '#']).unwrap();
        let results = [SharedBoard::from_png(&png(&rows)), SharedBoard::from_text(&String::from_iter(code))];
        read += results.iter().flatten().count();
    }
    assert!((100..900).contains(&read), "{read}");
}

#[test]
fn comments_and_escapes_are_passed_over() {
    let commented = format!("# start here: https://example.org\n{}# the end", BOARD.replacen('\n', " # mem\n", 1));
    assert_eq!(SharedBoard::from_text(&commented).unwrap().board, board());
    assert!(fault(&commented.replace("\n.x", "\n.?")).starts_with("line 4, column 2"));
    let balls = Balls { blue: 3, red: 0 };
    let link = board().url(balls).replace('_', "%5f");
    for text in [format!("# mine\n<{link}> # good\n"), format!("[InternetShortcut]\r\nURL={link}\r\nIconIndex=0\r\n")] {
        let read = SharedBoard::from_text(&text).unwrap();
        assert_eq!((read.board, read.balls), (board(), Some(balls)));
    }
}

#[test]
fn other_notations_are_named() {
    assert!(fault(&format!("   B   R\n{}   b   r\n", BOARD.replace('/', "<"))).contains("emtumble"));
    assert!(fault(&"|. . ^ . .|\n".repeat(11)).contains("a framed drawing"));
    assert!(fault(CODE).contains("put ?code= before it"));
    assert!(fault("rlerlfrfeelfe_3_2").contains("put ?board= before it"));
    assert!(fault("https://example.org/boards/7").starts_with("this is a link to \"example.org\" with no board"));
}
