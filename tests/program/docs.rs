//! The manual's examples are run as they stand.

use std::path::Path;

use crate::assert_has;
use crate::support::Home;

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
    let folder = Path::new(env!("CARGO_BIN_EXE_baudcade")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let commands = ["bloop.md", "rotate.md", "machine.md"].map(|page| blocks(page, "sh\n").concat()).concat();
    assert!(commands.lines().count() > 10);
    for line in commands.lines() {
        let output = home.program("sh").args(["-c", line]).env("PATH", &path).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        assert_has(&String::from_utf8(output.stdout).unwrap(), line.split_once(" # ").map_or("\n", |(_, claim)| claim));
    }
}

#[test]
fn the_sample_files_open() {
    let (home, samples) = (Home::new(), blocks("formats.md", "toml\n"));
    home.write("game.sav", &samples[0]);
    home.write("mine.toml", &samples[1]);
    assert_has(&home.run(&["--resume", "game.sav", "--terminal", "mine.toml", "--keys", ""]), "Ann, rule for YG");
}
