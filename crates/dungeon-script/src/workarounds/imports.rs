//! Our resolver for `import`. Rhai's own aborts on a cycle, resolves nested paths from the wrong
//! folder, and does not notice that a file has changed.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rhai::{
    AST, ASTFlags, Dynamic, Engine, EvalAltResult, GlobalRuntimeState, Map, Module, ModuleResolver,
    Position, Scope, Stmt,
};

use super::sources::{Origin, SourceId, Sources, digest_of_code};
use super::state::State;
use crate::Script;
use crate::host::inputs::{Input, Reads, digest};
use crate::host::{Caller, lock};
use crate::strict::Surroundings;
use crate::values::{Outcome, runtime};

thread_local! {
    /// The imports now running, outermost first.
    static OPEN: RefCell<Vec<(PathBuf, String)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Default)]
pub(crate) struct Imports {
    pub(crate) sources: Arc<Mutex<Sources>>,
    /// A module is read once for all the code now running.
    files: Arc<Mutex<HashMap<PathBuf, File>>>,
}

#[derive(Clone)]
struct File {
    id: SourceId,
    ast: Arc<AST>,
    /// It also runs once, unless trials could then affect each other through it.
    loaded: Option<Loaded>,
}

#[derive(Clone)]
struct Loaded {
    module: Arc<Module>,
    /// What its top level read, and so what any import of it depends on.
    reads: Reads,
    /// Whether it holds a container, or a closure that has captured a variable.
    has_state: bool,
}

/// The variable through which a module's top level hands over its constants.
const CONSTANTS: &str = "constants_of_this_module";

impl Imports {
    /// Lets the next import of each file read it again.
    pub(crate) fn forget(&self) {
        lock(&self.files).clear();
    }

    /// The module that the main script's `import` at this position gave, if it ran.
    pub(crate) fn loaded(&self, path: &str, at: Position) -> Option<Arc<Module>> {
        let identity = self.find(path, at, "").ok()?.identity();
        Some(lock(&self.files).get(&identity)?.loaded.as_ref()?.module.clone())
    }

    fn find(&self, path: &str, at: Position, source: &str) -> Outcome<Script> {
        let importer = lock(&self.sources).importer(at, source);
        let runtime = runtime();
        let folder = importer.as_ref().and_then(Script::folder);
        let input =
            Input::Import(path.to_owned(), folder.map(|folder| folder.display().to_string()));
        runtime.watch(&input);
        let found = Script::find(folder, path, runtime.host.settings.bundled, runtime.guard());
        runtime.note_reads(|| {
            [(input, Some(found.as_ref().map_or(0, |script| digest_of_code(script.code()))))]
        });
        found.map_err(|error| EvalAltResult::ErrorRuntime(error.to_string().into(), at).into())
    }

    fn file(&self, engine: &Engine, script: &Script) -> Outcome<File> {
        let mut files = lock(&self.files);
        if let Some(file) = files.get(&script.identity()) {
            return Ok(file.clone());
        }
        let (id, ast) = lock(&self.sources).compile(engine, script, &mut Surroundings::of_module());
        lock(&runtime().running).provenance.add_source(script.text());
        let file = File { id, ast: exporting_constants(engine, ast?)?.into(), loaded: None };
        Ok(files.entry(script.identity()).or_insert(file).clone())
    }

    /// Runs its top level, and tells whether that drew on the random stream.
    fn run(&self, engine: &Engine, script: &Script, file: &File) -> Outcome<(Loaded, bool)> {
        let runtime = runtime();
        let constants = Dynamic::UNIT.into_shared();
        let mut scope = Scope::new();
        let stream = runtime.stream.borrow().clone();
        scope.push_dynamic(CONSTANTS, constants.clone());
        let (module, mut reads) =
            runtime.recording(|| Module::eval_ast_as_new(scope, &file.ast, engine));
        let mut module = module?;

        let sources = lock(&self.sources);
        for (name, value) in constants.flatten().try_cast::<Map>().into_iter().flatten() {
            if !module.contains_var(&name) && !State::of(&value, &sources).is_empty() {
                module.set_var(format!("global::{name}"), value);
            }
        }
        let has_state = !State::of_module(&module, &sources).is_empty();

        let drawn = (stream != *runtime.stream.borrow())
            .then(|| runtime.stream.borrow().clone().random().bits());
        // The modules that it imports answer for their own code.
        let data = reads.iter().filter(|(input, _)| !matches!(input, Input::Import(..)));
        let data: Vec<_> =
            data.map(|(input, digest)| (input, digest.ok_or_else(SystemTime::now))).collect();
        module.set_var(
            Origin::KEY,
            Origin { id: file.id, state: digest(&format!("{data:?} {drawn:?}")) },
        );
        module.build_index();
        if drawn.is_some() && runtime.caller != Caller::Trial {
            reads.insert((
                Input::Unwatched(format!("what {} draws at random", script.name())),
                None,
            ));
        }
        Ok((Loaded { module: Arc::new(module), reads, has_state }, drawn.is_some()))
    }

    fn load(&self, engine: &Engine, script: &Script, at: Position) -> Outcome<Loaded> {
        let identity = script.identity();
        let is_trial = runtime().caller == Caller::Trial;
        let in_module = |error| EvalAltResult::ErrorInModule(script.name().to_owned(), error, at);
        let file = self.file(engine, script).map_err(in_module)?;
        if let Some(loaded) = file.loaded.clone().filter(|loaded| !is_trial || !loaded.has_state) {
            return Ok(loaded);
        }
        if let Some(cycle) = cycle_through(&identity) {
            let message = format!("these scripts import each other: {cycle}");
            return Err(EvalAltResult::ErrorRuntime(message.into(), at).into());
        }
        OPEN.with_borrow_mut(|open| open.push((identity.clone(), script.name().to_owned())));
        let result = self.run(engine, script, &file);
        OPEN.with_borrow_mut(Vec::pop);
        let (loaded, has_drawn) = result.map_err(in_module)?;
        if !is_trial || !loaded.has_state && !has_drawn {
            lock(&self.files).insert(identity, File { loaded: Some(loaded.clone()), ..file });
        }
        Ok(loaded)
    }
}

/// Appends a statement that copies the module's constants into [`CONSTANTS`]. Rhai gives no other
/// access to the constants that a module's functions reach through `global::`.
fn exporting_constants(engine: &Engine, ast: AST) -> Outcome<AST> {
    let entry = |statement: &Stmt| match statement {
        Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            Some(format!("{0}: {0},", variable.0.name))
        }
        _ => None,
    };
    let entries: BTreeSet<_> = ast.statements().iter().filter_map(entry).collect();
    let mut merged = ast.merge(
        &engine
            .compile(format!("{CONSTANTS} = #{{{}}};", entries.into_iter().collect::<String>()))?,
    );
    merged.set_source(ast.source().unwrap_or_default());
    Ok(merged)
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
        let Loaded { module, reads, .. } =
            self.load(engine, &self.find(path, at, source.unwrap_or(""))?, at)?;
        runtime().note_reads(|| reads);
        Ok(module)
    }
}
