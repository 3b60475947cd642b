//! The route, with the health or the total after each cell.

use std::sync::Arc;

use super::TraceEntry;
use super::arithmetic::signed;
use crate::game::Game;
use crate::{Answer, Cell, Items, Move, Replay, Step, listed};

pub(super) const POTIONS: &str = "With four moves a potion heals only once, so what a cell needs \
    depends on which potions are still full, and there is no table to fill. The search compares \
    the orders in which they can be drunk, with the cheapest walk from each to the next.";

pub(super) fn entries(replay: &Replay) -> Vec<TraceEntry> {
    let stage = match replay.starting_health() {
        Some(health) => format!("The route, starting with health {}", signed(health)),
        None => "The route, with its total".to_owned(),
    };
    let mut previous = None;
    let entry = |(step, (_, items)): (Step, (Step, Arc<Items>))| {
        let (position, after) = (step.position(), step.after());
        let arrival = match (step.arrival(), step.direction()) {
            (Some(Move::Wait), _) => "wait at".to_owned(),
            (Some(by), _) => format!("{by} to"),
            (None, Some(by)) => format!("carried {by} to"),
            (None, None) if step.is_teleport() => "teleport to".to_owned(),
            (None, None) => "start at".to_owned(),
        };
        let sign = if replay.puzzle().problem().has_health() { -1 } else { 1 };
        let fare = step.arrival().map_or(0, |_| sign * replay.puzzle().move_cost());
        let term =
            |change: i64| format!(" {} {}", if change < 0 { '−' } else { '+' }, change.abs());
        let terms = [(fare != 0).then_some(fare), Some(step.change() - fare)].into_iter().flatten();
        let sum = format!(
            "{}{} = {}",
            signed(after - step.change()),
            terms.map(term).collect::<String>(),
            signed(after)
        );
        let mut text =
            format!("{arrival} {position}: {sum}{}", remark(replay, step, step.change() - fare));

        if step.trades() {
            text += &format!("; he holds {}", listed(&items));
        }
        TraceEntry {
            stage: stage.clone(),
            position,
            value: Some(Answer::Number(after)),
            text,
            remark: deed(replay, step),
            sources: previous.replace(position).into_iter().collect(),
        }
    };
    replay.steps_alive().zip(replay.holdings()).map(entry).collect()
}

/// `change` is what the cell itself did.
fn remark(replay: &Replay, step: Step, change: i64) -> &'static str {
    let is_short = replay.puzzle().problem().has_potions()
        && step.cell().number().is_some_and(|number| change < number.into());
    match replay.puzzle().floor() {
        Some(_) if !step.is_alive() => ", too little to live on: he dies here",
        Some(_) if is_short && replay.puzzle().max_health() == Some(step.after()) => {
            ", as health can rise no higher"
        }
        Some(_) if is_short => ", as this potion is empty",
        Some(floor) if step.after() == floor && step.change() < 0 => ", with nothing to spare",
        _ => "",
    }
}

/// What this entry changes for later ones, apart from his items.
fn deed(replay: &Replay, step: Step) -> &'static str {
    let (puzzle, is_first) = (replay.puzzle(), step.is_first() && step.is_alive());
    match puzzle.object_at(step.position()) {
        Some(object) if is_first && object.is_door() => "; the door opens",
        Some(object) if is_first && object.becomes.is_some_and(Cell::is_wall) => {
            "; it is a wall from now on"
        }
        Some(object) if is_first && object.becomes.is_some() => "; it acts only this once",
        _ if is_first && puzzle.can_loop() && Game::of(puzzle).heals(step.cell()) => {
            "; the potion is spent"
        }
        _ => "",
    }
}
