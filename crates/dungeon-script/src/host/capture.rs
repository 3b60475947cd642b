//! What a solution prints, of which only the beginning and the end are kept.

use std::collections::VecDeque;

use super::clipped;

const EACH_END: usize = 4000;
const FIRST_LINES: usize = 12;
const LAST_LINES: usize = 8;
const LONGEST_LINE: usize = 200;

#[derive(Default)]
pub(crate) struct Capture {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    lines: usize,
    is_cut: bool,
}

impl Capture {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(EACH_END - self.head.len()));
        self.head.extend(first);
        self.tail.extend(rest);
        self.lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.is_cut |= self.tail.drain(..self.tail.len().saturating_sub(EACH_END)).len() > 0;
    }

    pub(crate) fn text(&self) -> String {
        let gap: &[u8] = if self.is_cut { "…".as_bytes() } else { &[] };
        String::from_utf8_lossy(&[&self.head, gap, &Vec::from(self.tail.clone())].concat())
            .into_owned()
    }

    /// A screenful at most.
    pub(crate) fn shortened(&self) -> String {
        let clip = |line| clipped(line, LONGEST_LINE);
        let mut lines: Vec<_> = self.text().trim_matches(['\n', '\r']).lines().map(clip).collect();
        if lines.len() > FIRST_LINES + LAST_LINES + 1 {
            let left_out = self.lines.max(lines.len()) - FIRST_LINES - LAST_LINES;
            lines.splice(
                FIRST_LINES..lines.len() - LAST_LINES,
                [format!("… about {left_out} more lines")],
            );
        }
        lines.join("\n")
    }
}
