//! Rhai's shared cells, in which a variable lives once a closure has captured it.

use rhai::Dynamic;

/// Where a cell's value lives, unless a method is running on it.
pub(crate) fn address(cell: &Dynamic) -> Option<usize> {
    let value = cell.read_lock::<Dynamic>()?;
    Some(std::ptr::from_ref(&*value).addr())
}

/// Replaces the value in a cell, for all who share it.
pub(crate) fn update(cell: &Dynamic, new_value: impl FnOnce(Dynamic) -> Dynamic) {
    if let Some(mut value) = cell.clone().write_lock::<Dynamic>() {
        *value = new_value(value.take());
    }
}

/// Makes the value in a cell constant, with all that is inside it.
pub(crate) fn freeze(cell: &Dynamic) {
    update(cell, Dynamic::into_read_only);
}

/// Undoes [`freeze`]. Rhai can do that only by copying the value.
pub(crate) fn thaw(cell: &Dynamic) {
    if cell.is_shared() && cell.is_read_only() {
        update(cell, |constant| constant.clone());
    }
}
