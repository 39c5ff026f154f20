//! A two-way byte stream with a thread for each direction, so that a stuck one holds up nothing else.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::devices::Device;
use crate::devices::tty::Tty;
use crate::hosts::runtime::{Waker, Wakeup};

/// Nothing more is made for a stream that has this many bytes still to take.
const MOST_UNSENT: usize = 32;
/// How long an exit waits for the last output to be taken.
const CLOSING_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Shared {
    unsent: AtomicUsize,
    read_fault: OnceLock<io::Error>,
    write_fault: OnceLock<io::Error>,
    dropped: AtomicBool,
    writer_closed: AtomicBool,
}

/// The main thread's end of a stream. None of its methods blocks, apart from signing off and dropping it.
pub struct Link {
    incoming: Receiver<Vec<u8>>,
    outgoing: Sender<Vec<u8>>,
    shared: Arc<Shared>,
}

fn is_transient(fault: &io::Error) -> bool {
    matches!(fault.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted)
}

impl Link {
    pub fn new(mut reader: impl Read + Send + 'static, mut writer: impl Write + Send + 'static, waker: &Waker) -> Self {
        let shared = Arc::new(Shared::default());
        // Bounded, so that an endless pipe waits for the game instead of filling memory.
        let (arrived, incoming) = mpsc::sync_channel(16);
        let state = Arc::clone(&shared);
        let wake = waker.clone();
        thread::spawn(move || {
            let mut buffer = [0; 256];
            while !state.dropped.load(SeqCst) {
                match reader.read(&mut buffer) {
                    Ok(count @ 1..) if arrived.send(buffer[..count].to_vec()).is_ok() => _ = wake.send(Wakeup::Ready),
                    Err(fault) if is_transient(&fault) => {}
                    Err(fault) => {
                        _ = state.read_fault.set(fault);
                        break;
                    }
                    Ok(_) => break,
                }
            }
            drop((reader, arrived));
            _ = wake.send(Wakeup::Ready);
        });

        let (outgoing, queue) = mpsc::channel::<Vec<u8>>();
        let state = Arc::clone(&shared);
        let wake = waker.clone();
        thread::spawn(move || {
            for bytes in queue {
                let mut rest = &bytes[..];
                while !rest.is_empty() && !state.dropped.load(SeqCst) && state.write_fault.get().is_none() {
                    match writer.write(rest).and_then(|count| writer.flush().map(|()| count)) {
                        Ok(count @ 1..) => rest = &rest[count..],
                        Err(fault) if is_transient(&fault) => {}
                        result => _ = state.write_fault.set(result.err().unwrap_or(ErrorKind::WriteZero.into())),
                    }
                }
                state.unsent.fetch_sub(bytes.len(), SeqCst);
                _ = wake.send(Wakeup::Ready);
            }
            drop(writer);
            state.writer_closed.store(true, SeqCst);
        });
        Self { incoming, outgoing, shared }
    }

    /// Some of the bytes that have come, perhaps none; or None once no more ever will.
    pub fn receive(&self) -> Option<Vec<u8>> {
        match self.incoming.try_recv() {
            Ok(bytes) => Some(bytes),
            Err(TryRecvError::Empty) => Some(Vec::new()),
            Err(TryRecvError::Disconnected) => None,
        }
    }

    pub fn cannot_write(&self) -> bool {
        self.write_fault().is_some()
    }

    pub fn read_fault(&self) -> Option<&io::Error> {
        self.shared.read_fault.get()
    }

    pub fn write_fault(&self) -> Option<&io::Error> {
        self.shared.write_fault.get()
    }

    pub fn has_room(&self) -> bool {
        self.shared.unsent.load(SeqCst) < MOST_UNSENT
    }

    pub fn send(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.shared.unsent.fetch_add(bytes.len(), SeqCst);
            _ = self.outgoing.send(bytes);
        }
    }

    /// Sends what the terminal is ready for.
    pub fn carry(&self, tty: &mut Tty, now: Duration) {
        if self.has_room() {
            self.send(tty.transmit(now));
        }
    }

    /// Sends what is left for a short while, and then the bytes that leave the terminal in order.
    pub fn sign_off(&self, tty: &mut Tty, now: Duration) {
        let started = Instant::now();
        let wait_while = |limit: Duration, busy: &mut dyn FnMut() -> bool| {
            while started.elapsed() < limit && !self.cannot_write() && busy() {
                thread::sleep(Duration::from_millis(2));
            }
        };
        wait_while(CLOSING_TIME, &mut || {
            self.carry(tty, now + started.elapsed());
            tty.next_wake().is_some()
        });
        self.send(tty.finish());
        wait_while(2 * CLOSING_TIME, &mut || self.shared.unsent.load(SeqCst) > 0);
    }
}

impl Drop for Link {
    /// Gives the writer a moment to discard what a stopped line still holds, for which the system would wait at exit.
    fn drop(&mut self) {
        self.shared.dropped.store(true, SeqCst);
        self.outgoing = mpsc::channel().0;
        let started = Instant::now();
        while !self.shared.writer_closed.load(SeqCst) && started.elapsed() < CLOSING_TIME / 2 {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
