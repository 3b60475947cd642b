//! Chooses the picture, the colour and the name of each object, where its own looks do not say.

use std::collections::BTreeMap;

use dungeon_core::{Carry, Looks, Object, Position, Puzzle};
use serde::Serialize;

use super::descriptions::Describer;
use super::items::{ItemRole, ItemRoles, items_of};

const COLORS: [&str; 6] = ["#e0a100", "#2f7de1", "#d6409f", "#1a9e6c", "#e8590c", "#8e4ec6"];

/// What `rules.js` calls a Tile.
#[derive(Serialize)]
pub(super) struct Tile<'a> {
    /// The name of a picture in `sprites.svg`.
    sprite: &'static str,
    icon: Option<&'a str>,
    color: Option<&'a str>,
    /// Things that belong together share a shape, for players who cannot tell colours apart.
    shape: Option<usize>,
    name: String,
    about: String,
}

/// What an object is to a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Teleporter,
    Switch,
    Gate,
    Door,
    Monster,
    Key,
    Coin,
    Sword,
    Gem,
    Ice,
    Belt,
    CrumblingFloor,
    Spikes,
    Hazard,
    OneWay,
    Potion,
    Trap,
    Ornament,
}

impl Kind {
    fn sprite_and_noun(self) -> (&'static str, &'static str) {
        match self {
            Self::Teleporter => ("portal", "teleporter"),
            Self::Switch => ("switch", "switch"),
            Self::Gate => ("gate", "gate"),
            Self::Door => ("door", "door"),
            Self::Monster => ("monster", "monster"),
            Self::Key => ("key", "key"),
            Self::Coin => ("coin", "coin"),
            Self::Sword => ("sword", "sword"),
            Self::Gem => ("gem", "gem"),
            Self::Ice => ("ice", "ice"),
            Self::Belt => ("belt", "belt"),
            Self::CrumblingFloor => ("cracks", "crumbling floor"),
            Self::Spikes => ("spikes", "spikes"),
            Self::Hazard => ("hazard", "hazard"),
            Self::OneWay => ("", "one-way tile"),
            Self::Potion => ("potion", "potion"),
            Self::Trap => ("trap", "trap"),
            Self::Ornament => ("gem", "ornament"),
        }
    }

    /// Whether it is an item that lies there to be picked up.
    fn is_pickup(self) -> bool {
        matches!(self, Self::Key | Self::Coin | Self::Sword | Self::Gem)
    }

    /// Whether it carries the shape of its item.
    fn is_marked(self) -> bool {
        matches!(self, Self::Door | Self::Gate | Self::Switch | Self::Key | Self::Coin | Self::Gem)
    }
}

pub(super) struct Tiles<'a> {
    puzzle: &'a Puzzle,
    roles: &'a ItemRoles<'a>,
    /// A number for each cell to which a teleporter leads. Two that lead to each other share one.
    landings: BTreeMap<Position, usize>,
}

impl<'a> Tiles<'a> {
    pub(super) fn of(puzzle: &'a Puzzle, roles: &'a ItemRoles<'a>) -> Self {
        let mut landings = BTreeMap::new();
        for object in puzzle.objects() {
            let Some(to) = object.to else { continue };
            let leads_back = puzzle.object_at(to).is_some_and(|end| end.to == Some(object.at));
            let partner = landings.get(&object.at).copied().filter(|_| leads_back);
            let number = partner.unwrap_or(landings.len());
            landings.entry(to).or_insert(number);
        }
        Self { puzzle, roles, landings }
    }

    pub(super) fn tile(&self, object: &'a Object) -> Tile<'a> {
        let first_item = items_of(object).next();
        let kind = self.kind(object, first_item.map(|item| &self.roles[item]));
        let (sprite, noun) = kind.sprite_and_noun();
        let item = first_item.filter(|_| kind.is_marked() || kind.is_pickup());

        let shape = match (object.to, item) {
            (Some(to), _) => Some(self.roles.len() + self.landings[&to]),
            (None, Some(item)) if kind.is_marked() => Some(self.roles[item].number),
            _ => None,
        };
        let color_in_name =
            item.and_then(|item| item.split([' ', '_', '-']).find(|word| Looks::is_color(word)));
        let color_of_shape = shape.map(|shape| COLORS[shape % COLORS.len()]);
        let name = match item {
            Some(item) if kind.is_pickup() || kind == Kind::Switch => self.roles[item].name.clone(),
            Some(item) if self.roles[item].is_toggled || color_in_name == Some(item) => {
                format!("{item} {noun}")
            }
            _ => noun.to_owned(),
        };
        let describer = Describer {
            puzzle: self.puzzle,
            roles: self.roles,
            is_pickup: kind.is_pickup() && object.looks.label.is_none(),
            is_monster: kind == Kind::Monster,
        };
        Tile {
            sprite,
            icon: object.looks.icon.as_deref(),
            color: object.looks.color.as_deref().or(color_in_name).or(color_of_shape),
            shape,
            name: object.looks.label.clone().unwrap_or(name),
            about: describer.describe(object),
        }
    }

    /// `role` is that of the object's first item.
    fn kind(&self, object: &Object, role: Option<&ItemRole>) -> Kind {
        let number = self.puzzle.grid()[object.at].number().unwrap_or(0);
        let gain = if self.puzzle.problem().has_potions() { number } else { -number };
        let cases = &object.when;
        match (object, role) {
            (Object { to: Some(_), .. }, _) => Kind::Teleporter,
            (Object { toggles: Some(_), .. }, _) => Kind::Switch,
            (_, Some(role)) if object.is_door() && role.is_toggled => Kind::Gate,
            _ if object.is_door() => Kind::Door,
            (Object { becomes: Some(cell), .. }, _) if gain < 0 && !cell.is_wall() => Kind::Monster,
            (_, Some(role)) if !object.gives.is_empty() => match role.most_for_a_door {
                1 => Kind::Key,
                2.. => Kind::Coin,
                _ if role.affects_monsters => Kind::Sword,
                _ => Kind::Gem,
            },
            (Object { carries: Some(Carry::Onward), .. }, _) => Kind::Ice,
            (Object { carries: Some(_), .. }, _) => Kind::Belt,
            (Object { becomes: Some(cell), .. }, _) if cell.is_wall() => Kind::CrumblingFloor,
            _ if cases.iter().any(|case| case.cell.is_wall()) => Kind::Gate,
            _ if cases.iter().any(|case| case.beats.is_some()) => Kind::Spikes,
            _ if !cases.is_empty() => Kind::Hazard,
            (Object { exits: Some(_), .. }, _) => Kind::OneWay,
            _ if gain > 0 => Kind::Potion,
            _ if gain < 0 => Kind::Trap,
            _ => Kind::Ornament,
        }
    }
}
