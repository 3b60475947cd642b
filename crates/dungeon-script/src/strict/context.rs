//! What the rules know about the code that they check, apart from its tree.

use std::collections::HashSet;

use rhai::{Expr, ImmutableString, Stmt};

use super::text::Text;
use super::tree::{self, Call, Function, Node};

/// What was defined before some code: by the earlier lines of a shell, or around an `eval`.
/// Compiling the code adds its own definitions, for the code after it.
#[derive(Clone, Default)]
pub(crate) struct Surroundings {
    pub(crate) is_module: bool,
    /// The variables that are in scope where the code starts.
    pub(crate) variables: HashSet<ImmutableString>,
    /// The name of each function, with its number of parameters.
    functions: HashSet<(ImmutableString, usize)>,
    /// The keys of maps that may hold a function, and so may be called as methods.
    method_keys: HashSet<ImmutableString>,
    has_imports: bool,
}

impl Surroundings {
    pub(crate) fn of_module() -> Self {
        Self { is_module: true, ..Self::default() }
    }

    pub(super) fn add_definitions(&mut self, program: &mut [Stmt]) {
        tree::for_each_node(program, |node| match node {
            Node::Statement(Stmt::Import(..)) => self.has_imports = true,
            Node::Statement(Stmt::Assignment(assignment)) => {
                if let Some((_, key)) = tree::key_access(&assignment.1.lhs) {
                    self.add_key(key, &assignment.1.rhs);
                }
            }
            Node::Expression(Expr::Map(map, _), _) => {
                for (key, value) in &map.0 {
                    self.add_key(&key.name, value);
                }
            }
            Node::Expression(expression, _) => {
                if let Some(function) = Function::of(expression) {
                    self.functions.insert((function.name().clone(), function.parameters().len()));
                }
            }
            Node::Statement(_) => {}
        });
    }

    fn add_key(&mut self, key: &ImmutableString, value: &Expr) {
        let is_data = value.is_constant() || matches!(value, Expr::Array(..) | Expr::Map(..));
        if !is_data {
            self.method_keys.insert(key.clone());
        }
    }

    pub(super) fn has_function(&self, name: &str, parameters: usize) -> bool {
        self.functions.contains(&(name.into(), parameters))
    }

    pub(super) fn has_method_key(&self, name: &str) -> bool {
        self.method_keys.contains(name)
    }
}

pub(super) struct Context<'a> {
    pub(super) text: Text<'a>,
    pub(super) surroundings: &'a Surroundings,
}

impl<'a> Context<'a> {
    /// Whether a call goes to a built-in function, as far as the user's own definitions tell.
    pub(super) fn is_built_in(&self, call: &Call) -> bool {
        let known = self.surroundings;
        if call.is_qualified() {
            return false;
        }
        let may_be_a_key = call.receiver.is_some() && known.has_method_key(call.name);
        !may_be_a_key && !known.has_function(call.name, call.arguments.len())
    }

    /// Whether a call is built in for certain. An imported module may hand out a map that has a
    /// function under any key.
    pub(super) fn is_surely_built_in(&self, call: &Call) -> bool {
        self.is_built_in(call) && (call.receiver.is_none() || !self.surroundings.has_imports)
    }
}
