//! What a knight remembers: the cells that he has used up, and so the items that he holds.
//!
//! [`Game::step`](super::Game::step) is generic over the memory. A replay remembers everything, a
//! search keeps a bitset, and a question such as "where could this move lead if every door were
//! open?" brings a memory that answers accordingly.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rpds::HashTrieSetSync;

use super::CellEntry;
use crate::{Items, Object, Position};

/// The knight's record of what he has used up. The default methods remember nothing.
pub(crate) trait Memory: Clone {
    /// Whether cells change through `when` and `becomes`, or always keep the number in the grid.
    const SEES_CHANGES: bool = true;

    fn has_used(&self, _at: Position) -> bool {
        false
    }

    /// Notes the first entry into a potion or an object.
    fn use_up(&mut self, _at: Position, _object: Option<&Object>) {}

    fn toggle(&mut self, _item: &str) {}

    fn count(&self, _item: &str) -> i64 {
        0
    }

    /// Whether the present `beat` is among these.
    fn is_on_beat(&self, beats: &BTreeSet<u32>, beat: u32) -> bool {
        beats.contains(&beat)
    }

    fn note_entry(&mut self, _entry: CellEntry) {}
}

/// Enough for a puzzle in which nothing acts once.
#[derive(Clone, Copy)]
pub(crate) struct Forgetful;

impl Memory for Forgetful {}

/// A memory that passes every door, finds each cell as the grid has it, and lists the cells
/// entered.
#[derive(Clone, Default)]
pub(crate) struct Ghost {
    /// The cells entered before the last one. The last is kept apart, so that most moves allocate
    /// nothing.
    pub(crate) passed: Vec<CellEntry>,
    last: Option<CellEntry>,
}

impl Memory for Ghost {
    const SEES_CHANGES: bool = false;

    fn count(&self, _item: &str) -> i64 {
        i64::MAX
    }

    #[inline]
    fn note_entry(&mut self, entry: CellEntry) {
        self.passed.extend(self.last.replace(entry));
    }
}

/// A replay's memory, which has no limit on the cells that act once. A clone takes constant time.
#[derive(Clone, Debug, Default)]
pub(super) struct FullMemory<const NOTES_ENTRIES: bool> {
    used: Option<HashTrieSetSync<Position>>,
    pub(super) items: Arc<Items>,
    /// The entries that the replay has not yet reported as steps.
    pub(super) entries: VecDeque<CellEntry>,
}

impl<const NOTES_ENTRIES: bool> FullMemory<NOTES_ENTRIES> {
    pub(super) fn used_cells(&self) -> impl Iterator<Item = Position> {
        self.used.iter().flatten().copied()
    }

    fn add(&mut self, item: &str, change: i64) {
        let count = self.count(item) + change;
        let items = Arc::make_mut(&mut self.items);
        match count {
            0 => items.remove(item),
            _ => items.insert(item.to_owned(), count),
        };
    }
}

impl<const NOTES_ENTRIES: bool> Memory for FullMemory<NOTES_ENTRIES> {
    fn has_used(&self, at: Position) -> bool {
        self.used.as_ref().is_some_and(|used| used.contains(&at))
    }

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        self.used.get_or_insert_default().insert_mut(at);
        for (item, change) in object.into_iter().flat_map(Object::trade) {
            self.add(item, change);
        }
    }

    fn toggle(&mut self, item: &str) {
        self.add(item, if self.count(item) == 0 { 1 } else { -1 });
    }

    fn count(&self, item: &str) -> i64 {
        self.items.get(item).copied().unwrap_or(0)
    }

    fn note_entry(&mut self, entry: CellEntry) {
        if NOTES_ENTRIES {
            self.entries.push_back(entry);
        }
    }
}
