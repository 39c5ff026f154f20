//! An escape, for reading and for typing, on terminals that lack lower case or some of ASCII's signs.
//!
//! It follows early Unix: letters are lower case unless a backslash comes first, and `\(` `\)` `\!` `\'` `\-` stand
//! for `{` `}` `|` `` ` `` `~`. A backslash itself is `\\`.

use super::Phrase;

const SIGNS: [(char, char); 6] = [('{', '('), ('}', ')'), ('|', '!'), ('`', '\''), ('~', '-'), ('\\', '\\')];

/// What a device cannot show or type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    pub lacks_lower_case: bool,
    pub lacks: String,
}

impl Spelling {
    fn is_needed(&self) -> bool {
        self.lacks_lower_case || !self.lacks.is_empty()
    }

    /// How to type the characters that this device lacks, if it lacks any.
    pub fn advice(&self) -> Option<Phrase> {
        let case =
            r"Letters are small unless \ comes first, and a backslash is typed twice: \A is a capital, and \\ is \.";
        if self.lacks_lower_case {
            Some(Phrase::new(case, r"\A is a capital"))
        } else {
            self.is_needed().then(|| Phrase::new("A backslash is typed twice. H says why.", r"Type \ twice"))
        }
    }

    /// Writes text so that this device loses nothing of it.
    pub fn spell(&self, text: &str) -> String {
        let mut spelt = String::new();
        for c in text.chars() {
            let lacking = self.lacks.contains(c) || c == '\\' && self.is_needed();
            match SIGNS.iter().find(|&&(sign, _)| lacking && sign == c) {
                Some(&(_, stand_in)) => spelt.extend(['\\', stand_in]),
                None if self.lacks_lower_case && c.is_ascii_uppercase() => spelt.extend(['\\', c]),
                None if self.lacks_lower_case => spelt.push(c.to_ascii_uppercase()),
                None => spelt.push(c),
            }
        }
        spelt
    }

    /// The text that a line typed on this device stands for.
    pub fn read(&self, typed: &str) -> String {
        let mut text = String::new();
        let mut chars = typed.chars().peekable();
        while let Some(c) = chars.next() {
            let escaped = chars.peek().filter(|_| c == '\\' && self.is_needed()).and_then(|&next| {
                let sign = SIGNS.iter().find(|&&(_, stand_in)| stand_in == next).map(|&(sign, _)| sign);
                sign.or((self.lacks_lower_case && next.is_ascii_alphabetic()).then(|| next.to_ascii_uppercase()))
            });
            if escaped.is_some() {
                chars.next();
            }
            text.push(escaped.unwrap_or(if self.lacks_lower_case { c.to_ascii_lowercase() } else { c }));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_teletype_reads_back_what_it_prints() {
        let teletype = Spelling { lacks_lower_case: true, lacks: "`{|}~".into() };
        assert_eq!(teletype.spell(r"s/\d/$W{a}/"), r"S/\\D/$\W\(A\)/");
        let ascii: String = (' '..='~').collect();
        assert_eq!(teletype.read(&teletype.spell(&ascii)), ascii);
    }

    #[test]
    fn only_what_is_lacking_is_spelt() {
        let hazeltine = Spelling { lacks_lower_case: false, lacks: "~".into() };
        assert_eq!(hazeltine.spell("A~{b"), r"A\-{b");
        assert_eq!(hazeltine.read(r"A\-\b"), r"A~\b");
        assert_eq!(Spelling::default().spell(r"\~"), r"\~");
        assert_eq!(Spelling::default().read(r"\\"), r"\\");
    }
}
