//! The work that needs Perl, which is done on another thread.

use std::sync::PoisonError;
use std::sync::atomic::AtomicBool;

use super::moves::{RecordedWar, Turn};
use super::setup::Setup;
use crate::games::perlwar::{Guard, Perl, built_in_only};
use crate::machine::game::{Context, Work};
use crate::machine::text::Quotation;
use crate::services::perl::SharedPerl;

/// Work whose result may be that Perl could not be run.
pub type PerlWork<T> = Work<Result<T, String>>;

/// The work waits for any earlier, cancelled work that still has Perl.
fn with_perl<T: Send + 'static>(
    doing: &'static str,
    cx: &mut Context,
    body: impl FnOnce(&mut dyn Perl, &AtomicBool) -> Result<T, String> + Send + 'static,
) -> PerlWork<T> {
    let perl = cx.services().get::<SharedPerl>().cloned();
    cx.start(doing, move |cancelled| {
        let Some(perl) = perl else { return Some(Err("Perl is not offered here".to_owned())) };
        Some(body(&mut *perl.lock().unwrap_or_else(PoisonError::into_inner), cancelled))
    })
}

/// Starts Perl, and finds which of its guards are active.
pub fn check_guards(cx: &mut Context) -> PerlWork<Vec<Guard>> {
    with_perl("Starting perl", cx, |perl, _| perl.guards().map_err(|fault| fault.to_string()))
}

/// Runs up to so many snippets, as one turn.
pub fn run(recorded: &RecordedWar, most: usize, cx: &mut Context) -> Result<PerlWork<Turn>, String> {
    let setup = recorded.setup.clone();
    let war = recorded.war().clone();
    built_in_only::check(war.cells().iter().flatten().map(|snippet| &*snippet.code), cx.services())?;
    Ok(with_perl("Running", cx, move |perl, cancelled| {
        setup.run(war, most, perl, cancelled).map_err(|fault| fault.to_string())
    }))
}

/// Plays a scratch game with a snippet, from this round's greatest length, and reports on it.
pub fn try_snippet(recorded: &RecordedWar, code: String, cx: &mut Context) -> PerlWork<Vec<Quotation>> {
    let setup = Setup { max_length: recorded.war().max_length().max(1), ..recorded.setup.clone() };
    with_perl("Trying", cx, move |perl, cancelled| {
        let mut scratch = RecordedWar::scratch(&setup, &code)?;
        scratch.play_out(&[], perl, cancelled, |_| {})?;
        Ok(scratch.scratch_report(&code))
    })
}
