//! Terminals that are named from the system's terminfo, or not found there.

use crate::assert_has;
use crate::support::Home;
use crate::support::pty::Pty;

/// What a console with this `$TERM` is sent, up to the first screen.
fn first_screen(term: &str) -> String {
    let (home, mut pty) = (Home::new(), Pty::console());
    let mut command = home.command(&["--console"]);
    pty.attach(command.env("TERM", term));
    let _program = crate::support::Running(command.spawn().unwrap());
    pty.await_paper("KJOB")
}

#[test]
fn term_selects_the_entrys_own_codes() {
    assert_has(&first_screen("h19-a"), "\x1b[2J");
    assert_has(&first_screen("hz1510"), "\x1b\x1c");
    assert_has(&first_screen("ansi"), "\x1b[H\x1b[J");
    for term in ["kitty", "ghostty", "konsole-256color", "mintty"] {
        assert!(first_screen(term).starts_with("\x1b[?1049h"), "{term}");
    }
}

#[test]
fn a_term_that_gets_plain_lines_says_so_once() {
    assert_eq!(
        first_screen("toaster").matches("TERM=toaster is not a known terminal, so it is treated as dumb").count(),
        1
    );
    assert_eq!(first_screen("glasstty").matches("glasstty cannot address the cursor").count(), 1);
}

#[test]
fn a_port_is_initialised_as_a_login_would_do_it() {
    let (home, mut port) = (Home::new(), Pty::port());
    let _program = home.start(home.command(&["--serial", &format!("{},h19-a,115200", port.path)]));
    assert!(port.await_paper("KJOB").starts_with("\x1b<"));
}

#[test]
fn everyday_names_are_found() {
    let home = Home::new();
    let screen = |name| home.run(&["--terminal", name, "--keys", ""]);
    for (name, model) in
        [("asr33", "tty33"), ("teletype", "tty33"), ("la36", "dw2"), ("ADM-3A", "adm3a"), ("HP-2621", "hp2621")]
    {
        assert_eq!(screen(name), screen(model), "{name}");
    }
    assert_has(&home.run(&["--keys", "DEVICE MINITEL1{CR}R ROTATE{CR}6{CR}"]), "MOVE # 1?");
}

#[test]
fn an_unknown_name_gets_the_nearest_ones() {
    assert_has(&Home::new().refusal(2, &["--terminal", "minitle1", "--keys", ""]), "Nearest: minitel1");
}

#[test]
fn names_and_descriptions_are_searched() {
    let home = Home::new();
    assert_has(&home.run(&["terminals", "ibm", "3151"]), "IBM 3151 display");
    let found = home.json(&["terminals", "hazeltine"]);
    let found = found["terminals"].as_array().unwrap();
    assert_eq!((&found[0]["name"], &found[0]["built_in"]), (&"hz1500".into(), &true.into()));
    assert!(found.iter().any(|terminal| terminal["name"] == "hz1510" && terminal["built_in"] == false));
    assert_has(&home.denial(&["terminals", "minitle1"]), "Nearest: minitel1");
}
