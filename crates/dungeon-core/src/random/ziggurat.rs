//! Exponential and normal numbers, by Marsaglia and Tsang's ziggurat.
//!
//! Layers of equal area are stacked under the density, and nearly every draw falls in the part of
//! one that lies wholly under it. `libm` gives the same bits on every machine, as `std` does not.

use std::f64::consts::{FRAC_PI_2, SQRT_2};
use std::sync::LazyLock;

use libm::{erfc, exp, log};

use super::Random;

const LAYERS: usize = 256;

pub(super) struct Ziggurat {
    /// The width of each layer from the bottom up, and then 0. The first takes in the tail.
    widths: [f64; LAYERS + 1],
    /// The density at each of those.
    heights: [f64; LAYERS + 1],
    density: fn(f64) -> f64,
    /// Draws from beyond the given point.
    tail: fn(f64, &mut Random) -> f64,
}

pub(super) static EXPONENTIAL: LazyLock<Ziggurat> = LazyLock::new(|| {
    const EDGE: f64 = 7.697_117_470_131_05;
    Ziggurat::new(
        EDGE,
        exp(-EDGE),
        |x| exp(-x),
        |y| -log(y),
        |edge, random| edge + waiting_time(random),
    )
});

/// Its right half.
pub(super) static NORMAL: LazyLock<Ziggurat> = LazyLock::new(|| {
    const EDGE: f64 = 3.654_152_885_361_009;
    let tail = |edge, random: &mut Random| loop {
        let beyond = waiting_time(random) / edge;
        if 2.0 * waiting_time(random) > beyond * beyond {
            break edge + beyond;
        }
    };
    let tail_area = FRAC_PI_2.sqrt() * erfc(EDGE / SQRT_2);
    Ziggurat::new(EDGE, tail_area, |x| exp(-x * x / 2.0), |y| (-2.0 * log(y)).sqrt(), tail)
});

fn waiting_time(random: &mut Random) -> f64 {
    -log(1.0 - random.fraction())
}

impl Ziggurat {
    /// The `edge`, where the tail begins, is the one for which the top layer ends at the peak.
    fn new(
        edge: f64,
        tail_area: f64,
        density: fn(f64) -> f64,
        inverse: fn(f64) -> f64,
        tail: fn(f64, &mut Random) -> f64,
    ) -> Self {
        let area = edge * density(edge) + tail_area;
        let mut widths = [0.0; LAYERS + 1];
        (widths[0], widths[1]) = (area / density(edge), edge);
        for layer in 1..LAYERS - 1 {
            widths[layer + 1] = inverse(density(widths[layer]) + area / widths[layer]);
        }
        Self { widths, heights: widths.map(density), density, tail }
    }

    /// A number, and a random bit that is left over.
    #[inline]
    pub(super) fn draw(&self, random: &mut Random) -> (f64, u64) {
        loop {
            let bits = random.bits();
            let layer = bits as usize % LAYERS;
            let spare = bits >> 8 & 1;
            let x = (bits >> 11) as f64 / (1u64 << 53) as f64 * self.widths[layer];
            if x < self.widths[layer + 1] {
                return (x, spare);
            } else if let Some(x) = self.at_the_rim(layer, x, random) {
                return (x, spare);
            }
        }
    }

    #[cold]
    fn at_the_rim(&self, layer: usize, x: f64, random: &mut Random) -> Option<f64> {
        if layer == 0 {
            return Some((self.tail)(self.widths[1], random));
        }
        let low = self.heights[layer];
        let high = self.heights[layer + 1];
        (low + random.fraction() * (high - low) < (self.density)(x)).then_some(x)
    }
}
