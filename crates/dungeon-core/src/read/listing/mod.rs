//! Text that holds its grids in brackets: JSON, source code, a problem page, a test case's
//! arguments.
//!
//! The text is a series of values, each perhaps named. Words between them are skipped, since they
//! are types, keywords or prose. Whatever looks like a rule and is not one is refused.

mod cursor;
mod label;
mod literal;
mod loose_rows;
mod meaning;
mod sections;

pub(super) use sections::is_listing;
use serde_json::Value;

use self::cursor::Cursor;
use self::label::Label;
use self::literal::{Literal, Node, Parser};
use self::loose_rows::LooseRows;
use super::decode::UNDECODED;
use super::draft::Drafts;
use super::error::{LocatedError, Read};
use super::names::{self, Name, has_word};
use super::{Doubt, Note, ReadFault};
use crate::interrupt::InterruptPoll;
use crate::words::excerpt;

const PLAIN: &str = "a plain value, with no arithmetic";

pub(super) fn read(text: &str, drafts: &mut Drafts, poll: &mut InterruptPoll) -> Read<()> {
    let cursor = Cursor { text, at: sections::end_of_preamble(text) };
    refuse_rows_in_comments(cursor, drafts)?;
    let has_key = ["\"legend\"", "'legend'", "legend:"].iter().any(|key| text.contains(key));
    let parser =
        Parser { cursor, poll, square_lists: 0, may_have_legend: has_key || drafts.has_legend() };
    Listing { parser, drafts, label: None, rows: None, has_words: false }.read()
}

/// A row that begins with a wall, as in MATLAB's form, cannot be told from a comment.
fn refuse_rows_in_comments(from: Cursor<'_>, drafts: &mut Drafts) -> Read<()> {
    let line_starts = memchr::memchr_iter(b'\n', from.rest().as_bytes()).map(|end| end + 1);
    for start in [0].into_iter().chain(line_starts) {
        let mut cursor = Cursor { at: from.at + start, ..from };
        cursor.take_while(|c| c == ' ' || c == '\t');
        let text = cursor.line_ahead();
        if cursor.at_comment() && !has_word(text) && text.contains(|c: char| c.is_ascii_digit()) {
            let role = "a comment";
            let is_row = text
                .split_whitespace()
                .all(|field| super::cell::looks_like_cell(field.trim_end_matches([',', ';', ']'])));
            if is_row {
                drafts.doubt(cursor.at, Doubt::Unreadable { text: excerpt(text), role })?;
            }
            drafts.note_at(cursor.at, Note::Skipped { text: excerpt(text), role });
        }
    }
    Ok(())
}

struct Listing<'a, 'p> {
    parser: Parser<'a, 'p>,
    drafts: &'a mut Drafts,
    label: Option<Label<'a>>,
    rows: Option<LooseRows<'a>>,
    /// Whether this line has had a word that no value has used.
    has_words: bool,
}

impl<'a> Listing<'a, '_> {
    fn read(mut self) -> Read<()> {
        loop {
            self.parser.poll.advance(16)?;
            if self.parser.cursor.skip_blanks() {
                self.has_words = false;
                self.label.take_if(|label| !label.awaits_value());
            }
            let cursor = &mut self.parser.cursor;
            match cursor.peek() {
                None => return self.end_rows(),
                Some('[' | '{' | '(') => self.bracket()?,
                _ if cursor.at_number() => self.scalar()?,
                Some('"' | '\'') if self.label.is_some_and(Label::takes_text) => self.scalar()?,
                _ if cursor.at_word() => self.word()?,
                Some(sign @ ('=' | ':')) => {
                    cursor.bump();
                    if let Some(label) = &mut self.label {
                        label.sign = Some(sign);
                    }
                }
                Some(']') => return Err(self.parser.unexpected(self.parser.cursor.at, "a grid")),
                Some('-') if label::is_negation(*cursor) => {
                    return Err(LocatedError::expected(cursor.at, PLAIN, '-'));
                }
                // The lost bytes could be a minus sign.
                Some(UNDECODED) if self.label.is_some_and(Label::awaits_value) => {
                    return Err(LocatedError::at(cursor.at, ReadFault::Undecodable));
                }
                Some(UNDECODED) => {
                    self.has_words = true;
                    cursor.bump();
                }
                Some(_) => cursor.bump(),
            }
        }
    }

    fn word(&mut self) -> Read<()> {
        let at = self.parser.cursor.at;
        let mut ahead = self.parser.cursor;
        let word = leading_label(ahead.word());
        let is_last = ends_clause(ahead.line_ahead());
        if self.label.is_some_and(|label| label.takes_word(word, is_last)) {
            return self.scalar();
        }
        if is_last {
            self.refuse_mistyped_rule(ahead)?;
        }
        self.end_rows()?;
        self.has_words = true;
        let cursor = &mut self.parser.cursor;
        cursor.at += word.len();

        match (Name::of(word), self.label) {
            (Some(Name::Prose), _) => {
                let prose = &cursor.rest()[..sections::end_of_prose(cursor.rest())];
                if let Some(at) = prose.find("[[") {
                    let grid = prose[at..].lines().next().unwrap_or("");
                    let note =
                        Note::Skipped { text: excerpt(grid), role: "part of an explanation" };
                    self.drafts.note_at(cursor.at + at, note);
                }
                cursor.at += prose.len();
                self.label = None;
            }
            (Some(Name::Stdout), _)
                if cursor.line_ahead().trim_end_matches([':', ' ', '*']).is_empty() =>
            {
                cursor.at += sections::end_of_stdout(cursor.rest());
                self.label = None;
            }
            (None | Some(Name::Remark), Some(label))
                if label.survives_word(cursor.line_ahead()) => {}
            // `Expected output` is one label.
            (Some(Name::Output), Some(Label { name: Some(Name::Expected), .. })) => {}
            (_, Some(label)) if label.awaits_rule() => {
                return Err(LocatedError::expected(at, "a value", word));
            }
            (name, _) => {
                if name == Some(Name::Input) {
                    self.drafts.begin_input()?;
                }
                self.label = Some(Label { word, at, name, sign: None });
            }
        }
        Ok(())
    }

    fn scalar(&mut self) -> Read<()> {
        let at = self.parser.cursor.at;
        if self.is_inside_type() || self.is_numbering() {
            self.parser.cursor.number();
            return Ok(());
        }
        self.end_rows()?;
        let node = self.value()?;
        let Literal::Scalar(value) = &node.literal else {
            return Err(self.parser.unexpected(at, "a value"));
        };
        match self.label.take() {
            None if !self.has_words => self.drafts.bare_number(at, value),
            Some(Label { name: Some(Name::Remark | Name::Input), .. }) => Ok(()),
            Some(label)
                if label.name.is_some() && (label.sign.is_some() || !label.names_grid()) =>
            {
                self.has_words = false;
                meaning::add_value(self.drafts, Some(label.word), node, self.parser.poll)
            }
            Some(Label { word, at, sign: Some(sign), .. })
                if sign == '=' || Name::unknown(word).nearest().is_some() =>
            {
                Err(LocatedError::at(at, Name::unknown(word)))
            }
            label => {
                let from = label.map_or(at, |label| label.at);
                self.skip_number(from)
            }
        }
    }

    /// Skips the number that was just read, with the text from byte `from`, unless it may be a
    /// rule.
    fn skip_number(&mut self, from: usize) -> Read<()> {
        let cursor = self.parser.cursor;
        let text = excerpt(&cursor.text[from..cursor.at]);
        if ends_clause(cursor.line_ahead()) {
            self.refuse_mistyped_rule(cursor)?;
            // Before the first grid it is a title, such as `Homework 3`.
            if self.drafts.count() > 0 {
                return Err(LocatedError::at(from, ReadFault::NoSuchRule { text }));
            }
        }
        self.drafts.note_at(from, Note::Skipped { text, role: "text" });
        Ok(())
    }

    /// Refuses the clause that ends at `end`, if it is a rule with a typo in it.
    fn refuse_mistyped_rule(&self, end: Cursor<'_>) -> Read<()> {
        let clause = end.line_behind().rsplit([',', ';', ']']).next().unwrap_or("").trim_start();
        names::refuse_mistyped_rule(clause, end.at - clause.len())
    }

    /// Whether this counts the samples, as in `Output 1:` or `Sample Output 1`.
    fn is_numbering(&self) -> bool {
        let Cursor { text, .. } = self.parser.cursor;
        let Some(label) = self.label.filter(|label| label.is_answer() && label.sign.is_none())
        else {
            return false;
        };
        let is_on_its_line = !text[label.at..self.parser.cursor.at].contains('\n');
        is_on_its_line
            && (self.after_digits().starts_with(':') || text[..label.at].ends_with("Sample "))
    }

    fn after_digits(&self) -> &str {
        self.parser.cursor.line_ahead().trim_start_matches(|c: char| c.is_ascii_digit())
    }

    /// Whether this is a size such as that of `array<int, 3>`.
    fn is_inside_type(&self) -> bool {
        self.has_words && self.after_digits().starts_with('>')
    }

    fn bracket(&mut self) -> Read<()> {
        if let Some(length) = self.brackets_of_code() {
            self.parser.cursor.at += length;
            return Ok(());
        }
        let in_prose = self.has_words && !self.label.is_some_and(Label::awaits_value);
        let node = self.value()?;
        let Cursor { text, at: end } = self.parser.cursor;
        let label = self.label.take().filter(|label| label.is_name());
        let name = label.map(|label| label.word);
        let is_setting = label.is_some_and(|label| label.is_rule() || label.is_answer());
        self.has_words = false;
        match &node.literal {
            Literal::Row(_) if in_prose => {
                Err(LocatedError::expected(node.at, "a list of rows", &text[node.at..end]))
            }
            // After a grid, `end = [0, 1]` is a misnamed rule and not a grid of one row.
            Literal::Row(_)
                if self.drafts.has_grid()
                    && let Some(Label { word, at, name: None, .. }) = label =>
            {
                Err(LocatedError::at(at, Name::unknown(word)))
            }
            Literal::Row(row) if !is_setting => {
                let rows = self.rows.get_or_insert_with(|| LooseRows::new(node.at, name));
                rows.push(text, node.at, row)
            }
            _ => {
                self.end_rows()?;
                meaning::add_value(self.drafts, name, node, self.parser.poll)
            }
        }
    }

    /// How much to skip, if the bracket here belongs to a type, a call or a block.
    fn brackets_of_code(&self) -> Option<usize> {
        let cursor = self.parser.cursor;
        let is_assigned = self.label.is_some_and(Label::is_assigned);
        let depth = cursor.depth_of_data();
        if cursor.peek() != Some('[') {
            let is_nested = cursor.rest()[1..].trim_start().starts_with(['[', '{']);
            let is_initializer = is_assigned && cursor.peek() == Some('{');
            return (depth.is_none() && !is_nested && !is_initializer).then_some(1);
        }
        let is_value = !self.has_words
            || is_assigned
            || depth > Some(1)
            || self.label.is_some_and(Label::takes_pair);
        // A type, such as `int grid[3][3] =` or `List[List[int]] =`, runs up to its value.
        let line = cursor.line_ahead();
        let length = line.find(['=', '{']).filter(|_| !is_value)?;
        Some(line[..length].rfind(']').map_or(1, |last| last + 1))
    }

    /// Reads a value, and refuses one that is only part of a sum or a product.
    fn value(&mut self) -> Read<Node> {
        let before = self.parser.cursor;
        let mut node = self.parser.whole_value(0)?;
        if let Literal::Scalar(Value::String(text)) = &mut node.literal {
            // The full stop of a sentence.
            text.truncate(text.trim_end_matches('.').len());
        }
        let matters = |label: Label<'_>| label.is_name() && label.name != Some(Name::Remark);
        let line = self.parser.cursor.line_ahead();
        let is_transposed =
            matches!(node.literal, Literal::Grid(_)) && label::is_transposition(before, line);
        if is_transposed || self.label.is_none_or(matters) && label::is_arithmetic(line) {
            let at = self.parser.cursor.at + line.len() - line.trim_start().len();
            return Err(LocatedError::expected(at, PLAIN, line.trim()));
        }
        Ok(node)
    }

    fn end_rows(&mut self) -> Read<()> {
        self.rows.take().map_or(Ok(()), |rows| rows.finish(self.drafts))
    }
}

/// Whether nothing more of a clause stands in the `rest` of a line.
fn ends_clause(rest: &str) -> bool {
    let rest = rest.trim_start().trim_start_matches('.');
    rest.trim().is_empty() || rest.starts_with([',', '#']) || rest.starts_with("//")
}

/// The label in `Expected3` or `Outputtrue`, where a page's layout was lost; else the whole word.
fn leading_label(word: &str) -> &str {
    let digits_off = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let heads = [Some(digits_off), word.strip_suffix("true"), word.strip_suffix("false")];
    let is_label = |head: &&str| {
        matches!(Name::of(head), Some(Name::Output | Name::Expected))
            && head.starts_with(|c: char| !c.is_lowercase())
    };
    heads.into_iter().flatten().find(is_label).unwrap_or(word)
}
