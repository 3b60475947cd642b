//! Mistakes in Safe Walk.

use std::collections::VecDeque;
use std::mem::replace;

use super::plain_grid::PlainGrid;
use super::{Approach, Recipe};
use crate::Move;

macro_rules! never {
    ($way:literal, $by:expr, $counterexample:literal, $needs_choice:literal) => {
        Recipe {
            name: concat!("never_", $way),
            about: concat!(
                "It never goes ",
                $way,
                ". Look for a move that is missing from its list of four, or that appears there \
                 twice."
            ),
            counterexample: $counterexample,
            variants: 1,
            needs_choice: $needs_choice,
            approach: Approach::Value(|grid, _| grid.walk_without($by)),
        }
    };
}

pub(super) const MISTAKES: &[Recipe] = &[
    Recipe {
        name: "right_down_only",
        about: "It only goes right and down. A walk may also go left and up, and a longer one can \
             lose less health.",
        counterexample: "[[0,1,0,0,0],[0,0,0,1,0]] 1",
        variants: 1,
        needs_choice: true,
        approach: Approach::Value(|grid, _| {
            Some(grid.backward(|after, cell| after.unwrap_or(1) + cell))
        }),
    },
    Recipe {
        name: "visits_once",
        about: "It enters each cell once, by whichever walk comes first. A later walk may arrive \
             with more health, so the cell must be visited again, or the healthiest walk must go \
             first.",
        counterexample: "[[0,1,0],[0,0,1]] 2",
        variants: 144,
        needs_choice: true,
        approach: Approach::Verdict(visits_once),
    },
    Recipe {
        name: "free_start",
        about: "It does not pay for the first cell. The walk starts on that cell, so it costs \
             health like any other.",
        counterexample: "[[1,0]] 1",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| Some(grid.least_loss() + 1 - grid.at((0, 0)))),
    },
    Recipe {
        name: "free_goal",
        about: "It does not pay for the last cell. Health must still be 1 or more after entering \
             the goal.",
        counterexample: "[[0,1]] 1",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| Some(grid.least_loss() + 1 - grid.at(grid.goal()))),
    },
    Recipe {
        name: "walk_allows_zero",
        about: "It lets health fall to 0. Health must stay at 1 or more, on the goal too.",
        counterexample: "[[0,1]] 1",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| Some(grid.least_loss())),
    },
    Recipe {
        name: "unsafe_as_wall",
        about: "It never steps on an unsafe cell. Such a cell only costs a point, and enough \
             health can pay for it.",
        counterexample: "[[0,1]] 2",
        variants: 3,
        needs_choice: false,
        // The second variant pays for the start, and the third does not look at it.
        approach: Approach::Value(|grid, variant| {
            let start = grid.at((0, 0));
            (grid.least_loss() == [0, start, start][variant]).then_some([1, 1 + start, 1][variant])
        }),
    },
    never!("up", Move::Up, "[[0,1,0,0,0],[0,0,0,1,0]] 1", true),
    never!("left", Move::Left, "[[0,0],[1,0],[0,0],[0,1],[0,0]] 1", true),
    never!("right", Move::Right, "[[0,0]] 1", false),
    never!("down", Move::Down, "[[0],[0]] 1", false),
];

/// The variants are each order of the neighbours, breadth or depth first, with a cell marked when
/// it is queued, when it is taken, or when it is queued even by a walk that dies there.
fn visits_once(grid: &PlainGrid, health: i64, variant: usize) -> bool {
    let marks_early = variant % 3 != 1;
    let queues_dead = variant % 3 == 2;
    let take = if variant % 6 < 3 { VecDeque::pop_front } else { VecDeque::pop_back };
    let ways = neighbours_in_order(variant / 6);

    let mut seen = vec![vec![false; grid.cols()]; grid.rows()];
    let mut waiting = VecDeque::from([((0usize, 0usize), health - grid.at((0, 0)))]);
    seen[0][0] = marks_early;
    while let Some(((row, col), health)) = take(&mut waiting) {
        if health <= 0 || !marks_early && replace(&mut seen[row][col], true) {
            continue;
        }
        if (row, col) == grid.goal() {
            return true;
        }
        for (down, right) in ways {
            let row = row.wrapping_add_signed(down);
            let col = col.wrapping_add_signed(right);
            if row >= grid.rows() || col >= grid.cols() {
                continue;
            }
            let left = health - grid.at((row, col));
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
