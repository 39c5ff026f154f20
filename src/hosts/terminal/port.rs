//! Opening a serial port, and saying what to do when it will not open.

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serialport::{ClearBuffer, DataBits, ErrorKind, FlowControl, SerialPort, SerialPortType, StopBits};

use super::threaded_link::ThreadedLink;
use crate::devices::tty::{Flow, Line, Model, Parity};
use crate::hosts::runtime::Waker;

/// How often a waiting thread looks whether the port is still wanted.
const TIMEOUT: Duration = Duration::from_millis(100);
/// How often Windows is asked whether anything has arrived.
const READ_INTERVAL: Duration = Duration::from_millis(5);
/// A line that carries nothing for this long has been stopped.
const STALL: Duration = Duration::from_millis(250);
/// When a wire has stopped the line, the system is given no more than this.
const MOST_IN_DRIVER: u32 = 32;

/// A port with what is at the end of it.
#[derive(Clone)]
pub struct Port {
    pub path: String,
    pub model: Model,
    pub line: Line,
}

struct Writer {
    port: Box<dyn SerialPort>,
    /// Parity that is added here, since drivers lack mark and space, and some adapters lack 7 bits.
    parity: Option<Parity>,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.port.bytes_to_write().is_ok_and(|waiting| waiting > MOST_IN_DRIVER) {
            std::thread::sleep(Duration::from_millis(2));
            return Err(io::ErrorKind::TimedOut.into());
        }
        let framed: Vec<u8> =
            bytes.iter().map(|&byte| self.parity.map_or(byte, |parity| parity.added_to(byte))).collect();
        match self.port.write(&framed)? {
            // This is how Windows reports a time-out.
            0 if cfg!(windows) => Err(io::ErrorKind::TimedOut.into()),
            count => Ok(count),
        }
    }

    /// The port's own flush has no time limit.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Writer {
    /// Closing would otherwise wait for a stopped line.
    fn drop(&mut self) {
        let Ok(before @ 1..) = self.port.bytes_to_write() else { return };
        std::thread::sleep(STALL);
        if self.port.bytes_to_write().is_ok_and(|waiting| waiting >= before || waiting > MOST_IN_DRIVER) {
            _ = self.port.clear(ClearBuffer::Output);
        }
    }
}

struct Reader {
    port: Box<dyn SerialPort>,
    mask: u8,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // On Windows a read that waits holds up every write to the port, so the waiting is done here.
        if cfg!(windows) && self.port.bytes_to_read()? == 0 {
            std::thread::sleep(READ_INTERVAL);
            return Err(io::ErrorKind::TimedOut.into());
        }
        let count = self.port.read(buffer)?;
        buffer[..count].iter_mut().for_each(|byte| *byte &= self.mask);
        Ok(count)
    }
}

/// Linux's switch that turns odd and even parity into mark and space, which the serial crate does not reach.
struct StickParity(#[cfg(target_os = "linux")] Option<std::fs::File>);

#[cfg(target_os = "linux")]
impl StickParity {
    /// Takes a handle before the crate makes the port exclusive.
    fn prepare(path: &str) -> Self {
        use std::os::unix::fs::OpenOptionsExt;
        let flags = nix::fcntl::OFlag::O_NONBLOCK | nix::fcntl::OFlag::O_NOCTTY;
        Self(std::fs::File::options().read(true).custom_flags(flags.bits()).open(path).ok())
    }

    /// Returns whether the driver took the setting.
    fn set(self, on: bool) -> bool {
        use nix::sys::termios::{ControlFlags, SetArg, tcgetattr, tcsetattr};
        let Some((Ok(mut settings), file)) = self.0.map(|file| (tcgetattr(&file), file)) else { return false };
        if settings.control_flags.contains(ControlFlags::CMSPAR) != on {
            settings.control_flags.toggle(ControlFlags::CMSPAR);
            _ = tcsetattr(&file, SetArg::TCSANOW, &settings);
        }
        tcgetattr(&file).is_ok_and(|now| now.control_flags.contains(ControlFlags::CMSPAR) == on)
    }
}

#[cfg(not(target_os = "linux"))]
impl StickParity {
    fn prepare(_: &str) -> Self {
        Self()
    }

    fn set(self, on: bool) -> bool {
        !on
    }
}

/// What to do with the eighth bit of what arrives.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EighthBit {
    ByFraming,
    Keep,
}

impl Port {
    /// Opens the port, and returns any warnings with it.
    pub(super) fn open(&self, eighth_bit: EighthBit, waker: &Waker) -> Result<(ThreadedLink, Vec<String>)> {
        let (port, warnings) = self.open_driver()?;
        let framing = self.line.framing;
        let mask = if framing.data_bits == 7 && eighth_bit == EighthBit::ByFraming { 0x7f } else { 0xff };
        let reader = Reader { port: port.try_clone().map_err(|fault| self.explain(&fault))?, mask };
        let parity = (framing.data_bits == 7 && framing.parity != Parity::None).then_some(framing.parity);
        Ok((ThreadedLink::new(reader, Writer { port, parity }, waker), warnings))
    }

    /// The same, but the parity of seven data bits is left to the caller.
    pub(super) fn open_driver(&self) -> Result<(Box<dyn SerialPort>, Vec<String>)> {
        let baud = self.line.baud.bits_per_second();
        let framing = self.line.framing;
        // Seven bits and a parity bit make the same frame as eight bits with none.
        let (data_bits, parity) = match (framing.data_bits, framing.parity) {
            (7, Parity::None) => (DataBits::Seven, serialport::Parity::None),
            (7, _) | (_, Parity::None) => (DataBits::Eight, serialport::Parity::None),
            (_, Parity::Even | Parity::Space) => (DataBits::Eight, serialport::Parity::Even),
            (_, Parity::Odd | Parity::Mark) => (DataBits::Eight, serialport::Parity::Odd),
        };
        let stick_parity = StickParity::prepare(&self.path);
        // XON and XOFF are obeyed by the program: some drivers ignore them, or miss them under a parity bit.
        let flow = if self.line.flow == Flow::RtsCts { FlowControl::Hardware } else { FlowControl::None };
        let builder = serialport::new(&self.path, baud).data_bits(data_bits).parity(parity).flow_control(flow);
        let stop_bits = if framing.stop_bits == 2 { StopBits::Two } else { StopBits::One };
        let mut port = builder.stop_bits(stop_bits).timeout(TIMEOUT).open().map_err(|fault| self.explain(&fault))?;
        let sticks = framing.data_bits == 8 && matches!(framing.parity, Parity::Mark | Parity::Space);
        if !stick_parity.set(sticks) && sticks {
            bail!("cannot open {}: its driver does not offer {framing}; try 7 data bits with that parity", self.path);
        }
        // Windows leaves these low. A pty or a plain adapter has neither, which is no reason to stop.
        _ = port.write_data_terminal_ready(true);
        if flow == FlowControl::None {
            _ = port.write_request_to_send(true);
        }
        let warnings = warnings(&self.path, baud, port.baud_rate().ok());
        Ok((port, warnings))
    }

    fn explain(&self, fault: &serialport::Error) -> anyhow::Error {
        anyhow!("cannot open {}: {}", self.path, diagnosis(Path::new(&self.path), fault))
    }
}

fn warnings(path: &str, asked: u32, got: Option<u32>) -> Vec<String> {
    // A receiver tolerates a few per cent.
    let speed = got.filter(|got| got.abs_diff(asked) * 50 > asked).map(|got| {
        format!("{path} runs at {got} baud, not {asked}. Its adapter may not offer that speed; many stop at 300.")
    });
    let dial_in = path
        .strip_prefix("/dev/tty.")
        .map(|name| format!("On macOS, /dev/cu.{name} is the better name: it never waits for a carrier."));
    speed.into_iter().chain(dial_in).collect()
}

fn diagnosis(path: &Path, fault: &serialport::Error) -> String {
    const LIST: &str = "`baudcade ports` lists the ports";
    // On Windows the serial crate reports a missing port and a busy one alike.
    let is_missing = cfg!(windows) && fault.kind == ErrorKind::NoDevice && is_unknown_to_windows(path);
    match if is_missing { ErrorKind::Io(io::ErrorKind::NotFound) } else { fault.kind } {
        ErrorKind::Io(io::ErrorKind::NotFound) if Model::for_term(&path.to_string_lossy()).is_some() => {
            format!("that is a model, and the port comes first, as in /dev/ttyUSB0,{}. {LIST}", path.display())
        }
        ErrorKind::Io(io::ErrorKind::NotFound) => format!("there is no such port. Is the adapter plugged in? {LIST}"),
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => match owning_group(path) {
            Some(group) => {
                format!("permission denied. Join its group with `sudo usermod -aG {group} $USER`, and log in again")
            }
            None => "permission denied. Another program may be using it".to_owned(),
        },
        ErrorKind::NoDevice => {
            "it is busy. Close the program that has it (screen, minicom, a getty or another baudcade)".to_owned()
        }
        _ if cfg!(unix) && is_not_a_terminal(path) => format!("it is not a serial port. {LIST}"),
        _ => format!("{}. {LIST}", fault.description.to_lowercase()),
    }
}

fn is_unknown_to_windows(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let device = if name.starts_with('\\') { name.into_owned() } else { format!(r"\\.\{name}") };
    std::fs::File::open(device).is_err_and(|fault| fault.kind() == io::ErrorKind::NotFound)
}

fn is_not_a_terminal(path: &Path) -> bool {
    let mut options = std::fs::File::options();
    // A real port must not wait for a carrier, or become this process's terminal.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NONBLOCK | nix::libc::O_NOCTTY);
    options.read(true).open(path).is_ok_and(|file| !io::IsTerminal::is_terminal(&file))
}

#[cfg(unix)]
fn owning_group(path: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    Some(nix::unistd::Group::from_gid(path.metadata().ok()?.gid().into()).ok()??.name)
}

#[cfg(not(unix))]
fn owning_group(_: &Path) -> Option<String> {
    None
}

/// The system's ports, each with what kind it is.
pub fn list() -> Result<Vec<(String, String)>> {
    // Without libudev the crate reads this folder, and panics if it is missing.
    if cfg!(target_os = "linux") && !Path::new("/sys/class/tty").is_dir() {
        return Ok(Vec::new());
    }
    let describe = |port: serialport::SerialPortInfo| {
        let kind = match port.port_type {
            SerialPortType::UsbPort(usb) => format!("USB {}", usb.product.or(usb.manufacturer).unwrap_or_default()),
            SerialPortType::BluetoothPort => "Bluetooth".to_owned(),
            SerialPortType::PciPort | SerialPortType::Unknown => "serial".to_owned(),
        };
        (port.port_name, kind.trim().to_owned())
    };
    let mut ports: Vec<_> = serialport::available_ports()?.into_iter().map(describe).collect();
    ports.sort();
    Ok(ports)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_that_did_not_take_is_warned_of() {
        assert!(warnings("/dev/ttyUSB0", 110, Some(300))[0].contains("runs at 300 baud, not 110"));
        assert_eq!(warnings("/dev/ttyUSB0", 115_200, Some(115_385)), [""; 0]);
    }

    #[test]
    fn macos_users_are_pointed_to_the_call_out_name() {
        assert!(warnings("/dev/tty.usbserial-1", 9600, Some(9600))[0].contains("/dev/cu.usbserial-1"));
    }

    #[cfg(unix)]
    #[test]
    fn a_forbidden_port_names_its_real_group() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let group = nix::unistd::Group::from_gid(nix::unistd::getegid()).unwrap().unwrap().name;
        let fault = serialport::Error::new(ErrorKind::Io(io::ErrorKind::PermissionDenied), "Permission denied");
        assert!(diagnosis(file.path(), &fault).contains(&format!("usermod -aG {group} ")));
    }
}
