//! The opening questions.

use super::moves::{LONGEST_NAME, MOST_PEOPLE, Players, is_name};
use super::{Colour, Configuration, Head, Strength, Tape};
use crate::machine::{Events, Input, Phrase, Prompt, Reply, Seed};

const USUAL_LENGTH: u8 = 7;

/// What the command line has settled. The seed supplies the rest.
#[derive(Clone, Copy, Default)]
pub struct Given {
    pub tape: Option<Tape>,
    pub cell: Option<u8>,
    pub state: Option<Colour>,
    pub strength: Strength,
}

pub struct Opening {
    given: Given,
    dice: fastrand::Rng,
    people: Option<usize>,
    names: Vec<String>,
    program_plays: Option<bool>,
}

enum Question {
    People,
    Length,
    Name,
    ProgramToo,
}

impl Opening {
    pub fn new(given: Given, seed: Seed) -> Self {
        Self { given, dice: fastrand::Rng::with_seed(seed.0), people: None, names: Vec::new(), program_plays: None }
    }

    fn question(&self) -> Question {
        match self.people {
            None => Question::People,
            Some(_) if self.given.tape.is_none() => Question::Length,
            Some(people) if self.names.len() < people => Question::Name,
            Some(_) => Question::ProgramToo,
        }
    }

    pub fn prompt(&self) -> Prompt {
        let number = self.names.len() + 1;
        let (reply, full, brief): (Reply, String, String) = match self.question() {
            Question::People => (Reply::Key, "How many human players (1-5)? ".into(), "How many people (1-5)? ".into()),
            Question::Length => (
                Reply::Line,
                format!("Length of tape (1-10, RETURN for {USUAL_LENGTH})? "),
                "Tape length (1-10)? ".into(),
            ),
            Question::Name => (Reply::Line, format!("Name of player {number}? "), format!("Name {number}? ")),
            Question::ProgramToo => (Reply::Key, "Shall I play too (Y or N)? ".into(), "Do I play too (Y/N)? ".into()),
        };
        Prompt { holds_interrupt: true, ..Prompt::new(reply, Phrase::new(full, brief)) }
    }

    /// Takes an answer. The last one yields the players and where they start.
    pub fn answer(&mut self, input: &Input, events: &mut Events) -> Option<(Players, Configuration)> {
        match (self.question(), input) {
            (Question::People, Input::Key('1')) => {
                (self.people, self.names, self.program_plays) = (Some(1), vec!["You".into()], Some(true));
            }
            (Question::People, Input::Key(key @ '2'..='5')) => self.people = key.to_digit(10).map(|n| n as usize),
            (Question::People, _) => events.refuse(format!("Type a digit from 1 to {MOST_PEOPLE}.")),
            (Question::Length, Input::Line(line)) => self.choose_tape(line.trim(), events),
            (Question::Name, Input::Line(line)) => match line.trim() {
                "" => self.names.push(format!("Player {}", self.names.len() + 1)),
                name if !is_name(name) => events.refuse(format!("A name has up to {LONGEST_NAME} characters.")),
                name if self.names.iter().any(|other| other == name) => events.refuse("That name is taken."),
                name => self.names.push(name.to_owned()),
            },
            (_, Input::Key(key @ ('Y' | 'N'))) => self.program_plays = Some(*key == 'Y'),
            _ => events.refuse("Type Y or N."),
        }
        let (tape, program) = (self.given.tape?, self.program_plays?);
        let cell = self.given.cell.unwrap_or_else(|| self.dice.u8(1..=tape.length()));
        let head = Head { cell, state: self.given.state.unwrap_or_else(|| self.any_colour()) };
        let (people, strength, seed) = (self.names.clone(), self.given.strength, self.dice.u32(..));
        Some((Players { people, program, strength, seed }, Configuration::new(tape, head)?))
    }

    fn choose_tape(&mut self, line: &str, events: &mut Events) {
        let length = match line {
            "" => Some(USUAL_LENGTH),
            ":" => Some(Tape::LONGEST),
            _ => line.parse().ok(),
        };
        let symbols: Vec<Colour> = (0..length.unwrap_or(0)).map(|_| self.any_colour()).collect();
        self.given.tape = Tape::new(&symbols);
        if self.given.tape.is_none() {
            events.refuse("A tape has from 1 to 10 cells.");
        }
    }

    fn any_colour(&mut self) -> Colour {
        Colour::ALL[usize::from(self.dice.u8(..4))]
    }
}
