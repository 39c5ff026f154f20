//! The work that needs Perl. It is done aside, and its result comes back as text.

use std::sync::PoisonError;
use std::sync::atomic::AtomicBool;

use super::super::campaign::{Campaign, Setup, Turn};
use super::super::{Perl, Phase, words};
use crate::machine::text::sentence;
use crate::machine::{SharedPerl, Wait};

/// Begins the result of work that could not be done.
const FAILURE: char = '!';
const BETWEEN_TURNS: &str = "\n\n";

/// It waits for any cancelled work that still has it.
fn with_perl(
    doing: &'static str,
    perl: &SharedPerl,
    work: impl FnOnce(&mut dyn Perl, &AtomicBool) -> Result<String, String> + Send + 'static,
) -> Wait {
    let perl = perl.clone();
    let task = move |cancelled: &AtomicBool| {
        let mut perl = perl.lock().unwrap_or_else(PoisonError::into_inner);
        Some(work(&mut *perl, cancelled).unwrap_or_else(|fault| format!("{FAILURE}{fault}")))
    };
    Wait::Work { doing, task: Box::new(task) }
}

pub fn result_of(work: &str) -> Result<&str, String> {
    work.strip_prefix(FAILURE).map_or(Ok(work), |fault| Err(fault.to_owned()))
}

pub fn turns(work: &str) -> Result<Vec<Turn>, String> {
    result_of(work)?.split(BETWEEN_TURNS).map(|turn| turn.parse().map_err(sentence)).collect()
}

/// Gives the lines that say which guards are active.
pub fn starting(perl: &SharedPerl) -> Wait {
    with_perl("Starting perl", perl, |perl, _| {
        perl.guards().map(|guards| words::guards(&guards).join("\n")).map_err(|fault| fault.to_string())
    })
}

/// Gives one turn, of so many snippets at the most.
pub fn running(perl: &SharedPerl, campaign: &Campaign, most: usize) -> Wait {
    let (setup, war) = (campaign.setup.clone(), campaign.war().clone());
    with_perl("Running", perl, move |perl, cancelled| {
        setup.run(war, most, perl, cancelled).map(|turn| turn.to_string()).map_err(|fault| fault.to_string())
    })
}

/// Gives the turns of a scratch game, after the one that sets it up.
pub fn trying(perl: &SharedPerl, setup: &Setup, code: String) -> Wait {
    let setup = setup.clone();
    with_perl("Trying", perl, move |perl, cancelled| {
        let mut scratch = Campaign::scratch(&setup, &code)?;
        while scratch.war().phase() != Phase::Over {
            scratch.play_round(&[], perl, cancelled)?;
        }
        let turns: Vec<String> = scratch.history.past().skip(1).map(|(_, turn, _)| turn.to_string()).collect();
        Ok(turns.join(BETWEEN_TURNS))
    })
}
