//! Adds a parsed value to the drafts, as a grid, a rule or an answer, according to its name.

use serde_json::Value;

use super::literal::{Literal, Node};
use crate::interrupt::InterruptPoll;
use crate::read::cell::A_CELL;
use crate::read::draft::Drafts;
use crate::read::error::{LocatedError, Read};
use crate::read::names::Name;
use crate::read::{Legend, Note, ReadFault, map};
use crate::typography::plain;
use crate::{Cell, GridBuilder};

/// Adds a value to the drafts, under the name that the input gave it.
pub(super) fn add_value(
    drafts: &mut Drafts,
    word: Option<&str>,
    node: Node,
    poll: &mut InterruptPoll,
) -> Read<()> {
    let Node { at, literal } = node;
    let name = word.and_then(Name::of);
    match (name, literal) {
        (Some(Name::Grid(_) | Name::Input), Literal::Scalar(Value::String(text)))
            if text.contains('[') =>
        {
            // A place inside the string would not be one in the file, so faults point at its start.
            let mut inner = Drafts::default();
            super::read(&plain(&text), &mut inner, poll).map_err(|error| error.moved_to(at))?;
            drafts.adopt(at, inner)
        }
        (Some(name @ (Name::Rule(_) | Name::Version | Name::Output | Name::Expected)), literal) => {
            drafts.named(at, name, &plain_value(literal))
        }
        (_, Literal::Grid(grid)) => drafts.grid(at, word, grid),
        (_, Literal::Map(grid)) => {
            drafts.note(Note::StringsAsRows);
            drafts.grid(at, word, grid)
        }
        (_, Literal::Strings(rows)) => map::read(
            &rows.iter().map(|(at, row)| (*at, row.as_str())).collect::<Vec<_>>(),
            word,
            drafts,
            poll,
        ),
        (_, Literal::Row(row)) => {
            let mut grid = GridBuilder::default();
            grid.push_row(&row).map_err(|error| LocatedError::at(at, error))?;
            drafts.grid(at, word, grid.finish()?)
        }
        (Some(Name::Input), Literal::Object(members)) => add_members(drafts, members, poll),
        (_, Literal::Object(members)) => {
            drafts.close()?;
            let before = drafts.count();
            add_members(drafts, members, poll)?;
            if drafts.count() == before {
                return Err(LocatedError::at(at, ReadFault::NoGrid));
            }
            // A page may give the answer after the object, but a later rule is not part of it.
            drafts.seal();
            Ok(())
        }
        (_, Literal::List(items)) => {
            items.into_iter().enumerate().try_for_each(|(index, item)| match &item.literal {
                Literal::Scalar(number @ Value::Number(_)) if index > 0 => {
                    drafts.bare_number(item.at, number)
                }
                Literal::Scalar(other) => {
                    Err(LocatedError::expected(item.at, A_CELL, unquoted(other)))
                }
                _ => add_value(drafts, word, item, poll),
            })
        }
        (Some(name), Literal::Scalar(value)) => drafts.named(at, name, &value),
        (None, Literal::Scalar(value)) => {
            Err(LocatedError::expected(at, "a grid", unquoted(&value)))
        }
    }
}

fn add_members(
    drafts: &mut Drafts,
    mut members: Vec<(usize, String, Node)>,
    poll: &mut InterruptPoll,
) -> Read<()> {
    // A later version may have keys that this one does not know, so it is refused first.
    members.sort_by_key(|(_, key, _)| (Name::of(key) != Some(Name::Version), key != "legend"));
    let is_grid = |key: &str| matches!(Name::of(key), Some(Name::Grid(_) | Name::Input));
    let has_grid = members.iter().any(|(_, key, _)| is_grid(key));
    check_stated_size(&members)?;
    let is_suite = !has_grid && members.iter().any(|(_, _, node)| node.literal.holds_puzzles());
    let mut seen = Vec::new();
    for (at, key, node) in members {
        // These have a meaning only beside a grid in an object.
        let name = match (key.as_str(), &node.literal) {
            ("legend", _) if has_grid => {
                let legend = Legend::parse(&plain_value(node.literal));
                drafts.own_legend = Some(legend.map_err(|error| LocatedError::at(at, error))?);
                continue;
            }
            ("objects", _) if has_grid => Some(Name::Rule("objects")),
            ("message", _) if has_grid => Some(Name::Rule("message")),
            ("name", Literal::Scalar(Value::String(_)))
                if has_grid && !seen.contains(&Name::Rule("name")) =>
            {
                Some(Name::Rule("name"))
            }
            _ => Name::of(&key),
        };
        let holds_grids = !matches!(node.literal, Literal::Scalar(_) | Literal::Row(_));
        match name {
            Some(Name::Prose | Name::Stdout | Name::Remark) if has_grid || !holds_grids => continue,
            Some(Name::Rule(key)) if is_suite => {
                return Err(LocatedError::at(at, ReadFault::SharedRule { key }));
            }
            None if has_grid || !holds_grids => {
                return Err(LocatedError::at(at, Name::unknown(&key)));
            }
            None | Some(Name::Prose | Name::Remark) => {}
            Some(name) => {
                let role =
                    if let Name::Grid(_) = name { Name::Grid(Default::default()) } else { name };
                if seen.contains(&role) {
                    return Err(LocatedError::at(at, ReadFault::Duplicate { key }));
                }
                seen.push(role);
            }
        }
        match name {
            Some(name @ Name::Rule(_)) => {
                drafts.named(node.at, name, &plain_value(node.literal))?
            }
            _ => add_value(drafts, Some(&key), node, poll)?,
        }
    }
    Ok(())
}

/// `rows` and `cols` beside a grid must be true of it. If they are not, it may be a flat list.
fn check_stated_size(members: &[(usize, String, Node)]) -> Read<()> {
    let size = members.iter().find_map(|(_, key, node)| match (Name::of(key)?, &node.literal) {
        (Name::Grid(_), Literal::Grid(grid) | Literal::Map(grid)) => {
            Some((grid.rows(), grid.cols()))
        }
        (Name::Grid(_), Literal::Row(row)) => Some((1, row.len())),
        _ => None,
    });
    let Some((rows, cols)) = size else { return Ok(()) };
    for (at, key, node) in members {
        let found = match key.as_str() {
            "rows" => rows,
            "cols" => cols,
            _ => continue,
        };
        if matches!(&node.literal, Literal::Scalar(stated) if stated.is_number() && *stated != found)
        {
            return Err(LocatedError::at(
                *at,
                ReadFault::WrongSize { key: key.clone(), rows, cols },
            ));
        }
    }
    Ok(())
}

fn plain_value(literal: Literal) -> Value {
    let row = |row: &[Cell]| row.iter().map(|cell| cell.number()).collect::<Value>();
    match literal {
        Literal::Scalar(value) => value,
        Literal::Row(cells) => row(&cells),
        Literal::Grid(grid) | Literal::Map(grid) => grid.iter_rows().map(row).collect(),
        Literal::Strings(strings) => strings.into_iter().map(|(_, text)| text).collect(),
        Literal::List(items) => items.into_iter().map(|item| plain_value(item.literal)).collect(),
        Literal::Object(members) => {
            members.into_iter().map(|(_, key, node)| (key, plain_value(node.literal))).collect()
        }
    }
}

fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
