//! The rules played out literally. This shares no code with the solvers.

use std::collections::VecDeque;

type At = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) struct World {
    /// `None` is a wall.
    pub(crate) cells: Vec<Vec<Option<i64>>>,
    pub(crate) problem: &'static str,
    pub(crate) four: bool,
    pub(crate) start: At,
    pub(crate) goal: At,
    pub(crate) floor: i64,
    pub(crate) max_moves: Option<usize>,
}

impl World {
    fn cell(&self, (row, col): At) -> Option<i64> {
        let number = (*self.cells.get(row)?.get(col)?)?;
        (self.problem != "unique_paths" || number == 0).then_some(number)
    }

    fn step(&self, (row, col): At, letter: char) -> Option<At> {
        let next = match letter {
            'R' => (row, col + 1),
            'D' => (row + 1, col),
            'L' if self.four => (row, col.checked_sub(1)?),
            'U' if self.four => (row.checked_sub(1)?, col),
            _ => return None,
        };
        self.cell(next).and(Some(next)).filter(|_| (row, col) != self.goal)
    }

    /// The health and the potions drunk after entering a cell, if the knight lives.
    fn enter(&self, at: At, (health, drunk): (i64, u64)) -> Option<(i64, u64)> {
        let gain = self.cell(at)? * if self.problem == "dungeon" { 1 } else { -1 };
        let bit = 1 << (at.0 * self.cells[0].len() + at.1);
        let after = match gain {
            ..=0 => (health + gain, drunk),
            _ if drunk & bit == 0 => (health + gain, drunk | bit),
            _ => (health, drunk),
        };
        (health >= self.floor && after.0 >= self.floor).then_some(after)
    }

    /// The fewest moves in which a knight with `health` reaches the goal alive.
    pub(crate) fn fewest_moves(&self, health: i64) -> Option<usize> {
        let mut queue = VecDeque::from([(self.start, self.enter(self.start, (health, 0))?, 0)]);
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some((at, state, moves)) = queue.pop_front() {
            if at == self.goal {
                return Some(moves).filter(|&moves| moves <= self.max_moves.unwrap_or(moves));
            }
            for next in "RDLU".chars().filter_map(|letter| self.step(at, letter)) {
                if let Some(state) =
                    self.enter(next, state).filter(|&state| seen.insert((next, state)))
                {
                    queue.push_back((next, state, moves + 1));
                }
            }
        }
        None
    }

    pub(crate) fn least_health(&self) -> Option<i64> {
        let harm: i64 = self.cells.iter().flatten().flatten().map(|number| number.abs()).sum();
        self.routes().first()?;
        (self.floor..=self.floor + harm).find(|&health| self.fewest_moves(health).is_some())
    }

    /// Every route that enters no cell twice, in the order of its letters R, D, L, U.
    pub(crate) fn routes(&self) -> Vec<String> {
        fn extend(world: &World, path: &mut Vec<At>, route: String, found: &mut Vec<String>) {
            let at = path[path.len() - 1];
            if at == world.goal && route.len() <= world.max_moves.unwrap_or(usize::MAX) {
                found.push(route.clone());
            }
            for letter in "RDLU".chars() {
                if let Some(next) = world.step(at, letter).filter(|next| !path.contains(next)) {
                    path.push(next);
                    extend(world, path, format!("{route}{letter}"), found);
                    path.pop();
                }
            }
        }
        let mut found = Vec::new();
        if self.cell(self.start).is_some() {
            extend(self, &mut vec![self.start], String::new(), &mut found);
        }
        found
    }

    /// The cells of a route, which must be legal and end on the goal.
    pub(crate) fn path(&self, route: &str) -> Vec<At> {
        let mut path = vec![self.start];
        for letter in route.chars() {
            path.push(self.step(path[path.len() - 1], letter).expect("a legal move"));
        }
        assert_eq!(path.last(), Some(&self.goal));
        assert!(route.len() <= self.max_moves.unwrap_or(usize::MAX));
        path
    }

    pub(crate) fn survives(&self, route: &str, health: i64) -> bool {
        self.path(route)
            .into_iter()
            .try_fold((health, 0), |state, at| self.enter(at, state))
            .is_some()
    }

    pub(crate) fn total(&self, route: &str) -> i64 {
        self.path(route).into_iter().filter_map(|at| self.cell(at)).sum()
    }

    /// The answer without a `health` rule.
    pub(crate) fn value(&self) -> Option<i64> {
        match self.problem {
            "min_path_sum" => self.routes().iter().map(|route| self.total(route)).min(),
            "unique_paths" => Some(self.routes().len() as i64),
            _ => self.least_health(),
        }
    }
}
