//! The search for a few changes that make a level need a given health.
//!
//! A route's *need* is the least starting health that survives it, and the level's need is that of
//! its best route. Making a cell harsher never lowers any need, and making it softer never raises
//! one. The search relies on that.
//!
//! Each round solves the level, and then changes cells on the best route only. The effect on that
//! one route can be measured by a replay, which is much cheaper than a solve.
//! - If the route needs too much, its cells are softened until it needs the target. The level then
//!   needs at most the target.
//! - If it needs too little, it is hardened up to the target and becomes the *held* route. A later
//!   round may find another route that is now the best. That one is hardened only where it leaves
//!   the held route, so the held route stays at the target. If that is not enough, the
//!   new route becomes the held one.
//!
//! The rounds end when the best route's need is in the target. Then every change that the result
//! does not depend on is undone. If the allowed numbers have gaps, a round can find no change that
//! fits. It then makes one that steps over the target, and after a few of those the search starts
//! again with other random choices.
//! New traps go on [`Stations`], which are lines of cells across the level that every route must
//! cross. A cell's *harm* is the health that it takes, so a potion has a negative harm.
//!
//! This is a heuristic: it can miss a solution that exists, but what it returns has been confirmed
//! by the solver.
//!
//! # Complexity
//! One solve per round, plus a replay for each number tried. `BUDGET` limits the total of those.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::BuildError;
use super::numbers::{Direction, Numbers};
use super::stations::Stations;
use super::through::{self, ThroughCosts};
use crate::game::Scoring;
use crate::interrupt::InterruptPoll;
use crate::{Cell, Interrupt, Position, Puzzle, Random, Replay, Route, Rule, SolveError};

/// The most work that tuning may do, in cells solved plus steps replayed.
const BUDGET: usize = 400_000_000;
/// How many times the search may start again.
const ATTEMPTS: usize = 40;
/// How many times one attempt may step over the target.
const OVERSHOOTS: usize = 6;
/// A round adds one trap to a station. After this many rounds, whole stations are filled at once.
const PATIENCE: usize = 40;
/// What a route needs if the cap rules it out.
const TOO_MUCH: i64 = i64::MAX;
/// No limit.
const ANY: i64 = i64::MAX;

/// A route without its puzzle, whose cells are about to change.
struct Path {
    start: Position,
    route: Route,
    cells: Vec<Position>,
}

impl From<&Replay> for Path {
    fn from(replay: &Replay) -> Self {
        let cells = replay.steps().map(|step| step.position()).collect();
        Self { start: replay.start(), route: replay.route().clone(), cells }
    }
}

/// Limits on how far one cell may be changed.
#[derive(Clone, Copy)]
struct Push {
    /// The most by which it may change the route's need.
    stride: i64,
    /// The need that the route must not pass.
    limit: i64,
    /// The harm that the cell must not pass.
    harm: i64,
}

pub(super) struct Tuner<'a> {
    original: &'a Puzzle,
    level: Puzzle,
    target: RangeInclusive<i64>,
    fixed: &'a HashSet<Position>,
    numbers: Numbers,
    scoring: Scoring,
    /// Whether the level has only traps and walls, and every move can be reversed. Two shortcuts
    /// rely on that: filling whole stations, and [`ThroughCosts`].
    is_plain: bool,
    random: &'a mut Random,
    interrupt: &'a dyn Interrupt,
    poll: InterruptPoll<'a>,
    work: usize,
}

impl<'a> Tuner<'a> {
    pub(super) fn new(
        original: &'a Puzzle,
        target: RangeInclusive<i64>,
        fixed: &'a HashSet<Position>,
        numbers: Numbers,
        random: &'a mut Random,
        interrupt: &'a dyn Interrupt,
    ) -> Self {
        Self {
            original,
            level: original.clone(),
            target,
            fixed,
            numbers,
            scoring: Scoring::of(original),
            is_plain: through::suits(original),
            random,
            interrupt,
            poll: InterruptPoll::new(interrupt),
            work: 0,
        }
    }

    pub(super) fn run(mut self) -> Result<Puzzle, BuildError> {
        let own = self.need_of_level()?;
        if self.target.contains(&own) {
            return Ok(self.level);
        } else if own < *self.target.start() {
            let harshest = self.extreme(Direction::Harsher, i64::MAX).min_health(self.interrupt)?;
            if let Some(most) = harshest.filter(|most| most < self.target.start()) {
                return Err(BuildError::NeverSoHard { most });
            }
        }
        for attempt in 0..ATTEMPTS {
            self.level = self.original.clone();
            // The best route may have too many fixed cells to soften. So every other attempt begins
            // with the route that would be best if all cells were softened.
            let is_softened = attempt % 2 == 1 && own > *self.target.end();
            let level = if is_softened { self.softest() } else { self.level.clone() };
            let follows_stations = attempt < ATTEMPTS / 4;
            let outcome =
                self.best(level).and_then(|path| self.reach_target(path, follows_stations));
            let is_reached = match outcome {
                // Softening adds potions, and each one makes the level harder to solve.
                Err(BuildError::Solve(
                    SolveError::TooManyPotions { .. }
                    | SolveError::TooManyStates { .. }
                    | SolveError::PastBudget { .. },
                )) if own > *self.target.end() => return Err(BuildError::TooManyPotions),
                outcome => outcome?,
            };
            if is_reached {
                return self.undo_needless_changes().map(|()| self.level);
            }
        }
        let direction =
            if own < *self.target.start() { Direction::Harsher } else { Direction::Softer };
        if self.try_each_cell_alone(direction)? {
            Ok(self.level)
        } else {
            Err(BuildError::NotFound)
        }
    }

    /// A last resort: the one cell that would do may lie on a detour that no round takes. This
    /// solves the level for each cell, so it is only tried on small ones.
    fn try_each_cell_alone(&mut self, direction: Direction) -> Result<bool, BuildError> {
        const SMALL: usize = 400;
        if self.original.grid().cells().len() > SMALL {
            return Ok(false);
        }
        let limit =
            direction.orient(*self.target.start()).max(direction.orient(*self.target.end()));
        let open = self.original.grid().positions(|_| true).filter(|&at| self.may_change(at));
        for at in open.collect::<Vec<_>>() {
            self.level = self.original.clone();
            let need = self.push_cell(at, direction, ANY, limit, &Self::need_of_level)?;
            if need.is_some_and(|need| self.target.contains(&direction.orient(need))) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs rounds until the level needs the target, and returns whether it got there.
    ///
    /// Early attempts set `follows_stations`, which gives better-looking levels. Later ones pick
    /// cells at random.
    fn reach_target(&mut self, mut path: Path, follows_stations: bool) -> Result<bool, BuildError> {
        let (least, most) = self.target.clone().into_inner();
        let shortfall = least.saturating_sub(self.need(&path)?).max(1);
        let stations = Stations::along(
            &path.cells,
            shortfall,
            self.numbers.harshest(),
            &self.level,
            self.random,
            self.interrupt,
        )?;
        let mut held = HashSet::new();
        let mut overshoots = 0;
        let mut rounds = 0;
        loop {
            rounds += 1;
            let need = self.need(&path)?;
            let mut cells: Vec<_> =
                path.cells.iter().copied().filter(|&at| self.may_change(at)).collect();
            stations.sort(&mut cells, self.random);
            if need > most {
                // Soften the worst traps first.
                cells.sort_by_key(|&at| -self.harm(at));
            } else {
                // Spoil the level's own potions last.
                cells.sort_by_key(|&at| self.harm(at) < 0);
            }

            if !follows_stations {
                self.random.shuffle(&mut cells);
            }

            // Stepping over the target can also lead to it, by making another route the best. So
            // half of the random attempts begin that way.
            let begins_by_overshooting =
                !follows_stations && overshoots == 0 && self.random.below(2) == 0;
            let is_route_adjusted = if begins_by_overshooting {
                false
            } else if need > most {
                held.clear();
                // First soften traps as far as plain floor, and only then make potions.
                let softly = |harm| Push { stride: ANY, limit: least, harm };
                self.push_route(&path, &cells, Direction::Softer, &[softly(0), softly(-ANY)])?
            } else if need < least {
                let watched = if rounds > PATIENCE && self.is_plain { &cells[..] } else { &[] };
                let before: Vec<_> = watched.iter().map(|&at| (at, self.harm(at))).collect();
                let is_hardened = self.harden(&path, &cells, stations.share, &mut held)?;
                if is_hardened {
                    self.spread_along_stations(&before, &stations, &held);
                }
                is_hardened
            } else {
                true
            };
            if !is_route_adjusted {
                overshoots += 1;
                let direction = if need > most { Direction::Softer } else { Direction::Harsher };
                self.random.shuffle(&mut cells);
                if overshoots > OVERSHOOTS || !self.overshoot(&cells, direction) {
                    return Ok(false);
                }
                held.clear();
            }
            path = self.best(self.level.clone())?;
            if (least..=most).contains(&self.need(&path)?) {
                return Ok(true);
            }
        }
    }

    /// Makes a route harsher on the cells that it does not share with the `held` route. If that is
    /// not enough, this route becomes the held one, and is hardened up to the target. Returns
    /// whether it now needs enough.
    ///
    /// `share` is what one trap should add to the need, so that the increase is spread over several
    /// stations.
    fn harden(
        &mut self,
        path: &Path,
        cells: &[Position],
        share: i64,
        held: &mut HashSet<Position>,
    ) -> Result<bool, BuildError> {
        let push = |stride, limit| Push { stride, limit, harm: ANY };
        let off_held: Vec<_> =
            cells.iter().copied().filter(|at| !held.is_empty() && !held.contains(at)).collect();
        // A rival route may end above the target. Try traps of a moderate size, and then of any.
        let stride = share + self.random.between(1..=share);
        if self.push_route(
            path,
            &off_held,
            Direction::Harsher,
            &[push(stride, ANY), push(ANY, ANY)],
        )? {
            return Ok(true);
        }
        *held = path.cells.iter().copied().collect();
        let (least, most) = self.target.clone().into_inner();
        // Aim for the bottom of the target with small traps, then with any, and then allow its top.
        self.push_route(
            path,
            cells,
            Direction::Harsher,
            &[push(share, least), push(ANY, least), push(ANY, most)],
        )
    }

    /// Copies each trap that is new since `before` along its station, except onto the `held` route.
    fn spread_along_stations(
        &mut self,
        before: &[(Position, i64)],
        stations: &Stations,
        held: &HashSet<Position>,
    ) {
        for &(trap, old) in before.iter().filter(|(at, _)| !held.contains(at)) {
            let harm = self.harm(trap);
            if harm == old {
                continue;
            }
            for at in self.original.grid().positions(|_| true) {
                let is_in_line = stations.are_one(at, trap) && !held.contains(&at);
                if is_in_line && self.may_change(at) && self.harm(at) < harm {
                    self.set(at, harm);
                }
            }
        }
    }

    /// Changes the first of the cells that can go further in this direction, even if that steps
    /// over the target.
    fn overshoot(&mut self, cells: &[Position], direction: Direction) -> bool {
        let next = |&at: &Position| Some((at, self.numbers.first_past(self.harm(at), direction)?));
        let Some((at, nearest)) = cells.iter().find_map(next) else { return false };
        let farthest = self
            .numbers
            .last_within(direction.orient(ANY), direction)
            .filter(|_| self.random.below(2) == 0);
        self.set(at, farthest.unwrap_or(nearest));
        true
    }

    /// Changes `cells` one at a time, under each of the `pushes` in turn, until the route's need
    /// reaches the target. Changes that turn out not to matter are undone. Returns whether the
    /// target was reached.
    ///
    /// One piece of code serves both directions, because every need and limit in it is
    /// [oriented](Direction::orient): larger always means further in `direction`.
    fn push_route(
        &mut self,
        path: &Path,
        cells: &[Position],
        direction: Direction,
        pushes: &[Push],
    ) -> Result<bool, BuildError> {
        let goal = direction.orient(if direction == Direction::Harsher {
            *self.target.start()
        } else {
            *self.target.end()
        });
        let mut reached = direction.orient(self.need(path)?);
        let mut before = Vec::new();
        let turns = pushes.iter().flat_map(|push| cells.iter().map(move |&at| (push, at)));
        for (push, at) in turns {
            if reached >= goal {
                break;
            }
            let limit = reached.saturating_add(push.stride).min(direction.orient(push.limit));
            let old = self.harm(at);
            let most_harm = direction.orient(push.harm);
            if let Some(need) =
                self.push_cell(at, direction, most_harm, limit, &|tuner| tuner.need(path))?
            {
                reached = need;
                before.push((at, old));
            }
        }
        // A cell may have been pushed several times. Once a later push of it is kept, so are the
        // earlier ones.
        let mut kept = HashSet::new();
        for (at, old) in before.into_iter().rev() {
            let new = self.harm(at);
            self.set(at, old);
            if kept.contains(&at) || direction.orient(self.need(path)?) < reached.min(goal) {
                self.set(at, new);
                kept.insert(at);
            }
        }
        Ok(reached >= goal)
    }

    /// Changes one cell as far as it can go, while its harm stays within `most_harm` and the need
    /// that `measure` gives stays within `limit`. Returns the new need, if the cell has changed.
    /// `most_harm`, `limit` and the result are [oriented](Direction::orient).
    fn push_cell(
        &mut self,
        at: Position,
        direction: Direction,
        most_harm: i64,
        limit: i64,
        measure: &dyn Fn(&mut Self) -> Result<i64, BuildError>,
    ) -> Result<Option<i64>, BuildError> {
        let mut good = self.harm(at);
        let mut reached = None;
        // The harms that keep within the limit come first, so bisect.
        let mut open = direction.orient(good) + 1..=most_harm;
        while let Some(harm) = self.numbers.middle(&open, direction) {
            self.set(at, harm);
            match direction.orient(measure(self)?) {
                need if need <= limit => {
                    good = harm;
                    reached = Some(need);
                    open = direction.orient(harm) + 1..=*open.end();
                }
                _ => open = *open.start()..=direction.orient(harm) - 1,
            }
        }
        self.set(at, good);
        Ok(reached)
    }

    /// Puts back each cell whose change is not needed for the level to stay in the target.
    fn undo_needless_changes(&mut self) -> Result<(), BuildError> {
        loop {
            let changed: Vec<_> = self.level.grid().differences(self.original.grid())?.collect();
            let mut has_undone = false;
            let mut has_harsher = false;
            let mut has_softer = false;
            // On a plain level, two tables give the need of the best route through each cell. If
            // undoing a trap would let that route pass below the target, the trap is needed, and no
            // solve has to show it. Undoing other traps only lowers needs, so that stays true.
            let own = |&at: &Position| self.scoring.cost(self.original.grid()[at]);
            let are_traps = changed.iter().all(|at| own(at) < Some(self.harm(*at)));
            let through = (are_traps && self.is_plain)
                .then(|| ThroughCosts::of(&self.level, self.interrupt))
                .transpose()?;
            for at in changed {
                let new = self.harm(at);
                let old = self.original.grid()[at];
                self.level.renumber(at, old);
                if new > self.harm(at) {
                    has_harsher = true;
                } else {
                    has_softer = true;
                }
                let bound =
                    through.as_ref().and_then(|through| through.need(at, new, self.harm(at)));
                let is_needed = bound.is_some_and(|need| need < *self.target.start());
                if !is_needed && self.target.clone().contains(&self.need_of_level()?) {
                    has_undone = true;
                } else {
                    self.set(at, new);
                }
            }
            // Among changes that all go one way, undoing one only makes the others more needed.
            let is_mixed = has_harsher && has_softer;
            if !(has_undone && is_mixed) {
                return Ok(());
            }
        }
    }

    /// The level with every changeable cell taken as far in this direction as it can go, up to
    /// `harm`.
    fn extreme(&self, direction: Direction, harm: i64) -> Puzzle {
        let mut level = self.level.clone();
        let Some(harm) = self.numbers.last_within(harm, direction) else { return level };
        for at in self.level.grid().positions(|_| true) {
            if self.may_change(at) && direction.orient(self.harm(at)) < direction.orient(harm) {
                level.renumber(at, self.cell(harm));
            }
        }
        level
    }

    /// The level with its cells softened. Where routes can loop, each potion doubles the work of
    /// solving, so only a few random cells become potions.
    fn softest(&mut self) -> Puzzle {
        const POTIONS: usize = 6;
        let all = self.extreme(Direction::Softer, -i64::MAX);
        if !all.can_loop() {
            return all;
        }
        let mut level = self.extreme(Direction::Softer, 0);
        let mut potions: Vec<_> =
            all.grid().differences(level.grid()).into_iter().flatten().collect();
        self.random.shuffle(&mut potions);
        for at in potions.into_iter().take(POTIONS) {
            level.renumber(at, all.grid()[at]);
        }
        level
    }

    /// A best route. If the cap on health rules out every route, it is the best one without the
    /// cap.
    fn best(&mut self, level: Puzzle) -> Result<Path, BuildError> {
        self.spend(level.grid().cells().len())?;
        match level.best_route(self.interrupt)? {
            Some(best) => Ok(Path::from(&best)),
            None if level.max_health().is_some() => self.best(level.with([Rule::MaxHealth(None)])?),
            None => Err(BuildError::NoRoute {
                why: level.obstacle().unwrap_or("its rules allow no route".to_owned()),
            }),
        }
    }

    fn need_of_level(&mut self) -> Result<i64, BuildError> {
        self.spend(self.level.grid().cells().len())?;
        Ok(self.level.min_health(self.interrupt)?.unwrap_or(TOO_MUCH))
    }

    fn need(&mut self, path: &Path) -> Result<i64, BuildError> {
        self.spend(path.cells.len())?;
        Ok(Replay::of_legal_from(&self.level, path.start, path.route.clone())
            .min_health()
            .unwrap_or(TOO_MUCH))
    }

    fn spend(&mut self, work: usize) -> Result<(), BuildError> {
        self.work += work + 100;
        self.poll.advance(work + 100)?;
        if self.work > BUDGET { Err(BuildError::PastBudget) } else { Ok(()) }
    }

    fn may_change(&self, at: Position) -> bool {
        let level = &self.level;
        !(level.grid()[at].is_wall()
            || level.is_start(at)
            || level.is_goal(at)
            || level.object_at(at).is_some()
            || self.fixed.contains(&at))
    }

    /// What a cell takes from health.
    fn harm(&self, at: Position) -> i64 {
        self.scoring.cost(self.level.grid()[at]).unwrap_or(0)
    }

    fn cell(&self, harm: i64) -> Cell {
        Cell::of(if self.scoring.gains { -harm } else { harm } as i32)
    }

    fn set(&mut self, at: Position, harm: i64) {
        self.level.renumber(at, self.cell(harm));
    }
}
