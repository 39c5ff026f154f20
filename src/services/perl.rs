//! What a game may ask of Perl. A host provides the interpreter, and guards it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The most characters that are kept of any text that comes back from Perl.
pub const LONGEST_TEXT: usize = 2000;

/// The service that a game asks its host for. Only worker threads may lock it, since a call can take seconds.
pub type SharedPerl = Arc<Mutex<dyn Perl>>;

/// A host offers this beside [`SharedPerl`] where no code may be run but what is built in.
pub struct BuiltInOnly;

/// An interpreter that can safely run code that is not trusted.
pub trait Perl: Send {
    /// Runs some code, which sees nothing of any earlier call. The outer error is no fault of the code's.
    fn run(&mut self, call: &Call<'_>) -> Result<Result<Returned, Crash>, Unavailable>;

    /// Every layer of protection, whether it is active or not.
    fn guards(&mut self) -> Result<Vec<Guard>, Unavailable>;
}

/// Some code, and all that it may know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call<'a> {
    /// Evaluated in scalar context, without `strict`.
    pub code: &'a str,
    /// `@_`, whose first element is also `$_`.
    pub list: Vec<&'a str>,
    /// Scalar variables, named without the `$`.
    pub variables: Vec<(&'a str, u32)>,
    /// Decides what `rand` gives.
    pub rand_seed: u32,
    /// Decides the order of hashes. Perl fixes that as it starts, so a change is slow.
    pub hash_seed: u64,
    /// A change in these is slow too.
    pub limits: Limits,
}

/// What one call may use before it crashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time, which a busy machine does not use up. It is taken as at least 10 ms and at most a minute.
    pub time: Duration,
    /// Address space, including Perl's own. It is taken as at least 32 MiB and at most 2 GiB.
    pub memory_mib: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_millis(250), memory_mib: 128 }
    }
}

/// What code left behind. An undefined value is empty, and a long one is cut to [`LONGEST_TEXT`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Returned {
    /// The value of the code.
    pub value: String,
    /// `$_`.
    pub topic: String,
    /// `@_`, cut or padded to the length that it was given.
    pub list: Vec<String>,
}

/// Why code gave no result. Any text here is the code's own, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Crash {
    /// It died or did not compile, with this message.
    #[error("{0}")]
    Died(String),
    /// It tried this way of reaching the world outside.
    #[error("{0} is forbidden")]
    Forbidden(String),
    /// It was longer than the game allows, and was not run.
    #[error("too long")]
    Length,
    /// It passed the time limit.
    #[error("out of time")]
    Time,
    /// It passed the memory limit.
    #[error("out of memory")]
    Memory,
    /// The interpreter was killed, faulted or answered with nonsense.
    #[error("perl broke down")]
    Breakdown,
}

/// No code can be run at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unavailable {
    /// There is no `perl` on the `PATH`.
    #[error("perl is not on the PATH; install it with `sudo apt install perl`, or from https://www.perl.org/get.html")]
    Missing,
    /// There is one, but it failed for this reason.
    #[error("perl would not start ({0}); install a complete one, as `sudo apt install perl` does")]
    Broken(String),
    /// The system has no `fork`.
    #[cfg(not(unix))]
    #[error("perl can be guarded only on Unix; on Windows, install baudcade and perl under WSL")]
    Unsupported,
}

/// One layer of protection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guard {
    /// Such as "seccomp".
    pub name: &'static str,
    /// What the user should know if the layer is not active; `None` if it is.
    pub warning: Option<String>,
}

/// The start of a text, up to so many characters.
pub fn clipped(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

/// A text of up to so many characters, which ends in dots if it was longer.
pub fn abridged(text: &str, characters: usize) -> String {
    if clipped(text, characters) == text {
        return text.to_owned();
    }
    format!("{}...", clipped(text, characters.saturating_sub(3)))
}
