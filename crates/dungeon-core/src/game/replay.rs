//! Following a given route.

use std::collections::HashSet;

use super::{Damage, Game, Memory, Refusal, Scoring};
use crate::{Cell, Items, Move, Moves, Object, Position, Puzzle, Route, RouteError};

/// Everything, with no limit on the cells that act once.
#[derive(Default)]
struct Diary<const NOTES_ENTRIES: bool> {
    used: HashSet<Position>,
    items: Items,
    /// The cells of the last move: one, or two with a teleporter.
    entries: [Option<(Position, Damage)>; 2],
}

impl<const NOTES_ENTRIES: bool> Memory for Diary<NOTES_ENTRIES> {
    fn has_used(&self, at: Position) -> bool {
        self.used.contains(&at)
    }

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        self.used.insert(at);
        for (item, change) in object.into_iter().flat_map(Object::trade) {
            *self.items.entry(item.to_owned()).or_default() += change;
        }
        self.items.retain(|_, count| *count != 0);
    }

    fn count(&self, item: &str) -> i64 {
        self.items.get(item).copied().unwrap_or(0)
    }

    fn note_entry(&mut self, at: Position, damage: Damage) {
        if NOTES_ENTRIES {
            self.entries[usize::from(self.entries[0].is_some())] = Some((at, damage));
        }
    }
}

/// One cell entered on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    position: Position,
    cell: Cell,
    change: i64,
    after: i64,
    arrival: Option<Move>,
    is_teleport: bool,
    is_alive: bool,
}

impl Step {
    /// Where the cell is.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The cell as the grid has it, even if it is a potion already drunk.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The move that led here, unless it is the start or the end of a teleport.
    pub fn arrival(&self) -> Option<Move> {
        self.arrival
    }

    /// Whether a teleporter led here.
    pub fn is_teleport(&self) -> bool {
        self.is_teleport
    }

    /// Whether health has never yet fallen below the floor.
    pub fn is_alive(&self) -> bool {
        self.is_alive
    }

    /// What the move and the cell added to the health or the total.
    pub fn change(&self) -> i64 {
        self.change
    }

    /// The health after the cell, or the total so far for the problems without health.
    pub fn after(&self) -> i64 {
        self.after
    }
}

/// A legal route through a puzzle, and what happens along it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    puzzle: Puzzle,
    route: Route,
    start: Position,
    end: Position,
    damage: Damage,
}

impl Puzzle {
    /// Follows `route` from the start. It need not be a good one, nor reach the goal.
    ///
    /// ```
    /// use dungeon_core::{Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::from(Grid::from_numbers([[0, -3], [-10, 0]])?);
    /// assert_eq!(puzzle.replay("DR".parse()?)?.min_health(), Some(11));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, route: Route) -> Result<Replay, RouteError> {
        match self.starts()[..] {
            [start] => self.replay_from(start, route),
            _ => Err(RouteError::SeveralStarts { first: self.start() }),
        }
    }

    /// The same from one of several starts.
    pub fn replay_from(&self, start: Position, route: Route) -> Result<Replay, RouteError> {
        if !self.is_start(start) {
            return Err(RouteError::NotAStart { at: start });
        }
        let game = Game::of(self);
        let mut knight = game
            .begin(start, Diary::<false>::default())
            .map_err(|_| RouteError::StartBlocked { start })?;
        for (number, &by) in (1..).zip(route.moves()) {
            let from = knight.at;
            game.step(&mut knight, by).map_err(|refusal| match refusal {
                Refusal::PastGoal => RouteError::PastGoal { number, by },
                Refusal::TooLong => RouteError::TooLong { number, by },
                Refusal::NotAmongMoves if self.moves() == Moves::RightDown => {
                    RouteError::Backward { number, by, from }
                }
                Refusal::NotAmongMoves => RouteError::NotAmongMoves { number, by, from },
                Refusal::NotAnExit => RouteError::NotAnExit { number, by, from },
                Refusal::Locked(door) => RouteError::Locked { number, by, from, door },
                Refusal::OffGrid => RouteError::OffGrid { number, by, from },
                Refusal::Wall => RouteError::IntoWall { number, by, from },
            })?;
        }
        Ok(Replay { puzzle: self.clone(), route, start, end: knight.at, damage: knight.damage })
    }
}

impl Replay {
    /// A route that a solver found.
    pub(crate) fn of_legal(puzzle: &Puzzle, route: Route) -> Self {
        Self::of_legal_from(puzzle, puzzle.start(), route)
    }

    pub(crate) fn of_legal_from(puzzle: &Puzzle, start: Position, route: Route) -> Self {
        puzzle.replay_from(start, route).expect("a solver's route keeps the rules")
    }

    /// The least starting health, or the total, whatever the cap.
    pub(crate) fn value(&self) -> i64 {
        self.damage.value(Scoring::of(&self.puzzle))
    }

    /// The cell on which it begins.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The puzzle that the route runs through.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The route followed.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The least starting health that this route needs, if the problem has health and the
    /// cap lets any be enough.
    pub fn min_health(&self) -> Option<i64> {
        let is_possible = self.damage.spares(self.value(), Scoring::of(&self.puzzle));
        (self.puzzle.problem().has_health() && is_possible).then(|| self.value())
    }

    /// The sum of the route's cells, for the problems without health.
    pub fn total(&self) -> Option<i64> {
        (!self.puzzle.problem().has_health()).then(|| self.value())
    }

    /// The health before the first cell: the puzzle's, or the least that the route needs, or the cap.
    pub fn starting_health(&self) -> Option<i64> {
        self.puzzle.health().or(self.min_health()).or(self.puzzle.max_health())
    }

    /// Whether health never fell below the floor.
    pub fn survived(&self) -> bool {
        self.damage.spares(self.starting_health().unwrap_or(0), Scoring::of(&self.puzzle))
    }

    /// The place among the [`steps`](Self::steps) of the one on which the knight dies.
    pub fn fatal_step(&self) -> Option<usize> {
        if self.survived() { None } else { self.steps().position(|step| !step.is_alive) }
    }

    /// The steps up to his death. If the move itself kills him, its cell does not heal.
    pub fn steps_alive(&self) -> impl Iterator<Item = Step> {
        let (fare, floor) = (self.puzzle.move_cost(), self.puzzle.floor().unwrap_or(i64::MIN));
        let steps = self.steps().take(self.fatal_step().map_or(usize::MAX, |fatal| fatal + 1));
        steps.map(move |step| {
            let change = if step.arrival.is_some() { -fare } else { 0 };
            let after = step.after - step.change + change;
            if after < floor && step.after >= floor { Step { change, after, ..step } } else { step }
        })
    }

    /// What the knight holds after each of the [`steps`](Self::steps).
    pub fn items_along(&self) -> impl Iterator<Item = Items> {
        let mut diary = Diary::<false>::default();
        self.steps().map(move |Step { position, .. }| {
            if let Some(object) =
                self.puzzle.object_at(position).filter(|_| !diary.has_used(position))
            {
                diary.use_up(position, Some(object));
            }
            diary.items.clone()
        })
    }

    /// Whether the route ends on the goal.
    pub fn reached_goal(&self) -> bool {
        self.puzzle.is_goal(self.end)
    }

    /// Every cell entered, the start included. Health goes on being counted below the floor.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let (game, health) = (Game::of(&self.puzzle), self.starting_health());
        let mut knight = game.begin(self.start, Diary::<true>::default()).expect("it was followed");
        let entries = [None]
            .into_iter()
            .chain(self.route.moves().iter().copied().map(Some))
            .flat_map(move |by| {
                by.map_or(Ok(()), |by| game.step(&mut knight, by)).expect("it was followed");
                let [first, second] = std::mem::take(&mut knight.memory.entries);
                [first.map(|entry| (entry, by, false)), second.map(|entry| (entry, None, true))]
            });
        let mut before = health.unwrap_or(0);
        entries.flatten().map(move |((position, damage), arrival, is_teleport)| {
            let after = health.map_or(damage.total, |health| damage.after(health, game.scoring));
            let change = after - std::mem::replace(&mut before, after);
            let (cell, is_alive) =
                (self.puzzle.grid()[position], damage.spares(health.unwrap_or(0), game.scoring));
            Step { position, cell, change, after, arrival, is_teleport, is_alive }
        })
    }
}
