//! Pruning by counting balls, for drafts without gear bits.
//!
//! A bit deals its balls to its exits in turn, whatever their order. So the numbers of balls that enter during some
//! stretch of a run give the least that must come down each fixed jump, and fixing more jumps can only add to that.
//! If more reach a lever than the wanted output allows, the draft is hopeless, long before those balls are tried.

use std::array::from_fn;
use std::cmp::Reverse;

use super::draft::{Draft, Exit, MAX_PARTS, PLACES, Place};
use crate::games::tumble::rules::program::Colour;
use crate::games::tumble::rules::puzzle::Case;

/// The number of windows counted in parallel, in one or two vector registers.
const LANES: usize = 32;
/// The most balls in a window. Longer windows prune little, and the counts must fit in a byte.
const LONGEST: usize = 64;
/// How many of the longest cases supply windows. The limit keeps the preparation short.
const LONGEST_CASES: usize = 8;

type Counts = [u8; LANES];

/// A stretch of consecutive balls in one case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    /// The named bits, if the window begins with its case. Later on, a bit may point either way.
    memory: Option<u64>,
    /// How many are of each colour, and how many trip each lever.
    entering: [u8; 2],
    leaving: [u8; 2],
}

/// The chosen windows, arranged with one in each vector lane.
pub struct Windows {
    entering: [Counts; 2],
    leaving: [Counts; 2],
    /// For each address and exit, 1 where that exit is known to get the first ball.
    head_start: [[Counts; 2]; MAX_PARTS],
}

impl Windows {
    /// Chooses the windows that prune best, or `None` if the cases' outputs give none. `cases` must be sorted shortest
    /// first.
    pub fn new(cases: &[Case]) -> Option<Self> {
        let with_outputs = cases.iter().filter(|case| case.wanted.output.is_some());
        let mut all: Vec<Window> = with_outputs.rev().take(LONGEST_CASES).flat_map(windows).collect();
        // The more balls a window keeps away from one of the levers, the better it prunes.
        all.sort_by_cached_key(|&window| {
            let [blue, red] = window.leaving.map(u32::from);
            (Reverse(1000 * (blue + red) / (blue.min(red) + 1)), window)
        });
        all.dedup();
        let mut chosen: Vec<Window> = Vec::new();
        // Windows from the start of a case and from its middle catch different faults. Half of each was quickest on
        // long sequences.
        for (from_start, full) in [(false, LANES / 2), (true, LANES)] {
            for window in all.iter().filter(|window| window.memory.is_some() == from_start) {
                if chosen.len() < full && !chosen.iter().any(|other| other.implies(window)) {
                    chosen.push(*window);
                }
            }
        }
        let lanes = |count: &dyn Fn(&Window) -> u8| from_fn(|lane| chosen.get(lane).map_or(0, count));
        let first_takes =
            |address: usize, exit| lanes(&|it| it.memory.is_some_and(|bits| bits >> address & 1 != exit).into());
        (!chosen.is_empty()).then(|| Self {
            entering: from_fn(|colour| lanes(&|window| window.entering[colour])),
            leaving: from_fn(|colour| lanes(&|window| window.leaving[colour])),
            head_start: from_fn(|address| [0, 1].map(|exit| first_takes(address, exit))),
        })
    }

    /// Whether the draft sends too many balls to a lever, however it is finished.
    #[inline]
    pub fn overflow(&self, draft: &Draft) -> bool {
        let mut flows = [[0u8; LANES]; PLACES];
        let add = |sum: &mut Counts, more: Counts| *sum = from_fn(|lane| sum[lane].wrapping_add(more[lane]));
        for colour in Colour::BOTH {
            add(&mut flows[draft.jump(Exit::entry(colour)).index()], self.entering[colour as usize]);
        }
        for part in draft.order() {
            let flow = flows[part];
            let head_start = &self.head_start[usize::from(draft.address(part))];
            for bit in [false, true] {
                let share = from_fn(|lane| flow[lane].wrapping_add(head_start[usize::from(bit)][lane]) / 2);
                add(&mut flows[draft.jump(Exit::of(part, bit)).index()], share);
            }
        }
        let excess = |colour: Colour, lane: usize| {
            flows[Place::lever(colour).index()][lane].saturating_sub(self.leaving[colour as usize][lane])
        };
        let caught = &flows[Place::INTERCEPTOR.index()];
        from_fn(|lane| excess(Colour::Blue, lane) | excess(Colour::Red, lane) | caught[lane]) != [0; LANES]
    }
}

impl Window {
    /// Whether this window makes `other` redundant: it has at least as many balls, and allows no more at the lever
    /// where `other` allows fewest.
    fn implies(&self, other: &Self) -> bool {
        let tight = usize::from(other.leaving[1] < other.leaving[0]);
        self.memory == other.memory
            && (0..2).all(|colour| self.entering[colour] >= other.entering[colour])
            && self.leaving[tight] <= other.leaving[tight]
    }
}

/// The windows of a case. Each ball trips the lever of the next, so the last one is in none.
fn windows(case: &Case) -> Vec<Window> {
    let balls: Vec<Colour> = case.wanted.output.iter().flat_map(|output| output.iter()).collect();
    let mut windows = Vec::new();
    for first in 0..balls.len() {
        let mut window =
            Window { memory: (first == 0).then_some(case.before.bits()), entering: [0; 2], leaving: [0; 2] };
        for pair in balls[first..].windows(2).take(LONGEST) {
            window.entering[pair[0] as usize] += 1;
            window.leaving[pair[1] as usize] += 1;
            windows.push(window);
        }
    }
    windows
}
