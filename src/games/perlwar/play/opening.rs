//! The questions before a game.

use super::super::words::YOU;
use super::moves::{RecordedWar, Setup};
use crate::machine::game::{Prompt, Reply};
use crate::machine::text::Phrase;

#[derive(Clone, Copy)]
pub enum Question {
    People,
    Computers,
    Parameters,
}

/// The questions before a game, with the answers so far.
pub struct Opening {
    pub setup: Setup,
    question: Question,
}

impl Opening {
    pub fn new(setup: Setup) -> Self {
        Self { setup, question: Question::People }
    }

    fn usual_computers(&self) -> usize {
        3_usize.saturating_sub(self.setup.people.len())
    }

    pub fn prompt(&self) -> Prompt {
        let Setup { size, max_length, rounds, .. } = self.setup;
        Prompt::new(
            Reply::Line,
            match self.question {
                Question::People => {
                    Phrase::new("Who plays? Names with commas between, or RETURN for you: ", "Names (or GO): ")
                }
                Question::Computers => {
                    let usual = self.usual_computers();
                    Phrase::new(
                        format!("Computer players (RETURN for {usual}): "),
                        format!("Computers (GO: {usual}): "),
                    )
                }
                Question::Parameters => Phrase::new(
                    format!("Cells, longest snippet, rounds (RETURN for {size} {max_length} {rounds}): "),
                    format!("{:26}(GO: {size} {max_length} {rounds}): ", "Cells, length, rounds"),
                ),
            },
        )
    }

    /// Takes an answer. The last one yields the game.
    pub fn answer(&mut self, line: &str) -> Result<Option<RecordedWar>, String> {
        let mut setup = self.setup.clone();
        let line = line.trim();
        let next = match self.question {
            Question::People => {
                let names = if line.is_empty() { YOU } else { line }.split(',').map(str::trim);
                setup.people = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
                setup.computers.clear();
                Question::Computers
            }
            Question::Computers => {
                let count = if line.is_empty() { Ok(self.usual_computers()) } else { line.parse() };
                setup = setup.with_computers(count.map_err(|_| "give a number, from 0 to 7")?)?;
                Question::Parameters
            }
            Question::Parameters => {
                let numbers: Result<Vec<usize>, _> =
                    line.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
                match numbers.as_deref() {
                    Ok([]) => {}
                    Ok(&[size, max_length, rounds]) => setup = Setup { size, max_length, rounds, ..setup },
                    _ => return Err("give three numbers, or none".to_owned()),
                }
                return RecordedWar::new(setup).map(Some);
            }
        };
        setup.war()?;
        self.setup = setup;
        self.question = next;
        Ok(None)
    }
}
