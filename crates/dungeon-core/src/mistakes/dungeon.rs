//! Mistakes in the Dungeon Game.

use super::{Approach, Recipe};

pub(super) const MISTAKES: &[Recipe] = &[
    Recipe {
        name: "greedy",
        about: "It always steps to the larger of the two next cells. A good cell now can lead into \
            worse ones, so the choice must weigh all that follows.",
        counterexample: "[[0,0,1],[1,-1,-1]]",
        variants: 2,
        needs_choice: true,
        // The variants break a tie to the right, or down.
        approach: Approach::Value(|grid, variant| {
            let cells =
                grid.greedy_route(|right, below| right > below || right == below && variant == 0);
            Some(cells.into_iter().rfold(1, |need, cell| (need - cell).max(1)))
        }),
    },
    Recipe {
        name: "forward_best_health",
        about: "It goes forward and keeps, for each cell, the arrival with the most health. That \
            arrival may have needed more at the start, and the extra health may never be needed.",
        counterexample: "[[0,-1,2],[0,0,0]]",
        variants: 6,
        needs_choice: true,
        // The variants measure health by the sum or by what is left, and break ties three ways.
        approach: Approach::Value(|grid, variant| {
            Some(grid.forward(|need, sum| {
                (-sum - need * (variant % 2) as i64, need * [1, 0, -1][variant / 2])
            }))
        }),
    },
    Recipe {
        name: "forward_least_need",
        about: "It goes forward and keeps, for each cell, the arrival that has needed least so \
             far. That arrival may be too weak for a trap ahead, which a costlier one would \
             have survived.",
        counterexample: "[[0,-1,2,-1],[0,0,0,-2]]",
        variants: 2,
        needs_choice: true,
        // The variants break a tie by the larger sum, or not at all.
        approach: Approach::Value(|grid, variant| {
            Some(grid.forward(|need, sum| (need, if variant == 0 { -sum } else { 0 })))
        }),
    },
    Recipe {
        name: "no_clamp",
        about: "It subtracts each cell without keeping the health needed at 1 or more. A potion \
             then pays for traps that come before it, and the answer can even fall below 1.",
        counterexample: "[[1]]",
        variants: 3,
        needs_choice: false,
        // The variants clamp nowhere, on the goal alone, or on the goal and at the end.
        approach: Approach::Value(|grid, variant| {
            let need = grid.backward(|after, cell| match after {
                None if variant > 0 => (1 - cell).max(1),
                after => after.unwrap_or(1) - cell,
            });
            Some(if variant == 2 { need.max(1) } else { need })
        }),
    },
    Recipe {
        name: "adds_cell",
        about: "It adds each cell to the health needed, where it should subtract it. A trap must \
             raise the health needed, and a potion lower it.",
        counterexample: "[[-1]]",
        variants: 2,
        needs_choice: false,
        // The second variant has the sign right on the goal.
        approach: Approach::Value(|grid, variant| {
            Some(grid.backward(|after, cell| {
                after
                    .map_or(if variant == 0 { 1 + cell } else { 1 - cell }, |after| after + cell)
                    .max(1)
            }))
        }),
    },
    Recipe {
        name: "worse_neighbor",
        about: "It goes on to the neighbour that needs more health. The knight chooses his own \
             route, so the one that needs less counts.",
        counterexample: "[[0,0],[-1,0]]",
        variants: 1,
        needs_choice: true,
        approach: Approach::Value(|grid, _| {
            Some(grid.backward_by(i64::max, None, |after, cell| (after.unwrap_or(1) - cell).max(1)))
        }),
    },
    Recipe {
        name: "best_sum",
        about: "It uses only the best total of a route, or clamps to 1 only at the end. Health \
             must stay positive after every cell, and a late potion cannot undo an early death.",
        counterexample: "[[-1,1]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| {
            Some(grid.backward(|after, cell| after.unwrap_or(1) - cell).max(1))
        }),
    },
    Recipe {
        name: "ignores_potions",
        about: "It counts only the traps. A potion drunk before a trap pays for it, so less \
             health is enough.",
        counterexample: "[[1,-1]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| {
            Some(grid.backward(|after, cell| after.unwrap_or(1) - cell.min(0)))
        }),
    },
    Recipe {
        name: "allows_zero",
        about: "It lets health fall to 0. The knight dies at 0, so he needs one more.",
        counterexample: "[[-1]]",
        variants: 3,
        needs_choice: false,
        // The second variant never answers less than 1, and the third has the goal right.
        approach: Approach::Value(|grid, variant| {
            let need = grid.backward(|after, cell| match after {
                None if variant == 2 => (1 - cell).max(1),
                after => (after.unwrap_or(0) - cell).max(0),
            });
            Some(if variant == 1 { need.max(1) } else { need })
        }),
    },
    Recipe {
        name: "small_sentinel",
        about: "The number that it uses as infinity beyond the edges is too small. The health \
             needed can be greater than that, and then leaving the grid looks better.",
        counterexample: "[[-1,-1000]]",
        variants: 4,
        needs_choice: false,
        approach: Approach::Value(|grid, variant| {
            Some(grid.backward_by(
                i64::min,
                Some([1000, 9999, 10_000, 100_000][variant]),
                |after, cell| (after.unwrap_or(1) - cell).max(1),
            ))
        }),
    },
];
