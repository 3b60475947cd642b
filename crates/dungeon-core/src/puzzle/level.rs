//! The lists of a puzzle that has any: its starts, goals and objects, checked and indexed.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::checks::object_fault;
use super::{Object, Places, Puzzle, PuzzleError};
use crate::moves::Sweep;
use crate::{Grid, Position};

/// The starts, goals and objects as they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lists {
    pub(crate) starts: Option<Places>,
    pub(crate) goals: Option<Places>,
    pub(crate) objects: Vec<Object>,
}

#[derive(Debug, Eq)]
pub(super) struct Level {
    /// The objects in it are sorted into reading order.
    pub(super) lists: Lists,
    pub(super) starts: Vec<Position>,
    pub(super) goals: Vec<Position>,
    /// The symbol of each object. They are chosen when the first is needed.
    pub(super) symbols: OnceLock<Vec<char>>,
    /// An order in which every move and every teleporter goes forward, if nothing carries.
    pub(super) sweep: Option<Sweep>,
    /// Bitsets over the cells, indexed by [`START`], [`GOAL`] and [`OBJECT`].
    marks: [FixedBitSet; 3],
    /// For each word of the objects' bitset, the number of objects before it. With a popcount, this
    /// finds the object on a cell in constant time.
    ranks: Vec<u32>,
}

pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;
const OBJECT: usize = 2;

impl Level {
    /// `plain` is the puzzle without the lists.
    pub(super) fn new(plain: &Puzzle, mut lists: Lists) -> Result<Self, PuzzleError> {
        let grid = plain.grid();
        let sizes = [true, true, !lists.objects.is_empty()]
            .map(|has_any| usize::from(has_any) * grid.cells().len());
        let mut marks = sizes.map(FixedBitSet::with_capacity);
        let starts =
            mark_ends(plain, "start", lists.starts.as_ref(), plain.start(), &mut marks[START])?;
        let goals = mark_ends(plain, "goal", lists.goals.as_ref(), plain.goal(), &mut marks[GOAL])?;

        lists.objects.sort_by_key(|object| object.at);
        for object in &lists.objects {
            inside(grid, "object at", object.at)?;
            if let Some(to) = object.to {
                inside(grid, "teleporter's end", to)?;
            }
            let cell = grid.index_of(object.at);
            if let Some(fault) =
                object_fault(object, plain, marks.each_ref().map(|cells| cells[cell]))
            {
                return Err(PuzzleError::BadObject { at: object.at, fault });
            }
            marks[OBJECT].insert(cell);
        }
        let sweep = plain
            .moves()
            .sweeps()
            .find(|&sweep| lists.objects.iter().all(|object| only_leads_forward(object, sweep)));
        let mut ranks = Vec::new();
        let mut count = 0;
        for word in marks[OBJECT].as_slice() {
            ranks.push(count);
            count += word.count_ones();
        }
        Ok(Self { lists, starts, goals, symbols: OnceLock::new(), sweep, marks, ranks })
    }

    /// The index of the object on the cell with this index.
    #[inline]
    pub(super) fn rank(&self, index: usize) -> Option<usize> {
        let word = index / usize::BITS as usize;
        let bit = index % usize::BITS as usize;
        let marks = *self.marks[OBJECT].as_slice().get(word)?;
        (marks >> bit & 1 == 1)
            .then(|| (self.ranks[word] + (marks & !(usize::MAX << bit)).count_ones()) as usize)
    }

    #[inline]
    pub(super) fn has(&self, mark: usize, index: usize) -> bool {
        self.marks[mark].contains(index)
    }
}

/// It does not matter how the starts and the goals were written.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.marks == other.marks && self.lists.objects == other.lists.objects
    }
}

fn inside(grid: &Grid, key: &'static str, at: Position) -> Result<(), PuzzleError> {
    grid.require(at).map_err(|cause| PuzzleError::Outside { key, cause })
}

/// The starts or the goals without walls and repeats. It sets their bits in `marks`.
fn mark_ends(
    plain: &Puzzle,
    key: &'static str,
    places: Option<&Places>,
    single: Position,
    marks: &mut FixedBitSet,
) -> Result<Vec<Position>, PuzzleError> {
    let grid = plain.grid();
    let mut cells = places.map_or(vec![single], |places| places.cells(grid));
    for &at in &cells {
        inside(grid, key, at)?;
    }
    let first = *cells.first().ok_or(PuzzleError::EmptyList { key })?;
    cells.retain(|&at| !plain.blocks(grid[at]));
    // If all are walls, one stands for them, and there is no route.
    if cells.is_empty() {
        cells.push(first);
    }
    cells.retain(|&at| !marks.put(grid.index_of(at)));
    Ok(cells)
}

fn only_leads_forward(object: &Object, sweep: Sweep) -> bool {
    object.carries.is_none() && object.to.is_none_or(|to| to.rank(sweep) > object.at.rank(sweep))
}
