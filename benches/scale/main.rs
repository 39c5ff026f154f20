//! Times whole runs of the program as a job grows, with their peak memory.
//!
//! `cargo bench --bench scale [-- BOTS]`, where BOTS is the size of the largest tournament, by default 100.

#[cfg(target_os = "linux")]
mod linux;

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark runs only on Linux.");
}
