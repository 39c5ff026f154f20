//! The window under Xvfb: how soon it first shows, how soon a key shows, what waiting costs, and how many
//! frames a running bout gets. The window has the period look, and after its first picture it fills 1920 x 1080.
//!
//! Times end when the X server's own frame buffer has changed.

#[cfg(target_os = "linux")]
mod linux;

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark runs only on Linux.");
}
