//! From bytes, however they were saved, to text.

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
