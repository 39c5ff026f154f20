//! The program that hands a printout to a real printer, such as `lp`.

use std::env;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::machine::storage::cause;

pub const TIME_LIMIT: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(10);
const LONGEST_COMPLAINT: u64 = 200;

/// A program and its arguments. No shell runs it, so a file's name is only ever one more argument.
#[derive(Clone, Debug)]
pub struct PrintCommand {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for PrintCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(text).ok_or("a quotation mark is not closed")?.into_iter();
        Ok(Self {
            program: words.next().ok_or("it must name a program, as in 'lp -d office'")?,
            arguments: words.collect(),
        })
    }
}

impl PrintCommand {
    /// What to tell the user if its program cannot be found. It may still be there by the first printout.
    pub fn warning(&self) -> Option<String> {
        let program = Path::new(&self.program);
        let exists = |file: &Path| file.is_file() || file.with_added_extension(env::consts::EXE_EXTENSION).is_file();
        let is_found = if self.program.contains(std::path::is_separator) {
            exists(program)
        } else {
            // With no PATH, the system searches folders of its own.
            env::var_os("PATH").is_none_or(|path| env::split_paths(&path).any(|folder| exists(&folder.join(program))))
        };
        (!is_found).then(|| format!("The print command's program, {}, cannot be found.", self.program))
    }

    /// Runs it on a file, and waits. The error says what went wrong, with the first line that it wrote on standard error.
    pub fn run(&self, file: &Path, limit: Duration) -> Result<(), String> {
        let program = &self.program;
        let failure = |fault: std::io::Error| format!("{program} cannot be run: {}", cause(&fault));
        // A pipe would have to be read meanwhile, and a program that this one starts could keep it open.
        let mut complaints = tempfile::tempfile().map_err(failure)?;
        let mut command = Command::new(program);
        command.args(&self.arguments).arg(file).stdin(Stdio::null()).stdout(Stdio::null());
        let mut child = start(command.stderr(complaints.try_clone().map_err(failure)?)).map_err(failure)?;
        let started = Instant::now();
        let status = loop {
            match child.try_wait().map_err(failure)? {
                Some(status) => break status,
                None if started.elapsed() < limit => std::thread::sleep(POLL),
                None => {
                    stop(child);
                    return Err(format!("{program} was stopped after {} seconds", limit.as_secs()));
                }
            }
        };
        if status.success() {
            return Ok(());
        }
        let mut said = Vec::new();
        _ = complaints.rewind().and_then(|()| complaints.take(LONGEST_COMPLAINT).read_to_end(&mut said));
        let said = String::from_utf8_lossy(&said);
        Err(said
            .lines()
            .next()
            .map_or_else(|| format!("{program} ended with {status}"), |line| format!("{program} said: {line}")))
    }
}

/// Starts a command, on Unix in a process group of its own.
fn start(command: &mut Command) -> std::io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

/// Ends a command, and on Unix the programs that it has started.
fn stop(mut child: Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    _ = child.kill().and_then(|()| child.wait());
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_does_not_end_is_stopped() {
        let command: PrintCommand = "tail -f".parse().unwrap();
        assert_eq!(command.run("/dev/null".as_ref(), Duration::ZERO).unwrap_err(), "tail was stopped after 0 seconds");
    }

    /// The pipe's reader comes to its end only once no writer is left.
    #[test]
    fn stopping_a_script_ends_what_it_has_started() {
        let mut script = Command::new("sh");
        script.args(["-c", "sleep 99999 & echo started; wait"]).stdout(Stdio::piped());
        let mut child = start(&mut script).unwrap();
        let mut output = child.stdout.take().unwrap();
        output.read_exact(&mut [0; 8]).unwrap();
        stop(child);
        assert_eq!(output.read(&mut [0]).unwrap(), 0);
    }
}
