//! The monitor's commands. Their names and shortest forms are those of WAITS, except for GAMES, RESUME, DEVICE,
//! WATCH, HIDE, JOIN, YES and NO.

use crate::machine::job::Resources;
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
    Delete,
    Sharing(SharingVerb),
}

/// What a command of the time-sharing system does. These reach beyond one job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharingVerb {
    Login,
    Who,
    Watch,
    Hide,
    Join,
    Yes,
    No,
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

const COMMANDS: [MonitorCommand; 14] = [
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

const SHARING_COMMANDS: [MonitorCommand; 9] = [
    command("LOGIN", 1, Verb::Sharing(SharingVerb::Login), "gives you a folder that lasts, as in LOGIN ANN"),
    command("WHO", 2, Verb::Sharing(SharingVerb::Who), "lists the jobs"),
    command("WATCH", 2, Verb::Sharing(SharingVerb::Watch), "shows another's game, as in WATCH 2 or WATCH ANN"),
    command("JOIN", 1, Verb::Sharing(SharingVerb::Join), "asks to play in it; JOIN 2 BOB takes Bob's turns"),
    command("YES", 1, Verb::Sharing(SharingVerb::Yes), "lets in those who have asked to join you"),
    command("NO", 1, Verb::Sharing(SharingVerb::No), "turns them away"),
    command("HIDE", 2, Verb::Sharing(SharingVerb::Hide), "stops others watching and asking, or lets them again"),
    command("DELETE", 3, Verb::Delete, "removes one of your files, to make room"),
    command("TTY", 2, Verb::Device, "corrects a caller's terminal, as in TTY ADM3A 1200"),
];

/// The commands that a job has. An exhibit has no LOGIN.
pub fn commands(resources: &Resources) -> Vec<&'static MonitorCommand> {
    let sharing = match resources.time_shared() {
        Some(terms) => &SHARING_COMMANDS[usize::from(terms.is_exhibit)..],
        None => &[],
    };
    COMMANDS.iter().chain(sharing).collect()
}

/// The command that a typed word is, or is short for.
pub fn find_command(word: &str, commands: &[&'static MonitorCommand]) -> Option<&'static MonitorCommand> {
    let word: String = word.to_ascii_uppercase().chars().take(SIGNIFICANT).collect();
    let word = match &*word {
        "LOGO" | "LOGOU" | "LOGOUT" | "QUIT" | "EXIT" | "BYE" => "KJOB",
        "?" => "HELP",
        word => word,
    };
    commands.iter().copied().find(|command| word.len() >= command.shortest && command.name.starts_with(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_have_their_historical_shortest_forms() {
        let commands: Vec<_> = COMMANDS.iter().chain(&SHARING_COMMANDS).collect();
        let name = |word| find_command(word, &commands).map(|command| command.name);
        let forms = ["ree", "CON", "S", "RU", "R", "DI", "TY", "XS", "SP", "HELP", "K", "LOGO", "DIRECTIONS"];
        let meant = "REENTER CONTINUE START RUN R DIRECTORY TYPE XSPOOL SPOOL HELP KJOB KJOB DIRECTORY";
        assert_eq!(forms.map(|form| name(form).unwrap()).join(" "), meant);
        assert_eq!(["RE", "C", "CO", "D", "T", "X", "HEL", "RUNS", ""].map(name), [None; 9]);
    }
}
