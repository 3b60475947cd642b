//! One pass of the search, on one health.
//!
//! Of two knights in one state, the healthier is better for every way onward, unless he has fewer
//! moves left. A pass goes through the sets of used cells, the smaller first, and within a set it
//! takes the healthiest knight first. A *layer* is the rest of a state: the switches and the beat.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::gather::Gatherer;
use super::guide::Guide;
use super::legs::{Leg, Legs};
use super::marks::{Marks, Merit};
use super::queue::Queue;
use crate::game::{Game, Knight, Ledger, State, Used};
use crate::interrupt::InterruptPoll;
use crate::moves::Sweep;
use crate::solve::SolveError;
use crate::{Move, Object, Position, Route};

pub(super) const MOVE_WORK: usize = 32;
/// These hold the memory to a few hundred megabytes.
const MOST_ENTRIES: usize = 16_000_000;
const MOST_MARKS: usize = 16_000_000;
const MOST_SETS: usize = 1_000_000;

const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// Without health, this is the most that the total may be, and he has what is left of it.
    pub(super) health: i64,
    pub(super) width: usize,
    /// Whether the first route will do, or it is to be the one that ends healthiest.
    pub(super) any: bool,
}

/// What comes before merit in the queue. With a guide, that is the most health that he could end
/// with, and then how near he is. Where no route comes back, cells may gain, so it is their order.
type Rank = (i64, i64);

/// A knight who stands on a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    merit: Merit,
    cell: u32,
    entry: u32,
    layer: u32,
}

/// A move that a knight is about to make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    door: u32,
    entry: u32,
    layer: u32,
    from: u32,
    by: Move,
}

#[derive(Clone, Copy)]
struct Offer {
    health: i64,
    moves: Reverse<u32>,
    turn: Turn,
}

/// A move that has used up a cell.
#[derive(Clone, Copy)]
struct Crossing {
    offer: Offer,
    landed: Place,
    bits: u128,
    is_free_loot: bool,
}

/// Where a leg left him, and its last move, unless he began there.
struct Entry {
    before: u32,
    cell: u32,
    last: Option<(u32, Move)>,
    has_gathered: bool,
}

struct Layer {
    switches: u128,
    /// The same on the next beat.
    next: u32,
}

struct Pass {
    terms: Terms,
    queue: Queue<(Rank, Merit), Turn>,
    entries: Vec<Entry>,
    /// The knights who have just used up a cell, by the size of their set and its bits.
    waiting: BTreeMap<u32, BTreeMap<u128, Vec<Place>>>,
    sets: usize,
    arrival: Option<Place>,
    is_exact: bool,
    /// The only doors by which he may use up a cell, in order, each with the switches before it.
    plan: Option<VecDeque<(u32, u128)>>,
}

pub(super) struct Search<'a> {
    game: Game<'a>,
    ledger: &'a Ledger<'a>,
    sweep: Option<Sweep>,
    guide: Option<Guide<'a>>,
    can_gain: bool,
    /// Below this he is lost.
    floor: i64,
    legs: Legs<'a>,
    gatherer: Gatherer<'a>,
    tolls: u128,
    layers: Vec<Layer>,
    layer_ids: FxHashMap<(u128, u32), u32>,
    marks: Marks,
    pub(super) work_left: isize,
}

/// A route with its start, and whether none that is better can have been missed.
type Outcome = (Option<(Position, Route)>, bool);

impl<'a> Search<'a> {
    pub(super) fn new(
        ledger: &'a Ledger<'a>,
        guide: Option<Guide<'a>>,
        budget: usize,
        poll: &mut InterruptPoll,
    ) -> Result<Self, SolveError> {
        let (game, legs, reductions) = (ledger.game, Legs::new(ledger), ledger.reductions());
        let (doors, can_gain) = (legs.doors(), game.has_gains());
        let is_limited = game.puzzle.max_moves().is_some();
        Ok(Self {
            game,
            ledger,
            sweep: game.puzzle.sweep(),
            guide,
            can_gain,
            floor: game.scoring.floor.unwrap_or(if can_gain { i64::MIN } else { 0 }),
            legs,
            gatherer: Gatherer::new(ledger, reductions.loot),
            tolls: reductions.tolls,
            layers: Vec::new(),
            layer_ids: FxHashMap::default(),
            marks: Marks::new(doors, is_limited, poll)?,
            work_left: budget as isize,
        })
    }

    /// A route for one of these knights.
    pub(super) fn pass(
        &mut self,
        knights: &[Knight<Used>],
        terms: Terms,
        poll: &mut InterruptPoll,
    ) -> Result<Outcome, SolveError> {
        let pass = self.run(knights, terms, None, poll)?;
        let Some(arrival) = pass.arrival else { return Ok((None, pass.is_exact)) };
        let (start, route, trips) = self.retrace(&pass.entries, arrival, poll)?;
        let Some(&knight) = knights.iter().find(|knight| !trips.is_empty() && knight.at == start)
        else {
            return Ok((Some((start, route)), pass.is_exact));
        };
        // That route lacks the trips for loot. One more pass goes straight from each piece to the next.
        let spare = if terms.any { 0 } else { arrival.merit.0 - self.floor };
        let plan = self.gatherer.plan(&mut self.legs, knight, &route, &trips, poll)?;
        let guided = self.run(
            &[knight],
            Terms { health: terms.health - spare, any: true, ..terms },
            Some(plan),
            poll,
        )?;
        let arrival = guided.arrival.expect("loot never does harm");
        Ok((Some((start, self.retrace(&guided.entries, arrival, poll)?.1)), pass.is_exact))
    }

    fn run(
        &mut self,
        knights: &[Knight<Used>],
        terms: Terms,
        plan: Option<VecDeque<(u32, u128)>>,
        poll: &mut InterruptPoll,
    ) -> Result<Pass, SolveError> {
        let (queue, entries, waiting) = Default::default();
        let mut pass =
            Pass { terms, queue, entries, waiting, sets: 0, arrival: None, is_exact: true, plan };
        for knight in knights {
            match self.place(&mut pass, knight, terms.health, None, poll)? {
                Some((place, _)) if self.game.puzzle.is_goal(knight.at) => {
                    self.arrive(&mut pass, place)
                }
                Some((place, used)) => pass.wait(used, place),
                None => {}
            }
        }
        while let Some((_, sets)) = pass.waiting.pop_first().filter(|_| !pass.is_over()) {
            let mut sets = Vec::from_iter(sets);
            pass.sets -= sets.len();
            if sets.len() > terms.width {
                sets.sort_by_cached_key(|(_, standing)| {
                    Reverse(standing.iter().map(|place| place.merit).max())
                });
                sets.truncate(terms.width);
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

    /// Takes the knights who have `used` these cells as far as they go without using another.
    fn go_through_set(
        &mut self,
        pass: &mut Pass,
        used: u128,
        mut standing: Vec<Place>,
        poll: &mut InterruptPoll,
    ) -> Result<ControlFlow<()>, SolveError> {
        self.marks.begin_set();
        // The healthiest go first, so that few offers are bettered. Nobody gains by walking back
        // to where a healthier knight stands, unless that takes time or sets something off.
        standing.sort_unstable_by(|a, b| b.cmp(a));
        for place in standing.iter().filter(|_| self.sweep.is_none() && self.ledger.beats == 1) {
            let at = self.game.puzzle.grid().position_of(place.cell as usize);
            if !self.game.puzzle.object_at(at).is_some_and(Object::stirs) {
                self.marks.offer(place.layer, place.cell, place.merit);
            }
        }
        standing.into_iter().try_for_each(|place| self.offer_legs(pass, place, poll))?;

        let mut crossings = Vec::new();
        while let Some((((hope, _), (health, moves)), turn)) = pass.queue.pop() {
            if self.guide.is_some() && pass.arrival.is_some_and(|best| hope <= best.merit.0) {
                pass.queue = Queue::default();
                break;
            }
            let offer = Offer { health, moves, turn };
            self.work_left -= MOVE_WORK as isize;
            poll.advance(MOVE_WORK)?;
            let Some(knight) = self.make_move(pass, used, offer) else { continue };
            let Some((landed, bits)) =
                self.place(pass, &knight, offer.health, Some(offer), poll)?
            else {
                continue;
            };
            if self.game.puzzle.is_goal(knight.at) {
                self.arrive(pass, landed);
                if pass.is_over() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if bits == used {
                self.offer_legs(pass, landed, poll)?;
            } else if let Some(plan) = &mut pass.plan {
                let passed = (offer.turn.door, self.layers[offer.turn.layer as usize].switches);
                if plan.pop_front_if(|next| *next == passed).is_some() {
                    pass.queue = Queue::default();
                    pass.wait(bits, landed);
                }
            } else {
                let is_free_loot =
                    knight.damage.is_painless() && bits & !used & !self.gatherer.loot == 0;
                crossings.push(Crossing { offer, landed, bits, is_free_loot });
            }
            if self.work_left < 0 || pass.entries.len() > MOST_ENTRIES || pass.sets > MOST_SETS {
                return Err(past_budget());
            }
        }
        self.cross(pass, used, crossings, poll).map(ControlFlow::Continue)
    }

    /// Sends those who have used up a cell on to their sets, with whatever lies free there.
    fn cross(
        &mut self,
        pass: &mut Pass,
        used: u128,
        mut crossings: Vec<Crossing>,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        crossings.sort_by_key(|crossing| !crossing.is_free_loot);
        // The latest to have gathered, if he paid for nothing. Whoever he has followed can do no better.
        let mut richest: Option<Crossing> = None;
        for crossing @ Crossing { offer, mut landed, mut bits, is_free_loot } in crossings {
            let is_outdone = |other: Crossing| {
                bits & !other.bits == 0
                    && other.offer.health >= offer.health
                    && [offer.turn.layer, landed.layer] == [other.landed.layer; 2]
                    && self.gatherer.has_passed(offer.turn.door)
            };
            if richest.is_some_and(is_outdone)
                || bits & !used & !self.tolls == 0 && self.leads_nowhere_new(offer, landed, poll)?
            {
                continue;
            }
            if self.gatherer.loot & !bits != 0 {
                // Whatever lay free where this set has been is in it, unless he has just come upon some.
                let is_new = |door| is_free_loot || !self.marks.was_tried(landed.layer, door);
                let switches = self.layers[landed.layer as usize].switches;
                let mut knight =
                    self.ledger.knight(State { bits: bits | switches, cell: landed.cell, time: 0 });
                self.work_left -= (MOVE_WORK
                    * self.gatherer.gather(&mut self.legs, &mut knight, is_new, |_| {}, poll)?)
                    as isize;
                pass.entries[landed.entry as usize].has_gathered =
                    knight.memory.bits != bits | switches;
                (landed.merit.0, bits) =
                    (landed.merit.0 - knight.damage.total, knight.memory.bits & !switches);
                richest = is_free_loot.then_some(Crossing { bits, ..crossing });
            }
            pass.wait(bits, landed);
        }
        Ok(())
    }

    /// Whether others, who have not paid this toll, are as well placed for all that lies beyond it.
    /// They can pay it later, if they ever need to.
    fn leads_nowhere_new(
        &mut self,
        offer: Offer,
        landed: Place,
        poll: &mut InterruptPoll,
    ) -> Result<bool, SolveError> {
        // Without a limit, the moves only break ties.
        let moves = if self.marks.is_limited { landed.merit.1 } else { Reverse(u32::MAX / 2) };
        let unpaid = Place { merit: (offer.health, moves), ..landed };
        let mut legs = self.legs.leaving(landed.cell, poll)?.iter();
        Ok(legs.all(|leg| self.marks.outdo(landed.layer, leg.door, unpaid.after(leg))))
    }

    /// Queues each leg from a cell that he survives, unless another knight has done better.
    #[inline]
    fn offer_legs(
        &mut self,
        pass: &mut Pass,
        place: Place,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        let (puzzle, Place { entry, layer, .. }) = (self.game.puzzle, place);
        let legs = self.legs.leaving(place.cell, poll)?;
        self.work_left -= legs.len() as isize;
        for leg @ &Leg { door, from, by, .. } in legs {
            let merit = place.after(leg);
            if merit.0 >= self.floor && self.marks.offer(layer, door, merit) {
                let at = || puzzle.grid().position_of(from as usize);
                let rank = match (&self.guide, self.sweep) {
                    (Some(guide), _) => match guide.loss(at(), by) {
                        Some(loss) if merit.0 - loss >= self.floor => (merit.0 - loss, -loss),
                        _ => continue,
                    },
                    (None, Some(sweep)) => {
                        let (line, place) = at().moved(by).rank(sweep);
                        (-line as i64, -place as i64)
                    }
                    (None, None) => (0, 0),
                };
                pass.queue.push((rank, merit), Turn { door, entry, layer, from, by });
            }
        }
        Ok(())
    }

    /// The knight after the move, unless it is refused, or is not worth making.
    #[inline]
    fn make_move(&mut self, pass: &Pass, used: u128, offer: Offer) -> Option<Knight<Used<'a>>> {
        let is_hopeless = !self.can_gain
            && pass.arrival.is_some_and(|best| (offer.health, offer.moves) <= best.merit);
        if is_hopeless || !self.marks.admit(offer.turn.layer, offer.turn.door, offer.moves.0) {
            return None;
        }
        let bits = used | self.layers[offer.turn.layer as usize].switches;
        let mut knight =
            self.ledger.knight(State { bits, cell: offer.turn.from, time: offer.moves.0 });
        self.game.step(&mut knight, offer.turn.by).ok().map(|()| knight)
    }

    /// Where a knight who had this `health` now stands, and the cells that he has used, if he lives.
    #[inline]
    fn place(
        &mut self,
        pass: &mut Pass,
        knight: &Knight<Used>,
        health: i64,
        offer: Option<Offer>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<(Place, u128)>, SolveError> {
        let left = knight.damage.after(health, self.game.scoring);
        if !knight.damage.spares(health, self.game.scoring) || left < self.floor {
            return Ok(None);
        }
        let switches = knight.memory.bits & self.ledger.switches;
        let before = offer
            .map(|offer| offer.turn.layer as usize)
            .filter(|&layer| self.layers[layer].switches == switches);
        let layer = match before.map(|before| self.layers[before].next) {
            None | Some(NOWHERE) => self.layer(switches, knight.state().time, before, poll)?,
            Some(next) => next,
        };
        let (cell, entry) =
            (self.game.puzzle.grid().index_of(knight.at) as u32, pass.entries.len() as u32);
        let last = offer.map(|offer| (offer.turn.from, offer.turn.by));
        pass.entries.push(Entry {
            before: offer.map_or(NOWHERE, |offer| offer.turn.entry),
            cell,
            last,
            has_gathered: false,
        });
        Ok(Some((
            Place { merit: (left, Reverse(knight.moves as u32)), cell, entry, layer },
            knight.memory.bits & !switches,
        )))
    }

    /// Finds or makes a layer, which may follow one `before` it.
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
            if count * self.legs.doors() > MOST_MARKS {
                return Err(past_budget());
            }
            poll.advance(self.legs.doors())?;
            self.marks.make_room(count + 1);
            self.layers.push(Layer { switches, next: NOWHERE });
        }
        before.into_iter().for_each(|before| self.layers[before].next = id);
        Ok(id)
    }

    fn arrive(&self, pass: &mut Pass, place: Place) {
        // A total that may yet fall is held to its limit only here.
        if place.merit.0 >= 0 && pass.arrival.is_none_or(|best| place.merit > best.merit) {
            pass.arrival = Some(place);
        }
    }

    /// The start, the route, and how many of its moves were left each time that he gathered.
    fn retrace(
        &self,
        entries: &[Entry],
        last: Place,
        poll: &mut InterruptPoll,
    ) -> Result<(Position, Route, Vec<usize>), SolveError> {
        let (mut entry, mut moves, mut trips) =
            (&entries[last.entry as usize], Vec::new(), Vec::new());
        while let Some((from, by)) = entry.last {
            trips.extend(entry.has_gathered.then_some(moves.len()));
            entry = &entries[entry.before as usize];
            moves.push(by);
            moves.extend(self.legs.walk_back(entry.cell, from, poll)?);
        }
        Ok((
            self.game.puzzle.grid().position_of(entry.cell as usize),
            moves.into_iter().rev().collect(),
            trips,
        ))
    }
}

fn past_budget() -> SolveError {
    SolveError::PastBudget { found: "".into() }
}

impl Pass {
    fn wait(&mut self, used: u128, place: Place) {
        let standing = self.waiting.entry(used.count_ones()).or_default().entry(used).or_default();
        self.sets += usize::from(standing.is_empty());
        standing.push(place);
    }

    fn is_over(&self) -> bool {
        self.terms.any && self.arrival.is_some()
    }
}

impl Place {
    /// At the end of a leg's walk.
    #[inline]
    fn after(self, leg: &Leg) -> Merit {
        (self.merit.0 - leg.cost, Reverse(self.merit.1.0 + leg.moves))
    }
}
