//! What word processors, web pages and other systems put in place of plain characters.

use std::borrow::Cow;

/// The plain form of a character, unless it is invisible.
pub(crate) fn plain_character(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{61c}' => {
            return None;
        }
        // These only choose between an emoji's two styles.
        '\u{fe0e}' | '\u{fe0f}' => return None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '−' | '‐'..='—' | '﹣' => '-',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    })
}

/// The text in plain characters, apart from those that `is_kept` accepts. A lone CR becomes LF, and
/// a final Ctrl-Z is dropped.
pub(crate) fn plain_except<'a>(
    text: impl Into<Cow<'a, str>>,
    is_kept: impl Fn(char) -> bool,
) -> Cow<'a, str> {
    let text = text.into();
    let is_lone_cr = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    if text.is_ascii()
        && !text.ends_with('\x1a')
        && !memchr::memchr_iter(b'\r', text.as_bytes()).any(is_lone_cr)
    {
        return text;
    }
    let kept =
        text.trim_end_matches('\x1a').char_indices().filter(|&(at, c)| c != '\r' || is_lone_cr(at));
    kept.filter_map(|(_, c)| if is_kept(c) { Some(c) } else { plain_character(c) }).collect()
}

pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    plain_except(text, |_| false)
}
