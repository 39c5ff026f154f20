//! Callers on the network: listening ports, and a terminal for each call.
//!
//! One thread waits for all the sockets and says which are ready. The main thread reads and writes them without
//! blocking, and polls only the calls that have something to do.

mod call;
mod caller;
mod question;
mod socket;
mod telnet;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Registry, Token};

pub use caller::PortSettings;

use super::runtime::Wakeup;
use super::terminfo::Terminfo;
use super::{Host, Runtime};
use crate::devices::tty::Graphics;
use crate::machine::game::GameSpec;
use crate::machine::seat::SeatId;
use crate::machine::storage::cause;
use call::Call;
use caller::Models;
use socket::Socket;

/// So that a rush of calls does not hold up the keys of those who are playing.
const MOST_ANSWERED_A_ROUND: usize = 4;
/// The wait after the system has failed to accept a call, as when descriptors run out.
const RETRY: Duration = Duration::from_secs(1);
/// The callers allowed from one address, unless a limit is given. Loopback has none, since relays such as ssh use it.
const USUAL_PER_ADDRESS: usize = 8;
/// A refused call is kept open this long, so that the refusal arrives.
const REFUSAL_TIME: Duration = Duration::from_secs(1);
const MOST_REFUSALS: usize = 64;
const BACKLOG: i32 = 1024;

/// A port to listen on.
pub struct Port {
    pub address: SocketAddr,
    pub is_telnet: bool,
    pub settings: PortSettings,
    /// The only game that it offers.
    pub game: Option<&'static GameSpec>,
}

/// How many calls are taken at once.
#[derive(Clone, Copy)]
pub struct CallLimits {
    pub in_all: usize,
    pub per_address: Option<usize>,
}

struct Listener {
    socket: TcpListener,
    port: Rc<Port>,
    /// When to accept the next call, if one may be waiting.
    next_accept: Option<Duration>,
}

/// The host for every listening port and every call.
pub struct Network {
    registry: Registry,
    /// The sockets that have become ready. A listener's token is its index, and calls have those after.
    ready: Receiver<Token>,
    listeners: Vec<Listener>,
    calls: BTreeMap<Token, Call>,
    last_token: Token,
    /// Each with the time to close it.
    refused: Vec<(TcpStream, Duration)>,
    limits: CallLimits,
    models: Rc<Models>,
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address)?;
    // The usual queue of 128 would make some of a larger rush wait a second to try again.
    socket2::SockRef::from(&listener).listen(BACKLOG)?;
    Ok(listener)
}

impl Network {
    pub fn open(ports: Vec<Port>, limits: CallLimits, graphics: Graphics, runtime: &Runtime) -> Result<Self> {
        let mut poll = Poll::new().context("cannot wait for the network")?;
        let registry = poll.registry().try_clone().context("cannot wait for the network")?;
        let mut listeners = Vec::new();
        for (index, mut port) in ports.into_iter().enumerate() {
            let mut socket = listen(port.address)
                .map_err(|fault| anyhow!("cannot listen on {}: {}", port.address, cause(&fault)))?;
            registry.register(&mut socket, Token(index), Interest::READABLE)?;
            port.address = socket.local_addr()?;
            listeners.push(Listener { socket, port: Rc::new(port), next_accept: None });
        }
        let (tell, ready) = mpsc::channel();
        let waker = runtime.waker();
        std::thread::spawn(move || {
            let mut events = Events::with_capacity(256);
            while poll.poll(&mut events, None).err().is_none_or(|fault| fault.kind() == ErrorKind::Interrupted) {
                if events.iter().any(|event| tell.send(event.token()).is_err()) || waker.send(Wakeup::Ready).is_err() {
                    return;
                }
            }
        });
        let models = Rc::new(Models { terminfo: Terminfo::system(), graphics });
        let last_token = Token(listeners.len());
        Ok(Self { registry, ready, listeners, calls: BTreeMap::new(), last_token, refused: Vec::new(), limits, models })
    }

    /// Where it is listening, with the numbers that the system has chosen for any port 0.
    pub fn ports(&self) -> impl Iterator<Item = &Port> {
        self.listeners.iter().map(|listener| &*listener.port)
    }

    fn accept(&mut self, index: usize, runtime: &mut Runtime) {
        for _ in 0..MOST_ANSWERED_A_ROUND {
            let listener = &mut self.listeners[index];
            match listener.socket.accept() {
                Ok((stream, address)) => {
                    let port = Rc::clone(&listener.port);
                    if let Err(fault) = self.answer(stream, address, &port, runtime) {
                        runtime.notice(format!("The call from {address} has failed: {}.", cause(&fault)));
                    }
                }
                Err(fault) if fault.kind() == ErrorKind::WouldBlock => return listener.next_accept = None,
                Err(fault) if matches!(fault.kind(), ErrorKind::Interrupted | ErrorKind::ConnectionAborted) => {}
                Err(fault) => {
                    listener.next_accept = Some(runtime.now() + RETRY);
                    return runtime.notice(format!(
                        "Cannot take a call on {}: {}.",
                        listener.port.address,
                        cause(&fault)
                    ));
                }
            }
        }
    }

    fn answer(
        &mut self,
        mut stream: TcpStream,
        address: SocketAddr,
        port: &Rc<Port>,
        runtime: &mut Runtime,
    ) -> io::Result<()> {
        if let Some(reason) = self.refusal(address) {
            runtime.notice(format!("{address} is refused: {reason}"));
            stream.write_all(format!("\r\n{reason}\r\nPLEASE TRY LATER.\r\n").as_bytes())?;
            stream.shutdown(Shutdown::Write)?;
            self.refused.extend((self.refused.len() < MOST_REFUSALS).then(|| (stream, runtime.now() + REFUSAL_TIME)));
            return Ok(());
        }
        self.last_token.0 += 1;
        self.registry.register(&mut stream, self.last_token, Interest::READABLE | Interest::WRITABLE)?;
        let socket = Socket::new(stream, port.is_telnet)?;
        self.calls.insert(self.last_token, Call::new(address, socket, port, &self.models, runtime));
        Ok(())
    }

    fn refusal(&self, address: SocketAddr) -> Option<String> {
        let CallLimits { in_all, per_address } = self.limits;
        if self.calls.len() >= in_all {
            return Some(format!("JOB CAPACITY EXCEEDED: THE LIMIT IS {in_all}."));
        }
        let ip = address.ip().to_canonical();
        let most = per_address.or((!ip.is_loopback()).then_some(USUAL_PER_ADDRESS))?;
        let others = self.calls.values().filter(|call| call.address.ip().to_canonical() == ip).count();
        (others >= most).then(|| format!("TOO MANY CALLS FROM YOUR ADDRESS: THE LIMIT IS {most}."))
    }
}

impl Host for Network {
    fn seat(&self) -> Option<SeatId> {
        None
    }

    fn read(&mut self, runtime: &mut Runtime) -> Result<()> {
        let now = runtime.now();
        for token in self.ready.try_iter() {
            if let Some(listener) = self.listeners.get_mut(token.0) {
                listener.next_accept.get_or_insert(now);
            } else if let Some(call) = self.calls.get_mut(&token) {
                call.note_ready();
            }
        }
        for index in 0..self.listeners.len() {
            if self.listeners[index].next_accept.is_some_and(|time| time <= now) {
                self.accept(index, runtime);
            }
        }
        for (mut stream, _) in self.refused.extract_if(.., |(_, end)| *end <= now) {
            _ = stream.read(&mut [0; 4096]);
        }
        Ok(())
    }

    /// A call is read here too, so that its echo waits for no other call's keys.
    fn write(&mut self, runtime: &mut Runtime) -> Result<()> {
        self.calls.retain(|_, call| {
            if call.next_wake(runtime).is_some_and(|wake| wake <= runtime.now()) {
                call.poll(&self.models, runtime);
            }
            !call.is_over()
        });
        Ok(())
    }

    fn next_wake(&self, runtime: &Runtime) -> Option<Duration> {
        let calls = self.calls.values().filter_map(|call| call.next_wake(runtime));
        let accepts = self.listeners.iter().filter_map(|listener| listener.next_accept);
        calls.chain(accepts).chain(self.refused.iter().map(|(_, end)| *end)).min()
    }

    fn is_finished(&self) -> bool {
        false
    }

    fn close(&mut self, patience: Duration, runtime: &mut Runtime) -> Result<bool> {
        self.calls.retain(|_, call| {
            call.hang_up(patience, runtime);
            !call.is_over()
        });
        Ok(self.calls.is_empty())
    }
}
