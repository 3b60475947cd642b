//! Which picture, colour and name each object gets, where its looks do not say.

use std::collections::BTreeMap;

use dungeon_core::{Carry, Looks, Object, Position, Puzzle};
use serde::Serialize;

use crate::render::objects::{Audience, deeds};

const COLORS: [&str; 6] = ["#e0a100", "#2f7de1", "#d6409f", "#1a9e6c", "#e8590c", "#8e4ec6"];

#[derive(Serialize)]
pub(super) struct Tile<'a> {
    /// A picture in `sprites.svg`.
    sprite: &'static str,
    icon: Option<&'a str>,
    color: Option<&'a str>,
    /// Things that belong together share it, for those who cannot tell colours apart.
    shape: Option<usize>,
    name: String,
    about: String,
}

/// What the rest of the level does with an item.
#[derive(Default)]
struct Uses {
    rank: usize,
    /// The most that a door asks for.
    by_doors: i64,
    is_toggled: bool,
    slays: bool,
}

pub(super) struct Tiles<'a> {
    puzzle: &'a Puzzle,
    items: BTreeMap<&'a str, Uses>,
    /// The rank of each cell to which a teleporter leads.
    ends: BTreeMap<Position, usize>,
}

impl<'a> Tiles<'a> {
    pub(super) fn of(puzzle: &'a Puzzle) -> Self {
        let (mut items, mut ends) = (BTreeMap::<_, Uses>::new(), BTreeMap::new());
        for object in puzzle.objects() {
            for item in named_by(object) {
                let rank = items.len();
                let uses = items.entry(item).or_insert(Uses { rank, ..Uses::default() });
                let asked = object.needs.get(item).max(object.takes.get(item));
                uses.by_doors = uses.by_doors.max(asked.copied().unwrap_or(0));
                uses.is_toggled |= object.toggles.as_deref() == Some(item);
                uses.slays |= object.becomes.is_some()
                    && object.when.iter().any(|case| case.has.contains_key(item));
            }
            if let Some(to) = object.to {
                // Two that lead to each other are a pair.
                let is_mutual = puzzle.object_at(to).is_some_and(|end| end.to == Some(object.at));
                let rank =
                    ends.get(&object.at).filter(|_| is_mutual).copied().unwrap_or(ends.len());
                ends.entry(to).or_insert(rank);
            }
        }
        Self { puzzle, items, ends }
    }

    pub(super) fn tile(&self, object: &'a Object) -> Tile<'a> {
        let item = named_by(object).next().map(|item| (item, &self.items[item]));
        let (sprite, kind) = self.kind(object, item.map(|(_, uses)| uses));
        let has_mark = ["door", "gate", "switch", "key", "coin", "gem"].contains(&sprite);
        let item = item.filter(|_| has_mark || sprite == "sword");
        let shape = object
            .to
            .map(|to| self.ends[&to] + self.items.len())
            .or(item.filter(|_| has_mark).map(|(_, uses)| uses.rank));
        let own_color = item
            .and_then(|(item, _)| item.split([' ', '_', '-']).find(|word| Looks::is_color(word)));
        let name = match item {
            Some((item, _)) if kind.is_empty() => item.to_owned(),
            Some((item, uses)) if uses.is_toggled || own_color == Some(item) => {
                format!("{item} {kind}")
            }
            _ => kind.to_owned(),
        };
        Tile {
            sprite,
            icon: object.looks.icon.as_deref(),
            color: object
                .looks
                .color
                .as_deref()
                .or(own_color)
                .or(shape.map(|shape| COLORS[shape % COLORS.len()])),
            shape,
            name: object.looks.label.clone().unwrap_or(name),
            about: deeds(self.puzzle, object, Audience::Player),
        }
    }

    /// Its picture, and what it is called, unless that is its item's name.
    fn kind(&self, object: &Object, item: Option<&Uses>) -> (&'static str, &'static str) {
        let number = self.puzzle.grid()[object.at].number().unwrap_or(0);
        let gain = if self.puzzle.problem().has_potions() { number } else { -number };
        let cases = || object.when.iter();
        match (object, item) {
            (Object { to: Some(_), .. }, _) => ("portal", "teleporter"),
            (Object { toggles: Some(_), .. }, _) => ("switch", "switch"),
            (_, Some(Uses { is_toggled: true, .. })) if object.is_door() => ("gate", "gate"),
            _ if object.is_door() => ("door", "door"),
            (Object { becomes: Some(cell), .. }, _) if gain < 0 && !cell.is_wall() => {
                ("monster", "monster")
            }
            (_, Some(uses)) if !object.gives.is_empty() => match uses {
                Uses { by_doors: 1, .. } => ("key", ""),
                Uses { by_doors: 2.., .. } => ("coin", ""),
                Uses { slays: true, .. } => ("sword", ""),
                _ => ("gem", ""),
            },
            (Object { carries: Some(Carry::Onward), .. }, _) => ("ice", "ice"),
            (Object { carries: Some(_), .. }, _) => ("belt", "belt"),
            (Object { becomes: Some(cell), .. }, _) if cell.is_wall() => {
                ("cracks", "crumbling floor")
            }
            _ if cases().any(|case| case.cell.is_wall()) => ("gate", "gate"),
            _ if cases().any(|case| case.beats.is_some()) => ("spikes", "spikes"),
            _ if cases().next().is_some() => ("hazard", "hazard"),
            (Object { exits: Some(_), .. }, _) => ("", "one-way tile"),
            _ if gain > 0 => ("potion", "potion"),
            _ if gain < 0 => ("trap", "trap"),
            _ => ("gem", "ornament"),
        }
    }
}

/// The items that an object has to do with, the one that marks it first.
fn named_by(object: &Object) -> impl Iterator<Item = &str> {
    let cases = object.when.iter().flat_map(|case| case.has.keys());
    let traded = object.needs.keys().chain(object.takes.keys()).chain(object.gives.keys());
    object.toggles.iter().chain(traded).chain(cases).map(String::as_str)
}
