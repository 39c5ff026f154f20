//! What is fixed when a driver starts.

use std::time::Duration;

use crate::services::perl::{Guard, Limits};

/// Whether the kernel ends a snippet that has used its processor time. Elsewhere only the clock can.
pub const LIMITS_PROCESSOR_TIME: bool = cfg!(target_os = "linux");

/// One layer of the sandbox round a snippet. `Mask` is the operation mask of Perl's Safe module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Mask,
    Rlimits,
    Landlock,
    Seccomp,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Mask, Self::Rlimits, Self::Landlock, Self::Seccomp];

    /// The layer's name in the driver's protocol.
    pub fn key(self) -> &'static str {
        match self {
            Self::Mask => "mask",
            Self::Rlimits => "rlimits",
            Self::Landlock => "landlock",
            Self::Seccomp => "seccomp",
        }
    }

    pub fn guard(self, is_active: bool) -> Guard {
        let (name, consequence) = match self {
            Self::Mask => ("Safe", "snippets may use every operation"),
            Self::Rlimits => ("rlimits", "a snippet can use up the memory"),
            Self::Landlock => ("Landlock", "one layer fewer protects your files"),
            Self::Seccomp => ("seccomp", "only Safe keeps snippets from the network and from processes"),
        };
        Guard { name, warning: (!is_active).then(|| format!("no {name} on this system: {consequence}")) }
    }
}

/// The settings of one driver process, which cannot change once it has started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub hash_seed: u64,
    pub limits: Limits,
    /// The layers to enable where the system supports them. Only tests leave any out.
    pub layers: &'static [Layer],
}

impl Settings {
    pub fn new(hash_seed: u64, Limits { time, memory_mib }: Limits, layers: &'static [Layer]) -> Self {
        let time = time.clamp(Duration::from_millis(10), Duration::from_secs(60));
        Self { hash_seed, limits: Limits { time, memory_mib: memory_mib.clamp(32, 2048) }, layers }
    }

    /// The wall-clock timeout for a call. Where the kernel limits processor time, it only catches a perl that has hung
    /// or is being kept waiting.
    pub fn backstop(&self) -> Duration {
        if LIMITS_PROCESSOR_TIME { self.limits.time * 8 + Duration::from_secs(1) } else { self.limits.time * 4 }
    }
}
