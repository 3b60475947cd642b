//! Four moves where every cell costs 0 or 1: a 0-1 breadth-first search on bitboards.
//!
//! The grid is cut into 8×8 tiles. Each set of cells in a tile is a `u64`, so one shift moves all
//! of them at once. For each loss 0, 1, 2 and so on, the search floods the safe cells, and sets
//! their harmful neighbours aside for the next loss. The first loss at which it floods a goal is
//! the answer.
//!
//! Two worklists hold the tiles that have new cells at this loss and at the next. A cell leaves
//! `safe` or `harmful` when it is reached, so it is handled once, and the work follows the front
//! even in a maze.
//!
//! # Complexity
//! Time in proportion to the cells, and half a byte of memory for each.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::bits::safe_and_open;
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::{Grid, Position, Puzzle, memory};

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// Bit `8 · row + col` is a cell. A wall, or a cell already reached, is in neither set.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Tile {
    safe: u64,
    harmful: u64,
    /// Cells that are reached and not yet spread from, at an even loss and at an odd one.
    waiting: [u64; 2],
}

/// The tiles, inside a ring of empty ones that avoids any checks at the edge.
struct Board {
    tiles: Vec<Tile>,
    across: usize,
}

/// The least total from a start to a goal, unless that is more than `most`.
pub(in crate::solve) fn total(
    level: Level,
    puzzle: &Puzzle,
    most: i64,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    puzzle.with_ends(|starts, goals| dispatch!(level, simd => Board::pack(simd, puzzle.grid(), poll)?.search(starts, goals, most, poll)))
}

impl Board {
    #[inline(always)]
    fn pack<S: Simd>(simd: S, grid: &Grid, poll: &mut InterruptPoll) -> Result<Self, SolveError> {
        // Tiles are packed in pairs, and one column of the ring serves both sides.
        let across = grid.cols().div_ceil(16) * 2 + 1;
        let mut tiles = memory::filled(across * (grid.rows().div_ceil(8) + 2), Tile::default())?;
        let cols = grid.cols();
        let rows_of_tiles = tiles[across..].chunks_mut(across);
        for (band, row_of_tiles) in grid.cells().chunks(8 * cols).zip(rows_of_tiles) {
            let height = band.len() / cols;
            let (pairs, _) = row_of_tiles.as_chunks_mut::<2>();
            for (pair, col) in pairs.iter_mut().zip((0..cols).step_by(16)) {
                // Sixteen bits for each row, four rows to a word.
                let mut safe = [0; 2];
                let mut open = [0; 2];
                for row in (0..8).take_while(|&row| row < height) {
                    let bits = safe_and_open(simd, &band[row * cols + col..], cols - col);
                    safe[row / 4] |= bits.0 << (row % 4 * 16);
                    open[row / 4] |= bits.1 << (row % 4 * 16);
                }
                for (half, tile) in pair.iter_mut().enumerate() {
                    tile.safe = every_other_byte(safe, half);
                    tile.harmful = every_other_byte(open, half) & !tile.safe;
                }
            }
            poll.advance(band.len())?;
        }
        Ok(Self { tiles, across })
    }

    /// The index of a cell's tile, and the cell's bit in it.
    fn locate(&self, at: Position) -> (usize, u64) {
        ((at.row / 8 + 1) * self.across + at.col / 8, 1 << (at.row % 8 * 8 + at.col % 8))
    }

    #[inline(always)]
    fn search(
        mut self,
        starts: &[Position],
        goals: &[Position],
        most: i64,
        poll: &mut InterruptPoll,
    ) -> Result<Option<i64>, SolveError> {
        // The goals of each tile, from the first that has any to the last.
        let goal_tiles = || goals.iter().map(|&goal| self.locate(goal));
        let first_goal = goal_tiles().min().map_or(0, |(tile, _)| tile);
        let mut goals =
            memory::filled(goal_tiles().max().map_or(0, |(tile, _)| tile + 1 - first_goal), 0)?;
        for (tile, goal) in goal_tiles() {
            goals[tile - first_goal] |= goal;
        }

        let mut now = Worklist::new(self.tiles.len())?;
        let mut next = Worklist::new(self.tiles.len())?;
        for &start in starts {
            let (index, start) = self.locate(start);
            let tile = &mut self.tiles[index];
            let loss = usize::from(tile.harmful & start != 0);
            let start = (tile.safe | tile.harmful) & start;
            [&mut now, &mut next][loss].push_if(start != 0 && tile.waiting[loss] == 0, index);
            tile.waiting[loss] |= start;
            tile.safe &= !start;
            tile.harmful &= !start;
        }
        let across = self.across;
        let tiles = &mut self.tiles[..];
        let mut loss = 0;
        while now.len + next.len > 0 && loss <= most {
            let this = loss as usize & 1;
            let later = !loss as usize & 1;
            while let Some(index) = now.pop() {
                let tile = &mut tiles[index];
                let mut reached = std::mem::take(&mut tile.waiting[this]);
                let mut around = neighbours(reached);
                while around & tile.safe != 0 {
                    reached |= around & tile.safe;
                    tile.safe &= !around;
                    around = neighbours(reached);
                }
                if goals
                    .get(index.wrapping_sub(first_goal))
                    .is_some_and(|goals| reached & goals != 0)
                {
                    return Ok(Some(loss));
                }
                let hurt = around & tile.harmful;
                next.push_if((hurt != 0) & (tile.waiting[later] == 0), index);
                tile.harmful ^= hurt;
                tile.waiting[later] |= hurt;

                // This passes cells on to a neighbouring tile. It has no branches, since a ragged
                // front would mispredict them. The exception is the tiles above and to the left,
                // which seldom get anything new.
                let mut spill = |index: usize, cells: u64, is_behind: bool| {
                    let tile = &mut tiles[index];
                    let free = cells & tile.safe;
                    let hurt = cells & tile.harmful;
                    if is_behind && free | hurt == 0 {
                        return;
                    }
                    now.push_if((free != 0) & (tile.waiting[this] == 0), index);
                    next.push_if((hurt != 0) & (tile.waiting[later] == 0), index);
                    tile.safe ^= free;
                    tile.harmful ^= hurt;
                    tile.waiting[this] |= free;
                    tile.waiting[later] |= hurt;
                };
                // The tile pushed last is taken first, so the search heads for the bottom right.
                spill(index - across, reached << 56, true);
                spill(index - 1, (reached & LEFT_EDGE) << 7, true);
                spill(index + across, reached >> 56, false);
                spill(index + 1, (reached & RIGHT_EDGE) >> 7, false);
                poll.advance(16)?;
            }
            std::mem::swap(&mut now, &mut next);
            loss += 1;
        }
        Ok(None)
    }
}

#[inline(always)]
fn neighbours(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !RIGHT_EDGE) << 1 | (cells & !LEFT_EDGE) >> 1
}

/// The even bytes of two words, or the odd ones.
#[inline(always)]
fn every_other_byte(words: [u64; 2], half: usize) -> u64 {
    let squeeze = |word: u64| {
        let bytes = word >> (8 * half) & 0x00ff_00ff_00ff_00ff;
        let pairs = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
        (pairs | pairs >> 16) & 0xffff_ffff
    };
    squeeze(words[0]) | squeeze(words[1]) << 32
}

/// A stack with room for every tile, since none is on it twice.
struct Worklist {
    tiles: Vec<u32>,
    len: usize,
}

impl Worklist {
    fn new(tiles: usize) -> Result<Self, SolveError> {
        Ok(Self { tiles: memory::filled(tiles, 0)?, len: 0 })
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, tile: usize) {
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(is_wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.tiles[self.len] as usize)
    }
}
