//! The machine with what every host needs beside it: the time, work done aside, the log and the host's own notices.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use chrono::{NaiveDateTime, Timelike};

use super::Log;
use super::disk::Disk;
use super::signals::{self, Signal};
use crate::devices::printer::Printout;
use crate::devices::{Device, Keystroke};
use crate::machine::text::{counted, harmless};
use crate::machine::{Folder, Machine, Output, Request, SeatId, cause};

/// What other threads have to tell the main one.
pub enum News {
    /// Something can be read or written.
    Ready,
    Signal(Signal),
    Searched {
        cancelled: Arc<AtomicBool>,
        result: Option<String>,
    },
    /// A printout's name and its number of pages.
    Printed(std::io::Result<(String, usize)>),
}

type SpoolJob = Box<dyn FnOnce() -> News + Send>;

pub struct Hub {
    pub machine: Machine,
    pub(super) now: Duration,
    pub(super) quitting: bool,
    /// Something may have changed in this round, so devices must look at the machine again.
    pub(super) stirred: bool,
    pub(super) news: Receiver<News>,
    pub(super) sender: Sender<News>,
    /// The seat that has the host's own terminal, where notices cannot simply be printed.
    pub(super) console: Option<SeatId>,
    /// A console has the terminal, so the program cannot run in the background.
    pub(super) needs_foreground: bool,
    /// The latest notice, for a window's title.
    pub(super) last_notice: Option<String>,
    held_notices: Vec<String>,
    disk: Disk,
    log: Option<Log>,
    spool: Sender<SpoolJob>,
    /// Searches and printouts that have not reported back.
    outstanding: usize,
    minute: u32,
}

impl Hub {
    pub fn new(machine: Machine, disk: Disk, log: Option<Log>) -> Self {
        let (sender, news) = mpsc::channel();
        let (spool, queue) = mpsc::channel::<SpoolJob>();
        let reports = sender.clone();
        thread::spawn(move || queue.into_iter().try_for_each(|job| reports.send(job())));
        Self {
            machine,
            now: Duration::ZERO,
            quitting: false,
            stirred: true,
            news,
            sender,
            console: None,
            needs_foreground: false,
            last_notice: None,
            held_notices: Vec::new(),
            disk,
            log,
            spool,
            outstanding: 0,
            minute: 0,
        }
    }

    /// From now on, a signal to stop ends the run in good order.
    pub fn catch_signals(&self) -> std::io::Result<()> {
        signals::forward(self.sender.clone())
    }

    pub(super) fn advance(&mut self, now: Duration) {
        self.stirred |= self.machine.next_wake().is_some();
        self.now = now;
        self.machine.advance(now);
    }

    pub(super) fn set_date(&mut self, date: NaiveDateTime) {
        self.stirred |= std::mem::replace(&mut self.minute, date.minute()) != date.minute();
        self.machine.set_date(date);
    }

    pub(super) fn next_wake(&self) -> Option<Duration> {
        if self.stirred { Some(self.now) } else { self.machine.next_wake() }
    }

    pub(super) fn press(&mut self, seat: SeatId, device: &mut dyn Device, stroke: &Keystroke, typed_at: Duration) {
        self.stirred = true;
        if let Some(key) = device.press(stroke, self.now) {
            self.machine.press(seat, key, typed_at);
        }
    }

    pub(super) fn take_output(&mut self, seat: SeatId) -> Vec<Output> {
        let outputs = self.machine.take_output(seat);
        if let Some(fault) = self.log.as_mut().and_then(|log| log.write(seat, &outputs).err()) {
            self.log = None;
            self.notice(format!("The log has stopped: {}.", cause(&fault)));
        }
        outputs
    }

    pub(super) fn show(&mut self, seat: SeatId, device: &mut dyn Device) {
        self.machine.set_abilities(seat, device.abilities());
        device.show(&self.machine.scene(seat), self.now);
        // Showing can change them, as when the picture takes more rows or the paper catches up.
        self.machine.set_abilities(seat, device.abilities());
    }

    /// Tells whoever sits at the host something that is not for every device, such as a full path.
    pub(super) fn notice(&mut self, text: String) {
        self.stirred = true;
        match self.console {
            Some(seat) => {
                self.machine.inform(seat, &text);
                self.held_notices.push(text.clone());
            }
            None => warn(&text),
        }
        self.last_notice = Some(text);
    }

    /// Keeps a picture in the folder, under a new name.
    pub(super) fn keep_screenshot(&mut self, png: &[u8]) {
        match (&self.disk as &dyn Folder).create_numbered("screenshot", "png", png) {
            Ok(name) => self.show_path(&name),
            Err(fault) => self.notice(format!("Cannot write the screenshot: {}.", cause(&fault))),
        }
    }

    fn show_path(&mut self, name: &str) {
        self.notice(format!("Wrote {}", self.disk.path_of(name).display()));
    }

    /// Starts the work that the machine has asked for.
    pub(super) fn dispatch(&mut self) {
        for request in self.machine.take_requests() {
            match request {
                Request::ShowPath(name) => self.show_path(&name),
                Request::Work { task, cancelled } => {
                    let reports = self.sender.clone();
                    self.outstanding += 1;
                    thread::spawn(move || reports.send(News::Searched { result: task(&cancelled), cancelled }));
                }
                Request::Print { listing, printer, stem, date } => {
                    let disk = self.disk.clone();
                    let job = move || {
                        let printout = Printout::new(&listing, printer, date);
                        let name = (&disk as &dyn Folder).create_numbered(&stem, "pdf", &printout.pdf(&|| {}));
                        News::Printed(name.map(|name| (name, printout.page_count())))
                    };
                    self.outstanding += usize::from(self.spool.send(Box::new(job)).is_ok());
                }
            }
        }
    }

    /// Takes in all the news that has come, and returns the signals among it.
    pub(super) fn take_news(&mut self, first: Option<News>) -> Vec<Signal> {
        let all: Vec<News> = first.into_iter().chain(self.news.try_iter()).collect();
        all.into_iter().filter_map(|news| self.hear(news)).collect()
    }

    fn hear(&mut self, news: News) -> Option<Signal> {
        match news {
            News::Ready => return None,
            News::Signal(signal) => return Some(signal),
            News::Searched { cancelled, result } => {
                result.into_iter().for_each(|result| self.machine.work_done(&cancelled, result));
            }
            News::Printed(Ok((name, pages))) => {
                self.machine.announce(&format!("Printed {name}, {}.", counted(pages, "page")));
                self.show_path(&name);
            }
            News::Printed(Err(fault)) => {
                self.machine.announce(&format!("Cannot write the printout: {}.", cause(&fault)));
            }
        }
        self.stirred = true;
        self.outstanding -= 1;
        None
    }

    pub(super) fn is_working(&self) -> bool {
        self.outstanding > 0
    }

    /// Waits for every search and printout.
    pub(super) fn await_work(&mut self) {
        while self.is_working()
            && let Ok(news) = self.news.recv()
        {
            self.hear(news);
        }
    }

    pub(super) fn end_round(&mut self) {
        if std::mem::take(&mut self.stirred) {
            self.machine.autosave();
            self.stirred = self.machine.has_output();
        }
    }

    /// Lets the printers finish, and says what the user needs to know now that the screen is gone.
    pub(super) fn finish(mut self, saved: Result<Option<String>, String>) -> anyhow::Result<()> {
        self.console = None;
        self.held_notices.iter().for_each(|text| warn(text));
        self.machine.switch_off();
        self.await_work();
        let saved = saved.map_err(|fault| anyhow::anyhow!("in {}: {fault}", self.disk.path().display()))?;
        saved
            .into_iter()
            .for_each(|name| warn(&format!("The game is saved in {}", self.disk.path_of(&name).display())));
        Ok(())
    }
}

/// Prints on standard error, which may be gone by now.
pub fn warn(text: &str) {
    _ = writeln!(std::io::stderr(), "baudcade: {}", harmless(text));
}
