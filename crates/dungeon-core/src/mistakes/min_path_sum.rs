//! Mistakes in Minimum Path Sum.

use super::{Approach, Recipe};

pub(super) const MISTAKES: &[Recipe] = &[
    Recipe {
        name: "greedy_sum",
        about: "It always steps to the cheaper of the two next cells. A cheap cell now can lead \
             into expensive ones, so the choice must weigh all that follows.",
        counterexample: "[[0,0,2],[1,2,0],[0,0,0]]",
        variants: 2,
        needs_choice: true,
        // The variants break a tie to the right, or down.
        approach: Approach::Value(|grid, variant| {
            let goes_right = |right, below| right < below || right == below && variant == 0;
            Some(grid.greedy_route(goes_right).into_iter().sum())
        }),
    },
    Recipe {
        name: "skips_start",
        about: "It leaves the first cell out of the sum. Every cell of the route counts, both ends \
            included.",
        counterexample: "[[1]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| {
            Some(grid.backward(|after, cell| after.unwrap_or(0) + cell) - grid.at((0, 0)))
        }),
    },
    Recipe {
        name: "zero_border",
        about: "It takes the cells beyond the edge to cost 0. A route can then begin anywhere \
             along the edge, so the border must be infinite.",
        counterexample: "[[1,0]]",
        variants: 1,
        needs_choice: false,
        approach: Approach::Value(|grid, _| {
            let mut costs = vec![0; grid.cols() + 1];
            for row in 0..grid.rows() {
                for col in 0..grid.cols() {
                    costs[col + 1] = costs[col].min(costs[col + 1]) + grid.at((row, col));
                }
            }
            costs.pop()
        }),
    },
    Recipe {
        name: "worse_sum",
        about: "It goes on to the more expensive neighbour. That gives the greatest total, where \
             the least is asked for.",
        counterexample: "[[0,1],[0,0]]",
        variants: 1,
        needs_choice: true,
        approach: Approach::Value(|grid, _| {
            Some(grid.backward_by(i64::max, None, |after, cell| after.unwrap_or(0) + cell))
        }),
    },
    Recipe {
        name: "small_border",
        about: "The number that it uses as infinity beyond the edges is too small. A real total \
             can be greater than that, and then leaving the grid looks cheaper.",
        counterexample: "[[200,200,200,200,200,200,200]]",
        variants: 3,
        needs_choice: false,
        approach: Approach::Value(|grid, variant| {
            Some(grid.backward_by(i64::min, Some([1000, 9999, 10_000][variant]), |after, cell| {
                after.unwrap_or(0) + cell
            }))
        }),
    },
];
