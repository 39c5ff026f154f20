//! A fixed number of threads that run closures from one queue.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

type Closure = Box<dyn FnOnce() + Send>;

/// A bounded pool. Closures start in the order that they were given, and the threads end when it is dropped.
pub struct Workers(Sender<Closure>);

fn next(queue: &Mutex<Receiver<Closure>>) -> Option<Closure> {
    queue.lock().ok()?.recv().ok()
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        let (sender, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            std::thread::spawn(move || {
                while let Some(closure) = next(&queue) {
                    closure();
                }
            });
        }
        Self(sender)
    }

    /// The closure must catch its own panics, or the pool loses a thread.
    pub fn run(&self, closure: impl FnOnce() + Send + 'static) {
        // The threads outlive the sender, so the queue is always there.
        _ = self.0.send(Box::new(closure));
    }
}
