//! What the reader has to say about an input that it accepts.

/// Something that the reader did which the user may like to know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Note {
    #[error("read each character as a cell")]
    Digits,
    #[error(
        "a grid with no negative cell was taken as a dungeon, where such cells only heal; \
         the other problems are safe_walk, min_path_sum and unique_paths"
    )]
    HarmlessDungeon,
    #[error("a grid of 0s and 1s with a health was taken as safe_walk")]
    SafeWalkByHealth,
    #[error("read each string as a row, and each of its characters as a cell")]
    StringsAsRows,
    #[error("skipped `{text}` as {role}")]
    Skipped { text: String, role: &'static str },
    #[error("left out the {side} column, which is empty")]
    EmptyColumn { side: &'static str },
    #[error("skipped more text, from here on")]
    More,
}
