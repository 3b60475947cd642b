//! A level as the JSON that `rules.js` calls a Level.

use dungeon_core::{Carry, Case, Move, Moves, Object, Position, Puzzle};
use serde_json::{Value, json};

use super::Stage;
use super::items::item_roles;
use super::tiles::Tiles;
use crate::render::wording::rules;

pub(super) fn of(stage: &Stage) -> Value {
    let opening = &stage.level.opening;
    let best = &stage.level.best;
    let puzzle = opening.puzzle();
    let roles = item_roles(puzzle);
    let tiles = Tiles::of(puzzle, &roles);
    let solution = stage.solution.as_ref().map(|route| route.moves().iter().map(|by| by.name()));
    json!({
        "cols": puzzle.grid().cols(),
        "cells": puzzle.grid().cells().iter().map(|cell| cell.number()).collect::<Value>(),
        "gains": puzzle.problem().has_potions(),
        "start": index(puzzle, opening.start()),
        "goals": puzzle.goals().into_iter().map(|goal| index(puzzle, goal)).collect::<Value>(),
        "objects": puzzle.objects().iter().map(|one| object(puzzle, one, &tiles)).collect::<Value>(),
        "itemNames": roles.iter().map(|(item, role)| json!([item, role.name])).collect::<Value>(),
        "moves": names(puzzle.moves()),
        "health": as_text(puzzle.health()),
        "cap": as_text(puzzle.max_health()),
        "floor": puzzle.floor(),
        "moveCost": puzzle.move_cost(),
        "maxMoves": puzzle.max_moves(),
        "period": puzzle.period().unwrap_or(1),
        "solution": solution.map(Iterator::collect::<Value>),
        "par": stage.par,
        "lacks": as_text(best.min_health().filter(|_| !best.survived())),
        "message": puzzle.message(),
        "rules": rules(puzzle),
    })
}

fn object<'a>(puzzle: &Puzzle, object: &'a Object, tiles: &Tiles<'a>) -> Value {
    json!({
        "at": index(puzzle, object.at),
        "gives": object.gives.iter().collect::<Vec<_>>(),
        "needs": object.needs.iter().collect::<Vec<_>>(),
        "takes": object.takes.iter().collect::<Vec<_>>(),
        "to": object.to.map(|to| index(puzzle, to)),
        "exits": object.exits.map(names),
        "when": object.when.iter().map(case).collect::<Value>(),
        "becomes": object.becomes.map(|cell| json!({ "cell": cell.number() })),
        "toggles": object.toggles,
        "carries": object.carries.map(Carry::name),
        "tile": tiles.tile(object),
    })
}

fn case(case: &Case) -> Value {
    json!({
        "cell": case.cell.number(),
        "has": case.has.iter().collect::<Vec<_>>(),
        "beats": case.beats,
        "by": case.by.map(names),
    })
}

fn index(puzzle: &Puzzle, at: Position) -> usize {
    at.row * puzzle.grid().cols() + at.col
}

fn names(moves: Moves) -> Value {
    moves.iter().map(Move::name).collect()
}

/// A JSON number could lose digits of a health.
fn as_text(health: Option<i64>) -> Option<String> {
    health.map(|health| health.to_string())
}
