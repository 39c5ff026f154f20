//! Making a model from an entry of the system's terminfo. terminfo(5) explains the capabilities' short names.

mod capability;
mod keys;
mod styles;

use terminfo_lean::parse::Terminfo;

pub(super) use capability::Capability;

use super::codes::{Address, Code, Codes};
use super::model::{COLUMNS, ROWS};
use super::{Flow, Medium, Model};
use capability::Padding;

/// The bytes of a compiled entry that come before its names.
const HEADER: usize = 12;
const USUAL_COLUMNS: usize = 80;
const USUAL_ROWS: usize = 24;

/// One terminal's entry, read from its compiled file.
pub struct Entry<'a> {
    /// The main name, and then the others.
    pub names: Vec<String>,
    pub description: String,
    capabilities: Terminfo<'a>,
}

impl<'a> Entry<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, String> {
        let capabilities = terminfo_lean::parse::parse(file).map_err(|fault| fault.to_string().to_lowercase())?;
        let heading = file.iter().skip(HEADER).take_while(|&&byte| byte != 0);
        let heading: String = heading.map(|&byte| char::from(byte)).filter(|c| !c.is_control()).collect();
        let (names, description) = heading.rsplit_once('|').unwrap_or((&heading, &heading));
        let names = names.split('|').map(String::from).collect();
        Ok(Self { names, description: description.to_owned(), capabilities })
    }

    /// The model that this entry describes. Terminfo knows nothing of speed or framing, so those are the usual ones.
    pub fn model(&self) -> Model {
        let mut model = Model::dumb();
        model.name.clone_from(&self.names[0]);
        model.description.clone_from(&self.description);
        model.line.flow = self.flow();
        model.line.pad = self.text("pad").map_or(0, |pad| pad[0]);
        model.columns = self.columns().min(*COLUMNS.end());
        model.rows = self.rows().clamp(*ROWS.start(), *ROWS.end());
        model.keys = self.keys();
        model.lacks = self.unprintable().into_iter().collect();
        model.codes = self.codes();
        if self.obstacle().is_none() {
            model.display = Medium::Video;
            model.address = self.with_parameters("cup").map(Address::Terminfo);
            model.styles = self.styles();
            model.graphics = self.graphics();
            return model;
        }
        if self.has("os") && !self.has("hc") && self.rows() >= *ROWS.start() && model.codes.clear.is_some() {
            model.display = Medium::Storage;
        } else {
            model.codes.clear = None;
        }
        // A full line would wrap by itself, and its newline would then leave a blank one.
        let wraps_at_once = self.has("am") && !self.has("xenl");
        model.columns = (model.columns - usize::from(wraps_at_once)).max(*COLUMNS.start());
        model
    }

    /// Why the terminal cannot have a full screen, to follow its name in a sentence.
    pub fn obstacle(&self) -> Option<&'static str> {
        Some(match () {
            () if self.has("hc") => "prints on paper",
            () if self.with_parameters("cup").is_none() => "cannot address the cursor",
            () if self.has("os") => "cannot erase a character",
            () if self.clear().is_none() => "cannot clear its screen",
            () if self.columns() < *COLUMNS.start() || self.rows() < *ROWS.start() => "has too small a screen",
            () => return None,
        })
    }

    pub fn is_hard_copy(&self) -> bool {
        self.has("hc")
    }

    /// Whether the `modern` model would work on it: the entry has ANSI's codes, colour and the usual width.
    pub fn agrees_with_modern(&self) -> bool {
        self.is_ansi() && self.number("colors") >= Some(8) && self.columns() == USUAL_COLUMNS
    }

    /// Whether this must be one of today's emulators, since it has 256 colours and xterm's alternate screen.
    pub fn is_modern(&self) -> bool {
        let has_alternate_screen =
            self.text("smcup").is_some_and(|code| holds(code, b"?1049h") || holds(code, b"?47h"));
        self.agrees_with_modern() && self.number("colors") >= Some(256) && has_alternate_screen
    }

    fn is_ansi(&self) -> bool {
        self.with_parameters("cup").is_some_and(|address| address.bytes(&[10, 20], 1, None) == b"\x1b[11;21H")
    }

    /// Many entries for ANSI terminals, such as the VT320's, omit the XON/XOFF that the terminal relies on.
    fn flow(&self) -> Flow {
        let is_ansi = self.text("cup").is_some_and(|code| holds(code, b"\x1b[") || code.contains(&0x9b));
        if self.has("xon") || self.has("nxon") || is_ansi { Flow::XonXoff } else { Flow::None }
    }

    fn padding(&self) -> Padding {
        let is_flow_guessed = self.flow() == Flow::XonXoff && !self.has("xon") && !self.has("nxon");
        Padding {
            always: is_flow_guessed || self.has("hc") && !self.has("xon"),
            least_speed: self.number("pb").unwrap_or(0) as u32,
            is_impossible: self.has("npc"),
        }
    }

    /// The printable character that starts this terminal's commands, such as a Hazeltine's tilde.
    fn unprintable(&self) -> Option<char> {
        let first = self.text("cup").map(|code| char::from(code[0]));
        first.filter(|&c| c.is_ascii_graphic() && !"%$".contains(c)).or(self.has("hz").then_some('~'))
    }

    fn codes(&self) -> Codes {
        let is_video = self.obstacle().is_none();
        let (setup, finish): (&[&str], &[&str]) =
            if is_video { (&["smcup", "enacs", "smkx"], &["rmkx", "rmcup"]) } else { (&["smkx"], &["rmkx"]) };
        // Lines that are kept off the screen could come back into a region as it scrolls.
        let scrolls_in_blanks = !["da", "db", "ndscr"].iter().any(|flag| self.has(flag));
        // A code that ends in a number would take in any digits of the text after it.
        let is_closed = |name| self.text(name).is_some_and(|code| !code.ends_with(b"%d"));
        let counted = |name| self.with_parameters(name).filter(|_| is_closed(name)).map(Code::Terminfo);
        Codes {
            newline: self.newline(),
            bell: self.joined(&["bel"]),
            setup: self.joined(setup),
            setup_from_cold: Some(self.joined(&[&["is1", "is2", "is3"], setup].concat())),
            finish: self.joined(finish),
            clear: self.clear(),
            erase_line: self.code("el"),
            home: self.code("home"),
            carriage_return: self.code("cr"),
            up: self.code("cuu1"),
            // A few entries give the same code for a step down as for scrolling back.
            down: self.code("cud1").filter(|_| self.text("cud1") != self.text("ri")),
            left: self.code("cub1"),
            right: self.code("cuf1").filter(|_| self.text("cuf1") != Some(b" ")),
            forward: counted("cuf"),
            backward: counted("cub"),
            upward: counted("cuu"),
            downward: counted("cud"),
            to_column: counted("hpa"),
            to_row: counted("vpa"),
            region: counted("csr").filter(|_| scrolls_in_blanks),
            whole_region: None,
            scroll_up: self.code("ind"),
            scroll_down: self.code("ri"),
            insert_line: self.code("il1"),
            delete_line: self.code("dl1"),
            insert_lines: counted("il"),
            delete_lines: counted("dl"),
        }
    }

    fn newline(&self) -> Code {
        let feed = ["ind", "cud1"].into_iter().find(|name| self.text(name).is_some());
        match (self.text("cr"), feed, self.code("nel")) {
            (Some(_), Some(feed), _) => self.joined(&["cr", feed]),
            (_, _, Some(newline)) => newline,
            // On a screen it is sent only from the left margin.
            _ if self.obstacle().is_none() => self.joined(feed.as_slice()),
            _ => Code::plain("\r\n"),
        }
    }

    fn clear(&self) -> Option<Code> {
        let home =
            self.text("home").map(<[u8]>::to_vec).or_else(|| Some(self.with_parameters("cup")?.expanded(&[0, 0])));
        self.code("clear").or_else(|| Some(self.fixed(&[&home?, self.text("ed")?].concat())))
    }

    fn columns(&self) -> usize {
        self.number("cols").unwrap_or(USUAL_COLUMNS)
    }

    fn rows(&self) -> usize {
        self.number("lines").unwrap_or(USUAL_ROWS)
    }

    fn has(&self, flag: &str) -> bool {
        self.capabilities.booleans.contains(flag)
    }

    /// A number, if it is there and above zero.
    fn number(&self, name: &str) -> Option<usize> {
        usize::try_from(*self.capabilities.numbers.get(name)?).ok().filter(|&number| number > 0)
    }

    /// A string, if it is there and not empty.
    fn text(&self, name: &str) -> Option<&'a [u8]> {
        self.capabilities.strings.get(name).copied().filter(|text| !text.is_empty())
    }

    fn fixed(&self, text: &[u8]) -> Code {
        Code::Terminfo(Capability::fixed(text, self.padding()))
    }

    fn code(&self, name: &str) -> Option<Code> {
        Some(self.fixed(self.text(name)?))
    }

    /// Those of the named strings that the entry has, one after another.
    fn joined(&self, names: &[&str]) -> Code {
        self.fixed(&names.iter().filter_map(|name| self.text(name)).collect::<Vec<_>>().concat())
    }

    fn with_parameters(&self, name: &str) -> Option<Capability> {
        Capability::with_parameters(self.text(name)?, self.padding())
    }
}

fn holds(text: &[u8], part: &[u8]) -> bool {
    text.windows(part.len().max(1)).any(|window| window == part)
}
