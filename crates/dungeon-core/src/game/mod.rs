//! The one model of the game: what a move does.
//!
//! Replays, solvers and builders know the rules only through [`Game::step`]. Nothing outside this
//! folder reads what an object does, except to check, describe or draw it.
//!
//! A move is made of *entries* into cells. A plain move has one. A teleporter adds an entry into
//! the cell that it leads to, and ice or a conveyor adds one for each cell that the knight is
//! carried into. Each entry finds the cell's present number, checks any door, trades items, and
//! adds to the knight's [`Damage`].
//!
//! The model does not know the starting health, so a fatal move is still a legal one. What the
//! knight has used up is kept in a [`Memory`], which each caller chooses to suit its question.

mod dominance;
mod ledger;
mod memory;
mod object;
mod reductions;
mod relaxation;
mod replay;
mod scoring;

use std::collections::HashSet;

pub(crate) use dominance::{Dominance, Label};
pub(crate) use ledger::{BitMemory, Ledger, State};
pub(crate) use memory::{Forgetful, Ghost, Memory};
pub(crate) use relaxation::{Detours, Relaxation};
pub(crate) use replay::HintGuide;
pub use replay::{Replay, Step};
pub(crate) use scoring::{AMPLE, Damage, Scoring};

use self::memory::FullMemory;
use crate::{Carry, Case, Cell, Items, Move, Moves, Object, Position, Puzzle};

/// Everything about the moves so far that can affect the moves to come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knight<M> {
    pub(crate) at: Position,
    pub(crate) moves: usize,
    pub(crate) damage: Damage,
    pub(crate) memory: M,
}

impl<M> Knight<M> {
    /// A knight who stands on a cell and has taken no damage yet.
    #[inline]
    pub(crate) fn on(at: Position, moves: usize, memory: M) -> Self {
        Self { at, moves, damage: Damage::default(), memory }
    }
}

/// How the knight comes to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Start,
    Moved(Move),
    Carried(Move),
    /// From a teleporter that he entered by this step.
    Teleported(Move),
}

impl Arrival {
    /// The direction of the step into the cell. A start and a wait have none.
    #[inline]
    fn direction(self) -> Option<Move> {
        match self {
            Self::Start | Self::Moved(Move::Wait) => None,
            Self::Moved(by) | Self::Carried(by) | Self::Teleported(by) => Some(by),
        }
    }
}

/// One entry into a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellEntry {
    pub(crate) at: Position,
    pub(crate) way: Arrival,
    pub(crate) cell: Cell,
    pub(crate) is_first: bool,
    /// The damage so far, including this cell.
    pub(crate) damage: Damage,
}

/// Why a move is not allowed. A move that kills the knight is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    PastGoal,
    TooLong,
    NotAmongMoves,
    NotAnExit,
    OffGrid,
    Wall,
    Locked(Position),
    Endless,
}

#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) scoring: Scoring,
    can_loop: bool,
}

impl<'a> Game<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, scoring: Scoring::of(puzzle), can_loop: puzzle.can_loop() }
    }

    /// The knight once he has entered a start.
    #[inline]
    pub(crate) fn begin<M: Memory>(self, start: Position, memory: M) -> Result<Knight<M>, Refusal> {
        let mut knight = Knight::on(start, 0, memory);
        self.enter(&mut knight, start, Arrival::Start).map(|_| knight)
    }

    /// Makes one move of a route. After a refusal the knight is half moved, and must be discarded.
    #[inline(always)]
    pub(crate) fn step<M: Memory>(self, knight: &mut Knight<M>, by: Move) -> Result<(), Refusal> {
        if self.puzzle.is_goal(knight.at) {
            Err(Refusal::PastGoal)
        } else if !self.puzzle.allows_length(knight.moves + 1) {
            Err(Refusal::TooLong)
        } else {
            self.step_ignoring_ends(knight, by)
        }
    }

    /// Makes one move, even from a goal or past the limit on moves.
    #[inline(always)]
    pub(crate) fn step_ignoring_ends<M: Memory>(
        self,
        knight: &mut Knight<M>,
        by: Move,
    ) -> Result<(), Refusal> {
        if !self.moves_from(knight.at).contains(by) {
            let is_a_move = self.puzzle.moves().contains(by);
            return Err(if is_a_move { Refusal::NotAnExit } else { Refusal::NotAmongMoves });
        }
        knight.moves += 1;
        knight.damage.add(self.puzzle.move_cost());
        if by == Move::Wait {
            return self.wait(knight);
        }
        let from = knight.at;
        match self.land(knight, from.moved(by), Arrival::Moved(by))? {
            Some(object) if object.carries.is_some() => self.carry(knight, from, by, object),
            _ => Ok(()),
        }
    }

    fn wait<M: Memory>(self, knight: &mut Knight<M>) -> Result<(), Refusal> {
        let at = knight.at;
        let way = Arrival::Moved(Move::Wait);
        let cell = self.cell_for(&knight.memory, at, knight.moves, way, false);
        knight.damage.add(self.scoring.cost(cell).ok_or(Refusal::Wall)?.max(0));
        knight.memory.note_entry(CellEntry {
            at,
            way,
            cell,
            is_first: false,
            damage: knight.damage,
        });
        Ok(())
    }

    /// Slides the knight on from the `carrier`, which he entered by the step `first` from the cell
    /// `from`.
    ///
    /// The slide stops before a cell that refuses him. If it would repeat a step it never ends, and
    /// the whole move is refused.
    fn carry<M: Memory>(
        self,
        knight: &mut Knight<M>,
        from: Position,
        first: Move,
        carrier: &Object,
    ) -> Result<(), Refusal> {
        let mut by = first;
        let mut carries = carrier.carries;
        let mut line_end = from.moved(first);
        // The steps taken. A straight line repeats none, so they are listed only once he leaves it.
        let mut taken = HashSet::new();
        while let Some(carry) = carries {
            by = if let Carry::Toward(by) = carry { by } else { by };
            let here = knight.at;
            let next = knight.at.moved(by);
            // A teleporter can let him in and then its far end refuse him, so he may need putting
            // back.
            let before =
                self.puzzle.object_at(next).and_then(|object| object.to).map(|_| knight.clone());
            let Ok(object) = self.land(knight, next, Arrival::Carried(by)) else {
                if let Some(before) = before {
                    *knight = before;
                }
                break;
            };
            if taken.is_empty() && (here, by) == (line_end, first) {
                line_end = next;
            } else {
                if taken.is_empty() {
                    let line = std::iter::successors(Some(from), |at| Some(at.moved(first)));
                    taken.extend(line.take_while(|&at| at != line_end).map(|at| (at, first)));
                }
                if !taken.insert((here, by)) {
                    return Err(Refusal::Endless);
                }
            }
            carries = object.and_then(|object| object.carries);
        }
        Ok(())
    }

    /// The knight after a step into a cell, with the damage of that step alone.
    ///
    /// This is for the table solvers, which only take levels where a step into a cell always has
    /// the same effect.
    #[inline]
    pub(crate) fn arrive(self, at: Position) -> Result<Knight<Forgetful>, Refusal> {
        let mut knight = Knight::on(at, 0, Forgetful);
        self.land(&mut knight, at, Arrival::Moved(Move::Right)).map(|_| knight)
    }

    /// The moves that may be tried from a cell.
    #[inline(always)]
    fn moves_from(self, at: Position) -> Moves {
        let moves = self.puzzle.moves();
        self.puzzle
            .object_at(at)
            .and_then(|object| object.exits)
            .map_or(moves, |exits| moves.limited_to(exits))
    }

    /// Whether a route that stands on a cell may try this move.
    #[inline(always)]
    pub(crate) fn may_leave(self, from: Position, by: Move) -> bool {
        !self.puzzle.is_goal(from) && self.moves_from(from).contains(by)
    }

    /// The moves that a route may try from a cell, each with the cell that it enters first. Moves
    /// off the grid or into a wall are left out, but doors are not checked.
    #[inline]
    pub(crate) fn exits(self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        let puzzle = self.puzzle;
        let is_over = self.puzzle.is_goal(from);
        let is_open =
            move |at| !is_over && puzzle.grid().get(at).is_some_and(|cell| !puzzle.blocks(cell));
        self.moves_from(from)
            .iter()
            .map(move |by| (by, from.moved(by)))
            .filter(move |&(_, at)| is_open(at))
    }

    /// Enters a cell, and then the one that it teleports to. Returns the object that acted last.
    #[inline(always)]
    fn land<M: Memory>(
        self,
        knight: &mut Knight<M>,
        at: Position,
        way: Arrival,
    ) -> Result<Option<&'a Object>, Refusal> {
        let object = self.enter(knight, at, way)?;
        match (object.and_then(|object| object.to), way.direction()) {
            (Some(to), Some(by)) => self.enter(knight, to, Arrival::Teleported(by)),
            _ => Ok(object),
        }
    }

    /// Enters one cell. Returns its object, unless there is none or it has vanished.
    #[inline(always)]
    fn enter<M: Memory>(
        self,
        knight: &mut Knight<M>,
        at: Position,
        way: Arrival,
    ) -> Result<Option<&'a Object>, Refusal> {
        let cell = self.puzzle.grid().get(at).ok_or(Refusal::OffGrid)?;
        let object = self.puzzle.object_at(at);
        let memory = &mut knight.memory;
        let is_once = object.is_some() || self.can_loop && self.heals(cell);
        let is_first = !(is_once && self.can_loop && memory.has_used(at));
        let cell = object.map_or(cell, |_| self.cell_for(memory, at, knight.moves, way, is_first));
        let object = object.filter(|object| acts(object, is_first));
        let cost =
            self.scoring.cost(cell).filter(|_| !self.puzzle.blocks(cell)).ok_or(Refusal::Wall)?;
        if object.is_some_and(|door| {
            !holds(memory, &door.needs) || is_first && !holds(memory, &door.takes)
        }) {
            return Err(Refusal::Locked(at));
        }
        if is_once {
            act(memory, at, object, is_first);
        }
        knight.damage.add(if is_first { cost } else { cost.max(0) });
        knight.at = at;
        memory.note_entry(CellEntry { at, way, cell, is_first, damage: knight.damage });
        Ok(object)
    }

    /// The number or wall that the knight finds in a cell during move number `moves`.
    #[inline]
    fn cell_for<M: Memory>(
        self,
        memory: &M,
        at: Position,
        moves: usize,
        way: Arrival,
        is_first: bool,
    ) -> Cell {
        let Some(object) = self.puzzle.object_at(at).filter(|_| M::SEES_CHANGES) else {
            return self.puzzle.grid()[at];
        };
        let is_met = |case: &&Case| {
            case.by.is_none_or(|ways| way.direction().is_some_and(|by| ways.contains(by)))
                && case
                    .beats
                    .as_ref()
                    .is_none_or(|beats| memory.is_on_beat(beats, self.puzzle.beat(moves)))
                && holds(memory, &case.has)
        };
        let case = || object.when.iter().find(is_met).map(|case| case.cell);
        object.becomes.filter(|_| !is_first).or_else(case).unwrap_or(self.puzzle.grid()[at])
    }

    /// Whether steps into a cell from different sides may end differently.
    pub(crate) fn depends_on_direction(self, object: &Object) -> bool {
        let end = object.to.and_then(|to| self.puzzle.object_at(to));
        object.depends_on_direction() || end.is_some_and(Object::depends_on_direction)
    }

    /// Whether a cell can ever heal.
    pub(crate) fn may_heal(self, at: Position) -> bool {
        self.most_healing(at) > 0
    }

    /// Whether a cell gives, takes, becomes or can heal, all of which it does at the first entry
    /// only.
    pub(crate) fn acts_once(self, at: Position) -> bool {
        self.may_heal(at) || self.puzzle.object_at(at).is_some_and(Object::is_spent_once)
    }

    /// The most that one entry into a cell can heal.
    fn most_healing(self, at: Position) -> i64 {
        let others = self.puzzle.object_at(at).into_iter().flat_map(Object::other_cells);
        let cells = others.chain([self.puzzle.grid()[at]]);
        -cells.filter_map(|cell| self.scoring.cost(cell)).fold(0, i64::min)
    }

    /// The most health with which the rules let a knight begin.
    pub(crate) fn most_health(self) -> i64 {
        self.puzzle.health().unwrap_or(self.scoring.cap.min(AMPLE))
    }

    /// How to make a level that is past a search's budget easier to search.
    pub(crate) fn advice_to_simplify(self) -> String {
        let puzzle = self.puzzle;
        let has_switches = puzzle.objects().iter().any(|object| object.toggles.is_some());
        let mut advice = match Ledger::cells(self).count() {
            0 if has_switches => "use a smaller grid or fewer switches".to_owned(),
            0 => "use a smaller grid".to_owned(),
            cells => format!(
                "remove some of the {cells} cells that act once, since each can double the work"
            ),
        };
        for (key, is_set) in [
            ("max_moves", puzzle.max_moves().is_some()),
            ("max_health", puzzle.max_health().is_some()),
            ("move_cost", puzzle.move_cost() > 0),
            ("period", puzzle.period().is_some()),
        ] {
            if is_set {
                advice += &format!(", or do without `{key}`");
            }
        }
        advice
    }

    /// Whether a number heals, or lowers the total.
    #[inline]
    pub(crate) fn heals(self, cell: Cell) -> bool {
        self.scoring.cost(cell).is_some_and(|cost| cost < 0)
    }

    /// Whether any cell can heal, or lower the total.
    pub(crate) fn has_gains(self) -> bool {
        let losses = if self.scoring.gains { -Cell::MAX..=0 } else { 0..=Cell::MAX };
        self.puzzle.grid().first_outside(losses).is_some()
            || self
                .puzzle
                .objects()
                .iter()
                .flat_map(Object::other_cells)
                .any(|cell| self.heals(cell))
    }
}

/// Whether an object still acts. One with `becomes` vanishes after its first entry.
#[inline]
fn acts(object: &Object, is_first: bool) -> bool {
    is_first || object.becomes.is_none()
}

/// Records in the memory what an entry uses up, trades and toggles.
#[inline]
fn act(memory: &mut impl Memory, at: Position, object: Option<&Object>, is_first: bool) {
    if is_first {
        memory.use_up(at, object);
    }
    if let Some(item) = object.and_then(|object| object.toggles.as_ref()) {
        memory.toggle(item);
    }
}

#[inline]
fn holds(memory: &impl Memory, items: &Items) -> bool {
    items.is_empty() || items.iter().all(|(item, &count)| memory.count(item) >= count)
}
