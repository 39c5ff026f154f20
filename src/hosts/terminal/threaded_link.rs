//! A two-way byte stream with a thread for each direction, so that a stuck one holds up nothing else.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::link::{CLOSING_TIME, Link};
use crate::hosts::runtime::{Waker, Wakeup};

#[derive(Default)]
struct Shared {
    unsent: AtomicUsize,
    read_fault: OnceLock<io::Error>,
    write_fault: OnceLock<io::Error>,
    dropped: AtomicBool,
    writer_closed: AtomicBool,
}

/// A link to a stream that can only be read and written by waiting. Dropping it may block for a moment.
pub struct ThreadedLink {
    incoming: Receiver<Vec<u8>>,
    outgoing: Sender<Vec<u8>>,
    shared: Arc<Shared>,
}

fn is_transient(fault: &io::Error) -> bool {
    matches!(fault.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted)
}

impl ThreadedLink {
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
}

impl Link for ThreadedLink {
    fn receive(&mut self, _: Duration) -> Option<Vec<u8>> {
        match self.incoming.try_recv() {
            Ok(bytes) => Some(bytes),
            Err(TryRecvError::Empty) => Some(Vec::new()),
            Err(TryRecvError::Disconnected) => None,
        }
    }

    fn send(&mut self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.shared.unsent.fetch_add(bytes.len(), SeqCst);
            _ = self.outgoing.send(bytes);
        }
    }

    fn unsent(&self) -> usize {
        self.shared.unsent.load(SeqCst)
    }

    fn read_fault(&self) -> Option<&io::Error> {
        self.shared.read_fault.get()
    }

    fn write_fault(&self) -> Option<&io::Error> {
        self.shared.write_fault.get()
    }

    fn abandon(&mut self) {
        self.shared.dropped.store(true, SeqCst);
        self.outgoing = mpsc::channel().0;
    }
}

impl Drop for ThreadedLink {
    /// Gives the writer a moment to discard what a stopped line still holds, for which the system would wait at exit.
    fn drop(&mut self) {
        self.abandon();
        let started = Instant::now();
        while !self.shared.writer_closed.load(SeqCst) && started.elapsed() < CLOSING_TIME / 2 {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
