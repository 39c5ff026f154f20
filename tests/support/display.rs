//! An X server of our own, with its pixels in a file.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Command, Stdio};

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use super::{Home, Running, eventually};

/// The window's opening size, so that it fills the screen.
pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 960;

pub struct Display {
    pub name: String,
    server: Running,
    folder: tempfile::TempDir,
}

impl Display {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nocursor",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
        ]);
        command.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Running(command.spawn().expect("`./run test` installs Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), server, folder }
    }

    /// Runs one of X's own tools.
    pub fn tool(&self, program: &str, arguments: &[&str]) -> String {
        let output =
            Command::new(program).args(arguments).env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8").output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn launch(&self, home: &Home, arguments: &[&str]) -> Running {
        let mut command = home.command(&[arguments, &["--log", "log"]].concat());
        command.env("DISPLAY", &self.name);
        home.start(command)
    }

    /// Starts the program with `--log log`, and returns it with its window's id once it shows a picture.
    pub fn open(&self, home: &Home, arguments: &[&str]) -> (Running, String) {
        let program = self.launch(home, arguments);
        eventually(|| self.is_lit(0..HEIGHT).then_some(()).ok_or_else(|| home.read("notices")));
        // With no window manager, keys go to the window under the pointer.
        self.tool("xdotool", &["mousemove", "300", "300"]);
        (program, self.tool("xdotool", &["search", "--name", "^baudcade"]))
    }

    /// Types as fast as X can.
    pub fn type_text(&self, text: &str) {
        self.tool("xdotool", &["type", "--delay", "0", "--", text]);
    }

    pub fn keys(&self, names: &str) {
        self.tool("xdotool", &["key", "--delay", "0"].into_iter().chain(names.split(' ')).collect::<Vec<_>>());
    }

    /// Does what a window manager does when the close button is clicked.
    pub fn close(&self, window: &str) {
        let (server, window) = (x11rb::connect(Some(&self.name)).unwrap().0, window.parse().unwrap());
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// Some rows of the screen, as 0xRRGGBB.
    pub fn pixels(&self, rows: std::ops::Range<usize>) -> Vec<u32> {
        let file = std::fs::File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let mut bytes = vec![0; rows.len() * WIDTH * 4];
        // The picture is the end of the file, after its header.
        file.read_exact_at(&mut bytes, file.metadata().unwrap().len() - ((HEIGHT - rows.start) * WIDTH * 4) as u64)
            .unwrap();
        bytes.chunks(4).map(|pixel| u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0])).collect()
    }

    pub fn is_lit(&self, rows: std::ops::Range<usize>) -> bool {
        self.pixels(rows).iter().any(|&pixel| pixel != 0)
    }

    pub fn await_pixel(&self, x: usize, y: usize, wanted: u32) {
        eventually(|| match self.pixels(y..y + 1)[x] {
            pixel if pixel == wanted => Ok(()),
            pixel => Err(format!("the pixel at {x}, {y} is {pixel:06x}, not {wanted:06x}")),
        });
    }

    /// Ends the server under its clients.
    pub fn kill(&self) {
        self.server.signal(nix::sys::signal::Signal::SIGTERM);
    }
}

impl Drop for Display {
    /// Asked politely, the server removes its lock and its socket.
    fn drop(&mut self) {
        self.server.signal(nix::sys::signal::Signal::SIGTERM);
        _ = self.server.0.wait();
    }
}
