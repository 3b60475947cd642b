//! What an object does, in a player's words. A player sees the board, and has no use for positions,
//! the numbers of beats, or the names of rules.

use dungeon_core::{Carry, Case, Cell, Items, Object, Puzzle, counted};

use super::items::ItemRoles;
use crate::render::objects::effect;
use crate::render::wording::{direction, directions};

pub(super) struct Describer<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) roles: &'a ItemRoles<'a>,
    /// Whether the object is named after the item that it gives.
    pub(super) is_pickup: bool,
    pub(super) is_monster: bool,
}

impl Describer<'_> {
    /// The words that follow the object's name, such as "opens if you have the key".
    pub(super) fn describe(&self, object: &Object) -> String {
        let mut facts = Vec::new();
        if !object.when.is_empty() {
            facts.push(self.cases(object));
        }
        if !object.needs.is_empty() {
            facts.push(format!("lets you through {}", self.condition(&object.needs)));
        }
        if !object.takes.is_empty() {
            facts.push(format!("uses up {} to open", self.listed(&object.takes)));
        }
        if !object.gives.is_empty() {
            facts.push(self.gift(&object.gives));
        }
        if let Some(item) = &object.toggles {
            facts.push(self.switching(item));
        }
        if object.to.is_some() {
            facts.push("sends you to the matching mark".to_owned());
        }
        match object.carries {
            Some(Carry::Toward(by)) => facts.push(format!("carries you {}", direction(by))),
            Some(_) => facts.push("you slide across until something stops you".to_owned()),
            None => {}
        }
        if let Some(exits) = object.exits {
            facts.push(format!("you can only leave it going {}", directions(exits.steps())));
        }
        if let Some(cell) = object.becomes {
            facts.push(self.aftermath(cell));
        }
        facts.join("; ")
    }

    fn cases(&self, object: &Object) -> String {
        let mut cases: Vec<String> = object.when.iter().map(|case| self.case(case)).collect();
        let own = self.puzzle.grid()[object.at];
        if own != Cell::ZERO {
            cases.push(format!("otherwise {}", self.effect(own)));
        }
        cases.join(", ")
    }

    fn case(&self, case: &Case) -> String {
        let mut words = vec![self.effect(case.cell)];
        if !case.has.is_empty() {
            words.push(self.condition(&case.has));
        }
        if let Some(beats) = &case.beats {
            let period = self.puzzle.period().unwrap_or(1);
            words.push(format!("on {} in every {period}", counted(beats.len(), "move")));
        }
        if let Some(ways) = case.by {
            words.push(format!("when you enter it going {}", directions(ways)));
        }
        words.join(" ")
    }

    fn effect(&self, cell: Cell) -> String {
        if cell.is_wall() { "blocks the way".to_owned() } else { effect(self.puzzle, cell) }
    }

    /// Such as "if you have the key", or "while the red switch is on".
    fn condition(&self, items: &Items) -> String {
        let mut held = Items::new();
        let mut conditions = Vec::new();
        for (item, &count) in items {
            let role = &self.roles[item.as_str()];
            if role.is_toggled {
                conditions.push(format!("while the {} is on", role.name));
            } else {
                held.insert(item.clone(), count);
            }
        }
        if !held.is_empty() {
            conditions.push(format!("if you have {}", self.listed(&held)));
        }
        conditions.join(" and ")
    }

    /// Such as "the key and 2 × coin".
    fn listed(&self, items: &Items) -> String {
        let phrases = items.iter().map(|(item, &count)| {
            let name = &self.roles[item.as_str()].name;
            if count == 1 { format!("the {name}") } else { format!("{count} × {name}") }
        });
        phrases.collect::<Vec<_>>().join(" and ")
    }

    fn gift(&self, items: &Items) -> String {
        let only = items.iter().next().filter(|&(_, &count)| items.len() == 1 && count == 1);
        let Some((item, _)) = only.filter(|_| self.is_pickup) else {
            return format!("gives you {}", self.listed(items));
        };
        let role = &self.roles[item.as_str()];
        let purpose = match role.most_for_a_door {
            1 => " to open a door",
            2.. => " to help open a door",
            _ if role.affects_monsters => " before you fight",
            _ => "",
        };
        format!("pick it up{purpose}")
    }

    fn switching(&self, item: &str) -> String {
        let has_gates = self.roles[item].has_gates;
        let purpose = if has_gates { ", which opens or shuts the matching gates" } else { "" };
        format!("turns on or off each time you step on it{purpose}")
    }

    fn aftermath(&self, cell: Cell) -> String {
        match cell {
            Cell::ZERO if self.is_monster => "is gone after one fight".to_owned(),
            Cell::ZERO => "is gone after your first visit".to_owned(),
            _ if cell.is_wall() => "turns into a pit once you have stepped on it".to_owned(),
            _ => format!("{} after your first visit", self.effect(cell)),
        }
    }
}
