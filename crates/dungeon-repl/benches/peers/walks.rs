//! Safe Walk.

use std::collections::VecDeque;
use std::hint::black_box;

use dungeon_core::{Cell, Distribution, Grid, Never, Position, Problem, Puzzle, Random};

use crate::timing::{compare, time};

fn ours(grid: &Grid) -> i64 {
    Puzzle::new(grid.clone(), Problem::SafeWalk).unwrap().min_health(&Never).unwrap().unwrap()
}

fn toll(grid: &Grid, cell: usize) -> u32 {
    (grid.cells()[cell] != Cell::ZERO).into()
}

/// 0-1 breadth-first search, on flat arrays, stopping at the goal.
fn breadth_first(grid: &Grid) -> i64 {
    let rows = grid.rows() as u32;
    let cols = grid.cols() as u32;
    let mut loss = vec![u32::MAX; grid.cells().len()];
    loss[0] = toll(grid, 0);
    let mut queue = VecDeque::from([(0u32, 0u32)]);
    while let Some((row, col)) = queue.pop_front().filter(|&at| at != (rows - 1, cols - 1)) {
        let here = loss[(row * cols + col) as usize];
        for (row, col) in
            [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row + 1, col), (row, col + 1)]
        {
            let next = row.wrapping_mul(cols).wrapping_add(col) as usize;
            if row < rows && col < cols && loss[next] == u32::MAX {
                loss[next] = here + toll(grid, next);
                if loss[next] == here {
                    queue.push_front((row, col))
                } else {
                    queue.push_back((row, col))
                }
            }
        }
    }
    i64::from(loss[loss.len() - 1]) + 1
}

fn dijkstra(grid: &Grid) -> i64 {
    let cols = grid.cols() as u32;
    let area = grid.cells().len() as u32;
    let successors = |&cell: &u32| {
        let next = [
            (cell % cols + 1 < cols, 1),
            (cell + cols < area, cols),
            (cell % cols > 0, u32::MAX),
            (cell >= cols, cols.wrapping_neg()),
        ];
        let inside = next.into_iter().filter(|&(is_inside, _)| is_inside);
        inside
            .map(move |(_, step)| cell.wrapping_add(step))
            .map(|next| (next, toll(grid, next as usize)))
    };
    let (_, total) =
        pathfinding::prelude::dijkstra(&0, successors, |&cell| cell == area - 1).unwrap();
    i64::from(total + toll(grid, 0)) + 1
}

fn hazards(rows: usize, cols: usize, share: f64, seed: u64) -> Grid {
    Distribution::hazard(share).unwrap().grid(rows, cols, &mut Random::new(seed), &Never).unwrap()
}

/// Safe corridors between harmful cells, dug depth first from the top left. `order` turns the list
/// of directions, so that always trying straight on first digs a spiral. The goal is harmful,
/// so every corridor is walked before it.
fn dug(side: usize, mut order: impl FnMut(usize) -> usize) -> Grid {
    let mut grid = Grid::new(side, side, Cell::new(1).unwrap()).unwrap();
    let mut trail = vec![(Position::new(0, 0), 0)];
    grid.set(trail[0].0, Cell::ZERO).unwrap();
    while let Some(&(at, heading)) = trail.last() {
        let ahead = |way: usize, far: isize| {
            let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][way];
            Position::new(
                at.row.wrapping_add_signed(down * far),
                at.col.wrapping_add_signed(right * far),
            )
        };
        let first = order(heading);
        match (first..first + 4)
            .map(|way| way % 4)
            .find(|&way| grid.get(ahead(way, 2)).is_some_and(|cell| cell != Cell::ZERO))
        {
            Some(way) => {
                [1, 2].into_iter().for_each(|far| grid.set(ahead(way, far), Cell::ZERO).unwrap());
                trail.push((ahead(way, 2), way));
            }
            None => drop(trail.pop()),
        }
    }
    grid
}

type Peer = (&'static str, fn(&Grid) -> i64);

fn race(work: &str, grids: &[Grid], peers: &[Peer]) {
    let each = |solve: fn(&Grid) -> i64| {
        let (seconds, answers) =
            time(|| grids.iter().map(|grid| solve(black_box(grid))).collect::<Vec<_>>());
        (seconds / grids.len() as f64, answers)
    };
    let (seconds, answers) = each(ours);
    for &(name, solve) in peers {
        let peer = each(solve);
        assert_eq!(answers, peer.1);
        compare(&format!("Safe Walk, {work}"), seconds, name, peer.0);
    }
}

pub(crate) fn run() {
    let peers: [Peer; 2] = [("0-1 search", breadth_first), ("`pathfinding`", dijkstra)];
    // Many small grids, so that the branch predictor cannot learn one by heart.
    for (side, count) in [(50, 200), (2000, 1)] {
        for share in [0.2, 0.41, 0.6, 0.9] {
            let grids: Vec<_> = (0..count).map(|seed| hazards(side, side, share, seed)).collect();
            race(&format!("{side}², {share} unsafe"), &grids, &peers);
        }
    }
    let mut random = Random::new(1);
    race("a spiral, 2000²", &[dug(2000, |heading| heading)], &peers[..1]);
    race("a maze, 2000²", &[dug(2000, |_| random.between(0..=3) as usize)], &peers[..1]);
    race("one row of 10⁶", &[hazards(1, 1_000_000, 0.41, 1)], &peers[..1]);
    race("one column of 10⁶", &[hazards(1_000_000, 1, 0.41, 1)], &peers[..1]);
}
