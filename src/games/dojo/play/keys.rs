//! What each key does in the arena, and the answers to the questions that some of them ask.

use super::{Arena, Question, SPEEDS, Stage, Tally, Wish};
use crate::machine::Events;

const MENU: [(&str, &str); 18] = [
    ("SPACE", "run, or pause"),
    ("+ -", "faster, slower"),
    ("S ×", "one step"),
    ("B ÷", "one step back"),
    ("G =", "go to a step"),
    ("V", "on a Teletype, the board"),
    ("P", "how often paper gets it"),
    ("R A", "restart; again elsewhere"),
    ("O", "other bots"),
    ("D", "debug a bot"),
    ("< >", "an older bot, a younger"),
    ("N", "its next instruction"),
    ("I", "all about it"),
    ("K", "set or clear a breakpoint"),
    ("W", "why bots tapped out"),
    ("L", "the log of events"),
    ("E", "edit a bot"),
    ("T", "a tournament of these bots"),
];

impl Arena {
    pub(super) fn press(&mut self, key: char, events: &mut Events) -> Option<Wish> {
        let (step, was_running) = (self.bout().step(), self.stage == Stage::Running);
        if was_running && !"+-".contains(key) {
            self.pause(events);
        }
        match key {
            ' ' if was_running => {}
            '+' | '-' => {
                self.speed = self.speed.saturating_add_signed(if key == '+' { 1 } else { -1 }).min(SPEEDS.len() - 1);
                events.say(format!("{} steps a second.", SPEEDS[self.speed]));
            }
            ' ' | 'S' | '×' | '*' | '→' | 'N' if self.bout().is_over() => events.refuse("The bout is over."),
            ' ' => (self.stage, self.tally) = (Stage::Running, Tally::after(step)),
            'S' | '×' | '*' | '→' => self.creep(step + 1, |_| false, events),
            'B' | '÷' | '/' | '←' if step == 0 => events.refuse("This is the first step."),
            'B' | '÷' | '/' | '←' => {
                self.timeline.go_to(step - 1);
                self.note_stop();
                events.narrate(self.progress());
            }
            'N' => self.run_to_next_instruction(events),
            '&' if self.history.next().is_none() => events.refuse("There is nothing to replay."),
            '&' => {
                self.history.forward();
                self.follow_history();
                events.narrate(self.describe());
            }
            'G' | '=' => self.stage = Stage::Asking(Question::Step),
            'P' => self.stage = Stage::Asking(Question::PaperSteps),
            'D' => self.stage = Stage::Asking(Question::Bot),
            'K' => self.stage = Stage::Asking(Question::Breakpoint),
            'E' => self.stage = Stage::Asking(Question::Edit),
            '<' | ',' | '↑' => self.select_neighbour(false, events),
            '>' | '.' | '↓' => self.select_neighbour(true, events),
            'I' => self.tell_all_about_bot(events),
            'W' => self.tell_happenings(self.timeline.tap_outs(), "No bot has tapped out.", events),
            'L' => self.tell_happenings(self.timeline.log.iter().rev(), "Nothing has happened lately.", events),
            'V' => events.narrate(self.describe()),
            'T' if self.card.bots.len() < 2 => events.refuse("A tournament needs two bots or more."),
            'T' => self.stage = Stage::Tournament,
            'R' | 'A' => return Some(Wish::Restart { elsewhere: key == 'A' }),
            'O' => return Some(Wish::OtherBots),
            '?' => events.menu(&MENU),
            _ => events.refuse("? lists the keys."),
        }
        None
    }

    pub(super) fn answer(
        &mut self,
        question: Question,
        line: &str,
        events: &mut Events,
    ) -> Result<Option<Wish>, String> {
        match question {
            Question::Bot => self.select(line, events)?,
            _ if line.is_empty() => {}
            Question::Edit => return Ok(Some(Wish::Edit(line.to_owned()))),
            Question::Breakpoint => self.toggle_breakpoint(line, events)?,
            Question::PaperSteps => {
                self.paper_steps = line.parse().ok().filter(|&steps| steps >= 100).ok_or("Give 100 steps or more.")?;
            }
            Question::Step => {
                let from = if line.starts_with(['+', '-']) { self.bout().step() } else { 0 };
                let steps = line.replace(',', "").parse().ok().or(line.eq_ignore_ascii_case("END").then_some(i64::MAX));
                let step = steps.ok_or("Give a step's number, such as 500.")?.saturating_add(from.into());
                self.timeline.go_to(step.clamp(0, self.card.limit.into()) as u32);
                self.note_stop();
                events.narrate(self.describe());
                self.announce_any_end(events);
            }
        }
        Ok(None)
    }
}
