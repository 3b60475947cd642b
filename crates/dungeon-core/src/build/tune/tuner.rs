//! The search for changes.
//!
//! A harsher cell never lowers what a route needs. So each round takes the best route and bends
//! it alone, which takes only replays: softer until it is good enough, or harsher until it is not
//! too good. One route is held at the target, and the others are made worse where they leave it.
//! In the end every change that can be undone is.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::BuildError;
use super::numbers::{Bend, Numbers};
use super::stations::Stations;
use super::through::{self, Through};
use crate::game::Scoring;
use crate::interrupt::InterruptPoll;
use crate::{Cell, Interrupt, Position, Puzzle, Random, Replay, Route, Rule, SolveError};

/// In cells solved and steps replayed.
const BUDGET: usize = 400_000_000;
/// Numbers with gaps between them can step over the target, and then it is tried afresh.
const ATTEMPTS: usize = 40;
const OVERSHOOTS: usize = 6;
/// A round adds one trap to a line, so after this many, lines are drawn whole.
const PATIENCE: usize = 40;
/// What a route needs if the cap rules it out.
const TOO_MUCH: i64 = i64::MAX;
const ANY: i64 = i64::MAX;

/// A route without its puzzle, whose cells are about to change.
struct Way {
    start: Position,
    route: Route,
    cells: Vec<Position>,
}

impl From<&Replay> for Way {
    fn from(replay: &Replay) -> Self {
        let cells = replay.steps().map(|step| step.position()).collect();
        Self { start: replay.start(), route: replay.route().clone(), cells }
    }
}

/// How far one cell may go.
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
    /// Whether the level [suits](through::suits) the shortcuts for a plain floor.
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
            let harshest = self.extreme(Bend::Harsher, i64::MAX).min_health(self.interrupt)?;
            if let Some(most) = harshest.filter(|most| most < self.target.start()) {
                return Err(BuildError::NeverSoHard { most });
            }
        }
        for attempt in 0..ATTEMPTS {
            self.level = self.original.clone();
            // The route that is best now may be too fixed to soften, where another is not.
            let is_softened = attempt % 2 == 1 && own > *self.target.end();
            let level = if is_softened { self.softest() } else { self.level.clone() };
            let is_reached = self
                .best(level)
                .and_then(|way| self.reach_target(way, attempt < ATTEMPTS / 4))
                .map_err(|error| match error {
                    BuildError::Solve(
                        SolveError::TooManyPotions { .. }
                        | SolveError::TooManyStates { .. }
                        | SolveError::PastBudget { .. },
                    ) if own > *self.target.end() => BuildError::TooManyPotions,
                    other => other,
                });
            if is_reached? {
                return self.undo_needless().map(|()| self.level);
            }
        }
        let bend = if own < *self.target.start() { Bend::Harsher } else { Bend::Softer };
        if self.bend_any_cell(bend)? { Ok(self.level) } else { Err(BuildError::NotFound) }
    }

    /// The one cell that would do may lie on a detour that no round takes. This solves the level
    /// for each cell, so it is only for small ones.
    fn bend_any_cell(&mut self, bend: Bend) -> Result<bool, BuildError> {
        const SMALL: usize = 400;
        if self.original.grid().cells().len() > SMALL {
            return Ok(false);
        }
        let limit = bend.of(*self.target.start()).max(bend.of(*self.target.end()));
        let open = self.original.grid().positions(|_| true).filter(|&at| self.may_change(at));
        for at in Vec::from_iter(open) {
            self.level = self.original.clone();
            let need = self.push_cell(at, bend, ANY, limit, &Self::need_of_level)?;
            if need.is_some_and(|need| self.target.contains(&bend.of(need))) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Unless it `is_choosy`, any cell is as good as another.
    fn reach_target(&mut self, mut way: Way, is_choosy: bool) -> Result<bool, BuildError> {
        let (least, most) = self.target.clone().into_inner();
        let lack = least.saturating_sub(self.need(&way)?).max(1);
        let stations = Stations::along(
            &way.cells,
            lack,
            self.numbers.harshest(),
            &self.level,
            self.random,
            self.interrupt,
        )?;
        let (mut held, mut overshoots, mut rounds) = (HashSet::new(), 0, 0);
        loop {
            rounds += 1;
            let need = self.need(&way)?;
            let mut cells =
                Vec::from_iter(way.cells.iter().copied().filter(|&at| self.may_change(at)));
            stations.sort(&mut cells, self.random);
            // The level's own potions are the last to go, and its worst traps the first.
            cells.sort_by_key(|&at| {
                if need > most { -self.harm(at) } else { i64::from(self.harm(at) < 0) }
            });

            if !is_choosy {
                self.random.shuffle(&mut cells);
            }

            // Stepping over the target can also lead to it, by making another route the best.
            let is_bent = if !is_choosy && overshoots == 0 && self.random.below(2) == 0 {
                false
            } else if need > most {
                held.clear();
                let softly = |harm| Push { stride: ANY, limit: least, harm };
                self.bend(&way, &cells, Bend::Softer, &[softly(0), softly(-ANY)])?
            } else if need < least {
                let watched = if rounds > PATIENCE && self.is_plain { &cells[..] } else { &[] };
                let before = Vec::from_iter(watched.iter().map(|&at| (at, self.harm(at))));
                let is_hardened = self.harden(&way, &cells, stations.share, &mut held)?;
                if is_hardened {
                    self.draw_lines(&before, &stations, &held);
                }
                is_hardened
            } else {
                true
            };
            if !is_bent {
                overshoots += 1;
                let bend = if need > most { Bend::Softer } else { Bend::Harsher };
                self.random.shuffle(&mut cells);
                if overshoots > OVERSHOOTS || !self.overshoot(&cells, bend) {
                    return Ok(false);
                }
                held.clear();
            }
            way = self.best(self.level.clone())?;
            if (least..=most).contains(&self.need(&way)?) {
                return Ok(true);
            }
        }
    }

    /// Makes a route worse where it leaves the one that is `held`, or else holds it at the target.
    fn harden(
        &mut self,
        way: &Way,
        cells: &[Position],
        share: i64,
        held: &mut HashSet<Position>,
    ) -> Result<bool, BuildError> {
        let push = |stride, limit| Push { stride, limit, harm: ANY };
        let strays = Vec::from_iter(
            cells.iter().copied().filter(|at| !held.is_empty() && !held.contains(at)),
        );
        let stride = share + self.random.between(1..=share);
        if self.bend(way, &strays, Bend::Harsher, &[push(stride, ANY), push(ANY, ANY)])? {
            return Ok(true);
        }
        *held = way.cells.iter().copied().collect();
        let (least, most) = self.target.clone().into_inner();
        self.bend(
            way,
            cells,
            Bend::Harsher,
            &[push(share, least), push(ANY, least), push(ANY, most)],
        )
    }

    /// Copies each trap that is new since `before` along its station, except onto the `held` route.
    fn draw_lines(
        &mut self,
        before: &[(Position, i64)],
        stations: &Stations,
        held: &HashSet<Position>,
    ) {
        for &(trap, old) in before.iter().filter(|(at, _)| !held.contains(at)) {
            let harm = self.harm(trap);
            for at in self.original.grid().positions(|_| true).take_while(|_| harm != old) {
                let is_in_line = stations.are_one(at, trap) && !held.contains(&at);
                if is_in_line && self.may_change(at) && self.harm(at) < harm {
                    self.set(at, harm);
                }
            }
        }
    }

    /// Bends the first of the cells that can go further, whatever the route then needs.
    fn overshoot(&mut self, cells: &[Position], bend: Bend) -> bool {
        let next = |&at: &Position| Some((at, self.numbers.first_past(self.harm(at), bend)?));
        let Some((at, nearest)) = cells.iter().find_map(next) else { return false };
        let farthest =
            self.numbers.last_within(bend.of(ANY), bend).filter(|_| self.random.below(2) == 0);
        self.set(at, farthest.unwrap_or(nearest));
        true
    }

    /// Pushes `cells` in turn, until the route's need has reached the target. Only those that it
    /// took for that stay changed.
    fn bend(
        &mut self,
        way: &Way,
        cells: &[Position],
        bend: Bend,
        pushes: &[Push],
    ) -> Result<bool, BuildError> {
        let goal =
            bend.of(if bend == Bend::Harsher { *self.target.start() } else { *self.target.end() });
        let (mut reached, mut before) = (bend.of(self.need(way)?), Vec::new());
        let turns = pushes.iter().flat_map(|push| cells.iter().map(move |&at| (push, at)));
        for (push, at) in turns {
            if reached >= goal {
                break;
            }
            let limit = reached.saturating_add(push.stride).min(bend.of(push.limit));
            let (old, most) = (self.harm(at), bend.of(push.harm));
            if let Some(need) = self.push_cell(at, bend, most, limit, &|tuner| tuner.need(way))? {
                reached = need;
                before.push((at, old));
            }
        }
        let mut kept = HashSet::new();
        for (at, old) in before.into_iter().rev() {
            let new = self.harm(at);
            self.set(at, old);
            if kept.contains(&at) || bend.of(self.need(way)?) < reached.min(goal) {
                self.set(at, new);
                kept.insert(at);
            }
        }
        Ok(reached >= goal)
    }

    /// Bends a cell as far as it goes, up to `most`, with the `need` within `limit`, and gives the need
    /// if the cell has changed. These numbers are all bent, so that further is more.
    fn push_cell(
        &mut self,
        at: Position,
        bend: Bend,
        most: i64,
        limit: i64,
        need: &dyn Fn(&mut Self) -> Result<i64, BuildError>,
    ) -> Result<Option<i64>, BuildError> {
        let (mut good, mut reached) = (self.harm(at), None);
        // The harms that keep within the limit come first, so bisect.
        let mut open = bend.of(good) + 1..=most;
        while let Some(harm) = self.numbers.middle(&open, bend) {
            self.set(at, harm);
            match bend.of(need(self)?) {
                need if need <= limit => {
                    (good, reached, open) = (harm, Some(need), bend.of(harm) + 1..=*open.end())
                }
                _ => open = *open.start()..=bend.of(harm) - 1,
            }
        }
        self.set(at, good);
        Ok(reached)
    }

    fn undo_needless(&mut self) -> Result<(), BuildError> {
        loop {
            let changed = Vec::from_iter(self.level.grid().differences(self.original.grid())?);
            let (mut has_undone, mut bends) = (false, HashSet::new());
            // Undoing only traps lowers every need, so what the tables show now stays true.
            let own = |&at: &Position| self.scoring.cost(self.original.grid()[at]);
            let are_traps = changed.iter().all(|at| own(at) < Some(self.harm(*at)));
            let through = (are_traps && self.is_plain)
                .then(|| Through::of(&self.level, self.interrupt))
                .transpose()?;
            for at in changed {
                let (new, old) = (self.harm(at), self.original.grid()[at]);
                self.level.renumber(at, old);
                bends.insert(new > self.harm(at));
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
            if !has_undone || bends.len() < 2 {
                return Ok(());
            }
        }
    }

    /// The level with every cell bent as far as it may be, up to some harm.
    fn extreme(&self, bend: Bend, harm: i64) -> Puzzle {
        let mut level = self.level.clone();
        let Some(harm) = self.numbers.last_within(harm, bend) else { return level };
        for at in self.level.grid().positions(|_| true) {
            if self.may_change(at) && bend.of(self.harm(at)) < bend.of(harm) {
                level.renumber(at, self.cell(harm));
            }
        }
        level
    }

    /// Where routes can loop, each potion doubles the search, so there are only a few, at random.
    fn softest(&mut self) -> Puzzle {
        const POTIONS: usize = 6;
        let all = self.extreme(Bend::Softer, -i64::MAX);
        if !all.can_loop() {
            return all;
        }
        let mut level = self.extreme(Bend::Softer, 0);
        let mut potions =
            Vec::from_iter(all.grid().differences(level.grid()).into_iter().flatten());
        self.random.shuffle(&mut potions);
        potions.into_iter().take(POTIONS).for_each(|at| level.renumber(at, all.grid()[at]));
        level
    }

    /// A best route, or one that only the cap rules out.
    fn best(&mut self, level: Puzzle) -> Result<Way, BuildError> {
        self.spend(level.grid().cells().len())?;
        match level.best_route(self.interrupt)? {
            Some(best) => Ok(Way::from(&best)),
            None if level.max_health().is_some() => self.best(level.with([Rule::MaxHealth(None)])?),
            None => Err(BuildError::NoRoute {
                why: level.obstacle().unwrap_or("its rules leave none".to_owned()),
            }),
        }
    }

    fn need_of_level(&mut self) -> Result<i64, BuildError> {
        self.spend(self.level.grid().cells().len())?;
        Ok(self.level.min_health(self.interrupt)?.unwrap_or(TOO_MUCH))
    }

    fn need(&mut self, way: &Way) -> Result<i64, BuildError> {
        self.spend(way.cells.len())?;
        Ok(Replay::of_legal_from(&self.level, way.start, way.route.clone())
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
