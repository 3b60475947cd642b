//! All that an audit can settle, for a report.

use dungeon_core::{Audit, AuditError, Interrupt, Position, Replay};

/// Each is `None` if it cannot be settled within its budget.
pub(crate) struct Findings<'a> {
    pub(super) audit: &'a Audit,
    pub(super) shortest: Option<&'a Replay>,
    pub(super) orders: Option<usize>,
    pub(super) idle: Option<&'a [Position]>,
    pub(super) skippable: Option<&'a [char]>,
    pub(super) pitfalls: Option<usize>,
}

impl<'a> Findings<'a> {
    pub(crate) fn of(audit: &'a Audit, interrupt: &dyn Interrupt) -> Result<Self, AuditError> {
        Ok(Self {
            audit,
            shortest: if_settled(audit.shortest(interrupt))?,
            orders: if_settled(audit.orders(interrupt))?,
            idle: if_settled(audit.idle(interrupt))?,
            skippable: if_settled(audit.skippable(interrupt))?,
            pitfalls: if_settled(audit.pitfalls(interrupt))?,
        })
    }

    /// The names of the fields that are missing.
    pub(super) fn unsettled(&self) -> Vec<&'static str> {
        let fields = [
            ("route", self.shortest.is_none()),
            ("start", self.shortest.is_none()),
            ("par", self.shortest.is_none()),
            ("orders", self.orders.is_none()),
            ("idle", self.idle.is_none()),
            ("skippable", self.skippable.is_none()),
            ("pitfalls", self.pitfalls.is_none()),
        ];
        fields.into_iter().filter_map(|(name, is_missing)| is_missing.then_some(name)).collect()
    }
}

fn if_settled<T>(finding: Result<T, AuditError>) -> Result<Option<T>, AuditError> {
    match finding {
        Err(AuditError::Unsettled { .. }) => Ok(None),
        other => other.map(Some),
    }
}
