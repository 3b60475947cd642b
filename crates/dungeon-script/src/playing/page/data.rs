//! What `rules.js` calls a Level.

use dungeon_core::{Carry, Case, Move, MoveSet, Object, Position};
use serde_json::{Value, json};

use super::tiles::Tiles;
use super::{Level, Stage};
use crate::render::wording::rules;

/// Healths are text, since JSON's numbers lose digits.
pub(super) fn of(Stage { level: Level { opening, best }, solution, par, .. }: &Stage) -> Value {
    let (puzzle, grid) = (opening.puzzle(), opening.puzzle().grid());
    let tiles = Tiles::of(puzzle);
    let index = |at: Position| at.row * grid.cols() + at.col;
    let names = |moves: MoveSet| Vec::from_iter(moves.iter().map(Move::name));
    let case = |case: &Case| json!({ "cell": case.cell.number(), "has": Vec::from_iter(&case.has), "beats": case.beats, "by": case.by.map(names) });
    let object = |object: &Object| {
        json!({
            "at": index(object.at),
            "gives": Vec::from_iter(&object.gives),
            "needs": Vec::from_iter(&object.needs),
            "takes": Vec::from_iter(&object.takes),
            "to": object.to.map(index),
            "exits": object.exits.map(names),
            "when": Vec::from_iter(object.when.iter().map(case)),
            "becomes": object.becomes.map(|cell| json!({ "cell": cell.number() })),
            "toggles": object.toggles,
            "carries": object.carries.map(Carry::name),
            "tile": tiles.tile(object),
        })
    };
    let text = |health: Option<i64>| health.map(|health| health.to_string());
    json!({
        "cols": grid.cols(),
        "cells": Vec::from_iter(grid.cells().iter().map(|cell| cell.number())),
        "gains": puzzle.problem().has_potions(),
        "start": index(opening.start()),
        "goals": Vec::from_iter(puzzle.goals().into_iter().map(index)),
        "objects": Vec::from_iter(puzzle.objects().iter().map(object)),
        "moves": names(puzzle.move_set()),
        "health": text(puzzle.health()),
        "cap": text(puzzle.max_health()),
        "floor": puzzle.floor(),
        "moveCost": puzzle.move_cost(),
        "maxMoves": puzzle.max_moves(),
        "period": puzzle.period().unwrap_or(1),
        "solution": solution.as_ref().map(|route| Vec::from_iter(route.moves().iter().map(|by| by.name()))),
        "par": par,
        "lacks": text(best.min_health().filter(|_| !best.survived())),
        "message": puzzle.message(),
        "rules": rules(puzzle),
    })
}
