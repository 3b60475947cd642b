//! Distributions that have no bounds.

use std::fmt;

use super::ziggurat::{EXPONENTIAL, NORMAL, Ziggurat};
use super::{Random, RandomError};
use crate::{Cell, GridError};

/// A geometric, exponential or normal distribution. It displays as the call that makes it.
///
/// ```
/// use dungeon_core::{Distribution, Law, Never, Random};
///
/// let grid = Distribution::from(Law::geometric(0.5)?).grid(9, 9, &mut Random::new(1), &Never)?;
/// assert!(grid.is_harmless());
/// # Ok::<(), dungeon_core::RandomError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Law(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// The whole part of an exponential number with this mean.
    Geometric {
        q: f64,
        mean: f64,
    },
    Exponential {
        mean: f64,
    },
    Normal {
        mean: f64,
        sd: f64,
    },
}

fn require(
    name: &'static str,
    found: f64,
    holds: bool,
    wanted: &'static str,
) -> Result<(), RandomError> {
    if holds && found.is_finite() {
        Ok(())
    } else {
        Err(RandomError::BadParameter { name, wanted, found })
    }
}

impl Law {
    /// `k` = 0, 1, 2, … with the chance (1 − `q`)·`q`ᵏ.
    pub fn geometric(q: f64) -> Result<Self, RandomError> {
        require("q", q, (0.0..1.0).contains(&q), "at least 0 and below 1")?;
        Ok(Self(Kind::Geometric { q, mean: -1.0 / libm::log(q) }))
    }

    /// Waiting times with this mean.
    pub fn exponential(mean: f64) -> Result<Self, RandomError> {
        require("mean", mean, mean > 0.0, "above 0").map(|()| Self(Kind::Exponential { mean }))
    }

    /// The bell curve.
    pub fn normal(mean: f64, sd: f64) -> Result<Self, RandomError> {
        require("mean", mean, true, "finite")?;
        require("sd", sd, sd >= 0.0, "0 or more").map(|()| Self(Kind::Normal { mean, sd }))
    }

    /// Whether it gives only whole numbers.
    pub fn is_whole(self) -> bool {
        matches!(self.0, Kind::Geometric { .. })
    }

    /// One number.
    pub fn draw(self, random: &mut Random) -> f64 {
        match self.0 {
            Kind::Geometric { mean, .. } => (mean * EXPONENTIAL.draw(random).0).floor(),
            Kind::Exponential { mean } => mean * EXPONENTIAL.draw(random).0,
            Kind::Normal { mean, sd } => mean + sd * signed(&NORMAL, random),
        }
    }

    /// The same numbers, each rounded to the nearest cell.
    pub(super) fn fill(self, cells: &mut [Cell], random: &mut Random) -> Result<(), GridError> {
        // A cast drops the fraction, and is far quicker than `round`.
        let rounded = |number: f64| (number + 0.5f64.copysign(number)) as i64;
        fn fill(cells: &mut [Cell], mut draw: impl FnMut() -> i64) -> Result<(), GridError> {
            cells.iter_mut().try_for_each(|cell| Cell::new(draw()).map(|drawn| *cell = drawn))
        }
        let ziggurat = if matches!(self.0, Kind::Normal { .. }) { &*NORMAL } else { &*EXPONENTIAL };
        match self.0 {
            Kind::Geometric { mean, .. } => fill(cells, || (mean * ziggurat.draw(random).0) as i64),
            Kind::Exponential { mean } => fill(cells, || rounded(mean * ziggurat.draw(random).0)),
            Kind::Normal { mean, sd } => {
                fill(cells, || rounded(mean + sd * signed(ziggurat, random)))
            }
        }
    }
}

#[inline]
fn signed(half: &Ziggurat, random: &mut Random) -> f64 {
    let (size, sign) = half.draw(random);
    f64::from_bits(size.to_bits() | sign << 63)
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Geometric { q, .. } => write!(f, "geometric({q:?})"),
            Kind::Exponential { mean } => write!(f, "exponential({mean:?})"),
            Kind::Normal { mean, sd } => write!(f, "normal({mean:?}, {sd:?})"),
        }
    }
}
