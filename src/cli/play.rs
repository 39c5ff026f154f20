//! `baudcade play`: putting the machine, its devices and their hosts together.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, ensure};
use clap::{ArgMatches, Args};

use super::lines::LineOptions;
use super::print::with_saved_extension;
use super::{config, find_game, usage};
use crate::devices::tty::{Graphics, Line};
use crate::devices::{DataDisc, Look};
use crate::games::catalogue;
use crate::hosts::disk::{self, Disk};
use crate::hosts::perl::SystemPerl;
use crate::hosts::script::{self, Script, ScriptRunner};
use crate::hosts::terminal::port::Port;
use crate::hosts::terminal::{Console, Serial, Terminal};
use crate::hosts::{self, DeviceChoice, DeviceName, DeviceSwitcher, Host, Log, Recorder, Runtime, Window};
use crate::machine::game::{GameSpec, Opened, Seed, Services};
use crate::machine::seat::SeatId;
use crate::machine::storage::{Folder, SAVE_EXTENSION, SavedGame, TextFile};
use crate::machine::{FirstGame, Found, JobId, JobSetup, Machine};
use crate::services::perl::SharedPerl;
use crate::tools::{Report, ToolContext};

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
    /// How the device is drawn [default: period in a window, sharp for --screenshot]
    #[arg(long, ignore_case = true, help_heading = "Where it appears")]
    look: Option<Look>,
    /// Pictures in vectors or sixel. auto uses them where a terminal has them, and on does so in scripts too [default:
    /// auto]
    #[arg(long, ignore_case = true, help_heading = "Where it appears")]
    graphics: Option<Graphics>,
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
    /// keys, {CLICK name} clicks, {WAIT ms} lets time pass, and {{ is a brace
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Scripts")]
    keys: Option<Script>,
    /// After the keys, write the screen to this file
    #[arg(long, value_name = "F.png", help_heading = "Scripts")]
    screenshot: Option<PathBuf>,
    /// Write the sound of the keys' game to this file
    #[arg(long, value_name = "F.wav", help_heading = "Scripts")]
    wav: Option<PathBuf>,
    /// Keep this file up to date with what can be clicked in the window and where, as JSON
    #[arg(long, value_name = "FILE", conflicts_with = "keys", help_heading = "Scripts")]
    hot_spots: Option<PathBuf>,

    #[command(flatten)]
    line: LineOptions,
}

/// Starts the first game, or with none shows each seat the first screen.
fn begin(first: Option<FirstGame>, job: JobId, seats: &[SeatId], machine: &mut Machine) {
    match first {
        Some(first) => machine.load(job, first),
        None => seats.iter().for_each(|&seat| machine.greet(seat)),
    }
}

pub fn run(options: Options, game: Option<(&str, &ArgMatches)>, tools: &dyn ToolContext) -> Result<Option<Report>> {
    let options = options.with_config()?;
    options.check(tools.wants_json())?;
    let is_scripted = options.keys.is_some();
    let disk = Arc::new(Disk::new(options.dir.as_deref())?);
    let services = Services::new(Arc::clone(&disk) as _).with::<SharedPerl>(Arc::new(Mutex::new(SystemPerl::new())));
    let first = options.first_game(game, &services, &disk, tools)?;

    let date = if is_scripted { script::start_date() } else { hosts::local_time() };
    let seed = Seed(options.seed.unwrap_or_else(|| if is_scripted { 0 } else { tools.fresh_seed().0 }));
    let mut machine = Machine::new(catalogue(), DataDisc::blank_picture(), date);
    let job = machine.add_job(JobSetup { services, seed, autosaves: !is_scripted });
    let runtime = Runtime::new(machine, options.log.as_deref().map(Log::open).transpose()?);
    if let Some(script) = &options.keys {
        return options.run_script(script, runtime, job, first).map(Some);
    }
    disk.clear_stale_files();
    options.serve(runtime, job, first).map(|()| None)
}

impl Options {
    fn with_config(mut self) -> Result<Self> {
        let usual = || config::usual_path().filter(|path| path.exists() && self.keys.is_none() && !self.no_config);
        let Some(path) = self.config.take().or_else(usual) else { return Ok(self) };
        let defaults = config::read(&path)?;
        self.dir = self.dir.or(defaults.dir);
        self.look = self.look.or(defaults.look);
        self.graphics = self.graphics.or(defaults.graphics);
        self.mute |= defaults.mute;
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
            self.window = defaults.window;
            self.console = defaults.console;
            self.serial = defaults.serial;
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
            Some(DeviceName::DataDisc | DeviceName::Astrocade) if only_terminals && !self.mirrors_device() => {
                "that device needs --window, or --console in a terminal with sixel; a port or a pipe is always a tty"
            }
            _ => return Ok(()),
        }))
    }

    /// Whether the DataDisc or the Astrocade is wanted in the console, there being no window for it.
    fn mirrors_device(&self) -> bool {
        let is_in_console = self.console || self.serial.is_empty() && !Window::is_possible();
        self.device.is_some_and(|device| device != DeviceName::Tty)
            && !self.window
            && is_in_console
            && Console::is_terminal()
    }

    /// The game that the command line names or resumes, if any.
    fn first_game(
        &self,
        game: Option<(&str, &ArgMatches)>,
        services: &Services,
        disk: &Disk,
        tools: &dyn ToolContext,
    ) -> Result<Option<FirstGame>> {
        let game = game.and_then(|(name, own)| Some((find_game(name)?, own)));
        // In `play --resume bloop`, the word is the game.
        let named =
            self.resume.clone().flatten().filter(|file| !file.exists()).and_then(|file| find_game(file.to_str()?));
        let wanted = game.map(|(game, _)| game).or(named).map(|game| game.spec.name);
        Ok(Some(match (&self.resume, game) {
            (Some(Some(file)), _) if named.is_none() => {
                let (opened, path) = open_saved(file, disk, tools)?;
                let GameSpec { name, title, .. } = opened.spec;
                ensure!(wanted.is_none_or(|wanted| wanted == *name), "{} is a game of {title}", path.display());
                FirstGame::Saved(Found { opened, remark: None })
            }
            (Some(_), _) => {
                let found = Found::last(wanted, disk, &catalogue());
                FirstGame::Saved(found.map_err(|fault| anyhow!("in {}: {fault}", disk.path().display()))?)
            }
            (None, Some((game, own))) => {
                let launcher = game.command_line.play.map(|play| (play.launcher)(own, tools, services)).transpose()?;
                FirstGame::New(game.spec, launcher.unwrap_or_else(|| game.spec.launcher()))
            }
            (None, None) => return Ok(None),
        }))
    }

    fn device_choice(&self, implied: Option<DeviceName>, first: Option<&FirstGame>) -> Result<DeviceChoice> {
        let model = self.line.model()?;
        let named = self.device.or(implied);
        let name = named.unwrap_or_else(|| DeviceName::home_of(first.map(|first| first.spec().name)));
        let look = self.look.unwrap_or(if self.keys.is_some() { Look::Sharp } else { Look::Period });
        let line = Some(self.line.line(&model));
        Ok(DeviceChoice { name, chosen: named.is_some(), line, model, look, graphics: self.graphics() })
    }

    fn graphics(&self) -> Graphics {
        match self.graphics.unwrap_or(Graphics::Auto) {
            Graphics::Auto if self.keys.is_some() => Graphics::Off,
            graphics => graphics,
        }
    }

    fn run_script(
        &self,
        script: &Script,
        mut runtime: Runtime,
        job: JobId,
        first: Option<FirstGame>,
    ) -> Result<Report> {
        // A picture or a recording is of the game's home, as a window would show it.
        let stands_for_window = (self.screenshot.is_some() || self.wav.is_some()) && self.line.terminal.is_none();
        let choice = self.device_choice((!stands_for_window).then_some(DeviceName::Tty), first.as_ref())?;
        let choice = DeviceChoice { line: self.line.baud.and(choice.line), ..choice };
        let switcher = DeviceSwitcher::new(choice, job, &mut runtime.machine);
        begin(first, job, &[switcher.seat()], &mut runtime.machine);
        let recorder = self.wav.as_deref().map(Recorder::create).transpose()?;
        let mut runner = ScriptRunner::new(runtime, job, switcher, recorder, self.mute);
        runner.play(script)?;
        if let Some(path) = &self.screenshot {
            disk::write(path, &runner.screenshot())?;
        }
        Ok(Report { text: runner.text(), json: runner.json() })
    }

    fn serve(&self, mut runtime: Runtime, job: JobId, first: Option<FirstGame>) -> Result<()> {
        let ports = self.serial.iter().map(|text| self.line.port(text)).collect::<Result<Vec<_>>>()?;
        let unplaced = !self.window && !self.console && ports.is_empty();
        let needs_window =
            self.window || self.device.is_some_and(|device| device != DeviceName::Tty) && !self.mirrors_device();
        runtime.catch_signals()?;

        let mut hosts: Vec<Box<dyn Host>> = Vec::new();
        if needs_window || unplaced && Window::is_possible() {
            let terminal_is_ours = self.line.terminal.is_some() && !self.console && ports.is_empty();
            let choice = self.device_choice(terminal_is_ours.then_some(DeviceName::Tty), first.as_ref())?;
            match Window::open(choice, self.mute, self.hot_spots.clone(), job, &mut runtime) {
                Ok(window) => hosts.push(Box::new(window)),
                Err(fault) if needs_window => return Err(fault),
                Err(fault) => hosts::warn(&fault.to_string()),
            }
        }
        for port in ports {
            let port = Port { model: self.graphics().applied_to(port.model), ..port };
            hosts.push(Box::new(Serial::open(port, job, &mut runtime)?));
        }
        if self.console || hosts.is_empty() {
            let mut console = self.open_console(job, &mut runtime)?;
            if self.mirrors_device() {
                console.mirror(self.device_choice(None, first.as_ref())?.build(), self.graphics(), &mut runtime);
            }
            hosts.push(Box::new(console));
        } else if !needs_window && !unplaced {
            hosts::warn("Control-C here stops baudcade.");
        }
        begin(first, job, &hosts.iter().map(|host| host.seat()).collect::<Vec<_>>(), &mut runtime.machine);
        hosts::run(runtime, job, hosts)
    }

    fn open_console(&self, job: JobId, runtime: &mut Runtime) -> Result<Terminal<Console>> {
        // Beside a port, the line's options describe the port.
        let is_described = self.serial.is_empty();
        let mut model =
            if is_described && self.line.terminal.is_some() { self.line.model()? } else { Console::model() };
        let (line, baud) = if is_described { (self.line.line(&model), self.line.baud) } else { (model.line, None) };
        model.line = line;
        let baud = baud.or_else(|| Console::speed().filter(|_| !model.is_emulator()));
        Console::open(self.graphics().applied_to(model), baud.map(|baud| Line { baud, ..line }), job, runtime)
    }
}

/// Opens a saved game by its path, or by its name in the job's folder.
fn open_saved(file: &Path, folder: &dyn Folder, tools: &dyn ToolContext) -> Result<(Opened, PathBuf)> {
    let mut path = with_saved_extension(file);
    if !path.exists()
        && let Some(found) = file.to_str().and_then(|name| folder.read_typed(name, &[SAVE_EXTENSION]).ok())
    {
        path = folder.path_of(found.name.as_ref());
    }
    let text = tools.read(&path)?;
    let saved = match folder.name_of(&path) {
        Some(name) => SavedGame::parse_own(TextFile { name, text }),
        None => SavedGame::parse(&text),
    };
    let opened = saved.and_then(|saved| catalogue().open(&saved));
    Ok((opened.map_err(|fault| anyhow!("{} {fault}", path.display()))?, path))
}
