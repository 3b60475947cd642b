//! The rules that make a script stop where plain Rhai would give a wrong result.
//!
//! Every piece of a user's code, whether a file, a module, a line of the shell or the argument of
//! `eval`, is compiled by [`compile`]:
//!
//! 1. Rhai parses it, without optimising.
//! 2. The syntax tree is put into a regular shape (see [`tree`]).
//! 3. Each of the [`RULES`] goes over the tree. It refuses what it can decide from the text. Where
//!    the answer depends on a value, it replaces the node with one that checks when it runs.
//! 4. The tree is put back into Rhai's shape, and optimised.
//!
//! To add a rule, write a file in `rules/` that opens by stating it, and add it to [`RULES`].

mod built_ins;
mod context;
mod rules;
mod text;
mod tree;
mod violation;

use rhai::{AST, Engine, Module, OptimizationLevel, ParseError, Scope, Stmt};

use self::context::Context;
use self::text::Text;
use self::violation::Checked;

pub(crate) use context::Surroundings;
pub(crate) use rules::comparisons::with_unreachable_cell;
pub(crate) use rules::missing_keys::{as_record, is_record};
pub(crate) use rules::trials::change_in_trial;
pub(crate) use tree::native_node;

type Rule = fn(&mut [Stmt], &Context) -> Checked;

/// The rules that go over the tree, in order. Those that only refuse come first, so that they see
/// the code as it was written. One more, `floor_division`, reads the comments, which no tree has.
const RULES: &[Rule] = &[
    rules::grouping::apply,
    rules::empty_blocks::apply,
    rules::misleading_names::apply,
    rules::trials::apply,
    rules::first_arguments::apply,
    rules::loop_closures::apply,
    rules::unit_results::apply,
    rules::copies::apply,
    rules::captured_receivers::apply,
    rules::own_functions::apply,
    rules::membership::apply,
    rules::missing_keys::apply,
    rules::range_ends::apply,
    rules::slice_ends::apply,
    rules::dict_loops::apply,
    rules::switch_cases::apply,
    rules::comparisons::apply,
    rules::eval::apply,
];

/// Readies an engine for the code that [`compile`] gives. Its own functions come first.
pub(crate) fn install(engine: &mut Engine) {
    let mut overrides = Module::new();
    rules::comparisons::register(&mut overrides);
    rules::misleading_names::register(&mut overrides);
    engine.register_global_module(overrides.into());
    // The optimiser would work out `"12" < 5` before any rule saw it, so it runs after them.
    engine.set_optimization_level(OptimizationLevel::None);
    tree::install(engine);
    built_ins::learn(engine);
}

/// Compiles code under the rules, for an engine that [`install`] has readied.
pub(crate) fn compile(
    engine: &Engine,
    code: &str,
    surroundings: &mut Surroundings,
) -> Result<AST, ParseError> {
    let checked = compile_unoptimised(engine, code, surroundings)?;
    Ok(engine.optimize_ast(&Scope::new(), checked, OptimizationLevel::Simple))
}

fn compile_unoptimised(
    engine: &Engine,
    code: &str,
    surroundings: &mut Surroundings,
) -> Result<AST, ParseError> {
    let text = Text::new(code);
    // This comes before parsing, since such a comment often swallows the `;` of its statement.
    rules::floor_division::check(&text, surroundings)?;

    let mut program = tree::from_rhai(engine.compile(code)?);
    surroundings.add_definitions(&mut program);
    let context = Context { text, surroundings };
    for rule in RULES {
        rule(&mut program, &context)?;
    }
    Ok(tree::to_rhai(program))
}
