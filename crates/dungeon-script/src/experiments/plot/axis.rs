//! Scales with round ticks.

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) title: String,
    from: f64,
    to: f64,
    /// If so, `from` and `to` are logarithms.
    is_logarithmic: bool,
    /// The least and the most of its data, unless it has names.
    data: Option<(f64, f64)>,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    pub(super) fn around(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = extent(values);
        let margin =
            if most - least > most.abs() * 1e-12 { 0.0 } else { (most.abs() / 10.0).max(1.0) };
        let step = round_step((most - least + 2.0 * margin) / 6.0);
        let first = ((least - margin) / step + 1e-9).floor();
        let last = ((most + margin) / step - 1e-9).ceil();
        let tick = |index: usize| {
            let value = (first + index as f64) * step;
            (value, label(value, step))
        };
        let ticks = (0..=((last - first) as usize).min(20)).map(tick).collect();
        Self {
            title: title.to_owned(),
            from: first * step,
            to: last * step,
            is_logarithmic: false,
            data: Some((least, most)),
            ticks,
        }
    }

    /// For values above 0. Its ticks are as fine as it takes to end near them.
    pub(super) fn logarithmic(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = extent(values);
        let mut ticks = Self::around(title, [least, most].into_iter()).ticks;
        if most > 4.0 * least || ticks[0].0 <= 0.0 {
            let decades = (most / least).log10();
            let factors: &[f64] = if decades < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let every = (decades / 8.0).ceil().max(1.0) as usize;
            let powers = (least.log10().floor() as i32..).step_by(every);
            let round = powers.flat_map(|power| factors.iter().map(move |factor| (factor, power)));
            ticks.clear();
            for (factor, power) in round {
                let value = factor * 10f64.powi(power);
                if value <= least * (1.0 + 1e-9) {
                    ticks.clear();
                }
                ticks.push((
                    value,
                    if power.abs() > 5 { format!("{factor}e{power}") } else { label(value, value) },
                ));
                if value >= most * (1.0 - 1e-9) && ticks.len() > 1 {
                    break;
                }
            }
        }
        let (from, to) = extent(ticks.iter().map(|(tick, _)| tick.log10()));
        Self {
            title: title.to_owned(),
            from,
            to,
            is_logarithmic: true,
            data: Some((least, most)),
            ticks,
        }
    }

    pub(super) fn named(title: &str, names: Vec<String>) -> Self {
        let to = names.len() as f64 - 0.5;
        let every = names.len().div_ceil(10).max(1);
        let ticks = (0..).map(f64::from).zip(names).step_by(every).collect();
        Self { title: title.to_owned(), from: -0.5, to, is_logarithmic: false, data: None, ticks }
    }

    pub(super) fn is_named(&self) -> bool {
        self.data.is_none()
    }

    fn like(&self, values: impl Iterator<Item = f64>) -> Self {
        if self.is_logarithmic {
            Self::logarithmic(&self.title, values)
        } else {
            Self::around(&self.title, values)
        }
    }

    pub(super) fn taking_in(&self, more: impl Iterator<Item = f64>) -> Self {
        self.like(self.data.into_iter().flat_map(<[f64; 2]>::from).chain(more))
    }

    /// With just these ends.
    pub(super) fn within(&self, [low, high]: [f64; 2]) -> Self {
        let [from, to] = [low, high].map(|end| if self.is_logarithmic { end.log10() } else { end });
        let mut axis = Self { from, to, data: self.data, ..self.like([low, high].into_iter()) };
        let ticks = std::mem::take(&mut axis.ticks);
        axis.ticks = ticks.into_iter().filter(|(tick, _)| axis.shows(*tick)).collect();
        axis
    }

    pub(super) fn can_show(&self, value: f64) -> bool {
        value.abs() <= 1e300 && (value > 0.0 || !self.is_logarithmic)
    }

    pub(super) fn shows(&self, value: f64) -> bool {
        self.can_show(value) && (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    pub(super) fn is_near_data(&self, value: f64) -> bool {
        self.data.is_none_or(|(least, most)| {
            (self.share(least) - 0.005..=self.share(most) + 0.005).contains(&self.share(value))
        })
    }

    /// The value that lies so far along.
    pub(super) fn at(&self, share: f64) -> f64 {
        let value = self.from + share * (self.to - self.from);
        if self.is_logarithmic { 10f64.powf(value) } else { value }
    }

    pub(super) fn longest_label(&self) -> usize {
        self.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0)
    }

    /// How far along a value lies: from 0 to 1, if it is in sight.
    pub(super) fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic { value.max(0.0).log10() } else { value };
        ((value - self.from) / (self.to - self.from)).clamp(-1e3, 1e3)
    }
}

pub(super) fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| {
        (least.min(value), most.max(value))
    })
}

/// The least of 1, 2 or 5 times a power of ten that is `rough` or more.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= rough && step > 0.0)
        .unwrap_or(1.0)
}

pub(super) fn label(value: f64, step: f64) -> String {
    let decimals = (-(step.log10() + 1e-9).floor()).max(0.0) as usize;
    // Adding 0 turns −0 into 0.
    if decimals > 8 || value.abs() >= 1e10 {
        let digits = (value.abs().max(step) / step).log10().ceil().max(2.0) as usize;
        format!("{value:.digits$e}")
    } else {
        format!("{:.decimals$}", value + 0.0)
    }
}
