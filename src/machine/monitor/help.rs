//! The text of HELP and of the help key.

use super::commands::{MonitorCommand, find_command};
use super::find_game;
use super::greeting::game_list;
use crate::machine::game::{Catalogue, GameSpec, Message};
use crate::machine::seat::{Abilities, Command};
use crate::machine::text::paragraphs;

const KEYS: [(Command, &str); 8] = [
    (Command::Help, "help"),
    (Command::Interrupt, "the game's options"),
    (Command::Save, "save the game"),
    (Command::BackUp, "back up to your last turn"),
    (Command::Print, "print the game on the XGP"),
    (Command::Erase, "erase a character"),
    (Command::EraseLine, "erase the line"),
    (Command::Monitor, "stop; then KJOB leaves"),
];

/// What the list of commands begins with on slow paper.
const PRIMER: &str = "A game's number and RETURN plays it. R alone says what the games are, and HELP with a name, such \
                      as HELP BLOOP, how to play. In a game, ↑G helps and ↑C stops; then CON goes on, and KJOB leaves.";

/// Help that on slow paper begins with a primer, since that may be all that the reader waits for.
fn primed(primer: &str, lines: Vec<String>) -> Message {
    let first = if primer.is_empty() { Vec::new() } else { vec![primer.to_owned(), String::new()] };
    Message::paged(lines.clone()).tersely([first, lines].concat())
}

fn explain(command: &MonitorCommand) -> String {
    let (shortest, rest) = command.name.split_at(command.shortest);
    format!("{:11}  {}", if rest.is_empty() { shortest.into() } else { format!("{shortest}({rest})") }, command.does)
}

/// The shared keys as this device names them, leaving out backing up if the game has none.
fn keys(abilities: &Abilities, game: Option<&GameSpec>) -> Vec<String> {
    let backs_up = game.is_none_or(|spec| spec.extras.backs_up);
    let named = KEYS
        .iter()
        .filter(|(command, _)| backs_up || *command != Command::BackUp)
        .filter_map(|&(command, does)| Some((abilities.key_name(command)?, does)));
    let width = named.clone().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    named.map(|(name, does)| format!("{name:width$}  {does}")).collect()
}

/// The help key's text in a game: its own help, which begins with how to play, and then the shared keys.
pub fn in_game(spec: &GameSpec, abilities: &Abilities) -> Message {
    let heading = vec![String::new(), "KEYS IN EVERY GAME".to_owned()];
    primed(spec.extras.primer, [paragraphs(spec.help), heading, keys(abilities, Some(spec))].concat())
}

/// The HELP command's text. `game` is the one that is loaded.
pub fn on_topic(
    topic: &str,
    commands: &[&'static MonitorCommand],
    catalogue: &Catalogue,
    game: Option<&GameSpec>,
    abilities: &Abilities,
) -> Result<Message, String> {
    if topic.is_empty() {
        let intro = ["The monitor's commands. The part in brackets can be left off.".to_owned(), String::new()];
        let commands = commands.iter().copied().map(explain).chain([String::new()]);
        Ok(primed(PRIMER, intro.into_iter().chain(commands).chain(game_list(catalogue)).collect()))
    } else if let Some(spec) = find_game(topic, catalogue) {
        let title = [format!("{}. {}.", spec.title.to_uppercase(), spec.credit), String::new()];
        Ok(primed(spec.extras.primer, title.into_iter().chain(paragraphs(spec.help)).collect()))
    } else if topic.eq_ignore_ascii_case("KEYS") {
        Ok(Message::paged(keys(abilities, game)))
    } else if let Some(command) = find_command(topic, commands) {
        Ok(Message::paged(vec![explain(command)]))
    } else {
        Err(format!("There is no help on {topic}; HELP alone lists the topics."))
    }
}
