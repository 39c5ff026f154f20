//! `baudcade play`: putting the machine, its devices and their hosts together.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::{ArgMatches, Args};

use super::common::{CommonOptions, services_with};
use super::print::with_saved_extension;
use super::{find_game, usage};
use crate::devices::DataDisc;
use crate::games::catalogue;
use crate::hosts::disk::{self, Disk};
use crate::hosts::script::{self, Script, ScriptRunner};
use crate::hosts::terminal::Serial;
use crate::hosts::{self, DeviceChoice, DeviceName, DeviceSwitcher, Host, Recorder, Runtime, Window};
use crate::machine::game::{GameSpec, Opened, Seed, Services};
use crate::machine::seat::SeatId;
use crate::machine::storage::{Folder, SAVE_EXTENSION, SavedGame, TextFile};
use crate::machine::{FirstGame, Found, JobId, JobSetup, Machine};
use crate::tools::{Report, ToolContext};

#[derive(Args)]
pub struct Options {
    /// Go on with a saved game, or the last one, from where it stood
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    common: CommonOptions,

    /// Play these keys in emulated time, then print the screen. {CR} {ESC} {DEL} {^C} {GO} {DIV} {PAD row,col} name
    /// keys, {CLICK name} clicks, {WAIT ms} lets time pass, and {{ is a brace
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "config", help_heading = "Scripts")]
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
}

/// Starts the first game, or with none shows each seat the first screen.
fn begin(first: Option<FirstGame>, job: JobId, seats: &[SeatId], machine: &mut Machine) {
    match first {
        Some(first) => machine.load(job, first),
        None => seats.iter().for_each(|&seat| machine.greet(seat)),
    }
}

pub fn run(mut options: Options, game: Option<(&str, &ArgMatches)>, tools: &dyn ToolContext) -> Result<Option<Report>> {
    if options.keys.is_some() {
        options.common.set_script_defaults();
    } else if let Some(config) = options.common.read_config()? {
        options.common.take_defaults(config.common, false);
    }
    options.check(tools.wants_json())?;
    let is_scripted = options.keys.is_some();
    let disk = Arc::new(Disk::new(options.common.dir.as_deref())?);
    let services = services_with(Arc::clone(&disk) as _);
    let first = options.first_game(game, &services, &disk, tools)?;

    let date = if is_scripted { script::start_date() } else { hosts::local_time() };
    let seed = Seed(options.common.seed.unwrap_or_else(|| if is_scripted { 0 } else { tools.fresh_seed().0 }));
    let mut machine = Machine::new(catalogue(), DataDisc::blank_picture(), date);
    let job = machine.add_job(JobSetup { services, seed, autosaves: !is_scripted });
    let runtime = options.common.runtime(machine)?;
    if let Some(script) = &options.keys {
        return options.run_script(script, runtime, job, first).map(Some);
    }
    disk.clear_stale_files();
    options.play(runtime, job, first).map(|()| None)
}

impl Options {
    fn check(&self, json: bool) -> Result<()> {
        let scripted = self.keys.is_some();
        let only_terminals = !self.common.window && (self.common.console || !self.common.serial.is_empty());
        Err(usage(match self.common.device {
            _ if scripted && (self.common.window || only_terminals) => "--keys plays with no window, console or port",
            _ if !scripted && (json || self.screenshot.is_some() || self.wav.is_some()) => {
                "--json, --screenshot and --wav go with --keys; --keys '' presses none"
            }
            Some(DeviceName::DataDisc | DeviceName::Astrocade) if only_terminals && !self.common.mirrors_device() => {
                "that device needs --window, or --console in a terminal with sixel; a port or a pipe is always a tty"
            }
            _ => return Ok(()),
        }))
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

    fn run_script(
        &self,
        script: &Script,
        mut runtime: Runtime,
        job: JobId,
        first: Option<FirstGame>,
    ) -> Result<Report> {
        // A picture or a recording is of the game's home, as a window would show it.
        let stands_for_window =
            (self.screenshot.is_some() || self.wav.is_some()) && self.common.line.terminal.is_none();
        let choice = self
            .common
            .device_choice((!stands_for_window).then_some(DeviceName::Tty), first.as_ref().map(FirstGame::spec))?;
        let choice = DeviceChoice { line: self.common.line.baud.and(choice.line), ..choice };
        let switcher = DeviceSwitcher::new(choice, job.into(), &mut runtime.machine);
        begin(first, job, &[switcher.seat()], &mut runtime.machine);
        let recorder = self.wav.as_deref().map(Recorder::create).transpose()?;
        let mut runner = ScriptRunner::new(runtime, job, switcher, recorder, self.common.mute);
        runner.play(script)?;
        if let Some(path) = &self.screenshot {
            disk::write(path, &runner.screenshot())?;
        }
        Ok(Report { text: runner.text(), json: runner.json() })
    }

    fn play(&self, mut runtime: Runtime, job: JobId, first: Option<FirstGame>) -> Result<()> {
        let ports = self.common.ports()?;
        if ports.iter().any(|(_, game)| game.is_some()) {
            return Err(usage("game= goes with serve, where each line has a job of its own"));
        }
        let unplaced = !self.common.window && !self.common.console && ports.is_empty();
        let needs_window = self.common.needs_window();
        let game = first.as_ref().map(FirstGame::spec);
        runtime.catch_signals()?;

        let mut hosts: Vec<Box<dyn Host>> = Vec::new();
        if needs_window || unplaced && Window::is_possible() {
            let choice = self.common.windows_device(game)?;
            match Window::open(choice, self.common.mute, self.hot_spots.clone(), job.into(), &mut runtime) {
                Ok(window) => hosts.push(Box::new(window)),
                Err(fault) if needs_window => return Err(fault),
                Err(fault) => hosts::warn(&fault.to_string()),
            }
        }
        for (port, _) in ports {
            hosts.push(Box::new(Serial::open(port, job.into(), &mut runtime)?));
        }
        if self.common.console || hosts.is_empty() {
            hosts.push(Box::new(self.common.open_console(job.into(), game, &mut runtime)?));
        } else if !needs_window && !unplaced {
            hosts::warn("Control-C here stops baudcade.");
        }
        begin(first, job, &hosts.iter().filter_map(|host| host.seat()).collect::<Vec<_>>(), &mut runtime.machine);
        hosts::run(runtime, job, hosts)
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
