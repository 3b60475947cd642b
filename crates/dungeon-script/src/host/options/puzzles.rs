//! The options that describe a puzzle.

use dungeon_core::{Answer, Format, Legend, Puzzle, Reader, Rule};

use super::{OptionError, Options};

/// The options that a caller gives along with a puzzle, which override the puzzle's own rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) rules: Vec<Rule>,
    format: Option<Format>,
    pub(crate) legend: Option<Legend>,
    expected: Option<Answer>,
}

impl Overrides {
    pub(crate) fn of(rules: &[Rule]) -> Self {
        Self { rules: rules.to_vec(), ..Self::default() }
    }

    pub(crate) fn keys() -> Vec<&'static str> {
        [Rule::KEYS, &["expected", "format", "legend"]].concat()
    }

    pub(crate) fn parse(options: &Options) -> Result<Self, OptionError> {
        let mut overrides = Self::default();
        // Most calls have none, and may come by the million.
        if options.iter().len() > 0 {
            options.allow_only("rule", &Self::keys())?;
        }
        for setting in options.iter() {
            match setting.key {
                "format" | "legend" if setting.value.is_null() => {}
                "format" => overrides.format = Some(setting.choice()?),
                "legend" => overrides.legend = Some(Legend::parse(setting.value)?),
                "expected" => {
                    overrides.expected = Some(setting.read("an answer", Answer::from_json)?)
                }
                key => overrides.rules.push(Rule::parse(key, setting.value)?),
            }
        }
        if overrides.format.is_some() && overrides.legend.is_some() {
            return Err(OptionError::FormatWithLegend);
        }
        Ok(overrides)
    }

    pub(crate) fn reader(&self) -> Reader {
        Reader::default().rules(self.rules.clone()).legend(self.legend.clone()).format(self.format)
    }

    pub(crate) fn with_expected(&self, puzzle: Puzzle) -> Puzzle {
        if self.expected.is_some() { puzzle.expecting(self.expected.clone()) } else { puzzle }
    }
}
