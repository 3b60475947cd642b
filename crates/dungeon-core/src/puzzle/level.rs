//! The lists of a puzzle that has any: its starts, goals and objects, checked and indexed.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::checks::object_fault;
use super::{Object, Places, Puzzle, PuzzleError};
use crate::moves::Sweep;
use crate::{Grid, Position};

/// As they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lists {
    pub(crate) starts: Option<Places>,
    pub(crate) goals: Option<Places>,
    pub(crate) objects: Vec<Object>,
}

#[derive(Debug, Eq)]
pub(super) struct Level {
    /// With the objects in reading order.
    pub(super) lists: Lists,
    pub(super) starts: Vec<Position>,
    pub(super) goals: Vec<Position>,
    /// One for each object, once any has been drawn.
    pub(super) symbols: OnceLock<Vec<char>>,
    /// An order in which every move and every teleporter goes forward, if nothing carries.
    pub(super) sweep: Option<Sweep>,
    /// The cells of the starts, the goals and the objects.
    marks: [FixedBitSet; 3],
    /// For each word of the objects' marks, how many objects come before it.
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
        let mut place = |key, mark: usize, places: &Option<Places>, single| {
            let given = places.as_ref().map_or(vec![single], |places| places.cells(grid));
            given.iter().try_for_each(|&at| inside(grid, key, at))?;
            let first = *given.first().ok_or(PuzzleError::EmptyList { key })?;
            let mut cells = Vec::from_iter(given.into_iter().filter(|&at| !plain.blocks(grid[at])));
            // If all are walls, one stands for them, and there is no route.
            cells.extend(cells.is_empty().then_some(first));
            cells.retain(|&at| !marks[mark].put(grid.index_of(at)));
            Ok::<_, PuzzleError>(cells)
        };
        let starts = place("start", START, &lists.starts, plain.start())?;
        let goals = place("goal", GOAL, &lists.goals, plain.goal())?;

        lists.objects.sort_by_key(|object| object.at);
        for object in &lists.objects {
            inside(grid, "object at", object.at)?;
            object.to.map_or(Ok(()), |to| inside(grid, "teleporter's end", to))?;
            let cell = grid.index_of(object.at);
            if let Some(fault) =
                object_fault(object, plain, marks.each_ref().map(|cells| cells[cell]))
            {
                return Err(PuzzleError::BadObject { at: object.at, fault });
            }
            marks[OBJECT].insert(cell);
        }
        let goes_forward = |&sweep: &Sweep| {
            lists.objects.iter().all(|object| {
                object.carries.is_none()
                    && object.to.is_none_or(|to| to.rank(sweep) > object.at.rank(sweep))
            })
        };
        let sweep = plain.move_set().sweeps().find(goes_forward);
        let before = |count: &mut u32, word: &usize| {
            Some(std::mem::replace(count, *count + word.count_ones()))
        };
        let ranks = marks[OBJECT].as_slice().iter().scan(0, before).collect();
        Ok(Self { lists, starts, goals, symbols: OnceLock::new(), sweep, marks, ranks })
    }

    /// The place among the objects of the one on a cell.
    #[inline]
    pub(super) fn rank(&self, index: usize) -> Option<usize> {
        let (word, bit) = (index / usize::BITS as usize, index % usize::BITS as usize);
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
