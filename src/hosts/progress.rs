//! A progress bar for long work, and the two ways to stop one: an interrupt and a time limit.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::tools::Watch;

/// Work that is over before this never shows a bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const TICKS: u64 = 1000;

fn bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} [{bar:30}] {percent:>3}% {elapsed}").expect("the template is sound");
    let bar = ProgressBar::new(TICKS).with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

pub fn watch(time_limit: Option<Duration>) -> Watch {
    let cancelled = Arc::new(AtomicBool::new(false));
    super::signals::raise_on_interrupt(&cancelled);
    if let Some(limit) = time_limit {
        let cancelled = Arc::clone(&cancelled);
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            cancelled.store(true, Ordering::Relaxed);
        });
    }
    Watch { cancelled, report: Box::new(progress_bar()) }
}

/// Takes what is being done and how much of it is. The bar is drawn only on a terminal, and goes when this is dropped.
pub fn progress_bar() -> impl Fn(&str, f64) + Sync {
    let started = Instant::now();
    let shown = OnceLock::new();
    move |doing: &str, done: f64| {
        if started.elapsed() >= BAR_DELAY {
            let bar = shown.get_or_init(|| bar().with_elapsed(started.elapsed()));
            bar.set_message(doing.to_owned());
            bar.set_position((done * TICKS as f64) as u64);
        }
    }
}
