//! Rhai's sorts cannot order arrays, or integers among floats. They take a closure's float for
//! "equal", and accept an order that contradicts itself.

use std::cmp::Ordering;

use rhai::plugin::*;
use rhai::{Array, FnPtr};

use crate::values::{self, Outcome, convert, fail, poll, runtime};

/// So few items are sorted by insertion, as Rhai does it, with the very same comparisons.
const SHORT: usize = 20;

type IsLess<'a> = &'a dyn Fn(usize, usize) -> Outcome<bool>;

/// A stable merge sort, which ends however wrong the order is.
fn merge_sort(items: &mut [usize], is_less: IsLess<'_>) -> Outcome<()> {
    if items.len() <= SHORT {
        for mut at in 1..items.len() {
            while at > 0 && is_less(items[at], items[at - 1])? {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        return poll();
    }
    let half = items.len() / 2;
    merge_sort(&mut items[..half], is_less)?;
    merge_sort(&mut items[half..], is_less)?;
    let left = items[..half].to_vec();
    let mut right = half;
    for (taken, &item) in left.iter().enumerate() {
        while right < items.len() && is_less(items[right], item)? {
            items[taken + right - half] = items[right];
            right += 1;
        }
        items[taken + right - half] = item;
    }
    Ok(())
}

/// The indices of so many items, in order.
fn ranks(count: usize, is_less: IsLess<'_>) -> Outcome<Vec<usize>> {
    let mut indices: Vec<_> = (0..count).collect();
    merge_sort(&mut indices, is_less).map(|()| indices)
}

fn natural_ranks(array: &Array, first: Ordering) -> Outcome<Vec<usize>> {
    ranks(array.len(), &|a, b| Ok(values::compare(&array[a], &array[b])? == first))
}

/// In the natural order, but with `()` and NaN last, also inside arrays.
pub(crate) fn ranks_with_gaps(keys: &[Dynamic]) -> Outcome<Vec<usize>> {
    fn compare(a: &Dynamic, b: &Dynamic) -> Outcome<Ordering> {
        let is_gap = |value: &Dynamic| value.is_unit() || value.as_float().is_ok_and(f64::is_nan);
        if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
            poll()?;
            let first = a
                .iter()
                .zip(b.iter())
                .map(|(a, b)| compare(a, b))
                .find(|order| !matches!(order, Ok(Ordering::Equal)));
            return first.unwrap_or(Ok(a.len().cmp(&b.len())));
        }
        if is_gap(a) || is_gap(b) { Ok(is_gap(a).cmp(&is_gap(b))) } else { values::compare(a, b) }
    }
    ranks(keys.len(), &|a, b| Ok(compare(&keys[a], &keys[b])?.is_lt()))
}

fn ranks_by(context: &NativeCallContext, array: &Array, comparer: &FnPtr) -> Outcome<Vec<usize>> {
    const WANTED: &str = "the closure to give a number such as a - b, or a bool such as a < b";
    let compare = |a: usize, b: usize| {
        let order = comparer.call_raw(context, None, [array[a].clone(), array[b].clone()])?;
        let number = order
            .as_bool()
            .map(|is_less| if is_less { -1.0 } else { 1.0 })
            .or_else(|_| convert::number(&order));
        number
            .ok()
            .and_then(|number| number.partial_cmp(&0.0))
            .ok_or_else(|| convert::mismatch(WANTED, &order))
    };
    let stream = runtime().stream.borrow().clone();
    let ranks = ranks(array.len(), &|a, b| Ok(compare(a, b)?.is_lt()))?;
    // Scripts shuffle a short array by a random order, which Rhai allows.
    if ranks.len() < 2 || ranks.len() <= SHORT && stream != *runtime().stream.borrow() {
        return Ok(ranks);
    }
    for &[a, b] in ranks.array_windows().chain([&[ranks[0], ranks[ranks.len() - 1]]]) {
        // Two that each come after the other are a tie, as with `if a < b { -1 } else { 1 }`.
        if compare(a, b)?.is_gt() && compare(b, a)?.is_le() {
            let [a, b] = [a, b].map(|index| values::describe(&array[index]));
            return Err(fail(format!(
                "the closure does not define a consistent order: it contradicts itself on {a} and \
                 {b}. Like a - b, it must be negative when its first argument comes first"
            )));
        }
    }
    Ok(ranks)
}

/// The items are moved only once all is known, so an error leaves the array as it was.
fn arrange(array: &mut Array, ranks: Vec<usize>) {
    *array = ranks.into_iter().map(|index| array[index].take()).collect();
}

pub(crate) fn arranged(array: &Array, ranks: Vec<usize>) -> Array {
    ranks.into_iter().map(|index| array[index].clone()).collect()
}

#[export_module]
pub(crate) mod functions {
    #[rhai_fn(return_raw)]
    pub fn sort(array: &mut Array) -> Outcome<()> {
        natural_ranks(array, Ordering::Less).map(|ranks| arrange(array, ranks))
    }

    #[rhai_fn(return_raw)]
    pub fn sort_desc(array: &mut Array) -> Outcome<()> {
        natural_ranks(array, Ordering::Greater).map(|ranks| arrange(array, ranks))
    }

    #[rhai_fn(name = "sort", name = "sort_by", return_raw)]
    pub fn sort_by(context: NativeCallContext, array: &mut Array, comparer: FnPtr) -> Outcome<()> {
        ranks_by(&context, array, &comparer).map(|ranks| arrange(array, ranks))
    }

    #[rhai_fn(return_raw, pure)]
    pub fn order(array: &mut Array) -> Outcome<Array> {
        natural_ranks(array, Ordering::Less).map(|ranks| arranged(array, ranks))
    }

    #[rhai_fn(return_raw, pure)]
    pub fn order_desc(array: &mut Array) -> Outcome<Array> {
        natural_ranks(array, Ordering::Greater).map(|ranks| arranged(array, ranks))
    }

    #[rhai_fn(name = "order", name = "order_by", return_raw, pure)]
    pub fn order_by(
        context: NativeCallContext,
        array: &mut Array,
        comparer: FnPtr,
    ) -> Outcome<Array> {
        ranks_by(&context, array, &comparer).map(|ranks| arranged(array, ranks))
    }
}
