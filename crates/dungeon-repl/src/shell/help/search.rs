//! Searches the commands, the functions and the manual for the words of a question.

use std::cmp::Reverse;

use dungeon_core::UnknownName;
use dungeon_script::{Error, Function};

use super::{Help, entry, summary, topics};
use crate::bundled::MANUAL;

/// The most commands, functions or pages that a search lists.
const MOST_RESULTS: usize = 16;

impl Help<'_> {
    /// Lists what mentions all the keywords of a question. If nothing does, it tries each keyword
    /// alone, and lists the results of the first that has any.
    pub(super) fn search(&self, question: &str) -> Result<String, Error> {
        let unknown = UnknownName::new("topic", question, topics());
        let nearest = unknown.nearest().filter(|_| !question.contains(' '));
        let suggestion = nearest.map(|name| format!("; did you mean `{name}`?"));

        let lowercase = question.to_lowercase();
        let keywords = keywords(&lowercase);
        for words in std::iter::once(&keywords[..]).chain(keywords.chunks(1)) {
            let results = self.results(words);
            if !results.is_empty() {
                return Ok(format!(
                    "There is no topic called `{question}`{} These mention `{}`:\n{}",
                    suggestion.as_deref().unwrap_or("."),
                    words.join(" "),
                    results.join("\n")
                ));
            }
        }
        let suggestion = suggestion.unwrap_or_default();
        Err(Error::refused(format!("nothing mentions `{question}`{suggestion}")))
    }

    /// A line for each command, function and page that has all the words.
    fn results(&self, words: &[&str]) -> Vec<String> {
        let mut commands = Vec::new();
        for (usage, about) in self.commands {
            commands.push((score(words, usage, about), entry(usage, about, self.width)));
        }
        let mut functions = Vec::new();
        for function in self.own_functions.iter().chain(Function::all()) {
            let line = entry(function.name(), &summary(function), self.width);
            functions.push((score(words, function.name(), function.doc()), line));
        }
        let mut pages = Vec::new();
        for &(name, text) in MANUAL.iter().filter(|&&(name, _)| name != "functions") {
            let (score, headings) = search_page(words, text);
            let about = format!("page, see: {}", headings.join("; "));
            pages.push((score, entry(name, &about, self.width)));
        }
        [commands, functions, pages].into_iter().flat_map(best_first).collect()
    }
}

/// The lines that have a score above 0, starting with the highest.
fn best_first(mut scored: Vec<(usize, String)>) -> Vec<String> {
    scored.retain(|&(score, _)| score > 0);
    scored.sort_by_key(|&(score, _)| Reverse(score));
    let mut lines: Vec<_> = scored.into_iter().map(|(_, line)| line).collect();
    if lines.len() > MOST_RESULTS {
        let more = lines.len() - MOST_RESULTS;
        lines.truncate(MOST_RESULTS);
        lines.push(format!("  and {more} more"));
    }
    lines
}

/// The words of a question that say what it is about, or else all of them.
fn keywords(question: &str) -> Vec<&str> {
    const FILLERS: &str =
        "a an and are can do does for how i in is it make my of on or the to what with";
    let words = question.split([' ', '?', ',']).filter(|word| !word.is_empty());
    let (fillers, keywords): (Vec<_>, _) =
        words.partition(|word| FILLERS.split(' ').any(|filler| filler == *word));
    if keywords.is_empty() { fillers } else { keywords }
}

/// How often the rarest of the words occurs. A match in the name counts far more than one in the
/// text.
fn score(words: &[&str], name: &str, text: &str) -> usize {
    let text = text.to_lowercase();
    let counts = words.iter().map(|word| {
        let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word);
        occurrences(singular, &text) + 100 * occurrences(singular, name)
    });
    counts.min().unwrap_or(0)
}

/// How many words of a text begin with `word`. So `ice` does not match `choice`.
fn occurrences(word: &str, text: &str) -> usize {
    let begins_word = |&(at, _): &(usize, &str)| !text[..at].ends_with(char::is_alphanumeric);
    text.match_indices(word).filter(begins_word).count()
}

/// A page's score, and the headings of its sections that have all the words.
fn search_page<'a>(words: &[&str], page: &'a str) -> (usize, Vec<&'a str>) {
    let mut total = 0;
    let mut headings = Vec::new();
    for section in page.split("\n## ") {
        let score = score(words, "", section);
        if score > 0 {
            total += score;
            headings.extend(section.trim_start_matches(['#', ' ']).lines().next());
        }
    }
    (total, headings)
}
