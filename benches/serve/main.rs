//! `serve` with many callers on loopback, each a VT100 at 9600 baud: the time to echo a key, memory, and idle cost.
//!
//! One caller runs Rotate's solver, one a Robo Dojo tournament, and one types without ever reading. Each of the rest
//! types a key every second at Bugs and Loops' rule prompt. `cargo bench --bench serve -- 500` sets the numbers of callers.

#[cfg(target_os = "linux")]
mod linux;

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark runs only on Linux.");
}
