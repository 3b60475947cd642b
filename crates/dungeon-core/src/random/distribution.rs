use std::array;
use std::ops::RangeInclusive;

use super::alias::AliasTable;
use super::stream::multiply;
use super::{Law, Random};
use crate::grid::Bounds;
use crate::interrupt::InterruptPoll;
use crate::{Cell, Grid, GridError, Interrupt, Interrupted, memory};

/// Why random cells could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RandomError {
    #[error("there is nothing to draw from: the range or array is empty")]
    NoChoices,
    #[error("there are {cells} choices to draw from, but {weights} weights")]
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
        total_weight(cells.len(), weights)?;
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
        /// A whole number of draws, of each kind.
        const BLOCK: usize = 4096;
        let area = Grid::area(rows, cols)?;
        let mut cells = memory::with_capacity(area).map_err(GridError::from)?;
        let mut poll = InterruptPoll::new(interrupt);
        let pairs = self.pairs(area);
        while cells.len() < area {
            let count = BLOCK.min(area - cells.len());
            self.append(&mut cells, count, &pairs, random)?;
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
                &(low..).take(span as usize).map(Cell::of).collect::<Vec<_>>()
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

    fn append(
        &self,
        cells: &mut Vec<Cell>,
        count: usize,
        pairs: &[[Cell; 2]],
        random: &mut Random,
    ) -> Result<(), GridError> {
        match &self.kind {
            // Four digits in base `span²` are the same as eight in base `span`, for half the work.
            _ if !pairs.is_empty() => {
                let draw = digits::<4, _>(pairs.len() as u64, |n| pairs[n as usize]);
                append::<8>(cells, count, random, |random| {
                    let pairs = draw(random);
                    array::from_fn(|n| pairs[n / 2][n % 2])
                });
            }
            &Kind::Range { low, span } => {
                uniform(cells, count, random, span, |n| Cell::of(low + n as i32));
            }
            Kind::Choice(choices) => {
                uniform(cells, count, random, choices.len() as u64, |n| choices[n as usize]);
            }
            Kind::Weighted(table) => {
                append(cells, count, random, |random| [table.draw(random.bits())]);
            }
            // Each half of a random word decides one cell, the high half first.
            &Kind::Hazard(chance) => append(cells, count, random, |random| {
                let bits = random.bits();
                [bits >> 32, bits & 0xffff_ffff].map(|half| Cell::of((half < chance).into()))
            }),
            Kind::Law(law) => {
                let done = cells.len();
                cells.resize(done + count, Cell::ZERO);
                law.fill(&mut cells[done..], random)?;
            }
        }
        Ok(())
    }
}

/// Appends `count` cells, `N` from each draw. What is left of the last draw is not used.
#[inline]
fn append<const N: usize>(
    cells: &mut Vec<Cell>,
    count: usize,
    stream: &mut Random,
    draw: impl Fn(&mut Random) -> [Cell; N],
) {
    // A local copy lets the generator's state stay in registers.
    let mut random = stream.clone();
    let len = cells.len() + count;
    cells.extend((0..count / N).flat_map(|_| draw(&mut random)));
    *stream = random;
    if cells.len() < len {
        cells.extend_from_slice(&draw(stream)[..count % N]);
    }
}

/// Appends the cells for numbers below `span`, taking as many from each random word as it safely
/// holds.
#[inline]
fn uniform(
    cells: &mut Vec<Cell>,
    count: usize,
    random: &mut Random,
    span: u64,
    cell: impl Fn(u64) -> Cell,
) {
    match span {
        0..=128 => append::<8>(cells, count, random, digits(span, cell)),
        129..=16_384 => append::<4>(cells, count, random, digits(span, cell)),
        _ => append::<1>(cells, count, random, digits(span, cell)),
    }
}

/// A draw of a number below `spanᴺ`, as an item for each of its digits in base `span`. It is
/// exactly uniform by Lemire's method: a word is drawn again if too little is left of it after the
/// digits.
#[inline]
fn digits<const N: usize, T>(span: u64, item: impl Fn(u64) -> T) -> impl Fn(&mut Random) -> [T; N] {
    let whole = span.pow(N as u32);
    let least = whole.wrapping_neg() % whole;
    move |random| loop {
        let mut rest = random.bits();
        let items = array::from_fn(|_| {
            let digit;
            (digit, rest) = multiply(rest, span);
            item(digit)
        });
        if rest >= least {
            break items;
        }
    }
}

/// The sum of the weights for `count` choices, if they are fit to draw by.
fn total_weight(count: usize, weights: &[f64]) -> Result<f64, RandomError> {
    if count != weights.len() {
        return Err(RandomError::WeightCount { cells: count, weights: weights.len() });
    }
    if let Some(&weight) = weights.iter().find(|weight| !(0.0..f64::INFINITY).contains(*weight)) {
        return Err(RandomError::BadWeight { weight });
    }
    let total: f64 = weights.iter().sum();
    if total == 0.0 || total.is_infinite() { Err(RandomError::NoWeight) } else { Ok(total) }
}

impl Random {
    /// The index of one of `count` choices, each with a chance in proportion to its weight.
    pub fn weighted_index(&mut self, count: usize, weights: &[f64]) -> Result<usize, RandomError> {
        let total = total_weight(count, weights)?;
        let mut rest = self.fraction() * total;
        let mut chosen = 0;
        // If rounding leaves something over, the last choice that has any weight takes it.
        for (index, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
            chosen = index;
            rest -= weight;
            if rest < 0.0 {
                break;
            }
        }
        Ok(chosen)
    }
}
