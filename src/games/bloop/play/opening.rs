//! The opening questions.

use super::moves::{LONGEST_NAME, MOST_PEOPLE, Players, is_name};
use crate::games::bloop::{Colour, Configuration, Head, Strength, Tape, level};
use crate::machine::game::{Context, Input, Prompt, PromptChoice, Reply, Seed};
use crate::machine::text::Phrase;

const USUAL_LENGTH: u8 = 7;

/// What the command line has settled. The seed supplies the rest.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub tape: Option<Tape>,
    pub cell: Option<u8>,
    pub state: Option<Colour>,
    /// If there is none, the level is the one that the player last chose.
    pub strength: Option<Strength>,
    /// Whether one person plays the program on the usual tape, with no questions.
    pub is_quick: bool,
}

/// The questions before a game, with the answers so far.
pub struct Opening {
    settings: Settings,
    pub strength: Strength,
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
    pub fn new(settings: Settings, seed: Seed) -> Self {
        Self {
            settings,
            strength: settings.strength.unwrap_or_default(),
            dice: fastrand::Rng::with_seed(seed.0),
            people: None,
            names: Vec::new(),
            program_plays: None,
        }
    }

    fn question(&self) -> Question {
        match self.people {
            None => Question::People,
            Some(_) if self.settings.tape.is_none() => Question::Length,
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
        let mut prompt = Prompt { holds_interrupt: true, ..Prompt::new(reply, Phrase::new(full, brief)) };
        for answer in self.answers().1 {
            let choice = match answer.chars().next() {
                Some(key) if reply == Reply::Key => PromptChoice::key(key),
                _ if self.asks_name() => PromptChoice::line(""),
                _ => PromptChoice::line(&answer),
            };
            prompt.choices.push(choice.labelled(&[&answer]));
        }
        if matches!(self.question(), Question::Length) {
            prompt.choices.push(PromptChoice::line("").labelled(&["RETURN"]));
        }
        // A name may begin with a sign.
        if !self.asks_name() {
            prompt.instant_keys = level::KEYS;
            prompt.choices.extend(level::choices());
        }
        prompt
    }

    pub fn asks_name(&self) -> bool {
        matches!(self.question(), Question::Name)
    }

    /// What is being asked, in a word or two, and the answers that can be clicked.
    pub fn answers(&self) -> (&'static str, Vec<String>) {
        let up_to = |most: usize| (1..=most).map(|number| number.to_string()).collect();
        match self.question() {
            Question::People => ("PEOPLE", up_to(MOST_PEOPLE)),
            Question::Length => ("TAPE", up_to(Tape::LONGEST.into())),
            Question::Name => ("NAME", vec![self.usual_name()]),
            Question::ProgramToo => ("ME TOO?", vec!["Y".to_owned(), "N".to_owned()]),
        }
    }

    fn usual_name(&self) -> String {
        format!("Player {}", self.names.len() + 1)
    }

    /// Takes an answer. The last one yields the players and where they start.
    pub fn answer(&mut self, input: &Input, cx: &mut Context) -> Option<(Players, Configuration)> {
        match (self.question(), input) {
            (_, Input::Click(_)) => {}
            (Question::People, Input::Key('1')) => {
                self.people = Some(1);
                self.names = vec!["You".into()];
                self.program_plays = Some(true);
            }
            (Question::People, Input::Key(key @ '2'..='5')) => self.people = key.to_digit(10).map(|n| n as usize),
            (Question::People, _) => cx.refuse(format!("Type a digit from 1 to {MOST_PEOPLE}.")),
            (Question::Length, Input::Line(line)) => self.choose_tape(line.trim(), cx),
            (Question::Name, Input::Line(line)) => self.take_name(line.trim(), cx),
            (_, Input::Key(key @ ('Y' | 'N'))) => self.program_plays = Some(*key == 'Y'),
            _ => cx.refuse("Type Y or N."),
        }
        let tape = self.settings.tape?;
        let program = self.program_plays?;
        let cell = self.settings.cell.unwrap_or_else(|| self.dice.u8(1..=tape.length()));
        let head = Head { cell, state: self.settings.state.unwrap_or_else(|| self.any_colour()) };
        let players = Players { people: self.names.clone(), program, strength: self.strength, seed: self.dice.u32(..) };
        Some((players, Configuration::new(tape, head)?))
    }

    /// Answers the questions as for a quick start.
    pub fn skip(&mut self, cx: &mut Context) -> Option<(Players, Configuration)> {
        self.answer(&Input::Key('1'), cx).or_else(|| self.answer(&Input::Line(String::new()), cx))
    }

    fn take_name(&mut self, typed: &str, cx: &mut Context) {
        let name = match typed {
            "" => self.usual_name(),
            name if !is_name(name) => return cx.refuse(format!("A name has up to {LONGEST_NAME} characters.")),
            name if self.names.iter().any(|other| other == name) => return cx.refuse("That name is taken."),
            name => name.to_owned(),
        };
        cx.name_player(&name);
        self.names.push(name);
    }

    fn choose_tape(&mut self, line: &str, cx: &mut Context) {
        let length = match line {
            "" => Some(USUAL_LENGTH),
            ":" => Some(Tape::LONGEST),
            _ => line.parse().ok(),
        };
        let symbols: Vec<Colour> = (0..length.unwrap_or(0)).map(|_| self.any_colour()).collect();
        self.settings.tape = Tape::new(&symbols);
        if self.settings.tape.is_none() {
            cx.refuse("A tape has from 1 to 10 cells.");
        }
    }

    fn any_colour(&mut self) -> Colour {
        Colour::ALL[usize::from(self.dice.u8(..4))]
    }
}
