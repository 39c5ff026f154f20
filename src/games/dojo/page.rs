//! Finds the bots in a web page, wherever it keeps them: as the text of an element, or as strings in a script.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::{Program, Ruleset, compile};
use crate::machine::storage::decode;

/// The elements whose text may be a bot. Any other tag is passed over, as it is when a script asks for that text.
const HOLDERS: [&str; 9] = ["body", "code", "div", "option", "pre", "script", "template", "textarea", "xmp"];

/// Each source in the page that the original engine would take and that has an instruction, in order.
pub fn bots_in(page: &str) -> Vec<(String, Program)> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut bots = Vec::new();
    let mut text = String::new();
    for token in Tokenizer::new_with_emitter(page, emitter).flatten() {
        let (tag, is_end) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), true),
            Token::String(piece) => {
                text += &String::from_utf8_lossy(piece);
                continue;
            }
            _ => continue,
        };
        if tag == "br" {
            text.push('\n');
        } else if HOLDERS.contains(&&*tag) {
            let text = std::mem::take(&mut text);
            let strings = if is_end && tag == "script" { strings_in(&text) } else { Vec::new() };
            let quoted: Vec<_> = strings.iter().filter_map(|string| bot(string)).collect();
            // A script that has no bot in its strings may be one, of a type that a browser does not run.
            bots.extend(if quoted.is_empty() { bot(&text).into_iter().collect() } else { quoted });
        }
    }
    bots
}

/// The source is given as it will read back from a file, so that a second import knows it.
fn bot(text: &str) -> Option<(String, Program)> {
    let source = decode(text.trim().as_bytes())? + "\n";
    let program = compile(&source, Ruleset::Original).program?;
    program.banks().iter().any(|bank| !bank.instructions().is_empty()).then_some((source, program))
}

/// The values of the string literals in some JavaScript. Those with only `+` between them are joined.
fn strings_in(script: &str) -> Vec<String> {
    let mut strings: Vec<String> = Vec::new();
    let mut rest = script;
    let mut between = String::new();
    while let Some(sign) = rest.chars().next() {
        rest = &rest[sign.len_utf8()..];
        match sign {
            '/' if rest.starts_with('/') => rest = rest.split_once('\n').map_or("", |(_, after)| after),
            '/' if rest.starts_with('*') => rest = rest.split_once("*/").map_or("", |(_, after)| after),
            '"' | '\'' | '`' => {
                let value = literal(sign, &mut rest);
                match strings.last_mut() {
                    Some(last) if between == "+" => *last += &value,
                    _ => strings.push(value),
                }
                between.clear();
            }
            _ if sign.is_whitespace() => {}
            _ => between.push(sign),
        }
    }
    strings
}

/// Reads a literal up to its closing quote. Only a template may run over the end of its line.
fn literal(quote: char, rest: &mut &str) -> String {
    let mut value = String::new();
    let mut signs = rest.chars();
    while let Some(sign) = signs.next().filter(|&sign| sign != quote && (sign != '\n' || quote == '`')) {
        let code = |signs: &mut std::str::Chars, digits| {
            let number = u32::from_str_radix(&signs.take(digits).collect::<String>(), 16).ok();
            number.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        };
        value.push(match (sign, if sign == '\\' { signs.next() } else { None }) {
            (_, None) => sign,
            (_, Some('\n')) => continue,
            (_, Some('n')) => '\n',
            (_, Some('r')) => '\r',
            (_, Some('t')) => '\t',
            (_, Some('x')) => code(&mut signs, 2),
            (_, Some('u')) => code(&mut signs, 4),
            (_, Some(escaped)) => escaped,
        });
    }
    *rest = signs.as_str();
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_is_found_however_the_page_holds_it() {
        let source = "Name <Jo's>\nbank a ; \"ü\"\nmove\n";
        for page in [
            format!("<p>Try:<textarea>\n{source}</textarea>"),
            format!("<script type=text/plain>{source}</script>"),
            "<pre><code>Name &lt;Jo&#39;s&gt;<br><b>bank</b> a ; &quot;&uuml;&quot;\r\nmove</code></pre>".to_owned(),
            format!("<script>// it's here\nadd('x', `\n{source}`);</script>"),
            r#"<script>/* " */ bots = ["Name <Jo's>\r\n" + 'bank a ; "\u00fc"\n\
move'];</script>"#
                .to_owned(),
        ] {
            let found: Vec<String> = bots_in(&page).into_iter().map(|(source, _)| source).collect();
            assert_eq!(found, [source], "{page}");
        }
    }

    #[test]
    fn prose_and_empty_banks_are_not_bots() {
        assert_eq!(bots_in("<div>Bank on it.</div><pre>move</pre><script>x = 'bank\\u12"), []);
    }
}
