//! Levels as a page on which they are played.

mod data;
mod descriptions;
mod items;
mod tiles;

use std::io::{self, Write};

use dungeon_core::{Route, SolveError};
use maud::{PreEscaped, html};

use super::level::Level;
use crate::host::Host;
use crate::host::inputs::digest;
use crate::host::options::{OptionError, Options, Setting};
use crate::render::page;
use crate::render::picture::{DrawError, require_legible};

/// The page's code. Each file uses only those before it.
const SCRIPTS: [&str; 7] = [
    include_str!("rules.js"),
    include_str!("narrator.js"),
    include_str!("drawing.js"),
    include_str!("board.js"),
    include_str!("progress.js"),
    include_str!("playable.js"),
    include_str!("controls.js"),
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayableError {
    #[error("a page needs at least one level")]
    Empty,
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Draw(#[from] DrawError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Playable {
    pub(crate) title: String,
    pub(crate) levels: Vec<Stage>,
    has_solutions: bool,
}

/// Whether the page shows each level's solution and its par.
#[derive(Clone, Copy)]
struct Extras {
    solutions: bool,
    par: bool,
}

/// A level with what the page tells of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) level: Level,
    name: String,
    solution: Option<Route>,
    par: Option<usize>,
}

impl Playable {
    pub(crate) const KEYS: &[&str] = &["title", "solutions", "par"];

    pub(crate) fn new(
        levels: Vec<Level>,
        options: &Options,
        host: &Host,
    ) -> Result<Self, PlayableError> {
        options.allow_only("option", Self::KEYS)?;
        let title = options.get("title", Setting::text)?.unwrap_or("Dungeon").to_owned();
        let extras = Extras {
            solutions: options.get("solutions", Setting::truth)?.unwrap_or(true),
            par: options.get("par", Setting::truth)?.unwrap_or(true),
        };
        if levels.is_empty() {
            return Err(PlayableError::Empty);
        }
        for level in &levels {
            require_legible(level.opening.puzzle().grid())?;
        }
        let mut stages = Vec::new();
        for (index, level) in levels.into_iter().enumerate() {
            stages.push(Stage::new(level, index + 1, extras, host)?);
        }
        Ok(Self { title, levels: stages, has_solutions: extras.solutions })
    }

    pub(crate) fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        // Wins are kept under this, so that they count for no other game.
        let levels = self
            .levels
            .iter()
            .map(|stage| digest(&stage.level.opening.puzzle().json().to_string()));
        let game = levels.fold(0u64, |all, level| all.rotate_left(7) ^ level);
        let body = html! {
            (PreEscaped(include_str!("sprites.svg")))
            main data-game=(game) {
                header {
                    h1 { (self.title) }
                    select #level aria-label="Level" { @for stage in &self.levels { option { (stage.name) } } }
                    button #help type="button" { "Rules" }
                }
                div #status { p #score {} p #items {} p #record {} }
                div #frame tabindex="-1" role="application" aria-label="The level" {
                    svg #view aria-hidden="true" {
                        g #camera { g #ground {} g #tiles {} g #halos {} g #hero {} }
                        use #pointer href="#s-pointer" {}
                    }
                }
                p #message role="status" { noscript { "Playing needs JavaScript." } }
                p #surroundings .unseen aria-live="polite" {}
                div #controls {
                    div #pad role="group" aria-label="Moves" {}
                    div #actions {
                        button #undo type="button" { "Undo" }
                        button #restart type="button" { "Restart" }
                        button #solve type="button" hidden[!self.has_solutions] { "Solution" }
                        button #whole type="button" aria-pressed="false" { "Map" }
                        button #next type="button" { "Next level" }
                    }
                }
            }
            dialog #about aria-label="Rules" {
                form method="dialog" { h2 { (self.title) } button { "Close" } }
                p #rules {}
                ul #legend {}
                p.faint {
                    "Swipe, or use the arrow keys; 7, 9, 1 and 3 are the diagonals and Space \
                     waits, where a level has those. U undoes and R restarts. Tap a tile to \
                     learn what it is."
                }
            }
        };
        write!(out, "{}{}", page::opening(&self.title, include_str!("playable.css")), body.0)?;
        for (index, stage) in self.levels.iter().enumerate() {
            write!(out, "{}", page::data(&format!("level-{index}"), &data::of(stage)).0)?;
        }
        write!(out, "{}{}", html! { script { (PreEscaped(SCRIPTS.concat())) } }.0, page::CLOSING)
    }
}

impl Stage {
    fn new(level: Level, number: usize, extras: Extras, host: &Host) -> Result<Self, SolveError> {
        let name = level.opening.puzzle().name().map_or(format!("Level {number}"), str::to_owned);
        let shortest = shortest_win(&level, &name, extras, host)?;
        let par = shortest.as_ref().filter(|_| extras.par).map(|route| route.moves().len());
        let any_win = level.best.survived().then(|| level.best.route().clone());
        let solution = shortest.or(any_win).filter(|_| extras.solutions);
        Ok(Self { level, name, solution, par })
    }
}

/// A shortest win, if the page needs one. A note says why a level has none.
fn shortest_win(
    level: &Level,
    name: &str,
    extras: Extras,
    host: &Host,
) -> Result<Option<Route>, SolveError> {
    if let Some(least) = level.best.min_health()
        && let Some(health) = level.opening.starting_health()
        && health < least
    {
        host.note(&format!(
            "{name:?} cannot be won: it needs {least} health, and its `health` is {health}"
        ));
        return Ok(None);
    }
    if !extras.solutions && !extras.par {
        return Ok(None);
    }
    match level.opening.fewest_winning_moves(&host.guard) {
        Err(SolveError::TooManyToTry | SolveError::TooManyStates { .. }) => {
            host.note(&format!(
                "{name:?} has too many states to find a shortest route, so it has no par, and its \
                 solution may be long"
            ));
            Ok(None)
        }
        result => result,
    }
}
