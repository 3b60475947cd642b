//! Cutting out of a best route the loops that it can do without.

use rustc_hash::FxHashMap;

use crate::game::{Knight, State, Used};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Move, Position};

/// The `moves`, which take the knight to a goal within `value`, with no loop left that could go.
pub(super) fn cut(
    first: Knight<Used>,
    value: i64,
    mut moves: Vec<Move>,
    poll: &mut InterruptPoll,
) -> Result<Vec<Move>, Interrupted> {
    let game = first.memory.ledger.game;
    let after = |mut knight, by| {
        game.step(&mut knight, by).map(|()| knight).expect("the rest has been tried")
    };
    loop {
        let mut rest = Rest { moves: &moves, value, failed: vec![None; moves.len()] };
        // Each move that stays, with the knight before it; and for each cell, those that leave it.
        let (mut kept, mut visits) =
            (Vec::<(Knight<Used>, Move)>::new(), FxHashMap::<Position, Vec<usize>>::default());
        let mut knight = first;
        for (index, &by) in moves.iter().enumerate() {
            let next = after(knight, by).at;
            for place in visits.get(&knight.at).cloned().unwrap_or_default() {
                // If both visits go on alike, the same cut comes up again one move later.
                let recurs = kept[place].1 == by
                    && kept.get(place + 1).map_or(knight.at, |(then, _)| then.at) == next;
                if !recurs && rest.is_enough(kept[place].0, index, poll)? {
                    knight = kept[place].0;
                    kept.drain(place..)
                        .for_each(|(left, _)| _ = visits.entry(left.at).or_default().pop());
                    break;
                }
            }
            visits.entry(knight.at).or_default().push(kept.len());
            kept.push((knight, by));
            knight = after(knight, by);
        }
        // One cut can free another, as when a door goes and then its key.
        if kept.len() == moves.len() {
            return Ok(moves);
        }
        moves = kept.into_iter().map(|(_, by)| by).collect();
    }
}

struct Rest<'a> {
    moves: &'a [Move],
    value: i64,
    /// Before each move, the last knight who went on to fail, and his health. It spares trying a
    /// long way there and back once for each of its cells.
    failed: Vec<Option<(State, i64)>>,
}

impl Rest<'_> {
    /// Whether the moves from `first` on take this knight to a goal.
    fn is_enough(
        &mut self,
        mut knight: Knight<Used>,
        first: usize,
        poll: &mut InterruptPoll,
    ) -> Result<bool, Interrupted> {
        let game = knight.memory.ledger.game;
        let is_alive = |knight: &Knight<Used>| knight.damage.spares(self.value, game.scoring);
        let mut reached = first;
        for (&by, failed) in self.moves[first..].iter().zip(&mut self.failed[first..]) {
            let (state, health) = (knight.state(), knight.damage.after(self.value, game.scoring));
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
        let is_enough = reached == self.moves.len()
            && game.puzzle.is_goal(knight.at)
            && knight.damage.after(self.value, game.scoring) >= 0;
        if is_enough {
            self.failed[first..].fill(None);
        }
        Ok(is_enough)
    }
}
