//! From the bytes of a file to text.

/// What stands in the text for bytes that could not be decoded.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, without a byte order mark. U+FFFD stands for bytes that could not be decoded.
    pub text: String,
    /// Whether there were such bytes.
    pub had_errors: bool,
}

/// Decodes UTF-8, or the encoding that a byte order mark names.
///
/// ```
/// assert_eq!(dungeon_core::decode(b"\xff\xfe7\x00").text, "7");
/// assert!(dungeon_core::decode(b"caf\xe9").had_errors);
/// ```
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text: text.into_owned(), had_errors }
}
