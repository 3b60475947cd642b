//! The functions for playing.

use std::io::{self, Write};
use std::sync::Arc;

use dungeon_core::{Move, Puzzle, Replay, counted};
use rhai::Map;
use rhai::plugin::*;

use super::level::Level;
use super::page::Playable;
use super::terminal;
use crate::host::Caller;
use crate::render::Style;
use crate::values::{
    self, Kind, OrFail, Outcome, convert, fail, no_json, runtime, to_level, with_rules, within,
};

#[export_module]
pub(crate) mod functions {
    /// Makes one more move in a game, and returns the new Replay. It takes constant time. Start a
    /// game with `replay(p, "", #{health: 9})`. A move that is not among the `.legal_moves` is an
    /// error.
    ///
    /// ```text
    /// >> let r = moved(replay([[0, -3], [-10, 0]], "", #{health: 9}), "R");
    /// >> [r.at, r.health, r.legal_moves]
    /// [[0, 1], 6, ["D"]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn moved(replay: Arc<Replay>, step: Dynamic) -> Outcome<Arc<Replay>> {
        let name = values::text(&step)?;
        let by: Move = name
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .unwrap_or(&name)
            .parse()
            .or_fail()?;
        replay.moved(by).map(Arc::new).or_fail()
    }

    /// Lets you play a level in the terminal, and returns the game as a Replay. You start with the
    /// `health` rule, or else with the least health that wins. The page `playing` lists the keys.
    ///
    /// ```text
    /// >> fn wins(level) { let r = play(level); r.reached_goal && r.survived }
    /// ```
    #[rhai_fn(return_raw)]
    pub fn play(p: Dynamic) -> Outcome<Arc<Replay>> {
        play_with(p, Map::new())
    }

    #[rhai_fn(name = "play", return_raw)]
    pub fn play_with(p: Dynamic, rules: Map) -> Outcome<Arc<Replay>> {
        let runtime = runtime();
        if runtime.caller == Caller::Trial {
            return Err(fail(
                "a trial of a sweep cannot use the terminal; write a player with `moved`",
            ));
        }
        let level = Level::new(&with_rules(&p, &rules)?, runtime.guard()).or_fail()?;
        Ok(Arc::new(terminal::play(level, false, &runtime.host).or_fail()?.0))
    }

    /// Makes a game out of some levels, which you save as one `.html` page. It works offline in any
    /// browser. The option `title` names it. Set `solutions` or `par` to false to hide those from
    /// the player.
    ///
    /// ```text
    /// >> let page = playable([maze(9, 9), caves(9, 15)], #{title: "For Ada"});
    /// >> save(page, "ada.html")
    /// >> page
    /// Playable "For Ada": 2 levels; save it as .html
    /// ```
    #[rhai_fn(return_raw)]
    pub fn playable(puzzles: Dynamic) -> Outcome<Arc<Playable>> {
        playable_with(puzzles, Map::new())
    }

    #[rhai_fn(name = "playable", return_raw)]
    pub fn playable_with(puzzles: Dynamic, options: Map) -> Outcome<Arc<Playable>> {
        let puzzles = convert::one_or_many(puzzles);
        let level = |(p, number)| {
            let level = to_level(p).and_then(|p| Level::new(&p, runtime().guard()).or_fail());
            level.map_err(|error| within(format!("level {number}"), *error))
        };
        let levels = puzzles.iter().zip(1..).map(level).collect::<Outcome<_>>()?;
        Playable::new(levels, &values::options(&options)?, &runtime().host).map(Arc::new).or_fail()
    }
}

impl Kind for Arc<Playable> {
    const NAME: &str = "Playable";
    const FORMATS: &[&str] = &["html"];

    fn show(&self, _style: Style) -> Outcome<String> {
        Ok(format!("Playable {:?}: {}; save it as .html", self.title, self.summary()))
    }

    fn summary(&self) -> String {
        counted(self.levels.len(), "level")
    }

    fn stands_for(&self) -> Option<Puzzle> {
        self.levels
            .first()
            .filter(|_| self.levels.len() == 1)
            .map(|stage| stage.level.best.puzzle().clone())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "html" => self.write_page(out),
            _ => Err(no_json(Self::NAME)),
        }
    }
}
