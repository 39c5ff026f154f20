//! Calls and replies as bytes. A field is a big-endian 32-bit length and then that many bytes, and a message is one
//! field that holds others.
//!
//! A call is the seed, a byte that says whether all is ASCII, and fields for the numbers, the texts, the arrays, the code
//! and each element of the list. A reply begins with its kind:
//!
//! - `returned` has the value, `$_`, the texts and the list.
//! - `briefly` stops after the list's first element, because the others are unchanged.
//! - `resized` adds the elements that negative indices reach, because the list's length has changed.
//! - `died` and `forbidden` have a message.

use crate::services::perl::{Call, Crash, LONGEST_TEXT, Returned, abridged, clipped};

const LENGTH_BYTES: usize = 4;
/// The most bytes in one character. Perl's extended UTF-8 encodes code points far beyond Unicode's.
const WIDEST_CHARACTER_BYTES: usize = 13;
const LONGEST_REASON: usize = 100;

pub fn encode(call: &Call) -> Vec<u8> {
    let mut numbers = Vec::new();
    for (name, value) in &call.numbers {
        push_field(&mut numbers, name.as_bytes());
        numbers.extend(value.to_be_bytes());
    }
    let texts = fields(call.texts.iter().flat_map(|&(name, text)| [name, text]));
    let arrays = fields(call.arrays.iter().flat_map(|(name, elements)| [name.as_bytes().to_vec(), fields(elements)]));
    // An empty list is sent as one empty element, since `$_` must have an element to refer to.
    let list = || [call.code].into_iter().chain(call.list.iter().copied()).chain(call.list.is_empty().then_some(""));
    let elements = call.arrays.iter().flat_map(|(_, elements)| elements.iter().copied());
    let mut body = call.rand_seed.to_be_bytes().to_vec();
    body.push(list().chain(elements).all(str::is_ascii).into());
    body.extend(fields([numbers, texts, arrays]));
    body.extend(fields(list()));
    fields([body])
}

fn push_field(message: &mut Vec<u8>, field: &[u8]) {
    message.extend((field.len() as u32).to_be_bytes());
    message.extend(field);
}

fn fields(contents: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    contents.into_iter().for_each(|field| push_field(&mut bytes, field.as_ref()));
    bytes
}

/// The size in bytes of the largest valid reply to this call.
pub fn largest_reply(call: &Call) -> usize {
    (2 * call.list.len() + call.texts.len() + 4) * (LENGTH_BYTES + LONGEST_TEXT * WIDEST_CHARACTER_BYTES)
}

/// The first field and what follows it, once all of the field is there.
pub fn split_field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk::<LENGTH_BYTES>()?;
    rest.split_at_checked(u32::from_be_bytes(*length) as usize)
}

/// Decodes a reply. It is untrusted, since a snippet that escaped the operation mask could have written anything.
pub fn decode(mut body: &[u8], call: &Call) -> Result<Returned, Crash> {
    let mut next = || {
        let (field, rest) = split_field(body).ok_or(Crash::Breakdown)?;
        body = rest;
        Ok(clipped(&String::from_utf8_lossy(field), LONGEST_TEXT).to_owned())
    };
    match next()?.as_str() {
        kind @ ("returned" | "briefly" | "resized") => {
            let value = next()?;
            let topic = next()?;
            let texts = call.texts.iter().map(|_| next()).collect::<Result<_, _>>()?;
            let element = |(index, before): (usize, &&str)| {
                if kind != "briefly" || index == 0 { next() } else { Ok(clipped(before, LONGEST_TEXT).to_owned()) }
            };
            let list = call.list.iter().enumerate().map(element).collect::<Result<_, _>>()?;
            let end = call.list.iter().skip(1).filter(|_| kind == "resized");
            Ok(Returned { value, topic, list, list_end: end.map(|_| next()).collect::<Result<_, _>>()?, texts })
        }
        "died" => Err(Crash::Died(tidied(&next()?))),
        "forbidden" => Err(Crash::Forbidden(match tidied(&next()?) {
            operation if operation == "require" => way_of_loading(call.code).to_owned(),
            operation => operation,
        })),
        _ => Err(Crash::Breakdown),
    }
}

/// Perl reports every attempt to load a module as `require`. This names what the code itself says.
fn way_of_loading(code: &str) -> &'static str {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let find = |keyword: &str, takes_name: bool| {
        code.match_indices(keyword).map(|(at, _)| at).find(|&at| {
            let rest = &code[at + keyword.len()..];
            !code[..at].ends_with(|c| is_word(c) || "$@%&".contains(c))
                && !rest.starts_with(is_word)
                && (!takes_name || rest.trim_start().starts_with(is_word))
        })
    };
    let (by_require, by_use, by_no) = (find("require", false), find("use", true), find("no", true));
    match [(by_require, "require"), (by_use, "use")].into_iter().filter(|(at, _)| at.is_some()).min() {
        Some((_, keyword)) => keyword,
        None if by_no.is_some() => "no, like use,",
        None => "loading a module",
    }
}

/// The first error in a Perl message, without each ` at (eval 7) line 1`. Line numbers other than 1 are kept.
fn tidied(message: &str) -> String {
    let mut lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut line = lines.next().unwrap_or("died").to_owned();
    // A syntax error quotes the nearby code, which may span several lines.
    while line.split_once(", near \"").is_some_and(|(_, code)| !code.ends_with('"'))
        && let Some(more) = lines.next()
    {
        line = format!("{line} {more}");
    }
    let mut parts = line.split(" at (eval ");
    let mut tidy = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let place_and_rest = part.split_once(") line ").map_or(part, |(_, rest)| rest);
        let rest = place_and_rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &place_and_rest[..place_and_rest.len() - rest.len()];
        if !["", "1"].contains(&number) {
            tidy = format!("{tidy} at line {number}");
        }
        tidy.push_str(if rest == "." { "" } else { rest });
    }
    abridged(&tidy, LONGEST_REASON)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_loses_its_place_and_its_later_lines() {
        assert_eq!(tidied("Illegal division by zero at (eval 12) line 1.\n"), "Illegal division by zero");
        assert_eq!(
            tidied("syntax error at (eval 3) line 2, near \"1 1\"\nmore"),
            "syntax error at line 2, near \"1 1\""
        );
        assert_eq!(tidied("syntax error at (eval 3) line 1, near \"1\n1\"\nmore"), "syntax error, near \"1 1\"");
        assert_eq!(tidied("\n"), "died");
        assert_eq!(tidied(&"é".repeat(500)).chars().count(), LONGEST_REASON);
    }

    #[test]
    fn a_reply_that_is_cut_short_or_unknown_is_a_breakdown() {
        let body = fields([&b"returned"[..], b"1", b"\xff", &[b'x'; 5000]]);
        let call = Call { list: vec![""], ..Call::new("") };
        let list = vec!["x".repeat(LONGEST_TEXT)];
        let returned = Returned { value: "1".into(), topic: "\u{fffd}".into(), list, ..Returned::default() };
        assert_eq!(decode(&body, &call), Ok(returned));
        assert!((0..body.len()).all(|end| decode(&body[..end], &call) == Err(Crash::Breakdown)));
        assert_eq!(decode(&fields(["other", "1"]), &call), Err(Crash::Breakdown));
        assert_eq!(decode(&[0xff; 9], &call), Err(Crash::Breakdown));
    }
}
