//! A pty, standing in for a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::process::Command;

use nix::fcntl::OFlag;
use nix::pty::{PtyMaster, grantpt, posix_openpt, unlockpt};
use nix::sys::termios::{self, LocalFlags, SetArg};

use super::await_text;

pub struct Pty {
    master: PtyMaster,
    /// Held open, so that the program can come and go.
    slave: File,
    pub path: String,
    received: Vec<u8>,
}

impl Pty {
    /// A terminal as a shell leaves it, with no size set.
    pub fn console() -> Self {
        let master = posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_NONBLOCK | OFlag::O_CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let path = nix::pty::ptsname_r(&master).unwrap();
        let slave = File::options().read(true).write(true).custom_flags(OFlag::O_NOCTTY.bits()).open(&path).unwrap();
        Self { master, slave, path, received: Vec::new() }
    }

    /// A serial port, which never echoes.
    pub fn port() -> Self {
        let pty = Self::console();
        let mut settings = termios::tcgetattr(&pty.slave).unwrap();
        termios::cfmakeraw(&mut settings);
        termios::tcsetattr(&pty.slave, SetArg::TCSANOW, &settings).unwrap();
        pty
    }

    pub fn attach(&self, command: &mut Command) {
        let end = || self.slave.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end());
    }

    pub fn stty(&self, settings: &[&str]) {
        assert!(Command::new("stty").args(settings).stdin(self.slave.try_clone().unwrap()).status().unwrap().success());
    }

    pub fn speed(&self) -> u32 {
        rustix::termios::tcgetattr(&self.slave).unwrap().output_speed()
    }

    pub fn set_speed(&self, baud: u32) {
        let mut settings = rustix::termios::tcgetattr(&self.slave).unwrap();
        settings.set_speed(baud).unwrap();
        rustix::termios::tcsetattr(&self.slave, rustix::termios::OptionalActions::Now, &settings).unwrap();
    }

    pub fn set_non_blocking(&self) {
        nix::fcntl::fcntl(&self.slave, nix::fcntl::F_SETFL(OFlag::O_NONBLOCK)).unwrap();
    }

    /// While it is not flowing, the terminal takes no output, as if nobody were reading it.
    pub fn set_flowing(&self, flows: bool) {
        termios::tcflow(&self.slave, if flows { termios::FlowArg::TCOON } else { termios::FlowArg::TCOOFF }).unwrap();
    }

    pub fn control_flags(&self) -> termios::ControlFlags {
        termios::tcgetattr(&self.slave).unwrap().control_flags
    }

    pub fn is_raw(&self) -> bool {
        !termios::tcgetattr(self.master.as_fd()).unwrap().local_flags.contains(LocalFlags::ICANON | LocalFlags::ECHO)
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.master.write_all(bytes.as_ref()).unwrap();
    }

    /// Everything that has come so far.
    pub fn bytes(&mut self) -> &[u8] {
        _ = self.master.read_to_end(&mut self.received);
        &self.received
    }

    pub fn paper(&mut self) -> String {
        self.bytes().iter().map(|byte| char::from(byte & 0x7f)).filter(|&c| c != '\r' && c != '\0').collect()
    }

    /// The screen, as avt makes it out.
    pub fn screen_of(&mut self, rows: usize, columns: usize) -> String {
        let mut judge = avt::Terminal::new(columns, rows).unwrap();
        judge.feed(&*String::from_utf8_lossy(self.bytes()));
        (0..rows).map(|row| judge.screen().row(row).unwrap().text().trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn await_screen(&mut self, wanted: &str) -> String {
        await_text(wanted, || self.screen_of(24, 80))
    }

    #[track_caller]
    pub fn await_paper(&mut self, wanted: &str) -> String {
        await_text(wanted, || self.paper())
    }
}
