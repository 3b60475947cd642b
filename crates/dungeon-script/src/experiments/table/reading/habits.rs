//! What a whole CSV file does, which decides what each of its fields is.

use super::ReadTableError;
use super::delimited::{Line, text};
use super::numbers::{DecimalMark, is_ambiguous};
use crate::experiments::table::Datum;
use crate::experiments::table::spelling::{GAPS, value};

#[derive(Default)]
pub(super) struct Habits {
    /// Whether it is written just as `save` writes.
    pub(super) is_ours: bool,
    /// Then quotes do not mark text.
    pub(super) quotes_everything: bool,
    decimal: Decimal,
}

/// What is known of a file's decimal mark.
#[derive(Clone, Copy, Default)]
enum Decimal {
    /// Numbers are plain: they have a point, and no separators.
    #[default]
    Plain,
    /// The caller has chosen it, which also makes numbers of quoted fields.
    Chosen(DecimalMark),
    /// The file's numbers show it.
    Shown(DecimalMark),
    /// It could be either, so a number that depends on it is refused.
    Unknown,
}

impl Habits {
    pub(super) fn ours(chosen: Option<DecimalMark>) -> Self {
        let decimal = chosen.map_or(Decimal::Plain, Decimal::Chosen);
        Self { is_ours: true, quotes_everything: false, decimal }
    }

    pub(super) fn of(
        lines: impl Iterator<Item = Line>,
        delimiter: u8,
        chosen: Option<DecimalMark>,
    ) -> Self {
        let mut survey = Survey::default();
        lines.for_each(|line| survey.add(&line));
        let decimal = chosen.map_or_else(|| survey.decimal(delimiter), Decimal::Chosen);
        Self { is_ours: false, quotes_everything: !survey.has_unquoted, decimal }
    }

    /// The entry, unless it is a word that may mark a gap.
    pub(super) fn entry(
        &self,
        (field, is_quoted): (&str, bool),
        line: u64,
    ) -> Result<Option<Datum>, ReadTableError> {
        let is_marked_as_text = is_quoted && !self.quotes_everything;
        if !is_marked_as_text && GAPS.contains(&field.trim()) {
            return Ok(None);
        }
        let typed = match self.decimal {
            Decimal::Chosen(_) if is_marked_as_text => self.number(field, line)?,
            _ if is_marked_as_text => None,
            _ => self.number(field, line)?.or_else(|| value(field)),
        };
        Ok(Some(typed.unwrap_or_else(|| Datum::text(text((field, is_quoted))))))
    }

    fn number(&self, field: &str, line: u64) -> Result<Option<Datum>, ReadTableError> {
        let shown = || field.trim().to_owned();
        match self.decimal {
            Decimal::Chosen(mark) if DecimalMark::proved_by(field) == Some(mark.other()) => {
                Err(ReadTableError::OtherMark { line, field: shown(), mark: mark.symbol() })
            }
            Decimal::Chosen(mark) | Decimal::Shown(mark) => Ok(mark.read(field)),
            Decimal::Unknown if is_ambiguous(field) => {
                Err(ReadTableError::AmbiguousMark { line, field: shown() })
            }
            Decimal::Unknown => {
                Ok(DecimalMark::Point.read(field).or_else(|| DecimalMark::Comma.read(field)))
            }
            Decimal::Plain if !self.is_ours && field.contains(',') && is_ambiguous(field) => {
                Err(ReadTableError::AmbiguousMark { line, field: shown() })
            }
            Decimal::Plain => Ok(None),
        }
    }
}

/// What the fields of a file have shown so far.
#[derive(Default)]
struct Survey {
    has_unquoted: bool,
    proves_point: bool,
    proves_comma: bool,
    /// Whether some field is like `2,155`.
    has_ambiguous_comma: bool,
    /// For each column, whether it has a whole number, and whether it has one like `2.155`.
    columns: Vec<(bool, bool)>,
}

impl Survey {
    fn add(&mut self, line: &Line) {
        for (index, (field, is_quoted)) in line.fields().enumerate() {
            if self.columns.len() <= index {
                self.columns.push((false, false));
            }
            self.has_unquoted |= !is_quoted && !field.trim().is_empty();
            match DecimalMark::proved_by(field) {
                Some(DecimalMark::Point) => self.proves_point = true,
                Some(DecimalMark::Comma) => self.proves_comma = true,
                None if !is_ambiguous(field) => {
                    self.columns[index].0 |= field.trim().parse::<i64>().is_ok();
                }
                None if field.contains(',') => self.has_ambiguous_comma = true,
                None => self.columns[index].1 = true,
            }
        }
    }

    fn decimal(&self, delimiter: u8) -> Decimal {
        let mixes_whole_numbers = self.columns.contains(&(true, true));
        match (delimiter, self.proves_point, self.proves_comma) {
            (b',', ..) => Decimal::Plain,
            (_, true, false) => Decimal::Shown(DecimalMark::Point),
            (_, false, true) => Decimal::Shown(DecimalMark::Comma),
            // Semicolons are what countries with a decimal comma put between fields.
            (b';', false, false) if self.has_ambiguous_comma => Decimal::Shown(DecimalMark::Comma),
            // Between tabs a point is usual, but 987 beside 2.155 suggests thousands.
            (b'\t', false, false) if !self.has_ambiguous_comma && !mixes_whole_numbers => {
                Decimal::Shown(DecimalMark::Point)
            }
            _ => Decimal::Unknown,
        }
    }
}
