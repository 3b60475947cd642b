//! Levels as a page on which they are played.

use std::io::{self, Write};

use dungeon_core::{Object, Position};
use maud::{PreEscaped, html};
use serde_json::{Value, json};

use super::level::Level;
use crate::host::options::{OptionError, Options, Setting};
use crate::render::page;
use crate::render::picture::{DrawError, require_legible};
use crate::render::wording::{legend, rules, symbol};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayableError {
    #[error("a page needs at least one level")]
    Empty,
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Draw(#[from] DrawError),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Playable {
    pub(crate) title: String,
    pub(crate) levels: Vec<Level>,
}

impl Playable {
    pub(crate) const KEYS: &[&str] = &["title"];

    pub(crate) fn new(levels: Vec<Level>, options: &Options) -> Result<Self, PlayableError> {
        options.allow_only("option", Self::KEYS)?;
        levels.first().ok_or(PlayableError::Empty)?;
        levels.iter().try_for_each(|level| require_legible(level.opening.puzzle().grid()))?;
        Ok(Self {
            title: options.get("title", Setting::text)?.unwrap_or("Dungeon").to_owned(),
            levels,
        })
    }

    pub(crate) fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let name = |(level, number): (&Level, usize)| {
            level.opening.puzzle().name().map_or(format!("Level {number}"), str::to_owned)
        };
        let body = html! {
            main {
                header {
                    h1 { (self.title) }
                    select #level aria-label="Level" {
                        @for name in self.levels.iter().zip(1..).map(name) { option { (name) } }
                    }
                    p #status {}
                }
                div #frame tabindex="-1" role="application" aria-label="The level" aria-describedby="rules" { div #board aria-hidden="true" {} }
                div #panel {
                    p #message role="status" {}
                    p #surroundings .unseen aria-live="polite" {}
                    div #pad role="group" aria-label="Moves" {}
                    div #actions {
                        button #next type="button" { "Next level" }
                        button #undo type="button" { "Undo" }
                        button #restart type="button" { "Restart" }
                        button #solve type="button" { "Show a solution" }
                        button #whole type="button" aria-pressed="false" { "Whole map" }
                    }
                }
                div #about {
                    p #rules {}
                    ul #legend {}
                    p.faint {
                        "Swipe, tap a cell beside the knight, or use the arrow keys; 7, 9, 1 and 3 are the diagonals, where there \
                         are any. U undoes, R restarts, and Enter goes on after a win."
                    }
                    noscript { p { "Playing needs JavaScript." } }
                }
            }
        };
        write!(out, "{}{}", page::opening(&self.title, include_str!("playable.css")), body.0)?;
        for (index, level) in self.levels.iter().enumerate() {
            write!(out, "{}", page::data(&format!("level-{index}"), &described(level)).0)?;
        }
        let script = html! { script { (PreEscaped([include_str!("rules.js"), include_str!("playable.js")].concat())) } };
        write!(out, "{}{}", script.0, page::CLOSING)
    }
}

/// What `rules.js` calls a Level. Healths are text, since JSON's numbers lose digits.
fn described(Level { opening, best }: &Level) -> Value {
    let (puzzle, grid) = (opening.puzzle(), opening.puzzle().grid());
    let index = |at: Position| at.row * grid.cols() + at.col;
    let object = |object: &Object| {
        json!({
            "at": index(object.at),
            "gives": Vec::from_iter(&object.gives),
            "needs": Vec::from_iter(&object.needs),
            "takes": Vec::from_iter(&object.takes),
            "to": object.to.map(index),
            "exits": object.exits.map(|exits| Vec::from_iter(exits.iter().map(|by| by.name()))),
            "symbol": symbol(object),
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
        "moves": Vec::from_iter(puzzle.move_set().iter().map(|by| by.name())),
        "health": text(puzzle.health()),
        "cap": text(puzzle.max_health()),
        "floor": puzzle.floor(),
        "moveCost": puzzle.move_cost(),
        "maxMoves": puzzle.max_moves(),
        "solution": Vec::from_iter(best.route().moves().iter().map(|by| by.name())),
        "lacks": text(best.min_health().filter(|_| !best.survived())),
        "rules": rules(puzzle),
        "legend": legend(puzzle),
    })
}
