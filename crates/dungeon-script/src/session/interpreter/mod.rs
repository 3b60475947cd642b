//! The Rhai engine, with the variables and functions that last between scripts.

mod modules;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rhai::packages::{Package, StandardPackage};
use rhai::{AST, Dynamic, Engine, Expr, Module, Scope, Stmt};

use super::assist::Variable;
use super::explain::{self, Explainer};
use super::library;
use super::reference::Function;
use crate::host::limits::{MAX_CALL_DEPTH, has_deadline};
use crate::host::script::{ArgumentNames, Arguments};
use crate::host::{Host, lock};
use crate::strict::{self, Surroundings};
use crate::syntax::is_closure;
use crate::values::{self, Outcome, Running, runtime};
use crate::workarounds::imports::Imports;
use crate::workarounds::late_binding::Definitions;
use crate::workarounds::sources::{Code, SourceId};
use crate::{Diagnostic, Error, Script};

/// Rhai parses by recursion, which the stack of a script's thread can take this deep.
const MAX_NESTING: usize = 1000;

pub(super) struct Interpreter {
    pub(super) host: Arc<Host>,
    engine: Engine,
    pub(super) scope: Scope<'static>,
    /// Every function defined so far, and no statements.
    functions: AST,
    imports: Imports,
    /// The imports that have outlasted their lines.
    modules: BTreeMap<String, Arc<Module>>,
    /// What the strict rules know of the earlier lines.
    surroundings: Surroundings,
    definitions: Arc<Definitions>,
}

impl Interpreter {
    pub(super) fn new(host: &Arc<Host>) -> Self {
        let imports = Imports::default();
        let mut engine = Engine::new_raw();
        // Left lazy, the library is searched afresh at every call inside a closure.
        let mut library = Module::new();
        StandardPackage::init(&mut library);
        library.register_lazy_functions().build_index();
        let ours = Arc::new(library::module());
        engine.register_global_module(library.into()).register_global_module(ours.clone());
        strict::install(&mut engine);
        engine.register_static_module("dungeon", ours).set_module_resolver(imports.clone());
        engine.set_default_tag(Dynamic::from(Code {
            sources: imports.sources.clone(),
            explain: explain::caught,
        }));
        // Threads would fight over the lock on interned strings.
        engine.set_max_strings_interned(0);
        engine.set_max_call_levels(MAX_CALL_DEPTH).set_max_expr_depths(MAX_NESTING, MAX_NESTING);

        let watcher = host.clone();
        let printer = host.clone();
        let debugger = host.clone();
        engine.on_progress(move |step| watcher.guard.should_stop_at(step).then(Dynamic::default));
        engine.on_print(move |text| {
            // The debugging lines of a closure that is being checked would come by the thousand.
            if !has_deadline() {
                // A failure stops the script through its guard.
                let _ = printer.print(text);
            } else if let Some(printed) = &mut *runtime().printed.borrow_mut() {
                printed.push(format!("{text}\n").as_bytes());
            }
        });
        engine.on_debug(move |text, _, _| debugger.note(text));
        Self {
            host: host.clone(),
            engine,
            scope: Scope::new(),
            functions: AST::empty(),
            imports,
            modules: BTreeMap::new(),
            surroundings: Surroundings::default(),
            definitions: Arc::default(),
        }
    }

    pub(super) fn compiles(&self, code: &str) -> bool {
        self.engine.compile(code).is_ok()
    }

    /// Readies the runtime for a script, which may have been typed into a shell.
    pub(super) fn begin(&self, script: &Script, arguments: Arguments, is_typed: bool) {
        let mut running = Running { arguments, is_typed, ..Running::default() };
        running.provenance.add_source(script.text());
        *lock(&runtime().running) = running;
    }

    /// Runs a script with its arguments, and tells the user what they may not have meant.
    pub(super) fn run_script(
        &mut self,
        script: &Script,
        arguments: Arguments,
    ) -> Result<(), Error> {
        let mut names = ArgumentNames::default();
        if !arguments.is_empty() {
            names = ArgumentNames::of(script, self.host.settings.bundled, &self.host.guard);
        }
        // A script that does not compile has a more pressing error.
        if !names.has_computed && self.compiles(script.code()) {
            arguments.refuse_unknown(&names)?;
        }

        self.begin(script, arguments, false);
        let result = self.execute(script);
        if matches!(result, Ok(_) | Err(Error::Exit(0))) {
            let arguments = lock(&runtime().running).arguments.clone();
            arguments.refuse_unknown(&names)?;
            for name in arguments.unread() {
                self.host.note(&format!("this run did not need the argument `{name}`"));
            }
        }
        if result?.is_some_and(|value| !value.is_unit())
            && !script.code().trim_end().ends_with([';', '}'])
        {
            self.host.note("a script does not show its last value; print it, or use `dungeon -e`");
        }
        Ok(())
    }

    /// Runs a script, and prints its value whole.
    pub(super) fn evaluate(&mut self, script: &Script) -> Result<(), Error> {
        self.begin(script, Arguments::default(), false);
        self.execute(script)?.map_or(Ok(()), |value| self.show(values::printed(&value)))
    }

    pub(super) fn show(&self, text: Outcome<String>) -> Result<(), Error> {
        let failed = |cause: &dyn std::fmt::Display| Error::Failed(Diagnostic::new(cause));
        let text = text.map_err(|error| match *error {
            rhai::EvalAltResult::ErrorRuntime(message, _) => failed(&message),
            other => failed(&other),
        })?;
        self.host.print(&text).map_err(|cause| failed(&cause))
    }

    /// The script's value, if it has one to show.
    pub(super) fn execute(&mut self, script: &Script) -> Result<Option<Dynamic>, Error> {
        let mut surroundings = self.surroundings.clone();
        surroundings.variables = self.scope.iter_raw().map(|(name, ..)| name.into()).collect();
        let (id, ast) =
            lock(&self.imports.sources).compile(&self.engine, script, &mut surroundings);
        if ast.is_ok() {
            self.surroundings = surroundings;
        }
        ast.and_then(|ast| self.run(ast, id)).map_err(|error| {
            let defined = self.defined_functions();
            let sources = &lock(&self.imports.sources);
            Explainer { scope: &self.scope, defined, sources }.explain(*error, Some(id))
        })
    }

    fn run(&mut self, ast: AST, id: SourceId) -> Outcome<Option<Dynamic>> {
        self.note_hidden_functions(&ast);
        let asks_for_value = ast.statements().last().is_some_and(asks_for_value);
        let imports = named_imports(&ast);
        self.imports.forget();
        let clear = |(alias, ..): &(String, _, _)| {
            (alias.clone(), lock(&self.imports.sources).set_alias(alias, 0..0))
        };
        let earlier: Vec<_> = imports.iter().map(clear).collect();
        // A constant may be large, so none is copied for `global::` until some code uses that.
        if lock(&self.imports.sources).mention("global::") {
            self.definitions.set_constants(&self.scope);
        }
        self.functions.combine(self.definitions.begin_line(id, &ast));
        let value = self.engine.eval_ast_with_scope::<Dynamic>(&mut self.scope, &self.functions);
        self.functions.clear_statements();

        // An import that fails leaves the earlier one in force.
        for (alias, ids) in earlier.into_iter().rev() {
            lock(&self.imports.sources).set_alias(&alias, ids);
        }
        // An import would otherwise be gone after its line.
        let loaded = lock(&self.imports.sources).after(id);
        for (alias, path, at) in imports {
            if let Some(module) = self.imports.loaded(&path, at) {
                lock(&self.imports.sources).set_alias(&alias, loaded.clone());
                self.engine.register_static_module(&alias, module.clone());
                lock(&self.imports.sources).lasting.insert(alias.clone(), module.clone());
                self.definitions.set_module(&alias, module.clone());
                self.modules.insert(alias, module);
            }
        }
        self.drop_shadowed_variables();
        Ok(Some(value?.flatten()).filter(|value| asks_for_value || !value.is_unit()))
    }

    fn note_hidden_functions(&self, ast: &AST) {
        for function in ast.iter_functions().filter(|function| !is_closure(function.name)) {
            let name = function.name;
            let mut forms = Function::named(name).into_iter().flat_map(Function::forms);
            // Any other name may have been the script's before it was ours.
            let is_solver = Function::named(name).is_some_and(|own| own.topic() == "Solving");
            if is_solver && forms.any(|form| form.len() == function.params.len()) {
                let way = format!("which is still there as `dungeon::{name}`");
                self.host.note_once(format_args!("your `{name}` hides the built-in one, {way}"));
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

    /// Oldest first.
    pub(super) fn variables(&self) -> Vec<Variable> {
        let variable = |(name, _, value): (&str, bool, &Dynamic)| Variable {
            name: name.to_owned(),
            summary: values::describe(value),
            properties: library::properties(value),
            methods: library::methods(value),
        };
        let mut variables: Vec<_> = self.scope.iter_raw().map(variable).collect();
        variables.reverse();
        variables
    }

    pub(super) fn defined_functions(&self) -> Vec<Function> {
        let named = self.functions.iter_functions().filter(|function| !is_closure(function.name));
        Function::gather(named.map(|function| Function::defined(function.name, &function)))
    }

    pub(super) fn source_of(&self, function: &str) -> Option<String> {
        let forms = lock(&self.imports.sources).definitions_of(function).join("\n\n");
        (!forms.is_empty()).then_some(forms)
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

/// Whether a `()` would be an answer, such as "no route", and not just the end of a statement.
fn asks_for_value(statement: &Stmt) -> bool {
    fn answers(name: &str) -> bool {
        [
            "min_health",
            "min_path_sum",
            "mistaken_answer",
            "min",
            "max",
            "search",
            "mean",
            "sd",
            "median",
            "quantile",
        ]
        .contains(&name)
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
