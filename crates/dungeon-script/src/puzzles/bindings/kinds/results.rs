//! Puzzles, and what comes of solving them.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::Arc;

use dungeon_core::{
    Audit, BigCount, Law, Move, Puzzle, Replay, Solution, Trace, TraceEntry, counted,
};
use rhai::{Array, Dynamic, INT};

use crate::render::json::{self, WithSteps};
use crate::render::{Findings, Style, page, picture, text};
use crate::values::convert::{from_answer, from_json, from_position, map, or_unit};
use crate::values::{
    Dp, Getter, Kind, OrFail, Outcome, Solved, make_room, room_to_show, runtime, to_grid,
    write_json, written,
};
use crate::workarounds::property_cache::cached_array;

thread_local! {
    /// Whether the last `.dp` was `()`, which explains an error in indexing it.
    pub(crate) static LACKED_TABLE: Cell<bool> = const { Cell::new(false) };
}

impl Kind for Puzzle {
    const NAME: &str = "Puzzle";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("grid", |puzzle| Ok(Dynamic::from(puzzle.grid().clone()))),
        ("rows", |puzzle| Ok((puzzle.grid().rows() as INT).into())),
        ("cols", |puzzle| Ok((puzzle.grid().cols() as INT).into())),
        ("len", |puzzle| Ok((puzzle.grid().rows() as INT).into())),
        ("rules", |puzzle| {
            Ok(map(puzzle.rules_in_force().map(|(key, value)| (key, from_json(value)))))
        }),
        ("name", |puzzle| Ok(or_unit(puzzle.name()))),
        ("message", |puzzle| Ok(or_unit(puzzle.message()))),
        ("has_expected", |puzzle| Ok(puzzle.expected().is_some().into())),
        ("expected", |puzzle| Ok(or_unit(puzzle.expected().cloned().map(from_answer)))),
    ];
    const FORMATS: &[&str] = &["json", "jsonl", "svg"];

    fn with(&self, property: &str, new: &Dynamic) -> Option<Outcome<Self>> {
        (property == "grid").then(|| self.with_grid(to_grid(new)?).or_fail())
    }

    fn show(&self, style: Style) -> Outcome<String> {
        room_to_show(self.grid().cells().len(), style).map(|()| text::puzzle(self, style))
    }

    fn summary(&self) -> String {
        format!("{} {}", self.problem(), self.grid().summary())
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.clone())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "svg" => written(picture::puzzle(self), out),
            "jsonl" => writeln!(out, "{}", self.json()),
            _ => write!(out, "{}", self.json()),
        }
    }
}

fn best(solution: &Solution) -> Outcome<Option<&Replay>> {
    solution.best(runtime().guard()).or_fail()
}

fn steps(replay: &Replay) -> Outcome<Dynamic> {
    make_room::<[u8; 512]>(replay.route().moves().len())?;
    let steps = json::each_step(replay).map(from_json);
    Ok(steps.collect::<Array>().into())
}

impl Kind for Solved {
    const NAME: &str = "Solution";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("answer", |solution| Ok(from_answer(solution.answer().clone()))),
        ("min_health", |solution| Ok(or_unit(solution.min_health()))),
        ("route", |solution| Ok(or_unit(best(solution)?.map(|best| best.route().to_string())))),
        ("steps", |solution| {
            best(solution)?.map_or(Ok(Dynamic::UNIT), |best| cached_array(solution, || steps(best)))
        }),
        ("length", |solution| Ok(or_unit(best(solution)?.map(|best| best.length() as INT)))),
        ("start", |solution| Ok(or_unit(best(solution)?.map(|best| from_position(best.start()))))),
        ("dp", |solution| {
            let table = solution.table(runtime().guard()).or_fail()?;
            LACKED_TABLE.set(table.is_none());
            Ok(or_unit(table.map(|_| Dynamic::from(Dp::Of(solution.clone())))))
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

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.puzzle().clone())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        let best = self.best(runtime().guard()).map_err(io::Error::other)?;
        match format {
            "svg" => written(picture::solution(self, best), out),
            _ => Ok(serde_json::to_writer(
                out,
                &WithSteps { head: json::solution(self, best), steps: best },
            )?),
        }
    }
}

/// All that decides the rest of a game, as a plain value.
fn state(replay: &Replay) -> Dynamic {
    let puzzle = replay.puzzle();
    let used: Array = replay.used_cells().into_iter().map(from_position).collect();
    let mut entries = vec![
        ("at", from_position(replay.at())),
        ("health", or_unit(replay.health())),
        ("items", from_json(serde_json::json!(replay.items()))),
        ("beat", (puzzle.beat(replay.length()) as INT).into()),
        ("used", used.into()),
    ];
    if puzzle.max_moves().is_some() {
        entries.push(("moves", (replay.length() as INT).into()));
    }
    // With no `health` rule he starts with what the route needs, and a cap limits how much that can
    // be.
    if puzzle.max_health().is_some() && puzzle.health().is_none() {
        entries.push(("most_health", replay.health_at_best().into()));
    }
    map(entries)
}

impl Kind for Arc<Replay> {
    const NAME: &str = "Replay";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("min_health", |replay| Ok(or_unit(replay.min_health()))),
        ("total", |replay| Ok(or_unit(replay.total()))),
        ("survived", |replay| Ok(replay.survived().into())),
        ("reached_goal", |replay| Ok(replay.reached_goal().into())),
        ("route", |replay| Ok(replay.route().to_string().into())),
        ("length", |replay| Ok((replay.length() as INT).into())),
        ("state", |replay| Ok(state(replay))),
        ("start", |replay| Ok(from_position(replay.start()))),
        ("steps", |replay| cached_array(replay, || steps(replay))),
        ("at", |replay| Ok(from_position(replay.at()))),
        ("health", |replay| Ok(or_unit(replay.health()))),
        ("items", |replay| Ok(from_json(serde_json::json!(Replay::items(replay))))),
        ("legal_moves", |replay| Ok(replay.legal_moves().map(|by| by.name()).collect())),
        ("can_win", |replay| Ok(replay.can_win(runtime().guard()).or_fail()?.into())),
        ("hint", |replay| Ok(or_unit(replay.hint(runtime().guard()).or_fail()?.map(Move::name)))),
    ];
    const FORMATS: &[&str] = &["json", "svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::replay(self, style))
    }

    fn summary(&self) -> String {
        format!("{}: {}", self.puzzle().summary(), counted(self.length(), "move"))
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.puzzle().clone())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "svg" => written(picture::replay(self), out),
            _ => Ok(serde_json::to_writer(
                out,
                &WithSteps { head: json::replay(self), steps: Some(self) },
            )?),
        }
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
    const PROPERTIES: &[(&str, Getter<Self>)] =
        &[("entries", |trace| cached_array(trace, || Ok(entries(trace))))];
    const FORMATS: &[&str] = &["html"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::trace(self, style))
    }

    fn summary(&self) -> String {
        self.solution().puzzle().summary()
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.solution().puzzle().clone())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "html" => written(page::trace(self), out),
            _ => write_json(&entries(self), 0, out),
        }
    }
}

fn shortest(audit: &Audit) -> Outcome<&Replay> {
    audit.shortest(runtime().guard()).or_fail()
}

impl Kind for Arc<Audit> {
    const NAME: &str = "Audit";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("health", |audit| Ok(audit.health().into())),
        ("route", |audit| Ok(shortest(audit)?.route().to_string().into())),
        ("start", |audit| Ok(from_position(shortest(audit)?.start()))),
        ("par", |audit| Ok((audit.par(runtime().guard()).or_fail()? as INT).into())),
        ("orders", |audit| Ok((audit.orders(runtime().guard()).or_fail()? as INT).into())),
        ("idle", |audit| {
            let idle = audit.idle(runtime().guard()).or_fail()?;
            Ok(idle.iter().copied().map(from_position).collect())
        }),
        ("skippable", |audit| {
            let symbols = audit.skippable(runtime().guard()).or_fail()?;
            Ok(symbols.iter().map(char::to_string).collect())
        }),
        ("pitfalls", |audit| Ok((audit.pitfalls(runtime().guard()).or_fail()? as INT).into())),
    ];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::audit(&Findings::of(self, runtime().guard()).or_fail()?, style))
    }

    fn summary(&self) -> String {
        format!("{}: on {} health", self.level().summary(), self.health())
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.level().clone())
    }

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        let findings = Findings::of(self, runtime().guard()).map_err(io::Error::other)?;
        write!(out, "{}", json::audit(&findings))
    }
}

impl Kind for Law {
    const NAME: &str = "Distribution";

    fn show(&self, _style: Style) -> Outcome<String> {
        Ok(self.to_string())
    }

    fn summary(&self) -> String {
        self.to_string()
    }

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "\"{self}\"")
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

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "\"{self}\"")
    }
}
