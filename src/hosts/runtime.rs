//! The machine with the threads that work for it, and the queue through which they wake the main one.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SendError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use chrono::NaiveDateTime;

use super::notices::Notices;
use super::searches::Searches;
use super::signals::{self, Signal};
use super::spooler::{PrintSettings, Printed, Spooler};
use super::workers::Workers;
use super::{Log, PrintCommand};
use crate::devices::printer::PageFeed;
use crate::devices::{Device, Frame, Keystroke};
use crate::machine::seat::{HostEvent, Outgoing, SeatId};
use crate::machine::storage::cause;
use crate::machine::work::{TaskKind, catching_panics};
use crate::machine::{JobId, Machine, Request};

/// Files have threads of their own, so that saving never waits behind a long search.
const FILE_THREADS: usize = 4;
/// More printouts than this are refused until some are done.
const MOST_PRINTOUTS_QUEUED: usize = 20;
/// How long an exit waits for cancelled searches to tidy up.
const SEARCHES_END_WITHIN: Duration = Duration::from_millis(500);

/// Why another thread wakes the main one.
pub enum Wakeup {
    /// A stream can be read or written.
    Ready,
    Signal(Signal),
    TaskDone(JobId, TaskKind),
    Printed(JobId, Printed),
    /// The file of a screenshot, or why there is none.
    ScreenshotKept(std::io::Result<PathBuf>),
}

/// Lets another thread wake the main one, wherever that is sleeping.
#[derive(Clone)]
pub struct Waker {
    queue: Sender<Wakeup>,
    /// Ends a sleep in a window's event loop, which does not watch the queue.
    interrupt: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

impl Waker {
    pub fn with_queue() -> (Self, Receiver<Wakeup>) {
        let (queue, wakeups) = mpsc::channel();
        (Self { queue, interrupt: Arc::default() }, wakeups)
    }

    /// Fails once the main thread has stopped listening.
    pub fn send(&self, wakeup: Wakeup) -> Result<(), SendError<Wakeup>> {
        self.queue.send(wakeup)?;
        if let Some(interrupt) = self.interrupt.get() {
            interrupt();
        }
        Ok(())
    }

    /// Makes every clone call this after each wakeup. It is called once now, for any that came before.
    pub fn also_call(&self, interrupt: impl Fn() + Send + Sync + 'static) {
        self.interrupt.get_or_init(|| Box::new(interrupt))();
    }
}

/// A host's side of one seat: the device that shows it, and what the host does about the seat's events.
pub trait Station {
    fn device(&mut self) -> &mut dyn Device;
    fn handle_event(&mut self, event: HostEvent, machine: &mut Machine);
}

/// How many of each kind of request have been started and have not reported back.
#[derive(Default)]
struct Outstanding {
    searches: usize,
    files: usize,
    printouts: usize,
}

impl Outstanding {
    fn of_kind(&mut self, kind: TaskKind) -> &mut usize {
        if kind == TaskKind::Search { &mut self.searches } else { &mut self.files }
    }
}

/// Carries out the machine's requests on other threads, and brings their results back. Every host shares one.
pub struct Runtime {
    pub machine: Machine,
    now: Duration,
    wakeups: Receiver<Wakeup>,
    waker: Waker,
    searches: Searches,
    file_workers: Workers,
    spooler: Spooler,
    /// The latest printout and its job, until a window takes it.
    page_feed: Option<(JobId, Box<PageFeed>)>,
    outstanding: Outstanding,
    notices: Notices,
    log: Option<Log>,
}

impl Runtime {
    pub fn new(machine: Machine, log: Option<Log>, printing: PrintSettings) -> Self {
        let (waker, wakeups) = Waker::with_queue();
        let is_time_shared = machine.is_time_shared();
        let warning = printing.command.as_ref().and_then(PrintCommand::warning);
        let mut runtime = Self {
            machine,
            now: Duration::ZERO,
            wakeups,
            waker,
            searches: Searches::new(is_time_shared),
            file_workers: Workers::new(FILE_THREADS),
            spooler: Spooler::new(printing),
            page_feed: None,
            outstanding: Outstanding::default(),
            notices: if is_time_shared { Notices::for_operator() } else { Notices::default() },
            log,
        };
        if let Some(warning) = warning {
            runtime.notice(warning);
        }
        runtime
    }

    /// From now on, a signal to stop ends the run in good order.
    pub fn catch_signals(&self) -> std::io::Result<()> {
        signals::forward(self.waker())
    }

    pub(super) fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// The time since the machine was switched on.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn advance(&mut self, now: Duration, date: NaiveDateTime) {
        self.now = now;
        self.machine.advance(now, date);
    }

    pub fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    pub(super) fn notice(&mut self, text: String) {
        self.notices.give(text, &mut self.machine);
    }

    pub(super) fn show_path(&mut self, path: &Path) {
        self.notice(format!("Wrote {}", path.display()));
    }

    /// The first page of the latest printout at a seat's job, which starts to come out of the printer now.
    pub(super) fn take_page_feed(&mut self, seat: SeatId) -> Option<PageFeed> {
        let (_, feed) = self.page_feed.take_if(|(job, _)| self.machine.job_of(seat) == Some(*job))?;
        Some(feed.starting_at(self.now))
    }

    /// Writes a picture into a seat's own folder, under a new name.
    pub(super) fn keep_screenshot(&mut self, seat: SeatId, frame: Frame) {
        let Some(folder) = self.machine.own_folder(seat) else { return };
        let waker = self.waker();
        self.outstanding.files += 1;
        self.file_workers.run(move || {
            let name = folder.create_numbered("screenshot", "png", &frame.png());
            _ = waker.send(Wakeup::ScreenshotKept(name.map(|name| folder.path_of(name.as_ref()))));
        });
    }

    /// Gives a device a key, and the machine whatever the device makes of it. Then brings the device up to date.
    pub(super) fn press(&mut self, seat: SeatId, station: &mut impl Station, stroke: &Keystroke, typed_at: Duration) {
        if let Some(key) = station.device().press(stroke, self.now) {
            self.machine.press(seat, key, typed_at);
        }
        self.refresh(seat, station);
    }

    /// Hands a device its seat's output, and shows it the scene.
    pub(super) fn refresh(&mut self, seat: SeatId, station: &mut impl Station) {
        while let outgoing = self.machine.take_output(seat)
            && !outgoing.is_empty()
        {
            if let Some(Err(fault)) = self.log.as_mut().map(|log| log.write(seat, &outgoing)) {
                self.log = None;
                self.notice(format!("The log has stopped: {}.", cause(&fault)));
            }
            for item in outgoing {
                match item {
                    Outgoing::Device(output) => station.device().receive(&output),
                    Outgoing::Host(event) => station.handle_event(event, &mut self.machine),
                }
            }
        }
        let device = station.device();
        if let Some(scene) = self.machine.scene(seat) {
            device.show(&scene, self.now);
        }
        // Showing can change the abilities, as when the picture takes more rows or the paper catches up.
        self.machine.set_abilities(seat, device.abilities());
    }

    /// Serves one seat. With time-sharing a panic in that costs only its job's game, and gives None.
    pub(super) fn guarding<T>(&mut self, seat: Option<SeatId>, serve: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let Some(seat) = seat.filter(|_| self.machine.is_time_shared()) else { return Some(serve(self)) };
        catching_panics(|| serve(self)).map_err(|cause| self.machine.fail(seat, cause)).ok()
    }

    /// When the machine or its searches next need time to pass.
    pub(super) fn next_wake(&self) -> Option<Duration> {
        self.machine.next_wake().into_iter().chain(self.searches.next_wake()).min()
    }

    /// Starts all that the machine has asked for.
    pub(super) fn dispatch(&mut self) {
        for text in self.machine.take_notices() {
            self.notice(text);
        }
        for (job, request) in self.machine.take_requests() {
            let waker = self.waker();
            match request {
                Request::Run(task) => {
                    let kind = task.kind();
                    *self.outstanding.of_kind(kind) += 1;
                    if kind == TaskKind::Search {
                        self.searches.add(job, task);
                        continue;
                    }
                    self.file_workers.run(move || {
                        task.run();
                        _ = waker.send(Wakeup::TaskDone(job, kind));
                    });
                }
                Request::Print(_) if self.outstanding.printouts >= MOST_PRINTOUTS_QUEUED => {
                    self.machine
                        .printout_done(job, Err("The printer's queue is full. Try again in a moment.".to_owned()));
                }
                Request::Print(request) => {
                    self.outstanding.printouts += 1;
                    self.spooler.print(request, move |printed| _ = waker.send(Wakeup::Printed(job, printed)));
                }
                Request::ShowPath(path) => self.show_path(&path),
            }
        }
        self.searches.update(self.now, &self.waker);
    }

    /// Sleeps until another thread wakes this one, or for so long.
    pub fn sleep(&self, most: Duration) -> Option<Wakeup> {
        self.wakeups.recv_timeout(most).ok()
    }

    /// Takes in this wakeup and any others that have come, and returns the signals among them.
    pub fn take_wakeups(&mut self, first: Option<Wakeup>) -> Vec<Signal> {
        let mut signals = Vec::new();
        for wakeup in first.into_iter().chain(self.wakeups.try_iter()).collect::<Vec<_>>() {
            match wakeup {
                Wakeup::Ready => {}
                Wakeup::Signal(signal) => signals.push(signal),
                Wakeup::TaskDone(job, kind) => {
                    *self.outstanding.of_kind(kind) -= 1;
                    self.machine.work_done(job);
                }
                Wakeup::ScreenshotKept(path) => {
                    self.outstanding.files -= 1;
                    match path {
                        Ok(path) => self.show_path(&path),
                        Err(fault) => self.notice(format!("Cannot write the screenshot: {}.", cause(&fault))),
                    }
                }
                Wakeup::Printed(job, Printed { outcome, command_fault, path, feed }) => {
                    self.page_feed = feed.map(|feed| (job, feed));
                    self.outstanding.printouts -= 1;
                    self.machine.printout_done(job, outcome);
                    if let Some(path) = path {
                        self.show_path(&path);
                    }
                    if let Some(fault) = command_fault {
                        // What the host's program says is not for strangers, and a console shows the notice anyway.
                        if !self.machine.is_time_shared() && !self.notices.has_console() {
                            self.machine.say_to_job(job, fault.as_str());
                        }
                        self.notice(fault);
                    }
                }
            }
        }
        self.dispatch();
        signals
    }

    /// Whether any task or printout is unfinished.
    pub fn is_working(&self) -> bool {
        self.outstanding.searches + self.outstanding.printouts > 0 || self.is_using_files()
    }

    pub fn is_using_files(&self) -> bool {
        self.outstanding.files > 0
    }

    /// Waits for the next wakeup, and takes it in. Returns whether a signal to quit came.
    pub fn await_wakeup(&mut self) -> bool {
        let first = self.wakeups.recv().ok();
        self.take_wakeups(first).contains(&Signal::Quit)
    }

    /// Puts a job's game on the disk, and ends the job. Returns the game's file, if it has one.
    pub(super) fn save_and_remove(&mut self, job: JobId) -> Result<Option<PathBuf>> {
        let Some((folder, saving)) = self.machine.folder(job).zip(self.machine.save(job)) else { return Ok(None) };
        self.dispatch();
        while !saving.is_finished() {
            self.await_wakeup();
        }
        self.machine.remove_job(job);
        let name = saving.result().flatten();
        let name = name
            .map_err(|fault| anyhow!("in {}: {fault}", folder.path_of("".as_ref()).components().as_path().display()))?;
        Ok(name.map(|name| folder.path_of(name.as_ref())))
    }

    /// Lets the printouts finish, unless a signal says not to, and repeats the notices that went with the screen.
    pub(super) fn finish(mut self) {
        self.notices.stop_redirecting();
        while self.machine.is_closing_jobs() {
            self.await_wakeup();
        }
        // A server that is told to stop must do so promptly.
        if self.machine.is_time_shared() {
            let started = Instant::now();
            while self.is_working()
                && let Some(wakeup) = self.sleep(SEARCHES_END_WITHIN.saturating_sub(started.elapsed()))
            {
                self.take_wakeups(Some(wakeup));
            }
            return;
        }
        while self.outstanding.printouts > 0 && !self.await_wakeup() {}
        while self.is_working()
            && let Some(wakeup) = self.sleep(SEARCHES_END_WITHIN).filter(|_| self.outstanding.printouts == 0)
        {
            self.take_wakeups(Some(wakeup));
        }
    }
}
