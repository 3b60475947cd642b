//! The route, with the health or the total after each cell.

use super::TraceEntry;
use super::arithmetic::signed;
use crate::game::Game;
use crate::{Answer, Cell, Move, Replay, Step, listed};

pub(super) const POTIONS: &str = "With four moves a potion heals only once, so what a cell needs \
    depends on which potions are still full, and there is no table to fill. The search compares \
    the orders in which they can be drunk, with the cheapest walk from each to the next.";

pub(super) fn entries(replay: &Replay) -> Vec<TraceEntry> {
    let stage = match replay.starting_health() {
        Some(health) => format!("The route, starting with health {}", signed(health)),
        None => "The route, with its total".to_owned(),
    };
    let mut entries: Vec<TraceEntry> = Vec::new();
    for (step, (_, items)) in replay.steps_alive().zip(replay.holdings()) {
        let mut text = format!("{} {}: {}", arrival(step), step.position(), working(replay, step));
        if step.trades() {
            text += &format!("; he holds {}", listed(&items));
        }
        let sources = entries.last().map_or(Vec::new(), |previous| vec![previous.position]);
        entries.push(TraceEntry {
            stage: stage.clone(),
            position: step.position(),
            value: Some(Answer::Number(step.after())),
            text,
            remark: lasting_effect(replay, step),
            sources,
        });
    }
    entries
}

fn arrival(step: Step) -> String {
    match (step.arrival(), step.direction()) {
        (Some(Move::Wait), _) => "wait at".to_owned(),
        (Some(by), _) => format!("{by} to"),
        (None, Some(by)) => format!("carried {by} to"),
        (None, None) if step.is_teleport() => "teleport to".to_owned(),
        (None, None) => "start at".to_owned(),
    }
}

/// The arithmetic of one step, such as `7 − 1 − 2 = 4`. The cost of the move is a term of its own.
fn working(replay: &Replay, step: Step) -> String {
    let sign = if replay.puzzle().problem().has_health() { -1 } else { 1 };
    let by_move = if step.arrival().is_some() { sign * replay.puzzle().move_cost() } else { 0 };
    let by_cell = step.change() - by_move;

    let mut sum = signed(step.after() - step.change());
    if by_move != 0 {
        sum += &term(by_move);
    }
    sum += &term(by_cell);
    format!("{sum} = {}{}", signed(step.after()), remark(replay, step, by_cell))
}

fn term(change: i64) -> String {
    format!(" {} {}", if change < 0 { '−' } else { '+' }, change.abs())
}

/// `change` is what the cell itself did.
fn remark(replay: &Replay, step: Step, change: i64) -> &'static str {
    let is_short = replay.puzzle().problem().has_potions()
        && step.cell().number().is_some_and(|number| change < number.into());
    match replay.puzzle().floor() {
        Some(_) if !step.is_alive() => ", which is too little: he dies here",
        Some(_) if is_short && replay.puzzle().max_health() == Some(step.after()) => {
            ", as health can rise no higher"
        }
        Some(_) if is_short => ", as this potion is empty",
        Some(floor) if step.after() == floor && step.change() < 0 => ", with nothing to spare",
        _ => "",
    }
}

/// What this entry changes for later ones, apart from his items.
fn lasting_effect(replay: &Replay, step: Step) -> &'static str {
    let puzzle = replay.puzzle();
    let is_first = step.is_first() && step.is_alive();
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
