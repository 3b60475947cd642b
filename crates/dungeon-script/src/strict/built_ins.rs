//! What the built-in methods do to the value that they are called on.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::OnceLock;

use rhai::{Engine, FuncInfo};

/// The methods that change their receiver and also return something. Every other method that
/// changes it returns `()`, which Rhai's metadata shows. A test calls each method to check this.
const CHANGE_AND_RETURN: &[&str] = &["drain", "pop", "remove", "retain", "shift", "split", "take"];

/// All the built-in functions with one name and one number of parameters.
#[derive(Default)]
pub(super) struct Overloads {
    /// The types of receiver on which the function is a method that returns `()`.
    pub(super) unit_receivers: Vec<TypeId>,
    /// Whether any of the overloads returns something else.
    pub(super) may_return_a_value: bool,
}

/// Every engine has the same built-in functions, so they are listed once.
static FUNCTIONS: OnceLock<HashMap<(String, usize), Overloads>> = OnceLock::new();

pub(super) fn learn(engine: &Engine) {
    FUNCTIONS.get_or_init(|| {
        let mut functions: HashMap<_, Overloads> = HashMap::new();
        for (signature, unit_receiver) in engine.collect_fn_metadata(None, describe, true) {
            let overloads = functions.entry(signature).or_default();
            match unit_receiver {
                Some(receiver) => overloads.unit_receivers.push(receiver),
                None => overloads.may_return_a_value = true,
            }
        }
        functions
    });
}

/// A function's name and number of parameters, and its receiver's type if it returns `()`.
fn describe(function: FuncInfo) -> Option<((String, usize), Option<TypeId>)> {
    let metadata = function.metadata;
    if !rhai::is_valid_identifier(&metadata.name) {
        return None;
    }
    let is_method = metadata.params_info.first().is_some_and(|first| first.contains("&mut"));
    let returned = metadata.return_type.replace(' ', "");
    let returns_unit = matches!(&*returned, "" | "()") || returned.ends_with("<()>");
    let unit_receiver = (is_method && returns_unit).then(|| metadata.param_types[0]);
    Some(((metadata.name.to_string(), metadata.num_params), unit_receiver))
}

/// The built-in functions of this name that take so many operands, counting the receiver.
pub(super) fn overloads(name: &str, operands: usize) -> Option<&'static Overloads> {
    FUNCTIONS.get()?.get(&(name.to_owned(), operands))
}

/// Whether a built-in function changes its first operand, for any type of that operand.
pub(super) fn may_change_receiver(name: &str, operands: usize) -> bool {
    overloads(name, operands).is_some_and(|overloads| {
        !overloads.unit_receivers.is_empty() || CHANGE_AND_RETURN.contains(&name)
    })
}

#[cfg(test)]
mod tests {
    use rhai::{Array, Blob, Dynamic, EvalAltResult, FnPtr, ImmutableString, Map, Scope};

    use super::*;

    fn samples() -> Vec<Dynamic> {
        let closure = FnPtr::new("abs").unwrap();
        let ranges = [Dynamic::from(0..1_i64), Dynamic::from(0..=1_i64)];
        let text = ImmutableString::from("a");
        let scalars = [1.into(), 1.0.into(), true.into(), 'a'.into(), text.into(), closure.into()];
        let collections = [Array::new().into(), Map::new().into(), Dynamic::from_blob(Blob::new())];
        scalars.into_iter().chain(collections).chain(ranges).collect()
    }

    /// Whether Rhai refuses to call this method on a constant, if there are samples for its types.
    fn needs_a_variable(engine: &Engine, name: &str, types: &[TypeId]) -> Option<bool> {
        let mut scope = Scope::new();
        let mut operands = Vec::new();
        for (index, &wanted) in types.iter().enumerate() {
            let is_any = wanted == TypeId::of::<Dynamic>();
            let sample =
                samples().into_iter().find(|sample| is_any || sample.type_id() == wanted)?;
            operands.push(format!("x{index}"));
            scope.push_constant_dynamic(format!("x{index}"), sample);
        }
        let (receiver, arguments) = operands.split_first()?;
        let call = engine.compile(format!("{receiver}.{name}({})", arguments.join(", "))).ok()?;
        let error = engine.run_ast_with_scope(&mut scope, &call).err();
        Some(matches!(error.as_deref(), Some(EvalAltResult::ErrorNonPureMethodCallOnConstant(..))))
    }

    #[test]
    fn every_method_that_changes_its_receiver_is_known() {
        let engine = Engine::new();
        learn(&engine);
        let signature = |function: FuncInfo| {
            let is_method = function.metadata.params_info.first()?.contains("&mut");
            is_method
                .then(|| (function.metadata.name.clone(), function.metadata.param_types.clone()))
        };
        let mut changing = engine.collect_fn_metadata(None, signature, true);
        changing.retain(|(name, types)| {
            rhai::is_valid_identifier(name) && needs_a_variable(&engine, name, types) == Some(true)
        });
        assert!(changing.iter().any(|(name, _)| name == "push"));
        changing.retain(|(name, types)| !may_change_receiver(name, types.len()));
        // Rhai also refuses these on a constant if they are given a function's name. Ours do not.
        changing.retain(|(name, _)| name != "map" && name != "filter");
        let unknown: Vec<_> = changing.iter().map(|(name, _)| name.as_str()).collect();
        assert_eq!(unknown, [""; 0]);
    }
}
