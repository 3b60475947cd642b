use std::ops::RangeInclusive;

use super::alias::AliasTable;
use super::stream::multiply;
use super::{Law, Random};
use crate::grid::Bounds;
use crate::interrupt::InterruptPoll;
use crate::{Cell, Grid, GridError, Interrupt, Interrupted, memory};

/// Why random cells could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RandomError {
    #[error("there is nothing to draw from: the range or array is empty")]
    NoChoices,
    #[error("there are {cells} cells to draw from, but {weights} weights")]
    WeightCount { cells: usize, weights: usize },
    #[error("a weight must be a finite number, 0 or more, not {weight}")]
    BadWeight { weight: f64 },
    #[error("the weights must add up to a finite number above 0")]
    NoWeight,
    #[error("a probability lies between 0 and 1, not {probability}")]
    BadProbability { probability: f64 },
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error("`{name}` must be {wanted}, not {found}")]
    BadParameter { name: &'static str, wanted: &'static str, found: f64 },
}

/// How the cells of a random grid are drawn, each independently of the others.
///
/// ```
/// use dungeon_core::{Distribution, Never, Random};
///
/// let grid = Distribution::range(-9..=9)?.grid(3, 4, &mut Random::new(1), &Never)?;
/// assert!(grid.cells().iter().all(|cell| cell.number().is_some_and(|n| n.abs() <= 9)));
/// # Ok::<(), dungeon_core::RandomError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution {
    kind: Kind,
    bounds: Bounds,
}

#[derive(Clone, Debug)]
enum Kind {
    Range {
        low: i32,
        span: u64,
    },
    Choice(Vec<Cell>),
    Weighted(AliasTable),
    /// The chance of a 1, out of 2³².
    Hazard(u64),
    /// Its bounds are known only once it has been drawn.
    Law(Law),
}

impl From<Law> for Distribution {
    fn from(law: Law) -> Self {
        Self { kind: Kind::Law(law), bounds: Bounds::default() }
    }
}

impl Distribution {
    /// Every number in `range` is equally likely.
    pub fn range(range: RangeInclusive<i64>) -> Result<Self, RandomError> {
        if range.is_empty() {
            return Err(RandomError::NoChoices);
        }
        let (low, high) = range.into_inner();
        let bounds = Bounds::of(&[Cell::new(low)?, Cell::new(high)?]);
        Ok(Self { kind: Kind::Range { low: low as i32, span: high.abs_diff(low) + 1 }, bounds })
    }

    /// Every entry of `cells` is equally likely.
    pub fn choice(cells: &[Cell]) -> Result<Self, RandomError> {
        if cells.is_empty() {
            return Err(RandomError::NoChoices);
        }
        Ok(Self { kind: Kind::Choice(cells.to_vec()), bounds: Bounds::of(cells) })
    }

    /// Each of `cells` is drawn in proportion to its weight.
    pub fn weighted(cells: &[Cell], weights: &[f64]) -> Result<Self, RandomError> {
        if cells.len() != weights.len() {
            return Err(RandomError::WeightCount { cells: cells.len(), weights: weights.len() });
        }
        if let Some(&weight) = weights.iter().find(|weight| !(0.0..f64::INFINITY).contains(*weight))
        {
            return Err(RandomError::BadWeight { weight });
        }
        let total: f64 = weights.iter().sum();
        if total == 0.0 || total.is_infinite() {
            return Err(RandomError::NoWeight);
        }
        let pairs = cells.iter().copied().zip(weights.iter().copied());
        let possible: Vec<_> = pairs.filter(|&(_, weight)| weight > 0.0).collect();
        Ok(Self { kind: Kind::Weighted(AliasTable::new(&possible)), bounds: Bounds::of(cells) })
    }

    /// 1 with the given probability, and otherwise 0.
    pub fn hazard(probability: f64) -> Result<Self, RandomError> {
        if !(0.0..=1.0).contains(&probability) {
            return Err(RandomError::BadProbability { probability });
        }
        let chance = (probability * (1u64 << 32) as f64).round() as u64;
        Ok(Self { kind: Kind::Hazard(chance), bounds: Bounds::of(&[Cell::of(1)]) })
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.bounds.walls
    }

    /// Draws a grid.
    pub fn grid(
        &self,
        rows: usize,
        cols: usize,
        random: &mut Random,
        interrupt: &dyn Interrupt,
    ) -> Result<Grid, RandomError> {
        /// Small enough to stay in the cache. It shapes the stream, so it must never change.
        const BLOCK: usize = 4096;
        let area = Grid::area(rows, cols)?;
        let mut cells = memory::with_capacity(area).map_err(GridError::from)?;
        let mut poll = InterruptPoll::new(interrupt);
        let pairs = self.pairs(area);
        while cells.len() < area {
            let done = cells.len();
            cells.resize(area.min(done + BLOCK), Cell::ZERO);
            let rest = fill_in_pairs(&mut cells[done..], &pairs, random);
            self.fill(rest, random)?;
            poll.advance(BLOCK)?;
        }
        let bounds = if let Kind::Law(_) = self.kind { Bounds::of(&cells) } else { self.bounds };
        Ok(Grid::within(cols, cells, bounds))
    }

    /// Every two cells that can follow each other, if a grid of this area repays the table.
    fn pairs(&self, area: usize) -> Vec<[Cell; 2]> {
        let repays = |span: usize| span <= 64 && 8 * span * span <= area && area >= 256;
        let choices = match &self.kind {
            &Kind::Range { low, span } if repays(span as usize) => {
                &Vec::from_iter((low..).take(span as usize).map(Cell::of))
            }
            Kind::Choice(choices) if repays(choices.len()) => choices,
            _ => return Vec::new(),
        };
        let mut pairs = Vec::with_capacity(choices.len().pow(2));
        for &first in choices {
            pairs.extend(choices.iter().map(|&second| [first, second]));
        }
        pairs
    }

    fn fill(&self, cells: &mut [Cell], stream: &mut Random) -> Result<(), GridError> {
        // A local copy lets the generator's state stay in registers.
        let mut random = stream.clone();
        match &self.kind {
            &Kind::Range { low, span } => {
                uniform(cells, span, &mut random, |n| Cell::of(low + n as i32))
            }
            Kind::Choice(choices) => {
                uniform(cells, choices.len() as u64, &mut random, |n| choices[n as usize])
            }
            Kind::Weighted(table) => cells.fill_with(|| table.draw(random.bits())),
            &Kind::Hazard(chance) => hazards(cells, chance, &mut random),
            Kind::Law(law) => law.fill(cells, &mut random)?,
        }
        *stream = random;
        Ok(())
    }
}

/// Four digits in base `span²` are the same as eight in base `span`, for half the work. Gives the
/// cells that are left.
fn fill_in_pairs<'a>(
    cells: &'a mut [Cell],
    pairs: &[[Cell; 2]],
    stream: &mut Random,
) -> &'a mut [Cell] {
    if pairs.is_empty() {
        return cells;
    }
    let (paired, rest) = cells.split_at_mut(cells.len() / 8 * 8);
    let mut random = stream.clone();
    digits::<4, _>(paired.as_chunks_mut().0, pairs.len() as u64, &mut random, |n| {
        pairs[n as usize]
    });
    *stream = random;
    rest
}

/// Each half of a random word decides one cell, the high half first.
#[inline]
fn hazards(cells: &mut [Cell], chance: u64, random: &mut Random) {
    let decide = |half: u64| Cell::of((half < chance).into());
    let (pairs, odd) = cells.as_chunks_mut();
    for [first, second] in pairs {
        let bits = random.bits();
        *first = decide(bits >> 32);
        *second = decide(bits & 0xffff_ffff);
    }
    if let [last] = odd {
        *last = decide(random.bits() >> 32);
    }
}

/// Fills `cells` from numbers below `span`, taking as many from each random
/// word as it safely holds.
#[inline]
fn uniform(cells: &mut [Cell], span: u64, random: &mut Random, cell: impl Fn(u64) -> Cell) {
    match span {
        0..=128 => digits::<8, _>(cells, span, random, cell),
        129..=16_384 => digits::<4, _>(cells, span, random, cell),
        _ => digits::<1, _>(cells, span, random, cell),
    }
}

/// Draws numbers below `spanᴺ` exactly uniformly, and writes out their digits in base `span`.
#[inline]
fn digits<const N: usize, T: Copy>(
    cells: &mut [T],
    span: u64,
    random: &mut Random,
    cell: impl Fn(u64) -> T,
) {
    let whole = span.pow(N as u32);
    let mut fill = |batch: &mut [T]| {
        let mut rest = random.unbiased(whole);
        for slot in batch {
            let digit;
            (digit, rest) = multiply(rest, span);
            *slot = cell(digit);
        }
    };
    let (batches, tail) = cells.as_chunks_mut::<N>();
    batches.iter_mut().for_each(|batch| fill(batch));
    if !tail.is_empty() {
        fill(tail);
    }
}
