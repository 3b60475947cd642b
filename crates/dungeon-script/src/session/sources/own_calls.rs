//! Making a module's calls reach its own functions.
//!
//! Rhai remembers what a function's name has meant, for the code of every file. So where two files
//! use one name, each would soon be calling the other's function.

use std::collections::HashSet;
use std::sync::Arc;

use rhai::{
    AST, ASTNode, Engine, Expr, FnAccess, ImmutableString, Module, ParseError, Position, Stmt,
    Token,
};

use super::{LAST_LINE, digest_of_code};

/// Compiles a module so that it calls its functions by second names, which no other file has.
pub(super) fn compile_module(engine: &Engine, code: &str) -> Result<AST, ParseError> {
    let digest = digest_of_code(code);
    let second_name = move |name: &str| format!("{name}_{digest}");
    let calls = own_calls(&engine.compile(code)?);

    let mut renamer = Engine::new_raw();
    renamer.set_max_expr_depths(engine.max_expr_depth(), engine.max_function_expr_depth());
    #[expect(deprecated, reason = "Rhai marks it so for being liable to change")]
    renamer.on_parse_token(move |token, at, _| match token {
        Token::Identifier(name) if calls.contains(&at) => {
            Token::Identifier(Box::new(second_name(&name).into()))
        }
        other => other,
    });
    let ast = renamer.compile(code)?;

    let mut copies = Module::new();
    for function in ast.iter_fn_def() {
        let mut copy = Arc::unwrap_or_clone(function.clone());
        (copy.name, copy.access) = (second_name(&copy.name).into(), FnAccess::Private);
        copies.set_script_fn(copy);
    }
    Ok(ast.merge(&AST::new([], copies)))
}

/// Where the code calls a function that it defines.
fn own_calls(ast: &AST) -> HashSet<Position> {
    let own = ast.iter_functions().filter(|function| function.this_type.is_none());
    let own: HashSet<_> = own.map(|function| (function.name, function.params.len())).collect();
    let mut calls = Vec::new();
    ast.walk(&mut |path| gather_calls(path, &mut calls));
    calls.retain(|(name, arity, at)| {
        own.contains(&(name, *arity)) && at.line().max(at.position()) < Some(LAST_LINE)
    });
    calls.into_iter().map(|(.., at)| at).collect()
}

fn gather_calls(path: &[ASTNode], calls: &mut Vec<(ImmutableString, usize, Position)>) -> bool {
    match path.last() {
        Some(
            ASTNode::Stmt(Stmt::FnCall(call, at))
            | ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at)),
        ) if !call.is_qualified() => calls.push((call.name.clone(), call.args.len(), *at)),
        // Rhai's walk does not enter the value of a `break`.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |path| gather_calls(path, calls));
        }
        _ => {}
    }
    true
}
