//! Equality and order among script values.

use std::cmp::Ordering;

use dungeon_core::{BigCount, Grid, Puzzle};
use rhai::Dynamic;

use super::{Outcome, describe, fail, fail_with_help, object, poll};

/// Whether two values are equal. A grid, a table or a row equals an array of the same cells.
pub(crate) fn equal(a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
    if let Some(order) = order(a, b) {
        return Ok(order.is_eq());
    }
    poll()?;
    let all = |pairs: &mut dyn Iterator<Item = (&Dynamic, &Dynamic)>| {
        pairs.map(|(a, b)| equal(a, b)).find(|same| !matches!(same, Ok(true))).unwrap_or(Ok(true))
    };
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        return Ok(a.len() == b.len() && all(&mut a.iter().zip(b.iter()))?);
    }
    if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        return Ok(a.keys().eq(b.keys()) && all(&mut a.values().zip(b.values()))?);
    }
    let (ours, other) = match (object(a), object(b)) {
        (Some(ours), _) => (ours, b),
        (_, Some(ours)) => (ours, a),
        _ => {
            let text = |value: &Dynamic| value.flatten_clone().to_string();
            return Ok(a.type_name() == b.type_name() && text(a) == text(b));
        }
    };
    if let Some(same) = ours.equals(other) {
        return Ok(same);
    }
    if a.is::<Puzzle>() && is_bare_cells(b) || b.is::<Puzzle>() && is_bare_cells(a) {
        return Err(fail_with_help(
            "a Puzzle has rules, so it cannot be compared with bare cells",
            "to compare its cells, use p.grid",
        ));
    }
    let is_container = |value| object(value).is_some_and(|object| object.address().is_some());
    if is_container(a) || is_container(b) {
        return Ok(false);
    }
    match (other.is_array() || object(other).is_some()).then(|| ours.items()).flatten() {
        Some(items) => equal(&items?.into(), other),
        None => Ok(false),
    }
}

/// Whether it is a Grid or an array of rows.
fn is_bare_cells(value: &Dynamic) -> bool {
    value.is::<Grid>()
        || value.as_array_ref().is_ok_and(|rows| rows.first().is_some_and(Dynamic::is_array))
}

/// The order of two numbers, strings, characters or bools, or of two arrays item by item.
pub(crate) fn compare(a: &Dynamic, b: &Dynamic) -> Outcome<Ordering> {
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        poll()?;
        let mut orders = a.iter().zip(b.iter()).map(|(a, b)| compare(a, b));
        return orders
            .find(|order| !matches!(order, Ok(Ordering::Equal)))
            .unwrap_or(Ok(a.len().cmp(&b.len())));
    }
    let found = order(a, b)
        .or_else(|| Some(a.as_bool().ok()?.cmp(&b.as_bool().ok()?)))
        .or_else(|| (a.is_unit() && b.is_unit()).then_some(Ordering::Equal));
    found.ok_or_else(|| fail(format!("{} cannot be compared with {}", describe(a), describe(b))))
}

fn order(a: &Dynamic, b: &Dynamic) -> Option<Ordering> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        return Some(a.cmp(&b));
    }
    if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        return Some(a.cmp(&b));
    }
    if a.is_char() || b.is_char() {
        let text = |value: &Dynamic| {
            (value.is_char() || value.is_string()).then(|| value.flatten_clone().to_string())
        };
        return Some(text(a)?.cmp(&text(b)?));
    }
    let float =
        |value: &Dynamic| value.as_float().ok().or(value.as_int().ok().map(|int| int as f64));
    match (a.read_lock::<BigCount>(), b.read_lock::<BigCount>()) {
        (Some(a), Some(b)) => Some(a.cmp(&b)),
        (Some(_), None) if b.is_int() => Some(Ordering::Greater),
        (None, Some(_)) if a.is_int() => Some(Ordering::Less),
        (Some(a), None) => a.to_f64().partial_cmp(&float(b)?),
        (None, Some(b)) => float(a)?.partial_cmp(&b.to_f64()),
        (None, None) => float(a)?.partial_cmp(&float(b)?),
    }
}
