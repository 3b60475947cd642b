use std::collections::VecDeque;
use std::mem::replace;

use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "visits_once",
    problem: Problem::SafeWalk,
    about: "It enters each cell once, by whichever walk comes first. A later walk may arrive with \
        more health, so the cell must be taken up again, or the healthiest walk taken first.",
    counterexample: "[[0,1,0],[0,0,1]] 2",
    variants: 144,
    needs_choice: true,
    approach: Approach::Verdict(answer),
};

/// The variants are each order of the neighbours, breadth or depth first, with a cell marked when
/// it is queued, when it is taken, or when it is queued even by a walk that dies there.
fn answer(board: &Board, health: i64, variant: usize) -> bool {
    let marks_early = variant % 3 != 1;
    let queues_dead = variant % 3 == 2;
    let take = if variant % 6 < 3 { VecDeque::pop_front } else { VecDeque::pop_back };
    let ways = neighbours_in_order(variant / 6);

    let mut seen = vec![vec![false; board.cols()]; board.rows()];
    let mut waiting = VecDeque::from([((0usize, 0usize), health - board.at((0, 0)))]);
    seen[0][0] = marks_early;
    while let Some(((row, col), health)) = take(&mut waiting) {
        if health <= 0 || !marks_early && replace(&mut seen[row][col], true) {
            continue;
        }
        if (row, col) == board.goal() {
            return true;
        }
        for (down, right) in ways {
            let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if row >= board.rows() || col >= board.cols() {
                continue;
            }
            let left = health - board.at((row, col));
            if (queues_dead || left > 0) && !(marks_early && replace(&mut seen[row][col], true)) {
                waiting.push_back(((row, col), left));
            }
        }
    }
    false
}

/// One of the 24 orders of the four moves.
fn neighbours_in_order(order: usize) -> [(isize, isize); 4] {
    let mut ways = vec![(0, 1), (1, 0), (0, -1), (-1, 0)];
    [order / 6, order / 2 % 3, order % 2, 0].map(|index| ways.remove(index))
}
