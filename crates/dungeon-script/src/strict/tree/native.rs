//! Nodes that run a Rust closure, by which a rule checks a value while the script runs.
//!
//! They use Rhai's hook for custom syntax, under a key that no script can write. Unlike a call of a
//! native function, such a node needs no search among overloads, and it can look at the variables
//! in scope without copying them.

use std::sync::Arc;

use rhai::{CustomExpr, Dynamic, Engine, EvalContext, Expr, Expression, Position};

use crate::values::Outcome;

const KEY: &str = "$";

type Run = Arc<dyn Fn(&mut EvalContext, &[Expression]) -> Outcome<Dynamic> + Send + Sync>;

pub(in crate::strict) fn install(engine: &mut Engine) {
    let installed = engine.register_custom_syntax_handler(KEY, false, |context, inputs, state| {
        let run = state.read_lock::<Run>().expect("only `native_node` makes nodes with this key");
        run(context, inputs)
    });
    installed.expect("only an engine without a parser refuses a handler");
}

/// An expression whose value is what `run` gives. `run` decides which of the `inputs` to evaluate.
pub(crate) fn native_node(
    inputs: impl IntoIterator<Item = Expr>,
    at: Position,
    run: impl Fn(&mut EvalContext, &[Expression]) -> Outcome<Dynamic> + Send + Sync + 'static,
) -> Expr {
    let run: Run = Arc::new(run);
    let node = CustomExpr {
        inputs: inputs.into_iter().collect(),
        tokens: [KEY.into()].into_iter().collect(),
        state: Dynamic::from(run),
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(node.into(), at)
}
