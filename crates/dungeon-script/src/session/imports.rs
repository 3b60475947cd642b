//! `import`. Rhai's own resolver aborts on a cycle, takes nested paths from the wrong folder, and
//! does not see a file change.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rhai::{
    AST, Engine, EvalAltResult, FnNamespace, GlobalRuntimeState, Module, ModuleResolver, Position,
    Scope,
};

use super::sources::Sources;
use crate::Script;
use crate::bindings::Outcome;
use crate::bindings::runtime::runtime;
use crate::limits::lock;

thread_local! {
    /// The imports now running, outermost first.
    static OPEN: RefCell<Vec<(PathBuf, String)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Default)]
pub(super) struct Imports {
    pub(super) sources: Arc<Mutex<Sources>>,
    /// A module runs once for all the code now running.
    loaded: Arc<Mutex<HashMap<PathBuf, Arc<Module>>>>,
}

impl Imports {
    /// Lets the next import of each file read it again.
    pub(super) fn forget(&self) {
        lock(&self.loaded).clear();
    }

    /// The module that an `import` at this position gave, if it ran.
    pub(super) fn loaded(&self, path: &str, at: Position, source: &str) -> Option<Arc<Module>> {
        lock(&self.loaded).get(&self.find(path, at, source).ok()?.identity()).cloned()
    }

    fn find(&self, path: &str, at: Position, source: &str) -> Outcome<Script> {
        let importer = lock(&self.sources).importer(at, source);
        let found = Script::find(
            importer.as_ref(),
            path,
            runtime().host.settings.bundled,
            runtime().guard(),
        );
        found.map_err(|error| EvalAltResult::ErrorRuntime(error.to_string().into(), at).into())
    }

    fn load(&self, engine: &Engine, script: &Script, at: Position) -> Outcome<Module> {
        let (id, ast) = lock(&self.sources).compile(engine, script, true);
        let in_module = |error| EvalAltResult::ErrorInModule(id.to_string(), error, at);
        lock(&runtime().running).provenance.add_source(script.text());
        let ast = ast.map_err(in_module)?;
        let mut module = Module::eval_ast_as_new(Scope::new(), &ast, engine).map_err(in_module)?;
        expose_closures(&mut module, &ast);
        Ok(module)
    }
}

/// Lets a closure that leaves its module still be found.
fn expose_closures(module: &mut Module, ast: &AST) {
    for closure in ast.iter_fn_def().filter(|function| is_closure(&function.name)) {
        // Adding the function to some module is the only way to learn its hash.
        let hash = Module::new().set_script_fn(closure.clone());
        #[expect(deprecated, reason = "its replacement serves native functions only")]
        module.update_fn_namespace(hash, FnNamespace::Global);
    }
    module.build_index();
}

/// Such as `a → b → a`, if the script is being imported already.
fn cycle_through(identity: &Path) -> Option<String> {
    OPEN.with_borrow(|open| {
        let first = open.iter().position(|(other, _)| other == identity)?;
        let names = open[first..].iter().chain([&open[first]]).map(|(_, name)| name.as_str());
        Some(names.collect::<Vec<_>>().join(" → "))
    })
}

pub(super) fn is_closure(name: &str) -> bool {
    name.starts_with("anon$")
}

impl ModuleResolver for Imports {
    /// Inside a module's function, the running source is still the caller's.
    fn resolve_raw(
        &self,
        engine: &Engine,
        global: &mut GlobalRuntimeState,
        _: &mut Scope,
        path: &str,
        at: Position,
    ) -> Outcome<Arc<Module>> {
        self.resolve(
            engine,
            global.lib.last().and_then(|lib| lib.id()).or(global.source()),
            path,
            at,
        )
    }

    fn resolve(
        &self,
        engine: &Engine,
        source: Option<&str>,
        path: &str,
        at: Position,
    ) -> Outcome<Arc<Module>> {
        let script = self.find(path, at, source.unwrap_or(""))?;
        let identity = script.identity();
        if let Some(module) = lock(&self.loaded).get(&identity) {
            return Ok(module.clone());
        }
        if let Some(cycle) = cycle_through(&identity) {
            let message = format!("these scripts import each other: {cycle}");
            return Err(EvalAltResult::ErrorRuntime(message.into(), at).into());
        }

        OPEN.with_borrow_mut(|open| open.push((identity.clone(), script.name().to_owned())));
        let module = self.load(engine, &script, at);
        OPEN.with_borrow_mut(Vec::pop);
        let module = Arc::new(module?);
        lock(&self.loaded).insert(identity, module.clone());
        Ok(module)
    }
}
