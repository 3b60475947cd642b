//! `dungeon play`.

use std::error::Error;
use std::path::PathBuf;

use dungeon_core::{Distribution, Layout, Puzzle, Tuning, counted};

use super::level::Level;
use super::terminal::play;
use crate::files;
use crate::host::options::{Options, Overrides};
use crate::host::stream::Stream;
use crate::host::{Host, disk};

/// The levels to play one after another, for [`Session::play`](crate::Session::play).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PlayJob {
    files: Vec<PathBuf>,
    options: Options,
}

impl PlayJob {
    /// Every puzzle in these files, or else one that is made up.
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self { files, ..Self::default() }
    }

    /// Sets a rule over the files' own, as it is typed on a command line.
    pub fn option(mut self, key: &str, text: &str) -> Self {
        self.options.set_typed(key, text);
        self
    }

    pub(crate) fn run(&self, host: &Host, stream: &mut Stream) -> Result<(), Box<dyn Error>> {
        let overrides = Overrides::parse(&self.options)?;
        let mut levels = Vec::new();
        for path in &self.files {
            let name = disk::name_of(path);
            let reading = files::load(path, overrides.reader(), &host.guard)?;
            for (_, note) in reading.messages() {
                host.note(&format!("{name}: {note}"));
            }
            for entry in reading.entries() {
                let level = Level::new(entry.puzzle(), &host.guard);
                levels.push(
                    level.map_err(|cause| format!("{name}, line {}: {cause}", entry.line()))?,
                );
            }
        }
        if self.files.is_empty() {
            levels.push(Level::new(&made_up(&overrides, host, stream)?, &host.guard)?);
        }
        let count = levels.len();
        for (level, number) in levels.into_iter().zip(1..) {
            let (end, goes_on) = play(level, number < count, host)?;
            let outcome = match (end.survived(), end.reached_goal()) {
                (true, true) => "won",
                (true, false) => "left",
                (false, _) => "died",
            };
            let name = end
                .puzzle()
                .name()
                .map_or(format!("Level {number}"), |name| name.replace(char::is_control, " "));
            host.print(
                format!(
                    "{name}: {outcome} after {} {}",
                    counted(end.length(), "move"),
                    end.route()
                )
                .trim_end(),
            )?;
            if !goes_on {
                break;
            }
        }
        Ok(())
    }
}

/// Caves with traps and potions, which fit a small window.
fn made_up(
    overrides: &Overrides,
    host: &Host,
    stream: &mut Stream,
) -> Result<Puzzle, Box<dyn Error>> {
    let random = stream.for_drawing(host);
    let mut level = Layout::Caves { walls: None }.carve(17, 26, random, &host.guard)?;
    for (cells, count) in [(-4..=-1, 70), (3..=6, 4)] {
        level = level.scattered(
            &Distribution::range(cells)?,
            None,
            count,
            None,
            random,
            &host.guard,
        )?;
    }
    Ok(Tuning::new(8..=14).apply(&level, random, &host.guard)?.with(&overrides.rules)?)
}
