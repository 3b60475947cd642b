//! An audit as a short report.

use dungeon_core::{Audit, Cell, Position};

use super::{TextGrid, label, letters, wrapped};
use crate::render::Style;
use crate::render::objects::legend;
use crate::render::wording::heading;

pub(crate) fn audit(audit: &Audit, style: Style) -> String {
    let (shortest, puzzle) = (audit.shortest(), audit.shortest().puzzle());
    let marked = |at: Position| {
        let end = if puzzle.is_goal(at) {
            "G"
        } else if puzzle.is_start(at) {
            "S"
        } else {
            ""
        };
        let is_floor = puzzle.grid()[at] == Cell::ZERO && puzzle.object_at(at).is_none();
        let label = if !is_floor {
            label(puzzle, at)
        } else if end.is_empty() {
            "·".to_owned()
        } else {
            String::new()
        };
        if audit.idle().binary_search(&at).is_ok() {
            format!("({end}{label})")
        } else {
            format!("{end}{label} ")
        }
    };
    let drawing =
        TextGrid { rows: puzzle.grid().rows(), cols: puzzle.grid().cols(), label: marked }
            .plain(style);
    let drawing = Vec::from_iter(drawing.lines().map(str::trim_end)).join("\n");

    let from = if puzzle.starts().len() > 1 {
        format!(" from {}", shortest.start())
    } else {
        String::new()
    };
    let symbols = Vec::from_iter(audit.skippable().iter().map(char::to_string)).join(", ");
    let findings = [
        ("Par", format!("{}{from} is a shortest win.", letters(shortest, 60))),
        (
            "Plans",
            match audit.orders() {
                1 => "One: every win meets what acts once in the same order.".to_owned(),
                orders if orders < Audit::MOST_ORDERS => {
                    format!("{orders}: wins meet what acts once in that many orders.")
                }
                orders => format!("{orders} or more: the order hardly matters."),
            },
        ),
        (
            "Idle",
            match audit.idle().len() {
                0 => "None: every piece changes the least health or the par.".to_owned(),
                1 => "One piece, in brackets, could be plain floor; see `pruned`.".to_owned(),
                count => {
                    format!("{count} pieces, in brackets, could each be plain floor; see `pruned`.")
                }
            },
        ),
        (
            "Way round",
            match audit.skippable() {
                [] => "None: every win touches each kind of object.".to_owned(),
                [_] => format!("It can be won without touching {symbols}."),
                _ => format!("It can be won without touching any one of {symbols}."),
            },
        ),
        (
            "Pitfalls",
            match audit.pitfalls() {
                0 => "None: on that route, no slip that he survives loses the game.".to_owned(),
                count => {
                    format!("At {count} of those moves, a slip that he survives loses the game.")
                }
            },
        ),
    ];
    let narrower =
        Style { width: Some(style.width.unwrap_or(80).saturating_sub(11).max(20)), ..style };
    let line = |(name, text): (&str, String)| {
        format!(
            "{} {}",
            style.strong(&format!("{name:10}")),
            wrapped(&text, narrower).replace('\n', "\n           ")
        )
    };
    let parts = [
        format!("{}\n{drawing}", heading(puzzle)),
        legend(puzzle).join("\n"),
        findings.map(line).join("\n"),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n")
}
