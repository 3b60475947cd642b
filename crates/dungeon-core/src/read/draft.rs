//! Puzzles as the input states them, before the caller's rules and the checks.

use serde_json::Value;

use super::error::{LocatedError, Read};
use super::names::Name;
use super::{Legend, Note, ReadFault};
use crate::puzzle::stated_problem;
use crate::write::VERSION;
use crate::{Answer, Change, Grid, Problem, Puzzle, Rule, Rules};

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Where the grid begins, or else whatever came first.
    pub(super) at: usize,
    pub(super) grid: Option<Grid>,
    pub(super) name: Option<String>,
    /// What a map shows, which the rules override.
    drawn: Vec<Change>,
    rules: Vec<Change>,
    output: Option<Answer>,
    expected: Option<Answer>,
    /// Whether the health was a number without a name.
    bare_health: bool,
    /// Whether it came whole, as an object, so that only its answer may still follow.
    sealed: bool,
}

/// Gathers grids, rules and answers into drafts. Whatever comes a second time begins a new one.
#[derive(Debug, Default)]
pub(super) struct Drafts {
    done: Vec<Draft>,
    current: Draft,
    /// The caller's, and that of the object that is being read.
    pub(super) legend: Option<Legend>,
    pub(super) own_legend: Option<Legend>,
    /// Each with the byte that it is about, if it names something that was passed over.
    pub(super) notes: Vec<(Note, Option<usize>)>,
}

impl Drafts {
    pub(super) fn with(legend: Option<Legend>) -> Self {
        Self { legend, ..Self::default() }
    }

    pub(super) fn has_legend(&self) -> bool {
        self.legend.is_some() || self.own_legend.is_some()
    }

    pub(super) fn grid(&mut self, at: usize, name: Option<&str>, grid: Grid) -> Read<()> {
        if self.has_legend() {
            return Err(LocatedError::at(at, ReadFault::LegendWithoutMap));
        }
        self.map(at, name, grid, Vec::new())
    }

    pub(super) fn map(
        &mut self,
        at: usize,
        name: Option<&str>,
        grid: Grid,
        drawn: Vec<Change>,
    ) -> Read<()> {
        if self.current.grid.is_some() {
            self.close()?;
        }
        let draft = &mut self.current;
        (draft.at, draft.name, draft.grid, draft.drawn) =
            (at, name.map(str::to_owned), Some(grid), drawn);
        Ok(())
    }

    pub(super) fn rule(&mut self, at: usize, rule: impl Into<Change>) -> Read<()> {
        let rule = rule.into();
        let key = rule.key();
        if self.current.sealed || self.current.sets(key) {
            if self.current.grid.is_none() {
                return Err(LocatedError::at(at, ReadFault::Duplicate { key: key.to_owned() }));
            }
            self.close()?;
        }
        if self.current.grid.is_none() && self.current.rules.is_empty() {
            self.current.at = at;
        }
        self.current.rules.push(rule);
        Ok(())
    }

    /// A number that follows a grid, as the judge's second argument does.
    pub(super) fn bare_number(&mut self, at: usize, value: &Value) -> Read<()> {
        let Draft { grid, output, expected, sealed, .. } = &self.current;
        let is_answered = output.is_some() || expected.is_some();
        if grid.is_none() || *sealed || is_answered || self.current.health().is_some() {
            return Err(LocatedError::expected(at, "a grid", value));
        }
        self.current.bare_health = true;
        self.named(at, Name::Rule("health"), value)
    }

    /// Any value but a grid.
    pub(super) fn named(&mut self, at: usize, name: Name, value: &Value) -> Read<()> {
        let answer = || answer(at, value);
        match name {
            Name::Rule(key) => self.rule(
                at,
                Change::parse(key, value).map_err(|error| LocatedError::at(at, error))?,
            )?,
            Name::Output => self.current.output = Some(answer()?),
            Name::Expected => self.current.expected = Some(answer()?),
            Name::Version => match answer()?.number() {
                Some(VERSION) => {}
                Some(version) if version > VERSION => {
                    return Err(LocatedError::at(at, ReadFault::LaterVersion { version }));
                }
                _ => return Err(LocatedError::expected(at, "the version 1", value)),
            },
            Name::Grid(_) | Name::Input => {
                return Err(LocatedError::expected(at, "a list of rows", value));
            }
            Name::Prose | Name::Stdout | Name::Remark => {}
        }
        Ok(())
    }

    /// Gives the grids, in order, an answer each.
    pub(super) fn answers(&mut self, name: Name, values: &[(usize, Value)]) -> Read<()> {
        let (found, expected) = (values.len(), self.count());
        if found != expected {
            return Err(LocatedError::at(values[0].0, ReadFault::AnswerCount { found, expected }));
        }
        for (draft, (at, value)) in self.done.iter_mut().chain([&mut self.current]).zip(values) {
            let slot = if name == Name::Output { &mut draft.output } else { &mut draft.expected };
            *slot = Some(answer(*at, value)?);
        }
        Ok(())
    }

    pub(super) fn has_grid(&self) -> bool {
        self.current.grid.is_some()
    }

    /// The number of grids so far.
    pub(super) fn count(&self) -> usize {
        self.done.len() + usize::from(self.has_grid())
    }

    pub(super) fn seal(&mut self) {
        self.current.sealed = self.has_grid();
    }

    /// Takes over what was read from a string that stands at `at`.
    pub(super) fn adopt(&mut self, at: usize, mut inner: Self) -> Read<()> {
        for draft in inner.take_all().map_err(|error| error.moved_to(at))? {
            self.map(at, draft.name.as_deref(), draft.grid.ok_or(ReadFault::NoGrid)?, draft.drawn)?;
            draft.rules.into_iter().try_for_each(|rule| self.rule(at, rule))?;
        }
        for (note, place) in inner.notes {
            match place {
                Some(_) => self.note_at(at, note),
                None => self.note(note),
            }
        }
        Ok(())
    }

    /// Ends the current puzzle, so that nothing more is added to it.
    pub(super) fn close(&mut self) -> Read<()> {
        let draft = std::mem::take(&mut self.current);
        if draft.grid.is_some() {
            self.done.push(draft);
        } else if !draft.rules.is_empty() {
            return Err(LocatedError::at(draft.at, ReadFault::NoGrid));
        }
        Ok(())
    }

    pub(super) fn note(&mut self, note: Note) {
        if self.notes.len() < 100 && self.notes.iter().all(|(given, _)| *given != note) {
            self.notes.push((note, None));
        }
    }

    /// Notes something that was passed over. After a few, one note stands for the rest.
    pub(super) fn note_at(&mut self, at: usize, note: Note) {
        match self.notes.iter().filter(|(_, place)| place.is_some()).count() {
            0..7 => self.notes.push((note, Some(at))),
            7 => self.notes.push((Note::More, Some(at))),
            _ => {}
        }
    }

    pub(super) fn take_all(&mut self) -> Read<Vec<Draft>> {
        self.close()?;
        if let Some(key) = self.rule_for_some() {
            self.note(Note::RuleForSome { key });
        }
        Ok(std::mem::take(&mut self.done))
    }

    /// A rule that stands loose beside only some of the grids, and may have been meant for others.
    fn rule_for_some(&self) -> Option<&'static str> {
        let loose = || self.done.iter().filter(|draft| !draft.sealed);
        let mut keys = Rule::KEYS.iter().copied().filter(|&key| key != "health");
        keys.find(|key| {
            loose().any(|draft| draft.sets(key)) && !loose().all(|draft| draft.sets(key))
        })
    }
}

impl Draft {
    fn sets(&self, key: &str) -> bool {
        self.rules.iter().any(|rule| rule.key() == key)
    }

    fn health(&self) -> Option<i64> {
        health_among(&self.rules)
    }

    /// The problem that the input states, or that its names give away.
    fn own_problem(&self, grid: &Grid) -> Option<Problem> {
        let has_health = self.health().is_some();
        problem_among(&self.rules).or_else(|| match self.name.as_deref().and_then(Name::of) {
            Some(Name::Grid(problem)) => (has_health || !problem.takes_health()).then_some(problem),
            _ => (has_health && grid.is_binary()).then_some(Problem::SafeWalk),
        })
    }

    pub(super) fn into_puzzle(
        mut self,
        overrides: &[Change],
        mut note: impl FnMut(Note),
    ) -> Read<Puzzle> {
        let grid = self.grid.take().ok_or(ReadFault::NoGrid)?;
        let known = self.own_problem(&grid).or(problem_among(overrides));
        let problem = known.unwrap_or_else(|| {
            if health_among(overrides).is_some() && grid.is_binary() {
                note(Note::SafeWalkByHealth);
                return Problem::SafeWalk;
            }
            if grid.is_harmless() {
                note(Note::HarmlessDungeon);
            }
            Problem::Dungeon
        });
        if let Some(health) = self.health().filter(|_| self.bare_health && !problem.takes_health())
        {
            note(Note::NumberAsHealth { health });
        }

        // The caller's problem comes over the input's as it would over a finished puzzle's.
        let stated = Vec::from_iter(self.rules.iter().filter_map(Change::rule));
        let rules = Rules::new(problem).with(&stated);
        let kept = rules.with(Vec::from_iter(problem_among(overrides).map(Rule::Problem)));
        let is_kept = |change: &&Change| {
            change.rule().is_none_or(|rule| kept.settings().any(|set| set.key() == rule.key()))
        };
        let make = |problem, own: Vec<&Change>, overrides: &[Change]| {
            let all = [Rule::Problem(problem).into()]
                .into_iter()
                .chain(self.drawn.iter().chain(own).chain(overrides).cloned());
            Puzzle::from(grid.clone()).changed(&Vec::from_iter(all))
        };
        let puzzle = make(kept.problem, self.rules.iter().filter(is_kept).collect(), overrides)
            .map_err(|error| LocatedError::at(self.at, error))?;
        for rule in rules.dropped_for(&puzzle, overrides) {
            note(Note::Dropped { rule, problem: puzzle.problem() });
        }
        let is_unchanged = |_: &Answer| {
            overrides.is_empty()
                || make(problem, self.rules.iter().collect(), &[])
                    .is_ok_and(|own| own.has_rules_of(&puzzle))
        };
        let expected = self.expected.clone().or(self.output.clone()).filter(is_unchanged);
        Ok(puzzle.expecting(expected))
    }
}

fn answer(at: usize, value: &Value) -> Read<Answer> {
    Answer::from_json(value).ok_or_else(|| LocatedError::expected(at, "an answer", value))
}

fn health_among(rules: &[Change]) -> Option<i64> {
    rules
        .iter()
        .find_map(|rule| if let Change::Rule(Rule::Health(health)) = rule { *health } else { None })
}

fn problem_among(rules: &[Change]) -> Option<Problem> {
    stated_problem(&Vec::from_iter(rules.iter().filter_map(Change::rule)))
}
