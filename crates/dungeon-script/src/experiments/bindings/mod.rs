//! The bindings that run a script's closure on every core.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod evolve;
pub(super) mod parallel;
