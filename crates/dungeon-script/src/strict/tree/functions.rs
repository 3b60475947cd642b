//! Functions and closures as nodes of the tree.
//!
//! Rhai keeps all their bodies in a table beside the statements. Where a closure is written, it
//! leaves only the code that makes a pointer to it and captures its variables.

use std::collections::HashMap;
use std::sync::Arc;

use rhai::{
    CustomExpr, Dynamic, Expr, FnPtr, ImmutableString, Position, ScriptFuncDef, ScriptFuncPayload,
    Stmt,
};

use super::native_node;

/// A function or a closure. It is the state of a custom node whose one input is its body.
pub(in crate::strict) struct Function {
    definition: Arc<ScriptFuncDef>,
    /// How many of the definition's parameters are captured variables. These come first.
    captured: usize,
    /// The code that makes the closure. A named function has none.
    creation: Option<Expr>,
}

impl Function {
    pub(in crate::strict) fn of(expression: &Expr) -> Option<Arc<Self>> {
        let Expr::Custom(node, _) = expression else { return None };
        node.state.read_lock::<Arc<Self>>().map(|function| function.clone())
    }

    /// The function that an expression is, with its body.
    pub(in crate::strict) fn with_body(expression: &mut Expr) -> Option<(Arc<Self>, &mut [Stmt])> {
        let function = Self::of(expression)?;
        let Expr::Custom(node, _) = expression else { return None };
        let Expr::Stmt(body) = &mut node.inputs[0] else { return None };
        Some((function, body.statements_mut()))
    }

    pub(in crate::strict) fn name(&self) -> &ImmutableString {
        &self.definition.name
    }

    pub(in crate::strict) fn is_closure(&self) -> bool {
        self.creation.is_some()
    }

    /// The parameters as they are written.
    pub(in crate::strict) fn parameters(&self) -> &[ImmutableString] {
        &self.definition.params[self.captured..]
    }

    pub(in crate::strict) fn captured(&self) -> &[ImmutableString] {
        &self.definition.params[..self.captured]
    }

    pub(in crate::strict) fn captures(&self, variable: &str) -> bool {
        self.captured().iter().any(|name| name == variable)
    }

    pub(in crate::strict) fn pointer(&self) -> FnPtr {
        self.definition.clone().into()
    }

    pub(super) fn named(definition: &Arc<ScriptFuncDef>) -> Expr {
        Self { definition: definition.clone(), captured: 0, creation: None }.into_node()
    }

    /// If the expression makes a closure, replaces it with a node that holds the closure's body.
    pub(super) fn inline_closure(
        expression: &mut Expr,
        closures: &HashMap<ImmutableString, Arc<ScriptFuncDef>>,
    ) {
        let Some((Expr::DynamicConstant(pointer, _), captured)) = pointer_in(expression) else {
            return;
        };
        let definition = pointer.read_lock::<FnPtr>().and_then(|to| closures.get(to.fn_name()));
        if let Some(definition) = definition {
            let creation = Some(expression.take());
            *expression = Self { definition: definition.clone(), captured, creation }.into_node();
        }
    }

    fn into_node(self) -> Expr {
        let ScriptFuncPayload::Statements(body) = &self.definition.body;
        let at = self.creation.as_ref().map_or(body.position(), Expr::position);
        let node = CustomExpr {
            inputs: [Expr::Stmt(body.clone().into())].into_iter().collect(),
            tokens: Default::default(),
            state: Dynamic::from(Arc::new(self)),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        Expr::Custom(node.into(), at)
    }

    /// If the expression is a function, takes out its definition and leaves what Rhai had there.
    pub(super) fn extract(expression: &mut Expr) -> Option<ScriptFuncDef> {
        let function = Self::of(expression)?;
        let Expr::Custom(node, _) = expression else { return None };
        let Expr::Stmt(body) = node.inputs[0].take() else { return None };
        *expression = function.creation.clone().unwrap_or_default();
        if let Some((pointer, _)) = pointer_in(expression) {
            *pointer = pointer_node(function.pointer(), pointer.position());
        }
        let body = ScriptFuncPayload::Statements(*body);
        Some(ScriptFuncDef { body, ..ScriptFuncDef::clone(&function.definition) })
    }
}

/// The part of a closure's creation that is its pointer, and how many variables it captures.
///
/// A closure that captures any is parsed as `{ share a, b; curry(pointer, a, b) }`.
fn pointer_in(creation: &mut Expr) -> Option<(&mut Expr, usize)> {
    match creation {
        Expr::DynamicConstant(..) => Some((creation, 0)),
        Expr::Stmt(block) => {
            let [Stmt::Share(variables), Stmt::Expr(curry)] = &mut block.statements_mut()[..]
            else {
                return None;
            };
            let Expr::FnCall(curry, _) = &mut **curry else { return None };
            Some((curry.args.first_mut()?, variables.len()))
        }
        _ => None,
    }
}

/// An expression that gives a pointer which carries the file that is running.
///
/// Rhai would attach every file on the call stack, and each call adds them to the stack again. A
/// recursion through a closure would then double its memory at each level.
pub(in crate::strict) fn pointer_node(pointer: FnPtr, at: Position) -> Expr {
    let constant = Expr::DynamicConstant(Dynamic::from(pointer).into(), at);
    native_node([], at, move |context, _| {
        let running = context.global_runtime_state();
        if running.lib.len() == 1 {
            return Ok(constant.get_literal_value(Some(running)).unwrap_or_default());
        }
        let mut own = context.engine().new_global_runtime_state();
        own.lib.extend(running.lib.last().cloned());
        own.constants = running.constants.clone();
        // The newest come first, and hide any others under the same alias.
        for (alias, module) in running.iter_imports_raw() {
            let is_hidden = !alias.is_empty() && own.find_import(alias).is_some();
            let is_repeated =
                own.iter_imports_raw().any(|(a, m)| a == alias && Arc::ptr_eq(m, module));
            if !is_hidden && !is_repeated {
                own.push_import(alias.clone(), module.clone());
            }
        }
        Ok(constant.get_literal_value(Some(&own)).unwrap_or_default())
    })
}
