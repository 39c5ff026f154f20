//! The system's own perl, guarded so that it can run strangers' code.

#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod runner;
#[cfg(unix)]
mod settings;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod wire;

#[cfg(not(unix))]
pub use elsewhere::SystemPerl;
#[cfg(unix)]
pub use runner::SystemPerl;

#[cfg(not(unix))]
mod elsewhere {
    use crate::services::perl::{Call, Crash, Guard, Perl, Returned, Unavailable};

    pub struct SystemPerl;

    impl SystemPerl {
        pub fn new() -> Self {
            Self
        }
    }

    impl Perl for SystemPerl {
        fn run(&mut self, _: &Call) -> Result<Result<Returned, Crash>, Unavailable> {
            Err(Unavailable::Unsupported)
        }

        fn guards(&mut self) -> Result<Vec<Guard>, Unavailable> {
            Err(Unavailable::Unsupported)
        }
    }
}
