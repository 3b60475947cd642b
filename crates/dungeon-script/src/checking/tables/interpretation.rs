//! The ways in which a table can stand for the grid, and how well one fits.

use dungeon_core::{Position, Problem};

use super::truth::RightTables;
use super::{Case, Key, Table, TracedCell};

/// So much agreement shows that an interpretation is the one meant.
const ENOUGH_AGREEMENT: f64 = 0.5;
/// A number this large stands for "not reached".
const HUGE: f64 = 900.0;

/// What a cell holds, from the right answer there.
struct Form {
    words: &'static str,
    value: fn(Known) -> i64,
    /// −1 if it falls as the answer rises.
    sign: i64,
    /// A rare one must fit clearly better than a common one, of which it may be a mere shift.
    is_rare: bool,
}

#[derive(Clone, Copy)]
struct Known {
    answer: i64,
    /// The least answer of the cells to the right and below.
    onward: i64,
    cell: i64,
    /// The cell that the table is filled from.
    origin: i64,
    health: i64,
}

const fn form(words: &'static str, sign: i64, value: fn(Known) -> i64) -> Form {
    Form { words, value, sign, is_rare: false }
}

const fn rare(words: &'static str, sign: i64, value: fn(Known) -> i64) -> Form {
    Form { words, value, sign, is_rare: true }
}

const DUNGEON: &[Form] = &[
    form("the least health needed to enter a cell", 1, |known| known.answer),
    form("one less than the least health needed to enter a cell", 1, |known| known.answer - 1),
    form("the lowest that the sum falls from a cell on, or 0", -1, |known| 1 - known.answer),
    form("minus the least health needed to enter a cell", -1, |known| -known.answer),
    rare("the least health needed to leave a cell", 1, |known| known.onward),
    rare("the least health needed to enter a cell, before it is raised to 1", 1, |known| {
        known.onward - known.cell
    }),
    rare("the lowest that the sum falls from a cell on", -1, |known| known.cell + 1 - known.onward),
];
const SAFE_WALK: &[Form] = &[
    form("the least loss between a cell and the END", 1, |known| known.answer - 1),
    form("the most health left after the way between a cell and the END", -1, |known| {
        known.health + 1 - known.answer
    }),
    form("the least health for the way between a cell and the END", 1, |known| known.answer),
    rare("the least loss between a cell and the END, without the END's own", 1, |known| {
        known.answer - 1 - known.origin
    }),
    rare(
        "the most health left after the way between a cell and the END, without the END's loss",
        -1,
        |known| known.health + 1 - known.answer + known.origin,
    ),
    rare("the least loss between a cell and the END, without the cell's own", 1, |known| {
        known.answer - 1 - known.cell
    }),
    rare(
        "the most health left after the way between a cell and the END, without the cell's loss",
        -1,
        |known| known.health + 1 - known.answer + known.cell,
    ),
];
const MIN_PATH_SUM: &[Form] = &[
    form("the least total between a cell and the END", 1, |known| known.answer),
    rare("the least total between a cell and the END, without the cell's own number", 1, |known| {
        known.answer - known.cell
    }),
    rare("the least total between a cell and the END, without the END's own number", 1, |known| {
        known.answer - known.origin
    }),
];
const UNIQUE_PATHS: &[Form] =
    &[form("the number of routes between a cell and the END", 1, |known| known.answer)];

#[derive(Clone, Copy)]
pub(super) struct Interpretation {
    form: &'static Form,
    /// Whether it is filled from the start, and not from the goal.
    pub(super) is_forward: bool,
    /// Of the table's first index, and of its second.
    is_reversed: [bool; 2],
    offset: [i64; 2],
    is_transposed: bool,
    /// Few people index a table against the grid.
    is_usual: bool,
}

pub(super) struct Fit {
    pub(super) name: String,
    pub(super) interpretation: Interpretation,
    /// The share of the cells that are right.
    pub(super) agreement: f64,
    pub(super) is_perfect: bool,
    /// Whether the solution's answers are just what its table gives when it is read so.
    gives_answers: bool,
}

impl Fit {
    pub(super) fn score(&self) -> f64 {
        let points = [
            (self.is_perfect, 1.0),
            (self.gives_answers, 0.3),
            (self.interpretation.form.is_rare, -0.2),
        ];
        self.agreement
            + points.into_iter().filter(|&(holds, _)| holds).map(|(_, points)| points).sum::<f64>()
    }
}

impl Interpretation {
    /// The likelier ones first.
    pub(super) fn all(problem: Problem, is_rolling: bool) -> impl Iterator<Item = Self> {
        let forms = match problem {
            Problem::Dungeon => DUNGEON,
            Problem::SafeWalk => SAFE_WALK,
            Problem::UniquePaths => UNIQUE_PATHS,
            _ => MIN_PATH_SUM,
        };
        let interpretations = (0..32u8).flat_map(move |bits| {
            let [is_forward, first, second, is_transposed, is_turned] =
                [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
            // Passes come in the order in which the rows are filled.
            let is_reversed = [if is_rolling { !is_forward } else { is_turned }, is_turned];
            let offset = [first, second].map(i64::from);
            let is_usual = !is_turned && (is_rolling || !is_transposed);
            forms.iter().map(move |form| Self {
                form,
                is_forward,
                is_reversed,
                offset,
                is_transposed,
                is_usual,
            })
        });
        // No one number for each cell solves the Dungeon Game forward.
        interpretations
            .filter(move |interpretation| !(interpretation.is_forward && problem.has_potions()))
    }

    pub(super) fn meaning(self) -> String {
        self.form.words.replace("END", if self.is_forward { "start" } else { "goal" })
    }

    fn key(self, at: Position, truth: &RightTables) -> Key {
        let mut indices = [(at.row, truth.size().0), (at.col, truth.size().1)];
        indices.rotate_left(self.is_transposed.into());
        let [first, second] = [0, 1].map(|axis| {
            let (index, length) = indices[axis];
            self.offset[axis]
                + if self.is_reversed[axis] { length - 1 - index } else { index } as i64
        });
        (first, second)
    }

    /// The cell that is filled first, and the one that has the answer.
    fn ends(self, truth: &RightTables) -> [Position; 2] {
        let start = Position::default();
        let goal = truth.opposite(Position::default());
        if self.is_forward { [start, goal] } else { [goal, start] }
    }

    /// The two cells from which one is worked out.
    fn sources(self, at: Position) -> [Position; 2] {
        let step = |index: usize| index.wrapping_add_signed(if self.is_forward { -1 } else { 1 });
        [Position::new(at.row, step(at.col)), Position::new(step(at.row), at.col)]
    }

    fn right(self, at: Position, truth: &RightTables) -> Option<i64> {
        let onward = self
            .sources(at)
            .into_iter()
            .filter_map(|next| truth.value(next, self.is_forward))
            .min()
            .unwrap_or(1);
        let cell = truth.cell(at);
        let origin = truth.cell(self.ends(truth)[0]);
        Some((self.form.value)(Known {
            answer: truth.value(at, self.is_forward)?,
            onward,
            cell,
            origin,
            health: truth.health(),
        }))
    }

    pub(super) fn right_values(self, truth: &RightTables) -> impl Iterator<Item = (Key, i64)> {
        truth.positions().filter_map(move |at| Some((self.key(at, truth), self.right(at, truth)?)))
    }

    /// Whether a cell is right, unless nothing can be said of it.
    fn judge(self, at: Position, entry: &TracedCell, case: &Case) -> Option<bool> {
        let truth = &case.truth;
        let is_written = entry.time > 0;
        let excess = entry.value.map(|value| {
            self.right(at, truth).map(|right| (value - right as f64) * self.form.sign as f64)
        });
        match (truth.problem(), excess.flatten()) {
            (_, Some(0.0)) if is_written => Some(true),
            _ if !is_written && (case.trace.is_lazy || truth.problem() == Problem::SafeWalk) => {
                None
            }
            // An obstacle may hold any mark.
            (Problem::UniquePaths, _)
                if truth.cell(at) == 1 && entry.value.is_none_or(|value| value <= 0.0) =>
            {
                None
            }
            // A search may stop early, and need not go where he dies. Only a value too good is sure
            // to be wrong.
            (Problem::SafeWalk, Some(excess)) if excess > 0.0 => {
                let lives = truth.value(at, self.is_forward)? <= truth.health();
                (lives && case.trace.answer == Some(0.0) && excess < HUGE).then_some(false)
            }
            (Problem::SafeWalk, Some(excess)) if excess < -HUGE => None,
            (_, excess) => Some(excess == Some(0.0)),
        }
    }

    fn verdicts<'a>(
        self,
        table: &'a Table,
        case: &'a Case,
    ) -> impl Iterator<Item = (Position, &'a TracedCell, bool)> {
        case.truth.positions().filter_map(move |at| {
            let entry = table.at(self.key(at, &case.truth))?;
            Some((at, entry, self.judge(at, entry, case)?))
        })
    }

    /// How well the table of this name fits this interpretation on the probes, or `None` if it is
    /// implausible.
    pub(super) fn fit(self, name: &str, shown: &Case, probes: &[Case]) -> Option<Fit> {
        let mut present = 0;
        let mut judged = 0;
        let mut agreeing = 0;
        let mut answers = 0;
        let mut in_order = 0;
        for (case, table) in probes.iter().filter_map(|case| Some((case, case.table(name)?))) {
            let truth = &case.truth;
            let entry = |at| table.at(self.key(at, &case.truth));
            present += truth.positions().filter_map(entry).count();
            for (.., is_right) in self.verdicts(table, case) {
                judged += 1;
                agreeing += usize::from(is_right);
            }
            let [first, last] = self.ends(truth).map(entry);
            in_order += usize::from(
                first
                    .zip(last)
                    .is_none_or(|(first, last)| last.time == 0 || first.time <= last.time),
            );
            answers += usize::from(
                last.and_then(|last| self.gives_answer(last.value?, case)) == Some(true),
            );
        }
        let cells: usize = probes.iter().map(|case| case.truth.positions().count()).sum();
        let agreement = agreeing as f64 / judged.max(1) as f64;
        let gives_answers = 10 * answers >= 8 * probes.len() && self.is_usual;
        let is_whole = 10 * present >= 9 * cells
            || probes.iter().any(|case| case.trace.is_lazy)
            || shown.truth.problem() == Problem::SafeWalk;
        let is_plausible =
            probes.len() >= 4 && is_whole && 3 * judged >= cells && 2 * in_order > probes.len();
        let is_shown_right = shown
            .table(name)
            .is_none_or(|table| self.verdicts(table, shown).all(|(.., is_right)| is_right));
        let is_perfect = agreeing == judged && is_shown_right;
        (is_plausible && (agreement >= ENOUGH_AGREEMENT || gives_answers)).then(|| Fit {
            name: name.to_owned(),
            interpretation: self,
            agreement,
            is_perfect,
            gives_answers,
        })
    }

    /// Whether the solution answered what this value of the last cell comes to. A yes or no tells
    /// too little.
    fn gives_answer(self, value: f64, case: &Case) -> Option<bool> {
        let truth = &case.truth;
        let last = self.ends(&case.truth)[1];
        let excess = (value - self.right(last, truth)? as f64) * self.form.sign as f64;
        let implied = truth.value(last, self.is_forward)? as f64 + excess;
        let answer = case.trace.answer?;
        (truth.problem() != Problem::SafeWalk).then(|| {
            answer == implied || truth.problem().has_potions() && answer == implied.max(1.0)
        })
    }

    /// The wrong cell that was written first, unless it was worked out from one that never was.
    pub(super) fn first_wrong<'a>(
        self,
        table: &'a Table,
        case: &'a Case,
    ) -> Option<&'a TracedCell> {
        let wrong: Vec<_> =
            self.verdicts(table, case).filter(|&(.., is_right)| !is_right).collect();
        let unwritten =
            |at: Position| wrong.iter().find(|&&(own, entry, _)| own == at && entry.time == 0);
        let written = wrong
            .iter()
            .filter(|(_, entry, _)| entry.time > 0)
            .min_by_key(|(_, entry, _)| entry.time);
        let mut first = written.or_else(|| unwritten(self.ends(&case.truth)[1]))?;
        while let Some(source) = self.sources(first.0).into_iter().find_map(unwritten) {
            first = source;
        }
        Some(first.1)
    }
}
