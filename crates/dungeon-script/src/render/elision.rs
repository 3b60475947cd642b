//! Shortening a long list by leaving out its middle.

/// The indices to show of a list of `count` items. If there are more than `most`, they are the
/// first and last few, with a `None` for the gap between them.
pub(crate) fn visible(count: usize, most: usize) -> Vec<Option<usize>> {
    if count <= most {
        return (0..count).map(Some).collect();
    }
    let each_end = (most.saturating_sub(1) / 2).max(1);
    let first = (0..each_end).map(Some);
    let last = (count - each_end..count).map(Some);
    first.chain([None]).chain(last).collect()
}

/// The text of each [`visible`] item, with "…" for the gap. The items are read only once, so they
/// need not fit in memory.
pub(crate) fn elided<T>(
    items: impl Iterator<Item = T>,
    count: usize,
    most: usize,
    text: impl Fn(T) -> String,
) -> Vec<String> {
    let mut items = items.enumerate();
    let mut texts = Vec::new();
    for wanted in visible(count, most) {
        let found = wanted.and_then(|wanted| items.find(|(index, _)| *index == wanted));
        texts.push(match found {
            Some((_, item)) => text(item),
            None => "…".to_owned(),
        });
    }
    texts
}
