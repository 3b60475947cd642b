//! Where Rhai asks a closure yes or no, it takes any other answer, such as the 1 of `|n| n % 2`,
//! for no. These stand-ins refuse it.

use rhai::plugin::*;
use rhai::{Array, FnPtr, INT, Map};

use crate::values::{Outcome, convert};

/// `()` is a no, as from an `if` without an `else`.
pub(crate) fn truth(answer: Dynamic) -> Outcome<bool> {
    let truth = answer.as_bool().or(answer.as_unit().map(|()| false));
    truth.map_err(|_| convert::mismatch("the closure to give true or false", &answer))
}

/// The closure may take the item or have it as `this`, and may take its index too.
fn ask(
    context: &NativeCallContext,
    test: &FnPtr,
    (index, item): (usize, &mut Dynamic),
) -> Outcome<bool> {
    let index = [(index as INT).into()];
    truth(test.call_raw_with_extra_args(
        context.fn_name(),
        context,
        Some(item),
        [],
        index,
        Some(0),
    )?)
}

/// The first index from `start` on at which the closure says `wanted`.
fn first(
    context: &NativeCallContext,
    array: &mut Array,
    test: &FnPtr,
    start: INT,
    wanted: bool,
) -> Outcome<Option<usize>> {
    let start = if start < 0 { (array.len() as INT + start).max(0) } else { start };
    for (index, item) in array.iter_mut().enumerate().skip(start as usize) {
        if ask(context, test, (index, item))? == wanted {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn answers(
    context: &NativeCallContext,
    array: &mut Array,
    test: &FnPtr,
) -> Outcome<impl Iterator<Item = bool> + use<>> {
    let all = array.iter_mut().enumerate().map(|item| ask(context, test, item));
    all.collect::<Outcome<Vec<_>>>().map(Vec::into_iter)
}

fn answers_in_map(
    context: &NativeCallContext,
    map: &mut Map,
    test: &FnPtr,
) -> Outcome<impl Iterator<Item = bool> + use<>> {
    let all = map.iter_mut().map(|(key, item)| {
        truth(test.call_raw_with_extra_args(
            context.fn_name(),
            context,
            Some(item),
            [key.into()],
            [],
            Some(1),
        )?)
    });
    all.collect::<Outcome<Vec<_>>>().map(Vec::into_iter)
}

/// `drain` takes out the items that get a yes, and `retain` the others.
fn is_taken_out(context: &NativeCallContext, answer: Option<bool>) -> bool {
    answer == Some(context.fn_name() == "drain")
}

#[export_module]
pub(crate) mod functions {
    #[rhai_fn(return_raw, pure)]
    pub fn filter(context: NativeCallContext, array: &mut Array, test: FnPtr) -> Outcome<Array> {
        let mut answers = answers(&context, array, &test)?;
        Ok(array.iter().filter(|_| answers.next() == Some(true)).cloned().collect())
    }

    #[rhai_fn(name = "drain", name = "retain", return_raw)]
    pub fn take_out(context: NativeCallContext, array: &mut Array, test: FnPtr) -> Outcome<Array> {
        let mut answers = answers(&context, array, &test)?;
        Ok(array.extract_if(.., |_| is_taken_out(&context, answers.next())).collect())
    }

    #[rhai_fn(name = "filter", return_raw, pure)]
    pub fn filter_map(context: NativeCallContext, map: &mut Map, test: FnPtr) -> Outcome<Map> {
        let mut answers = answers_in_map(&context, map, &test)?;
        Ok(map.clone().into_iter().filter(|_| answers.next() == Some(true)).collect())
    }

    #[rhai_fn(name = "drain", name = "retain", return_raw)]
    pub fn take_out_of_map(context: NativeCallContext, map: &mut Map, test: FnPtr) -> Outcome<Map> {
        let mut answers = answers_in_map(&context, map, &test)?;
        Ok(map.extract_if(.., |_, _| is_taken_out(&context, answers.next())).collect())
    }

    #[rhai_fn(return_raw, pure)]
    pub fn some(context: NativeCallContext, array: &mut Array, test: FnPtr) -> Outcome<bool> {
        Ok(first(&context, array, &test, 0, true)?.is_some())
    }

    #[rhai_fn(return_raw, pure)]
    pub fn all(context: NativeCallContext, array: &mut Array, test: FnPtr) -> Outcome<bool> {
        Ok(first(&context, array, &test, 0, false)?.is_none())
    }

    #[rhai_fn(return_raw, pure)]
    pub fn index_of(context: NativeCallContext, array: &mut Array, test: FnPtr) -> Outcome<INT> {
        index_from(context, array, test, 0)
    }

    #[rhai_fn(name = "index_of", return_raw, pure)]
    pub fn index_from(
        context: NativeCallContext,
        array: &mut Array,
        test: FnPtr,
        start: INT,
    ) -> Outcome<INT> {
        Ok(first(&context, array, &test, start, true)?.map_or(-1, |index| index as INT))
    }

    #[rhai_fn(return_raw, pure)]
    pub fn find(context: NativeCallContext, array: &mut Array, test: FnPtr) -> Outcome<Dynamic> {
        find_from(context, array, test, 0)
    }

    #[rhai_fn(name = "find", return_raw, pure)]
    pub fn find_from(
        context: NativeCallContext,
        array: &mut Array,
        test: FnPtr,
        start: INT,
    ) -> Outcome<Dynamic> {
        Ok(convert::or_unit(
            first(&context, array, &test, start, true)?.map(|index| array[index].clone()),
        ))
    }

    #[rhai_fn(return_raw)]
    pub fn dedup(context: NativeCallContext, array: &mut Array, same: FnPtr) -> Outcome<()> {
        let mut kept = Array::new();
        for item in array.iter() {
            let is_same = |last: &Dynamic| {
                truth(same.call_raw(&context, None, [last.clone(), item.clone()])?)
            };
            if !kept.last().map_or(Ok(false), is_same)? {
                kept.push(item.clone());
            }
        }
        *array = kept;
        Ok(())
    }
}

/// Rhai also takes a function's name in place of a closure.
pub(crate) fn register_by_name(module: &mut Module) {
    let readers = ["map", "filter", "some", "all"].map(|name| (name, true));
    for (name, is_pure) in
        ["sort", "dedup", "drain", "retain"].map(|name| (name, false)).into_iter().chain(readers)
    {
        let call = move |context: NativeCallContext, array: &mut Array, function: &str| {
            let mut function = FnPtr::new(function)?.into();
            let mut items = std::mem::take(array).into();
            let result = context.call_native_fn_raw(name, true, &mut [&mut items, &mut function]);
            *array = items.cast();
            result
        };
        FuncRegistration::new(name).with_purity(is_pure).set_into_module(module, call);
    }
}
