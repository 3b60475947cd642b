//! Numbers as colours, or as shades where there is no colour.

use colorous::{BLUES, Color, ORANGES, YELLOW_GREEN_BLUE};
use dungeon_core::{Answer, DpTable, Grid, Position};
use maud::{Markup, html};

use super::rounding;

const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// A number for each cell of a rectangle, in reading order. NaN is none.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) values: Vec<f64>,
}

impl Field {
    pub(crate) fn of_grid(grid: &Grid) -> Self {
        let values = grid.cells().iter().map(|cell| cell.number().map_or(f64::NAN, f64::from));
        Self { rows: grid.rows(), cols: grid.cols(), values: values.collect() }
    }

    pub(crate) fn of_table(table: &DpTable) -> Self {
        let rows = table.rows();
        let cols = table.cols();
        let value = |at| match table.get(at) {
            Some(Answer::Big(count)) => count.to_f64().min(f64::MAX),
            other => {
                other.and_then(|value| value.number()).map_or(f64::NAN, |number| number as f64)
            }
        };
        let positions = (0..rows).flat_map(|row| (0..cols).map(move |col| Position::new(row, col)));
        Self { rows, cols, values: positions.map(value).collect() }
    }

    pub(crate) fn into_numbers(mut self) -> Vec<f64> {
        self.values.retain(|value| !value.is_nan());
        self.values
    }

    /// The means of blocks of so many rows and columns.
    pub(crate) fn coarser(&self, [high, wide]: [usize; 2]) -> Self {
        let rows = self.rows.div_ceil(high);
        let cols = self.cols.div_ceil(wide);
        let mut sums = vec![(0.0, 0.0); rows * cols];
        for (row, values) in self.values.chunks(self.cols).enumerate() {
            for ((sum, count), block) in
                sums[row / high * cols..].iter_mut().zip(values.chunks(wide))
            {
                for value in block.iter().filter(|value| !value.is_nan()) {
                    *sum += value;
                    *count += 1.0;
                }
            }
        }
        Self { rows, cols, values: sums.into_iter().map(|(sum, count)| sum / count).collect() }
    }

    pub(crate) fn get(&self, at: Position) -> Option<f64> {
        Some(self.values[at.row * self.cols + at.col]).filter(|value| !value.is_nan())
    }

    /// The scale that its numbers span.
    pub(crate) fn scale(&self) -> Scale {
        let [low, high] =
            [f64::min, f64::max].map(|pick| self.values.iter().copied().fold(f64::NAN, pick));
        if low.is_nan() { Scale { low: 0.0, high: 0.0 } } else { Scale { low, high } }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let bits = |value: &f64| value.to_bits();
        self.cols == other.cols && self.values.iter().map(bits).eq(other.values.iter().map(bits))
    }
}

/// ColorBrewer's scales, which colour-blind readers can follow. Darker is further from 0: orange
/// below it, and blue above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Scale {
    /// How far from `low` to `high` a value lies.
    pub(crate) fn share(self, value: f64) -> f64 {
        if self.low < self.high {
            (value - self.low) / (self.high - self.low)
        } else {
            f64::from(u8::from(value > 0.0))
        }
    }

    pub(crate) fn value(self, share: f64) -> f64 {
        self.low + (self.high - self.low) * share
    }

    pub(crate) fn color(self, value: f64) -> Color {
        // The darkest tenth would hide what is drawn on it.
        let depth = 0.9 * value.abs() / self.high.max(-self.low).max(f64::MIN_POSITIVE);
        match (self.low < 0.0, value < 0.0) {
            (false, _) => YELLOW_GREEN_BLUE.eval_continuous(0.9 * self.share(value)),
            (true, true) => ORANGES.eval_continuous(depth),
            (true, false) => BLUES.eval_continuous(depth),
        }
    }

    /// Black or white, whichever can be read on that colour.
    pub(crate) fn ink(self, value: f64) -> &'static str {
        let Color { r, g, b } = self.color(value);
        if 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1300 { "#000" } else { "#fff" }
    }

    /// Denser is higher.
    pub(crate) fn shade(self, value: f64) -> char {
        SHADES[((self.share(value) * SHADES.len() as f64) as usize).min(SHADES.len() - 1)]
    }

    /// A text that stands for `value`, in its colour if there is any.
    pub(crate) fn painted(self, value: f64, text: &str, style: super::Style) -> String {
        let Color { r, g, b } = self.color(value);
        style.paint(anstyle::RgbColor(r, g, b).on(anstyle::RgbColor(r, g, b)), text)
    }

    /// Such as "−9 ·░▒▓█ 9".
    pub(crate) fn key(self, style: super::Style) -> String {
        let step = |(index, shade): (usize, char)| {
            let value = self.value((index as f64 + 0.5) / SHADES.len() as f64);
            self.painted(value, &shade.to_string().repeat(2), style)
        };
        format!(
            "{} {} {}",
            short_number(self.low),
            SHADES.into_iter().enumerate().map(step).collect::<String>(),
            short_number(self.high)
        )
    }

    /// A bar of its colours from the origin to the right, with numbers below it.
    pub(crate) fn bar(self, width: usize) -> Markup {
        const STEPS: usize = 40;
        let zero = (self.low < 0.0 && self.high > 0.0)
            .then(|| self.share(0.0))
            .filter(|share| (0.2..0.8).contains(share));
        let ticks =
            [(Some(0.0), self.low, "start"), (zero, 0.0, "middle"), (Some(1.0), self.high, "end")];
        html! {
            @for step in 0..STEPS {
                rect x=(step * width / STEPS) width=(width - step * width / STEPS) height="12"
                    fill=(format!("#{:x}", self.color(self.value(step as f64 / (STEPS - 1) as f64)))) {}
            }
            rect width=(width) height="12" fill="none" stroke="#888" {}
            @for (share, value, anchor) in ticks {
                @if let Some(share) = share {
                    text x=((share * width as f64).round()) y="27" style={ "font-size: 12px; text-anchor: " (anchor) } { (short_number(value)) }
                }
            }
        }
    }
}

/// A whole number in full if it is short, and any other to four digits.
pub(crate) fn short_number(value: f64) -> String {
    let rounded = rounding::significant(value, 4);
    match value.abs() {
        ..1e12 if value.fract() == 0.0 => (value + 0.0).to_string(),
        1e-4..1e12 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ too.
pub(crate) const COLORS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];
