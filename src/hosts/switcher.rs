//! The device that a window or a script shows, which changes with the game unless the user has chosen one.

use clap::ValueEnum;

use super::runtime::Station;
use crate::devices::tty::{EmulatedTerminal, Graphics, Line, Model};
use crate::devices::{Astrocade, DataDisc, Device, Display, Frame, Look, look};
use crate::hosts::terminfo::Terminfo;
use crate::machine::seat::{HostEvent, SeatId};
use crate::machine::{Machine, Seating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum DeviceName {
    /// Stanford's green display of 1977
    DataDisc,
    /// The Bally Astrocade, with its keypad
    Astrocade,
    /// The terminal named by --terminal
    Tty,
}

impl DeviceName {
    pub fn home_of(game: Option<&str>) -> Self {
        if game.is_some_and(Astrocade::is_home_of) { Self::Astrocade } else { Self::DataDisc }
    }
}

/// Which device to show.
#[derive(Clone)]
pub struct DeviceChoice {
    pub name: DeviceName,
    /// The user named it, so it stays whatever game is run.
    pub chosen: bool,
    /// What the TTY is, whenever it is shown.
    pub model: Model,
    pub line: Option<Line>,
    pub look: Look,
    pub graphics: Graphics,
}

/// One seat with whichever emulated device it has at present.
pub struct DeviceSwitcher {
    seat: SeatId,
    device: Box<dyn Display>,
    choice: DeviceChoice,
    /// What each new user of a time-shared window finds.
    first_choice: DeviceChoice,
    is_logged_out: bool,
    was_reset: bool,
}

impl DeviceChoice {
    pub fn build(&self) -> Box<dyn Display> {
        let mut device: Box<dyn Display> = match self.name {
            DeviceName::DataDisc => Box::new(DataDisc::new()),
            DeviceName::Astrocade => Box::new(Astrocade::new()),
            DeviceName::Tty => Box::new(EmulatedTerminal::new(self.graphics.applied_to(self.model.clone()), self.line)),
        };
        device.set_look(self.look);
        device
    }
}

impl DeviceSwitcher {
    pub fn new(choice: DeviceChoice, seating: Seating, machine: &mut Machine) -> Self {
        let device = choice.build();
        Self {
            seat: machine.add_seat(seating, device.abilities()),
            device,
            first_choice: choice.clone(),
            choice,
            is_logged_out: false,
            was_reset: false,
        }
    }

    pub fn seat(&self) -> SeatId {
        self.seat
    }

    pub(super) fn display(&self) -> &dyn Display {
        &*self.device
    }

    pub(super) fn display_mut(&mut self) -> &mut dyn Display {
        &mut *self.device
    }

    pub(super) fn is_logged_out(&self) -> bool {
        self.is_logged_out
    }

    /// Whether it has been made ready for a new user since this was last asked.
    pub(super) fn take_reset(&mut self) -> bool {
        std::mem::take(&mut self.was_reset)
    }

    pub(super) fn look(&self) -> Look {
        self.choice.look
    }

    pub(super) fn set_look(&mut self, look: Look) {
        self.choice.look = look;
        self.device.set_look(look);
    }

    pub(super) fn screenshot(&self) -> Frame {
        look::screenshot(&*self.device, self.choice.look)
    }

    /// The name for which [`DeviceSwitcher::choose`] gives the present device.
    pub(super) fn device_name(&self) -> &str {
        match self.choice.name {
            DeviceName::DataDisc => "datadisc",
            DeviceName::Astrocade => "astrocade",
            DeviceName::Tty => &self.choice.model.name,
        }
    }

    /// Shows the device or terminal model that the user has named, by the monitor's DEVICE command or on the plate.
    pub(super) fn choose(&mut self, wanted: &str, machine: &mut Machine) {
        let begins =
            |name: &&DeviceName| name.to_possible_value().is_some_and(|value| value.get_name().starts_with(wanted));
        let device = DeviceName::value_variants().iter().find(begins);
        // The start of a device's name comes before any terminal that is not built in.
        let elsewhere = || Terminfo::system().find(wanted).ok().flatten().map(|choice| choice.model);
        let model = if device.is_some() { Model::named(wanted) } else { elsewhere() };
        let name = match (model, device) {
            (Some(model), _) => {
                self.choice.line = Some(model.line);
                self.choice.model = model;
                DeviceName::Tty
            }
            (None, Some(&name)) if !wanted.is_empty() => name,
            _ => {
                let models = Model::names().collect::<Vec<_>>().join(", ");
                return machine.say_to_seat(
                    self.seat,
                    format!("DEVICE takes DATADISC, ASTROCADE, TTY or a terminal: {models}, or a name in terminfo."),
                );
            }
        };
        self.choice.chosen = true;
        self.switch_to(name, machine);
        machine.reintroduce(self.seat);
    }

    fn switch_to(&mut self, name: DeviceName, machine: &mut Machine) {
        self.choice.name = name;
        self.device = self.choice.build();
        machine.set_abilities(self.seat, self.device.abilities());
    }
}

impl Station for DeviceSwitcher {
    fn device(&mut self) -> &mut dyn Device {
        &mut *self.device
    }

    fn handle_event(&mut self, event: HostEvent, machine: &mut Machine) {
        match event {
            HostEvent::LoggedOut => self.is_logged_out = true,
            HostEvent::Reset => {
                self.was_reset = true;
                self.choice = self.first_choice.clone();
                self.switch_to(self.choice.name, machine);
            }
            HostEvent::DeviceWanted(name) => self.choose(&name, machine),
            HostEvent::Started(game) => {
                let home = DeviceName::home_of(Some(game));
                if !self.choice.chosen && self.choice.name != home {
                    self.switch_to(home, machine);
                    // The game's first words were laid out for the other device, and may have hidden the picture.
                    machine.reintroduce(self.seat);
                }
            }
        }
    }
}
