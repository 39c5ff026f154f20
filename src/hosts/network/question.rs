//! Asking a caller what their terminal is, in capitals and with nothing but CR LF, which every terminal can show.

use super::caller::{Description, Models};
use crate::devices::tty::Model;

/// The answer that RETURN stands for, if the caller's client has reported nothing that is known.
const USUAL_MODEL: &str = "vt100";
const LONGEST_ANSWER: usize = 40;
const HELP: &str = "TYPE ITS NAME AND ITS SPEED, AS IN\r\nADM3A 1200. ANY TERMINFO NAME WILL DO,\r\nOR ONE OF THESE. DUMB SUITS ANYTHING.";
const NAMES_A_LINE: usize = 4;

/// The question, with what has been typed so far.
pub struct TypeQuestion {
    default_name: String,
    default: Model,
    typed: String,
    echoes: bool,
    after_return: bool,
}

impl TypeQuestion {
    /// Also returns what to send first.
    pub fn new(reported: Option<&str>, echoes: bool, models: &Models) -> (Self, String) {
        let known = [reported.unwrap_or(USUAL_MODEL), USUAL_MODEL]
            .into_iter()
            .find_map(|name| Some((name, models.find(name)?)));
        let (name, default) = known.expect("the usual model is built in");
        let question =
            Self { default_name: name.to_uppercase(), default, typed: String::new(), echoes, after_return: false };
        let opening = format!("\r\nBAUDCADE. ? AND RETURN EXPLAINS.{}", question.prompt());
        (question, opening)
    }

    fn prompt(&self) -> String {
        format!("\r\nTERMINAL (RETURN FOR {}): ", self.default_name)
    }

    /// Takes one byte, and adds to `reply`. Returns the answer once there is one.
    pub fn take(&mut self, byte: u8, models: &Models, reply: &mut String) -> Option<(Model, Description)> {
        // The terminal may be adding parity.
        let c = char::from(byte & 0x7f).to_ascii_uppercase();
        let was_after_return = std::mem::replace(&mut self.after_return, c == '\r');
        match c {
            '\n' if was_after_return => {}
            '\r' | '\n' => return self.answer(models, reply),
            '\x08' | '\x7f' => reply.extend(self.typed.pop().map(|_| "\x08 \x08")),
            '\x03' | '\x15' => {
                self.typed.clear();
                *reply += &self.prompt();
            }
            ' '..='~' if self.typed.len() < LONGEST_ANSWER => {
                self.typed.push(c);
                reply.extend(self.echoes.then_some(c));
            }
            _ => {}
        }
        None
    }

    fn answer(&mut self, models: &Models, reply: &mut String) -> Option<(Model, Description)> {
        *reply += "\r\n";
        let typed = std::mem::take(&mut self.typed);
        let outcome = if ["?", "HELP"].contains(&typed.trim()) { Err(help()) } else { models.describe(&typed) };
        match outcome {
            Ok(mut description) => {
                return Some((description.model.take().unwrap_or_else(|| self.default.clone()), description));
            }
            Err(text) => *reply += &(text + &self.prompt()),
        }
        None
    }
}

fn help() -> String {
    let names: Vec<String> = Model::names().map(str::to_uppercase).collect();
    names.chunks(NAMES_A_LINE).fold(HELP.to_owned(), |text, row| text + "\r\n  " + &row.join(" "))
}
