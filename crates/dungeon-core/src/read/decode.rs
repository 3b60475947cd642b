//! From bytes, however they were saved, to plain text with `\n` line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text of a file in UTF-8, UTF-16 or a legacy encoding, without a byte order mark.
///
/// ```
/// assert_eq!(dungeon_core::decode(b"\xff\xfe7\x00".to_vec()), "7");
/// ```
pub fn decode(bytes: Vec<u8>) -> String {
    /// The detector is slow, and learns no more from a longer sample.
    const SAMPLE: usize = 1 << 20;
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..bytes.len().min(SAMPLE)], bytes.len() <= SAMPLE);
        detector.guess(None, Utf8Detection::Deny).decode(bytes).0.into_owned()
    });
    // Without its NULs, UTF-16 that has no mark is its ASCII.
    if text.starts_with('\u{feff}') || text.contains('\0') {
        text = text.trim_start_matches('\u{feff}').replace('\0', "");
    }
    text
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
