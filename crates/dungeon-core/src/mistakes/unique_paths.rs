//! Mistakes in Unique Paths.

use super::{Approach, Recipe};

pub(super) const MISTAKES: &[Recipe] = &[
    Recipe {
        name: "misses_blocked_start",
        about: "It counts one route into the first cell without looking at it. If the start is an \
            obstacle, there are none.",
        counterexample: "[[1,0]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Count(|grid, at| {
            (grid.at(at) == 1 || at == (0, 0)).then_some((at == (0, 0)).into())
        }),
    },
    Recipe {
        name: "misses_first_row",
        about: "It gives one route to every open cell of the first row and column. An obstacle \
             there also cuts off all the cells behind it.",
        counterexample: "[[0,1,0]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Count(|grid, at| {
            (grid.at(at) == 1 || at.0 == 0 || at.1 == 0).then_some((grid.at(at) == 0).into())
        }),
    },
    Recipe {
        name: "misses_blocked_goal",
        about: "It counts the routes into the last cell without looking at it. If the goal is an \
            obstacle, there are none.",
        counterexample: "[[0,1]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Count(|grid, at| {
            let is_blocked = grid.at(at) == 1 && at != grid.goal();
            (is_blocked || at == (0, 0)).then_some((!is_blocked).into())
        }),
    },
];
