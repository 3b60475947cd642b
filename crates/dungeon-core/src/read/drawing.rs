//! Draws a puzzle as a map of characters, which the reader takes back as the same puzzle.

use std::collections::HashMap;

use super::legend::{BOTH_ENDS, Meaning};
use crate::interrupt::InterruptPoll;
use crate::{
    Grid, Interrupt, Interrupted, Legend, LegendError, Object, Places, Position, Puzzle, Reader,
};

/// Whether starts and goals are drawn with a character of their own.
#[derive(Clone, Copy)]
struct Marks {
    starts: bool,
    goals: bool,
}

/// Chooses the character for each cell of one puzzle.
struct Painter<'a> {
    puzzle: &'a Puzzle,
    entries: Vec<(char, Meaning)>,
    /// For each cell to which a teleporter leads, the character that the legend expects there.
    landings: HashMap<Position, char>,
}

impl<'a> Painter<'a> {
    fn new(legend: &Legend, puzzle: &'a Puzzle) -> Self {
        let rules = puzzle.scalar_rules();
        let lists = puzzle.lists();
        let starts = lists.and_then(|lists| lists.starts.as_ref());
        let goals = lists.and_then(|lists| lists.goals.as_ref());
        let is_start_default = rules.start.is_none() && starts.is_none();
        let is_goal_default = rules.goal.is_none() && goals.is_none();
        let is_goal_an_edge = goals.is_some_and(|goals| goals.edge().is_some());

        // The character for both ends is hard to type, so it is used only where it is needed.
        let mut entries = legend.entries();
        if is_start_default && !is_goal_an_edge || is_goal_default {
            entries.retain(|&(symbol, _)| symbol != BOTH_ENDS || legend.has(symbol));
        }
        let mut landings = HashMap::new();
        for object in puzzle.objects() {
            let fitting = entries
                .iter()
                .filter(|(_, meaning)| meaning.fits(puzzle, object.at, (false, false)));
            if let Some(to) = object.to
                && let Some((_, meaning)) =
                    fitting.min_by_key(|(symbol, _)| Some(*symbol) != object.symbol)
                && let Some(landing) = meaning.to
            {
                landings.insert(to, landing);
            }
        }
        Self { puzzle, entries, landings }
    }

    /// Ends are marked if the legend can mark them. Those that are neither the default nor an edge
    /// must be marked in any case.
    fn marks(&self) -> Marks {
        let rules = self.puzzle.scalar_rules();
        let lists = self.puzzle.lists();
        let needs_starts = needs_marks(rules.start, lists.and_then(|lists| lists.starts.as_ref()));
        let needs_goals = needs_marks(rules.goal, lists.and_then(|lists| lists.goals.as_ref()));
        let starts = needs_starts
            || self.can_draw(&self.puzzle.starts(), Marks { starts: true, goals: needs_goals });
        let goals =
            needs_goals || self.can_draw(&self.puzzle.goals(), Marks { starts, goals: true });
        Marks { starts, goals }
    }

    fn can_draw(&self, cells: &[Position], marks: Marks) -> bool {
        cells.iter().all(|&at| self.symbol(at, marks).is_some())
    }

    fn symbol(&self, at: Position, marks: Marks) -> Option<char> {
        let puzzle = self.puzzle;
        let ends = (marks.starts && puzzle.is_start(at), marks.goals && puzzle.is_goal(at));
        let own = puzzle.object_at(at).and_then(|object| object.symbol);
        let own = own.or(self.landings.get(&at).copied());
        let fitting = self.entries.iter().filter(|(_, meaning)| meaning.fits(puzzle, at, ends));
        // A character to which a teleporter leads may stand only there.
        let is_landing =
            |symbol| self.entries.iter().any(|(_, meaning)| meaning.to == Some(symbol));
        fitting
            .map(|&(symbol, _)| symbol)
            .min_by_key(|&symbol| (Some(symbol) != own, is_landing(symbol), symbol == ' '))
    }

    fn missing_symbol(&self, at: Position, marks: Marks) -> LegendError {
        let cell = self.puzzle.grid()[at];
        let what = match self.puzzle.object_at(at) {
            Some(_) => "the object".to_owned(),
            None if marks.starts && self.puzzle.is_start(at) => format!("a start on {cell}"),
            None if marks.goals && self.puzzle.is_goal(at) => format!("a goal on {cell}"),
            None => format!("the {cell}"),
        };
        LegendError::NoCharacter { what, at }
    }
}

fn needs_marks(single: Option<Position>, several: Option<&Places>) -> bool {
    single.is_some() || several.is_some_and(|places| places.edge().is_none())
}

impl Legend {
    /// The puzzle's map, with a line end after each row.
    pub fn draw(&self, puzzle: &Puzzle, interrupt: &dyn Interrupt) -> Result<String, LegendError> {
        let grid = puzzle.grid();
        let painter = Painter::new(self, puzzle);
        let marks = painter.marks();
        let mut text = String::new();
        let mut poll = InterruptPoll::new(interrupt);
        for at in grid.positions(|_| true) {
            text.push(painter.symbol(at, marks).ok_or_else(|| painter.missing_symbol(at, marks))?);
            if at.col + 1 == grid.cols() {
                text.push('\n');
            }
            poll.advance(64)?;
        }

        // Each teleporter must lead where it did.
        let rows: Vec<_> = text.lines().map(|row| (0, row)).collect();
        let drawn = super::map::objects_of(&rows, self, &mut poll).unwrap_or_default();
        if interrupt.should_stop() {
            return Err(Interrupted.into());
        }
        for (index, object) in puzzle.objects().iter().enumerate() {
            if object.to.is_some() && drawn.get(index).is_none_or(|drawn| drawn.to != object.to) {
                let what = "the end of the teleporter".to_owned();
                return Err(LegendError::NoCharacter { what, at: object.at });
            }
        }
        self.unmistakable(text, grid, interrupt)
    }

    /// The map, after a line with its size if it could pass for something else, such as a number.
    fn unmistakable(
        &self,
        map: String,
        grid: &Grid,
        interrupt: &dyn Interrupt,
    ) -> Result<String, LegendError> {
        let reader = Reader::default().legend((*self != Self::default()).then(|| self.clone()));
        let sized = format!("{} {}\n{map}", grid.rows(), grid.cols());
        for text in [map, sized] {
            // A file loses a byte order mark at its start.
            let reading = reader.read(text.trim_start_matches('\u{feff}'), interrupt);
            if reading.is_ok_and(|reading| reading.entries()[0].puzzle().grid() == grid) {
                return Ok(text);
            }
        }
        Err(if interrupt.should_stop() { Interrupted.into() } else { LegendError::Indented })
    }
}

impl Meaning {
    fn fits(&self, puzzle: &Puzzle, at: Position, ends: (bool, bool)) -> bool {
        let bare = |object: &Object| Object { at, to: None, symbol: None, ..object.clone() };
        let object = puzzle.object_at(at);
        (self.cell, (self.is_start, self.is_goal)) == (puzzle.grid()[at], ends)
            && self.object.as_ref().map(bare) == object.map(bare)
            && self.to.is_some() == object.is_some_and(|object| object.to.is_some())
    }
}
