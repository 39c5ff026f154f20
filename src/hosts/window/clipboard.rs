//! Reading the clipboard. That is done on another thread, since the program that holds it may be slow to answer.

use std::sync::mpsc::{self, Receiver};

use crate::hosts::runtime::{Waker, Wakeup};

/// The clipboard's text, or a sentence that says why there is none.
pub type Pasted = Result<String, String>;

/// Starts to read, and wakes the main thread once the answer is there.
pub fn read(waker: Waker) -> Receiver<Pasted> {
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || {
        let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
        _ = sender.send(text.map_err(|fault| match fault {
            arboard::Error::ContentNotAvailable => "There is no text to paste.".to_owned(),
            _ => format!("Cannot read the clipboard: {fault}"),
        }));
        _ = waker.send(Wakeup::Ready);
    });
    answer
}
