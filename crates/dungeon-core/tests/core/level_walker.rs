//! Random levels as JSON, and a brute force that reads nothing else.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dungeon_core::Random;
use serde_json::{Value, json};

const MOVES: [(&str, i64, i64); 8] = [
    ("R", 0, 1),
    ("D", 1, 0),
    ("L", 0, -1),
    ("U", -1, 0),
    ("DR", 1, 1),
    ("DL", 1, -1),
    ("UL", -1, -1),
    ("UR", -1, 1),
];

/// It may break a rule about rules, and then it is refused.
pub(crate) fn any_level(random: &mut Random) -> Value {
    let mut roll = |sides: i64| random.between(0..=sides - 1);
    let (rows, cols, problem) = (1 + roll(4), 2 + roll(3), [0, 0, 0, 1, 2, 3][roll(6) as usize]);
    let numbers =
        [&[-4, -2, -1, -1, 0, 0, 0, 5][..], &[0, 1, 3], &[0, 2, 5, 5, 9, 1, 1, -2], &[0, 0, 0, 1]]
            [problem];
    let numbers = &numbers[..numbers.len() - roll(2) as usize];
    let mut cell = |_| {
        if roll(8) == 0 { json!("#") } else { json!(numbers[roll(numbers.len() as i64) as usize]) }
    };
    let grid: Value = (0..rows).map(|_| (0..cols).map(&mut cell).collect::<Value>()).collect();
    let mut level = json!({ "problem": (["dungeon", "safe_walk", "min_path_sum", "unique_paths"][problem]), "grid": grid });
    let first = roll(8) as usize;
    let fan = [0, 4, 1, 5, 2, 6, 3, 7].into_iter().cycle().skip(first).take(2 + roll(3) as usize);
    level["moves"] = match roll(5) {
        0 => json!(["R", "D", "L", "U"]),
        1 | 2 => MOVES.iter().filter(|_| roll(3) > 0).map(|by| by.0).collect(),
        _ => fan.map(|index| MOVES[index].0).collect(),
    };
    for key in ["start", "goal"] {
        level[key] = (0..=roll(3)).map(|_| json!([roll(rows), roll(cols)])).collect();
    }
    for (key, value, fits) in [
        ("max_moves", roll(7), true),
        ("move_cost", roll(3), problem < 3),
        ("max_health", 1 + roll(9), problem < 2),
        ("floor", 0, problem < 2),
    ] {
        if fits && roll(3) == 0 {
            level[key] = json!(value);
        }
    }
    let objects = if problem < 3 { roll(5) } else { 0 };
    let object = |_| {
        let mut object = json!({ "at": [roll(rows), roll(cols)] });
        for _ in 0..=roll(2) {
            let items = json!({ ["key", "key", "coin"][roll(3) as usize]: 1 + roll(4) / 3 });
            match roll(7) {
                0 => object["to"] = json!([roll(rows), roll(cols)]),
                1 => {
                    object["exits"] = json!([MOVES[roll(8) as usize].0, MOVES[roll(4) as usize].0])
                }
                kind => {
                    object[["gives", "gives", "gives", "needs", "takes"][kind as usize - 2]] = items
                }
            }
        }
        object
    };
    level["objects"] = (0..objects).map(object).collect();
    level
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Walker {
    at: (i64, i64),
    /// Or the negative of the total.
    health: i64,
    emptied: BTreeSet<(i64, i64)>,
    bag: BTreeMap<String, i64>,
}

pub(crate) struct Level<'a>(pub(crate) &'a Value);

impl Level<'_> {
    fn floor(&self) -> Option<i64> {
        (self.0["problem"] == "dungeon" || self.0["problem"] == "safe_walk")
            .then(|| self.0["floor"].as_i64().unwrap_or(1))
    }

    fn places(&self, key: &str) -> BTreeSet<(i64, i64)> {
        serde_json::from_value(self.0[key].clone()).unwrap()
    }

    fn object(&self, (row, col): (i64, i64)) -> &Value {
        let mut objects = self.0["objects"].as_array().unwrap().iter();
        objects
            .find(|object| object["at"][0] == row && object["at"][1] == col)
            .unwrap_or(&Value::Null)
    }

    fn enter(&self, mut walker: Walker, at: (i64, i64)) -> Option<Walker> {
        let number = self.0["grid"].get(at.0 as usize)?.get(at.1 as usize)?.as_i64()?;
        let (object, is_dungeon) = (self.object(at), self.0["problem"] == "dungeon");
        let is_first = (!object.is_null() || is_dungeon && number > 0) && walker.emptied.insert(at);
        let listed = |key: &str| {
            object[key]
                .as_object()
                .into_iter()
                .flatten()
                .map(|(item, count)| (item, count.as_i64().unwrap()))
        };
        let mut asked = listed("needs").chain(listed("takes").filter(|_| is_first));
        if asked.any(|(item, count)| walker.bag.get(item) < Some(&count))
            || self.0["problem"] == "unique_paths" && number == 1
        {
            return None;
        }
        let gain = if !is_dungeon {
            -number
        } else if is_first {
            number
        } else {
            number.min(0)
        };
        walker.health =
            (walker.health + gain).min(self.0["max_health"].as_i64().unwrap_or(i64::MAX));
        for (item, count) in listed("gives")
            .chain(listed("takes").map(|(item, count)| (item, -count)))
            .filter(|_| is_first)
        {
            *walker.bag.entry(item.clone()).or_default() += count;
        }
        (Some(walker.health) >= self.floor()).then_some(Walker { at, ..walker })
    }

    fn onward(&self, walker: &Walker) -> Vec<Walker> {
        let allows = |list: &Value, name| {
            list.as_array().is_none_or(|list| list.iter().any(|by| by == name))
        };
        let moved = |&(_, down, right): &(&str, i64, i64)| {
            let health = walker.health - self.0["move_cost"].as_i64().unwrap_or(0);
            let paid = Some(Walker { health, ..walker.clone() })
                .filter(|_| Some(health) >= self.floor())?;
            let next = self.enter(paid, (walker.at.0 + down, walker.at.1 + right))?;
            match serde_json::from_value(self.object(next.at)["to"].clone()).unwrap() {
                Some(to) => self.enter(next, to),
                None => Some(next),
            }
        };
        let allowed = MOVES.iter().filter(|by| {
            allows(&self.0["moves"], by.0) && allows(&self.object(walker.at)["exits"], by.0)
        });
        allowed.filter_map(moved).collect()
    }

    /// The health at the end of each route that survives. With `distinct`, a walker who is no
    /// healthier than an earlier one like him stays behind, so that loops end.
    pub(crate) fn arrivals(&self, health: i64, distinct: bool) -> Vec<i64> {
        let begin = |start| self.enter(Walker { health, ..Walker::default() }, start);
        let mut walkers = Vec::from_iter(self.places("start").into_iter().filter_map(begin));
        let (goals, mut seen, mut arrivals) = (self.places("goal"), HashMap::new(), Vec::new());
        for _ in 0..=self.0["max_moves"].as_i64().unwrap_or(200) {
            walkers.retain(|walker| {
                let best = seen.entry(Walker { health: 0, ..walker.clone() }).or_insert(i64::MIN);
                !distinct || std::mem::replace(best, walker.health.max(*best)) < walker.health
            });
            arrivals.extend(
                walkers
                    .extract_if(.., |walker| goals.contains(&walker.at))
                    .map(|walker| walker.health),
            );
            walkers = walkers.iter().flat_map(|walker| self.onward(walker)).collect();
        }
        arrivals
    }

    pub(crate) fn answer(&self) -> Option<i64> {
        match self.floor() {
            Some(floor) => {
                let most = self.0["max_health"].as_i64().unwrap_or(500);
                let is_enough = |&health: &i64| !self.arrivals(health, true).is_empty();
                is_enough(&most).then(|| (floor..=most).find(is_enough))?
            }
            None if self.0["problem"] == "unique_paths" => {
                Some(self.arrivals(0, false).len() as i64)
            }
            None => self.arrivals(0, true).into_iter().map(|health| -health).min(),
        }
    }
}
