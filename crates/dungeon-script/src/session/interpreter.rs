//! The Rhai engine, with the variables and functions that last between scripts.

use std::collections::HashSet;
use std::sync::Arc;

use dungeon_core::Interrupt;
use rhai::packages::{Package, StandardPackage};
use rhai::{AST, Dynamic, Engine, Expr, Module, Scope, Stmt};

use super::explain::Explainer;
use super::imports::{Imports, is_closure};
use super::reference::Function;
use crate::runtime::{Host, MAX_CALL_DEPTH, lock};
use crate::{Error, Script, bindings};

/// Rhai parses by recursion, which the stack of a script's thread can take this deep.
const MAX_NESTING: usize = 1000;

pub(super) struct Interpreter {
    pub(super) host: Arc<Host>,
    pub(super) engine: Engine,
    pub(super) scope: Scope<'static>,
    /// Every function defined so far, and no statements.
    pub(super) functions: AST,
    imports: Imports,
}

/// What a script came to.
pub(super) struct Evaluated {
    pub(super) value: Dynamic,
    /// Whether a `()` would be an answer, such as "no route", and not just the end of a statement.
    asks_for_value: bool,
}

impl Evaluated {
    pub(super) fn shown(self) -> Option<Dynamic> {
        (self.asks_for_value || !self.value.is_unit()).then_some(self.value)
    }
}

impl Interpreter {
    pub(super) fn new(host: &Arc<Host>) -> Self {
        let imports = Imports::default();
        let mut engine = Engine::new_raw();
        // Left lazy, the library is searched afresh at every call inside a closure.
        let mut library = Module::new();
        StandardPackage::init(&mut library);
        library.register_lazy_functions().build_index();
        let ours = Arc::new(bindings::module());
        engine.register_global_module(library.into()).register_global_module(ours.clone());
        engine.register_static_module("dungeon", ours).set_module_resolver(imports.clone());
        engine.set_default_tag(Dynamic::from(imports.sources.clone()));
        // Threads would fight over the lock on interned strings.
        engine.set_max_strings_interned(0);
        engine.set_max_call_levels(MAX_CALL_DEPTH).set_max_expr_depths(MAX_NESTING, MAX_NESTING);

        let [watcher, printer, debugger] = [(); 3].map(|()| host.clone());
        engine.on_progress(move |_| watcher.guard.should_stop().then_some(Dynamic::UNIT));
        // A failure stops the script through its guard.
        engine.on_print(move |text| printer.print(text).unwrap_or(()));
        engine.on_debug(move |text, _, _| debugger.console.note(text));
        Self { host: host.clone(), engine, scope: Scope::new(), functions: AST::empty(), imports }
    }

    pub(super) fn compiles(&self, code: &str) -> bool {
        self.engine.compile(code).is_ok()
    }

    pub(super) fn execute(&mut self, script: &Script) -> Result<Evaluated, Error> {
        let index = lock(&self.imports.sources).len();
        let code = lock(&self.imports.sources).place(script);
        // Compiling with the scope would fold in constants that a later line may replace.
        let compiled = self.engine.compile(code);
        let leaves_functions = compiled.as_ref().is_ok_and(AST::has_functions);
        let result = compiled.map_err(Into::into).and_then(|ast| self.run(ast));

        let mut sources = lock(&self.imports.sources);
        let result = result.map_err(|error| {
            Explainer { scope: &self.scope, defined: self.defined_functions(), sources: &sources }
                .explain(*error)
        });
        if !leaves_functions {
            sources.release(index);
        }
        result
    }

    fn run(&mut self, ast: AST) -> bindings::Outcome<Evaluated> {
        self.note_hidden_functions(&ast);
        let asks_for_value = ast.statements().last().is_some_and(asks_for_value);
        let imports = named_imports(&ast);
        self.imports.forget();
        self.functions.combine(self.constants_again()?).combine(ast);
        let value = self.engine.eval_ast_with_scope::<Dynamic>(&mut self.scope, &self.functions);
        self.functions.clear_statements();

        // An import would otherwise be gone after its line.
        for (alias, path, at) in imports {
            if let Some(module) = self.imports.loaded(&path, at) {
                self.engine.register_static_module(alias, module);
            }
        }
        self.drop_shadowed_variables();
        Ok(Evaluated { value: value?.flatten(), asks_for_value })
    }

    /// `global::K` sees only the constants that the running script declares, so it
    /// declares them all.
    fn constants_again(&self) -> bindings::Outcome<AST> {
        let constants = self.scope.iter_raw().filter(|&(_, is_constant, _)| is_constant);
        let code: String = constants.map(|(name, ..)| format!("const {name} = {name};")).collect();
        let is_needed = !code.is_empty() && lock(&self.imports.sources).mention("global::");
        Ok(if is_needed { self.engine.compile(code)? } else { AST::empty() })
    }

    fn note_hidden_functions(&self, ast: &AST) {
        for function in ast.iter_functions().filter(|function| !is_closure(function.name)) {
            let name = function.name;
            let mut forms = Function::named(name).into_iter().flat_map(Function::forms);
            if forms.any(|form| form.len() == function.params.len()) {
                self.host.note_once(format_args!(
"your `{name}` hides the built-in one, which is still there as `dungeon::{name}`"
));
            }
        }
    }

    fn drop_shadowed_variables(&mut self) {
        let mut seen = HashSet::new();
        let newest_first = self.scope.iter_raw().filter(|(name, ..)| seen.insert(*name));
        let visible: Vec<(String, bool)> =
            newest_first.map(|(name, is_constant, _)| (name.to_owned(), is_constant)).collect();
        if visible.len() == self.scope.len() {
            return;
        }
        let mut old = std::mem::take(&mut self.scope);
        for (name, is_constant) in visible.into_iter().rev() {
            // Moved, not cloned: a value may be huge, or shared with a closure.
            if is_constant {
                let value = old.remove(&name).unwrap_or_default();
                self.scope.push_constant_dynamic(name, value);
            } else {
                let value = old.get_mut(&name).map(Dynamic::take).unwrap_or_default();
                self.scope.push_dynamic(name, value);
            }
        }
    }

    pub(super) fn defined_functions(&self) -> Vec<Function> {
        let named = self.functions.iter_functions().filter(|function| !is_closure(function.name));
        Function::gather(named.map(|function| Function::defined(function.name, &function.params)))
    }
}

/// The `(alias, path, position)` of each `import "path" as alias` at the top level.
fn named_imports(ast: &AST) -> Vec<(String, String, rhai::Position)> {
    let import = |statement: &Stmt| {
        let Stmt::Import(import, _) = statement else { return None };
        let (Expr::StringConstant(path, at), alias) = &**import else { return None };
        (!alias.is_empty()).then(|| (alias.name.to_string(), path.to_string(), *at))
    };
    ast.statements().iter().filter_map(import).collect()
}

fn asks_for_value(statement: &Stmt) -> bool {
    fn answers(name: &str) -> bool {
        ["min_health", "min_path_sum", "mistaken_answer", "min", "max"].contains(&name)
    }
    fn ends_in_value(expression: &Expr) -> bool {
        match expression {
            Expr::Dot(chain, ..) => ends_in_value(&chain.rhs),
            Expr::Index(chain, flags, _) => {
                flags.contains(rhai::ASTFlags::BREAK) || ends_in_value(&chain.rhs)
            }
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => answers(&call.name),
            Expr::Stmt(_) => false,
            _ => true,
        }
    }
    match statement {
        Stmt::FnCall(call, _) => answers(&call.name),
        Stmt::Expr(expression) => ends_in_value(expression),
        _ => false,
    }
}
