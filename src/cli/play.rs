//! `baudcade play`: putting the machine, its devices and their hosts together.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, ensure};
use clap::{ArgMatches, Args};

use super::desk::RealDesk;
use super::lines::LineOptions;
use super::print::with_saved_extension;
use super::{config, find_game, usage};
use crate::devices::DataDisc;
use crate::devices::tty::Line;
use crate::games::CATALOGUE;
use crate::hosts::disk::{self, Disk};
use crate::hosts::perl::SystemPerl;
use crate::hosts::script::{self, Performance, Script};
use crate::hosts::{self, Console, DeviceChoice, DeviceName, Host, Hub, Log, Serial, Showcase, Window};
use crate::machine::saved::{self, Opened};
use crate::machine::{Desk, Folder, Found, Launcher, Machine, Outside, Program, Report, SeatId, Seed, Setup};

#[derive(Args)]
pub struct Options {
    /// Go on with a saved game, or the last one, from where it stood
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    resume: Option<Option<PathBuf>>,
    /// Where the starting position comes from [default: a new one each time; with --keys, 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The folder for saved games, records and printouts [default: baudcade in your home folder]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Add the page printer's or the paper's text to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    /// Take defaults from this file [default: baudcade/config.toml in your config folder, if it is there]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["keys", "no_config"])]
    config: Option<PathBuf>,
    /// Take no defaults from a file
    #[arg(long)]
    no_config: bool,

    /// The device to show [default: the game's home in a window, tty elsewhere]
    #[arg(long, ignore_case = true, help_heading = "Where it appears")]
    device: Option<DeviceName>,
    /// In a window [default, if there is a display]
    #[arg(long, help_heading = "Where it appears")]
    window: bool,
    /// In this terminal
    #[arg(long, help_heading = "Where it appears")]
    console: bool,
    /// On a serial port. Several ports, the window and the console can share one game
    #[arg(long, value_name = "PORT[,MODEL[,BAUD[,FRAMING]]]", help_heading = "Where it appears")]
    serial: Vec<String>,

    /// Play these keys in emulated time, then print the screen. {CR} {ESC} {DEL} {^C} {GO} {DIV} {PAD row,col} name
    /// keys, {WAIT ms} lets time pass, and {{ is a brace
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Scripts")]
    keys: Option<Script>,
    /// After the keys, write the screen to this file
    #[arg(long, value_name = "F.png", help_heading = "Scripts")]
    screenshot: Option<PathBuf>,
    /// Write the sound of the keys' game to this file
    #[arg(long, value_name = "F.wav", help_heading = "Scripts")]
    wav: Option<PathBuf>,

    #[command(flatten)]
    line: LineOptions,
}

/// What the machine does first.
enum Beginning {
    Greeting,
    New(&'static Program, Launcher),
    Saved(Found),
}

impl Beginning {
    fn game(&self) -> Option<&'static str> {
        match self {
            Self::Greeting => None,
            Self::New(program, _) => Some(program.name),
            Self::Saved(found) => Some(found.opened.program.name),
        }
    }

    fn begin(self, machine: &mut Machine, seats: &[SeatId]) {
        match self {
            Self::Greeting => seats.iter().for_each(|&seat| machine.greet(seat)),
            Self::New(program, launcher) => machine.run(program, Some(launcher), seats),
            Self::Saved(found) => machine.resume(found, seats),
        }
    }
}

pub fn run(options: Options, game: Option<(&str, &ArgMatches)>, json: bool) -> Result<Option<Report>> {
    let options = options.with_config()?;
    options.check(json)?;
    let (disk, scripted) = (Disk::new(options.dir.as_deref())?, options.keys.is_some());
    let outside = Outside { folder: Rc::new(disk.clone()), perl: Arc::new(Mutex::new(SystemPerl::new())) };
    let machine = Machine::new(Setup {
        catalogue: CATALOGUE,
        outside: outside.clone(),
        seed: Seed(options.seed.unwrap_or_else(|| if scripted { 0 } else { RealDesk.fresh_seed().0 })),
        autosave: !scripted,
        date: if scripted { script::start_date() } else { hosts::local_time() },
        figure: DataDisc::blank_picture(),
    });
    let beginning = options.beginning(game, &machine, &outside, &disk)?;
    let hub = Hub::new(machine, disk, options.log.as_deref().map(Log::open).transpose()?);
    match &options.keys {
        Some(script) => options.perform(script, hub, beginning).map(Some),
        None => options.serve(hub, beginning).map(|()| None),
    }
}

impl Options {
    fn with_config(mut self) -> Result<Self> {
        let usual = || config::usual_path().filter(|path| path.exists() && self.keys.is_none() && !self.no_config);
        let Some(path) = self.config.take().or_else(usual) else { return Ok(self) };
        let defaults = config::read(&path)?;
        (self.dir, self.mute) = (self.dir.or(defaults.dir), self.mute || defaults.mute);
        let wants_window = self.device.is_some_and(|device| device != DeviceName::Tty);
        let is_placed = self.window || self.console || !self.serial.is_empty() || wants_window;
        // The file's model and line describe its own port if it has one, and never a port that is given a model.
        let fits =
            |port: &String| !port.contains(',') && (defaults.serial.is_empty() || defaults.serial.contains(port));
        if self.serial.iter().all(fits) && (!is_placed || !self.serial.is_empty() || defaults.serial.is_empty()) {
            self.line = self.line.or(defaults.line);
        }
        if !is_placed || self.window {
            self.device = self.device.or(defaults.device);
        }
        if !is_placed {
            (self.window, self.console, self.serial) = (defaults.window, defaults.console, defaults.serial);
        }
        Ok(self)
    }

    fn check(&self, json: bool) -> Result<()> {
        let scripted = self.keys.is_some();
        let only_terminals = !self.window && (self.console || !self.serial.is_empty());
        Err(usage(match self.device {
            _ if scripted && (self.window || only_terminals) => "--keys plays with no window, console or port",
            _ if !scripted && (json || self.screenshot.is_some() || self.wav.is_some()) => {
                "--json, --screenshot and --wav go with --keys; --keys '' presses none"
            }
            Some(DeviceName::DataDisc | DeviceName::Astrocade) if only_terminals => {
                "that device needs --window; the console and a port are always a tty"
            }
            _ => return Ok(()),
        }))
    }

    fn beginning(
        &self,
        game: Option<(&str, &ArgMatches)>,
        machine: &Machine,
        outside: &Outside,
        disk: &Disk,
    ) -> Result<Beginning> {
        let game = game.and_then(|(name, own)| Some((find_game(name)?, own)));
        // In `play --resume bloop`, the word is the game.
        let named =
            self.resume.clone().flatten().filter(|file| !file.exists()).and_then(|file| find_game(file.to_str()?));
        let wanted = game.map(|(program, _)| program).or(named);
        match (&self.resume, game) {
            (Some(Some(file)), _) if named.is_none() => {
                let (opened, path) = open_saved(file, disk)?;
                let title = opened.program.title;
                ensure!(wanted.is_none_or(|wanted| wanted.title == title), "{} is a game of {title}", path.display());
                Ok(Beginning::Saved(Found { opened, file: disk.name_of(&path), remark: None }))
            }
            (Some(_), _) => {
                let found = machine.last_saved(wanted.map(|program| program.name));
                found.map(Beginning::Saved).map_err(|fault| anyhow!("in {}: {fault}", disk.path().display()))
            }
            (None, Some((program, own))) => {
                Ok(Beginning::New(program, (program.command_line.launcher)(own, &(Rc::new(RealDesk) as _), outside)?))
            }
            (None, None) => Ok(Beginning::Greeting),
        }
    }

    fn device_choice(&self, implied: Option<DeviceName>, beginning: &Beginning) -> Result<DeviceChoice> {
        let (model, named) = (self.line.model()?, self.device.or(implied));
        let name = named.unwrap_or_else(|| DeviceName::home_of(beginning.game()));
        Ok(DeviceChoice { name, chosen: named.is_some(), line: Some(self.line.line(&model)), model })
    }

    fn perform(&self, script: &Script, mut hub: Hub, beginning: Beginning) -> Result<Report> {
        // A picture or a recording is of the game's home, as a window would show it.
        let stands_for_window = (self.screenshot.is_some() || self.wav.is_some()) && self.line.terminal.is_none();
        let choice = self.device_choice((!stands_for_window).then_some(DeviceName::Tty), &beginning)?;
        let showcase = Showcase::new(&mut hub, DeviceChoice { line: self.line.baud.and(choice.line), ..choice });
        beginning.begin(&mut hub.machine, &[showcase.seat()]);
        let mut performance = Performance::new(hub, showcase, self.wav.is_some() && !self.mute);
        performance.play(script);
        self.screenshot.iter().try_for_each(|path| disk::write(path, &performance.screenshot()))?;
        self.wav.iter().try_for_each(|path| disk::write(path, &performance.wav()?))?;
        Ok(Report { text: performance.text(), json: performance.json() })
    }

    fn serve(&self, mut hub: Hub, beginning: Beginning) -> Result<()> {
        let ports = self.serial.iter().map(|text| self.line.port(text)).collect::<Result<Vec<_>>>()?;
        let unplaced = !self.window && !self.console && ports.is_empty();
        let needs_window = self.window || self.device.is_some_and(|device| device != DeviceName::Tty);
        hub.catch_signals()?;

        let mut hosts: Vec<Box<dyn Host>> = Vec::new();
        if needs_window || unplaced && Window::is_possible() {
            let terminal_is_ours = self.line.terminal.is_some() && !self.console && ports.is_empty();
            let choice = self.device_choice(terminal_is_ours.then_some(DeviceName::Tty), &beginning)?;
            match Window::open(&mut hub, choice, self.mute) {
                Ok(window) => hosts.push(Box::new(window)),
                Err(fault) if needs_window => return Err(fault),
                Err(fault) => hosts::warn(&fault.to_string()),
            }
        }
        for port in ports {
            hosts.push(Box::new(Serial::open(&mut hub, port)?));
        }
        if self.console || hosts.is_empty() {
            hosts.push(Box::new(self.open_console(&mut hub)?));
        } else if !needs_window && !unplaced {
            hosts::warn("Control-C here stops baudcade.");
        }
        beginning.begin(&mut hub.machine, &hosts.iter().map(|host| host.seat()).collect::<Vec<_>>());
        hosts::run(hub, hosts)
    }

    fn open_console(&self, hub: &mut Hub) -> Result<Console> {
        // Beside a port, the line's options describe the port.
        let is_described = self.serial.is_empty();
        let model = if is_described && self.line.terminal.is_some() { self.line.model()? } else { Console::model() };
        let (line, baud) = if is_described { (self.line.line(&model), self.line.baud) } else { (model.line, None) };
        let baud = baud.or_else(|| Console::speed().filter(|_| !model.is_emulator()));
        Console::open(hub, model, baud.map(|baud| Line { baud, ..line }))
    }
}

/// Opens a saved game by its path, or by its name in the machine's folder.
fn open_saved(file: &Path, disk: &Disk) -> Result<(Opened, PathBuf)> {
    let path = with_saved_extension(file);
    let in_folder = || (disk as &dyn Folder).read_typed(file.to_str()?, &["sav"]).ok();
    let (text, path) = match (!path.exists()).then(in_folder).flatten() {
        Some(found) => (found.text, disk.path_of(&found.name)),
        None => (disk::read_text(&path)?, path),
    };
    Ok((saved::open(&text, CATALOGUE).map_err(|fault| anyhow!("{} {fault}", path.display()))?, path))
}
