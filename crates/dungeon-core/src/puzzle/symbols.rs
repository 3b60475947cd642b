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

    /// A text that is the same for objects that behave and look alike, wherever they are.
    fn kind_of(&self, object: &Object) -> String {
        // Two teleporters that lead to each other are of one kind.
        let leads_back = |to| self.object_at(to).is_some_and(|end| end.to == Some(object.at));
        let to = object.to.map(|to| if leads_back(to) { to.min(object.at) } else { to });
        Object { at: Position::default(), to, ..object.clone() }.to_json().to_string()
    }

    fn choose_symbols(&self) -> Vec<char> {
        let own_symbols = self.objects().iter().filter_map(|object| object.symbol);
        let mut taken: HashSet<char> = own_symbols.chain(['S', 'G']).collect();
        let mut spare =
            ('a'..='z').chain('A'..='Z').chain('α'..='ω').chain('б'..='я').chain('Ā'..='ž');
        let has_several_locks = self.has_several_locks();
        let unnamed = self.objects().iter().filter(|object| object.symbol.is_none());
        let kinds: Vec<(&Object, String)> =
            unnamed.map(|object| (object, self.kind_of(object))).collect();

        // Every kind tries for its first choice before any takes its second.
        let mut chosen: HashMap<&str, char> = HashMap::new();
        for is_first_round in [true, false] {
            for (object, kind) in &kinds {
                if chosen.contains_key(kind.as_str()) {
                    continue;
                }
                let preferred = preferred_symbols(object, has_several_locks);
                let symbol = if is_first_round {
                    preferred.first().copied().filter(|&symbol| taken.insert(symbol))
                } else {
                    preferred.into_iter().chain(&mut spare).find(|&symbol| taken.insert(symbol))
                };
                if let Some(symbol) = symbol {
                    chosen.insert(kind, symbol);
                }
            }
        }

        let mut symbols = kinds.iter().map(|(_, kind)| chosen.get(kind.as_str()).copied());
        let objects = self.objects().iter();
        objects.map(|object| object.symbol.or_else(|| symbols.next()?).unwrap_or('*')).collect()
    }
}

/// The symbols that would suit an object, the best first.
fn preferred_symbols(object: &Object, has_several_locks: bool) -> Vec<char> {
    let one_way = object
        .exits
        .filter(|exits| exits.iter().count() == 1)
        .and_then(|exits| exits.iter().next());
    let symbols = match object {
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
    symbols.chars().collect()
}

/// The symbols that would suit a door whose items have these letters.
///
/// A lone kind of door is `D`. Among several kinds, each takes its item's initial. If that is
/// taken, as `G` is by the goal, it becomes `D` or another letter. It never takes a later letter of
/// its item, since the `R` of "green" would be read as red.
fn door_symbols(letters: &str, has_several_locks: bool) -> String {
    let initial = letters.get(..1).unwrap_or("").to_uppercase();
    if has_several_locks { format!("{initial}DEFHJ") } else { format!("D{initial}EFHJ") }
}

/// The ASCII letters of the items' names.
fn letters(items: &Items) -> String {
    items.keys().flat_map(|item| item.chars()).filter(char::is_ascii_alphabetic).collect()
}
