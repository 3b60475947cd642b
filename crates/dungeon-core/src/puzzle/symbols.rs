//! The characters that stand for objects.

use std::collections::{HashMap, HashSet};

use crate::{Carry, Items, Move, Object, Position, Puzzle};

impl Puzzle {
    /// The symbol of the object on a cell: its own, or else one that suits it and that no
    /// different object has.
    pub fn symbol_at(&self, at: Position) -> Option<char> {
        let index = self.object_index(at)?;
        Some(self.level.as_ref()?.symbols.get_or_init(|| self.choose_symbols())[index])
    }

    /// Whether the doors without a symbol of their own ask for different items.
    fn has_several_locks(&self) -> bool {
        let doors = self.objects().iter().filter(|object| object.is_door());
        let items = doors
            .filter(|door| door.symbol.is_none())
            .flat_map(|door| door.needs.keys().chain(door.takes.keys()));
        items.collect::<HashSet<_>>().len() > 1
    }

    fn choose_symbols(&self) -> Vec<char> {
        let kind = |object: &Object| {
            // Two teleporters that lead to each other are of a kind.
            let is_mutual =
                |to: &Position| self.object_at(*to).is_some_and(|end| end.to == Some(object.at));
            let to = object.to.filter(is_mutual).map(|to| to.min(object.at)).or(object.to);
            Object { at: Position::default(), to, ..object.clone() }.to_json().to_string()
        };
        let own = self.objects().iter().filter_map(|object| object.symbol);
        let (mut taken, mut chosen) =
            (HashSet::<char>::from_iter(own.chain(['S', 'G'])), HashMap::new());
        let kinds = Vec::from_iter(
            self.objects().iter().map(|object| object.symbol.ok_or_else(|| kind(object))),
        );
        let mut spare =
            ('a'..='z').chain('A'..='Z').chain('α'..='ω').chain('б'..='я').chain('Ā'..='ž');
        let has_several_locks = self.has_several_locks();
        // Every kind tries for the symbol that suits it best before any takes its second choice.
        for is_last_round in [false, true] {
            for (object, kind) in self.objects().iter().zip(&kinds) {
                let Some(kind) = kind.as_ref().err().filter(|kind| !chosen.contains_key(kind))
                else {
                    continue;
                };
                let mut wished = wishes(object, has_several_locks)
                    .into_iter()
                    .take(if is_last_round { usize::MAX } else { 1 });
                let mut is_free = |symbol: &char| taken.insert(*symbol);
                let symbol = wished
                    .find(&mut is_free)
                    .or_else(|| is_last_round.then(|| spare.find(is_free))?);
                chosen.extend(symbol.map(|symbol| (kind, symbol)));
            }
        }
        let symbol = |kind: &Result<char, String>| {
            kind.clone().unwrap_or_else(|kind| chosen.get(&kind).copied().unwrap_or('*'))
        };
        kinds.iter().map(symbol).collect()
    }
}

/// The symbols that would suit an object, the best first.
fn wishes(object: &Object, has_several_locks: bool) -> Vec<char> {
    let letters = |items: &Items| {
        String::from_iter(
            items.keys().flat_map(|item| item.chars()).filter(char::is_ascii_alphabetic),
        )
    };
    let one_way = object
        .exits
        .filter(|exits| exits.iter().count() == 1)
        .and_then(|exits| exits.iter().next());
    let wishes = match object {
        Object { to: Some(_), .. } => "TUVWXYZ".to_owned(),
        Object { needs, takes, .. } if object.is_door() => {
            door_symbols(&(letters(needs) + &letters(takes)), has_several_locks)
        }
        Object { gives, .. } if !letters(gives).is_empty() => letters(gives)[..1].to_lowercase(),
        Object { toggles: Some(_), .. } => "/\\!".to_owned(),
        Object { carries: Some(Carry::Onward), .. } => "_~".to_owned(),
        Object { carries: Some(Carry::Toward(by)), .. } => {
            "⇒⇓⇐⇑⇘⇙⇖⇗".chars().skip(*by as usize).take(1).collect()
        }
        Object { becomes: Some(cell), .. } => if cell.is_wall() { "%" } else { "mn" }.to_owned(),
        Object { when, .. } if when.iter().any(|case| case.beats.is_some()) => "^".to_owned(),
        Object { when, .. } if !when.is_empty() => "?=".to_owned(),
        _ => one_way.map_or('*', Move::arrow).to_string(),
    };
    wishes.chars().collect()
}

/// The symbols that would suit a door whose items have these letters.
///
/// A lone kind of door is `D`. Among several kinds, each takes its item's initial. If that is taken,
/// as `G` is by the goal, it becomes `D` or another letter. It never takes a later letter of its item,
/// since the `R` of "green" would be read as red.
fn door_symbols(letters: &str, has_several_locks: bool) -> String {
    let initial = letters.get(..1).unwrap_or("").to_uppercase();
    if has_several_locks { format!("{initial}DEFHJ") } else { format!("D{initial}EFHJ") }
}
