//! An X server of our own, with its pixels in a file.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, WindowClass};

use super::{Home, Running, eventually};

pub const SCREEN_WIDTH: usize = 1920;
pub const SCREEN_HEIGHT: usize = 1080;
/// The size at which the window opens on that screen, in its top left corner.
pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 960;

pub struct Display {
    pub name: String,
    server: Running,
    folder: tempfile::TempDir,
}

/// What `--hot-spots` last wrote.
pub fn hot_spots(home: &Home) -> serde_json::Value {
    serde_json::from_str(&home.read("hot-spots")).unwrap_or_default()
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
            &format!("{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"),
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
        let mut command = home.command(&[arguments, &["--log", "log", "--hot-spots", "hot-spots"]].concat());
        command.env("DISPLAY", &self.name);
        home.start(command)
    }

    /// Starts the program with `--log log`, and returns it with its window's id once it shows a picture.
    pub fn open(&self, home: &Home, arguments: &[&str]) -> (Running, String) {
        let program = self.launch(home, arguments);
        eventually(|| self.is_lit(HEIGHT / 2..HEIGHT / 2 + 8).then_some(()).ok_or_else(|| home.read("notices")));
        // The pointer starts over the picture, where it would highlight something.
        self.tool("xdotool", &["mousemove", "0", "0"]);
        (program, self.tool("xdotool", &["search", "--name", "^baudcade"]))
    }

    /// Waits until there is a hot spot of this name, and returns a point of it.
    #[track_caller]
    pub fn await_spot(&self, home: &Home, name: &str) -> [usize; 2] {
        eventually(|| {
            let spots = &hot_spots(home)["spots"];
            serde_json::from_value(spots[name].clone()).map_err(|_| format!("no {name:?} in {spots}"))
        })
    }

    /// Waits for a hot spot, and clicks it as briefly as X can. Returns once the window has taken the click.
    #[track_caller]
    pub fn click(&self, home: &Home, name: &str) {
        let [x, y] = self.await_spot(home, name).map(|at| at.to_string());
        let before = hot_spots(home)["clicks"].as_u64();
        self.tool("xdotool", &["mousemove", &x, &y, "mousedown", "1", "mouseup", "1"]);
        let is_taken = || hot_spots(home)["clicks"].as_u64() > before;
        eventually(|| is_taken().then_some(()).ok_or_else(|| format!("the click on {name:?} was lost")));
    }

    /// Types as fast as X can.
    pub fn type_text(&self, text: &str) {
        self.tool("xdotool", &["type", "--delay", "0", "--", text]);
    }

    pub fn keys(&self, names: &str) {
        self.tool("xdotool", &["key", "--delay", "0"].into_iter().chain(names.split(' ')).collect::<Vec<_>>());
    }

    /// Opens a window of no program's, which lasts as long as the connection that is returned with its id.
    pub fn add_window(&self) -> (impl Connection + use<>, u32) {
        let server = x11rb::connect(Some(&self.name)).unwrap().0;
        let window = server.generate_id().unwrap();
        let root = server.setup().roots[0].root;
        server.create_window(0, window, root, 1500, 0, 9, 9, 0, WindowClass::INPUT_OUTPUT, 0, &<_>::default()).unwrap();
        server.map_window(window).unwrap().check().unwrap();
        (server, window)
    }

    /// Does what a window manager does when the close button is clicked.
    pub fn close(&self, window: &str) {
        let (server, window) = (x11rb::connect(Some(&self.name)).unwrap().0, window.parse().unwrap());
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// Some rows of the screen, as 0xRRGGBB, cut to the window's opening width.
    pub fn pixels(&self, rows: std::ops::Range<usize>) -> Vec<u32> {
        let file = std::fs::File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        // The picture is the end of the file, after its header.
        let start = file.metadata().unwrap().len() - (SCREEN_HEIGHT * SCREEN_WIDTH * 4) as u64;
        let mut bytes = vec![0; rows.len() * WIDTH * 4];
        for (y, row) in rows.zip(bytes.chunks_mut(WIDTH * 4)) {
            file.read_exact_at(row, start + (y * SCREEN_WIDTH * 4) as u64).unwrap();
        }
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
