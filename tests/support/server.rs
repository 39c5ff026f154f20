//! `baudcade serve` on loopback, and callers to it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use super::{Home, Running, await_text, eventually};

pub struct Server {
    pub process: Running,
    /// Those of `--telnet`, and then those of `--tcp`.
    pub addresses: Vec<SocketAddr>,
}

impl Server {
    /// Starts it, and waits until it is listening.
    pub fn start(home: &Home, arguments: &[&str]) -> Self {
        let process = home.start(home.command(&[&["serve"], arguments].concat()));
        let notices = home.await_in("notices", "not encrypted");
        let addresses = notices.lines().filter_map(|line| line.strip_prefix("listening on ")?.parse().ok()).collect();
        Self { process, addresses }
    }

    /// Calls its first port.
    pub fn call(&self) -> Call {
        Call::to(self.addresses[0])
    }
}

/// A caller with no client of its own, who sends and receives the bytes as they are.
pub struct Call {
    pub stream: TcpStream,
    pub received: Vec<u8>,
    is_ended: bool,
}

impl Call {
    pub fn to(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nonblocking(true).and_then(|()| stream.set_nodelay(true)).unwrap();
        Self { stream, received: Vec::new(), is_ended: false }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).unwrap();
    }

    /// Everything that has come so far, without any fill.
    pub fn text(&mut self) -> String {
        let outcome = self.stream.read_to_end(&mut self.received);
        self.is_ended = !outcome.is_err_and(|fault| fault.kind() == std::io::ErrorKind::WouldBlock);
        String::from_utf8_lossy(&self.received).replace('\0', "")
    }

    /// Sends some keys, and waits for some text that comes after them.
    #[track_caller]
    pub fn ask(&mut self, keys: impl AsRef<[u8]>, wanted: &str) -> String {
        self.text();
        self.received.clear();
        self.send(keys);
        self.await_text(wanted)
    }

    #[track_caller]
    pub fn await_text(&mut self, wanted: &str) -> String {
        await_text(wanted, || self.text())
    }

    /// Waits until the server hangs up.
    #[track_caller]
    pub fn await_end(&mut self) -> String {
        eventually(|| {
            let text = self.text();
            if self.is_ended { Ok(text) } else { Err(format!("the call is still open after\n{text}")) }
        })
    }
}
