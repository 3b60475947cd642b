//! The containers that algorithms need: `dict`, `set`, `queue` and `heap`.
//!
//! Unlike Rhai's arrays and maps, they are shared: a script's value is a handle, and copying the
//! handle does not copy the contents.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod copying;
mod dict;
mod handle;
mod heap;
mod indexing;
mod queue;
mod set;

use rhai::Module;

use self::handle::Handle;

pub(crate) use handle::begin_trial;

pub(crate) type Dict = Handle<dict::Entries>;
pub(crate) type Set = Handle<set::Members>;
pub(crate) type Queue = Handle<queue::Items>;
pub(crate) type Heap = Handle<heap::BinaryHeap>;

/// Registers what a script writes without a documented function: `d[k]`, `in`, `for` and `len`.
pub(crate) fn register_operators(module: &mut Module) {
    Dict::register(module);
    Set::register(module);
    Queue::register(module);
    Heap::register(module);
    indexing::register(module);
}
