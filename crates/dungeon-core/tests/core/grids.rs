//! Building and reshaping grids.

use std::sync::atomic::AtomicBool;

use dungeon_core::{Cell, Grid, GridError, Interrupted, Never, Position, Problem, Puzzle};

fn grid(text: &str) -> Grid {
    crate::puzzle(text).grid().clone()
}

#[test]
fn reshaping() {
    let g = grid("[[1,2,3],[4,#,6]]");
    assert_eq!(g.transposed(&Never), Ok(grid("[[1,4],[2,#],[3,6]]")));
    assert_eq!(g.mirrored(&Never), Ok(grid("[[3,2,1],[6,#,4]]")));
    assert_eq!(g.flipped(&Never), Ok(grid("[[4,#,6],[1,2,3]]")));
    assert_eq!(g.cropped(1..2, 1..3, &Never), Ok(grid("[[#,6]]")));
    assert_eq!(g.filled(0..2, 2..3, Cell::ZERO, &Never), Ok(grid("[[1,2,0],[4,#,0]]")));
    assert_eq!(g.filled(1..1, 0..9, Cell::ZERO, &Never), Ok(g.clone()));
    assert_eq!(
        g.pasted(&grid("[[7,8]]"), Position::new(1, 0), &Never),
        Ok(grid("[[1,2,3],[7,8,6]]"))
    );
    assert_eq!(g.try_map(|number| Cell::new((-number).into())), Ok(grid("[[-1,-2,-3],[-4,#,-6]]")));
}

#[test]
fn reshaping_a_large_grid_can_be_interrupted() {
    let g = Grid::new(200, 200, Cell::ZERO).unwrap();
    let stop = &AtomicBool::new(true);
    for result in [
        g.transposed(stop),
        g.mirrored(stop),
        g.flipped(stop),
        g.cropped(0..199, 0..199, stop),
        g.filled(0..1, 0..1, Cell::WALL, stop),
        g.pasted(&g, Position::new(0, 0), stop),
    ] {
        assert_eq!(result, Err(Interrupted.into()));
    }
}

#[test]
fn a_part_that_does_not_fit_is_refused() {
    let g = grid("[[1,2],[3,4]]");
    let outside = Err(GridError::Outside { position: Position::new(1, 2), rows: 2, cols: 2 });
    assert_eq!(g.pasted(&g, Position::new(0, 1), &Never), outside);
    assert_eq!(g.cropped(0..2, 0..3, &Never), outside);
    assert_eq!(g.filled(0..2, 0..3, Cell::ZERO, &Never), outside);
}

#[test]
fn sizes_and_numbers_past_the_limits_are_refused() {
    assert_eq!(Grid::new(0, 3, Cell::ZERO), Err(GridError::Empty));
    assert_eq!(Grid::area(25_000, 10_000), Ok(250_000_000));
    for (rows, cols) in [(25_000, 10_001), (usize::MAX, 2)] {
        assert_eq!(Grid::new(rows, cols, Cell::ZERO), Err(GridError::TooLarge { rows, cols }));
    }
    for number in [1_000_000_001, -1_000_000_001, i32::MIN.into(), i64::MIN] {
        assert_eq!(Cell::new(number), Err(GridError::CellOutOfRange { number }));
    }
}

#[test]
fn a_cell_that_was_overwritten_no_longer_counts() {
    let mut g = grid("[[0,-5]]");
    g.set(Position::new(0, 1), Cell::new(2).unwrap()).unwrap();
    assert_eq!(Puzzle::new(g, Problem::SafeWalk).unwrap().min_health(&Never), Ok(Some(3)));
}
