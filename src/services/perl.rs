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

    /// Why code does not compile, if it does not. Nothing of it runs but blocks such as `BEGIN`.
    fn compile(&mut self, code: &str, limits: Limits) -> Result<Option<Crash>, Unavailable> {
        let mut fault = |code: &str| Ok(self.run(&Call { limits, ..Call::new(code) })?.err());
        // The message comes from the bare code, since it may quote what stands before the mistake.
        if fault(&format!("return;\n{code}"))?.is_some() { fault(code) } else { Ok(None) }
    }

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
    /// Scalar variables that hold numbers, named without the `$`.
    pub numbers: Vec<(&'a str, u32)>,
    /// Scalar variables that hold text. What the code leaves in them comes back.
    pub texts: Vec<(&'a str, &'a str)>,
    /// Arrays, named without the `@`.
    pub arrays: Vec<(&'a str, Vec<&'a str>)>,
    /// Decides what `rand` gives.
    pub rand_seed: u32,
    /// Decides the order of hashes. Perl fixes that as it starts, so a change is slow.
    pub hash_seed: u64,
    /// A change in these is slow too.
    pub limits: Limits,
}

impl<'a> Call<'a> {
    /// Code with no variables, under the usual limits.
    pub fn new(code: &'a str) -> Self {
        let (list, numbers, texts, arrays) = Default::default();
        Self { code, list, numbers, texts, arrays, rand_seed: 0, hash_seed: 0, limits: Limits::default() }
    }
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
    /// The elements that negative indices reach, ending with `$_[-1]`. Empty if `@_` has kept its length.
    pub list_end: Vec<String>,
    /// The variables of [`Call::texts`], in order.
    pub texts: Vec<String>,
}

impl Returned {
    /// `$_[index]`, where a negative index counts from the end.
    pub fn element(&self, index: isize) -> &str {
        let list = if index < 0 && !self.list_end.is_empty() { &self.list_end } else { &self.list };
        let index = if index < 0 { list.len().checked_add_signed(index) } else { Some(index.cast_unsigned()) };
        index.and_then(|index| list.get(index)).map_or("", String::as_str)
    }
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
    #[cfg_attr(not(unix), allow(dead_code))]
    #[error("perl is not on the PATH; install it with `sudo apt install perl`, or from https://www.perl.org/get.html")]
    Missing,
    /// There is one, but it failed for this reason.
    #[error("perl would not start ({0}); install a complete one, as `sudo apt install perl` does")]
    Broken(String),
    /// It gave no answer in time, although the code had not used up its own.
    #[error("perl is getting too little of the processor; try again when the machine is less busy")]
    Starved,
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
