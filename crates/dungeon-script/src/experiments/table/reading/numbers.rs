//! Numbers as different countries write them: `1,234.5`, `1.234,5` and `1 234,5`.

use crate::experiments::table::Datum;
use crate::experiments::table::spelling::value;

/// What separates thousands, beside whichever of `.` and `,` is not the decimal mark.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// The character between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub(crate) fn from_symbol(symbol: &str) -> Option<Self> {
        match symbol {
            "." => Some(Self::Point),
            "," => Some(Self::Comma),
            _ => None,
        }
    }

    pub(super) fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    /// The number that a field is, if it is one in a file with this decimal mark.
    pub(crate) fn read(self, field: &str) -> Option<Datum> {
        let field = field.trim();
        let thousands = self.other().symbol();
        let (whole, fraction) = field.split_at(field.find(self.symbol()).unwrap_or(field.len()));
        if fraction.contains(thousands) {
            return None;
        }
        let whole = match whole.chars().find(|&c| c == thousands || SPACERS.contains(&c)) {
            Some(separator) if is_grouped(whole, separator) => whole.replace(separator, ""),
            Some(_) => return None,
            None => whole.to_owned(),
        };
        let plain = format!("{whole}{}", fraction.replace(',', "."));
        value(&plain).filter(|datum| !matches!(datum, Datum::Missing | Datum::Bool(_)))
    }

    /// The mark that a field proves, by being a number with that one alone.
    pub(super) fn proved_by(field: &str) -> Option<Self> {
        if !field.contains(['.', ',']) {
            return None;
        }
        match (Self::Point.read(field), Self::Comma.read(field)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }
}

/// Whether a field such as `2.155` is one number with a decimal point, and another with a comma.
pub(super) fn is_ambiguous(field: &str) -> bool {
    field.contains(['.', ','])
        && DecimalMark::Point.read(field).is_some()
        && DecimalMark::Comma.read(field).is_some()
}

/// Whether a whole number is one to three digits, and then groups of three.
fn is_grouped(number: &str, separator: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = number.trim_start_matches(['-', '+', '−']).split(separator);
    let first = groups.next().unwrap_or("");
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
