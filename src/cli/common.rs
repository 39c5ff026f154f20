//! What `play` and `serve` have in common: their folder, their config file, and the window, the console and the ports.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use clap::Args;

use super::config::{self, Defaults};
use super::lines::{LineOptions, PORT_FORM};
use crate::devices::Look;
use crate::devices::tty::{Graphics, Line};
use crate::hosts::perl::SystemPerl;
use crate::hosts::terminal::port::Port;
use crate::hosts::terminal::{Console, Terminal};
use crate::hosts::{DeviceChoice, DeviceName, Log, PrintCommand, PrintFormat, PrintSettings, Runtime, Window};
use crate::machine::game::{GameSpec, Services};
use crate::machine::picture::PaperSize;
use crate::machine::storage::Folder;
use crate::machine::{Machine, Seating};
use crate::services::perl::SharedPerl;

#[derive(Args)]
pub struct CommonOptions {
    /// Where the starting position comes from [default: a new one each time; with --keys, 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The folder for saved games, records and printouts [default: baudcade in your home folder]
    #[arg(long)]
    pub dir: Option<PathBuf>,
    /// Add the page printer's or the paper's text to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Make no sound
    #[arg(long)]
    pub mute: bool,
    /// Take defaults from this file [default: baudcade/config.toml in your config folder, if it is there]
    #[arg(long, value_name = "FILE", conflicts_with = "no_config")]
    pub config: Option<PathBuf>,
    /// Take no defaults from a file
    #[arg(long)]
    pub no_config: bool,

    /// The device to show [default: the game's home in a window, tty elsewhere]
    #[arg(long, ignore_case = true, help_heading = "Where it appears")]
    pub device: Option<DeviceName>,
    /// How the device is drawn [default: period in a window, sharp for --screenshot]
    #[arg(long, ignore_case = true, help_heading = "Where it appears")]
    pub look: Option<Look>,
    /// Pictures in vectors or sixel. auto uses them where a terminal has them, and on does so in scripts too [default:
    /// auto]
    #[arg(long, ignore_case = true, help_heading = "Where it appears")]
    pub graphics: Option<Graphics>,
    /// In a window [default, if there is a display]
    #[arg(long, help_heading = "Where it appears")]
    pub window: bool,
    /// In this terminal
    #[arg(long, help_heading = "Where it appears")]
    pub console: bool,
    /// On a serial port. It can be given several times, and beside the window and the console
    #[arg(long, value_name = PORT_FORM, help_heading = "Where it appears")]
    pub serial: Vec<String>,

    /// Hand each printout to this program, with the file's path as a last argument. No shell is used
    #[arg(long, value_name = "'PROGRAM ARG...'", help_heading = "Printing")]
    print_command: Option<PrintCommand>,
    /// The kind of file that each printout is [default: pdf]
    #[arg(long, ignore_case = true, help_heading = "Printing")]
    print_format: Option<PrintFormat>,
    /// Fit a PDF's pages within an office printer's margins [default: with --print-command, letter]
    #[arg(long, ignore_case = true, help_heading = "Printing")]
    paper: Option<PaperSize>,

    #[command(flatten)]
    pub line: LineOptions,
}

/// What a job with this folder is offered.
pub fn services_with(folder: Arc<dyn Folder>) -> Services {
    Services::new(folder).with::<SharedPerl>(Arc::new(Mutex::new(SystemPerl::new())))
}

impl CommonOptions {
    pub fn read_config(&self) -> Result<Option<Defaults>> {
        let usual = || config::usual_path().filter(|path| path.exists() && !self.no_config);
        self.config.clone().or_else(usual).map(|path| config::read(&path)).transpose()
    }

    /// Whether it says where the game appears.
    pub fn is_placed(&self) -> bool {
        self.window || self.console || !self.serial.is_empty() || self.wants_display()
    }

    /// Fills in what the command line left out. `has_other_lines` is whether that names any on the network.
    pub fn take_defaults(&mut self, defaults: Self, has_other_lines: bool) {
        self.dir = self.dir.take().or(defaults.dir);
        self.look = self.look.or(defaults.look);
        self.graphics = self.graphics.or(defaults.graphics);
        self.print_command = self.print_command.take().or(defaults.print_command);
        self.print_format = self.print_format.or(defaults.print_format);
        self.paper = self.paper.or(defaults.paper);
        self.mute |= defaults.mute;
        let is_placed = self.is_placed() || has_other_lines;
        // The file's model and line describe its own port if it has one, and never a port that is given a model.
        let fits =
            |port: &String| !port.contains(',') && (defaults.serial.is_empty() || defaults.serial.contains(port));
        if self.serial.iter().all(fits) && (!is_placed || !self.serial.is_empty() || defaults.serial.is_empty()) {
            self.line = self.line.clone().or(defaults.line);
        }
        if !is_placed || self.window {
            self.device = self.device.or(defaults.device);
        }
        if !is_placed {
            self.window = defaults.window;
            self.console = defaults.console;
            self.serial = defaults.serial;
        }
    }

    /// A script gives plain pictures and text, unless it asks for others.
    pub fn set_script_defaults(&mut self) {
        self.look.get_or_insert(Look::Sharp);
        self.graphics = self.graphics.filter(|&graphics| graphics != Graphics::Auto).or(Some(Graphics::Off));
    }

    /// The threads, the log and the printer for a machine.
    pub fn runtime(&self, machine: Machine) -> Result<Runtime> {
        let command = self.print_command.clone();
        let paper = self.paper.or(command.as_ref().and(Some(PaperSize::Letter)));
        let printing = PrintSettings { format: self.print_format.unwrap_or_default(), paper, command };
        Ok(Runtime::new(machine, self.log.as_deref().map(Log::open).transpose()?, printing))
    }

    pub fn graphics(&self) -> Graphics {
        self.graphics.unwrap_or(Graphics::Auto)
    }

    fn wants_display(&self) -> bool {
        self.device.is_some_and(|device| device != DeviceName::Tty)
    }

    /// Whether the DataDisc or the Astrocade is wanted in the console, there being no window for it.
    pub fn mirrors_device(&self) -> bool {
        let is_in_console = self.console || self.serial.is_empty() && !Window::is_possible();
        self.wants_display() && !self.window && is_in_console && Console::is_terminal()
    }

    pub fn needs_window(&self) -> bool {
        self.window || self.wants_display() && !self.mirrors_device()
    }

    /// The serial ports, each with the game that it is fixed to, if any.
    pub fn ports(&self) -> Result<Vec<(Port, Option<&'static GameSpec>)>> {
        let port = |text: &String| {
            let (port, game) = self.line.port(text)?;
            Ok((Port { model: self.graphics().applied_to(port.model), ..port }, game))
        };
        self.serial.iter().map(port).collect()
    }

    /// The emulated device to begin with, for this first game.
    pub fn device_choice(&self, implied: Option<DeviceName>, game: Option<&GameSpec>) -> Result<DeviceChoice> {
        let model = self.line.model()?;
        let named = self.device.or(implied);
        let name = named.unwrap_or_else(|| DeviceName::home_of(game.map(|spec| spec.name)));
        let (line, look) = (Some(self.line.line(&model)), self.look.unwrap_or(Look::Period));
        Ok(DeviceChoice { name, chosen: named.is_some(), line, model, look, graphics: self.graphics() })
    }

    /// The same for a window, which shows the model of `--terminal` if no real terminal is meant.
    pub fn windows_device(&self, game: Option<&GameSpec>) -> Result<DeviceChoice> {
        let terminal_is_ours = self.line.terminal.is_some() && !self.console && self.serial.is_empty();
        self.device_choice(terminal_is_ours.then_some(DeviceName::Tty), game)
    }

    pub fn open_console(
        &self,
        seating: Seating,
        game: Option<&GameSpec>,
        runtime: &mut Runtime,
    ) -> Result<Terminal<Console>> {
        // Beside a port, the line's options describe the port.
        let is_described = self.serial.is_empty();
        let mut model =
            if is_described && self.line.terminal.is_some() { self.line.model()? } else { Console::model() };
        let (line, baud) = if is_described { (self.line.line(&model), self.line.baud) } else { (model.line, None) };
        model.line = line;
        let line = baud.or_else(|| Console::speed().filter(|_| !model.is_emulator())).map(|baud| Line { baud, ..line });
        let mut console = Console::open(self.graphics().applied_to(model), line, seating, runtime)?;
        if self.mirrors_device() {
            console.mirror(self.device_choice(None, game)?.build(), self.graphics(), runtime);
        }
        Ok(console)
    }
}
