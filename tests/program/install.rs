//! What goes with an installed program: its config file, its manual page and its completions.

use crate::assert_has;
use crate::support::Home;
use crate::support::pty::Pty;

const CONFIG: &str = ".config/baudcade/config.toml";

#[test]
fn the_config_file_gives_the_port_the_model_and_the_folder() {
    let (home, mut port) = (Home::new(), Pty::port());
    let settings = format!("version = 1\nserial = '{}'\nterminal = 'tty33'\nbaud = 19200\ndir = '~/games'", port.path);
    home.write(CONFIG, settings);
    let _program = home.start(home.command(&["play", "rotate", "--level", "3"]));
    port.await_paper("MOVE # 1?");
    port.send("R");
    home.await_in("games/rotate-1.sav", "game = \"rotate\"");
}

#[test]
fn the_command_line_overrides_it_and_a_script_ignores_it() {
    let home = Home::new();
    home.write(CONFIG, "version = 1\nserial = 'no-such-port'\nterminal = 'tty33'");
    assert_has(&home.refusal(1, &[]), "no-such-port");
    for arguments in [&["--console"][..], &["--no-config"], &["--keys", ""]] {
        assert_has(&home.run(arguments), "Bugs and Loops");
    }
}

#[test]
fn its_speed_is_not_given_to_another_terminal() {
    let (home, port) = (Home::new(), Pty::port());
    home.write(CONFIG, "version = 1\nterminal = 'adm3a'\nbaud = 9600");
    let _program = home.start(home.command(&["--serial", &format!("{},tty33", port.path)]));
    home.await_in("notices", "tty33, 110");
}

#[test]
fn a_fault_in_it_is_named() {
    for (text, cause) in [
        ("mute = true", "its first line must be: version = 1"),
        ("version = 2\nnovelty = 1", "format version 2"),
        ("version = 1\nbaude = 300", "line 2: unknown field `baude`"),
        ("version = 1\nframing = '9Z9'", "9Z9"),
    ] {
        let home = Home::new();
        home.write(CONFIG, text);
        let complaint = home.refusal(1, &["--console"]);
        ["config.toml", cause].iter().for_each(|words| assert_has(&complaint, words));
    }
}

#[test]
fn the_manual_page_is_sound_and_covers_every_command() {
    let page = Home::new().shell("baudcade man | groff -man -ww -Tascii -P-cbou 2>&1");
    assert!(!page.contains("warning"), "{page}");
    for words in ["baudcade dojo tournament", "--gauntlet <BOT>", "baudcade perlwar submit", "EXIT STATUS"] {
        assert_has(&page, words);
    }
}

#[test]
fn bash_completes_a_games_tools() {
    let ask = "COMP_WORDS=(baudcade dojo t) COMP_CWORD=2; _baudcade baudcade t dojo; echo ${COMPREPLY[@]}";
    assert_eq!(Home::new().shell(&format!("baudcade completions bash > c; bash -c '. ./c; {ask}'")), "tournament\n");
}
