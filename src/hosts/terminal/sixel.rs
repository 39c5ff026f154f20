//! Showing the DataDisc or the Astrocade in the console, if that is an emulator with sixel.

use std::time::{Duration, Instant};

use super::link::Link;
use super::{Console, Terminal};
use crate::devices::tty::{Graphics, PixelScreen, SIXEL_QUERY, SixelAnswer};
use crate::devices::{Device, Display};
use crate::hosts::{Runtime, streams};
use crate::machine::picture::Size;

/// Long enough for a slow network. Nearly every emulator answers at once.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// The console's screen.
pub fn pixel_screen(answer: SixelAnswer) -> PixelScreen {
    let size = streams::window_size().filter(|size| size.rows > 0 && size.columns > 0);
    let Some(size) = size else { return PixelScreen { rows: 24, columns: 80, cell: answer.best_cell(None) } };
    let measured = Size { width: (size.width / size.columns).into(), height: (size.height / size.rows).into() };
    PixelScreen { rows: size.rows.into(), columns: size.columns.into(), cell: answer.best_cell(Some(measured)) }
}

impl Terminal<Console> {
    /// Shows a display in place of the terminal's own layout. If it cannot, the game is played as text, and the user is
    /// told why.
    pub fn mirror(&mut self, display: Box<dyn Display>, graphics: Graphics, runtime: &mut Runtime) {
        if graphics == Graphics::Off {
            return;
        }
        if self.connection.tty.is_emulator() {
            self.ask_about_sixel(runtime.now());
        }
        let answer = self.connection.tty.sixel_answer;
        let screen = pixel_screen(answer);
        let obstacle = if !self.connection.tty.is_emulator() {
            Some("only a window or a terminal emulator of today can show it".to_owned())
        } else if answer.has_sixel != Some(true) && graphics != Graphics::On {
            Some("this terminal does not report sixel (--graphics on sends it all the same)".to_owned())
        } else {
            screen.check_room(&*display).err()
        };
        match obstacle {
            Some(obstacle) => self.endpoint.remark = Some(format!("That device is shown as text: {obstacle}.")),
            None => self.connection.tty.mirror(display, screen),
        }
        runtime.machine.set_abilities(self.connection.seat, self.connection.tty.abilities());
    }

    /// Keys that are typed meanwhile wait their turn, and a reply that comes too late is dropped.
    fn ask_about_sixel(&mut self, now: Duration) {
        let Some(link) = &mut self.connection.link else { return };
        link.send(SIXEL_QUERY.to_vec());
        let started = Instant::now();
        while self.connection.tty.sixel_answer.has_sixel.is_none() && started.elapsed() < LONGEST_WAIT {
            self.receive(now);
            if !self.may_have_input {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    }
}
