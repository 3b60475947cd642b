//! Rhai remembers what a function's name has meant, for the code of every file. So where two files
//! use one name, each would soon be calling the other's function. This keeps them apart.

use std::collections::HashSet;
use std::sync::Arc;

use rhai::{
    AST, ASTNode, Engine, Expr, FnAccess, ImmutableString, Module, ParseError, Position, Stmt,
    Token,
};

use super::{LAST_LINE, Sources, digest_of_code};
use crate::Script;
use crate::values::runtime;
use crate::workarounds::syntax::{Definition, code_tokens, definitions, edited, is_closure};

/// How the code uses a name. A call has its number of arguments.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Call(usize),
    Method(usize),
    /// Of a variable that is declared.
    Variable,
    /// Of a function, or else of a variable that a closure captures.
    Bare,
}

type Mention = (ImmutableString, Usage, Position);

impl Sources {
    /// It may add spaces to the module's text.
    pub(crate) fn compile_module(
        &self,
        engine: &Engine,
        module: &mut Script,
    ) -> Result<AST, ParseError> {
        let built_in =
            engine.collect_fn_metadata(None, |known| Some(known.metadata.name.clone()), true);
        // A later line of a shell may take any name.
        let is_typed = runtime().is_typed();
        let is_taken = |name: &str| {
            is_typed
                || built_in.iter().any(|known| known == name)
                || self.defining(name).next().is_some()
        };
        let mut ast = with_second_names(engine, module.code(), is_taken)?;

        // A closure is named by its text and its place, which a copied file has too.
        let own = module.identity();
        let is_shared = |name: &str| {
            is_closure(name) && self.defining(name).any(|other| other.script.identity() != own)
        };
        for _ in &self.all {
            if !ast.iter_functions().any(|function| is_shared(function.name)) {
                break;
            }
            *module = module.with_text(with_closures_moved(module.code()));
            ast = with_second_names(engine, module.code(), is_taken)?;
        }
        Ok(ast)
    }
}

/// The code with the body of each closure one column further on.
fn with_closures_moved(code: &str) -> String {
    let tokens = Vec::from_iter(code_tokens(code));
    let bodies = tokens.array_windows().filter(|[bar, _]| ["|", "||"].contains(&bar.text));
    edited(code, bodies.map(|[_, body]| (body.at..body.at, " ".to_owned())))
}

/// Compiles code so that each function whose name `is_taken` is called by a second name, which no
/// other file has.
fn with_second_names(
    engine: &Engine,
    code: &str,
    is_taken: impl Fn(&str) -> bool,
) -> Result<AST, ParseError> {
    let ast = engine.compile(code)?;
    let mut clashing = definitions(code);
    clashing.retain(|function| is_taken(function.name.text));
    let calls = calls_of(&clashing, &ast);
    if calls.is_empty() {
        return Ok(ast);
    }

    let digest = digest_of_code(code);
    let second_name = move |name: &str| format!("{name}_{digest}");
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
    for function in ast.iter_fn_def().filter(|function| is_taken(&function.name)) {
        let mut copy = Arc::unwrap_or_clone(function.clone());
        (copy.name, copy.access) = (second_name(&copy.name).into(), FnAccess::Private);
        copies.set_script_fn(copy);
    }
    Ok(ast.merge(&AST::new([], copies)))
}

/// Where the code means one of these functions.
fn calls_of(functions: &[Definition], ast: &AST) -> HashSet<Position> {
    let mut mentions = Vec::new();
    ast.walk(&mut |path| gather(path, &mut mentions));
    // A closure would try to capture a name that the parser has not seen defined.
    let (mut in_closures, mut closures) = (Vec::new(), ast.clone_functions_only());
    closures
        .retain_functions(|_, _, name, _| is_closure(name))
        .walk(&mut |path| gather(path, &mut in_closures));
    mentions.retain(|mention| mention.1 != Usage::Bare || !in_closures.contains(mention));
    // What a closure captures is among its parameters.
    let is_variable = |name: &str| {
        ast.iter_functions().any(|function| function.params.contains(&name))
            || mentions.iter().any(|(own, usage, _)| own == name && *usage == Usage::Variable)
    };
    let is_meant = |(name, usage, _): &&Mention| {
        // One that states a type for `this` leaves other types to the built-in function.
        let mut namesakes = functions.iter().filter(|function| function.head.trim() == name);
        namesakes.any(|function| match *usage {
            Usage::Call(arity) => function.parameters.len() == arity,
            // A map's own closure of that name comes first, and a wrapper of it has no `this`.
            Usage::Method(arity) => function.parameters.len() == arity && function.uses_this,
            Usage::Bare => !is_variable(function.name.text),
            Usage::Variable => false,
        })
    };
    let places = mentions.iter().filter(is_meant).map(|&(.., at)| at);
    places.filter(|at| at.line().max(at.position()) < Some(LAST_LINE)).collect()
}

fn gather(path: &[ASTNode], mentions: &mut Vec<Mention>) -> bool {
    match path.last() {
        Some(ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)))
            if !call.is_qualified() =>
        {
            mentions.push((call.name.clone(), Usage::Call(call.args.len()), *at));
        }
        Some(ASTNode::Expr(Expr::MethodCall(call, at))) => {
            mentions.push((call.name.clone(), Usage::Method(call.args.len()), *at));
        }
        Some(ASTNode::Expr(Expr::Variable(variable, _, at))) if variable.2.is_empty() => {
            let usage = if variable.0.is_some() { Usage::Variable } else { Usage::Bare };
            mentions.push((variable.1.clone(), usage, *at));
        }
        // Rhai's walk does not enter the value of a `break`.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |path| gather(path, mentions));
        }
        _ => {}
    }
    true
}
