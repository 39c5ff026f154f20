//! Running the real binary: by script, on a pty, and in a window. The benchmarks share this.

#![allow(dead_code, reason = "each user needs only a part")]

pub mod display;
pub mod pty;
pub mod server;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

/// A position, and the keys that take two people from it to 24 against 2.
pub const DUEL: [&str; 8] = ["play", "bloop", "--tape", "YBBBBBBBBG", "--head", "2", "--state", "B"];
pub const DUEL_KEYS: &str = "2ANN\rBOB\rNBBBR>\rBGGG<\rGRGY<\rGYRB>\rRYRB>\r";

/// Polls for something that another process is about to do. The limit is there only to end a failing test.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(state) => assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting: {state}"),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits until some changing text holds `wanted`, and returns it.
#[track_caller]
pub fn await_text(wanted: &str, mut text: impl FnMut() -> String) -> String {
    eventually(|| {
        let text = text();
        if text.contains(wanted) { Ok(text) } else { Err(format!("no {wanted:?} in\n{text}")) }
    })
}

/// An empty home folder, which is also the working folder.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// The names in the default `--dir`.
    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.path("baudcade")).into_iter().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.0.path()).stdin(Stdio::null());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("LC_ALL", "C.UTF-8").env("TERM", "xterm");
        command.env_remove("XDG_CONFIG_HOME");
        // No test may reach a real sound card.
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_baudcade"));
        command.args(arguments);
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// Runs a command that must end with this status, and returns its complaint.
    #[track_caller]
    pub fn refusal(&self, status: i32, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments:?}: {complaint}");
        complaint
    }

    /// Runs a command whose answer must be no, and returns that answer.
    #[track_caller]
    pub fn denial(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert_eq!((status.code(), &*String::from_utf8_lossy(&stderr)), (Some(1), ""), "{arguments:?}");
        String::from_utf8(stdout).unwrap()
    }

    /// Runs a line of shell that must succeed, with the program on its path.
    #[track_caller]
    pub fn shell(&self, line: &str) -> String {
        let folder = Path::new(env!("CARGO_BIN_EXE_baudcade")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let output = self.program("sh").args(["-c", line]).env("PATH", path).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts the program with its standard error in the file `notices`.
    pub fn start(&self, mut command: Command) -> Running {
        Running(command.stderr(std::fs::File::create(self.path("notices")).unwrap()).spawn().unwrap())
    }

    #[track_caller]
    pub fn await_in(&self, file: &str, wanted: &str) -> String {
        await_text(wanted, || self.read(file))
    }
}

/// A process that is ended when it is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.0.id() as i32), signal).unwrap();
    }

    pub fn processor_time(&self) -> Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap();
        let nanoseconds = |thread: std::fs::DirEntry| -> Option<u64> {
            std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse().ok()
        };
        Duration::from_nanos(threads.flatten().filter_map(nanoseconds).sum())
    }

    pub fn peak_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
        kilobytes.unwrap() / 1024.0
    }

    #[track_caller]
    pub fn ending(&mut self) -> ExitStatus {
        eventually(|| self.0.try_wait().unwrap().ok_or_else(|| "it is still running".to_owned()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
