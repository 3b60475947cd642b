//! The small cases on which tables are compared, with their right tables from either end.

use dungeon_core::{
    Cell, Distribution, DpTable, Grid, Interrupt, Never, Position, Problem, Puzzle, Random, Rule,
};

use crate::checking::CheckError;

/// None is square, so that rows cannot be taken for columns, and their cells have many different
/// answers.
pub(super) fn probes(problem: Problem) -> impl Iterator<Item = Puzzle> {
    const SHAPES: [(usize, usize); 10] =
        [(2, 3), (3, 2), (3, 4), (4, 3), (2, 5), (5, 2), (4, 5), (5, 4), (3, 5), (5, 3)];
    let mut random = Random::new(1);
    let cells = match problem {
        Problem::Dungeon => Distribution::range(-19..=8),
        Problem::SafeWalk => Distribution::hazard(0.55),
        Problem::UniquePaths => Distribution::hazard(0.12),
        _ => Distribution::range(1..=19),
    };
    let cells = cells.expect("these are valid");
    SHAPES.into_iter().zip([0, 3].into_iter().cycle()).filter_map(move |((rows, cols), spare)| {
        let draw = || Puzzle::new(cells.grid(rows, cols, &mut random, &Never).ok()?, problem).ok();
        let puzzle = std::iter::from_fn(draw)
            .find(|puzzle| puzzle.answer(&Never).is_ok_and(|answer| answer.number() > Some(1)))?;
        // On too little health a search shows all that it can reach, and on plenty all its numbers.
        let least = puzzle.min_health(&Never).ok().flatten().filter(|_| problem.takes_health());
        puzzle
            .with([Rule::Health(least.map(|least| (least - 1 + spare).min((rows + cols) as i64)))])
            .ok()
    })
}

pub(super) struct RightTables {
    puzzle: Puzzle,
    /// From each cell to the goal, and the same for the grid turned about.
    tables: [Option<DpTable>; 2],
}

impl RightTables {
    pub(super) fn of(puzzle: Puzzle, interrupt: &dyn Interrupt) -> Result<Self, CheckError> {
        let table = |grid: Option<Grid>| {
            let Some(plain) = grid.and_then(|grid| Puzzle::new(grid, puzzle.problem()).ok()) else {
                return Ok(None);
            };
            plain.solve(interrupt)?.table(interrupt).map(Option::<&_>::cloned)
        };
        let turned = puzzle.grid().flipped(interrupt).and_then(|grid| grid.mirrored(interrupt));
        Ok(Self { tables: [table(Some(puzzle.grid().clone()))?, table(turned.ok())?], puzzle })
    }

    pub(super) fn problem(&self) -> Problem {
        self.puzzle.problem()
    }

    pub(super) fn health(&self) -> i64 {
        self.puzzle.health().unwrap_or(0)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.puzzle.grid().rows(), self.puzzle.grid().cols())
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        self.puzzle.grid().positions(|_| true)
    }

    pub(super) fn cell(&self, at: Position) -> i64 {
        self.puzzle.grid().get(at).and_then(Cell::number).unwrap_or(0).into()
    }

    /// The same cell in the grid turned about.
    pub(super) fn opposite(&self, at: Position) -> Position {
        Position::new(self.size().0 - 1 - at.row, self.size().1 - 1 - at.col)
    }

    /// The answer between a cell and the goal, or the start. Out of the grid there is none.
    pub(super) fn value(&self, at: Position, is_forward: bool) -> Option<i64> {
        self.puzzle.grid().get(at)?;
        let found = self.tables[usize::from(is_forward)].as_ref()?.get(if is_forward {
            self.opposite(at)
        } else {
            at
        });
        found.map_or(Some(0), |value| value.number())
    }
}
