//! A trace as a page to step through.

use dungeon_core::{Never, Position, Puzzle, Replay, Trace, TraceEntry};
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use crate::host::inputs::digest;
use crate::render::picture::{DrawError, Picture};
use crate::render::wording::{measure, obstacle, plain_verdict, title};

const SCRIPTS: [&str; 3] =
    [include_str!("boards.js"), include_str!("quiz.js"), include_str!("trace.js")];

pub(crate) fn trace(trace: &Trace) -> Result<String, DrawError> {
    let solution = trace.solution();
    let puzzle = trace.solution().puzzle();
    // A trace has already worked out both.
    let best = solution.best(&Never)?;
    let table = solution.table(&Never)?;
    let grid = Picture::of(puzzle)?.with_route(best);
    let table_title = format!("The table: {}", puzzle.problem().table_name());
    let steps = steps(trace, best);

    let body = html! {
        main data-trace=(digest(&puzzle.json().to_string())) {
            h1 { (title(puzzle)) }
            div.boards {
                (board("grid", "The grid", &grid))
                @if let Some(table) = table {
                    (board("table", &table_title, &Picture::of(puzzle)?.with_route(best).showing(table)))
                }
            }
            div.panel {
                div aria-live="polite" { h2 #stage {} div #working {} }
                form #question hidden {
                    input #guess aria-labelledby="working" autocomplete="off" size="8";
                    button #check { "Check" }
                    button #none type="button" { "No way" }
                }
                div.controls {
                    button #back type="button" { "Back" }
                    button #play type="button" { "Play" }
                    button #next type="button" { "Step" }
                    button #again type="button" hidden { "Try again" }
                    select #speed aria-label="Speed" autocomplete="off" {
                        @for speed in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0] {
                            option value=(speed) selected[speed == 1.0] { (speed) "×" }
                        }
                    }
                    input #slider type="range" min="0" max=(steps.len() - 1) value="0"
                        aria-label="Step of the trace" autocomplete="off";
                    span #count .faint {}
                    label.switch { input #quiz type="checkbox" role="switch" autocomplete="off"; " Quiz me" }
                }
            }
        }
        p { (trace.method()) }
        p.faint.legend {
            "A thick frame is the current cell, and dashed frames are those that it depends on."
            @if best.is_some() {
                " On the route, a small number is the " (measure(puzzle)) " after that cell,"
                " and 2›4 is a first visit and a second."
            }
            @if best.is_some_and(|best| !best.survived()) { " † marks where he dies." }
            span.keys { " Keys: ← and → step, Home and End jump, Space plays." }
        }
        noscript { p { "Stepping needs JavaScript. Answer: " (plain_verdict(solution)) } }
        (super::data("steps", &steps.into()))
        script { (PreEscaped(SCRIPTS.concat())) }
    };
    Ok([&super::opening(&title(puzzle), include_str!("trace.css")), &body.0, super::CLOSING]
        .concat())
}

fn board(id: &str, title: &str, picture: &Picture<'_>) -> Markup {
    html! {
        section id=(id) {
            h2 { (title) }
            div.frame { (picture.draw(false)) }
        }
    }
}

fn steps(trace: &Trace, best: Option<&Replay>) -> Vec<Value> {
    let solution = trace.solution();
    let index = |at: &Position| at.row * solution.puzzle().grid().cols() + at.col;

    let step = |kind, entry: &TraceEntry| {
        json!({
            "kind": kind,
            "stage": entry.stage(),
            "text": format!("{}{}", entry.text(), entry.remark()),
            "value": entry.value().map(ToString::to_string),
            "question": question(solution.puzzle(), best, kind, entry),
            "cell": index(&entry.position()),
            "sources": entry.sources().iter().map(index).collect::<Value>(),
        })
    };
    let text = match best.map(Replay::route).filter(|route| !route.moves().is_empty()) {
        Some(route) => format!("{}; route {route}", plain_verdict(solution)),
        None => [plain_verdict(solution)]
            .into_iter()
            .chain(obstacle(solution, best))
            .collect::<Vec<_>>()
            .join(". "),
    };
    let start = index(&best.map_or(solution.puzzle().start(), Replay::start));
    let end =
        json!({ "kind": "end", "stage": "The answer", "text": text, "cell": start, "sources": [] });
    let table = trace.entries().iter().map(|entry| step("table", entry));
    table.chain(trace.journey().iter().map(|entry| step("route", entry))).chain([end]).collect()
}

/// What the quiz asks at one step. There is nothing to ask about a wall.
fn question(
    puzzle: &Puzzle,
    best: Option<&Replay>,
    kind: &str,
    entry: &TraceEntry,
) -> Option<String> {
    let at = entry.position();
    if kind == "table" {
        let name = puzzle.problem().table_name();
        return (!puzzle.grid()[at].is_wall())
            .then(|| format!("{name}[{}][{}] = ?", at.row, at.col));
    }
    // The health before the first cell is not on the board, so the question gives it.
    let given = match best.and_then(Replay::starting_health) {
        Some(health) if entry.sources().is_empty() => format!("He starts with {health}. "),
        _ => String::new(),
    };
    Some(format!("{given}What is the {} after {at}?", measure(puzzle)))
}
