//! Searches for a better level by moving its pieces about.
//!
//! It is simulated annealing. Each candidate is the current level with two cells swapped, and half
//! the swaps are between neighbours. The best candidate of a generation replaces the current level
//! if it scores no lower, so the search drifts across plateaus. If it scores just a little lower,
//! it may still do so, less often as the search goes on. Other swaps that did no harm are tried
//! again on the new level.
//!
//! The candidates of a generation are independent, so the caller can score them in parallel, and
//! the result does not depend on how it does so.

use std::cmp::Ordering;
use std::collections::HashSet;

use crate::{Move, Object, Places, Position, Puzzle, Random, Rule};

/// More generations climb higher, and larger ones use more cores.
const FEWEST_GENERATIONS: usize = 500;
const GENERATION_SIZES: (usize, usize) = (4, 64);
/// The chance, at first, of accepting the smallest loss of score. It falls to 0 by the end.
const FIRST_CHANCE_OF_LOSS: f64 = 0.35;
/// How often to draw two cells, before concluding that no swap is left to try.
const MOST_DRAWS: usize = 2000;

/// The two cells that a candidate swaps, in order.
type Swap = [Position; 2];

/// A search for the arrangement of a level's pieces that scores highest.
///
/// ```
/// use dungeon_core::{Evolution, Grid, Never, Puzzle, Random};
///
/// let level = Puzzle::from(Grid::from_numbers([[0, -5, 0], [0, 0, 0]])?);
/// let need = |level: &Puzzle| level.min_health(&Never).ok()?.map(|health| health as f64);
/// let harder = Evolution::new(100).run(&level, &mut Random::new(1), |candidates| {
///     Ok::<_, std::convert::Infallible>(candidates.iter().map(need).collect())
/// })?;
/// assert_eq!(harder.and_then(|level| need(&level)), Some(6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evolution {
    steps: usize,
    fixed: HashSet<Position>,
}

impl Evolution {
    /// A search that makes this many candidates.
    pub fn new(steps: usize) -> Self {
        Self { steps, fixed: HashSet::new() }
    }

    /// Leaves these cells as they are.
    #[must_use]
    pub fn fixed(self, cells: impl IntoIterator<Item = Position>) -> Self {
        Self { fixed: cells.into_iter().collect(), ..self }
    }

    /// The level with the highest score, or `None` if every one was rejected.
    ///
    /// `score_all` gives a score for each of some levels, or `None` to reject it. It is first given
    /// `level` alone, and then one generation at a time.
    pub fn run<E>(
        &self,
        level: &Puzzle,
        random: &mut Random,
        mut score_all: impl FnMut(&[Puzzle]) -> Result<Vec<Option<f64>>, E>,
    ) -> Result<Option<Puzzle>, E> {
        let cells = level.grid().positions(|_| true);
        let movable: Vec<Position> = cells.filter(|at| !self.fixed.contains(at)).collect();
        let size = (self.steps / FEWEST_GENERATIONS).clamp(GENERATION_SIZES.0, GENERATION_SIZES.1);

        let score = score_all(std::slice::from_ref(level))?[0];
        let mut search = Annealing::new(Scored { level: level.clone(), score }, movable);
        for made in (0..self.steps).step_by(size) {
            let wanted = size.min(self.steps - made);
            let (swaps, levels): (Vec<Swap>, Vec<Puzzle>) =
                (0..wanted).map_while(|_| search.candidate(random)).unzip();
            if levels.is_empty() {
                break;
            }
            let scores = score_all(&levels)?;
            let scored =
                levels.into_iter().zip(scores).map(|(level, score)| Scored { level, score });
            let share_left = 1.0 - made as f64 / self.steps as f64;
            let accepts_loss = random.fraction() < FIRST_CHANCE_OF_LOSS * share_left;
            search.select(swaps.into_iter().zip(scored).collect(), accepts_loss);
        }
        Ok(search.best.score.map(|_| search.best.level))
    }
}

#[derive(Clone)]
struct Scored {
    level: Puzzle,
    /// `None` is lower than any number.
    score: Option<f64>,
}

struct Annealing {
    current: Scored,
    best: Scored,
    /// In reading order.
    movable: Vec<Position>,
    /// The swaps that have been tried on the current level.
    tried: HashSet<Swap>,
    /// Swaps that did no harm to the level before this one, the best last.
    promising: Vec<Swap>,
    /// The smallest loss of score that has been seen, which gives the scores their scale.
    smallest_loss: f64,
}

impl Annealing {
    fn new(first: Scored, movable: Vec<Position>) -> Self {
        Self {
            current: first.clone(),
            best: first,
            movable,
            tried: HashSet::new(),
            promising: Vec::new(),
            smallest_loss: f64::INFINITY,
        }
    }

    /// A swap that has not been tried, and the valid level that it makes.
    fn candidate(&mut self, random: &mut Random) -> Option<(Swap, Puzzle)> {
        for _ in 0..MOST_DRAWS {
            let swap = self.promising.pop().or_else(|| self.random_swap(random))?;
            if !are_alike(&self.current.level, swap)
                && self.tried.insert(swap)
                && let Some(level) = swapped(&self.current.level, swap)
            {
                return Some((swap, level));
            }
        }
        None
    }

    fn random_swap(&self, random: &mut Random) -> Option<Swap> {
        let first = *random.pick(&self.movable)?;
        let neighbour = first.moved(*random.pick(&Move::STRAIGHT)?);
        let is_near = random.fraction() < 0.5 && self.movable.binary_search(&neighbour).is_ok();
        let second = if is_near { neighbour } else { *random.pick(&self.movable)? };
        Some([first.min(second), first.max(second)])
    }

    /// Moves on to the best of a generation, if that is good enough. Until some level has a score,
    /// this makes a random walk.
    fn select(&mut self, mut generation: Vec<(Swap, Scored)>, accepts_loss: bool) {
        generation
            .sort_by(|(_, a), (_, b)| a.score.partial_cmp(&b.score).unwrap_or(Ordering::Equal));
        let Some((_, winner)) = generation.pop() else { return };
        let before = self.current.score;
        if winner.score < before {
            let Some((before, after)) = before.zip(winner.score) else { return };
            self.smallest_loss = self.smallest_loss.min(before - after);
            if !accepts_loss || before - after > self.smallest_loss {
                return;
            }
        }
        let harmless = generation.into_iter().filter(|(_, other)| other.score >= before);
        self.promising = harmless.map(|(swap, _)| swap).collect();
        self.tried.clear();
        if winner.score > self.best.score {
            self.best = winner.clone();
        }
        self.current = winner;
    }
}

/// Whether swapping two cells would change nothing.
fn are_alike(level: &Puzzle, [a, b]: Swap) -> bool {
    let content = |at: Position| {
        let object = level.object_at(at).map(|object| Object { at: a, ..object.clone() });
        (level.grid()[at], level.is_start(at), level.is_goal(at), object)
    };
    let is_target = |object: &Object| object.to == Some(a) || object.to == Some(b);
    a == b || content(a) == content(b) && !level.objects().iter().any(is_target)
}

/// The level with two cells swapped, with all that is on them, unless that breaks one of its rules.
fn swapped(level: &Puzzle, [a, b]: Swap) -> Option<Puzzle> {
    let moved = |at: Position| match at {
        _ if at == a => b,
        _ if at == b => a,
        _ => at,
    };
    let moved_places = |places: Option<Places>, single: Position| match places {
        None => Places::List(vec![moved(single)]),
        Some(Places::List(list)) => Places::List(list.into_iter().map(moved).collect()),
        // An edge is a rule, and stays.
        Some(edge) => edge,
    };
    let mut grid = level.grid().clone();
    grid.set(a, level.grid()[b]).ok()?;
    grid.set(b, level.grid()[a]).ok()?;
    let mut lists = level.lists().cloned().unwrap_or_default();
    for object in &mut lists.objects {
        object.at = moved(object.at);
        object.to = object.to.map(moved);
    }
    let places = [
        Rule::Starts(moved_places(lists.starts, level.start())),
        Rule::Goals(moved_places(lists.goals, level.goal())),
        Rule::Objects(lists.objects),
    ];
    // The objects come off first, since the new grid may have a wall under one of them.
    let bare = level.clone().with([Rule::Objects(Vec::new())]).ok()?;
    bare.with_grid(grid).ok()?.with(&places).ok()
}
