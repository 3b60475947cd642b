//! What the generators share: rock to carve, and a start and a goal far apart.

use super::{BuildError, caves, maze, rooms};
use crate::interrupt::InterruptPoll;
use crate::{Cell, Grid, Interrupt, Moves, Position, Puzzle, Random, Rule, memory};

/// The shape of a level. Each `None` is the default.
///
/// ```
/// use dungeon_core::{Layout, Never, Random};
///
/// let maze = Layout::Maze { loops: None }.carve(9, 15, &mut Random::new(1), &Never)?;
/// assert_eq!(maze.min_health(&Never)?, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Corridors one cell wide.
    Maze {
        /// The share of the dead ends that are opened; by default none, which leaves a tree.
        loops: Option<f64>,
    },
    /// Rounded chambers, joined by narrow necks.
    Caves {
        /// The share of the cells inside the rim that stay rock; by default 0.45.
        walls: Option<f64>,
    },
    /// Rectangles, joined by corridors.
    Rooms {
        /// By default, about one for every 80 cells.
        count: Option<usize>,
    },
}

/// A grid that is being carved. Its rim stays whole.
pub(super) struct Rock<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) random: &'a mut Random,
    pub(super) poll: InterruptPoll<'a>,
}

impl Rock<'_> {
    /// Opens the rectangle that has these two corners.
    pub(super) fn open(&mut self, a: Position, b: Position) {
        for row in a.row.min(b.row)..=a.row.max(b.row) {
            self.cells[row * self.cols..][a.col.min(b.col)..=a.col.max(b.col)].fill(Cell::ZERO);
        }
    }
}

impl Layout {
    /// A dungeon of zeros and walls with four moves, in which every open cell can be reached.
    ///
    /// # Complexity
    /// Linear in the cells.
    pub fn carve(
        self,
        rows: usize,
        cols: usize,
        random: &mut Random,
        interrupt: &dyn Interrupt,
    ) -> Result<Puzzle, BuildError> {
        if rows.min(cols) < 5 {
            return Err(BuildError::TooSmall { rows, cols });
        }

        let cells = memory::filled(Grid::area(rows, cols)?, Cell::WALL)?;
        let mut rock = Rock { rows, cols, cells, random, poll: InterruptPoll::new(interrupt) };
        match self {
            Self::Maze { loops } => {
                maze::carve(&mut rock, require_share("loops", loops.unwrap_or(0.0))?)
            }
            Self::Caves { walls } => {
                caves::carve(&mut rock, require_share("walls", walls.unwrap_or(0.45))?)
            }
            Self::Rooms { count } => rooms::carve(&mut rock, count),
        }?;

        // Two breadth-first searches find the ends of a longest path in a tree: the start is the
        // farthest cell from a random one, and the goal is the farthest from the start.
        let grid = Grid::from_cells(cols, rock.cells);
        let chosen = rock.random.below(grid.numbers().count());
        let any = grid.positions(|cell| !cell.is_wall()).nth(chosen);
        let mut level =
            Puzzle::from(grid).with([Rule::Moves(Some(Moves::FOUR)), Rule::Start(any)])?;
        for end in [Rule::Start, Rule::Goal] {
            let mut farthest = None;
            level.spread(&mut rock.poll, |at, _| farthest = Some(at))?;
            level = level.with([end(farthest)])?;
        }
        Ok(level)
    }
}

fn require_share(key: &'static str, share: f64) -> Result<f64, BuildError> {
    if (0.0..=1.0).contains(&share) { Ok(share) } else { Err(BuildError::BadShare { key, share }) }
}
