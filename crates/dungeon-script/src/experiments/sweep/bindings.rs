//! Sweeps.

use std::sync::Arc;

use rhai::plugin::*;
use rhai::{Array, FnPtr, INT, Map};

use super::context::{Context, JournalChoice};
use super::{Sweep, SweepError, Trial};
use crate::Script;
use crate::experiments::bindings::parallel::{ParallelClosure, Worker};
use crate::experiments::journal::{Inputs, Record, fingerprint};
use crate::experiments::table::bindings::data;
use crate::experiments::table::{Datum, Table};
use crate::host::inputs::{Input, Reads};
use crate::host::lock;
use crate::strict::as_record;
use crate::values::{
    self, OrFail, Outcome, Runtime, convert, during, fail, make_room, runtime, within,
};
use crate::workarounds::sources::digest_of_code;
use crate::workarounds::state::State;

/// What a journal compares.
fn inputs(
    context: &NativeCallContext,
    sweep: &Sweep,
    choices: &[(&str, Array)],
    trial: &FnPtr,
) -> Inputs {
    let captured: Vec<_> = trial.iter_curry().map(fingerprint::of_json).collect();
    let params = choices.iter().flat_map(|(_, values)| values);
    let trial = trial.clone().into();
    Inputs {
        json: sweep.digest(captured.iter().map(|digest| digest.unwrap_or(0))),
        whole: fingerprint::of_all(context, params.chain([&trial])),
    }
}

/// The values that a param takes.
fn values_of(name: &str, values: &Dynamic) -> Outcome<Array> {
    let is_range = convert::range(values).is_some() || convert::is_stepped_range(values);
    let choices = if is_range {
        convert::members(values)?
    } else if Sweep::KEYS.contains(&name) && !values.is_array() {
        return Err(fail(format!(
            "`{name}` is an option, which goes in a second map: sweep(params, #{{{name}: …}}, \
                 |t| …)"
        )));
    } else {
        convert::items(values).map_err(|_| {
            convert::mismatch(&format!("`{name}` to be an array or an integer range"), values)
        })?
    };
    if choices.is_empty() { Err(fail(format!("`{name}` has no values"))) } else { Ok(choices) }
}

/// The `t` of one trial.
fn argument(choices: &[(&str, Array)], trial: &Trial<'_>) -> Dynamic {
    let params = choices.iter().enumerate();
    let params = params.map(|(param, (name, values))| (*name, values[trial.choice(param)].clone()));
    as_record(convert::map(params.chain([("trial", (trial.number() as INT).into())])))
}

/// A journal must be able to tell a named sweep's values apart.
fn require_plain(name: &str, values: &Array) -> Outcome<()> {
    let is_plain = |value: &&Dynamic| {
        value.is_int()
            || value.is_bool()
            || value.is_string()
            || value.as_float().is_ok_and(f64::is_finite)
    };
    let wanted = format!(
        "`{name}` to have numbers, bools or strings, as the sweep is named (use them as keys \
         of a map)"
    );
    values
        .iter()
        .find(|value| !is_plain(value))
        .map_or(Ok(()), |other| Err(convert::mismatch(&wanted, other)))
}

/// What a trial returned, as the columns of its row.
fn record(value: &Dynamic) -> Outcome<Record> {
    let datum = |value| data::datum(value).map_err(|error| within("in the result", *error));
    match value.as_map_ref() {
        Ok(map) => map.iter().map(|(key, value)| Ok((key.to_string(), datum(value)?))).collect(),
        Err(_) => Ok(vec![("value".to_owned(), datum(value)?)]),
    }
}

#[export_module]
pub(crate) mod functions {
    /// Runs a closure for every combination of some parameters, and returns the results as a Table.
    /// It uses every core.
    ///
    /// `params` maps each parameter's name to an array or an integer range of its values. The
    /// closure's argument is a map with one value of each parameter, and the number of the `trial`.
    /// It can return a number, a bool, a string, a Grid, a Puzzle, an array or a map of those, or
    /// `()` for a missing value. Each row has the parameters, `trial`, `seed`, and either `value`
    /// or the keys of the returned map.
    ///
    /// | option | meaning |
    /// |---|---|
    /// | `trials` | How many times to run each combination. |
    /// | `journal` | A folder in which finished trials are saved, so that the sweep can resume. |
    /// | `name` | A name under which saved trials are found again after you edit the script. |
    /// | `paired` | In a named sweep, the parameters whose values all get the same random numbers. |
    ///
    /// In a named sweep, the values of a parameter must be distinct numbers, bools or strings. The
    /// values 1 and 1.0 get separate rows, but the same seed.
    ///
    /// ```text
    /// >> seed(1)
    /// >> let t = sweep(#{side: [2, 4]}, #{trials: 2}, |t| min_health(grid(t.side, t.side, -1)));
    /// >> t.column("value")
    /// [4, 4, 8, 8]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sweep(context: NativeCallContext, params: Map, trial: FnPtr) -> Outcome<Arc<Table>> {
        sweep_with(context, params, Map::new(), trial)
    }

    #[rhai_fn(name = "sweep", return_raw)]
    pub fn sweep_with(
        context: NativeCallContext,
        params: Map,
        options: Map,
        trial: FnPtr,
    ) -> Outcome<Arc<Table>> {
        let mut choices = Vec::new();
        let mut columns = Vec::new();
        for (name, values) in &params {
            let values = values_of(name, values)?;
            if options.get("name").is_some_and(|name| !name.is_unit()) {
                require_plain(name, &values)?;
            }
            columns.push((name.to_string(), values.iter().map(data::label).collect()));
            choices.push((name.as_str(), values));
        }
        let sweep = Sweep::new(columns, &values::options(&options)?).or_fail()?;
        make_room::<Datum>(sweep.len().saturating_mul(params.len() + 3))?;

        let runtime_here = runtime();
        let Runtime { host, running, stream, caller, .. } = &*runtime_here;
        let common = State::held_in_common(&context);
        let by_name = sweep.named_journal(|| fingerprint::dependencies(&context, &trial, &common));
        let journal_choice = by_name.or_else(|| {
            let folder = sweep.folder.as_ref()?;
            let running = || lock(running);
            let inputs = inputs(&context, &sweep, &choices, &trial);
            let arguments = running().arguments.to_json();
            Some(JournalChoice::numbered(&mut running().provenance, folder, arguments, inputs))
        });
        let is_recorded = journal_choice.is_some();
        if is_recorded {
            runtime_here.depend_on(Input::Unwatched("another sweep's journal".to_owned()));
        }
        let closure = ParallelClosure::new(&context, &trial, common);
        let prepare = || closure.worker();
        let run = |worker: &mut Worker, this: &Trial<'_>| {
            let call = || worker.call(this.seed(), argument(&choices, this));
            let (value, reads) =
                if is_recorded { runtime().recording(call) } else { (call(), Reads::new()) };
            Ok((record(&value?)?, reads))
        };
        let digest_of = &|input: &Input| {
            // A trial that is taken from the journal does not read it again.
            runtime_here.watch(input);
            let Input::Import(name, folder) = input else { return runtime_here.digest_of(input) };
            let folder = folder.as_ref().map(AsRef::as_ref);
            let script = Script::find(folder, name, host.settings.bundled, &host.guard);
            Some(script.map_or(0, |script| digest_of_code(script.code())))
        };
        let parallelism = closure.parallelism;
        let around = Context {
            host,
            stream: &mut stream.borrow_mut(),
            caller: *caller,
            parallelism,
            digest_of,
        };
        sweep.run(around, journal_choice, prepare, run).map(Arc::new).map_err(|error| match error {
            SweepError::Trial { circumstances, cause } => {
                during(&format!("in the sweep, with {circumstances}"), cause)
            }
            other => fail(other),
        })
    }
}
