//! What each item of a level is for, and so what a player would call it.

use std::collections::BTreeMap;

use dungeon_core::{Looks, Object, Puzzle};

pub(super) type ItemRoles<'a> = BTreeMap<&'a str, ItemRole>;

#[derive(Default)]
pub(super) struct ItemRole {
    /// Such as "key", "red key" or "red switch".
    pub(super) name: String,
    /// Items are numbered in the order in which the level first mentions them.
    pub(super) number: usize,
    /// The largest count of it that any door asks for.
    pub(super) most_for_a_door: i64,
    pub(super) is_toggled: bool,
    /// Whether holding it opens or shuts some cell.
    pub(super) has_gates: bool,
    pub(super) affects_monsters: bool,
}

pub(super) fn item_roles(puzzle: &Puzzle) -> ItemRoles<'_> {
    let mut roles = ItemRoles::new();
    for object in puzzle.objects() {
        for item in items_of(object) {
            let number = roles.len();
            let role = roles.entry(item).or_insert(ItemRole { number, ..ItemRole::default() });
            let asked = object.needs.get(item).max(object.takes.get(item));
            role.most_for_a_door = role.most_for_a_door.max(asked.copied().unwrap_or(0));
            role.is_toggled |= object.toggles.as_deref() == Some(item);
            role.has_gates |= object.needs.contains_key(item)
                || object
                    .when
                    .iter()
                    .any(|case| case.cell.is_wall() && case.has.contains_key(item));
            role.affects_monsters |= object.becomes.is_some()
                && object.when.iter().any(|case| case.has.contains_key(item));
        }
    }
    for (item, role) in &mut roles {
        role.name = name_of(item, role);
    }
    roles
}

fn name_of(item: &str, role: &ItemRole) -> String {
    if role.is_toggled && !item.ends_with("switch") {
        format!("{item} switch")
    } else if role.most_for_a_door == 1 && Looks::is_color(item) {
        format!("{item} key")
    } else {
        item.to_owned()
    }
}

/// The items that an object mentions. The one that it is drawn with comes first.
pub(super) fn items_of(object: &Object) -> impl Iterator<Item = &str> {
    let in_cases = object.when.iter().flat_map(|case| case.has.keys());
    let traded = object.needs.keys().chain(object.takes.keys()).chain(object.gives.keys());
    object.toggles.iter().chain(traded).chain(in_cases).map(String::as_str)
}
