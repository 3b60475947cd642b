//! Following a given route.

use std::sync::{Arc, OnceLock};

use rpds::ListSync;

use super::{
    Arrival, CellEntry, FullMemory, Game, Knight, Memory, Refusal, Relaxation, Scoring, act, acts,
};
use crate::{Cell, Items, Move, Moves, Position, Puzzle, Route, RouteError};

/// One cell entered on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    position: Position,
    cell: Cell,
    change: i64,
    after: i64,
    way: Arrival,
    is_first: bool,
    trades: bool,
    is_alive: bool,
}

impl Step {
    /// Where the cell is.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The number that the cell had for this entry, even if it is a potion already drunk.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The move that begins with this entry, unless it is the start or a later part of a move.
    pub fn arrival(&self) -> Option<Move> {
        if let Arrival::Moved(by) = self.way { Some(by) } else { None }
    }

    /// The step from a neighbouring cell that led here, whether he chose it or was carried.
    pub fn direction(&self) -> Option<Move> {
        self.way.direction().filter(|_| !self.is_teleport())
    }

    /// Whether a potion or an object here was untouched until now.
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// Whether it changes what he holds.
    pub fn trades(&self) -> bool {
        self.trades
    }

    /// Whether a teleporter led here.
    pub fn is_teleport(&self) -> bool {
        matches!(self.way, Arrival::Teleported(_))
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
#[derive(Clone, Debug)]
pub struct Replay {
    puzzle: Puzzle,
    start: Position,
    knight: Knight<FullMemory<false>>,
    /// The route as it was given.
    opening: Arc<Route>,
    /// The moves made since, the last first. The list is persistent, so a move copies nothing.
    later: ListSync<Move>,
    /// Both parts joined, once someone has asked for the route.
    whole: OnceLock<Route>,
    /// Computed for the first hint, and shared with every replay that is made from this one.
    pub(crate) hint_guide: Arc<OnceLock<HintGuide>>,
}

/// What the hints of a level are based on. It depends on the level alone.
#[derive(Debug)]
pub(crate) struct HintGuide {
    pub(crate) relaxation: Relaxation,
    /// Whether the hints follow a shortest win.
    pub(crate) follows_shortest: bool,
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.route() == other.route() && self.puzzle == other.puzzle
    }
}

impl Eq for Replay {}

/// Makes a move, or says why it is not allowed.
#[inline(always)]
fn follow(game: Game, knight: &mut Knight<FullMemory<false>>, by: Move) -> Result<(), RouteError> {
    let from = knight.at;
    let number = knight.moves + 1;
    game.step(knight, by).map_err(|refusal| match refusal {
        Refusal::PastGoal => RouteError::PastGoal { number, by },
        Refusal::TooLong => RouteError::TooLong { number, by },
        Refusal::NotAmongMoves if game.puzzle.moves() == Moves::RIGHT_DOWN => {
            RouteError::Backward { number, by, from }
        }
        Refusal::NotAmongMoves => RouteError::NotAmongMoves { number, by, from },
        Refusal::NotAnExit => RouteError::NotAnExit { number, by, from },
        Refusal::Locked(door) => RouteError::Locked { number, by, from, door },
        Refusal::Endless => RouteError::Endless { number, by, from },
        Refusal::OffGrid => RouteError::OffGrid { number, by, from },
        Refusal::Wall => RouteError::IntoWall { number, by, from },
    })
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

    /// Follows `route` from one of several starts.
    pub fn replay_from(&self, start: Position, route: Route) -> Result<Replay, RouteError> {
        if !self.is_start(start) {
            return Err(RouteError::NotAStart { at: start });
        }
        let game = Game::of(self);
        let mut knight = game
            .begin(start, FullMemory::<false>::default())
            .map_err(|_| RouteError::StartBlocked { start })?;
        for &by in route.moves() {
            follow(game, &mut knight, by)?;
        }
        Ok(Replay {
            puzzle: self.clone(),
            start,
            knight,
            opening: route.into(),
            later: ListSync::new_sync(),
            whole: OnceLock::new(),
            hint_guide: Arc::default(),
        })
    }
}

impl Replay {
    /// The replay of a route that a solver found, which is known to be legal.
    pub(crate) fn of_legal(puzzle: &Puzzle, route: Route) -> Self {
        Self::of_legal_from(puzzle, puzzle.start(), route)
    }

    pub(crate) fn of_legal_from(puzzle: &Puzzle, start: Position, route: Route) -> Self {
        puzzle.replay_from(start, route).expect("a solver's route keeps the rules")
    }

    /// The least starting health if there were no cap, or else the total.
    pub(crate) fn value(&self) -> i64 {
        self.knight.damage.value(Scoring::of(&self.puzzle))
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
        if self.later.is_empty() {
            return &self.opening;
        }
        self.whole.get_or_init(|| {
            let later = self.later.iter().collect::<Vec<_>>().into_iter().rev();
            self.opening.moves().iter().chain(later).copied().collect()
        })
    }

    /// This replay one move on, in constant time. Unlike a whole route, it stops at death.
    ///
    /// ```
    /// use dungeon_core::{Grid, Move, Puzzle, Route, Rule};
    ///
    /// let puzzle = Puzzle::from(Grid::from_numbers([[0, -3], [-10, 0]])?);
    /// let fresh = puzzle.with([Rule::Health(Some(9))])?.replay(Route::default())?;
    /// assert_eq!(fresh.moved(Move::Right)?.health(), Some(6));
    /// assert_eq!(fresh.moved(Move::Down)?.legal_moves().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moved(&self, by: Move) -> Result<Self, RouteError> {
        Ok(Self {
            knight: self.knight_after(by)?,
            puzzle: self.puzzle.clone(),
            start: self.start,
            opening: self.opening.clone(),
            later: self.later.push_front(by),
            whole: OnceLock::new(),
            hint_guide: self.hint_guide.clone(),
        })
    }

    fn knight_after(&self, by: Move) -> Result<Knight<FullMemory<false>>, RouteError> {
        if !self.survived() {
            return Err(RouteError::Dead { number: self.knight.moves + 1, by });
        }
        let mut knight = self.knight.clone();
        follow(Game::of(&self.puzzle), &mut knight, by).map(|()| knight)
    }

    /// The moves that [`Self::moved`] takes, fatal ones too.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.puzzle.moves().iter().filter(|&by| self.knight_after(by).is_ok())
    }

    /// What a cell would be for the next move. A potion that has been drunk is 0.
    pub fn cell_ahead(&self, at: Position) -> Cell {
        let game = Game::of(&self.puzzle);
        let Knight { memory, moves, .. } = &self.knight;
        let by = self.puzzle.moves().iter().find(|&by| self.at().moved(by) == at);
        let is_first = !memory.has_used(at);
        let cell = game.cell_for(
            memory,
            at,
            moves + 1,
            by.map_or(Arrival::Start, Arrival::Moved),
            is_first,
        );

        if game.heals(cell) && !is_first { Cell::ZERO } else { cell }
    }

    /// Whether the object on a cell has done all that it will.
    pub fn has_spent(&self, at: Position) -> bool {
        let Some(object) = self.puzzle.object_at(at) else { return false };
        if !self.knight.memory.has_used(at) || object.exits.is_some() {
            return false;
        }
        let has_vanished = !acts(object, false);
        let acts_once = Game::of(&self.puzzle).acts_once(at);
        let acts_again =
            !object.needs.is_empty() || !object.when.is_empty() || object.moves_him_or_toggles();
        has_vanished || acts_once && !acts_again
    }

    /// The cells that have been entered and so will act differently from now on, in reading order.
    pub fn used_cells(&self) -> Vec<Position> {
        let game = Game::of(&self.puzzle);

        let entered = self.knight.memory.used_cells();
        let mut cells: Vec<Position> =
            entered.filter(|&at| game.can_loop && game.acts_once(at)).collect();
        cells.sort_unstable();
        cells
    }

    /// The cell on which it ends.
    pub fn at(&self) -> Position {
        self.knight.at
    }

    /// The number of its moves.
    pub fn length(&self) -> usize {
        self.knight.moves
    }

    /// The health at its end, or at the knight's death.
    pub fn health(&self) -> Option<i64> {
        if !self.survived() {
            return self.steps_alive().last().map(|step| step.after);
        }
        Some(self.knight.damage.after(self.starting_health()?, Scoring::of(&self.puzzle)))
    }

    /// The health at its end, if he began with all that the rules allow.
    pub fn health_at_best(&self) -> i64 {
        let game = Game::of(&self.puzzle);
        self.knight.damage.after(game.most_health(), game.scoring)
    }

    /// What the knight holds at its end.
    pub fn items(&self) -> &Items {
        &self.knight.memory.items
    }

    /// The least starting health that this route needs, if the problem has health and the
    /// cap lets any be enough.
    pub fn min_health(&self) -> Option<i64> {
        let is_possible = self.knight.damage.is_survivable(self.value(), Scoring::of(&self.puzzle));
        (self.puzzle.problem().has_health() && is_possible).then(|| self.value())
    }

    /// The sum of the route's cells, for the problems without health.
    pub fn total(&self) -> Option<i64> {
        (!self.puzzle.problem().has_health()).then(|| self.value())
    }

    /// The health before the first cell: the puzzle's, or the least that the route needs, or the
    /// cap.
    pub fn starting_health(&self) -> Option<i64> {
        self.puzzle.health().or(self.min_health()).or(self.puzzle.max_health())
    }

    /// Whether health never fell below the floor.
    pub fn survived(&self) -> bool {
        self.knight
            .damage
            .is_survivable(self.starting_health().unwrap_or(0), Scoring::of(&self.puzzle))
    }

    /// The place among the [`steps`](Self::steps) of the one on which the knight dies.
    pub fn fatal_step(&self) -> Option<usize> {
        if self.survived() { None } else { self.steps().position(|step| !step.is_alive) }
    }

    /// The steps up to and including his death. If the cost of a move kills him, the cell that he
    /// was entering does not heal.
    pub fn steps_alive(&self) -> impl Iterator<Item = Step> {
        let move_cost = self.puzzle.move_cost();
        let floor = self.puzzle.floor().unwrap_or(i64::MIN);
        let steps = self.steps().take(self.fatal_step().map_or(usize::MAX, |fatal| fatal + 1));
        steps.map(move |step| {
            let change = if step.arrival().is_some() { -move_cost } else { 0 };
            let after = step.after - step.change + change;
            if after < floor && step.after > after { Step { change, after, ..step } } else { step }
        })
    }

    /// Each step, with what the knight holds after it. Steps that trade nothing share one copy of
    /// the items.
    pub fn holdings(&self) -> impl Iterator<Item = (Step, Arc<Items>)> {
        let mut memory = FullMemory::<false>::default();
        self.steps().map(move |step| {
            if step.trades {
                act(
                    &mut memory,
                    step.position,
                    self.puzzle.object_at(step.position),
                    step.is_first,
                );
            }
            (step, memory.items.clone())
        })
    }

    /// Whether the route ends on the goal.
    pub fn reached_goal(&self) -> bool {
        self.puzzle.is_goal(self.at())
    }

    /// Every cell entered, the start included. Health goes on being counted below the floor.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let game = Game::of(&self.puzzle);
        let health = self.starting_health();
        let mut knight =
            game.begin(self.start, FullMemory::<true>::default()).expect("it was followed");
        let mut moves = self.route().moves().iter();
        let mut before = health.unwrap_or(0);
        std::iter::from_fn(move || {
            if knight.memory.entries.is_empty() {
                game.step(&mut knight, *moves.next()?).expect("it was followed");
            }
            let CellEntry { at, way, cell, is_first, damage } =
                knight.memory.entries.pop_front()?;
            let after = health.map_or(damage.total, |health| damage.after(health, game.scoring));
            let change = after - std::mem::replace(&mut before, after);
            let is_alive = damage.is_survivable(health.unwrap_or(0), game.scoring);
            let object = self
                .puzzle
                .object_at(at)
                .filter(|object| way != Arrival::Moved(Move::Wait) && acts(object, is_first));
            let trades = object.is_some_and(|object| {
                object.toggles.is_some() || is_first && object.gives != object.takes
            });
            Some(Step { position: at, cell, change, after, way, is_first, trades, is_alive })
        })
    }
}
