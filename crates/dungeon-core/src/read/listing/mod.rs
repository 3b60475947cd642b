//! Text that holds its grids in brackets: JSON, source code, a problem page, a judge's arguments.
//!
//! The text is a series of values, each perhaps named. Words between them are passed over, since
//! they are types, keywords or prose; a number never is without a note.

mod cursor;
mod landmarks;
mod literal;
mod meaning;

pub(super) use landmarks::is_listing;
use serde_json::Value;

use self::cursor::Cursor;
use self::literal::{Literal, Node, Parser};
use super::draft::Drafts;
use super::error::{Note, Read, Stumble};
use super::names::Name;
use crate::GridBuilder;
use crate::interrupt::Pace;
use crate::spelling::excerpt;

pub(super) fn read(text: &str, drafts: &mut Drafts, pace: &mut Pace) -> Read<()> {
    let cursor = Cursor { text, at: landmarks::end_of_preamble(text) };
    let parser = Parser { cursor, pace };
    Listing { parser, drafts, subject: None, rows: None, has_words: false }.read()
}

/// The word that will name the next value.
#[derive(Clone, Copy)]
struct Subject<'a> {
    word: &'a str,
    at: usize,
    name: Option<Name>,
    /// The `=` or `:` that has followed it.
    sign: Option<char>,
}

struct Listing<'a, 'p> {
    parser: Parser<'a, 'p>,
    drafts: &'a mut Drafts,
    subject: Option<Subject<'a>>,
    /// Rows that stand one to a line, with the place and the name of the first.
    rows: Option<(usize, Option<&'a str>, GridBuilder)>,
    /// Whether this line has had a word that no value has used.
    has_words: bool,
}

impl<'a> Listing<'a, '_> {
    fn read(mut self) -> Read<()> {
        loop {
            self.parser.pace.advance(16)?;
            if self.parser.cursor.skip_blanks() {
                self.has_words = false;
                // Only a name that waits for its value lasts to the next line.
                self.subject.take_if(|subject| subject.sign.is_none() && !subject.is_label());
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
                    self.subject.iter_mut().for_each(|subject| subject.sign = Some(sign));
                }
                Some(']') => return Err(self.parser.unexpected(self.parser.cursor.at, "a grid")),
                Some(_) => cursor.bump(),
            }
        }
    }

    fn word(&mut self) -> Read<()> {
        let at = self.parser.cursor.at;
        let mut ahead = self.parser.cursor;
        let word = leading_label(ahead.word());
        if let Some(subject) = self.subject {
            let is_constant =
                ["true", "false", "null", "none"].contains(&word.to_lowercase().as_str());
            let is_choice = matches!(subject.name, Some(Name::Rule("problem" | "moves")))
                && subject.sign.is_some();
            if is_choice || is_constant && subject.is_answer() {
                return self.scalar();
            }
        }
        self.end_rows()?;
        self.parser.cursor.at += word.len();
        self.has_words = true;

        let name = Name::of(word);
        let in_declaration = self.subject.is_some_and(|subject| match subject.name {
            Some(Name::Grid(_)) => true,
            Some(Name::Rule(_)) => subject.sign != Some('='),
            _ => {
                subject.is_answer()
                    || subject.sign == Some('=')
                        && !self.parser.cursor.line_ahead().trim_start().starts_with('=')
            }
        });
        match name {
            Some(Name::Prose) => {
                let rest = self.parser.cursor.rest();
                self.parser.cursor.at += landmarks::end_of_prose(rest);
                self.subject = None;
            }
            // A type or a constructor, as in `grid: Vec<Vec<i32>> = vec![`, does not replace the name.
            None | Some(Name::Remark) if in_declaration => {}
            Some(Name::Output)
                if self.subject.is_some_and(|subject| subject.name == Some(Name::Expected)) => {}
            _ => {
                if self.subject.is_some_and(Subject::awaits_rule) {
                    return Err(Stumble::expected(at, "a value", word));
                }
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
        if self.is_inside_type() {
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
                meaning::absorb(self.drafts, Some(subject.word), node, self.parser.pace)
            }
            Some(Subject { word, at, sign: Some(sign), .. })
                if sign == '=' || Name::unknown(word).nearest().is_some() =>
            {
                Err(Stumble::at(at, Name::unknown(word)))
            }
            subject => {
                let from = subject.map_or(at, |subject| subject.at);
                let text = excerpt(&self.parser.cursor.text[from..self.parser.cursor.at]);
                self.drafts.note(Note::Skipped { text });
                Ok(())
            }
        }
    }

    /// Whether this is a size such as that of `array<int, 3>`.
    fn is_inside_type(&self) -> bool {
        let line = self.parser.cursor.line_ahead();
        self.has_words && line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('>')
    }

    fn bracket(&mut self) -> Read<()> {
        let cursor = self.parser.cursor;
        let is_assigned = self.subject.is_some_and(|subject| subject.sign == Some('='));
        let depth = cursor.depth_of_data();
        if cursor.peek() == Some('[')
            && self.has_words
            && !is_assigned
            && depth.is_none_or(|depth| depth == 1)
        {
            // A type, such as `int grid[3][3] =` or `List[List[int]] =`.
            let is_position = self
                .subject
                .is_some_and(|subject| subject.awaits_rule() || subject.names_position());
            if let Some(length) = cursor.line_ahead().find(['=', '{']).filter(|_| !is_position) {
                let brackets = cursor.line_ahead()[..length].rfind(']');
                self.parser.cursor.at += brackets.map_or(1, |last| last + 1);
                return Ok(());
            }
        }
        let is_nested = cursor.rest()[1..].trim_start().starts_with(['[', '{']);
        if cursor.peek() != Some('[')
            && depth.is_none()
            && !is_nested
            && !(is_assigned && cursor.peek() == Some('{'))
        {
            // The bracket of a call or a block.
            self.parser.cursor.bump();
            return Ok(());
        }

        let in_prose = self.has_words
            && self.subject.is_none_or(|subject| subject.sign.is_none() && !subject.is_label());
        let node = self.value()?;
        let subject = self.subject.take();
        let word = subject
            .filter(|subject| subject.sign.is_some() || subject.name.is_some())
            .map(|subject| subject.word);
        self.has_words = false;
        match node.literal {
            Literal::Row(_) if in_prose => Err(Stumble::expected(
                node.at,
                "a list of rows",
                &cursor.text[node.at..self.parser.cursor.at],
            )),
            Literal::Row(row)
                if subject.is_none_or(|subject| {
                    !matches!(subject.name, Some(Name::Rule(_))) && !subject.is_answer()
                }) =>
            {
                let (_, _, rows) =
                    self.rows.get_or_insert_with(|| (node.at, word, GridBuilder::default()));
                rows.push_row(&row).map_err(|error| Stumble::in_row(node.at, error))
            }
            _ => {
                self.end_rows()?;
                meaning::absorb(self.drafts, word, node, self.parser.pace)
            }
        }
    }

    /// Reads a value, and refuses one that is only part of a sum or a product.
    fn value(&mut self) -> Read<Node> {
        let mut node = self.parser.whole_value(0)?;
        if let Literal::Scalar(Value::String(text)) = &mut node.literal {
            // The full stop of a sentence.
            text.truncate(text.trim_end_matches('.').len());
        }
        let line = self.parser.cursor.line_ahead();
        let operand = line
            .trim_start()
            .strip_prefix(['*', '+', '-', '/', '^'])
            .map(|rest| rest.trim_start_matches(['*', ' ']));
        if self.subject.is_none_or(|subject| subject.name.is_some() || subject.sign.is_some())
            && self.subject.is_none_or(|subject| subject.name != Some(Name::Remark))
            && operand
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '['))
        {
            let at = self.parser.cursor.at + line.len() - line.trim_start().len();
            return Err(Stumble::expected(at, "a plain value, with no arithmetic", line.trim()));
        }
        Ok(node)
    }

    fn end_rows(&mut self) -> Read<()> {
        let Some((at, word, rows)) = self.rows.take() else { return Ok(()) };
        self.drafts.grid(at, word, rows.finish()?)
    }
}

impl Subject<'_> {
    fn is_answer(self) -> bool {
        matches!(self.name, Some(Name::Output | Name::Expected))
    }

    /// Whether a page may put the value on the next line, with no sign between.
    fn is_label(self) -> bool {
        self.is_answer() || self.name == Some(Name::Input)
    }

    fn names_grid(self) -> bool {
        matches!(self.name, Some(Name::Grid(_)))
    }

    fn names_position(self) -> bool {
        matches!(self.name, Some(Name::Rule("start" | "goal"))) && self.sign.is_some()
    }

    fn awaits_rule(self) -> bool {
        matches!(self.name, Some(Name::Rule(_))) && self.sign == Some('=')
    }

    fn takes_text(self) -> bool {
        self.sign.is_some() && (self.is_answer() || matches!(self.name, Some(Name::Rule(_))))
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
