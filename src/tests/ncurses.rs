//! A terminal that knows only what ncurses' `tput` says of it, and objects to every other control code.

use std::collections::{BTreeSet, HashMap};
use std::io::{Seek, Write};
use std::ops::Range;
use std::process::Command;

/// The letters of `acsc`, and what terminfo(5) says that they draw.
const DRAWING: (&str, &str) = ("qxlkmjtuwvna~yz{|f}", "─│┌┐└┘├┤┬┴┼▒·≤≥π≠°£");

/// What ncurses sends for these requests, without fill.
pub fn tput(name: &str, requests: &str) -> Vec<u8> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(requests.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let term = if name == "modern" { "xterm" } else { name };
    let output = Command::new("tput").args(["-x", "-T", term, "-S"]).stdin(input).output();
    output.expect("`./run test` installs tput").stdout.into_iter().filter(|&byte| byte != 0).collect()
}

/// The answer to each request. The entry's description is asked for in between, to keep them apart.
fn answers(name: &str, requests: impl Iterator<Item = impl AsRef<str>>) -> Vec<Vec<u8>> {
    let text = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect::<String>();
    let between = "longname\nlongname\n";
    let requests: String = requests.map(|request| format!("{}\n{between}", request.as_ref())).collect();
    let output = text(tput(name, &requests));
    // After an address that ends in a dollar sign, ncurses 6.4 sends the delay's notation as if it were text.
    let mended =
        |answer: &str| match answer.split_once("$$<").and_then(|(code, rest)| Some((code, rest.split_once('>')?.1))) {
            Some((code, rest)) => format!("{code}${rest}"),
            None => answer.to_owned(),
        };
    output.split(&text(tput(name, between))).map(|answer| mended(answer).chars().map(|c| c as u8).collect()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Go(usize, usize),
    Row(usize),
    Column(usize),
    Step(isize, isize),
    /// A step down or up that scrolls at the edge of the region.
    Index(isize),
    NewLine,
    Region(usize, usize),
    Insert(usize),
    Delete(usize),
    Clear,
    EraseLine,
    EraseBelow,
    Styled(bool),
    Drawing(bool),
    Nothing,
}

/// The screen, and the codes that change it.
pub struct Judge {
    codes: HashMap<Vec<u8>, Deed>,
    lengths: BTreeSet<usize>,
    /// The bytes that start a code, and so are never text.
    starts: [bool; 256],
    /// Those of `am`, `xenl` and `msgr` that apply.
    flags: Vec<&'static str>,
    drawing: HashMap<u8, char>,
    /// The line drawing has its own codes, and needs no selecting.
    always_draws: bool,
    plain_ends_drawing: bool,
    cells: Vec<Vec<char>>,
    /// None where terminfo does not say where the cursor is.
    at: Option<(usize, usize)>,
    region: Range<usize>,
    is_styled: bool,
    is_drawing: bool,
    pub has_scrolled: bool,
}

/// Each request that could be of use on a screen of this size. Where two have the same bytes, the later counts.
fn requests(rows: usize, columns: usize) -> Vec<(String, Deed)> {
    use Deed::*;
    let mut all = Vec::new();
    let mut add = |names: &str, deed| all.extend(names.split(',').map(|name| (name.to_owned(), deed)));
    add("smcup,rmcup,enacs,smkx,rmkx,bel,op", Nothing);
    add("bold,dim,rev,smso", Styled(true));
    for colour in [1, 2, 3, 4, 6, 12] {
        add(&format!("setaf {colour},setf {colour}"), Styled(true));
    }
    add("smacs", Drawing(true));
    add("rmacs", Drawing(false));
    add("rmso,sgr0", Styled(false));
    for count in 1..columns {
        add(&format!("cuf {count}"), Step(0, count as isize));
        add(&format!("cub {count}"), Step(0, -(count as isize)));
    }
    for count in 1..rows {
        add(&format!("cud {count}"), Step(count as isize, 0));
        add(&format!("cuu {count}"), Step(-(count as isize), 0));
        add(&format!("il {count}"), Insert(count));
        add(&format!("dl {count}"), Delete(count));
    }
    (0..columns).for_each(|column| add(&format!("hpa {column}"), Column(column)));
    for row in 0..rows {
        add(&format!("vpa {row}"), Row(row));
        (row + 1..rows).for_each(|bottom| add(&format!("csr {row} {bottom}"), Region(row, bottom)));
        (0..columns).for_each(|column| add(&format!("cup {row} {column}"), Go(row, column)));
    }
    let singles = [
        ("nel", NewLine),
        ("il1", Insert(1)),
        ("dl1", Delete(1)),
        ("cuu1", Step(-1, 0)),
        ("cud1", Step(1, 0)),
        ("cub1", Step(0, -1)),
        ("cuf1", Step(0, 1)),
        ("ind", Index(1)),
        ("ri", Index(-1)),
        ("cr", Column(0)),
        ("home", Go(0, 0)),
        ("ed", EraseBelow),
        ("el", EraseLine),
        ("clear", Clear),
    ];
    singles.into_iter().for_each(|(name, deed)| add(name, deed));
    all
}

impl Judge {
    /// `mask` has the bits of a byte that the line carries.
    pub fn new(name: &str, mask: u8) -> Self {
        let entry = Command::new("infocmp").args(["-1", name]).output().unwrap().stdout;
        let entry = String::from_utf8_lossy(&entry);
        let fields: Vec<&str> = entry.lines().map(|line| line.trim().trim_end_matches(',')).collect();
        let number = |name| {
            fields.iter().find_map(|field| {
                let digits = field.strip_prefix(name)?;
                digits.strip_prefix("0x").map_or(digits.parse(), |digits| usize::from_str_radix(digits, 16)).ok()
            })
        };
        let (rows, columns) = (number("lines#").unwrap_or(24), number("cols#").unwrap_or(80));
        let flags: Vec<_> = ["am", "xenl", "msgr"].into_iter().filter(|flag| fields.contains(flag)).collect();
        let styles_leave_marks = number("xmc#") > Some(0) || fields.contains(&"xhp");
        let [pairs, on, off, plain] = &answers(name, ["acsc", "smacs", "rmacs", "sgr0"].iter())[..4] else { panic!() };
        let glyph = |letter: u8| DRAWING.1.chars().nth(DRAWING.0.find(char::from(letter))?);
        let mut judge = Self {
            codes: HashMap::new(),
            lengths: BTreeSet::new(),
            starts: [false; 256],
            flags,
            drawing: pairs.chunks_exact(2).filter_map(|pair| Some((pair[1], glyph(pair[0])?))).collect(),
            always_draws: on.is_empty(),
            plain_ends_drawing: !off.is_empty() && plain.windows(off.len()).any(|part| part == off),
            cells: vec![vec!['#'; columns]; rows],
            at: None,
            region: 0..rows,
            is_styled: false,
            is_drawing: false,
            has_scrolled: false,
        };
        let has = |request: &str| {
            let (name, numbers) = request.split_once(' ').unwrap_or((request, ""));
            let text = fields.iter().find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
            text.is_some_and(|text| numbers.is_empty() || text.contains('%'))
        };
        let mut requests = requests(rows, columns);
        requests.retain(|(request, _)| request.starts_with("cup") || has(request));
        requests.retain(|(_, deed)| !(styles_leave_marks && matches!(deed, Deed::Styled(_))));
        for (code, (_, deed)) in answers(name, requests.iter().map(|(request, _)| request)).iter().zip(&requests) {
            judge.learn(&code.iter().map(|byte| byte & mask).filter(|&byte| byte != 0).collect::<Vec<_>>(), *deed);
        }
        judge
    }

    pub fn learn(&mut self, code: &[u8], deed: Deed) {
        if let Some(&first) = code.first() {
            self.starts[usize::from(first)] = true;
            self.lengths.insert(code.len());
            self.codes.insert(code.to_vec(), deed);
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), String> {
        let bytes: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
        let mut rest = &bytes[..];
        while let Some(&first) = rest.first() {
            let mut lengths = self.lengths.iter().rev().filter(|_| self.starts[usize::from(first)]);
            let known = lengths.find_map(|&length| Some((length, *self.codes.get(rest.get(..length)?)?)));
            let result = match known {
                Some((_, deed)) => self.obey(deed),
                None => self.print(first),
            };
            result.map_err(|fault| format!("{fault}, at {}", rest[..rest.len().min(16)].escape_ascii()))?;
            rest = &rest[known.map_or(1, |(length, _)| length)..];
        }
        Ok(())
    }

    fn print(&mut self, byte: u8) -> Result<(), &'static str> {
        let drawn = self.drawing.get(&byte).filter(|_| self.is_drawing || self.always_draws && !byte.is_ascii());
        let is_text = byte == b' ' || byte.is_ascii_graphic() && !self.is_drawing && !self.starts[usize::from(byte)];
        let glyph = drawn.copied().or(is_text.then_some(char::from(byte))).ok_or("an unknown code")?;
        let (row, column) = self.cursor()?;
        self.cells[row][column] = glyph;
        self.at = match (column + 1 < self.cells[row].len(), self.has("am"), self.has("xenl")) {
            (true, ..) => Some((row, column + 1)),
            (_, true, false) if row + 1 == self.region.end => return Err("the last cell would scroll the screen"),
            (_, true, false) => Some((row + 1, 0)),
            _ => None,
        };
        Ok(())
    }

    fn obey(&mut self, deed: Deed) -> Result<(), &'static str> {
        let is_motion = matches!(deed, Deed::Go(..) | Deed::Row(_) | Deed::Column(_) | Deed::Step(..) | Deed::Index(_));
        if is_motion && self.is_styled && !self.has("msgr") {
            return Err("a motion in a style");
        }
        match deed {
            Deed::Go(row, column) => self.at = Some((row, column)),
            Deed::Row(row) => self.at = Some((row, self.cursor()?.1)),
            Deed::Column(column) => self.at = Some((self.cursor()?.0, column)),
            Deed::Index(1) if self.cursor()?.0 + 1 == self.region.end => self.roll(self.region.clone(), 1, true),
            Deed::Index(-1) if self.cursor()?.0 == self.region.start => self.roll(self.region.clone(), 1, false),
            Deed::NewLine => self.obey(Deed::Column(0)).and_then(|()| self.obey(Deed::Index(1)))?,
            Deed::Index(down) => self.obey(Deed::Step(down, 0))?,
            Deed::Step(down, right) => {
                let (row, column) = self.cursor()?;
                let row = row.checked_add_signed(down).filter(|&row| row < self.cells.len());
                let column = column.checked_add_signed(right).filter(|&column| column < self.cells[0].len());
                self.at = Some(row.zip(column).ok_or("a step over the margin, which may scroll")?);
            }
            Deed::Region(top, bottom) => {
                self.region = top..bottom + 1;
                self.at = None;
            }
            Deed::Insert(count) => self.roll(self.cursor()?.0..self.region.end, count, false),
            Deed::Delete(count) => self.roll(self.cursor()?.0..self.region.end, count, true),
            Deed::Clear => {
                self.at = Some((0, 0));
                self.obey(Deed::EraseBelow)?;
            }
            Deed::EraseLine | Deed::EraseBelow => {
                let (row, column) = self.cursor()?;
                self.cells[row][column..].fill(' ');
                if deed == Deed::EraseBelow {
                    self.cells[row + 1..].iter_mut().for_each(|row| row.fill(' '));
                }
            }
            Deed::Styled(is_styled) => {
                self.is_styled = is_styled;
                self.is_drawing &= is_styled || !self.plain_ends_drawing;
            }
            Deed::Drawing(is_drawing) => self.is_drawing = is_drawing,
            Deed::Nothing => {}
        }
        Ok(())
    }

    fn roll(&mut self, rows: Range<usize>, count: usize, is_upward: bool) {
        self.has_scrolled = true;
        let rows = &mut self.cells[rows];
        for _ in 0..count {
            rows[if is_upward { 0 } else { rows.len() - 1 }].fill(' ');
            if is_upward { rows.rotate_left(1) } else { rows.rotate_right(1) }
        }
    }

    fn cursor(&self) -> Result<(usize, usize), &'static str> {
        self.at.ok_or("the cursor could be anywhere")
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    pub fn text(&self) -> String {
        self.cells.iter().map(|row| String::from_iter(row).trim_end().to_owned() + "\n").collect()
    }
}
