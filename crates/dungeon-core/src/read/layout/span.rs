//! Pieces of the text that remember where they came from, for error messages.

/// A piece of the text, with its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Span<'a> {
    pub(super) fn lines(text: &'a str) -> impl Iterator<Item = Span<'a>> + Clone {
        let mut at = 0;
        text.split_inclusive('\n').map(move |line| {
            at += line.len();
            Span { text: line.trim_end_matches(['\n', '\r']), at: at - line.len() }
        })
    }

    pub(super) fn trim(self, padding: &[char]) -> Self {
        let text = self.text.trim_start_matches(padding);
        Self { text: text.trim_end_matches(padding), at: self.at + self.text.len() - text.len() }
    }

    pub(super) fn up_to(self, length: usize) -> Self {
        Self { text: &self.text[..length], ..self }
    }

    pub(super) fn after(self, length: usize) -> Self {
        Self { text: &self.text[length..], at: self.at + length }
    }
}
