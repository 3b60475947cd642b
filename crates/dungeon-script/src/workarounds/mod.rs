//! Everything that works around Rhai. Each file begins by describing the behaviour that it works
//! around.

pub(crate) mod callback;
pub(crate) mod closures;
pub(crate) mod imports;
mod integers;
pub(crate) mod late_binding;
pub(crate) mod predicates;
pub(crate) mod property_cache;
pub(crate) mod rows;
mod safeguards;
mod sequences;
pub(crate) mod sorting;
pub(crate) mod sources;
pub(crate) mod state;

use rhai::{Module, exported_module};

/// The functions that stand in for Rhai's own.
pub(crate) fn stand_ins() -> Module {
    let mut module = exported_module!(safeguards::functions);
    module.combine(exported_module!(sorting::functions));
    module.combine(exported_module!(predicates::functions));
    predicates::register_by_name(&mut module);
    integers::register(&mut module);
    rows::register(&mut module);
    sequences::register(&mut module);
    module
}
