//! One call's TCP stream, which never blocks, with or without telnet.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use mio::net::TcpStream;
use socket2::{SockRef, TcpKeepalive};

use super::telnet::Telnet;
use crate::hosts::terminal::link::Link;

/// A dead call is noticed a few minutes after this much silence.
const KEEPALIVE: Duration = Duration::from_secs(60);
/// The system would otherwise keep megabytes for each caller who does not read.
const SEND_BUFFER: usize = 16_384;
/// Nothing is read while so many bytes wait to be sent, since reading can add replies.
const MOST_BACKLOG: usize = 4096;
/// Input is taken no faster than a line of 9600 baud would bring it. TCP holds back the rest, so none is lost.
const TIME_A_BYTE: Duration = Duration::from_millis(1);
/// So many bytes may come at once, so that a key's sequence or a click is not delayed.
const BURST: usize = 64;

/// The link to a caller.
pub struct Socket {
    stream: TcpStream,
    /// None on a raw port, which never sends or parses an option.
    pub telnet: Option<Telnet>,
    unsent: Vec<u8>,
    /// Whether there may be input. The system says so only once, until all of it has been read.
    is_readable: bool,
    /// When the input so far would have finished arriving on that line.
    input_ends_at: Duration,
    write_fault: Option<io::Error>,
}

impl Socket {
    pub fn new(stream: TcpStream, is_telnet: bool) -> io::Result<Self> {
        let options = SockRef::from(&stream);
        options.set_tcp_nodelay(true)?;
        options.set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE))?;
        options.set_send_buffer_size(SEND_BUFFER)?;
        // Telnet's Synch is urgent data, which would otherwise lose a byte.
        options.set_out_of_band_inline(true)?;
        let (telnet, offers) = is_telnet.then(Telnet::new).unzip();
        let unsent = offers.unwrap_or_default();
        let mut socket =
            Self { stream, telnet, unsent, is_readable: true, input_ends_at: Duration::ZERO, write_fault: None };
        socket.flush();
        Ok(socket)
    }

    /// The system has said that the stream can be read or written.
    pub fn note_ready(&mut self) {
        self.is_readable = true;
        self.flush();
    }

    /// When input may next be read, if there may be any.
    pub fn next_read(&self) -> Option<Duration> {
        let is_wanted = self.is_readable && (self.unsent.len() < MOST_BACKLOG || self.cannot_write());
        is_wanted.then(|| self.input_ends_at.saturating_sub(TIME_A_BYTE * BURST as u32))
    }

    fn flush(&mut self) {
        while !self.unsent.is_empty() && self.write_fault.is_none() {
            match self.stream.write(&self.unsent) {
                Ok(count) => _ = self.unsent.drain(..count),
                Err(fault) if fault.kind() == ErrorKind::WouldBlock => return,
                Err(fault) if fault.kind() == ErrorKind::Interrupted => {}
                Err(fault) => self.write_fault = Some(fault),
            }
        }
    }
}

impl Link for Socket {
    fn receive(&mut self, now: Duration) -> Option<Vec<u8>> {
        if self.next_read().is_none_or(|time| time > now) {
            return Some(Vec::new());
        }
        let mut buffer = [0; BURST];
        let count = match self.stream.read(&mut buffer) {
            Ok(count @ 1..) => count,
            Err(fault) if fault.kind() == ErrorKind::Interrupted => 0,
            Err(fault) if fault.kind() == ErrorKind::WouldBlock => {
                self.is_readable = false;
                0
            }
            Ok(0) | Err(_) => return None,
        };
        self.input_ends_at = self.input_ends_at.max(now) + TIME_A_BYTE * count as u32;
        let bytes = &buffer[..count];
        let keys = self.telnet.as_mut().map_or_else(|| bytes.to_vec(), |telnet| telnet.decode(bytes, &mut self.unsent));
        self.flush();
        Some(keys)
    }

    fn send(&mut self, bytes: Vec<u8>) {
        match &mut self.telnet {
            Some(telnet) => telnet.encode(&bytes, &mut self.unsent),
            None => self.unsent.extend(bytes),
        }
        self.flush();
    }

    fn unsent(&self) -> usize {
        self.unsent.len()
    }

    fn read_fault(&self) -> Option<&io::Error> {
        None
    }

    fn write_fault(&self) -> Option<&io::Error> {
        self.write_fault.as_ref()
    }

    /// Closing with input unread would reset the call, and the caller might lose its last text.
    fn abandon(&mut self) {
        _ = self.stream.shutdown(Shutdown::Write);
        _ = self.stream.read(&mut [0; 4096]);
    }
}
