//! One pass of the general search: is this much health enough?
//!
//! # Terms
//! - A *used* cell is one that acts once, such as a potion or a key, and has been entered. Sets of
//!   them are bitsets, whose bits the [`Ledger`] assigns.
//! - A *layer* is a number for one combination of the switches that are on and the clock's beat.
//! - An *entrance* is a number for the moves into one cell. It is the cell's index, except that a
//!   cell such as ice, where the direction matters, has further numbers.
//! - A *leg* is a cheapest walk over ordinary cells, up to a move through an entrance. The search
//!   goes from leg to leg, so it does not visit the cells in between. See [`Legs`].
//! - *Loot* is a cell that can only help, and a *toll* is one that can only cost. See
//!   [`Ledger::reductions`].
//!
//! # Algorithm
//! A state is a set of used cells, a layer and a cell. Of two knights in one state, the healthier
//! dominates the other, unless he has fewer moves left.
//!
//! The set of used cells only grows. So the pass takes the sets in order of size, and finishes each
//! before it begins the next:
//!
//! 1. The knights who have just come into the set are waiting in it.
//! 2. They move by Dijkstra's algorithm: the healthiest goes first, so the first to try an entrance
//!    is the best. That is valid because nothing heals within a set: drinking a potion changes the
//!    set. The exception is a level whose routes cannot loop. There a potion need not be
//!    remembered, so the knights move in the topological order of the cells instead.
//! 3. A move that uses a cell is a *crossing*. The knight collects any loot that he can reach for
//!    free, and waits in his new set.
//!
//! With a limited beam width, only the most promising sets of each size are followed. The pass may
//! then miss a route, and reports that it is not exact.
//!
//! # Complexity
//! One run of Dijkstra's algorithm over the layers and entrances for each set that is reached.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::best_arrivals::{BestArrivals, Fitness};
use super::heuristic::Heuristic;
use super::legs::{Leg, Legs};
use super::loot::LootCollector;
use super::queue::Queue;
use crate::game::{BitMemory, Game, Knight, Ledger, State};
use crate::interrupt::InterruptPoll;
use crate::moves::Sweep;
use crate::solve::SolveError;
use crate::{Move, Object, Position, Route};

/// The work of one move, where trying a leg is 1.
pub(super) const MOVE_WORK: usize = 32;
/// These hold the memory to a few hundred megabytes.
const MOST_NODES: usize = 16_000_000;
const MOST_RECORDS: usize = 16_000_000;
const MOST_SETS: usize = 1_000_000;

const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct PassOptions {
    /// The starting health. In a problem without health, it is the most that the total may be, and
    /// a knight's "health" is what is left of that.
    pub(super) health: i64,
    /// The most sets of one size that are followed.
    pub(super) width: usize,
    /// Whether the first win will do. If not, the pass finds the one that ends healthiest.
    pub(super) takes_any_win: bool,
}

/// The part of a queue's key that comes before fitness. With a heuristic, it is the most health
/// that the knight could end with, and then how near he is to a goal. Where routes cannot loop,
/// cells may heal within a set, so it is the cells' topological order.
type Rank = (i64, i64);

/// A knight who stands on a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    fitness: Fitness,
    cell: u32,
    node: u32,
    layer: u32,
}

/// A move that a knight is about to make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PendingMove {
    entrance: u32,
    node: u32,
    layer: u32,
    from: u32,
    by: Move,
}

/// A pending move, with the health and the moves that the knight has just before it.
#[derive(Clone, Copy)]
struct Attempt {
    health: i64,
    moves: Reverse<u32>,
    pending: PendingMove,
}

/// A move that has used up a cell.
#[derive(Clone, Copy)]
struct Crossing {
    attempt: Attempt,
    landed: Standing,
    bits: u128,
    is_free_loot: bool,
}

/// One step of the tree from which a route is retraced: the cell on which a leg left the knight,
/// the node before, and the leg's last move with the cell that it was made from.
struct TrailNode {
    before: u32,
    cell: u32,
    last: Option<(u32, Move)>,
    has_collected: bool,
}

struct Layer {
    switches: u128,
    /// The layer with the same switches on the next beat, once it is known.
    next: u32,
}

struct Pass {
    options: PassOptions,
    queue: Queue<(Rank, Fitness), PendingMove>,
    trail: Vec<TrailNode>,
    /// The knights who have just used up a cell, by the size of their set and its bits.
    waiting: BTreeMap<u32, BTreeMap<u128, Vec<Standing>>>,
    sets: usize,
    arrival: Option<Standing>,
    is_exact: bool,
    /// When a route is rebuilt with its loot: the only entrances by which a cell may be used up, in
    /// order, each with the switches before it.
    plan: Option<VecDeque<(u32, u128)>>,
}

pub(super) struct Search<'a> {
    game: Game<'a>,
    ledger: &'a Ledger<'a>,
    /// The topological order of the cells, if routes cannot loop.
    sweep: Option<Sweep>,
    heuristic: Option<Heuristic<'a>>,
    can_gain: bool,
    /// A knight whose health is below this cannot win.
    floor: i64,
    legs: Legs<'a>,
    collector: LootCollector<'a>,
    /// The cells whose use can only harm, as a door that takes a key does.
    tolls: u128,
    layers: Vec<Layer>,
    layer_ids: FxHashMap<(u128, u32), u32>,
    arrivals: BestArrivals,
    pub(super) work_left: isize,
}

/// What a pass has found.
pub(super) struct Outcome {
    /// A winning route, with its start.
    pub(super) win: Option<(Position, Route)>,
    /// Whether every set was followed, so that no better route can have been missed.
    pub(super) is_exact: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        ledger: &'a Ledger<'a>,
        heuristic: Option<Heuristic<'a>>,
        budget: usize,
        poll: &mut InterruptPoll,
    ) -> Result<Self, SolveError> {
        let game = ledger.game;
        let legs = Legs::new(ledger);
        let reductions = ledger.reductions();
        let entrances = legs.entrances();
        let can_gain = game.has_gains();
        let is_limited = game.puzzle.max_moves().is_some();
        Ok(Self {
            game,
            ledger,
            sweep: game.puzzle.sweep(),
            heuristic,
            can_gain,
            floor: game.scoring.floor.unwrap_or(if can_gain { i64::MIN } else { 0 }),
            legs,
            collector: LootCollector::new(ledger, reductions.loot),
            tolls: reductions.tolls,
            layers: Vec::new(),
            layer_ids: FxHashMap::default(),
            arrivals: BestArrivals::new(entrances, is_limited, poll)?,
            work_left: budget as isize,
        })
    }

    /// Searches for a win by any of these knights.
    pub(super) fn pass(
        &mut self,
        knights: &[Knight<BitMemory>],
        options: PassOptions,
        poll: &mut InterruptPoll,
    ) -> Result<Outcome, SolveError> {
        let pass = self.run(knights, options, None, poll)?;
        let is_exact = pass.is_exact;
        let Some(arrival) = pass.arrival else { return Ok(Outcome { win: None, is_exact }) };
        let (start, route, trips) = self.retrace(&pass.trail, arrival, poll)?;
        if trips.is_empty() {
            return Ok(Outcome { win: Some((start, route)), is_exact });
        }
        let knight =
            *knights.iter().find(|knight| knight.at == start).expect("a knight began there");
        // Loot was collected without recording the walks to it, so this route has gaps. A second
        // pass fills them: it may use cells only in the planned order, so it does not branch.
        //
        // If the first pass found the healthiest win, the second starts with just enough health for
        // that, so that no worse route survives. The healthiest win is only asked for where health
        // never rises, so the health that can be spared is what was left at the goal.
        let spare = if options.takes_any_win { 0 } else { arrival.fitness.health - self.floor };
        let plan = self.collector.plan(&mut self.legs, knight, &route, &trips, poll)?;
        let planned = self.run(
            &[knight],
            PassOptions { health: options.health - spare, takes_any_win: true, ..options },
            Some(plan),
            poll,
        )?;
        let arrival = planned.arrival.expect("loot never does harm");
        let (_, whole_route, _) = self.retrace(&planned.trail, arrival, poll)?;
        Ok(Outcome { win: Some((start, whole_route)), is_exact })
    }

    fn run(
        &mut self,
        knights: &[Knight<BitMemory>],
        options: PassOptions,
        plan: Option<VecDeque<(u32, u128)>>,
        poll: &mut InterruptPoll,
    ) -> Result<Pass, SolveError> {
        let mut pass = Pass {
            options,
            queue: Queue::default(),
            trail: Vec::new(),
            waiting: BTreeMap::new(),
            sets: 0,
            arrival: None,
            is_exact: true,
            plan,
        };
        for knight in knights {
            match self.record_standing(&mut pass, knight, options.health, None, poll)? {
                Some((place, _)) if self.game.puzzle.is_goal(knight.at) => {
                    self.arrive(&mut pass, place)
                }
                Some((place, used)) => pass.wait(used, place),
                None => {}
            }
        }
        while let Some((_, sets)) = pass.waiting.pop_first().filter(|_| !pass.is_over()) {
            let mut sets: Vec<_> = sets.into_iter().collect();
            pass.sets -= sets.len();
            if sets.len() > options.width {
                sets.sort_by_cached_key(|(_, standing)| {
                    Reverse(standing.iter().map(|place| place.fitness).max())
                });
                sets.truncate(options.width);
                pass.is_exact = false;
            }
            for (used, standing) in sets {
                if self.go_through_set(&mut pass, used, standing, poll)?.is_break() {
                    break;
                }
            }
        }
        Ok(pass)
    }

    /// Moves the knights who have `used` these cells as far as they go without using another.
    fn go_through_set(
        &mut self,
        pass: &mut Pass,
        used: u128,
        mut standing: Vec<Standing>,
        poll: &mut InterruptPoll,
    ) -> Result<ControlFlow<()>, SolveError> {
        self.arrivals.begin_set();
        // The healthiest go first, so that few records are improved on later. Each knight is
        // recorded at the entrance of his own cell, since nobody gains by walking to where a
        // healthier knight already stands, unless that takes time (a clock), sets something off
        // (a teleporter, ice or a switch), or can heal (where routes cannot loop).
        standing.sort_unstable_by(|a, b| b.cmp(a));
        for place in standing.iter().filter(|_| self.sweep.is_none() && self.ledger.beats == 1) {
            let at = self.game.puzzle.grid().position_of(place.cell as usize);
            if !self.game.puzzle.object_at(at).is_some_and(Object::moves_him_or_toggles) {
                self.arrivals.record_if_better(place.layer, place.cell, place.fitness);
            }
        }
        for place in standing {
            self.queue_legs(pass, place, poll)?;
        }

        let mut crossings = Vec::new();
        while let Some((((best_possible, _), Fitness { health, moves }), pending)) =
            pass.queue.pop()
        {
            if self.heuristic.is_some()
                && pass.arrival.is_some_and(|best| best_possible <= best.fitness.health)
            {
                pass.queue = Queue::default();
                break;
            }
            let attempt = Attempt { health, moves, pending };
            self.work_left -= MOVE_WORK as isize;
            poll.advance(MOVE_WORK)?;
            let Some(knight) = self.make_move(pass, used, attempt) else { continue };
            let Some((landed, bits)) =
                self.record_standing(pass, &knight, attempt.health, Some(attempt), poll)?
            else {
                continue;
            };
            if self.game.puzzle.is_goal(knight.at) {
                self.arrive(pass, landed);
                if pass.is_over() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if bits == used {
                self.queue_legs(pass, landed, poll)?;
            } else if let Some(plan) = &mut pass.plan {
                let passed = (
                    attempt.pending.entrance,
                    self.layers[attempt.pending.layer as usize].switches,
                );
                if plan.pop_front_if(|next| *next == passed).is_some() {
                    pass.queue = Queue::default();
                    pass.wait(bits, landed);
                }
            } else {
                let is_free_loot =
                    knight.damage.is_painless() && is_subset(bits & !used, self.collector.loot);
                crossings.push(Crossing { attempt, landed, bits, is_free_loot });
            }
            if self.work_left < 0 || pass.trail.len() > MOST_NODES || pass.sets > MOST_SETS {
                return Err(past_budget());
            }
        }
        self.cross(pass, used, crossings, poll).map(ControlFlow::Continue)
    }

    /// Sends the knights who have used up a cell on to their new sets, with the loot that is free
    /// there.
    fn cross(
        &mut self,
        pass: &mut Pass,
        used: u128,
        mut crossings: Vec<Crossing>,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        crossings.sort_by_key(|crossing| !crossing.is_free_loot);
        // Taking one piece of free loot leads to collecting all the pieces around it, so the
        // crossings into those other pieces would only repeat the work. `last_collected` is the
        // crossing from which the collector last ran, if it took free loot. It dominates a later
        // crossing whose entrance that run went through, and that has no more health and no other
        // cells. Both must stay in one layer, since the run says nothing about any other.
        let mut last_collected: Option<Crossing> = None;
        for crossing @ Crossing { attempt, mut landed, mut bits, is_free_loot } in crossings {
            let is_dominated = |other: Crossing| {
                is_subset(bits, other.bits)
                    && other.attempt.health >= attempt.health
                    && [attempt.pending.layer, landed.layer] == [other.landed.layer; 2]
                    && self.collector.has_passed(attempt.pending.entrance)
            };
            let has_only_paid_a_toll = is_subset(bits & !used, self.tolls);
            if last_collected.is_some_and(is_dominated)
                || has_only_paid_a_toll && self.leads_nowhere_new(attempt, landed, poll)?
            {
                continue;
            }
            if !is_subset(self.collector.loot, bits) {
                // Loot that was free from the places already visited in this set has been
                // collected. So only new entrances are tried, unless this crossing itself took
                // loot: the pieces beside it are still there, and a key may open an old entrance.
                let is_new =
                    |entrance| is_free_loot || !self.arrivals.was_tried(landed.layer, entrance);
                let switches = self.layers[landed.layer as usize].switches;
                // A level has loot only if it has no clock and no limit on moves, so time is 0.
                let state = State { bits: bits | switches, cell: landed.cell, time: 0 };
                let mut knight = self.ledger.knight(state);
                let tried =
                    self.collector.collect(&mut self.legs, &mut knight, is_new, |_| {}, poll)?;
                self.work_left -= (MOVE_WORK * tried) as isize;
                pass.trail[landed.node as usize].has_collected =
                    knight.memory.bits != bits | switches;
                // Free loot never hurts, so this adds what the potions among it have healed.
                landed.fitness.health -= knight.damage.total;
                bits = knight.memory.bits & !switches;
                last_collected = is_free_loot.then_some(Crossing { bits, ..crossing });
            }
            pass.wait(bits, landed);
        }
        Ok(())
    }

    /// Whether paying a toll is pointless, because knights who have not paid it have already
    /// reached every entrance beyond it, and are as well off. They can pay it later, if they ever
    /// need to.
    fn leads_nowhere_new(
        &mut self,
        attempt: Attempt,
        landed: Standing,
        poll: &mut InterruptPoll,
    ) -> Result<bool, SolveError> {
        // Without a limit, moves only break ties. He is given so many that he loses every tie,
        // but few enough that adding a leg's moves cannot overflow.
        let moves =
            if self.arrivals.is_limited { landed.fitness.moves } else { Reverse(u32::MAX / 2) };
        let unpaid = Standing { fitness: Fitness { health: attempt.health, moves }, ..landed };
        let mut legs = self.legs.leaving(landed.cell, poll)?.iter();
        Ok(legs
            .all(|leg| self.arrivals.is_dominated(landed.layer, leg.entrance, unpaid.after(leg))))
    }

    /// Queues each leg from a cell that he survives, unless another knight has done better.
    #[inline]
    fn queue_legs(
        &mut self,
        pass: &mut Pass,
        place: Standing,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        let puzzle = self.game.puzzle;
        let Standing { node, layer, .. } = place;
        let legs = self.legs.leaving(place.cell, poll)?;
        self.work_left -= legs.len() as isize;
        for leg @ &Leg { entrance, from, by, .. } in legs {
            let fitness = place.after(leg);
            if fitness.health >= self.floor
                && self.arrivals.record_if_better(layer, entrance, fitness)
            {
                let at = || puzzle.grid().position_of(from as usize);
                let rank = match (&self.heuristic, self.sweep) {
                    (Some(heuristic), _) => match heuristic.loss(at(), by) {
                        Some(loss) if fitness.health - loss >= self.floor => {
                            (fitness.health - loss, -loss)
                        }
                        _ => continue,
                    },
                    (None, Some(sweep)) => {
                        let (line, index) = at().moved(by).rank(sweep);
                        (-line as i64, -index as i64)
                    }
                    (None, None) => (0, 0),
                };
                pass.queue.push((rank, fitness), PendingMove { entrance, node, layer, from, by });
            }
        }
        Ok(())
    }

    /// The knight after the move, unless it is refused, or is not worth making.
    #[inline]
    fn make_move(
        &mut self,
        pass: &Pass,
        used: u128,
        attempt: Attempt,
    ) -> Option<Knight<BitMemory<'a>>> {
        let is_hopeless = !self.can_gain
            && pass.arrival.is_some_and(|best| {
                Fitness { health: attempt.health, moves: attempt.moves } <= best.fitness
            });
        if is_hopeless
            || !self.arrivals.try_entrance(
                attempt.pending.layer,
                attempt.pending.entrance,
                attempt.moves.0,
            )
        {
            return None;
        }
        let bits = used | self.layers[attempt.pending.layer as usize].switches;
        let mut knight =
            self.ledger.knight(State { bits, cell: attempt.pending.from, time: attempt.moves.0 });
        self.game.step(&mut knight, attempt.pending.by).ok().map(|()| knight)
    }

    /// Records where a knight now stands, who had this `health` before his move. Returns that with
    /// his set of used cells, or `None` if he is dead.
    #[inline]
    fn record_standing(
        &mut self,
        pass: &mut Pass,
        knight: &Knight<BitMemory>,
        health: i64,
        attempt: Option<Attempt>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<(Standing, u128)>, SolveError> {
        let left = knight.damage.after(health, self.game.scoring);
        if !knight.damage.is_survivable(health, self.game.scoring) || left < self.floor {
            return Ok(None);
        }
        let switches = knight.memory.bits & self.ledger.switches;
        let before = attempt
            .map(|attempt| attempt.pending.layer as usize)
            .filter(|&layer| self.layers[layer].switches == switches);
        let layer = match before.map(|before| self.layers[before].next) {
            None | Some(NOWHERE) => self.layer(switches, knight.state().time, before, poll)?,
            Some(next) => next,
        };
        let cell = self.game.puzzle.grid().index_of(knight.at) as u32;
        let node = pass.trail.len() as u32;
        let last = attempt.map(|attempt| (attempt.pending.from, attempt.pending.by));
        pass.trail.push(TrailNode {
            before: attempt.map_or(NOWHERE, |attempt| attempt.pending.node),
            cell,
            last,
            has_collected: false,
        });
        Ok(Some((
            Standing {
                fitness: Fitness { health: left, moves: Reverse(knight.moves as u32) },
                cell,
                node,
                layer,
            },
            knight.memory.bits & !switches,
        )))
    }

    /// The id of a layer, which is made if it is new. It is also cached as the successor of the
    /// layer `before`.
    fn layer(
        &mut self,
        switches: u128,
        beat: u32,
        before: Option<usize>,
        poll: &mut InterruptPoll,
    ) -> Result<u32, SolveError> {
        let count = self.layers.len();
        let id = *self.layer_ids.entry((switches, beat)).or_insert(count as u32);
        if id as usize == count {
            if count * self.legs.entrances() > MOST_RECORDS {
                return Err(past_budget());
            }
            poll.advance(self.legs.entrances())?;
            self.arrivals.make_room(count + 1);
            self.layers.push(Layer { switches, next: NOWHERE });
        }
        if let Some(before) = before {
            self.layers[before].next = id;
        }
        Ok(id)
    }

    fn arrive(&self, pass: &mut Pass, place: Standing) {
        // In a problem scored by its total, "health" may be negative on the way, since negative
        // cells can bring the total down again. So the limit is checked at the goal.
        if place.fitness.health >= 0 && pass.arrival.is_none_or(|best| place.fitness > best.fitness)
        {
            pass.arrival = Some(place);
        }
    }

    /// The start, the route, and the number of its moves that were left at each collecting of loot.
    fn retrace(
        &self,
        trail: &[TrailNode],
        last: Standing,
        poll: &mut InterruptPoll,
    ) -> Result<(Position, Route, Vec<usize>), SolveError> {
        let mut node = &trail[last.node as usize];
        let mut moves = Vec::new();
        let mut trips = Vec::new();
        while let Some((from, by)) = node.last {
            if node.has_collected {
                trips.push(moves.len());
            }
            node = &trail[node.before as usize];
            moves.push(by);
            moves.extend(self.legs.walk_back(node.cell, from, poll)?);
        }
        Ok((
            self.game.puzzle.grid().position_of(node.cell as usize),
            moves.into_iter().rev().collect(),
            trips,
        ))
    }
}

fn is_subset(cells: u128, of: u128) -> bool {
    cells & !of == 0
}

fn past_budget() -> SolveError {
    SolveError::PastBudget { found: "".into() }
}

impl Pass {
    fn wait(&mut self, used: u128, place: Standing) {
        let standing = self.waiting.entry(used.count_ones()).or_default().entry(used).or_default();
        self.sets += usize::from(standing.is_empty());
        standing.push(place);
    }

    fn is_over(&self) -> bool {
        self.options.takes_any_win && self.arrival.is_some()
    }
}

impl Standing {
    /// The fitness at the end of a leg's walk.
    #[inline]
    fn after(self, leg: &Leg) -> Fitness {
        Fitness {
            health: self.fitness.health - leg.cost,
            moves: Reverse(self.fitness.moves.0 + leg.moves),
        }
    }
}
