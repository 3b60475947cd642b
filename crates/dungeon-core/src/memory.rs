//! Allocations as large as a grid, which must fail as errors and not abort the process.

/// The system refused a large allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for another {} MiB", bytes.div_ceil(1 << 20))]
pub struct OutOfMemory {
    bytes: usize,
}

/// Makes room in `items` for `more`.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    let bytes = more.max(items.len()).saturating_mul(size_of::<T>());
    items.try_reserve(more).map_err(|_| OutOfMemory { bytes })
}

/// `Vec::with_capacity(len)`, unless there is no room.
pub(crate) fn with_capacity<T>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    Ok(items)
}

/// `vec![value; len]`, unless there is no room.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}
