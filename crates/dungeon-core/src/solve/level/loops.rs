//! Cuts the needless loops out of a best route.
//!
//! Whenever the route comes back to a cell, the moves since the earlier visit are a loop. The loop
//! is cut if the rest of the route, played from the earlier visit, still wins. One cut can allow
//! another, as when a door goes and then its key, so this repeats until nothing changes.

use rustc_hash::FxHashMap;

use crate::game::{BitMemory, Knight, State};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Move, Position};

/// Returns `moves` without the loops that can go. They must take the knight to a goal on `value`
/// health, or within that total.
pub(super) fn cut(
    first: Knight<BitMemory>,
    value: i64,
    mut moves: Vec<Move>,
    poll: &mut InterruptPoll,
) -> Result<Vec<Move>, Interrupted> {
    let game = first.memory.ledger.game;
    let after = |mut knight, by| {
        game.step(&mut knight, by).map(|()| knight).expect("the rest has been tried")
    };
    loop {
        let mut rest = SuffixTest { moves: &moves, value, failed: vec![None; moves.len()] };
        // Each move that stays, with the knight before it; and for each cell, those that leave it.
        let mut kept = Vec::<(Knight<BitMemory>, Move)>::new();
        let mut visits = FxHashMap::<Position, Vec<usize>>::default();
        let mut knight = first;
        for (index, &by) in moves.iter().enumerate() {
            let next = after(knight, by).at;
            for place in visits.get(&knight.at).cloned().unwrap_or_default() {
                // If both visits go on alike, the same cut comes up again one move later.
                let recurs = kept[place].1 == by
                    && kept.get(place + 1).map_or(knight.at, |(then, _)| then.at) == next;
                if !recurs && rest.still_wins(kept[place].0, index, poll)? {
                    knight = kept[place].0;
                    for (removed, _) in kept.drain(place..) {
                        visits.entry(removed.at).or_default().pop();
                    }
                    break;
                }
            }
            visits.entry(knight.at).or_default().push(kept.len());
            kept.push((knight, by));
            knight = after(knight, by);
        }
        if kept.len() == moves.len() {
            return Ok(moves);
        }
        moves = kept.into_iter().map(|(_, by)| by).collect();
    }
}

/// Tests whether the rest of a route still wins from another state.
struct SuffixTest<'a> {
    moves: &'a [Move],
    value: i64,
    /// For each move, the state and the health of the last knight who failed from there. A knight
    /// in the same state with no more health fails too. Without this, a long way there and back
    /// would be tried once for each of its cells.
    failed: Vec<Option<(State, i64)>>,
}

impl SuffixTest<'_> {
    /// Whether the moves from `first` on take this knight to a goal.
    fn still_wins(
        &mut self,
        mut knight: Knight<BitMemory>,
        first: usize,
        poll: &mut InterruptPoll,
    ) -> Result<bool, Interrupted> {
        let game = knight.memory.ledger.game;
        let is_alive =
            |knight: &Knight<BitMemory>| knight.damage.is_survivable(self.value, game.scoring);
        let mut reached = first;
        for (&by, failed) in self.moves[first..].iter().zip(&mut self.failed[first..]) {
            let state = knight.state();
            let health = knight.damage.after(self.value, game.scoring);
            if failed.is_some_and(|(known, most)| known == state && health <= most) {
                break;
            }
            *failed = Some((state, health));
            if game.step(&mut knight, by).is_err() || !is_alive(&knight) {
                break;
            }
            reached += 1;
            poll.advance(16)?;
        }
        let still_wins = reached == self.moves.len()
            && game.puzzle.is_goal(knight.at)
            && knight.damage.after(self.value, game.scoring) >= 0;
        if still_wins {
            self.failed[first..].fill(None);
        }
        Ok(still_wins)
    }
}
