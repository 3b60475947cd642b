//! Playing a level: in a script, in the terminal, or on a page.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod job;
mod level;
mod page;
mod terminal;

pub use job::PlayJob;
pub(crate) use page::Playable;
