//! The questions of a turn, with the answers to each that can be clicked.

use super::draft::{Draft, Part};
use super::moves::cell_sign;
use super::{HINT, Play, review};
use crate::games::bloop::{Colour, Motion, Pair, level, words};
use crate::machine::game::{Prompt, PromptChoice, Reply};
use crate::machine::text::Phrase;

/// The name of the hot spot on a pair's place in the table.
pub fn pair_hot_spot(pair: Pair) -> String {
    pair.to_string().to_lowercase()
}

pub fn motion_hot_spot(motion: Motion) -> &'static str {
    ["left", "right", "stay"][motion as usize]
}

fn colours() -> [PromptChoice; 4] {
    Colour::ALL.map(|colour| PromptChoice::key(colour.letter()).labelled(&[&colour.to_string()]))
}

fn motions() -> [PromptChoice; 3] {
    Motion::ALL.map(|motion| {
        let sign = motion.sign();
        let name = motion_hot_spot(motion);
        PromptChoice::key(sign).named(name).labelled(&[&format!("{sign} {name}"), &sign.to_string()])
    })
}

fn question(reply: Reply, text: Phrase) -> Prompt {
    Prompt { holds_interrupt: true, ..Prompt::new(reply, text) }
}

pub fn state() -> Prompt {
    question(Reply::Key, Phrase::new("In which state (B, G, R or Y)? ", "State (B G R Y)? ")).with(colours())
}

/// Asks for the next character of a rule that was begun with a click.
pub fn part_of_rule(draft: &Draft) -> Prompt {
    let (full, brief) = match draft.next() {
        Part::State => ("A rule for which state", "For state"),
        Part::Symbol => ("Reading which symbol", "Reading"),
        Part::NewState => ("Go to which state", "New state"),
        Part::NewSymbol => ("Write which symbol", "Write"),
        Part::Motion => {
            let text = Phrase::new("And move (< left, = stay, > right)? ", "Move (< = >)? ");
            return question(Reply::Key, text).with(motions());
        }
    };
    let text = Phrase::new(format!("{full} (B, G, R or Y)? "), format!("{brief} (B G R Y)? "));
    question(Reply::Key, text).with(colours())
}

impl Play {
    pub(super) fn cell_question(&self) -> Prompt {
        let tape = self.position().tape();
        let mut prompt = question(Reply::Key, words::cell_question(self.name_of_mover(), tape));
        for cell in 1..=tape.length() {
            let choice = PromptChoice::key(cell_sign(cell)).named(cell.to_string());
            prompt.choices.push(choice.labelled(&[&format!("Cell {cell}")]));
        }
        prompt.with(self.aids(PromptChoice::key))
    }

    pub(super) fn rule_question(&self) -> Prompt {
        let text = words::rule_question(self.name_of_mover(), self.configuration(), self.position().rules());
        let mut prompt = question(Reply::Line, text).with(colours());
        if let (None, Some(pair)) = (self.name_of_mover(), self.waiting_pair()) {
            prompt = prompt.tersely(format!("Rule for {pair}: "));
        }
        prompt.choices.extend(self.aids(|key| PromptChoice::line(&key.to_string())));
        if self.can_change_level() {
            prompt.instant_keys = level::KEYS;
            prompt.choices.extend(level::choices());
        }
        prompt
    }

    /// The hint, the review and the replay, each as the kind of answer that `choice` makes of its key.
    fn aids(&self, choice: impl Fn(char) -> PromptChoice) -> Vec<PromptChoice> {
        let mut aids = vec![choice(HINT).labelled(&["H hint"])];
        if self.turns_played() > 0 {
            aids.push(choice(review::KEY).labelled(&["V review"]));
        }
        if self.earlier_turn().is_some() {
            aids.push(choice('&').labelled(&["& replay"]));
        }
        aids
    }

    /// A lone person is not called by name.
    fn name_of_mover(&self) -> Option<&str> {
        (self.players.people.len() > 1).then(|| self.players.name(self.position().mover()))
    }
}
