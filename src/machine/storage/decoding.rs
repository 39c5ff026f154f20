//! From a file's bytes to its text.

/// A file in UTF-8, UTF-16 with a byte-order mark, or Latin-1.
fn characters(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.into_owned()
}

fn checked(text: &str) -> Option<String> {
    (!text.contains('\0') && !text.starts_with("%PDF-")).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text of a file with any kind of line end, unless it is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    checked(&characters(bytes))
}

/// The same as a printer would take it: NUL and DEL are fill, and control-Zs at the end are padding.
pub fn decode_to_print(bytes: &[u8]) -> Option<String> {
    let text = characters(bytes);
    let text = text.trim_end_matches(['\x1a', '\0', '\x7f']);
    // Beside codes that mean nothing to a printer, a NUL is not fill, but a sign that the file is not text.
    let is_binary =
        text.contains('\0') && text.contains(|c| matches!(c, '\x01'..='\x06' | '\x0e'..='\x1a' | '\x1c'..='\x1f'));
    checked(&text.replace(['\0', '\x7f'], "")).filter(|_| !is_binary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_decode_as_people_save_them() {
        for bytes in [&b"\xEF\xBB\xBF\xC3\xA9\r\n"[..], b"\xE9\r", b"\xFF\xFE\xE9\0\r\0\n\0"] {
            assert_eq!(decode(bytes).as_deref(), Some("é\n"));
        }
        assert_eq!(decode(b"\x89PNG\0"), None);
    }

    #[test]
    fn fill_and_padding_are_not_printed() {
        assert_eq!(decode_to_print(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").as_deref(), None);
        assert_eq!(decode_to_print(b"\0a\r\0\n\x7fb\r\n\x1a\x1a\0").as_deref(), Some("a\nb\n"));
        assert_eq!(decode_to_print(b"a\x1ab").as_deref(), Some("a\x1ab"));
    }
}
