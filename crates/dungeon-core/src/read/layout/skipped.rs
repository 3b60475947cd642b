//! Checks the titles and comments that were skipped, once the grid is known.
//!
//! Text that could be a row of the grid is refused. Text that only looks odd gets a note. Ordinary
//! text is skipped in silence.

use super::fields;
use super::shape::Block;
use super::span::Span;
use crate::read::draft::Drafts;
use crate::read::error::Read;
use crate::read::names::has_word;
use crate::read::{Doubt, Note};
use crate::words::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Title,
    /// A line of its own.
    Comment,
    /// A comment after cells.
    TrailingComment,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SkippedText<'a> {
    pub(super) span: Span<'a>,
    pub(super) role: Role,
}

impl<'a> SkippedText<'a> {
    /// The comment that `line` loses if only `kept` is left, unless it is mere decoration.
    pub(super) fn comment(line: Span<'a>, kept: Option<Span<'a>>) -> Option<Self> {
        let span = line.after(kept.map_or(0, |kept| kept.text.len())).trim(&[' ', '\t']);
        let role = if kept.is_some() { Role::TrailingComment } else { Role::Comment };
        let has_content = span.text.contains(|c| !" \t#/-=*+~_|:,;\"`".contains(c));
        (has_content && !span.text.starts_with("```")).then_some(Self { span, role })
    }

    fn role_name(self) -> &'static str {
        if self.role == Role::Title { "a title" } else { "a comment" }
    }

    /// Notes that it was skipped, but first refuses it if it could be cells of the grid.
    fn skip(self, could_be_cells: bool, drafts: &mut Drafts) -> Read<()> {
        let Span { text, at } = self.span;
        let role = self.role_name();
        // Unlike `#`, this mark cannot be a wall.
        if could_be_cells && !text.starts_with("//") {
            drafts.doubt(at, Doubt::Unreadable { text: excerpt(text), role })?;
        }
        drafts.note_at(at, Note::Skipped { text: excerpt(text), role });
        Ok(())
    }

    /// Checks text that was skipped beside this table.
    pub(super) fn review(self, table: &Block, drafts: &mut Drafts) -> Read<()> {
        let cols = table.cols;
        let Span { text, .. } = self.span;
        let separator = fields::separator_of(text);
        let all: Vec<_> =
            fields::split(self.span, separator).filter(|field| !field.text.is_empty()).collect();
        let (cells, others): (Vec<Span>, Vec<Span>) =
            all.iter().partition(|&&field| fields::is_cell(field, separator));
        let is_as_wide = all.len() == cols && self.role != Role::TrailingComment;
        // A row that begins with a wall and has one mistyped number looks like a comment.
        if let [typo] = others[..]
            && is_as_wide
            && cols > 2
            && all[0].text == "#"
            && typo.text.contains(|c: char| c.is_ascii_digit())
            && !has_word(text)
        {
            fields::cell(typo, separator)?;
        }
        let numbers = cells.iter().filter(|cell| cell.text != "#").count();
        let looks_odd = match self.role {
            Role::Title if is_as_wide => !is_header(&all),
            _ => !has_word(text) || is_as_wide && cells.len() > 1 || numbers > others.len().max(1),
        };
        if looks_odd {
            let is_among_rows = self.span.at > table.at && !has_word(text);
            // After cells, only a `#` that stands alone could be a wall.
            let could_go_on = self.role != Role::TrailingComment || all[0].text == "#";
            let could_be_row = is_as_wide || numbers >= cols || is_among_rows;
            self.skip(could_go_on && could_be_row, drafts)?;
        }
        Ok(())
    }

    /// Whether it looks like a row of a map with walls around it.
    pub(super) fn is_walled(self) -> bool {
        let Span { text, .. } = self.span;
        self.role == Role::Comment
            && text.starts_with('#')
            && text.ends_with('#')
            && !(has_word(text) && text.contains(' '))
    }

    /// Checks text that was skipped beside a map that is `cols` wide and begins at byte
    /// `first_row`. Returns whether it is really a row.
    pub(super) fn review_in_map(
        self,
        cols: usize,
        first_row: usize,
        drafts: &mut Drafts,
    ) -> Read<bool> {
        let Span { text, at } = self.span;
        let is_prose = has_word(text) && text.contains(' ');
        let is_as_wide = text.chars().count() == cols && self.role != Role::TrailingComment;
        if is_as_wide && (self.is_walled() || !is_prose && at > first_row && text.starts_with('#'))
        {
            return Ok(true);
        }
        if !has_word(text) || !is_prose && (is_as_wide || text.starts_with('#')) {
            self.skip(is_as_wide || at > first_row && !has_word(text), drafts)?;
        }
        Ok(false)
    }
}

/// Whether these are plainly the names of columns: words that differ, `c1, c2`, or `a, b`.
fn is_header(fields: &[Span<'_>]) -> bool {
    const VALUES: [&str; 8] = ["na", "n/a", "nan", "null", "none", "inf", "true", "false"];
    let mut names: Vec<&str> = fields.iter().map(|field| field.text).collect();
    let letters = names.concat();
    let has_value = names.iter().any(|name| VALUES.contains(&name.to_lowercase().as_str()));
    let is_worded = |name: &&&str| has_word(name) && !name.contains(|c: char| c.is_ascii_digit());
    let is_prose = !has_value && 2 * names.iter().filter(is_worded).count() > names.len();
    if !is_prose && letters.contains(|c: char| c.is_ascii_digit()) {
        let number = |name: &&str| {
            name.trim_start_matches(|c: char| c.is_ascii() && !c.is_ascii_digit()).parse().ok()
        };
        return (0..=1).any(|first: usize| {
            names.iter().map(number).eq((first..).map(Some).take(names.len()))
        });
    }
    let is_alphabet =
        ['a', 'A', 'x'].iter().any(|&first| letters.chars().eq((first..).take(names.len())));
    names.sort_unstable();
    names.dedup();
    is_alphabet
        || names.len() == fields.len() && !has_value && names.iter().any(|name| has_word(name))
}
