//! A plain stepper that gives every bot its turn in every step: the oracle of the tests and the benchmark's baseline.
//!
//! It shares only the compiler with the engine, and reads each instruction back from its canonical text.

use super::dojo::{Heading, Program, Ruleset, Start};

const SIDE: usize = 16;
const CLOCKWISE: [Heading; 4] = [Heading::North, Heading::East, Heading::South, Heading::West];

#[derive(Clone, Copy)]
enum Property {
    Active,
    Banks,
    Set,
    Mobile,
}

#[derive(Clone, Copy)]
enum Value {
    Number(i16),
    Register(u8),
    Own(Property),
    Remote(Property),
}

#[derive(Clone, Copy)]
enum Action {
    Add(Value, Value),
    Sub(Value, Value),
    Set(Value, Value),
    Comp(Value, Value),
    Jump(Value),
    Bjump(Value, Value),
    Move,
    Turn(Value),
    Scan(Value),
    Tapout,
    Trans(Value, Value),
    Create(Value, Value, Value),
}

#[derive(Clone, Copy)]
pub struct Instruction {
    action: Action,
    fixed_cycles: i32,
}

pub fn decode(program: &Program) -> Vec<Vec<Instruction>> {
    let banks = program.banks().iter();
    banks.map(|bank| bank.instructions().iter().map(|compiled| parse(&compiled.to_string())).collect()).collect()
}

fn parse(text: &str) -> Instruction {
    let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let value = |index: usize| {
        let property = match &words[index][1..] {
            "active" => Property::Active,
            "banks" => Property::Banks,
            "instrset" => Property::Set,
            "mobile" => Property::Mobile,
            "fields" => return Value::Number(SIDE as i16),
            number if words[index].starts_with('#') => return Value::Register(number.parse::<u8>().unwrap() - 1),
            _ => return Value::Number(words[index].parse().unwrap()),
        };
        if words[index].starts_with('%') { Value::Remote(property) } else { Value::Own(property) }
    };
    let (action, cycles) = match words[0] {
        "add" => (Action::Add(value(1), value(2)), 6),
        "sub" => (Action::Sub(value(1), value(2)), 6),
        "set" => (Action::Set(value(1), value(2)), 5),
        "comp" => (Action::Comp(value(1), value(2)), 3),
        "jump" => (Action::Jump(value(1)), 2),
        "bjump" => (Action::Bjump(value(1), value(2)), 5),
        "move" => (Action::Move, 18),
        "turn" => (Action::Turn(value(1)), 5),
        "scan" => (Action::Scan(value(1)), 6),
        "tapout" => (Action::Tapout, 1),
        "trans" => (Action::Trans(value(1), value(2)), 5),
        "create" => (Action::Create(value(1), value(2), value(3)), 0),
        other => panic!("{other} is not an instruction"),
    };
    Instruction { action, fixed_cycles: cycles + 8 * text.matches('%').count() as i32 }
}

#[derive(Clone, Copy, Default)]
pub struct Bank<'a> {
    code: &'a [Instruction],
    /// The team and the bank's number.
    origin: Option<(u8, u8)>,
}

#[derive(Default)]
struct Bot<'a> {
    id: u64,
    team: usize,
    row: usize,
    column: usize,
    heading: usize,
    active: i16,
    set: i16,
    mobile: i16,
    registers: [i16; 20],
    banks: Vec<Bank<'a>>,
    /// The code of the current bank, kept at hand because every turn looks at it.
    code: &'a [Instruction],
    bank: usize,
    position: usize,
    spent: i32,
    due: i32,
    gone: bool,
}

impl<'a> Bot<'a> {
    fn instruction(&self) -> Option<&'a Instruction> {
        self.code.get(self.position)
    }

    fn point_at(&mut self, bank: usize, position: usize) {
        (self.bank, self.position) = (bank, position);
        self.code = self.banks.get(bank).map_or(&[], |bank| bank.code);
    }

    fn ahead(&self) -> (usize, usize) {
        let (down, right) = [(SIDE - 1, 0), (0, 1), (1, 0), (0, SIDE - 1)][self.heading];
        ((self.row + down) % SIDE, (self.column + right) % SIDE)
    }

    fn property(&self, property: Property) -> i16 {
        match property {
            Property::Active => self.active,
            Property::Banks => self.banks.len() as i16,
            Property::Set => self.set,
            Property::Mobile => self.mobile,
        }
    }
}

/// Counts from 0 in place of 1. Anything below 1 becomes too large to be found.
fn index(number: i16) -> usize {
    (number as usize).wrapping_sub(1)
}

pub struct Plain<'a> {
    pub step: u32,
    bots: Vec<Bot<'a>>,
    grid: [[Option<u16>; SIDE]; SIDE],
    manual: bool,
    teams: usize,
    births: u64,
    anyone_gone: bool,
    decided: bool,
}

impl<'a> Plain<'a> {
    pub fn new(programs: &[&'a [Vec<Instruction>]], starts: &[Start], rules: Ruleset) -> Self {
        let (manual, teams, grid) = (rules == Ruleset::Manual, programs.len(), Default::default());
        let mut plain =
            Self { step: 0, bots: Vec::new(), grid, manual, teams, births: 0, anyone_gone: false, decided: false };
        for (team, (program, start)) in programs.iter().zip(starts).enumerate() {
            let banks = program.iter().zip(1..).map(|(code, bank)| Bank { code, origin: Some((team as u8, bank)) });
            let heading = CLOCKWISE.iter().position(|&heading| heading == start.heading()).unwrap();
            let (row, column, banks) = (start.row().into(), start.column().into(), banks.collect());
            plain.add(Bot { team, row, column, heading, active: 1, set: 2, mobile: 1, banks, ..Bot::default() });
        }
        plain
    }

    pub fn run_to(&mut self, step: u32) {
        while self.step < step && !self.decided {
            self.step += 1;
            (0..self.bots.len()).for_each(|me| self.turn(me));
            if std::mem::take(&mut self.anyone_gone) {
                self.bots.retain(|bot| !bot.gone);
                for (me, bot) in self.bots.iter().enumerate() {
                    self.grid[bot.row][bot.column] = Some(me as u16);
                }
                self.decided = self.teams > 1 && self.bots.iter().all(|bot| bot.team == self.bots[0].team);
            }
        }
    }

    fn add(&mut self, bot: Bot<'a>) {
        self.births += 1;
        self.grid[bot.row][bot.column] = Some(self.bots.len() as u16);
        self.bots.push(Bot { id: self.births, spent: 1, code: bot.banks[0].code, ..bot });
    }

    fn remove(&mut self, me: usize) {
        let bot = &mut self.bots[me];
        (bot.gone, self.anyone_gone, self.grid[bot.row][bot.column]) = (true, true, None);
    }

    fn turn(&mut self, me: usize) {
        let bot = &mut self.bots[me];
        if bot.active < 1 {
            return;
        }
        let Some(instruction) = bot.instruction() else { return self.load(me) };
        if bot.spent >= bot.due {
            self.bots[me].due = self.cost(me, instruction);
        }
        let bot = &mut self.bots[me];
        if bot.spent < bot.due {
            bot.spent += 1;
        } else if self.execute(me, instruction.action).is_some() {
            self.bots[me].spent = 1;
            self.load(me);
        } else {
            self.remove(me);
        }
    }

    /// Reboots if need be, and sets the deadline.
    fn load(&mut self, me: usize) {
        let bot = &mut self.bots[me];
        if bot.instruction().is_none() {
            bot.point_at(0, 0);
        }
        match bot.instruction() {
            Some(instruction) => self.bots[me].due = self.cost(me, instruction),
            None => self.remove(me),
        }
    }

    fn front(&self, me: usize) -> Option<usize> {
        let (row, column) = self.bots[me].ahead();
        self.grid[row][column].map(usize::from)
    }

    fn read(&self, me: usize, value: Value) -> i16 {
        match value {
            Value::Number(number) => number,
            Value::Register(register) => self.bots[me].registers[usize::from(register)],
            Value::Own(property) => self.bots[me].property(property),
            Value::Remote(property) => self.front(me).map_or(0, |other| self.bots[other].property(property)),
        }
    }

    fn write(&mut self, me: usize, target: Value, value: i16) {
        match target {
            Value::Register(register) => self.bots[me].registers[usize::from(register)] = value,
            Value::Remote(_) => self.front(me).into_iter().for_each(|other| self.bots[other].active = value),
            _ => self.bots[me].active = value,
        }
    }

    fn cost(&self, me: usize, instruction: &Instruction) -> i32 {
        match instruction.action {
            Action::Trans(from, _) => {
                let sent = self.bots[me].banks.get(index(self.read(me, from))).map_or(0, |bank| bank.code.len());
                instruction.fixed_cycles + 3 * sent as i32
            }
            Action::Create(set, banks, mobile) => {
                let [set, banks, mobile] = [set, banks, mobile].map(|value| i32::from(self.read(me, value)));
                let factor = if mobile == 1 || (mobile > 1 && !self.manual) { 2 } else { 1 };
                let extra = if set == 1 || set == 2 { 40 * set } else { 0 };
                let cycles = ((50 + 20 * banks) * factor + extra + instruction.fixed_cycles).max(1);
                if self.manual { cycles } else { cycles.min(1500) }
            }
            _ => instruction.fixed_cycles,
        }
    }

    /// Gives nothing if the bot taps out.
    fn execute(&mut self, me: usize, action: Action) -> Option<()> {
        let mut distance = 1;
        match action {
            Action::Add(a, b) => self.write(me, a, self.read(me, a).wrapping_add(self.read(me, b))),
            Action::Sub(a, b) => self.write(me, a, self.read(me, a).wrapping_sub(self.read(me, b))),
            Action::Set(a, b) => self.write(me, a, self.read(me, b)),
            Action::Comp(a, b) => distance += isize::from(self.read(me, a) == self.read(me, b)),
            Action::Jump(a) => distance = self.read(me, a).into(),
            Action::Bjump(bank, position) => {
                let (bank, position) = (index(self.read(me, bank)), index(self.read(me, position)));
                self.bots[me].point_at(bank, position);
                return (bank < 50 || !self.manual).then_some(());
            }
            Action::Turn(side) => {
                self.bots[me].heading = (self.bots[me].heading + if self.read(me, side) == 0 { 3 } else { 1 }) % 4;
            }
            Action::Move if self.bots[me].mobile == 0 => return None,
            Action::Move => {
                let bot = &mut self.bots[me];
                let (row, column) = bot.ahead();
                if self.grid[row][column].is_none() {
                    self.grid[row][column] = self.grid[bot.row][bot.column].take();
                    (bot.row, bot.column) = (row, column);
                }
            }
            Action::Scan(_) if self.bots[me].set == 0 => (!self.manual).then_some(())?,
            Action::Scan(a) => {
                let friend = self.front(me).map(|other| self.bots[other].team == self.bots[me].team);
                self.write(me, a, friend.map_or(0, |friend| 1 + i16::from(friend)));
            }
            Action::Tapout => return None,
            Action::Trans(..) if self.bots[me].set == 0 => return None,
            Action::Trans(from, to) => {
                let (bank, to) = (*self.bots[me].banks.get(index(self.read(me, from)))?, index(self.read(me, to)));
                if let Some(other) = self.front(me).map(|at| &mut self.bots[at]).filter(|bot| to < bot.banks.len()) {
                    other.banks[to] = bank;
                    other.point_at(other.bank, other.position);
                }
            }
            Action::Create(set, banks, mobile) => self.create(me, [set, banks, mobile].map(|v| self.read(me, v)))?,
        }
        self.bots[me].position = self.bots[me].position.wrapping_add_signed(distance);
        Some(())
    }

    fn create(&mut self, me: usize, [set, banks, mobile]: [i16; 3]) -> Option<()> {
        let parent = &self.bots[me];
        (parent.set == 2 && matches!((set, banks, mobile), (0..=2, 1..=50, 0..=1))).then_some(())?;
        if self.front(me).is_none() {
            let (team, heading, (row, column)) = (parent.team, parent.heading, parent.ahead());
            let banks = vec![Bank::default(); banks as usize];
            self.add(Bot { team, row, column, heading, set, mobile, banks, ..Bot::default() });
        }
        Some(())
    }

    /// The whole state of each bot, oldest first, in the form that `describe` gives for the engine's.
    pub fn describe(&self) -> Vec<String> {
        let describe = |(me, bot): (usize, &Bot)| {
            let left = bot.instruction().map_or(0, |at| (self.cost(me, at).max(bot.due) - bot.spent).max(0)) + 1;
            let place = (bot.id, bot.team, bot.row, bot.column, CLOCKWISE[bot.heading]);
            let state = (bot.active, bot.set, bot.mobile, bot.bank + 1, bot.position + 1, left);
            let banks: Vec<_> = bot.banks.iter().map(|bank| (bank.origin, bank.code.len())).collect();
            format!("{place:?} {state:?} {:?} {banks:?}", bot.registers)
        };
        self.bots.iter().enumerate().map(describe).collect()
    }
}

pub fn describe(bout: &super::dojo::Bout) -> Vec<String> {
    let describe = |bot: super::dojo::BotView| {
        let place = (bot.id(), bot.team(), bot.row(), bot.column(), bot.heading());
        let (set, mobile, at) = (bot.instruction_set() as i16, i16::from(bot.is_mobile()), bot.pointer());
        let state = (bot.active(), set, mobile, at.bank, at.position, bot.cycles_left());
        let banks = bot.banks().map(|bank| (bank.origin.map(|from| (from.team, from.bank)), bank.instructions.len()));
        format!("{place:?} {state:?} {:?} {:?}", bot.registers(), banks.collect::<Vec<_>>())
    };
    bout.bots().map(describe).collect()
}
