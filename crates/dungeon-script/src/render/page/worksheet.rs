//! A sheet of puzzles to print, with its key.

use dungeon_core::{Interrupt, Moves, Puzzle};
use maud::{Markup, html};

use crate::options::{OptionError, Options, Setting};
use crate::render::picture::{DrawError, Picture};
use crate::render::wording::{heading, measure, verdict};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Worksheet {
    pub(crate) title: String,
    pub(crate) has_key: bool,
    pub(crate) puzzles: Vec<Puzzle>,
}

impl Worksheet {
    pub(crate) const KEYS: &[&str] = &["title", "key"];

    pub(crate) fn new(puzzles: Vec<Puzzle>, options: &Options) -> Result<Self, OptionError> {
        options.allow_only("option", Self::KEYS)?;
        let title = options.get("title", Setting::text)?.unwrap_or("Grid puzzles").to_owned();
        let has_key = options.get("key", Setting::truth)?.unwrap_or(true);
        Ok(Self { title, has_key, puzzles })
    }

    pub(crate) fn page(&self, interrupt: &dyn Interrupt) -> Result<String, DrawError> {
        let tasks: Vec<String> = self.puzzles.iter().map(task).collect();
        let shared = tasks.first().filter(|first| tasks.iter().all(|task| task == *first));
        let body = html! {
            header { h1 { (self.title) } p { "Name " span.blank {} } }
            @if let Some(task) = shared { p { (task) } }
            div.puzzles {
                @for (index, puzzle) in self.puzzles.iter().enumerate() {
                    section.puzzle {
                        h2 { (index + 1) ". " (heading(puzzle)) }
                        @if shared.is_none() { p { (tasks[index]) } }
                        (Picture::of(puzzle)?.draw(false))
                        p { "Answer " span.blank {} }
                    }
                }
            }
            @if self.has_key {
                div.key {
                    h1 { "Key: " (self.title) }
                    @for (index, puzzle) in self.puzzles.iter().enumerate() {
                        (key(index + 1, puzzle, interrupt)?)
                    }
                }
            }
        };
        Ok(super::page(&self.title, include_str!("worksheet.css"), &body))
    }
}

fn key(number: usize, puzzle: &Puzzle, interrupt: &dyn Interrupt) -> Result<Markup, DrawError> {
    let solution = puzzle.solve(interrupt)?;
    let (best, table) = (solution.best(interrupt)?, solution.table(interrupt)?);
    Ok(html! {
        section {
            h2 {
                (number) ". Answer: " (verdict(&solution))
                @if let Some(best) = best { ", by the route " (best.route()) }
            }
            div.pair {
                figure {
                    (Picture::of(puzzle)?.with_route(best).draw(false))
                    @if best.is_some() {
                        figcaption.faint {
                            "The route, with the " (measure(puzzle)) " after each cell"
                        }
                    }
                }
                @if let Some(table) = table {
                    figure {
                        (Picture::of(puzzle)?.showing(table).draw(false))
                        figcaption.faint { "The answer from each cell" }
                    }
                }
            }
        }
    })
}

/// The rules and the question, for someone who has not met the puzzle.
fn task(puzzle: &Puzzle) -> String {
    let is_four = puzzle.moves() == Moves::Four;
    let moves = if is_four { "one cell up, down, left or right" } else { "one cell right or down" };
    let limit =
        puzzle.max_moves().map(|most| format!(", in at most {most} moves")).unwrap_or_default();
    let cells = puzzle.problem().cell_rule();
    let once = if is_four && puzzle.problem().has_potions() {
        " A positive one counts only the first time."
    } else {
        ""
    };
    let question = match (puzzle.floor(), puzzle.health()) {
        (Some(floor), Some(health)) => {
            format!(" Health must never fall below {floor}. Is {health} enough to start with?")
        }
        (Some(floor), None) => {
            format!(
                " Health must never fall below {floor}. What is the least that you can start with?"
            )
        }
        (None, _) if puzzle.problem().counts_routes() => " How many routes are there?".to_owned(),
        (None, _) => " What is the least total?".to_owned(),
    };
    let walls =
        puzzle.grid().positions(|cell| cell.is_wall()).next().map_or("", |_| " A # is a wall.");
    format!("Go from START to GOAL, {moves} at a time{limit}.{walls} {cells}{once}{question}")
}
