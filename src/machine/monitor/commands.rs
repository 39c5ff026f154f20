//! The monitor's commands. Their names and shortest forms are those of WAITS, except for GAMES, RESUME and DEVICE.

use crate::machine::picture::Printer;

/// WAITS read no more of a command than this.
const SIGNIFICANT: usize = 6;

/// What a command does. Several names may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Run,
    Continue,
    Reenter,
    Start,
    Games,
    Resume,
    Directory,
    Type,
    Spool(Printer),
    Device,
    Help,
    Kjob,
}

/// A command as HELP lists it.
pub struct MonitorCommand {
    pub name: &'static str,
    /// The length of its shortest form.
    pub shortest: usize,
    pub verb: Verb,
    pub does: &'static str,
}

const fn command(name: &'static str, shortest: usize, verb: Verb, does: &'static str) -> MonitorCommand {
    MonitorCommand { name, shortest, verb, does }
}

pub const COMMANDS: [MonitorCommand; 14] = [
    command("R", 1, Verb::Run, "runs a game, as in R BLOOP"),
    command("RUN", 2, Verb::Run, "does the same, as in RUN SYS:BLOOP"),
    command("CONTINUE", 3, Verb::Continue, "goes on with the stopped game"),
    command("REENTER", 3, Verb::Reenter, "goes on, and asks for the game's options"),
    command("START", 1, Verb::Start, "saves the game and starts it afresh"),
    command("GAMES", 2, Verb::Games, "shows the first screen, and keeps the stopped game"),
    command("RESUME", 3, Verb::Resume, "opens the last saved game, or the one named"),
    command("DIRECTORY", 2, Verb::Directory, "lists your files; DI SYS: lists the games"),
    command("TYPE", 2, Verb::Type, "shows a file; FILE/EXACT spells out case and signs"),
    command("XSPOOL", 2, Verb::Spool(Printer::Xgp), "prints the game, a file, or TTY: (this text) on the XGP"),
    command("SPOOL", 2, Verb::Spool(Printer::Lpt), "does the same on the line printer"),
    command("DEVICE", 3, Verb::Device, "puts DATADISC, ASTROCADE or a TTY in the window"),
    command("HELP", 4, Verb::Help, "explains a game, a command, or KEYS"),
    command("KJOB", 1, Verb::Kjob, "saves the game and leaves; so does LOGOUT"),
];

/// The command that a typed word is, or is short for.
pub fn find_command(word: &str) -> Option<&'static MonitorCommand> {
    let word: String = word.to_ascii_uppercase().chars().take(SIGNIFICANT).collect();
    let word = match &*word {
        "LOGO" | "LOGOU" | "LOGOUT" | "QUIT" | "EXIT" | "BYE" => "KJOB",
        "?" => "HELP",
        word => word,
    };
    COMMANDS.iter().find(|command| word.len() >= command.shortest && command.name.starts_with(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_have_their_historical_shortest_forms() {
        let name = |word| find_command(word).map(|command| command.name);
        let forms = ["ree", "CON", "S", "RU", "R", "DI", "TY", "XS", "SP", "HELP", "K", "LOGO", "DIRECTIONS"];
        let meant = "REENTER CONTINUE START RUN R DIRECTORY TYPE XSPOOL SPOOL HELP KJOB KJOB DIRECTORY";
        assert_eq!(forms.map(|form| name(form).unwrap()).join(" "), meant);
        assert_eq!(["RE", "C", "CO", "D", "T", "X", "HEL", "RUNS", ""].map(name), [None; 9]);
    }
}
