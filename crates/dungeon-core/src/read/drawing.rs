//! The map of a puzzle, which the reader takes back.

use std::collections::HashMap;

use super::legend::{BOTH_ENDS, Meaning};
use crate::interrupt::InterruptPoll;
use crate::{
    Grid, Interrupt, Interrupted, Legend, LegendError, Never, Object, Position, Puzzle, Reader,
};

impl Legend {
    /// The puzzle's map, with a line end after each row.
    pub fn draw(&self, puzzle: &Puzzle) -> Result<String, LegendError> {
        self.draw_until(puzzle, &Never)
    }

    /// The same, for a grid so large that it may have to be stopped.
    pub fn draw_until(
        &self,
        puzzle: &Puzzle,
        interrupt: &dyn Interrupt,
    ) -> Result<String, LegendError> {
        let (mut entries, grid) = (self.entries(), puzzle.grid());
        // An end that is the default or an edge is known without a character.
        let (rules, lists) = (puzzle.rules(), puzzle.lists().cloned().unwrap_or_default());
        let is_goal_an_edge = lists.goals.as_ref().is_some_and(|goals| goals.edge().is_some());
        if rules.start.is_none() && lists.starts.is_none() && !is_goal_an_edge
            || rules.goal.is_none() && lists.goals.is_none()
        {
            entries.retain(|&(symbol, _)| symbol != BOTH_ENDS || self.has(symbol));
        }
        let is_implied = |single: Option<Position>, places: Option<crate::Places>| {
            single.is_none() && places.is_none_or(|places| places.edge().is_some())
        };
        let implied = [is_implied(rules.start, lists.starts), is_implied(rules.goal, lists.goals)];
        // A character to which a teleporter leads may stand only there.
        let leads_to = |object: &Object| {
            let fitting = entries
                .iter()
                .filter(|(_, meaning)| meaning.fits(puzzle, object.at, (false, false)));
            let (_, meaning) = fitting.min_by_key(|(symbol, _)| Some(*symbol) != object.symbol)?;
            Some((object.to?, meaning.to?))
        };
        let landings: HashMap<Position, char> =
            puzzle.objects().iter().filter_map(leads_to).collect();
        let symbol = |at: Position, [starts, goals]: [bool; 2]| {
            let ends = (starts && puzzle.is_start(at), goals && puzzle.is_goal(at));
            let own = puzzle
                .object_at(at)
                .and_then(|object| object.symbol)
                .or(landings.get(&at).copied());
            let fitting = entries.iter().filter(|(_, meaning)| meaning.fits(puzzle, at, ends));
            let is_landing = |symbol| entries.iter().any(|(_, meaning)| meaning.to == Some(symbol));
            fitting
                .map(|&(symbol, _)| symbol)
                .min_by_key(|&symbol| (Some(symbol) != own, is_landing(symbol), symbol == ' '))
        };
        let can_mark =
            |ends: Vec<Position>, marks| ends.into_iter().all(|at| symbol(at, marks).is_some());
        let starts = !implied[0] || can_mark(puzzle.starts(), [true, !implied[1]]);
        let marks = [starts, !implied[1] || can_mark(puzzle.goals(), [starts, true])];
        let (mut text, mut poll) = (String::new(), InterruptPoll::new(interrupt));
        for at in grid.positions(|_| true) {
            let missing = || {
                let what = match puzzle.object_at(at) {
                    Some(_) => "the object".to_owned(),
                    None if marks[0] && puzzle.is_start(at) => format!("a start on {}", grid[at]),
                    None if marks[1] && puzzle.is_goal(at) => format!("a goal on {}", grid[at]),
                    None => format!("the {}", grid[at]),
                };
                LegendError::NoCharacter { what, at }
            };
            text.push(symbol(at, marks).ok_or_else(missing)?);
            text.extend((at.col + 1 == grid.cols()).then_some('\n'));
            poll.advance(64)?;
        }
        // Each teleporter must lead where it did.
        let rows = Vec::from_iter(text.lines().map(|row| (0, row)));
        let drawn = super::map::objects_of(&rows, self, &mut poll).unwrap_or_default();
        poll.advance(usize::MAX / 2)?;
        let is_astray = |&(index, object): &(usize, &Object)| {
            drawn.get(index).is_none_or(|drawn| drawn.to != object.to)
        };
        match puzzle
            .objects()
            .iter()
            .enumerate()
            .filter(|(_, object)| object.to.is_some())
            .find(is_astray)
        {
            Some((_, object)) => Err(LegendError::NoCharacter {
                what: "the end of the teleporter".to_owned(),
                at: object.at,
            }),
            None => self.unmistakable(text, grid, interrupt),
        }
    }

    /// The map, after a line with its size if it could pass for something else, such as a number.
    fn unmistakable(
        &self,
        map: String,
        grid: &Grid,
        interrupt: &dyn Interrupt,
    ) -> Result<String, LegendError> {
        let reader = Reader::default().legend((*self != Self::default()).then(|| self.clone()));
        let reads_back = |text: &String| {
            // A file loses a byte order mark at its start.
            reader
                .read(text.trim_start_matches('\u{feff}'), interrupt)
                .is_ok_and(|reading| reading.entries()[0].puzzle().grid() == grid)
        };
        let sized = format!("{} {}\n{map}", grid.rows(), grid.cols());
        let fault =
            || if interrupt.should_stop() { Interrupted.into() } else { LegendError::Indented };
        [map, sized].into_iter().find(reads_back).ok_or_else(fault)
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
