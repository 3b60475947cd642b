//! The route, with the health or the total after each cell.

use super::TraceEntry;
use super::arithmetic::signed;
use crate::{Answer, Replay, Step};

pub(super) const POTIONS: &str = "With four moves a potion heals only once, so what a cell needs \
    depends on which potions are still full, and there is no table to fill. The search compares \
    the orders in which they can be drunk, with the cheapest walk from each to the next.";

pub(super) fn entries(replay: &Replay) -> Vec<TraceEntry> {
    let stage = match replay.starting_health() {
        Some(health) => format!("The route, starting with health {}", signed(health)),
        None => "The route, with its total".to_owned(),
    };
    let arrivals = replay.route().moves().iter().map(|by| format!("{} to", by.letter()));
    let arrivals = ["start at".to_owned()].into_iter().chain(arrivals);
    let mut previous = None;
    let entry = |(arrival, step): (String, Step)| {
        let (position, after, change) = (step.position(), step.after(), step.change());
        let operator = if change < 0 { '−' } else { '+' };
        let sum =
            format!("{} {operator} {} = {}", signed(after - change), change.abs(), signed(after));
        TraceEntry {
            stage: stage.clone(),
            position,
            value: Some(Answer::Number(after)),
            text: format!("{arrival} {position}: {sum}{}", remark(replay, step)),
            sources: previous.replace(position).into_iter().collect(),
        }
    };
    arrivals.zip(replay.steps_alive()).map(entry).collect()
}

fn remark(replay: &Replay, step: Step) -> &'static str {
    match replay.puzzle().floor() {
        Some(floor) if step.after() < floor => ", too little to live on: he dies here",
        Some(_) if step.change() == 0 && step.cell().number() > Some(0) => {
            ", as this potion is empty"
        }
        Some(floor) if step.after() == floor && step.change() < 0 => ", with nothing to spare",
        _ => "",
    }
}
