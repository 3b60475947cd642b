//! A closure carries the functions, the constants and the imports of the moment when it was made.
//! In the shell these can be defined again, and an older closure must then follow them.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock};

use rhai::{
    AST, Dynamic, ImmutableString, Module, Position, Scope, ScriptFuncPayload, Shared, Stmt,
};

use super::sources::SourceId;
use crate::strict::native_node;
use crate::syntax::is_closure;

/// What holds for the line that is now running.
#[derive(Default)]
pub(crate) struct Definitions {
    line: AtomicUsize,
    /// What `global::` names. Every line uses this one table, so old closures see it change.
    constants: Arc<RwLock<BTreeMap<ImmutableString, Dynamic>>>,
    modules: RwLock<BTreeMap<String, Shared<Module>>>,
}

impl Definitions {
    /// Lets `global::` name the constants of earlier lines, and no others.
    pub(crate) fn set_constants(&self, scope: &Scope) {
        let constants = scope.iter_raw().filter(|&(_, is_constant, _)| is_constant);
        let constants = constants.map(|(name, _, value)| (name.into(), value.clone())).collect();
        *self.constants.write().unwrap_or_else(PoisonError::into_inner) = constants;
    }

    pub(crate) fn set_module(&self, alias: &str, module: Shared<Module>) {
        let mut modules = self.modules.write().unwrap_or_else(PoisonError::into_inner);
        modules.insert(alias.to_owned(), module);
    }

    /// Prepares the code of a new line, so that it and its closures use these definitions.
    pub(crate) fn begin_line(self: &Arc<Self>, line: SourceId, code: &AST) -> AST {
        self.line.store(line, Relaxed);
        let mut functions = Module::new();
        for function in code.iter_fn_def() {
            let mut function = Arc::unwrap_or_clone(function.clone());
            if is_closure(&function.name) {
                let ScriptFuncPayload::Statements(body) = &mut function.body;
                body.statements_mut().insert(0, self.catching_up(line));
            }
            functions.set_script_fn(function);
        }
        let statements = [self.sharing_constants()].into_iter().chain(code.statements().to_vec());
        AST::new(statements, functions)
    }

    fn sharing_constants(&self) -> Stmt {
        let constants = self.constants.clone();
        let node = native_node([], Position::NONE, move |context, _| {
            context.global_runtime_state_mut().constants = Some(constants.clone());
            Ok(Dynamic::UNIT)
        });
        Stmt::Expr(node.into())
    }

    /// The first statement of a closure from this line. On a later line, it puts the present
    /// functions and imports over those that the closure carries, until the closure returns.
    fn catching_up(self: &Arc<Self>, own_line: SourceId) -> Stmt {
        let definitions = Arc::downgrade(self);
        let node = native_node([], Position::NONE, move |context, _| {
            let Some(definitions) = definitions.upgrade() else { return Ok(Dynamic::UNIT) };
            if definitions.line.load(Relaxed) != own_line {
                let global = context.global_runtime_state_mut();
                // Rhai starts each line with the session's functions as the first library.
                global.lib.extend(global.lib.first().cloned());
                let modules = definitions.modules.read().unwrap_or_else(PoisonError::into_inner);
                for (alias, module) in modules.iter() {
                    global.push_import(alias, module.clone());
                }
            }
            Ok(Dynamic::UNIT)
        });
        Stmt::Expr(node.into())
    }
}
