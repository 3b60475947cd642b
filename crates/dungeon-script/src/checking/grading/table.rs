//! Grades as a table.

use dungeon_core::{Failure, Mistake, Reply};

use super::{Grades, Row};
use crate::checking::{CheckError, Checked, report};
use crate::experiments::table::{Datum, Table};
use crate::host::clipped;

/// The most characters of a long text that the terminal shows.
const LONGEST_SHOWN: usize = 32;

type Column = (&'static str, fn(&Row) -> Option<Datum>);

const COLUMNS: [Column; 12] = [
    ("student", |row| Some(Datum::text(&row.student))),
    ("file", |row| Some(Datum::text(&row.file))),
    ("verdict", |row| Some(Datum::text(row.verdict()))),
    ("problem", |row| Some(Datum::text(row.problem()?.name()))),
    ("mistake", |row| row.failure()?.mistake().map(Mistake::name).map(Datum::text)),
    ("counterexample", |row| Some(Datum::text(row.failure()?.counterexample().json().to_string()))),
    ("error", |row| row.error().map(Datum::text)),
    ("seconds", |row| Some(Datum::Float(row.checked()?.seconds))),
    ("score", |row| row.score().map(Datum::Float)),
    ("line", |row| Some(Datum::Int(row.checked()?.line? as i64))),
    ("note", |row| (!row.notes.is_empty()).then(|| Datum::text(row.notes.join("; ")))),
    ("path", |row| Some(Datum::text(&row.path))),
];

impl Row {
    fn checked(&self) -> Option<&Checked> {
        self.result.as_ref().ok()
    }

    fn failure(&self) -> Option<&Failure> {
        self.checked()?.report.failure()
    }

    /// Why it was refused, or how it crashed.
    fn error(&self) -> Option<&str> {
        match (&self.result, self.failure().map(Failure::reply)) {
            (Err(message), _) | (_, Some(Reply::Crashed(message))) => Some(message),
            _ => None,
        }
    }

    fn score(&self) -> Option<f64> {
        let report = &self.checked()?.report;
        Some(report.passes() as f64 / report.cases() as f64)
    }
}

impl Grades {
    pub(in crate::checking) fn table(&self) -> Result<Table, CheckError> {
        let mut table = Table::new(self.rows.len(), Vec::new(), None);
        for (name, entry) in COLUMNS {
            if name != "score" || self.is_scored {
                let entries = self.rows.iter().map(|row| entry(row).unwrap_or(Datum::Missing));
                table.add_column(name, entries)?;
            }
        }
        Ok(table)
    }

    /// The table with its long texts cut to fit a screen.
    pub(in crate::checking) fn truncated_table(&self) -> Result<Table, CheckError> {
        let cases = self.rows.iter().map(|row| match row.failure() {
            Some(failure) => {
                Datum::text(report::as_leetcode_input(failure.counterexample(), ", health "))
            }
            None => Datum::Missing,
        });
        let mut table = self.table()?.with_column("counterexample", cases.collect())?;
        for name in ["counterexample", "error", "note"] {
            let entries = table.column(name)?.iter().map(truncated).collect();
            table = table.with_column(name, entries)?;
        }
        Ok(table)
    }
}

fn truncated(datum: &Datum) -> Datum {
    match datum {
        Datum::Text(text) => Datum::text(clipped(text, LONGEST_SHOWN)),
        other => other.clone(),
    }
}
