//! Sweeps.

use std::path::Path;
use std::sync::Arc;

use rhai::plugin::*;
use rhai::{Array, Engine, FnPtr, INT, Map};

use serde_json::{Value, json};

use super::closures::isolated;
use super::{OrFail, Outcome, convert, during, fail, make_room, stopped, values};
use crate::experiment::{Datum, Record, Sweep, SweepError, Table, TableError, Trial, digest};
use crate::request::settings;
use crate::runtime::{Stop, runtime};

pub(super) const KEYS: &[&str] = &["trials", "journal"];

fn choices(engine: &Engine, name: &str, values: &Dynamic) -> Outcome<Array> {
    if ["trial", "seed"].contains(&name) {
        return Err(fail(TableError::Clash { name: name.to_owned() }));
    }
    let choices = match convert::range(values) {
        Some(range) => make_room::<[Dynamic; 2]>(range.size_hint().0)
            .map(|()| range.map(Into::into).collect())?,
        // The type of `range(from, to, step)` is private, so only a script can loop over it.
        None if values.type_name().contains("StepRange") => {
            let mut scope = rhai::Scope::new();
            engine.eval_with_scope(
                scope.push("steps", values.clone()),
                "let all = []; for step in steps { all.push(step) } all",
            )?
        }
        None => convert::items(values).map_err(|_| {
            convert::mismatch(&format!("`{name}` to be an array or an integer range"), values)
        })?,
    };
    if choices.is_empty() { Err(fail(format!("`{name}` has no values"))) } else { Ok(choices) }
}

fn record(value: &Dynamic) -> Outcome<Record> {
    let datum = |value| {
        convert::datum(value).ok_or_else(|| {
            convert::mismatch(
                "a trial to give a number, a bool, a string, () or a map of those",
                value,
            )
        })
    };
    match value.as_map_ref() {
        Ok(map) => map.iter().map(|(key, value)| Ok((key.to_string(), datum(value)?))).collect(),
        Err(_) => Ok(vec![("value".to_owned(), datum(value)?)]),
    }
}

#[export_module]
pub(super) mod functions {
    /// Runs `|t|` on every core, for each mix of the params and each trial, and returns a Table.
    ///
    /// `params` maps each name to an array or an integer range, and `t` is a map of one value of
    /// each, and `trial`. The closure returns a number, a bool, a string, `()` for a missing value,
    /// or a map of such. The options are `trials`, and `journal`, a folder that keeps finished
    /// trials. A row holds the params, `trial`, `seed`, and `value` or the closure's keys.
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
        let (options, mut trials, mut folder) = (convert::options(&options)?, 1, None);
        for setting in
            settings("option", &options, KEYS).or_fail()?.filter(|setting| !setting.value.is_null())
        {
            match setting.key {
                "trials" => trials = setting.count().or_fail()?,
                _ => {
                    folder = Some(setting.text().or_fail()?)
                        .filter(|folder| !folder.is_empty())
                        .map(Path::new)
                }
            }
        }
        let choices: Vec<_> = params
            .iter()
            .map(|(name, values)| Ok((name, choices(context.engine(), name, values)?)))
            .collect::<Outcome<_>>()?;
        let column = |(name, values): &(&rhai::Identifier, Array)| {
            (name.to_string(), values.iter().map(convert::datum_or_text).collect())
        };
        let mut sweep = Sweep { params: choices.iter().map(column).collect(), trials, seed: 0 };
        make_room::<Datum>(sweep.len().saturating_mul(choices.len() + 3))?;

        let inputs = || {
            let captured = trial
                .iter_curry()
                .map(|value| values::to_json(value).map_or(0, |json| digest(&json.to_string())));
            let params: Value = sweep
                .params
                .iter()
                .map(|(name, values)| (name, Datum::json_array(values)))
                .collect();
            digest(&json!([params, trials, captured.collect::<Value>()]).to_string())
        };
        let runtime = runtime();
        let (seed, journal) =
            runtime.begin_sweep(folder.map(|folder| (folder, inputs()))).or_fail()?;
        sweep.seed = seed;
        let run = |this: &Trial<'_>| {
            let params = choices
                .iter()
                .enumerate()
                .map(|(param, (name, values))| (name.as_str(), values[this.choice(param)].clone()));
            let t = convert::map(params.chain([("trial", (this.number() as INT).into())]));
            record(&isolated(&trial).call_raw(&context, None, [t])?)
        };
        match sweep.run(journal, runtime.shard(), run) {
            Ok(Some(table)) => Ok(Arc::new(table)),
            Ok(None) => {
                runtime.host.console.note("this shard's share of the sweep is in the journal");
                runtime.guard().stop(Stop::Exit(0));
                Err(stopped())
            }
            Err(SweepError::Trial { circumstances, cause }) => {
                Err(during(&format!("in the sweep, with {circumstances}"), cause))
            }
            Err(other) => Err(fail(other)),
        }
    }
}
