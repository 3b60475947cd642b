//! An audit as a short report.

use dungeon_core::{Audit, Cell, Position, Puzzle, Replay};

use super::{Board, Tile, label, letters, wrapped};
use crate::render::objects::legend;
use crate::render::wording::heading;
use crate::render::{Findings, Style};

/// The width of the column that names each finding.
const MARGIN: usize = 11;
const UNSETTLED: &str = "Not settled: the level has too many states to try.";

pub(crate) fn audit(findings: &Findings, style: Style) -> String {
    let level = findings.audit.level();
    let sentences = [
        ("Par", findings.shortest.map(about_par)),
        ("Plans", findings.orders.map(about_orders)),
        ("Idle", findings.idle.map(about_idle)),
        ("Skippable", findings.skippable.map(about_skippable)),
        ("Pitfalls", findings.pitfalls.map(about_pitfalls)),
    ];
    let width = style.width.unwrap_or(80).saturating_sub(MARGIN).max(20);
    let narrower = Style { width: Some(width), ..style };
    let lines = sentences.map(|(name, sentence)| {
        let text = wrapped(sentence.as_deref().unwrap_or(UNSETTLED), narrower);
        let indented = text.replace('\n', &format!("\n{:MARGIN$}", ""));
        format!("{} {indented}", style.strong(&format!("{name:0$}", MARGIN - 1)))
    });

    let drawing = drawing(level, findings.idle.unwrap_or_default(), style);
    let mut parts =
        vec![format!("{}\n{drawing}", heading(level)), legend(level).join("\n"), lines.join("\n")];
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

/// The level, with its idle pieces in brackets.
fn drawing(level: &Puzzle, idle: &[Position], style: Style) -> String {
    let tile = |at: Position| {
        let text = cell_text(level, at);
        let is_idle = idle.binary_search(&at).is_ok();
        Tile::plain(if is_idle { format!("({text})") } else { format!("{text} ") })
    };
    Board { rows: level.grid().rows(), cols: level.grid().cols(), tile }.in_columns(style)
}

fn cell_text(level: &Puzzle, at: Position) -> String {
    let end = match at {
        _ if level.is_goal(at) => "G",
        _ if level.is_start(at) => "S",
        _ => "",
    };
    let is_floor = level.grid()[at] == Cell::ZERO && level.object_at(at).is_none();
    match end {
        _ if !is_floor => format!("{end}{}", label(level, at)),
        "" => "·".to_owned(),
        _ => end.to_owned(),
    }
}

fn about_par(shortest: &Replay) -> String {
    let route = letters(shortest, 60);
    if shortest.puzzle().starts().len() > 1 {
        format!("{route} from {} is a shortest win.", shortest.start())
    } else {
        format!("{route} is a shortest win.")
    }
}

fn about_orders(orders: usize) -> String {
    match orders {
        1 => "One: every win uses the one-time cells in the same order.".to_owned(),
        ..Audit::MOST_ORDERS => {
            format!("{orders}: wins use the one-time cells in that many orders.")
        }
        _ => format!("{orders} or more: the order hardly matters."),
    }
}

fn about_idle(idle: &[Position]) -> String {
    match idle.len() {
        0 => "None: every piece changes the least health or the par.".to_owned(),
        1 => "One piece, in brackets, could be plain floor; see `pruned`.".to_owned(),
        count => format!("{count} pieces, in brackets, could each be plain floor; see `pruned`."),
    }
}

fn about_skippable(symbols: &[char]) -> String {
    let list = symbols.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
    match symbols {
        [] => "None: every win touches each kind of object.".to_owned(),
        [_] => format!("It can be won without touching {list}."),
        _ => format!("It can be won without touching any one of {list}."),
    }
}

fn about_pitfalls(count: usize) -> String {
    match count {
        0 => "None: on the par route, he can still win after any mistake that he survives."
            .to_owned(),
        _ => format!(
            "At {count} of the par route's moves, a mistake leaves him alive but unable to win."
        ),
    }
}
