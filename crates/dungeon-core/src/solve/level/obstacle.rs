//! Why there is no route, where that is simple.

use crate::game::Game;
use crate::{Items, Moves, Object, Position, Puzzle, Rule};

impl Puzzle {
    /// For a puzzle that has no route, the reason in words, if one cause explains it.
    pub fn obstacle(&self) -> Option<String> {
        if self.flood(|_, _| true).is_err() {
            let reaches_goal = |freer: Self| freer.flood(|_, _| true).is_ok();
            let takes_four = self.moves() == Moves::RightDown
                && self.clone().with([Rule::Moves(Some(Moves::Four))]).is_ok_and(reaches_goal);
            let why = if takes_four {
                r#"only right and down are allowed, and the goal takes `moves: "four"`"#
            } else {
                "walls, or the moves that are allowed, shut the goal off"
            };
            return Some(why.to_owned());
        }
        if let Err(door) = self.flood(|door, found| lack(door, found).is_none()) {
            let (door, found) = door?;
            let (item, count) = lack(door, &found)?;
            let have = found.get(item).map_or("none".to_owned(), |count| format!("only {count}"));
            return Some(format!("{} asks for {count} {item}, and {have} can be reached", door.at));
        }
        let spends = self.objects().iter().any(|object| object.is_door());
        match (self.max_health(), self.max_moves()) {
            (Some(cap), None) if !spends || self.has_route_uncapped() => {
                Some(format!("every way takes more than the `max_health` of {cap}"))
            }
            (None, Some(most)) if !spends => {
                Some(format!("every way is longer than the `max_moves` of {most}"))
            }
            _ => None,
        }
    }

    fn has_route_uncapped(&self) -> bool {
        let level = self.clone().with([Rule::MaxHealth(None)]);
        level.is_ok_and(|level| matches!(level.min_health(&crate::Never), Ok(Some(_))))
    }

    /// Spreads from the starts with all that has been found, until it meets a goal. If it meets
    /// none, it fails with a door that stayed shut, and what was found.
    fn flood(
        &self,
        opens: impl Fn(&Object, &Items) -> bool,
    ) -> Result<(), Option<(&Object, Items)>> {
        let (game, grid) = (Game::of(self), self.grid());
        // Each cell is entered by a move, and by a teleport, at most once.
        let mut seen = vec![[false; 2]; grid.cells().len()];
        let (mut found, mut shut) = (Items::new(), Vec::<(&Object, bool)>::new());
        let mut open: Vec<(Position, bool)> =
            self.starts().into_iter().map(|at| (at, false)).collect();
        while let Some((at, by_teleport)) = open.pop() {
            let (object, seen) = (self.object_at(at), &mut seen[grid.index_of(at)]);
            if self.blocks(grid[at]) || seen[usize::from(by_teleport)] {
                continue;
            } else if let Some(door) = object.filter(|door| !opens(door, &found)) {
                shut.push((door, by_teleport));
                continue;
            } else if self.is_goal(at) {
                return Ok(());
            }
            for (item, count) in
                object.filter(|_| *seen == [false; 2]).into_iter().flat_map(|object| &object.gives)
            {
                *found.entry(item.clone()).or_default() += count;
                open.extend(shut.drain(..).map(|(door, by_teleport)| (door.at, by_teleport)));
            }
            seen[usize::from(by_teleport)] = true;
            match object.and_then(|object| object.to).filter(|_| !by_teleport) {
                Some(to) => open.push((to, true)),
                None => open.extend(game.exits(at).map(|(_, next)| (next, false))),
            }
        }
        Err(shut.first().map(|&(door, _)| (door, found)))
    }
}

/// Something that a door asks for, and that has not been found.
fn lack<'a>(door: &'a Object, found: &Items) -> Option<(&'a String, &'a i64)> {
    door.needs.iter().chain(&door.takes).find(|&(item, count)| found.get(item) < Some(count))
}
