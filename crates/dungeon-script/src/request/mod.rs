//! What callers ask for in maps of options. Scripts and the command line share this code, so
//! neither has a default or a message of its own.

mod design;
mod options;
mod overrides;

pub(crate) use design::{DESIGN_KEYS, design};
pub(crate) use options::{OptionError, Options, Setting};
pub(crate) use overrides::Overrides;
