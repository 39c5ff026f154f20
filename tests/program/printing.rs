//! The printers, judged by poppler.

use crate::support::{DUEL, DUEL_KEYS, Home};
use crate::{assert_has, read_png};

fn poppler(home: &Home, tool: &str, arguments: &[&str]) -> String {
    let output = home.program(tool).args(arguments).output().expect("`./run test` installs poppler");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_xgp_page_is_one_image_under_searchable_text() {
    let home = Home::new();
    let screen = home.run(&[&DUEL[..], &["--keys", &format!("{DUEL_KEYS}{{F4}}")]].concat());
    assert_has(&screen, "Printed bloop-1.pdf, 1 page.");
    let images = poppler(&home, "pdfimages", &["-list", "baudcade/bloop-1.pdf"]);
    let rows: Vec<Vec<&str>> = images.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        rows.iter().map(|row| [row[3], row[4], row[7], row[12]]).collect::<Vec<_>>(),
        [["1700", "2200", "1", "200"]]
    );
    let text = poppler(&home, "pdftotext", &["-layout", "baudcade/bloop-1.pdf", "-"]);
    ["PAGE 1 OF 1", "ANN WINS", "GRGY←", "ANN wins in 5 turns."].iter().for_each(|words| assert_has(&text, words));
}

#[test]
fn the_spool_never_overwrites_and_the_host_shows_the_path() {
    let home = Home::new();
    home.write("baudcade/BLOOP-1.PDF", "mine");
    let output =
        home.command(&[&DUEL[..], &["--keys", &format!("{DUEL_KEYS}X\x18\x03SP TTY:\r")]].concat()).output().unwrap();
    assert_eq!(home.files(), ["BLOOP-1.PDF", "bloop-2.pdf", "bloop-3.pdf", "tty-1.pdf"]);
    assert_has(&String::from_utf8(output.stderr).unwrap(), home.path("baudcade/bloop-3.pdf").to_str().unwrap());
    assert_has(&poppler(&home, "pdftotext", &["baudcade/tty-1.pdf", "-"]), "Name of player 2? BOB");
}

#[test]
fn ink_stays_within_the_xgps_margins_on_every_page() {
    let home = Home::new();
    home.write("wide.txt", "█".repeat(90 * 62));
    assert_eq!(home.json(&["print", "wide.txt", "-o", "p.png"])["files"], serde_json::json!(["p.png", "p-2.png"]));
    let (width, height, pixels) = read_png(&home.path("p.png"));
    let inked = || (0..pixels.len()).filter(|&at| pixels[at] == 0);
    assert_eq!((width, height), (1700, 2200));
    assert_eq!((inked().map(|at| at % width).min(), inked().map(|at| at % width).max()), (Some(200), Some(1639)));
    assert!(inked().next_back().unwrap() / width < 1990);
}

#[test]
fn the_line_printer_has_120_columns() {
    let home = Home::new();
    home.write("wide.txt", "x".repeat(121));
    home.run(&["print", "wide.txt", "-o", "p.txt", "--printer", "lpt"]);
    assert_eq!(home.read("p.txt").lines().skip(2).map(str::len).collect::<Vec<_>>(), [120, 1]);
}

#[test]
fn rotates_answer_has_a_page_of_its_own() {
    let home = Home::new();
    home.write("r.sav", include_str!("../fixtures/rotate-v1.sav"));
    home.run(&["print", "r.sav", "-o", "r.pdf"]);
    let text = poppler(&home, "pdftotext", &["r.pdf", "-"]);
    let pages: Vec<&str> = text.split_terminator('\x0c').collect();
    assert_eq!(pages.iter().position(|page| page.contains("THE ANSWER")), Some(pages.len() - 1));
    assert_has(pages[0], "--puzzle 6-3465");
}

#[test]
fn each_game_prints_its_record_on_both_printers_from_the_game_and_from_its_file() {
    let records: [(&str, &[&str]); 5] = [
        ("bloop", &["BBBB←", "Ann"]),
        ("rotate", &["--puzzle 6-3465", "THE ANSWER"]),
        ("tumble", &["PARTS:", "jstumble/?board=", "0: ijmp 0"]),
        ("dojo", &["THE CENSUS", "ROUND ROBIN", "CYCLES", "trans 2, 1"]),
        ("perlwar", &["ROUND 1", "ROUND 2", "Ann entered:"]),
    ];
    for (game, words) in records {
        let home = Home::new();
        let file = format!("{}/tests/fixtures/{game}-v1.sav", env!("CARGO_MANIFEST_DIR"));
        home.run(&["--resume", &file, "--keys", "{F4}\x03SPOOL\r"]);
        home.run(&["print", &file, "-o", "xgp.pdf"]);
        home.run(&["print", &file, "-o", "lpt.pdf", "--printer", "lpt"]);
        let body = |pdf: &str| {
            let text = poppler(&home, "pdftotext", &["-raw", pdf, "-"]);
            text.lines().filter(|line| !line.contains("PAGE ")).collect::<Vec<_>>().join("\n")
        };
        for (number, pdf) in [(1, "xgp.pdf"), (2, "lpt.pdf")] {
            let spooled = body(&format!("baudcade/{game}-{number}.pdf"));
            words.iter().for_each(|words| assert_has(&spooled, words));
            assert_eq!(spooled, body(pdf));
        }
    }
}

#[test]
fn print_names_what_is_wrong() {
    let home = Home::new();
    home.write("a.txt", "words");
    home.write("a.bin", [0, 1, 2]);
    assert_has(&home.refusal(2, &["print", "a.txt", "-o", "a.doc"]), "must end in .pdf");
    assert_has(&home.refusal(2, &["print", "a.txt", "-o", "./a.txt"]), "would be overwritten");
    assert_has(&home.refusal(1, &["print", "a.bin", "-o", "a.pdf"]), "a.bin is not a text file");
    assert_has(&home.refusal(1, &["print", "b.txt", "-o", "a.pdf"]), "cannot read b.txt: No such file");
    assert_has(&home.refusal(1, &["print", "a.txt", "-o", "no/a.pdf"]), "cannot write no/a.pdf: No such file");
}

const ROTATE: [&str; 4] = ["play", "rotate", "--level", "3"];

#[test]
fn the_print_command_gets_each_file_as_one_argument_with_no_shell() {
    let home = Home::new();
    home.write("tray; rm x/.keep", "");
    let keys = ["--print-command", "cp -t 'tray; rm x'", "--keys", "{^X}"];
    assert_has(&home.run(&[&ROTATE[..], &keys].concat()), "Sent rotate-1.pdf to the printer");
    home.run(&[&ROTATE[..], &keys, &["--print-format", "text"]].concat());
    assert_has(&home.shell("pdfinfo tray*/rotate-1.pdf"), "(letter)");
    assert!(home.read("tray; rm x/rotate-1.txt").ends_with("\r\n\x0c"));
}

#[test]
fn a_print_command_that_fails_is_told_to_the_player_and_the_file_is_kept() {
    let home = Home::new();
    for (command, reason) in
        [("sh -c 'echo no paper >&2; exit 1'", "sh said: no paper"), ("nonesuch", "nonesuch cannot be run")]
    {
        let arguments = [&ROTATE[..], &["--print-command", command, "--keys", "{^X}"]].concat();
        let output = home.command(&arguments).output().unwrap();
        let [screen, notices] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{notices}");
        assert_has(&screen, "The file is kept");
        assert_has(&screen, reason);
        assert_has(&notices, reason);
    }
    assert_eq!(home.files(), ["rotate-1.pdf", "rotate-2.pdf"]);
    assert_has(&home.refusal(2, &["--print-command", "lp 'x"]), "not closed");
}

#[test]
fn a_print_command_whose_program_is_missing_is_warned_of_at_the_start() {
    let home = Home::new();
    let warning = |command| {
        let output = home.command(&["--print-command", command, "--keys", ""]).output().unwrap();
        assert!(output.status.success(), "{command}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(warning("nonesuch -d office"), "baudcade: The print command's program, nonesuch, cannot be found.\n");
    assert_has(&warning("./sh"), "./sh, cannot be found");
    assert_eq!([warning("sh"), warning("/bin/sh")], ["", ""]);
}

#[test]
fn an_unchanged_game_is_printed_once_however_long_the_key_is_held() {
    let home = Home::new();
    let held = "{^X}{WAIT 4000}".repeat(5);
    let screen = home.run(&["play", "rotate", "--board", "BACDEFGHIJKLMNOP", "--keys", &format!("{held}A{held}")]);
    assert_has(&screen, "That has just been printed.");
    assert_eq!(home.files(), ["rotate-1.pdf", "rotate-2.pdf"]);
    home.run(&[&ROTATE[..], &["--keys", "{^X}{WAIT 11000}{^X}"]].concat());
    assert_eq!(home.files().len(), 4);
}

#[test]
fn both_printers_ink_stays_half_an_inch_inside_office_paper() {
    let home = Home::new();
    home.write("full.txt", format!("{}\n", "#".repeat(360)).repeat(40));
    for (printer, paper, name) in
        [("xgp", "a4", "(A4)"), ("xgp", "letter", "(letter)"), ("lpt", "a4", "(A4)"), ("lpt", "letter", "(letter)")]
    {
        home.run(&["print", "full.txt", "-o", "full.pdf", "--printer", printer, "--paper", paper]);
        assert_has(&home.shell("pdftoppm -png -r 40 -singlefile full.pdf page && pdfinfo full.pdf"), name);
        let (width, height, pixels) = read_png(&home.path("page.png"));
        let inked = || (0..pixels.len()).filter(|&at| pixels[at] & 0xff < 0xf0).map(|at| (at % width, at / width));
        let margins = inked().map(|(x, y)| x.min(y).min(width - 1 - x).min(height - 1 - y));
        assert!((19..=30).contains(&margins.min().unwrap()), "{printer} on {paper}");
    }
}

#[test]
fn ascii_on_standard_output_suits_a_dot_matrix_printer() {
    let home = Home::new();
    home.write(
        "old.txt",
        format!("N\x08NA\x08A _\x08d_\x08e\r\0\ncafé ↑ 中 {}\r\n{}", "x".repeat(90), "\x1a".repeat(102)),
    );
    let text = home.run(&["print", "old.txt", "--ascii", "-o", "-"]);
    assert_has(&text, "\r\nNA de\r\ncafe ^ <U+4E2D> xxx");
    assert!(text.is_ascii() && text.ends_with("x\r\n\x0c") && text.lines().all(|line| line.len() < 80), "{text:?}");
    assert_has(&home.run(&["--dir", ".", "--keys", "TYPE old{CR}"]), "NA de\ncafe");
    assert!(!home.run(&["--dir", ".", "--keys", "TYPE old{CR}"]).contains("^Z"));
    assert_has(&home.refusal(2, &["print", "old.txt", "--ascii", "-o", "old.pdf"]), "--ascii goes with text");
}

#[test]
fn overstruck_words_get_more_ink_on_the_page() {
    let ink = |text: &str| {
        let home = Home::new();
        home.write("a.txt", text);
        home.run(&["print", "a.txt", "-o", "a.png"]);
        read_png(&home.path("a.png")).2.iter().skip(1700 * 200).filter(|&&pixel| pixel == 0).count()
    };
    assert!(ink("N\x08N") > ink("N") && ink("_\x08N") > ink("N"));
}

#[test]
fn a_teletype_is_offered_the_record_on_its_own_paper() {
    let home = Home::new();
    let play = |keys: &str| {
        home.run(
            &[
                &DUEL[..],
                &["--terminal", "tty33", "--baud", "110", "--keys", &format!("2ANN{{CR}}BOB{{CR}}NBBBR>{{CR}}{keys}")],
            ]
            .concat(),
        )
    };
    let offered = play("{^X}");
    assert_has(&offered, "^N TYPES THE RECORD HERE");
    let typed = play("{^X}{^N}");
    assert!(
        typed.matches("BBBR>").count() > offered.matches("BBBR>").count() && !typed.contains("FOR MORE"),
        "{typed}"
    );
}

#[test]
fn a_typed_record_stops_before_the_page_with_rotates_answer() {
    let paper = |keys| Home::new().run(&["play", "rotate", "--level", "3", "--terminal", "tty33", "--keys", keys]);
    let first = paper("{^X}{^N}");
    assert!(first.contains("(^N FOR MORE)") && !first.contains("\nTHE ANSWER\n"), "{first}");
    assert_has(&paper("{^X}{^N}{^N}"), "\nTHE ANSWER\n");
}

#[test]
fn invisible_characters_are_escaped_in_json_and_in_usage_errors() {
    let home = Home::new();
    home.write("a\u{9b}\u{202e}.txt", "text");
    let json = home.run(&["print", "a\u{9b}\u{202e}.txt", "-o", "b\u{9b}\u{202e}.txt", "--json"]);
    assert_has(&json, "b\\u009b\\u202e.txt");
    assert_has(&home.refusal(2, &["play", "--seed", "\u{9b}\u{202e}"]), "<U+009B><U+202E>");
}
