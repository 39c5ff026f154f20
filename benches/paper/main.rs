//! How long a Teletype 33 takes at 110 baud: the first screen, each list and first page of help, and a first game.
//!
//! The program runs on a pty at that speed, so this takes five minutes. The seconds are those of the bytes, with the
//! echo and the fill, and of a bout's steps, which stand still while a line is printed. Thinking is left out.

#[cfg(target_os = "linux")]
mod linux;

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark runs only on Linux.");
}
