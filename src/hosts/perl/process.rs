//! One running driver, and the waiting on it. No wait here is without an end.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::settings::{Layer, Settings};
use super::wire;
use crate::services::perl::{Call, Crash, LONGEST_TEXT, Unavailable, abridged};

const DRIVER: &str = include_str!("driver.pl");
const TIME_TO_START: Duration = Duration::from_secs(20);
const TIME_TO_STOP: Duration = Duration::from_millis(200);
const LONGEST_POLL_MS: u8 = 50;
const LONGEST_NEWS_BYTES: usize = 4096;

pub struct PerlProcess {
    driver: Child,
    socket: UnixStream,
    news: UnixStream,
    unread_news: Vec<u8>,
    /// Whether the last child has replied, but is not yet known to have ended.
    is_finishing: bool,
    backstop: Duration,
    pub layers: Vec<Layer>,
    /// Keeps alive the thread that started the driver, since Linux ends the driver along with that thread.
    _lifeline: mpsc::Sender<()>,
}

/// Why there was no reply. Either way, the process is of no more use.
pub enum Failure {
    /// The code passed a limit, or made a forbidden system call.
    Crashed(Crash),
    /// Perl died or talked nonsense. The code may be to blame, or something outside.
    BrokeDown,
    /// The clock ran out before the code had used its processor time.
    Stalled,
}

/// What a wait ended with.
enum Heard {
    Reply(Vec<u8>),
    News(String),
}

impl PerlProcess {
    pub fn start(program: &Path, settings: &Settings) -> Result<Self, Unavailable> {
        let broken = |cause: &str| Unavailable::Broken(abridged(cause, 60));
        let mut process = Self::spawn(program, settings).map_err(|fault| broken(&fault.to_string()))?;
        let line = match process.exchange(DRIVER.as_bytes(), 0, TIME_TO_START) {
            Ok(Heard::News(line)) => line,
            Err(Failure::Stalled) => return Err(Unavailable::Starved),
            _ => return Err(broken("it did not answer")),
        };
        let active = line.strip_prefix("ready ").ok_or_else(|| broken(&line))?;
        process.layers =
            Layer::ALL.into_iter().filter(|layer| active.split(' ').any(|key| key == layer.key())).collect();
        Ok(process)
    }

    fn spawn(program: &Path, settings: &Settings) -> io::Result<Self> {
        let (socket, far_socket) = UnixStream::pair()?;
        let (news, far_news) = UnixStream::pair()?;
        socket.set_nonblocking(true)?;
        news.set_nonblocking(true)?;
        let mut command = Command::new(program);
        // In a group of its own, it gets none of the terminal's signals.
        command.process_group(0).current_dir("/").env_clear();
        command.stdin(OwnedFd::from(far_socket)).stdout(Stdio::null()).stderr(OwnedFd::from(far_news));
        command.env("PERL_HASH_SEED", hash_key(settings.hash_seed)).env("PERL_PERTURB_KEYS", "0");
        // Otherwise every child would look up the same symbols again.
        command.env("LD_BIND_NOW", "1");
        command.args([
            "-".to_owned(),
            format!("mask={}", u8::from(settings.layers.contains(&Layer::Mask))),
            format!("longest_text={LONGEST_TEXT}"),
            format!("backstop_seconds={}", settings.backstop().as_secs() + 1),
        ]);

        let (started, start) = mpsc::channel();
        let (lifeline, end) = mpsc::channel();
        #[cfg(target_os = "linux")]
        let own_settings = settings.clone();
        thread::Builder::new().name("perl's parent".into()).spawn(move || {
            #[cfg(target_os = "linux")]
            super::confinement::arrange(&mut command, &own_settings);
            let driver = command.spawn();
            // It holds the far ends open.
            drop(command);
            let _ = started.send(driver);
            let _ = end.recv();
        })?;
        Ok(Self {
            driver: start.recv().map_err(io::Error::other)??,
            socket,
            news,
            unread_news: Vec::new(),
            is_finishing: false,
            backstop: settings.backstop(),
            layers: Vec::new(),
            _lifeline: lifeline,
        })
    }

    /// Whether a fresh child is all that is left, so that nothing of an earlier one can reach the next call.
    pub fn is_clear(&mut self) -> bool {
        let has_ended = !std::mem::take(&mut self.is_finishing)
            || matches!(self.exchange(&[], 0, self.backstop), Ok(Heard::News(status)) if status == "0");
        let is_quiet =
            |mut stream: &UnixStream| stream.read(&mut [0]).is_err_and(|e| e.kind() == ErrorKind::WouldBlock);
        has_ended && self.unread_news.is_empty() && is_quiet(&self.socket) && is_quiet(&self.news)
    }

    /// Returns the body of the reply.
    pub fn run(&mut self, call: &Call, patience: Duration) -> Result<Vec<u8>, Failure> {
        match self.exchange(&wire::encode(call), wire::largest_reply(call), patience)? {
            Heard::Reply(body) => {
                self.is_finishing = true;
                Ok(body)
            }
            Heard::News(status) => Err(cause_of_death(&status)),
        }
    }

    /// Sends a message, and waits for a whole reply or else a line of news.
    fn exchange(&mut self, mut unsent: &[u8], largest_reply: usize, mut patience: Duration) -> Result<Heard, Failure> {
        let mut reply = Vec::new();
        loop {
            let started = Instant::now();
            if !unsent.is_empty() {
                // If the driver has gone, its news says why.
                unsent = match self.socket.write(unsent) {
                    Ok(sent) => &unsent[sent..],
                    Err(fault) if matches!(fault.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => unsent,
                    Err(_) => &[],
                };
            }
            // The news is read first, so that a child's end is never noticed before its reply.
            let has_more_news = gather(&self.news, &mut self.unread_news, LONGEST_NEWS_BYTES);
            let is_open = gather(&self.socket, &mut reply, largest_reply);
            if let Some((body, _)) = wire::split_field(&reply) {
                return Ok(Heard::Reply(body.to_vec()));
            }
            if reply.len() > largest_reply {
                return Err(Failure::BrokeDown);
            }
            if let Some(end) = self.unread_news.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = self.unread_news.drain(..=end).collect();
                return Ok(Heard::News(String::from_utf8_lossy(&line[..end]).into_owned()));
            }
            if !has_more_news {
                return Err(Failure::BrokeDown);
            }
            if patience.is_zero() {
                return Err(Failure::Stalled);
            }
            let wanted = if unsent.is_empty() { PollFlags::POLLIN } else { PollFlags::POLLIN | PollFlags::POLLOUT };
            let mut watched =
                [PollFd::new(self.news.as_fd(), PollFlags::POLLIN), PollFd::new(self.socket.as_fd(), wanted)];
            let _ = poll(&mut watched[..1 + usize::from(is_open)], LONGEST_POLL_MS);
            // Time for which the whole program was suspended is not the snippet's.
            patience =
                patience.saturating_sub(started.elapsed().min(2 * Duration::from_millis(LONGEST_POLL_MS.into())));
        }
    }

    pub fn group(&self) -> Pid {
        Pid::from_raw(self.driver.id() as i32)
    }
}

impl Drop for PerlProcess {
    fn drop(&mut self) {
        // Given the chance, the driver collects its own child and leaves no zombie to whatever adopts orphans.
        let _ = self.socket.shutdown(std::net::Shutdown::Write);
        for _last_status_then_waiting_child in 0..2 {
            if self.exchange(&[], 0, TIME_TO_STOP).is_err() {
                break;
            }
        }
        let _ = killpg(self.group(), Signal::SIGKILL);
        let _ = self.driver.wait();
    }
}

/// Reads what has come, up to one byte over the limit. Returns whether more can be expected.
fn gather(stream: &UnixStream, bytes: &mut Vec<u8>, limit: usize) -> bool {
    let room = (limit + 1).saturating_sub(bytes.len());
    stream.take(room as u64).read_to_end(bytes).is_err_and(|fault| fault.kind() == ErrorKind::WouldBlock)
}

fn cause_of_death(wait_status: &str) -> Failure {
    let signal = wait_status.parse().ok().and_then(|status| ExitStatus::from_raw(status).signal());
    match signal.and_then(|number| Signal::try_from(number).ok()) {
        Some(Signal::SIGPROF) => Failure::Crashed(Crash::Time),
        Some(Signal::SIGALRM) => Failure::Stalled,
        // The driver arranges this.
        Some(Signal::SIGPIPE) => Failure::Crashed(Crash::Memory),
        Some(Signal::SIGSYS) => Failure::Crashed(Crash::Forbidden("a system call".into())),
        _ => Failure::BrokeDown,
    }
}

/// Perl's hash functions take keys of up to 32 bytes.
fn hash_key(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..4).map(|_| format!("{:016x}", rng.u64(..))).collect()
}
