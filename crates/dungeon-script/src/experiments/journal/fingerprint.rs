//! Digests of the code and the values that a sweep's trials depend on.
//!
//! A sweep runs a closure many times, and its journal saves the result of each such trial. A saved
//! result may be reused only while these digests are unchanged.
//!
//! A value is digested by writing a description of it to a hash: its type, and then its contents. A
//! closure is described by its code and the values that it has captured, so the walk can meet
//! cycles. It keeps a stack of the open closures and a list of the containers seen, and writes a
//! back-reference when it meets one again.
//! There are two uses. A named sweep must survive edits to its script, so [`dependencies`] digests
//! just what its closure can reach, piece by piece. There, a value that cannot be inspected is
//! written as the current time, which makes the digest differ on every run, so nothing stale is
//! reused. An unnamed sweep's journal is already tied to its whole script, its arguments and its
//! seed, so [`of_all`] gives one coarser digest as a further check.
//!
//! The bytes that are written are part of the journal's format: changing them makes every saved
//! journal look out of date.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::SystemTime;

use rhai::{Dynamic, FnPtr, NativeCallContext};

use super::Dependencies;
use crate::experiments::table::Table;
use crate::host::inputs::Digest;
use crate::host::lock;
use crate::strict::is_record;
use crate::values::{self, convert, puzzle_in, shared};
use crate::workarounds::closures::constants;
use crate::workarounds::sources::{Reach, code};
use crate::workarounds::state::State;

/// The digest of a value's JSON, if it has any.
pub(crate) fn of_json(value: &Dynamic) -> Option<u64> {
    let mut digest = Digest::default();
    values::write_json(value, 0, &mut digest).ok().map(|()| digest.0)
}

/// A digest of the values in full, with the code and the constants that any closure can reach.
pub(crate) fn of_all<'a>(
    context: &NativeCallContext,
    all: impl Iterator<Item = &'a Dynamic>,
) -> u64 {
    let mut writer = Writer::new(context, false);
    for value in all {
        // What cannot be written has at least its type written.
        let _ = writer.value(value, 0);
    }
    writer.out.0
}

/// Each thing that a closure's results could depend on, apart from what it reads as it runs.
///
/// `common` is the state that all trials share through modules and constants.
pub(crate) fn dependencies(
    context: &NativeCallContext,
    closure: &FnPtr,
    common: &State,
) -> Dependencies {
    let mut all = Writer::new(context, true).dependencies(closure, 0);

    let mut held = Vec::new();
    for variable in &common.variables {
        held.push((format!("the value of `{}`", variable.name), &variable.cell));
    }
    for container in &common.containers {
        held.push(("a module's container".to_owned(), container));
    }
    for (place, (name, value)) in held.into_iter().enumerate() {
        let mut writer = Writer::new(context, true);
        // With its index, two values that trade places change the sum below.
        let _ = write!(writer.out, "{place}").and_then(|()| writer.value(value, 0));
        all.push((name, writer.out.0));
    }

    // Several things can have one name, so their digests are added up.
    let mut dependencies = Dependencies::new();
    for (name, digest) in all {
        let sum = dependencies.entry(name).or_default();
        *sum = sum.wrapping_add(digest);
    }
    dependencies
}

struct Writer<'a> {
    /// Whether this is for a named sweep, where only the code that a closure can reach counts.
    is_named: bool,
    context: &'a NativeCallContext<'a>,
    out: Digest,
    /// The closures being written, one of which may have captured itself. A named sweep records
    /// their identities, to write a back-reference. An unnamed one records only their names, and
    /// stops following a name after a few levels.
    open: Vec<String>,
    /// The containers that have been written, by address, each with its number in that order.
    containers: HashMap<usize, usize>,
}

impl<'a> Writer<'a> {
    fn new(context: &'a NativeCallContext<'a>, is_named: bool) -> Self {
        Self {
            is_named,
            context,
            out: Digest::default(),
            open: Vec::new(),
            containers: HashMap::new(),
        }
    }

    fn dependencies(&mut self, closure: &FnPtr, depth: usize) -> Vec<(String, u64)> {
        // `pieces` has a digest of each part of the code that the closure can reach, and `words`
        // has the names in that code. It can reach a constant only as `global::NAME`.
        let Reach { pieces, parameters, words } =
            lock(&code(self.context).sources).reach(closure.fn_name(), self.context);
        let mut values = Vec::new();
        for (index, value) in closure.iter_curry().enumerate() {
            let name = match parameters.get(index) {
                Some(name) => format!("the value of `{name}`"),
                None => "a curried value".to_owned(),
            };
            values.push((name, value.clone()));
        }
        for (name, value) in constants(self.context) {
            // If the words in the reachable code are unknown, every constant counts.
            let may_be_used = words
                .as_ref()
                .is_none_or(|words| words.contains("global") && words.contains(&*name));
            if may_be_used {
                values.push((format!("the constant `{name}`"), value));
            }
        }

        // Closures can capture each other in a cycle, which is followed only once. An entry without
        // a name is the back-reference.
        let identity = format!(
            "{} {:?}",
            closure.fn_name(),
            closure.iter_curry().map(identity).collect::<Vec<_>>()
        );
        if let Some(place) = self.open.iter().position(|open| *open == identity) {
            return vec![(String::new(), place as u64)];
        }
        self.open.push(identity);
        // Each value gets a digest of its own, so the one in progress is set aside.
        let outer = std::mem::take(&mut self.out);
        let mut dependencies: Vec<_> = pieces.into_iter().collect();
        for (name, value) in values {
            let _ = self.value(&value, depth + 1);
            dependencies.push((name, std::mem::take(&mut self.out).0));
        }
        self.out = outer;
        self.open.pop();
        dependencies
    }

    fn value(&mut self, value: &Dynamic, depth: usize) -> io::Result<()> {
        if depth > 200 || value.is_locked() {
            // What cannot be seen may have changed.
            return write!(self.out, "…{:?}", self.is_named.then(SystemTime::now));
        }
        write!(self.out, "<{}>", self.context.engine().map_type_name(value.type_name()))?;
        // A script can set a value's tag. The strict rules set it on records, for their own use.
        if let Some(tag) =
            value.read_lock::<Dynamic>().map(|inner| inner.tag()).filter(|&tag| tag != 0)
            && !is_record(value)
        {
            write!(self.out, "{tag}")?;
        }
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
        } else if is_foreign(value) {
            // Rhai's iterators, such as a range with a step, show only to a loop.
            match values::stepped_ranges::items(value) {
                Ok(steps) => self.value(&steps.into(), depth + 1)?,
                Err(_) => write!(self.out, "{:?}", self.is_named.then(SystemTime::now))?,
            }
        } else if let Some(address) = values::object(value).and_then(|object| object.address()) {
            self.container(value, address, depth)?;
        } else if let Some(table) = value.read_lock::<Arc<Table>>() {
            write!(self.out, "{:?}", *table)?;
        } else if let Some(json) = of_json(value) {
            write!(self.out, "{json}")?;
            // The JSON of a result, such as a Solution, does not include its puzzle.
            puzzle_in(value).map_or(Ok(()), |puzzle| write!(self.out, "{}", puzzle.json()))?;
        } else {
            // A timestamp prints as its type alone. That is deliberate, since a script that times
            // itself could otherwise never resume.
            write!(self.out, "{}", values::text(value).unwrap_or_default())?;
        }
        write!(self.out, ";")
    }

    /// Writes a container's contents the first time, and only its number after that, which also
    /// ends a cycle.
    fn container(&mut self, value: &Dynamic, address: usize, depth: usize) -> io::Result<()> {
        if let Some(number) = self.containers.get(&address) {
            return write!(self.out, "#{number}");
        }
        self.containers.insert(address, self.containers.len());
        let Some(Ok(call)) = values::object(value).and_then(|object| object.constructor()) else {
            // A container that cannot be read matches no journal, whether it is named or not.
            return write!(self.out, "…{:?}", SystemTime::now());
        };
        write!(self.out, "{}", call.function)?;
        call.default.iter().chain(&call.items).try_for_each(|item| self.value(item, depth + 1))
    }

    fn closure(&mut self, closure: &FnPtr, depth: usize) -> io::Result<()> {
        if self.is_named {
            let dependencies = self.dependencies(closure, depth);
            return dependencies
                .into_iter()
                .try_for_each(|(cause, digest)| write!(self.out, "{cause}{digest}"));
        }
        // The name of a closure differs from run to run.
        let name = if closure.is_anonymous() { "" } else { closure.fn_name() };
        let code = lock(&code(self.context).sources).behind(closure.fn_name());
        write!(self.out, "{name}{code:?}")?;
        // A closure may have captured itself, so the same one is followed only a few levels deep.
        if self.open.iter().filter(|open| *open == closure.fn_name()).count() > 8 {
            return Ok(());
        }
        self.open.push(closure.fn_name().to_owned());
        closure.iter_curry().try_for_each(|captured| self.value(captured, depth + 1))?;
        for (name, value) in
            constants(self.context).filter(|(name, _)| code.contains(&format!("global::{name}")))
        {
            write!(self.out, "{name}")?;
            self.value(&value, depth + 1)?;
        }
        self.open.pop();
        Ok(())
    }
}

/// Tells captured values apart: a shared one by its address (`Ok`), and any other by the digest of
/// its contents (`Err`). Only a shared one can be part of a cycle.
fn identity(value: &Dynamic) -> Result<Option<usize>, u64> {
    if value.is_shared() { Ok(shared::address(value)) } else { Err(of_json(value).unwrap_or(0)) }
}

/// Whether it is of a type that is neither ours nor one of Rhai's plain ones.
fn is_foreign(value: &Dynamic) -> bool {
    let is_variant = value.read_lock::<Dynamic>().is_some_and(|inner| inner.is_variant());
    is_variant && values::object(value).is_none() && convert::range(value).is_none()
}
