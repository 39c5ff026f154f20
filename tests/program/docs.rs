//! The manual's examples are run as they stand.

use std::path::Path;

use crate::assert_has;
use crate::support::Home;
use crate::support::server::Server;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).map(str::to_owned).collect()
}

/// A comment after a command is something that its output must hold.
#[test]
fn the_commands_work_and_say_what_the_pages_claim() {
    let home = Home::new();
    home.write("README.md", include_str!("../../README.md"));
    home.write("fork.toml", &blocks("tumble-puzzles.md", "toml\n")[1]);
    let pages = ["bloop", "rotate", "tumble", "tumble-puzzles", "dojo", "dojo-guide", "perlwar", "machine", "printing"];
    for commands in pages.map(|page| blocks(&format!("{page}.md"), "sh\n").concat()) {
        assert!(!commands.is_empty());
        for line in commands.lines() {
            assert_has(&home.shell(line), line.split_once(" # ").map_or("", |(_, claim)| claim));
        }
    }
}

#[test]
fn the_guide_quotes_the_bots_as_they_are() {
    let home = Home::new();
    let names = home.json(&["dojo", "roms"])["roms"].as_array().unwrap().clone();
    let bots: Vec<String> =
        names.iter().map(|rom| home.run(&["dojo", "roms", rom["name"].as_str().unwrap()])).collect();
    let code = |text: &str| {
        text.lines().map(|line| line.split(';').next().unwrap().trim().to_owned() + "\n").collect::<String>()
    };
    for excerpt in blocks("dojo-guide.md", "rob\n") {
        assert!(bots.iter().any(|bot| code(bot).contains(&code(&excerpt))), "{excerpt}");
    }
}

#[test]
fn the_architecture_page_quotes_the_sixth_game_as_it_is() {
    assert!(blocks("architecture.md", "rust\n").iter().any(|block| block == include_str!("../../src/tests/nim.rs")));
}

#[test]
fn the_sample_files_open() {
    let (home, samples) = (Home::new(), blocks("formats.md", "toml\n"));
    home.write("game.sav", &samples[0]);
    home.write("mine.toml", &samples[2]);
    assert_has(&home.run(&["--resume", "game.sav", "--terminal", "mine.toml", "--keys", ""]), "Ann, rule for YG");
    home.write("puzzle.toml", &blocks("tumble-puzzles.md", "toml\n")[0]);
    home.write("program", &blocks("tumble.md", "ijmp\n")[0]);
    assert_has(&home.run(&["tumble", "judge", "puzzle.toml", "program"]), "Solved! All 8 cases");
    home.write("config.toml", &samples[1]);
    assert_has(&home.run(&["--config", "config.toml", "--console"]), "Bugs and Loops");
}

#[test]
fn the_hosts_config_file_serves_and_systemd_accepts_its_unit() {
    let home = Home::new();
    home.write(
        "host.toml",
        blocks("serve.md", "toml\n")[0].replace(":2324", ":0").replace("/var/lib/", "").replace("/dev/", "dev/"),
    );
    let server = Server::start(&home, &["--config", "host.toml"]);
    server.call().await_text("Press a game's number");
    assert_eq!(home.await_in("notices", "TTY3 is").matches("Waiting for it").count(), 2);
    let unit = blocks("serve.md", "ini\n")[0].replace("/usr/local/bin/baudcade", env!("CARGO_BIN_EXE_baudcade"));
    home.write("baudcade.service", unit);
    assert!(!home.shell("systemd-analyze verify ./baudcade.service 2>&1").contains("baudcade.service"));
}
