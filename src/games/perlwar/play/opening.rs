//! The questions before a game, and the answers that each offers to the pointer.

use super::super::Ruleset;
use super::super::results::Results;
use super::super::roms::{COMPUTERS, STRENGTHS};
use super::super::rules::composed;
use super::super::view::title::{Edition, Level, Offer, Title, Topic};
use super::super::words::YOU;
use super::moves::RecordedWar;
use super::setup::Setup;
use crate::machine::game::{Context, Prompt, PromptChoice, Reply};
use crate::machine::text::{Phrase, counted};

/// The names for two people who would rather click than type.
const PAIR: &str = "One, Two";

#[derive(Clone, Copy)]
enum Question {
    People,
    /// In a joined game, each terminal gives its own names.
    MorePeople,
    Computers,
    /// The cells, the greatest length and the rounds, and also the rules.
    Length,
}

/// The questions before a game, with the answers so far.
pub struct Opening {
    pub setup: Setup,
    question: Question,
}

/// The people that an answer to the first question names.
pub fn people_in(line: &str) -> Vec<String> {
    let names = if line.trim().is_empty() { YOU } else { line }.split(',').map(str::trim);
    names.filter(|name| !name.is_empty()).map(composed).collect()
}

/// What is typed to choose a level.
fn level_answer(level: u8) -> String {
    format!("L{level}")
}

impl Opening {
    pub fn new(setup: Setup) -> Self {
        Self { setup, question: Question::People }
    }

    pub fn is_asking_computers(&self) -> bool {
        matches!(self.question, Question::Computers)
    }

    pub fn is_asking_length(&self) -> bool {
        matches!(self.question, Question::Length)
    }

    /// The rules on offer. Mambo keeps any fall that has been chosen.
    fn editions(&self) -> Vec<Edition> {
        let chosen = self.setup.rules;
        let mambo = if chosen.fall() > 0 { chosen } else { Ruleset::USUAL_MAMBO };
        let edition = |(number, rules)| Edition { name: format!("R{number}"), rules, is_chosen: rules == chosen };
        (1..).zip([Ruleset::Draft, Ruleset::Released, mambo]).map(edition).collect()
    }

    /// The rules that a line names, by their button or in words.
    fn rules_in(&self, line: &str) -> Option<Ruleset> {
        let edition = self.editions().into_iter().find(|edition| line.eq_ignore_ascii_case(&edition.name));
        edition.map(|edition| edition.rules).or_else(|| line.parse().ok())
    }

    fn usual_computers(&self) -> usize {
        3_usize.saturating_sub(self.setup.people.len())
    }

    /// The common answers to the question.
    fn offers(&self) -> Vec<Offer> {
        let offer = |name: &str, line: &str, label: &str, caption: String| Offer {
            name: name.to_owned(),
            line: line.to_owned(),
            label: label.to_owned(),
            caption,
            is_usual: line.is_empty(),
        };
        match self.question {
            Question::People => vec![
                offer("you", "", "JUST YOU", "or type your name".to_owned()),
                offer("pair", PAIR, "TWO PEOPLE", "or type Ann, Bob".to_owned()),
            ],
            Question::MorePeople => vec![offer("all", "", "ALL ARE IN", "or type your name".to_owned())],
            Question::Computers => {
                let most = (COMPUTERS.len() + 1).saturating_sub(self.setup.people.len());
                let count = |count: usize| {
                    let number = count.to_string();
                    Offer {
                        is_usual: count == self.usual_computers(),
                        ..offer(&number, &number, &number, String::new())
                    }
                };
                (0..=most).map(count).collect()
            }
            Question::Length => {
                let (Setup { size, max_length, rounds, .. }, usual) = (&self.setup, Setup::default());
                let sized = |name, line: &str, label, size: usize, rounds: usize| {
                    let caption = format!("{}, {}", counted(size, "cell"), counted(rounds, "round"));
                    (size * rounds, offer(name, line, label, caption))
                };
                let label = if (*size, *rounds) == (usual.size, usual.rounds) { "MEDIUM" } else { "AS SET" };
                let mut offers = [
                    sized("short", &format!("30 {max_length} 3"), "SHORT", 30, 3),
                    sized("usual", "", label, *size, *rounds),
                    sized("long", &format!("200 {max_length} 20"), "LONG", 200, 20),
                ];
                // Options may have made the middle one the shortest or the longest.
                offers.sort_by_key(|(runs, _)| *runs);
                offers.map(|(_, offer)| offer).into()
            }
        }
    }

    /// The picture that goes with the question.
    pub fn title(&self, results: &Results) -> Title {
        let level = |number| Level {
            name: level_answer(number),
            number,
            score: results.against(number),
            is_chosen: number == self.setup.strength,
        };
        let topic = match self.question {
            Question::People | Question::MorePeople => Topic::People,
            Question::Computers => Topic::Computers(STRENGTHS.map(level).collect()),
            Question::Length => Topic::Length(self.editions()),
        };
        Title { topic, offers: self.offers(), players: [&self.setup.people[..], &self.setup.computers].concat() }
    }

    pub fn prompt(&self) -> Prompt {
        let Setup { size, max_length, rounds, rules, .. } = self.setup;
        let (full, brief, terse): (String, String, String) = match self.question {
            Question::People => (
                "Who plays? Names with commas between, or RETURN for you: ".into(),
                "Names (or GO): ".into(),
                "Names, or RETURN for you: ".into(),
            ),
            Question::MorePeople => (
                "Who else? Type your name, or RETURN if all are in: ".into(),
                "Who else (or GO): ".into(),
                "Who else, or RETURN: ".into(),
            ),
            Question::Computers => {
                let usual = self.usual_computers();
                (
                    format!("Computer players (RETURN for {usual}; L1 L2 L3 L4 set their level): "),
                    format!("Computers (GO: {usual}): "),
                    format!("Computers (RETURN for {usual}; L1 to L4 set level): "),
                )
            }
            Question::Length => {
                let numbers = format!("{size} {max_length} {rounds}");
                let other_rules = if rules.is_draft() { "R2 for rules 0.03" } else { "R1 for the draft" };
                (
                    format!("Cells, length, rounds (RETURN for {numbers}; rules R1 R2 R3): "),
                    format!("{:26}(GO: {numbers}): ", "Cells, length, rounds"),
                    format!("Cells, length, rounds (RETURN for {numbers}; {other_rules}): "),
                )
            }
        };
        let offers = self.offers().into_iter().map(|offer| PromptChoice::line(&offer.line).named(offer.name));
        let levels = STRENGTHS.filter(|_| self.is_asking_computers()).map(level_answer);
        let editions = self.editions().into_iter().filter(|_| self.is_asking_length()).map(|edition| edition.name);
        Prompt::new(Reply::Line, Phrase::new(full, brief))
            .tersely(terse)
            .with([PromptChoice::line("").labelled(&["RETURN", "GO"])])
            .with(offers)
            .with(levels.chain(editions).map(|word| PromptChoice::line(&word).labelled(&[&word])))
    }

    /// Takes an answer. The last one yields the game.
    pub fn answer(&mut self, line: &str, cx: &mut Context) -> Result<Option<RecordedWar>, String> {
        let mut setup = self.setup.clone();
        let line = line.trim();
        let mut named = Vec::new();
        let next = match self.question {
            Question::People => {
                named = people_in(line);
                setup.people.clone_from(&named);
                setup.computers.clear();
                if cx.is_joined() { Question::MorePeople } else { Question::Computers }
            }
            Question::MorePeople if line.is_empty() => Question::Computers,
            Question::MorePeople => {
                named = people_in(line);
                setup.people.extend_from_slice(&named);
                Question::MorePeople
            }
            Question::Computers
                if let Some(level) = { STRENGTHS }.find(|&level| line.eq_ignore_ascii_case(&level_answer(level))) =>
            {
                setup.strength = level;
                Question::Computers
            }
            Question::Computers => {
                let count = if line.is_empty() { Ok(self.usual_computers()) } else { line.parse() };
                setup = setup.with_computers(count.map_err(|_| "give a number, from 0 to 7")?)?;
                Question::Length
            }
            Question::Length if let Some(rules) = self.rules_in(line) => {
                setup.rules = rules;
                Question::Length
            }
            Question::Length => {
                let numbers: Result<Vec<usize>, _> =
                    line.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
                match numbers.as_deref() {
                    Ok([]) => {}
                    Ok(&[size, max_length, rounds]) => setup = Setup { size, max_length, rounds, ..setup },
                    _ => return Err("give three numbers or none, or R1, R2 or R3 for the rules".to_owned()),
                }
                return RecordedWar::new(setup).map(Some);
            }
        };
        setup.war()?;
        named.iter().for_each(|name| cx.name_player(name));
        self.setup = setup;
        self.question = next;
        Ok(None)
    }
}
