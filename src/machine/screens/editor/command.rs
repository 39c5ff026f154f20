//! What can be typed at the editor's prompt. The letters follow SOS, Stanford's editor for Teletypes.

use std::ops::RangeInclusive;

pub const MENU: [(&str, &str); 12] = [
    ("I 3", "insert before line 3"),
    ("I", "insert at the end"),
    ("3 TEXT", "replace line 3"),
    ("3", "alter line 3"),
    ("S 3/A/B", "in line 3, put B for A"),
    ("D 3-5", "delete lines 3 to 5"),
    ("P 3-5", "print them; P prints all"),
    ("F TEXT", "find; RETURN turns a page"),
    ("U", "undo"),
    ("C", "check, and list the errors"),
    ("E", "exit; Q undoes all first"),
    ("H", "help with the language"),
];

/// Lines count from 1.
#[derive(Debug, PartialEq)]
pub enum Command<'a> {
    Insert { before: usize },
    Replace(usize, &'a str),
    Alter(usize),
    Substitute { lines: RangeInclusive<usize>, old: &'a str, new: &'a str },
    Delete(RangeInclusive<usize>),
    Print(RangeInclusive<usize>),
    NextPage,
    Find(&'a str),
    Undo,
    Check,
    Exit,
    Quit,
    Help,
    Menu,
}

fn line_number(text: &str, last: usize) -> Result<usize, String> {
    match text.trim().parse() {
        Ok(number) if (1..=last).contains(&number) => Ok(number),
        _ if last == 0 => Err("There are no lines yet; I inserts some.".to_owned()),
        _ => Err(format!("Give a line's number, from 1 to {last}.")),
    }
}

fn line_range(text: &str, last: usize) -> Result<RangeInclusive<usize>, String> {
    let (from, to) = text.split_once(['-', ':', ',']).unwrap_or((text, text));
    let from = line_number(from, last)?;
    // A range may run past the end, as when one does not remember where that is.
    let to =
        if to.trim().is_empty() { last } else { line_number(to, usize::MAX).or_else(|_| line_number(to, last))? };
    if to < from { Err(format!("Line {to} comes before line {from}.")) } else { Ok(from..=to.min(last)) }
}

fn substitution(text: &str, last: usize) -> Result<Command<'_>, String> {
    let form = || "Type S, the lines if not all, and /OLD/NEW. Any other sign can stand for the slash.".to_owned();
    let (start, mark) =
        text.char_indices().find(|&(_, c)| !c.is_alphanumeric() && !" -".contains(c)).ok_or_else(form)?;
    let (old, new) =
        text[start + mark.len_utf8()..].split_once(mark).filter(|(old, _)| !old.is_empty()).ok_or_else(form)?;
    let lines = if text[..start].trim().is_empty() { 1..=last } else { line_range(&text[..start], last)? };
    Ok(Command::Substitute { lines, old, new: new.strip_suffix(mark).unwrap_or(new) })
}

impl<'a> Command<'a> {
    /// Reads a command for a text whose last line has this number.
    pub fn parse(typed: &'a str, last: usize) -> Result<Self, String> {
        let typed = typed.trim_start();
        let digits = typed.find(|c: char| !c.is_ascii_digit()).unwrap_or(typed.len());
        if digits > 0 {
            let (number, text) = typed.split_at(digits);
            return match text.strip_prefix(' ').unwrap_or(text) {
                "" => line_number(number, last).map(Self::Alter),
                text => line_number(number, last + 1).map(|number| Self::Replace(number, text)),
            };
        }
        let letters = typed.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(typed.len());
        let (word, rest) = (typed[..letters].to_ascii_lowercase(), &typed[letters..]);
        let is = |name: &str| !word.is_empty() && name.starts_with(&word);
        let bare = rest.trim().is_empty();
        Ok(match typed.trim_end() {
            "" => Self::NextPage,
            "?" => Self::Menu,
            _ if is("insert") => Self::Insert { before: if bare { last + 1 } else { line_number(rest, last + 1)? } },
            _ if is("substitute") => substitution(rest, last)?,
            _ if is("delete") => Self::Delete(line_range(rest, last)?),
            _ if is("print") => Self::Print(if bare { 1..=last } else { line_range(rest, last)? }),
            _ if is("find") && !bare => Self::Find(rest.trim()),
            _ if is("undo") && bare => Self::Undo,
            _ if is("check") && bare => Self::Check,
            _ if is("exit") && bare => Self::Exit,
            _ if is("quit") && bare => Self::Quit,
            _ if is("help") && bare => Self::Help,
            _ => return Err("That is no command. I inserts lines, E exits and ? lists the rest.".to_owned()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_with_or_without_blanks() {
        let parsed =
            ["i", "I3", "d 2-99", "p2:", "4  move", "2", "s2#a/#b#", "s/a/"].map(|typed| Command::parse(typed, 3));
        let meant = [
            Command::Insert { before: 4 },
            Command::Insert { before: 3 },
            Command::Delete(2..=3),
            Command::Print(2..=3),
            Command::Replace(4, " move"),
            Command::Alter(2),
            Command::Substitute { lines: 2..=2, old: "a/", new: "b" },
            Command::Substitute { lines: 1..=3, old: "a", new: "" },
        ];
        assert_eq!(parsed, meant.map(Ok));
    }

    #[test]
    fn a_line_of_a_program_is_not_taken_for_a_command() {
        for typed in ["scan #1", "comp 1, 2", "d", "d 3-2", "4", "5 x", "s//x", "é", "e 1", "99999999999999999999999"]
        {
            assert!(Command::parse(typed, 3).is_err(), "{typed}");
        }
    }
}
