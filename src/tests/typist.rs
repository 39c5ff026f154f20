//! Seeded random typing that gets somewhere in any game, without knowing which it is.

/// Answers that the opening questions and the lists accept, and lines for the other questions and the editor.
const LINES: &str = "|||1|2|3|4|7 9|FREE|ODD|A|3,4|A12|+700|-90|END|E2|4,4|9 60 4|2 MOVE|D 1-2|S/1/2|I|I 1|U|P|F A|C|Q|Q|E|E|\
                     E|0: IJMP 0 B R|&|?";
const KEYS: &str = r"      1112233SSB+-<>GDNNIKWLVRA&?/\/\()[]*XU2468PCJFMEQYO";
/// The options, the monitor and the shared keys.
const COMMANDS: [&str; 17] = [
    "\x14\r",
    "\x14\rB ",
    "\x14\rWA\r ",
    "\x14\rRA\r ",
    "\x14\rSBGR 2 Y\r ",
    "\x14\rL1\r ",
    "\x03CON\r",
    "\x03REE\r",
    "\x03RES\r",
    "\x03START\r",
    "\x12",
    "\x12&",
    "\x17",
    "\x07q",
    "\x1bI",
    "\x1b3G\x1b40Y",
    "é中\u{301}\\",
];

pub struct Typist(pub fastrand::Rng);

impl Typist {
    fn pick(&mut self, choices: &str) -> char {
        self.0.choice(choices.chars().collect::<Vec<_>>()).unwrap()
    }

    /// A key or a line for the game itself.
    pub fn move_keys(&mut self) -> String {
        match self.0.u8(..10) {
            0..5 => self.pick(KEYS).to_string(),
            5..8 => format!("{}\r", self.0.choice(LINES.split('|').collect::<Vec<_>>()).unwrap()),
            8 => ["BGRY", "BGRY", "BGRY", "BGRY", "<>=", "\r"].map(|choices| self.pick(choices)).into_iter().collect(),
            _ => ["1234:", "BGRY"].map(|choices| self.pick(choices)).into_iter().collect(),
        }
    }

    /// The same, and now and then a command or any character at all.
    pub fn any_keys(&mut self) -> String {
        match self.0.u8(..16) {
            0 | 1 => self.0.choice(COMMANDS).unwrap().to_owned(),
            2 => self.0.char('\x04'..='\x7f').to_string(),
            _ => self.move_keys(),
        }
    }
}

/// Keys that take a game past its opening to a small game, where random ones would be slow to find one.
pub fn openings(game: &str) -> &'static [&'static str] {
    match game {
        "bloop" => &["14\r\x14\rL2\r ", "51\r\r\r\r\r\rN", "2:\r\r\rY\x14\rL3\r "],
        "rotate" => &["3\r"],
        "tumble" => &["ODD\r", "FREE\r"],
        "dojo" => &["7 9\r", "1\r"],
        "perlwar" => &["\r\r9 60 20\r", "A,B\r1\r2 9 3\r"],
        _ => &[""],
    }
}
