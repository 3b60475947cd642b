//! The code that `eval` runs is held to all the rules.
//!
//! Rhai would compile it by itself, so each call of `eval` is replaced with a node that does the
//! same work through [`crate::strict`].

use rhai::{
    Dynamic, EvalAltResult, EvalContext, Expr, ImmutableString, ParseErrorType, Position, Stmt,
    StmtBlock,
};

use crate::strict::context::{Context, Surroundings};
use crate::strict::tree::{native_node, walk_expressions};
use crate::strict::violation::Checked;
use crate::values::Outcome;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        let Expr::FnCall(call, at) = &*expression else { return Ok(()) };
        if call.name != "eval" || call.args.len() != 1 || call.is_qualified() {
            return Ok(());
        }
        let at = *at;
        let surroundings = context.surroundings.clone();
        // The call stays as a second input, which is never run. It tells the optimiser that the
        // block around it may gain variables.
        let inputs = [call.args[0].clone(), expression.take()];
        *expression = native_node(inputs, at, move |context, inputs| {
            let code = context.eval_expression_tree(&inputs[0])?;
            let code = code.into_immutable_string().map_err(|_| not_code(at))?;
            evaluate(context, &code, surroundings.clone()).map_err(|error| {
                let source = context.source().unwrap_or_default().to_owned();
                EvalAltResult::ErrorInFunctionCall("eval".to_owned(), source, error, at).into()
            })
        });
        if let Expr::Custom(node, _) = expression {
            node.scope_may_be_changed = true;
        }
        Ok(())
    })
}

fn not_code(at: Position) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime("`eval` takes a string of code".into(), at).into()
}

fn evaluate(
    context: &mut EvalContext,
    code: &str,
    mut surroundings: Surroundings,
) -> Outcome<Dynamic> {
    let variables = context.scope().iter_raw();
    surroundings.variables = variables.map(|(name, ..)| ImmutableString::from(name)).collect();
    let ast = crate::strict::compile_unoptimised(context.engine(), code, &mut surroundings)?;
    if ast.has_functions() {
        return Err(ParseErrorType::WrongFnDefinition.into());
    }
    let statements = ast.statements().iter().cloned();
    let block = Expr::Stmt(StmtBlock::new(statements, Position::NONE, Position::NONE).into());

    let size_before = (context.scope().len(), context.global_runtime_state().num_imports());
    context.global_runtime_state_mut().level += 1;
    let result = context.eval_expression_tree_raw(&(&block).into(), false);
    context.global_runtime_state_mut().level -= 1;
    // Rhai finds a variable by its distance from the end of the scope, which has now moved.
    if (context.scope().len(), context.global_runtime_state().num_imports()) != size_before {
        context.global_runtime_state_mut().always_search_scope = true;
    }
    result.or_else(|error| match *error {
        EvalAltResult::Return(value, _) => Ok(value),
        _ => Err(error),
    })
}
