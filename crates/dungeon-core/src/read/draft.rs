//! Puzzles as the input states them, before the caller's rules and the checks.

use serde_json::Value;

use super::error::{LocatedError, Read};
use super::names::Name;
use super::{Doubt, Legend, Note, ReadFault};
use crate::puzzle::stated_problem;
use crate::write::VERSION;
use crate::{Answer, Grid, Problem, Puzzle, PuzzleError, Rule};

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Where the grid begins, or else whatever came first.
    pub(super) at: usize,
    pub(super) grid: Option<Grid>,
    pub(super) name: Option<String>,
    /// What a map shows, which the rules override.
    drawn: Vec<Rule>,
    rules: Vec<Rule>,
    output: Option<Answer>,
    expected: Option<Answer>,
    /// Whether the health was a number without a name.
    has_unnamed_health: bool,
    /// Whether it came whole, as an object, so that only its answer may still follow.
    is_sealed: bool,
    /// Whether it began with an `Input:` label, which shows where it starts.
    is_labelled: bool,
    /// Whether it states a format version, as this program's own files do.
    has_version: bool,
}

/// Gathers grids, rules and answers into drafts. Whatever comes a second time begins a new one.
#[derive(Debug, Default)]
pub(super) struct Drafts {
    done: Vec<Draft>,
    current: Draft,
    /// The caller's legend, and then the legend of the object that is being read.
    pub(super) legend: Option<Legend>,
    pub(super) own_legend: Option<Legend>,
    /// Whether the caller has chosen a format, and with it the usual reading of each [`Doubt`].
    pub(super) has_chosen_format: bool,
    /// Each with the byte that it is about, if it names something that was skipped.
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
        drawn: Vec<Rule>,
    ) -> Read<()> {
        if self.current.grid.is_some() {
            self.close()?;
        }
        let draft = &mut self.current;
        draft.at = at;
        draft.name = name.map(str::to_owned);
        draft.grid = Some(grid);
        draft.drawn = drawn;
        Ok(())
    }

    pub(super) fn rule(&mut self, at: usize, rule: Rule) -> Read<()> {
        let key = rule.key();
        if self.current.is_sealed || self.current.sets(key) {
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

    /// A start or a goal that is marked on a cell of the current grid.
    pub(super) fn marker(&mut self, rule: Rule) {
        self.current.drawn.push(rule);
    }

    /// A number that follows a grid, as LeetCode's second argument does.
    pub(super) fn bare_number(&mut self, at: usize, value: &Value) -> Read<()> {
        let Draft { grid, output, expected, is_sealed, .. } = &self.current;
        let is_answered = output.is_some() || expected.is_some();
        if grid.is_none() || *is_sealed || is_answered || self.current.health().is_some() {
            return Err(LocatedError::expected(at, "a grid", value));
        }
        self.current.has_unnamed_health = true;
        self.named(at, Name::Rule("health"), value)
    }

    /// Adds a value that is not a grid, under its name.
    pub(super) fn named(&mut self, at: usize, name: Name, value: &Value) -> Read<()> {
        let answer = || answer(at, value);
        match name {
            Name::Rule(key) => self
                .rule(at, Rule::parse(key, value).map_err(|error| LocatedError::at(at, error))?)?,
            Name::Output => self.current.output = Some(answer()?),
            Name::Expected => self.current.expected = Some(answer()?),
            Name::Version => match answer()?.number() {
                Some(VERSION) => self.current.has_version = true,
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
        let found = values.len();
        let expected = self.count();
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
        self.current.is_sealed = self.has_grid();
    }

    /// Begins the puzzle that follows an `Input:` label.
    pub(super) fn begin_input(&mut self) -> Read<()> {
        if self.has_grid() {
            self.close()?;
        }
        self.current.is_labelled = true;
        Ok(())
    }

    /// Takes over what was read from a string that stands at `at`.
    pub(super) fn adopt(&mut self, at: usize, mut inner: Self) -> Read<()> {
        for draft in inner.take_all().map_err(|error| error.moved_to(at))? {
            self.map(at, draft.name.as_deref(), draft.grid.ok_or(ReadFault::NoGrid)?, draft.drawn)?;
            for rule in draft.rules {
                self.rule(at, rule)?;
            }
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

    /// Refuses the input, unless the caller has settled how to read it.
    pub(super) fn doubt(&self, at: usize, doubt: Doubt) -> Read<()> {
        if self.has_chosen_format { Ok(()) } else { Err(LocatedError::at(at, doubt)) }
    }

    pub(super) fn note(&mut self, note: Note) {
        if self.notes.len() < 100 && self.notes.iter().all(|(given, _)| *given != note) {
            self.notes.push((note, None));
        }
    }

    /// Notes something that was skipped. After a few, one note stands for the rest.
    pub(super) fn note_at(&mut self, at: usize, note: Note) {
        match self.notes.iter().filter(|(_, place)| place.is_some()).count() {
            0..7 => self.notes.push((note, Some(at))),
            7 => self.notes.push((Note::More, Some(at))),
            _ => {}
        }
    }

    pub(super) fn take_all(&mut self) -> Read<Vec<Draft>> {
        self.close()?;
        Ok(std::mem::take(&mut self.done))
    }
}

/// Refuses a rule that stands loose beside only some of the grids, unless the caller overrides it.
pub(super) fn refuse_rule_for_some(drafts: &[Draft], overrides: &[Rule]) -> Read<()> {
    let loose = || drafts.iter().filter(|draft| !draft.is_sealed && !draft.is_labelled);
    for &key in Rule::KEYS {
        // A health is each test case's own argument.
        if key == "health" || overrides.iter().any(|change| change.key() == key) {
            continue;
        }
        if loose().any(|draft| draft.sets(key))
            && let Some(lacking) = loose().find(|draft| !draft.sets(key))
            && matches!(Name::of(key), Some(Name::Rule(_)))
        {
            return Err(LocatedError::at(lacking.at, ReadFault::RuleForSome { key }));
        }
    }
    Ok(())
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
        stated_problem(&self.rules).or_else(|| match self.name.as_deref().and_then(Name::of) {
            Some(Name::Grid(problem)) => (has_health || !problem.takes_health()).then_some(problem),
            _ => (has_health && grid.is_binary()).then_some(Problem::SafeWalk),
        })
    }

    /// Whether it is written as LeetCode writes both Minimum Path Sum and Safe Walk, and has
    /// nothing that only a level of this program would have.
    fn is_bare_statement(&self) -> bool {
        let is_called_grid =
            self.name.as_deref().and_then(Name::of) == Some(Name::Grid(Problem::SafeWalk));
        let is_level = ["objects", "floor", "max_health"].iter().any(|key| self.sets(key));
        is_called_grid && !is_level && !self.has_version && self.drawn.is_empty()
    }

    /// The problem of a grid for which neither the input nor the caller states one.
    fn default_problem(
        &self,
        grid: &Grid,
        overrides: &[Rule],
        mut note: impl FnMut(Note),
    ) -> Read<Problem> {
        let has_health = health_among(overrides).is_some();
        if has_health && grid.is_binary() {
            note(Note::SafeWalkByHealth);
            return Ok(Problem::SafeWalk);
        }
        if grid.is_harmless() {
            if self.is_bare_statement() {
                // With a health, these cells can only be what Safe Walk calls `grid`.
                let unknown = LocatedError::at(self.at, ReadFault::UnknownProblem);
                return if has_health { Ok(Problem::SafeWalk) } else { Err(unknown) };
            }
            note(Note::HarmlessDungeon);
        }
        Ok(Problem::Dungeon)
    }

    pub(super) fn into_puzzle(
        mut self,
        overrides: &[Rule],
        note: impl FnMut(Note),
    ) -> Read<Puzzle> {
        let grid = self.grid.take().ok_or(ReadFault::NoGrid)?;
        let problem = match self.own_problem(&grid).or(stated_problem(overrides)) {
            Some(problem) => problem,
            None => self.default_problem(&grid, overrides, note)?,
        };
        // If the answer is given as well, the number can only be the health.
        let is_answered = self.output.is_some() || self.expected.is_some();
        let could_be_answer = self.has_unnamed_health && !is_answered && !problem.takes_health();
        if could_be_answer && let Some(number) = self.health() {
            return Err(LocatedError::at(self.at, ReadFault::UnnamedNumber { number }));
        }

        let puzzle = self
            .build(&grid, problem, overrides)
            .map_err(|error| LocatedError::at(self.at, error))?;
        let mut expected = self.expected.take().or(self.output.take());
        if expected.is_some() && !overrides.is_empty() {
            let as_written = self.build(&grid, problem, &[]);
            expected = expected.filter(|_| as_written.is_ok_and(|own| own.has_rules_of(&puzzle)));
        }
        Ok(puzzle.expecting(expected))
    }

    /// The puzzle under the input's rules, with the caller's over them.
    fn build(
        &self,
        grid: &Grid,
        own_problem: Problem,
        overrides: &[Rule],
    ) -> Result<Puzzle, PuzzleError> {
        let problem = stated_problem(overrides).unwrap_or(own_problem);
        let is_kept = |change: &&Rule| problem == own_problem || change.applies_to(problem);
        let mut changes = self.drawn.clone();
        changes.extend(self.rules.iter().filter(is_kept).cloned());
        changes.extend_from_slice(overrides);
        changes.push(Rule::Problem(problem));
        Puzzle::from(grid.clone()).with(&changes)
    }
}

fn answer(at: usize, value: &Value) -> Read<Answer> {
    Answer::from_json(value).ok_or_else(|| LocatedError::expected(at, "an answer", value))
}

fn health_among(rules: &[Rule]) -> Option<i64> {
    rules.iter().find_map(|rule| if let Rule::Health(health) = rule { *health } else { None })
}
