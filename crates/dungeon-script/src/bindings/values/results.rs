//! Puzzles, and what comes of solving them.

use std::sync::Arc;

use dungeon_core::{BigCount, Puzzle, Replay, Rule, Solution, Trace, TraceEntry};
use rhai::{Array, Dynamic, INT, Map};

use super::rows::Dp;
use super::saving::json_line;
use super::{Content, Getter, Kind};
use crate::bindings::convert::{from_answer, from_json, map, or_unit};
use crate::bindings::{OrFail, Outcome, make_room};
use crate::render::{Style, counted, json, page, picture, text};
use crate::runtime::runtime;

/// Shared, so that a route or a table is worked out once for all copies.
pub(crate) type Solved = Arc<Solution>;

impl Kind for Puzzle {
    const NAME: &str = "Puzzle";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("grid", |puzzle| Ok(Dynamic::from(puzzle.grid().clone()))),
        ("rules", |puzzle| Ok(rules(puzzle).into())),
        ("has_expected", |puzzle| Ok(puzzle.expected().is_some().into())),
        ("expected", |puzzle| Ok(or_unit(puzzle.expected().cloned().map(from_answer)))),
    ];
    const FORMATS: &[&str] = &["json", "jsonl", "svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::puzzle(self, style))
    }

    fn summary(&self) -> String {
        format!("{} {}", self.problem(), self.grid().summary())
    }

    fn json(&self) -> Outcome<Content> {
        let puzzle = self.clone();
        Ok(Box::new(std::fmt::from_fn(move |f| write!(f, "{}", puzzle.json()))))
    }

    fn saved(&self, format: &str) -> Outcome<Content> {
        if format == "svg" {
            Ok(Box::new(picture::puzzle(self).or_fail()?))
        } else {
            json_line(Kind::json(self))
        }
    }
}

/// Every rule that has a value, the defaults included.
fn rules(puzzle: &Puzzle) -> Map {
    let rules = [
        Rule::Problem(puzzle.problem()),
        Rule::Moves(Some(puzzle.moves())),
        Rule::Start(Some(puzzle.start())),
        Rule::Goal(Some(puzzle.goal())),
        Rule::Health(puzzle.health()),
        Rule::Floor(puzzle.floor()),
        Rule::MaxMoves(puzzle.max_moves()),
    ];
    let set = rules.into_iter().map(Rule::to_json).filter(|(_, value)| !value.is_null());
    set.map(|(key, value)| (key.into(), from_json(value))).collect()
}

fn best(solution: &Solution) -> Outcome<Option<&Replay>> {
    solution.best(runtime().guard()).or_fail()
}

fn steps(replay: &Replay) -> Outcome<Dynamic> {
    make_room::<[u8; 512]>(replay.route().moves().len())?;
    let steps = replay.steps().map(|step| from_json(json::step(replay.puzzle(), step)));
    Ok(steps.collect::<Array>().into())
}

impl Kind for Solved {
    const NAME: &str = "Solution";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("answer", |solution| Ok(from_answer(solution.answer().clone()))),
        ("min_health", |solution| Ok(or_unit(solution.min_health()))),
        ("route", |solution| Ok(or_unit(best(solution)?.map(|best| best.route().to_string())))),
        ("steps", |solution| best(solution)?.map_or(Ok(Dynamic::UNIT), steps)),
        ("dp", |solution| {
            let table = solution.table(runtime().guard()).or_fail()?;
            Ok(or_unit(table.map(|_| Dynamic::from(Dp(solution.clone())))))
        }),
        ("puzzle", |solution| Ok(Dynamic::from(solution.puzzle().clone()))),
    ];
    const FORMATS: &[&str] = &["json", "svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::solution(self, best(self)?, style))
    }

    fn summary(&self) -> String {
        format!("{}: {}", self.puzzle().summary(), self.answer())
    }

    fn json(&self) -> Outcome<Content> {
        let mut object = json::solution(self, best(self)?);
        object["steps"] = best(self)?.map(json::steps).into();
        Ok(Box::new(object))
    }

    fn saved(&self, _format: &str) -> Outcome<Content> {
        Ok(Box::new(picture::solution(self, best(self)?).or_fail()?))
    }
}

impl Kind for Arc<Replay> {
    const NAME: &str = "Replay";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("min_health", |replay| Ok(or_unit(replay.min_health()))),
        ("total", |replay| Ok(or_unit(replay.total()))),
        ("survived", |replay| Ok(replay.survived().into())),
        ("reached_goal", |replay| Ok(replay.reached_goal().into())),
        ("route", |replay| Ok(replay.route().to_string().into())),
        ("steps", |replay| steps(replay)),
    ];
    const FORMATS: &[&str] = &["json", "svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::replay(self, style))
    }

    fn summary(&self) -> String {
        format!("{}: {}", self.puzzle().summary(), counted(self.route().moves().len(), "move"))
    }

    fn json(&self) -> Outcome<Content> {
        Ok(Box::new(json::replay(self)))
    }

    fn saved(&self, _format: &str) -> Outcome<Content> {
        Ok(Box::new(picture::replay(self).or_fail()?))
    }
}

fn entries(trace: &Trace) -> Dynamic {
    let entry = |entry: &TraceEntry| {
        map([
            ("row", (entry.position().row as INT).into()),
            ("col", (entry.position().col as INT).into()),
            ("value", or_unit(entry.value().cloned().map(from_answer))),
            ("text", entry.text().into()),
        ])
    };
    let entries = if trace.entries().is_empty() { trace.journey() } else { trace.entries() };
    entries.iter().map(entry).collect::<Array>().into()
}

impl Kind for Arc<Trace> {
    const NAME: &str = "Trace";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[("entries", |trace| Ok(entries(trace)))];
    const FORMATS: &[&str] = &["html"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::trace(self, style))
    }

    fn summary(&self) -> String {
        self.solution().puzzle().summary()
    }

    fn json(&self) -> Outcome<Content> {
        super::to_json(&entries(self))
    }

    fn saved(&self, _format: &str) -> Outcome<Content> {
        Ok(Box::new(page::trace(self).or_fail()?))
    }
}

impl Kind for BigCount {
    const NAME: &str = "BigCount";

    fn show(&self, _style: Style) -> Outcome<String> {
        Ok(self.to_string())
    }

    fn summary(&self) -> String {
        format!("{} digits", self.to_string().len())
    }

    fn json(&self) -> Outcome<Content> {
        Ok(Box::new(format!("\"{self}\"")))
    }
}
