//! A brute force that knows a level only by its JSON, and the rules only from the manual.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Deserialize;
use serde_json::Value;

pub(crate) const MOVES: [(&str, i64, i64); 8] = [
    ("R", 0, 1),
    ("D", 1, 0),
    ("L", 0, -1),
    ("U", -1, 0),
    ("DR", 1, 1),
    ("DL", 1, -1),
    ("UL", -1, -1),
    ("UR", -1, 1),
];

pub(crate) type Place = (i64, i64);
type Bag = BTreeMap<String, i64>;

#[derive(Deserialize)]
pub(crate) struct Level {
    problem: String,
    grid: Vec<Vec<Value>>,
    pub(crate) moves: Vec<String>,
    start: BTreeSet<Place>,
    pub(crate) goal: BTreeSet<Place>,
    objects: Vec<Thing>,
    floor: Option<i64>,
    max_moves: Option<i64>,
    move_cost: Option<i64>,
    max_health: Option<i64>,
    period: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Thing {
    at: Place,
    gives: Bag,
    needs: Bag,
    takes: Bag,
    to: Option<Place>,
    exits: Option<Vec<String>>,
    when: Vec<Case>,
    becomes: Option<Value>,
    toggles: Option<String>,
    carries: Option<String>,
}

#[derive(Deserialize)]
struct Case {
    cell: Value,
    #[serde(default)]
    has: Bag,
    beats: Option<Vec<i64>>,
    by: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Walker {
    pub(crate) at: Place,
    /// Or the negative of the total.
    pub(crate) health: i64,
    pub(crate) is_dead: bool,
    /// His moves where they are limited, and else his beat.
    time: i64,
    emptied: BTreeSet<Place>,
    pub(crate) bag: Bag,
    /// The cells that his last move entered.
    pub(crate) trail: Vec<Place>,
}

impl Walker {
    fn holds(&self, items: &Bag) -> bool {
        items.iter().all(|(item, count)| self.bag.get(item) >= Some(count))
    }
}

impl Level {
    pub(crate) fn of(json: &Value) -> Self {
        Self::deserialize(json).unwrap()
    }

    fn floor(&self) -> Option<i64> {
        (self.problem == "dungeon" || self.problem == "safe_walk")
            .then_some(self.floor.unwrap_or(1))
    }

    fn thing(&self, at: Place) -> Option<&Thing> {
        self.objects.iter().find(|thing| thing.at == at)
    }

    /// Whether it gives, takes, becomes or can heal.
    pub(crate) fn is_spent_once(&self, at: Place) -> bool {
        let heals = |cell: &Value| self.problem == "dungeon" && cell.as_i64() > Some(0);
        let is_spent = |thing: &Thing| {
            thing.gives.len() + thing.takes.len() > 0
                || thing.becomes.is_some()
                || thing.when.iter().any(|case| heals(&case.cell))
        };
        heals(&self.grid[at.0 as usize][at.1 as usize]) || self.thing(at).is_some_and(is_spent)
    }

    /// What a cell adds to health, unless it is a wall.
    fn gain(&self, walker: &Walker, at: Place, by: Option<&str>) -> Option<i64> {
        let mut cell = self.grid.get(at.0 as usize)?.get(at.1 as usize)?;
        let is_first = !walker.emptied.contains(&at);
        if let Some(thing) = self.thing(at) {
            let holds = |case: &&Case| {
                walker.holds(&case.has)
                    && case
                        .beats
                        .as_ref()
                        .is_none_or(|beats| beats.contains(&(walker.time % self.period.unwrap())))
                    && case
                        .by
                        .as_ref()
                        .is_none_or(|ways| ways.iter().any(|way| Some(way.as_str()) == by))
            };
            cell = thing.when.iter().find(holds).map_or(cell, |case| &case.cell);
            cell = thing.becomes.as_ref().filter(|_| !is_first).unwrap_or(cell);
        }
        let number =
            cell.as_i64().filter(|&number| number != 1 || self.problem != "unique_paths")?;
        Some(if self.problem != "dungeon" {
            -number
        } else if is_first {
            number
        } else {
            number.min(0)
        })
    }

    fn add(&self, walker: &mut Walker, gain: i64) {
        walker.health = (walker.health + gain).min(self.max_health.unwrap_or(i64::MAX));
        walker.is_dead |= Some(walker.health) < self.floor();
    }

    /// With the object, if it acted.
    fn enter(
        &self,
        mut walker: Walker,
        at: Place,
        by: Option<&str>,
    ) -> Option<(Walker, Option<&Thing>)> {
        let gain = self.gain(&walker, at, by)?;
        let is_first = self.is_spent_once(at) && walker.emptied.insert(at);
        let thing = self.thing(at).filter(|thing| is_first || thing.becomes.is_none());
        if let Some(thing) = thing {
            if !walker.holds(&thing.needs) || is_first && !walker.holds(&thing.takes) {
                return None;
            }
            let taken = thing.takes.iter().map(|(item, count)| (item, -count));
            for (item, count) in taken
                .chain(thing.gives.iter().map(|(item, &count)| (item, count)))
                .filter(|_| is_first)
            {
                *walker.bag.entry(item.clone()).or_default() += count;
            }
            if let Some(item) = &thing.toggles {
                *walker.bag.entry(item.clone()).or_default() ^= 1;
            }
            walker.bag.retain(|_, count| *count > 0);
        }
        self.add(&mut walker, gain);
        walker.trail.push(at);
        Some((Walker { at, ..walker }, thing))
    }

    fn step(&self, walker: Walker, by: &str) -> Option<(Walker, Option<&Thing>)> {
        let (_, down, right) = MOVES.iter().find(|known| known.0 == by)?;
        let (row, col) = walker.at;
        let (walker, thing) = self.enter(walker, (row + down, col + right), Some(by))?;
        match thing.and_then(|thing| thing.to) {
            Some(to) => self.enter(walker, to, Some(by)),
            None => Some((walker, thing)),
        }
    }

    /// The walker one move on, alive or not, if that is allowed.
    pub(crate) fn moved(&self, walker: &Walker, by: &str) -> Option<Walker> {
        let exits =
            self.thing(walker.at).and_then(|thing| thing.exits.as_ref()).filter(|_| by != "W");
        if self.goal.contains(&walker.at)
            || Some(walker.time) == self.max_moves
            || exits.is_some_and(|exits| exits.iter().all(|exit| exit != by))
        {
            return None;
        }
        let time =
            (walker.time + 1) % self.max_moves.map_or(self.period.unwrap_or(1), |_| i64::MAX);
        let mut next = Walker { time, trail: Vec::new(), ..walker.clone() };
        self.add(&mut next, -self.move_cost.unwrap_or(0));
        if by == "W" {
            let gain = self.gain(&next, next.at, None)?;
            self.add(&mut next, gain.min(0));
            return Some(next);
        }
        let mut taken = vec![(walker.at, by)];
        let (mut next, mut thing) = self.step(next, by)?;
        while let Some(carries) = thing.and_then(|thing| thing.carries.as_deref()) {
            let step =
                (next.at, if carries == "onward" { taken[taken.len() - 1].1 } else { carries });
            let Some(further) = self.step(next.clone(), step.1) else { break };
            if taken.contains(&step) {
                return None;
            }
            taken.push(step);
            (next, thing) = further;
        }
        Some(next)
    }

    /// Those who live through a move.
    pub(crate) fn onward(&self, walker: &Walker) -> Vec<Walker> {
        let moves = self.moves.iter().collect::<BTreeSet<_>>().into_iter();
        moves.filter_map(|by| self.moved(walker, by)).filter(|next| !next.is_dead).collect()
    }

    pub(crate) fn beginners(&self, health: i64) -> Vec<Walker> {
        let begin =
            |&start| Some(self.enter(Walker { health, ..Walker::default() }, start, None)?.0);
        self.start.iter().filter_map(begin).filter(|walker| !walker.is_dead).collect()
    }

    /// The moves and the health at the end of each route that survives, and whose every walker
    /// `is_fit`. With `distinct`, one who is no healthier than an earlier one like him stays
    /// behind, so that loops end, and where there is health only the shortest routes are given.
    pub(crate) fn walk(
        &self,
        mut walkers: Vec<Walker>,
        distinct: bool,
        is_fit: impl Fn(&Walker) -> bool,
    ) -> Vec<(usize, i64)> {
        let mut seen = HashMap::new();
        let mut arrivals = Vec::new();
        for moves in 0.. {
            walkers.retain(|walker| {
                let alike = Walker { health: 0, trail: Vec::new(), ..walker.clone() };
                is_fit(walker) && {
                    let best = seen.entry(alike).or_insert(i64::MIN);
                    !distinct || std::mem::replace(best, walker.health.max(*best)) < walker.health
                }
            });
            if walkers.is_empty() || distinct && self.floor().is_some() && !arrivals.is_empty() {
                break;
            }
            let arrived = walkers.iter().filter(|walker| self.goal.contains(&walker.at));
            arrivals.extend(arrived.map(|walker| (moves, walker.health)));
            walkers = walkers.iter().flat_map(|walker| self.onward(walker)).collect();
        }
        arrivals
    }

    pub(crate) fn arrivals(&self, health: i64, distinct: bool) -> Vec<(usize, i64)> {
        self.walk(self.beginners(health), distinct, |_| true)
    }

    pub(crate) fn answer(&self) -> Option<i64> {
        match self.floor() {
            Some(floor) => {
                let healths: Vec<_> = (floor..=self.max_health.unwrap_or(127)).collect();
                healths
                    .get(healths.partition_point(|&health| self.arrivals(health, true).is_empty()))
                    .copied()
            }
            None if self.problem == "unique_paths" => Some(self.arrivals(0, false).len() as i64),
            None => self.arrivals(0, true).into_iter().map(|(_, health)| -health).min(),
        }
    }
}
