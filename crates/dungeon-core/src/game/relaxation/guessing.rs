//! A memory that tries both answers to every question about what the relaxation has forgotten.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::Kept;
use crate::game::{BitMemory, CellEntry, Memory};
use crate::{Object, Position};

/// Goes through every sequence of answers to the questions that one move asks.
#[derive(Default)]
pub(super) struct Guesses {
    /// A bit for each question, the first lowest.
    answers: Cell<u64>,
    asked: Cell<u32>,
}

impl Guesses {
    fn next_answer(&self) -> bool {
        let question = self.asked.replace(self.asked.get() + 1);
        self.answers.get().unbounded_shr(question) & 1 == 1
    }

    /// Whether the move asked more questions than there is room for.
    pub(super) fn has_overflowed(&self) -> bool {
        self.asked.get() > u64::BITS
    }

    /// Turns the last "no" into a "yes", and forgets the answers after it. Returns whether there
    /// was one.
    pub(super) fn advance(&self) -> bool {
        let answers = self.answers.get();
        let last_no = (0..self.asked.take()).rfind(|question| answers >> question & 1 == 0);
        if let Some(question) = last_no {
            let bit = 1 << question;
            self.answers.set(answers & (bit - 1) | bit);
        }
        last_no.is_some()
    }
}

/// A memory that knows the kept bits, and guesses at the rest.
#[derive(Clone)]
pub(super) struct Guessing<'a> {
    pub(super) used: BitMemory<'a>,
    kept: Kept,
    avoided: Option<char>,
    guesses: &'a Guesses,
    /// What potions have healed in this move.
    pub(super) healed: i64,
    /// The ledger's bits for the cells that this move has entered.
    pub(super) entered: u128,
    pub(super) has_trespassed: bool,
}

impl<'a> Guessing<'a> {
    pub(super) fn new(
        used: BitMemory<'a>,
        kept: Kept,
        avoided: Option<char>,
        guesses: &'a Guesses,
    ) -> Self {
        Self { used, kept, avoided, guesses, healed: 0, entered: 0, has_trespassed: false }
    }
}

impl Memory for Guessing<'_> {
    fn has_used(&self, at: Position) -> bool {
        let ledger = self.used.ledger;
        match ledger.bit_of(at) {
            None => false,
            Some(bit) if bit & self.kept.bits != 0 => bit & self.used.bits != 0,
            // A plain potion counts as floor whether it is full or not.
            Some(_) => ledger.game.puzzle.object_at(at).is_none() || self.guesses.next_answer(),
        }
    }

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        self.used.use_up(at, object);
    }

    fn toggle(&mut self, item: &str) {
        self.used.toggle(item);
    }

    /// Each call is for one comparison, so "none" and "plenty" cover every outcome.
    fn count(&self, item: &str) -> i64 {
        if self.used.ledger.bits_of(item) & !self.kept.bits == 0 {
            self.used.count(item)
        } else if self.guesses.next_answer() {
            i64::MAX
        } else {
            0
        }
    }

    fn is_on_beat(&self, beats: &BTreeSet<u32>, beat: u32) -> bool {
        if self.kept.beats > 1 { beats.contains(&beat) } else { self.guesses.next_answer() }
    }

    fn note_entry(&mut self, entry: CellEntry) {
        let ledger = self.used.ledger;
        let game = ledger.game;
        if let Some(bit) = ledger.bit_of(entry.at) {
            self.entered |= bit;
            if entry.is_first && game.can_loop && game.heals(entry.cell) {
                self.healed -= game.scoring.cost(entry.cell).unwrap_or(0);
            }
        }
        self.has_trespassed |=
            self.avoided.is_some() && game.puzzle.symbol_at(entry.at) == self.avoided;
    }
}
