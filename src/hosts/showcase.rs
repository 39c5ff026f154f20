//! The device that a window or a script shows, which changes with the game unless the user has chosen one.

use std::time::Duration;

use clap::ValueEnum;

use super::Hub;
use crate::devices::tty::{Glass, Line, Model};
use crate::devices::{Astrocade, DataDisc, Display, Keystroke};
use crate::machine::{Output, SeatId};

pub(super) const NO_WINDOW: &str = "Only a window can show another device.";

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

pub struct DeviceChoice {
    pub name: DeviceName,
    /// The user named it, so it stays whatever game is run.
    pub chosen: bool,
    /// What the TTY is, whenever it is shown.
    pub model: Model,
    pub line: Option<Line>,
}

pub struct Showcase {
    pub(super) seat: SeatId,
    pub(super) device: Box<dyn Display>,
    choice: DeviceChoice,
}

impl DeviceChoice {
    fn build(&self) -> Box<dyn Display> {
        match self.name {
            DeviceName::DataDisc => Box::new(DataDisc::new()),
            DeviceName::Astrocade => Box::new(Astrocade::new()),
            DeviceName::Tty => Box::new(Glass::new(self.model.clone(), self.line)),
        }
    }
}

impl Showcase {
    pub fn new(hub: &mut Hub, choice: DeviceChoice) -> Self {
        let device = choice.build();
        Self { seat: hub.machine.add_seat(device.abilities()), device, choice }
    }

    pub fn seat(&self) -> SeatId {
        self.seat
    }

    pub(super) fn press(&mut self, hub: &mut Hub, stroke: &Keystroke, typed_at: Duration) {
        hub.press(self.seat, self.device.as_mut(), stroke, typed_at);
        self.refresh(hub);
    }

    pub(super) fn refresh(&mut self, hub: &mut Hub) {
        while let outputs = hub.take_output(self.seat)
            && !outputs.is_empty()
        {
            for output in outputs {
                match output {
                    Output::LoggedOut => hub.quitting = true,
                    Output::Device(name) => self.choose(hub, &name),
                    Output::Started(game)
                        if !self.choice.chosen && self.choice.name != DeviceName::home_of(Some(game)) =>
                    {
                        self.exchange(hub, DeviceName::home_of(Some(game)));
                    }
                    _ => self.device.receive(&output),
                }
            }
        }
        hub.show(self.seat, self.device.as_mut());
    }

    /// The monitor's DEVICE command.
    fn choose(&mut self, hub: &mut Hub, wanted: &str) {
        let begins =
            |name: &&DeviceName| name.to_possible_value().is_some_and(|value| value.get_name().starts_with(wanted));
        let name = match (Model::named(wanted), DeviceName::value_variants().iter().find(begins)) {
            (Some(model), _) => {
                (self.choice.line, self.choice.model) = (Some(model.line), model);
                DeviceName::Tty
            }
            (None, Some(&name)) if !wanted.is_empty() => name,
            _ => {
                let models = Model::names().collect::<Vec<_>>().join(", ");
                let choices = format!("DEVICE takes DATADISC, ASTROCADE, TTY or a terminal: {models}.");
                return hub.machine.inform(self.seat, &choices);
            }
        };
        self.choice.chosen = true;
        self.exchange(hub, name);
        hub.machine.reintroduce(self.seat);
    }

    fn exchange(&mut self, hub: &mut Hub, name: DeviceName) {
        self.choice.name = name;
        self.device = self.choice.build();
        hub.machine.set_abilities(self.seat, self.device.abilities());
    }
}
