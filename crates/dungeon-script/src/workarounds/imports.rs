//! Rhai's resolver for `import` aborts on a cycle, takes nested paths from the wrong folder, and
//! does not see a file change.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rhai::{
    AST, Engine, EvalAltResult, FnNamespace, GlobalRuntimeState, Module, ModuleResolver, Position,
    Scope,
};

use super::sources::{SourceId, Sources, digest_of_code};
use super::syntax::is_closure;
use crate::Script;
use crate::host::inputs::{Input, Reads, digest};
use crate::host::{Caller, lock};
use crate::values::{Outcome, runtime};

thread_local! {
    /// The imports now running, outermost first.
    static OPEN: RefCell<Vec<(PathBuf, String)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Default)]
pub(crate) struct Imports {
    pub(crate) sources: Arc<Mutex<Sources>>,
    /// A module runs once for all the code now running.
    loaded: Arc<Mutex<HashMap<PathBuf, Loaded>>>,
}

#[derive(Clone)]
struct Loaded {
    module: Arc<Module>,
    id: SourceId,
    /// What its top level read, and so what any import of it depends on.
    reads: Reads,
}

impl Imports {
    /// Lets the next import of each file read it again.
    pub(crate) fn forget(&self) {
        lock(&self.loaded).clear();
    }

    /// The module that the main script's `import` at this position gave, if it ran.
    pub(crate) fn loaded(&self, path: &str, at: Position) -> Option<Arc<Module>> {
        lock(&self.loaded)
            .get(&self.find(path, at, "").ok()?.identity())
            .map(|loaded| loaded.module.clone())
    }

    fn find(&self, path: &str, at: Position, source: &str) -> Outcome<Script> {
        let importer = lock(&self.sources).importer(at, source);
        let (runtime, folder) = (runtime(), importer.as_ref().and_then(Script::folder));
        let input =
            Input::Import(path.to_owned(), folder.map(|folder| folder.display().to_string()));
        runtime.watch(&input);
        let found = Script::find(folder, path, runtime.host.settings.bundled, runtime.guard());
        runtime.note_reads(|| {
            [(input, Some(found.as_ref().map_or(0, |script| digest_of_code(script.code()))))]
        });
        found.map_err(|error| EvalAltResult::ErrorRuntime(error.to_string().into(), at).into())
    }

    fn load(&self, engine: &Engine, script: &Script, at: Position) -> Outcome<Loaded> {
        let (runtime, (id, ast)) = (runtime(), lock(&self.sources).compile(engine, script, true));
        let in_module = |error| EvalAltResult::ErrorInModule(script.name().to_owned(), error, at);
        lock(&runtime.running).provenance.add_source(script.text());
        let (ast, stream) = (ast.map_err(in_module)?, runtime.stream.borrow().clone());
        let (module, mut reads) =
            runtime.recording(|| Module::eval_ast_as_new(Scope::new(), &ast, engine));
        let mut module = module.map_err(in_module)?;
        expose_closures(&mut module, &ast);

        let drawn = (stream != *runtime.stream.borrow())
            .then(|| runtime.stream.borrow().clone().random().bits());
        // The modules that it imports answer for their own code.
        let data = reads.iter().filter(|(input, _)| !matches!(input, Input::Import(..)));
        let data =
            Vec::from_iter(data.map(|(input, digest)| (input, digest.ok_or_else(SystemTime::now))));
        lock(&self.sources).set_state(id, digest(&format!("{data:?} {drawn:?}")));
        reads.extend(
            drawn.map(|_| {
                (Input::Unwatched(format!("what {} draws at random", script.name())), None)
            }),
        );
        Ok(Loaded { module: Arc::new(module), id, reads })
    }

    fn load_once(&self, engine: &Engine, script: &Script, at: Position) -> Outcome<Loaded> {
        let identity = script.identity();
        if let Some(loaded) = lock(&self.loaded).get(&identity) {
            return Ok(loaded.clone());
        }
        if let Some(cycle) = cycle_through(&identity) {
            let message = format!("these scripts import each other: {cycle}");
            return Err(EvalAltResult::ErrorRuntime(message.into(), at).into());
        }
        OPEN.with_borrow_mut(|open| open.push((identity.clone(), script.name().to_owned())));
        let loaded = self.load(engine, script, at);
        OPEN.with_borrow_mut(Vec::pop);
        loaded.inspect(|loaded| drop(lock(&self.loaded).insert(identity, loaded.clone())))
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
        let (source, runtime) = (source.unwrap_or(""), runtime());
        let Loaded { module, id, reads } =
            self.load_once(engine, &self.find(path, at, source)?, at)?;
        runtime.note_reads(|| reads);
        // An import in a trial is among what that trial read. A module's own stays with the module.
        if runtime.caller != Caller::Trial || OPEN.with_borrow(|open| !open.is_empty()) {
            lock(&self.sources).link(at, source, id);
        }
        Ok(module)
    }
}
