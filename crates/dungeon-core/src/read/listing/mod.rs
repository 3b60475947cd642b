//! Text that holds its grids in brackets: JSON, source code, a problem page, a judge's arguments.
//!
//! The text is a series of values, each perhaps named. Words between them are passed over, since
//! they are types, keywords or prose; a number never is without a note.

mod cursor;
mod literal;
mod loose_rows;
mod meaning;
mod sections;
mod subject;

pub(super) use sections::is_listing;
use serde_json::Value;

use self::cursor::Cursor;
use self::literal::{Literal, Node, Parser};
use self::loose_rows::LooseRows;
use self::subject::Subject;
use super::Note;
use super::draft::Drafts;
use super::error::{LocatedError, Read};
use super::names::{Name, has_word};
use crate::interrupt::InterruptPoll;
use crate::words::excerpt;

const PLAIN: &str = "a plain value, with no arithmetic";

pub(super) fn read(text: &str, drafts: &mut Drafts, poll: &mut InterruptPoll) -> Read<()> {
    let cursor = Cursor { text, at: sections::end_of_preamble(text) };
    note_rows_in_comments(cursor, drafts);
    let has_key = ["\"legend\"", "'legend'", "legend:"].iter().any(|key| text.contains(key));
    let parser =
        Parser { cursor, poll, square_lists: 0, may_have_legend: has_key || drafts.has_legend() };
    Listing { parser, drafts, subject: None, rows: None, has_words: false }.read()
}

/// A row that begins with a wall, as in MATLAB's form, cannot be told from a comment.
fn note_rows_in_comments(from: Cursor<'_>, drafts: &mut Drafts) {
    let line_starts = memchr::memchr_iter(b'\n', from.rest().as_bytes()).map(|end| end + 1);
    for start in [0].into_iter().chain(line_starts) {
        let mut cursor = Cursor { at: from.at + start, ..from };
        cursor.take_while(|c| c == ' ' || c == '\t');
        let text = cursor.line_ahead();
        if cursor.at_comment() && !has_word(text) && text.contains(|c: char| c.is_ascii_digit()) {
            drafts.note_at(cursor.at, Note::PassedOver { text: excerpt(text), role: "a comment" });
        }
    }
}

struct Listing<'a, 'p> {
    parser: Parser<'a, 'p>,
    drafts: &'a mut Drafts,
    subject: Option<Subject<'a>>,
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
                self.subject.take_if(|subject| !subject.awaits_value());
            }
            let cursor = &mut self.parser.cursor;
            match cursor.peek() {
                None => return self.end_rows(),
                Some('[' | '{' | '(') => self.bracket()?,
                _ if cursor.at_number() => self.scalar()?,
                Some('"' | '\'') if self.subject.is_some_and(Subject::takes_text) => {
                    self.scalar()?
                }
                _ if cursor.at_word() => self.word()?,
                Some(sign @ ('=' | ':')) => {
                    cursor.bump();
                    if let Some(subject) = &mut self.subject {
                        subject.sign = Some(sign);
                    }
                }
                Some(']') => return Err(self.parser.unexpected(self.parser.cursor.at, "a grid")),
                Some('-') if subject::is_negation(*cursor) => {
                    return Err(LocatedError::expected(cursor.at, PLAIN, '-'));
                }
                Some(_) => cursor.bump(),
            }
        }
    }

    fn word(&mut self) -> Read<()> {
        let at = self.parser.cursor.at;
        let mut ahead = self.parser.cursor;
        let word = leading_label(ahead.word());
        if self.subject.is_some_and(|subject| subject.takes_word(word)) {
            return self.scalar();
        }
        self.end_rows()?;
        self.has_words = true;
        let cursor = &mut self.parser.cursor;
        cursor.at += word.len();

        match (Name::of(word), self.subject) {
            (Some(Name::Prose), _) => {
                let prose = &cursor.rest()[..sections::end_of_prose(cursor.rest())];
                if let Some(at) = prose.find("[[") {
                    let grid = prose[at..].lines().next().unwrap_or("");
                    self.drafts.note_at(cursor.at + at, Note::GridInProse { text: excerpt(grid) });
                }
                cursor.at += prose.len();
                self.subject = None;
            }
            (Some(Name::Stdout), _)
                if cursor.line_ahead().trim_end_matches([':', ' ', '*']).is_empty() =>
            {
                cursor.at += sections::end_of_stdout(cursor.rest());
                self.subject = None;
            }
            (None | Some(Name::Remark), Some(subject))
                if subject.outlasts_word(cursor.line_ahead()) => {}
            // `Expected output` is one label.
            (Some(Name::Output), Some(Subject { name: Some(Name::Expected), .. })) => {}
            (_, Some(subject)) if subject.awaits_rule() => {
                return Err(LocatedError::expected(at, "a value", word));
            }
            (name, _) => {
                if name == Some(Name::Input) && self.drafts.has_grid() {
                    self.drafts.close()?;
                }
                self.subject = Some(Subject { word, at, name, sign: None });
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
        match self.subject.take() {
            None if !self.has_words => self.drafts.bare_number(at, value),
            Some(Subject { name: Some(Name::Remark | Name::Input), .. }) => Ok(()),
            Some(subject)
                if subject.name.is_some() && (subject.sign.is_some() || !subject.names_grid()) =>
            {
                self.has_words = false;
                meaning::add_value(self.drafts, Some(subject.word), node, self.parser.poll)
            }
            Some(Subject { word, at, sign: Some(sign), .. })
                if sign == '=' || Name::unknown(word).nearest().is_some() =>
            {
                Err(LocatedError::at(at, Name::unknown(word)))
            }
            subject => {
                let from = subject.map_or(at, |subject| subject.at);
                let text = excerpt(&self.parser.cursor.text[from..self.parser.cursor.at]);
                self.drafts.note_at(at, Note::Skipped { text });
                Ok(())
            }
        }
    }

    /// Whether this counts the samples, as in `Output 1:` or `Sample Output 1`.
    fn is_numbering(&self) -> bool {
        let Cursor { text, .. } = self.parser.cursor;
        let Some(label) = self.subject.filter(|label| label.is_answer() && label.sign.is_none())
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
        let in_prose = self.has_words && !self.subject.is_some_and(Subject::awaits_value);
        let node = self.value()?;
        let Cursor { text, at: end } = self.parser.cursor;
        let subject = self.subject.take().filter(|subject| subject.is_name());
        let name = subject.map(|subject| subject.word);
        let is_setting = subject.is_some_and(|subject| subject.is_rule() || subject.is_answer());
        self.has_words = false;
        match &node.literal {
            Literal::Row(_) if in_prose => {
                Err(LocatedError::expected(node.at, "a list of rows", &text[node.at..end]))
            }
            // After a grid, `end = [0, 1]` is a misnamed rule and not a grid of one row.
            Literal::Row(_)
                if self.drafts.has_grid()
                    && let Some(Subject { word, at, name: None, .. }) = subject =>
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

    /// How much to pass over, if the bracket here belongs to a type, a call or a block.
    fn brackets_of_code(&self) -> Option<usize> {
        let cursor = self.parser.cursor;
        let is_assigned = self.subject.is_some_and(Subject::is_assigned);
        let depth = cursor.depth_of_data();
        if cursor.peek() != Some('[') {
            let is_nested = cursor.rest()[1..].trim_start().starts_with(['[', '{']);
            let is_initializer = is_assigned && cursor.peek() == Some('{');
            return (depth.is_none() && !is_nested && !is_initializer).then_some(1);
        }
        let is_value = !self.has_words
            || is_assigned
            || depth > Some(1)
            || self.subject.is_some_and(Subject::takes_pair);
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
        let matters =
            |subject: Subject<'_>| subject.is_name() && subject.name != Some(Name::Remark);
        let line = self.parser.cursor.line_ahead();
        let is_transposed =
            matches!(node.literal, Literal::Grid(_)) && subject::is_transposition(before, line);
        if is_transposed || self.subject.is_none_or(matters) && subject::is_arithmetic(line) {
            let at = self.parser.cursor.at + line.len() - line.trim_start().len();
            return Err(LocatedError::expected(at, PLAIN, line.trim()));
        }
        Ok(node)
    }

    fn end_rows(&mut self) -> Read<()> {
        self.rows.take().map_or(Ok(()), |rows| rows.finish(self.drafts))
    }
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
