//! From bytes, however they were saved, to plain text with `\n` line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file in UTF-8, UTF-16 or a Windows code page, with or without a byte order mark.
///
/// ```
/// assert_eq!(dungeon_core::decode(b"\xff\xfe7\x00".to_vec()), "7");
/// ```
pub fn decode(mut bytes: Vec<u8>) -> String {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked(&bytes), 0));
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned();
    }
    bytes.drain(..mark);
    // Cells are ASCII in every code page, so the wrong one can only garble a title.
    String::from_utf8(bytes).unwrap_or_else(|error| {
        WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
    })
}

/// UTF-16 shows itself by the zero byte beside each ASCII character.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let (pairs, _) = bytes[..bytes.len().min(256)].as_chunks::<2>();
    let mostly = |test: fn(&&[u8; 2]) -> bool| pairs.iter().filter(test).count() * 2 > pairs.len();
    if mostly(|[low, high]| *low != 0 && *high == 0) {
        UTF_16LE
    } else if mostly(|[high, low]| *low != 0 && *high == 0) {
        UTF_16BE
    } else {
        UTF_8
    }
}

/// Replaces what word processors, web pages and other systems put in place of plain characters.
pub(super) fn normalize(text: String) -> String {
    if text.is_ascii() && !text.ends_with('\x1a') {
        let lone = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
        if !memchr::memchr_iter(b'\r', text.as_bytes()).any(lone) {
            return text;
        }
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.trim_end_matches('\x1a').chars().peekable();
    while let Some(next) = chars.next() {
        plain.push(match next {
            '\r' if chars.peek() == Some(&'\n') => continue,
            '\u{feff}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{61c}' => continue,
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '−' | '‐'..='—' | '﹣' => '-',
            '“' | '”' | '„' => '"',
            '‘' | '’' => '\'',
            '！'..='～' => char::from((u32::from(next) - 0xfee0) as u8),
            _ if !next.is_ascii() && next.is_whitespace() => ' ',
            _ => next,
        });
    }
    plain
}
