//! Words to and from the user: "did you mean", quotations, plurals and typed values.

use std::fmt;

use serde_json::Value;

/// A name that is none of those allowed. Its message suggests the nearest one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    known: Vec<String>,
}

impl UnknownName {
    /// `name` is not among the `known` things of a `kind`, such as "rule".
    pub fn new<S: AsRef<str>>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let known = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
        Self { kind, name: name.chars().take(60).collect(), known }
    }

    /// The known name that was most likely meant, if any is close.
    ///
    /// ```
    /// let error = dungeon_core::UnknownName::new("rule", "helth", ["floor", "health"]);
    /// assert_eq!(error.nearest(), Some("health"));
    /// ```
    pub fn nearest(&self) -> Option<&str> {
        let name = self.name.to_lowercase();

        let close = self
            .known
            .iter()
            .filter_map(|known| Some((distance(&name, &known.to_lowercase())?, known)));
        close.min_by_key(|&(edits, _)| edits).map(|(_, known)| known.as_str())
    }
}

/// The edit distance between two names, if one could be a mistyped or shortened form of the other.
fn distance(name: &str, known: &str) -> Option<usize> {
    let edits = strsim::osa_distance(name, known);
    let is_typo = edits <= (name.chars().count() / 3).max(1) && edits < name.len();
    let overlaps =
        name.len().min(known.len()) >= 4 && (known.contains(name) || name.contains(known));
    (is_typo || overlaps).then_some(edits)
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_LIST: usize = 20;
        write!(f, "unknown {} `{}`", self.kind, self.name)?;
        match self.nearest() {
            Some(nearest) => write!(f, "; did you mean `{nearest}`?"),
            None if (1..=LONGEST_LIST).contains(&self.known.len()) => {
                write!(f, "; choose from {}", self.known.join(", "))
            }
            None => Ok(()),
        }
    }
}

/// The one of `choices` that is called `name`.
pub(crate) fn choose<T: Copy>(
    kind: &'static str,
    name: &str,
    choices: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = choices.iter().copied().find(|&choice| name_of(choice) == name);
    found.ok_or_else(|| UnknownName::new(kind, name, choices.iter().map(|&choice| name_of(choice))))
}

/// The start of `text`, short and printable enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let mut short: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// Such as "1 move" or "4 moves".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A value as it is typed after a name or a flag: `7`, `four`, `2,3` or `(2, 3)`.
pub fn typed_value(text: &str) -> Value {
    if let Ok(json) = text.parse() {
        return json;
    }
    let as_list = format!("[{}]", text.trim_matches(['(', ')', '[', ']']));
    as_list.parse().ok().filter(|_| text.contains(',')).unwrap_or(text.into())
}

/// Such as "2 coin, key", or "nothing".
pub fn listed(items: &std::collections::BTreeMap<String, i64>) -> String {
    let one = |(name, &count): (&String, &i64)| {
        if count == 1 { name.clone() } else { format!("{count} {name}") }
    };
    if items.is_empty() {
        "nothing".to_owned()
    } else {
        items.iter().map(one).collect::<Vec<_>>().join(", ")
    }
}
