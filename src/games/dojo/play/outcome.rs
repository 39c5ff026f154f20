//! How a bout stands or has ended, in words.

use super::super::view::letter;
use super::super::words;
use super::Play;
use crate::machine::game::Message;
use crate::machine::text::{Phrase, counted};

impl Play {
    /// The one team of several that has the most bots.
    pub(super) fn leader(&self) -> Option<usize> {
        let census = self.bout().census();
        let mut leaders = (0..census.len()).filter(|&team| Some(&census[team]) == census.iter().max());
        leaders.next().filter(|_| census.len() > 1 && leaders.next().is_none())
    }

    fn team_in_words(&self, team: usize) -> String {
        format!("{} ({})", letter(team), self.setup.bots[team].name)
    }

    /// The result alone, with no full stop.
    fn result(&self) -> String {
        let steps = counted(self.bout().step(), "step");
        match self.bout().winner() {
            Some(team) => format!("{} wins after {steps}", self.team_in_words(team)),
            None if self.setup.bots.len() == 1 => format!("The bout ends after {steps}"),
            None => format!("Tied after {steps}"),
        }
    }

    /// The leader, unless it has won.
    fn leader_of_tie(&self) -> Option<usize> {
        self.leader().filter(|_| self.bout().winner().is_none())
    }

    /// The result of a bout that is over, with who led a tie and when it settled.
    pub fn outcome(&self) -> String {
        let led = self.leader_of_tie().map(|team| format!(" {} led.", self.team_in_words(team)));
        let settled = self.timeline.settled_at().map(|step| format!(" It settled at step {step}."));
        format!("{}.{}{}", self.result(), led.unwrap_or_default(), settled.unwrap_or_default())
    }

    /// Where and why the last bot to tap out did so, which is how a bout is lost.
    pub fn last_tap_out(&self) -> Option<String> {
        self.timeline.tap_outs().next().map(words::happening)
    }

    /// The outcome. A narrow screen gets only the result, since its card has the rest.
    pub(super) fn announcement(&self) -> Phrase {
        Phrase::new(self.outcome(), self.result() + ".")
    }

    /// The outcome for slow paper, where it stands for the last census too.
    pub(super) fn terse_outcome(&self) -> String {
        let led = self.leader_of_tie().map_or(String::new(), |team| format!(" {} led.", letter(team)));
        let settled = self.timeline.settled_at().map_or(String::new(), |step| format!(" Settled at {step}."));
        format!("{}. {}.{led}{settled}", self.result(), self.terse_census())
    }

    /// The news that the rest is not worth watching, in full and in brief, with who leads and the key that skips it.
    pub(super) fn offer_of_end(&self, full: &str, brief: &str) -> Message {
        let leads = |name: &dyn Fn(usize) -> String| {
            self.leader().map_or(String::new(), |team| format!("; {} leads", name(team)))
        };
        let full = format!("{full}{}. Z goes to the end.", leads(&|team| self.team_in_words(team)));
        let brief = format!("{brief}{}. Z ends.", leads(&|team| letter(team).to_string()));
        Message::from(Phrase::new(full, &brief)).tersely(brief)
    }
}
