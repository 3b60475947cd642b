//! Which script a position belongs to.
//!
//! Rhai's positions do not say, and a function or a closure can fail long after the line or the
//! module that defined it. So each script is compiled at line numbers of its own, as if all stood
//! in one long file.

use std::sync::Arc;

use rhai::Position;

use crate::Script;
use crate::error::Site;

/// Rhai counts no further. A place beyond this goes unnamed.
const LAST_LINE: usize = u16::MAX as usize;

#[derive(Default)]
pub(super) struct Sources {
    /// Each script with the number of lines before it, in order.
    placed: Vec<(usize, Arc<Script>)>,
}

impl Sources {
    /// The code of `script`, behind enough line ends to give it its own numbers.
    pub(super) fn place(&mut self, script: &Script) -> String {
        let known = self.placed.iter().find(|(_, known)| **known == *script);
        let before = known.map(|&(before, _)| before).unwrap_or_else(|| {
            let before = self.lines().min(LAST_LINE);
            self.placed.push((before, Arc::new(script.clone())));
            before
        });
        "\n".repeat(before) + script.code()
    }

    /// The numbers that are taken.
    fn lines(&self) -> usize {
        self.placed.last().map_or(0, |(before, last)| before + last.code().lines().count() + 1)
    }

    pub(super) fn len(&self) -> usize {
        self.placed.len()
    }

    /// Frees the numbers of the script placed at `index`, if it is the last one.
    pub(super) fn release(&mut self, index: usize) {
        if self.placed.len() == index + 1 {
            self.placed.pop();
        }
    }

    /// The script at a position, and the line within it.
    pub(super) fn find(&self, position: Position) -> Option<(Arc<Script>, usize)> {
        let line = position.line().filter(|&line| line < LAST_LINE)?;
        let (before, script) = self.placed.iter().rfind(|&&(before, _)| before < line)?;
        Some((script.clone(), line - before))
    }

    pub(super) fn site(&self, position: Position) -> Option<Site> {
        let (script, line) = self.find(position)?;
        let last = script.code().trim_end().lines().count().max(1);
        let source = script.code().lines().nth(line.min(last) - 1).unwrap_or("").to_owned();
        let column = if line > last { usize::MAX } else { position.position().unwrap_or(1) };
        Some(Site { file: script.name().to_owned(), line: line.min(last), column, source })
    }

    pub(super) fn mention(&self, text: &str) -> bool {
        self.placed.iter().any(|(_, script)| script.code().contains(text))
    }
}
