//! Digests of all that a sweep's trials depend on, by which a journal knows them for its own.

use std::io::{self, Write};

use rhai::{Dynamic, FnPtr, NativeCallContext};

use super::puzzles::puzzle_in;
use super::runtime::code;
use super::{convert, sweeping, values};
use crate::experiment::Digest;

/// The digest of a value's JSON, which is all that the first release kept of it.
pub(super) fn of_json(value: &Dynamic) -> Option<u64> {
    let mut digest = Digest::default();
    values::write_json(value, 0, &mut digest).ok().map(|()| digest.0)
}

/// A digest of the values in full, with the code and the constants that any closure can reach.
pub(super) fn of_all<'a>(
    context: &NativeCallContext,
    all: impl Iterator<Item = &'a Dynamic>,
) -> u64 {
    let mut writer = Writer { context, out: Digest::default(), open: Vec::new() };
    for value in all {
        // What cannot be written has at least its type written.
        let _ = writer.value(value, 0);
    }
    writer.out.0
}

struct Writer<'a> {
    context: &'a NativeCallContext<'a>,
    out: Digest,
    /// The closures being written, one of which may have captured itself.
    open: Vec<String>,
}

impl Writer<'_> {
    fn value(&mut self, value: &Dynamic, depth: usize) -> io::Result<()> {
        if depth > 200 || value.is_locked() {
            return write!(self.out, "…");
        }
        write!(self.out, "<{}>", self.context.engine().map_type_name(value.type_name()))?;
        if let Ok(items) = value.as_array_ref() {
            items.iter().try_for_each(|item| self.value(item, depth + 1))?;
        } else if let Ok(map) = value.as_map_ref() {
            for (key, item) in map.iter() {
                write!(self.out, "{:?}", key.as_str())?;
                self.value(item, depth + 1)?;
            }
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            self.closure(&closure, depth)?;
        } else if let Ok(float) = value.as_float() {
            write!(self.out, "{float:?}")?;
        } else if convert::is_stepped_range(value) {
            let steps = sweeping::steps_of(self.context.engine(), value).unwrap_or_default();
            self.value(&steps.into(), depth + 1)?;
        } else if let Some(json) = of_json(value) {
            write!(self.out, "{json}")?;
            puzzle_in(value).map_or(Ok(()), |puzzle| write!(self.out, "{}", puzzle.json()))?;
        } else {
            // A timestamp prints as its type alone, so one that times the run changes nothing.
            write!(self.out, "{}", values::text(value).unwrap_or_default())?;
        }
        write!(self.out, ";")
    }

    fn closure(&mut self, closure: &FnPtr, depth: usize) -> io::Result<()> {
        // The name of a closure differs from run to run.
        let name = if closure.is_anonymous() { "" } else { closure.fn_name() };
        let code = code(self.context).behind(closure.fn_name());
        write!(self.out, "{name}{code:?}")?;
        if self.open.iter().filter(|open| *open == closure.fn_name()).count() > 8 {
            return Ok(());
        }
        self.open.push(closure.fn_name().to_owned());
        closure.iter_curry().try_for_each(|captured| self.value(captured, depth + 1))?;
        let constants = self.context.global_runtime_state().constants.as_deref();
        let constants =
            constants.and_then(|all| Some(all.read().ok()?.clone())).unwrap_or_default();
        for (name, value) in
            constants.iter().filter(|(name, _)| code.contains(&format!("global::{name}")))
        {
            write!(self.out, "{name}")?;
            self.value(value, depth + 1)?;
        }
        self.open.pop();
        Ok(())
    }
}
