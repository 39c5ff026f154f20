//! A program in the making, whose jumps are fixed one at a time.
//!
//! Its parts are numbered as they are added, and a jump may lead to any part that closes no loop. Only the finished
//! program is put in order, so each one is drafted once, not once for every way to number it. The solution's own bits
//! all begin at 0, since a bit that begins at 1 is the same with its exits swapped.

use std::ops::ControlFlow;

use crate::games::tumble::rules::program::{Colour, Instruction, Memory, Program, Target};
use crate::games::tumble::rules::puzzle::Parts;

/// The bits and gear bits in the box.
pub const MAX_PARTS: usize = Parts::BOX.bits as usize + Parts::BOX.gear_bits as usize;
/// The number of destinations for a jump: the parts, the levers, the interceptors, and "undecided".
pub const PLACES: usize = MAX_PARTS + 6;

/// Where a jump leads. It is a bare byte so that the searches can index by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(u8);

impl Place {
    pub const INTERCEPTOR: Self = Self(MAX_PARTS as u8 + 2);
    pub const OPEN: Self = Self(PLACES as u8 - 1);

    pub const fn lever(colour: Colour) -> Self {
        Self(MAX_PARTS as u8 + colour as u8)
    }

    pub fn part(self) -> Option<usize> {
        (self.index() < MAX_PARTS).then_some(self.index())
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Where a jump leads from: one of a part's two exits, or one of the two entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(u8);

impl Exit {
    pub fn entry(colour: Colour) -> Self {
        Self::of(MAX_PARTS, colour == Colour::Red)
    }

    pub fn of(part: usize, bit: bool) -> Self {
        Self(2 * part as u8 + u8::from(bit))
    }

    fn part(self) -> Option<usize> {
        Place(self.0 / 2).part()
    }
}

/// The limits on the programs that one search considers.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub parts: usize,
    pub gear_bits: u8,
    pub interceptors: u8,
    pub only_lever: Option<Colour>,
    /// The number of addresses that the puzzle names, each of which needs a part. Higher addresses are interchangeable.
    pub named_bits: usize,
    pub start: Colour,
}

/// A partly built program. A jump that is not yet fixed leads to [`Place::OPEN`].
#[derive(Clone, Copy, Debug)]
pub struct Draft {
    jumps: [Place; 2 * MAX_PARTS + 2],
    addresses: [u8; MAX_PARTS],
    /// For each part, itself and all that a ball can reach from it, as a bit each.
    below: [u32; MAX_PARTS],
    /// The parts in topological order.
    order: [u8; MAX_PARTS],
    len: u8,
    /// The addresses that have a part, and those that have several, as a bit each.
    used: u32,
    shared: u32,
    /// The number of addresses so far: the named ones and the solution's own.
    memory_len: u8,
    gear_bits: u8,
}

impl Draft {
    pub fn new(budget: &Budget) -> Self {
        Self {
            jumps: [Place::OPEN; _],
            addresses: [0; _],
            below: std::array::from_fn(|part| 1 << part),
            order: [0; _],
            len: 0,
            used: 0,
            shared: 0,
            memory_len: budget.named_bits as u8,
            gear_bits: 0,
        }
    }

    /// A program without gear bits as a draft, with room made for a new `address`. The jumps in `open` are not fixed:
    /// it has a bit for each exit of each instruction, and then one for each entry.
    pub fn reopened(program: &Program, address: usize, open: u64, budget: &Budget) -> Self {
        let mut draft = Self::new(budget);
        let entries = Colour::BOTH.map(|colour| (Exit::entry(colour), program.entry(colour)));
        let mut jumps = Vec::new();
        for (part, instruction) in program.instructions().iter().enumerate() {
            draft.add_part(instruction.address + u8::from(usize::from(instruction.address) >= address));
            jumps.extend([false, true].map(|bit| (Exit::of(part, bit), instruction.jumps[usize::from(bit)])));
        }
        for (_, (exit, target)) in
            jumps.into_iter().chain(entries).enumerate().filter(|(index, _)| open >> index & 1 == 0)
        {
            draft.jumps[usize::from(exit.0)] = match target {
                Target::Instruction(part) => Place(part),
                Target::Lever(colour) => Place::lever(colour),
                Target::Interceptor(number) => Place(Place::INTERCEPTOR.0 + number),
            };
            draft = draft.settled(exit);
        }
        draft
    }

    pub fn jump(&self, exit: Exit) -> Place {
        self.jumps[usize::from(exit.0)]
    }

    pub fn address(&self, part: usize) -> u8 {
        self.addresses[part]
    }

    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.order[..self.len.into()].iter().map(|&part| part.into())
    }

    pub fn first_open_exit(&self) -> Option<Exit> {
        let exits = Colour::BOTH.map(Exit::entry).into_iter().chain((0..2 * self.len).map(Exit));
        exits.into_iter().find(|&exit| self.jump(exit) == Place::OPEN)
    }

    /// How many parts the finished program has, with those of named bits that no ball reaches.
    pub fn parts(&self) -> usize {
        usize::from(self.len + self.memory_len) - self.used.count_ones() as usize
    }

    /// Visits each way to fix an open exit. To be worked on further, a visited draft must be [`Self::settled`].
    #[inline]
    pub fn each_choice<B>(
        &self,
        exit: Exit,
        budget: &Budget,
        mut visit: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut places = 0;
        for colour in Colour::BOTH.into_iter().filter(|&colour| budget.only_lever.is_none_or(|only| only == colour)) {
            places |= 1 << Place::lever(colour).0;
        }
        places |= ((1u32 << budget.interceptors) - 1) << Place::INTERCEPTOR.0;
        let own_bit = exit.part().map_or(0, |part| 1 << part);
        for (part, below) in self.below[..self.len.into()].iter().enumerate() {
            places |= u32::from(below & own_bit == 0) << part;
        }
        // A bit that nothing reads and whose exits agree could be left out, so no smallest program has one.
        if exit.part().is_some_and(|part| budget.gear_bits < 2 && usize::from(self.address(part)) >= budget.named_bits)
        {
            places &= !(1 << self.jump(Exit(exit.0 ^ 1)).0);
        }

        let mut next = *self;
        // Try levers and interceptors first, so that of two solutions the one with the shorter paths is found.
        for place in ones(places.rotate_right(MAX_PARTS as u32)) {
            next.jumps[usize::from(exit.0)] = Place((place + MAX_PARTS as u8) % 32);
            visit(&next)?;
        }
        for address in self.addresses_for_new_part(budget) {
            visit(&self.with_new_part(exit, address))?;
        }
        ControlFlow::Continue(())
    }

    fn addresses_for_new_part(&self, budget: &Budget) -> impl Iterator<Item = u8> + use<> {
        let unplaced = !self.used & ((1 << budget.named_bits) - 1);
        let (own, coupled) = match budget.gear_bits - self.gear_bits {
            _ if self.parts() == budget.parts => (0, 0),
            0 => (1 << self.memory_len, 0),
            1 => (1 << self.memory_len, self.shared),
            _ => (1 << self.memory_len, self.used),
        };
        ones(unplaced | own).chain(ones(coupled))
    }

    fn with_new_part(mut self, exit: Exit, address: u8) -> Self {
        self.jumps[usize::from(exit.0)] = Place(self.len);
        self.add_part(address);
        self
    }

    fn add_part(&mut self, address: u8) {
        let bit = 1 << address;
        if self.used & bit != 0 {
            self.gear_bits += if self.shared & bit == 0 { 2 } else { 1 };
            self.shared |= bit;
        }
        self.used |= bit;
        self.memory_len = self.memory_len.max(address + 1);
        self.addresses[usize::from(self.len)] = address;
        self.order[usize::from(self.len)] = self.len;
        self.len += 1;
    }

    /// Updates `below` and `order` for the jump just fixed at `exit`. This is a separate step because most choices fail
    /// before they need it.
    #[inline]
    pub fn settled(&self, exit: Exit) -> Self {
        let mut next = *self;
        if let (Some(from), Some(to)) = (exit.part(), self.jump(exit).part()) {
            let gained = self.below[to];
            for below in &mut next.below {
                *below |= if *below >> from & 1 == 1 { gained } else { 0 };
            }
            // The newly reachable parts move to the end, keeping their order.
            let mut ends = [0, usize::from(self.len) - gained.count_ones() as usize];
            for part in self.order() {
                let end = &mut ends[(gained >> part & 1) as usize];
                next.order[*end] = part as u8;
                *end += 1;
            }
        }
        next
    }

    /// The program, in which a jump that is still open leads to a lever.
    pub fn finish(&self, budget: &Budget) -> Program {
        let mut draft = *self;
        for address in ones(!self.used & ((1 << budget.named_bits) - 1)) {
            draft.addresses[usize::from(draft.len)] = address;
            draft.len += 1;
        }
        let len = usize::from(draft.len);

        // Where there is a choice the lower address comes first, as it does on a board.
        let mut waiting = (1u32 << len) - 1;
        let mut order = [0; MAX_PARTS];
        let mut numbers = [0; MAX_PARTS];
        for (number, slot) in order[..len].iter_mut().enumerate() {
            let blocked = ones(waiting).fold(0, |all, part| all | draft.below[usize::from(part)] & !(1 << part));
            let part = ones(waiting & !blocked).min_by_key(|&part| draft.address(part.into())).expect("no loops");
            *slot = usize::from(part);
            numbers[usize::from(part)] = number as u8;
            waiting &= !(1 << part);
        }

        let target = |exit| match draft.jump(exit) {
            Place::OPEN => Target::Lever(budget.only_lever.unwrap_or(budget.start)),
            place if place.0 >= Place::INTERCEPTOR.0 => Target::Interceptor(place.0 - Place::INTERCEPTOR.0),
            place => match place.part() {
                Some(part) => Target::Instruction(numbers[part]),
                None => Target::Lever(Colour::BOTH[place.index() - MAX_PARTS]),
            },
        };
        let mut renamed = [None; MAX_PARTS];
        let mut own = budget.named_bits as u8..;
        let instructions = order[..len].iter().map(|&part| {
            let mut address = draft.address(part);
            if usize::from(address) >= budget.named_bits {
                address = *renamed[usize::from(address)].get_or_insert_with(|| own.next().unwrap_or_default());
            }
            Instruction { address, jumps: [false, true].map(|bit| target(Exit::of(part, bit))) }
        });
        let entries = Colour::BOTH.map(Exit::entry).map(target);
        let memory = Memory::new(0, self.memory_len.into());
        Program::new(budget.start, entries, memory, instructions.collect()).expect("the parts are in order")
    }
}

/// The places of the set bits, lowest first.
fn ones(mut bits: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
