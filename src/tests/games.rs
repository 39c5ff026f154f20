//! An ordinary stretch of each game, for the tests that count a terminal's bytes.

/// The keys that open a game from the first screen, and then those of each move.
pub struct Sample {
    pub name: &'static str,
    pub opening: &'static str,
    pub moves: &'static [&'static str],
}

pub const SAMPLES: [Sample; 5] = [
    Sample {
        name: "bloop",
        opening: "2\r\rAnn\rBob\rN\x14\rSYBBBBBG 2 B\r ",
        moves: &["BBBR>\r", "BGGG<\r", "GRGY<\r", "GYRB>\r", "RYRB>\r"],
    },
    Sample { name: "rotate", opening: "9-3465\r", moves: &["A", "B", "G", "C", "E", "A", "B", "J", "P"] },
    Sample { name: "tumble", opening: "COUNTER\r", moves: &["\\", "/", "\\", "(", "/", "X", "\\", "/", "\\"] },
    Sample {
        name: "dojo",
        opening: "7 9\r",
        moves: &["G+300\r", "G+1500\r", "S", "S", "S", "G+20\r", "G+20\r", "G+20\r", "G+100\r"],
    },
    Sample { name: "perlwar", opening: "\r\r30 60 9\r CRAWLER\r", moves: &[" ", "S", "S", " ", " ", " ", " "] },
];

/// A full board of Robo Dojo, which is the busiest picture of all.
pub const CROWDED: &str = "R DOJO\r5 5\rG12000\r";

pub fn median(mut counts: Vec<usize>) -> usize {
    counts.sort_unstable();
    counts[counts.len() / 2]
}
