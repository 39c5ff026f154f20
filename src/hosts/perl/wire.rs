//! Calls and replies as bytes. A field is a big-endian 32-bit length and then that many bytes, and a message is one
//! field that holds others.
//!
//! A call is the seed, a byte that says whether all is ASCII, and fields for the variables, the code and each element
//! of the list. A reply is `returned` with the value, `$_` and the list; `briefly`, which stops after the list's first
//! element because the others are unchanged; or `died` or `forbidden` with a text.

use crate::services::perl::{Call, Crash, LONGEST_TEXT, Returned, abridged, clipped};

const LENGTH_BYTES: usize = 4;
/// The most bytes in one character. Perl's extended UTF-8 encodes code points far beyond Unicode's.
const WIDEST_CHARACTER_BYTES: usize = 13;
const LONGEST_REASON: usize = 100;

pub fn encode(call: &Call) -> Vec<u8> {
    let mut variables = Vec::new();
    for (name, value) in &call.variables {
        push_field(&mut variables, name.as_bytes());
        variables.extend(value.to_be_bytes());
    }
    // An empty list is sent as one empty element, since `$_` must have an element to refer to.
    let texts = || [call.code].into_iter().chain(call.list.iter().copied()).chain(call.list.is_empty().then_some(""));
    let mut body = call.rand_seed.to_be_bytes().to_vec();
    body.push(texts().all(str::is_ascii).into());
    push_field(&mut body, &variables);
    for text in texts() {
        push_field(&mut body, text.as_bytes());
    }
    let mut message = Vec::new();
    push_field(&mut message, &body);
    message
}

fn push_field(message: &mut Vec<u8>, field: &[u8]) {
    message.extend((field.len() as u32).to_be_bytes());
    message.extend(field);
}

/// The size in bytes of the largest valid reply to this call.
pub fn largest_reply(call: &Call) -> usize {
    (call.list.len() + 4) * (LENGTH_BYTES + LONGEST_TEXT * WIDEST_CHARACTER_BYTES)
}

/// The first field and what follows it, once all of the field is there.
pub fn split_field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk::<LENGTH_BYTES>()?;
    rest.split_at_checked(u32::from_be_bytes(*length) as usize)
}

/// Decodes a reply. It is untrusted, since a snippet that escaped the operation mask could have written anything.
pub fn decode(mut body: &[u8], list: &[&str]) -> Result<Returned, Crash> {
    let mut next = || {
        let (field, rest) = split_field(body).ok_or(Crash::Breakdown)?;
        body = rest;
        Ok(clipped(&String::from_utf8_lossy(field), LONGEST_TEXT).to_owned())
    };
    match next()?.as_str() {
        kind @ ("returned" | "briefly") => {
            let value = next()?;
            let topic = next()?;
            let element = |(index, before): (usize, &&str)| {
                if kind == "returned" || index == 0 { next() } else { Ok(clipped(before, LONGEST_TEXT).to_owned()) }
            };
            Ok(Returned { value, topic, list: list.iter().enumerate().map(element).collect::<Result<_, _>>()? })
        }
        "died" => Err(Crash::Died(tidied(&next()?))),
        "forbidden" => Err(Crash::Forbidden(tidied(&next()?))),
        _ => Err(Crash::Breakdown),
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

    fn fields(texts: &[&[u8]]) -> Vec<u8> {
        let mut body = Vec::new();
        texts.iter().for_each(|text| push_field(&mut body, text));
        body
    }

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
        let body = fields(&[b"returned", b"1", b"\xff", &[b'x'; 5000]]);
        let list = vec!["x".repeat(LONGEST_TEXT)];
        assert_eq!(decode(&body, &[""]), Ok(Returned { value: "1".into(), topic: "\u{fffd}".into(), list }));
        assert!((0..body.len()).all(|end| decode(&body[..end], &[""]) == Err(Crash::Breakdown)));
        assert_eq!(decode(&fields(&[b"other", b"1"]), &[]), Err(Crash::Breakdown));
        assert_eq!(decode(&[0xff; 9], &[]), Err(Crash::Breakdown));
    }
}
