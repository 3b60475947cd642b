//! A grid and its rules.

mod case;

mod checks;
mod error;
pub(crate) mod given;
mod level;
mod looks;
mod object;
mod places;
mod problem;
mod rule;
mod scalars;
mod symbols;

use std::sync::Arc;

pub use case::Case;
pub use error::PuzzleError;
pub(crate) use level::Lists;
pub use looks::Looks;
pub use object::{Carry, Items, Object};
pub use places::Places;
pub(crate) use problem::Measure;
pub use problem::Problem;
pub use rule::Rule;
pub(crate) use rule::stated_problem;
pub(crate) use scalars::ScalarRules;
use serde_json::Value;

use self::level::Level;
use crate::moves::Sweep;
use crate::{Answer, Cell, Grid, Moves, Position};

/// A grid with rules that fit it, and perhaps a name and the answer that someone expects.
#[derive(Clone, Debug, Eq)]
pub struct Puzzle {
    grid: Grid,
    rules: ScalarRules,
    /// Whether the moves were stated, even as the problem's usual ones. Another problem's may
    /// differ.
    states_moves: bool,
    level: Option<Arc<Level>>,
    name: Option<Arc<str>>,
    message: Option<Arc<str>>,
    expected: Option<Answer>,
}

/// The name and the message do not count.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.has_rules_of(other) && self.expected == other.expected && self.grid == other.grid
    }
}

impl Puzzle {
    /// A grid under the usual rules of a problem. It fails if a cell does not fit the problem.
    pub fn new(grid: Grid, problem: Problem) -> Result<Self, PuzzleError> {
        Self::with_lists(grid, ScalarRules::new(problem), Lists::default())
    }

    fn with_lists(
        grid: Grid,
        mut rules: ScalarRules,
        mut lists: Lists,
    ) -> Result<Self, PuzzleError> {
        // A list of one start or goal is the same as a single one.
        for (places, single) in
            [(&mut lists.starts, &mut rules.start), (&mut lists.goals, &mut rules.goal)]
        {
            match places {
                Some(Places::List(list)) if list.len() == 1 => {
                    *single = Some(list[0]);
                    *places = None;
                }
                Some(_) => *single = None,
                None => {}
            }
        }
        let mut puzzle = Self { rules, states_moves: rules.moves.is_some(), ..grid.into() };
        puzzle.check_rules()?;
        puzzle.rules = rules.without_defaults(puzzle.grid.bottom_right());
        if lists != Lists::default() {
            puzzle.level = Some(Arc::new(Level::new(&puzzle, lists)?));
        }
        puzzle.check_cells().map(|()| puzzle)
    }

    /// This puzzle with some rules changed. If that changes anything, the expected answer is
    /// dropped.
    ///
    /// A change of problem counts first, wherever it stands. It keeps every rule that was stated,
    /// except those about health if the new problem has none.
    ///
    /// ```
    /// use dungeon_core::{Rule, Grid, Never, Object, Position, Puzzle};
    ///
    /// let mut teleporter = Object::new(Position::new(0, 1));
    /// teleporter.to = Some(Position::new(0, 3));
    /// let corridor = Puzzle::from(Grid::from_numbers([[0, 0, -9, 0]])?);
    /// let level = corridor.with([Rule::Objects(vec![teleporter])])?;
    /// assert_eq!(level.min_health(&Never)?, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with(mut self, changes: impl AsRef<[Rule]>) -> Result<Self, PuzzleError> {
        let changes = changes.as_ref();
        if changes.is_empty() {
            return Ok(self);
        }
        let mut lists = self.lists().cloned().unwrap_or_default();
        for change in changes {
            match change {
                Rule::Start(_) => lists.starts = None,
                Rule::Goal(_) => lists.goals = None,

                Rule::Starts(places) => lists.starts = Some(places.clone()),
                Rule::Goals(places) => lists.goals = Some(places.clone()),
                Rule::Objects(objects) => lists.objects.clone_from(objects),
                Rule::Name(name) => self.name = name.as_deref().map(Arc::from),
                Rule::Message(message) => self.message = message.as_deref().map(Arc::from),
                _ => {}
            }
        }
        let rules = self.stated_rules().with(changes);
        let changed = Self::with_lists(self.grid.clone(), rules, lists)?;
        let expected = self.expected.take().filter(|_| changed.has_rules_of(&self));
        Ok(Self { name: self.name, message: self.message, expected, ..changed })
    }

    /// These rules, lists and name on another grid, without an expected answer.
    pub fn with_grid(&self, grid: Grid) -> Result<Self, PuzzleError> {
        let changed =
            Self::with_lists(grid, self.stated_rules(), self.lists().cloned().unwrap_or_default())?;
        Ok(Self { name: self.name.clone(), message: self.message.clone(), ..changed })
    }

    /// Changes one cell, and drops the expected answer. If the cell does not fit the rules,
    /// nothing changes.
    ///
    /// # Complexity
    /// Constant, except that adding or removing a wall in a level with objects, or with several
    /// starts or goals, checks the whole level again.
    pub fn set_cell(&mut self, at: Position, cell: Cell) -> Result<(), PuzzleError> {
        self.grid.require(at).map_err(|cause| PuzzleError::Outside { key: "cell", cause })?;
        let changes_level = self.level.is_some() && cell.is_wall() != self.grid[at].is_wall();
        let is_allowed =
            cell.number().is_none_or(|number| self.allowed_numbers().contains(&number));
        if is_allowed && !changes_level {
            self.renumber(at, cell);
        } else {
            let mut grid = self.grid.clone();
            grid.set(at, cell).expect("the position is in the grid");
            *self = self.with_grid(grid)?;
        }
        Ok(())
    }

    /// Whether it is more than its cells: it has a rule that a bare grid does not have.
    pub fn has_own_rules(&self) -> bool {
        self.stated_rules() != ScalarRules::default() || self.level.is_some()
    }

    /// Changes a number to another that the problem allows, which needs no new checks.
    pub(crate) fn renumber(&mut self, at: Position, cell: Cell) {
        self.grid.set(at, cell).expect("the position is in the grid");
        self.expected = None;
    }

    /// Whether both have the same rules, starts, goals and objects.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        self.rules == other.rules && self.level == other.level
    }

    /// This puzzle with another expected answer.
    #[must_use]
    pub fn expecting(self, expected: Option<Answer>) -> Self {
        Self { expected, ..self }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The scalar rules, of which only those that differ from the default are set.
    pub(crate) fn scalar_rules(&self) -> ScalarRules {
        self.rules
    }

    /// The scalar rules, with the moves even if they were stated as the usual ones.
    fn stated_rules(&self) -> ScalarRules {
        ScalarRules { moves: self.states_moves.then(|| self.moves()), ..self.rules }
    }

    /// The starts, goals and objects, unless it has one start, one goal and no object.
    pub(crate) fn lists(&self) -> Option<&Lists> {
        self.level.as_ref().map(|level| &level.lists)
    }

    /// The rules that differ from the default, apart from the problem.
    pub fn settings(&self) -> impl Iterator<Item = Rule> + use<> {
        self.settings_with(self.rules)
    }

    /// What it takes to make this puzzle again, apart from its problem and its grid. Unlike
    /// [`Self::settings`], this has the moves even if they were stated as the usual ones.
    pub fn stated_settings(&self) -> impl Iterator<Item = Rule> + use<> {
        self.settings_with(self.stated_rules())
    }

    fn settings_with(&self, rules: ScalarRules) -> impl Iterator<Item = Rule> + use<> {
        let Lists { starts, goals, objects } = self.lists().cloned().unwrap_or_default();
        let others = [
            starts.map(Rule::Starts),
            goals.map(Rule::Goals),
            (!objects.is_empty()).then_some(Rule::Objects(objects)),
            self.name().map(|name| Rule::Name(Some(name.to_owned()))),
            self.message().map(|message| Rule::Message(Some(message.to_owned()))),
        ];
        rules.settings().chain(others.into_iter().flatten())
    }

    /// The key and the JSON of each rule in force, without the name and the message. The problem,
    /// moves, start, goal and floor are included even if they are the defaults.
    pub fn rules_in_force(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let own: Vec<Rule> = self.settings().filter(|rule| !rule.is_wording()).collect();
        let mut rules = vec![
            Rule::Problem(self.problem()),
            Rule::Moves(Some(self.moves())),
            Rule::Start(Some(self.start())),
            Rule::Goal(Some(self.goal())),
        ];
        if self.floor().is_some() {
            rules.push(Rule::Floor(self.floor()));
        }
        rules.retain(|usual| own.iter().all(|rule| rule.key() != usual.key()));
        rules.into_iter().chain(own).map(|rule| rule.to_json())
    }

    /// What it is called.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What a player is told when the level opens.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// The answer that came with the puzzle.
    pub fn expected(&self) -> Option<&Answer> {
        self.expected.as_ref()
    }

    /// What is asked.
    pub fn problem(&self) -> Problem {
        self.rules.problem
    }

    /// The moves allowed.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.rules.moves.unwrap_or(self.problem().description().moves)
    }

    /// The start, or the first of several.
    #[inline]
    pub fn start(&self) -> Position {
        self.level.as_ref().map_or(self.rules.start.unwrap_or_default(), |level| level.starts[0])
    }

    /// The goal, or the first of several.
    #[inline]
    pub fn goal(&self) -> Position {
        match &self.level {
            Some(level) => level.goals[0],
            None => self.rules.goal.unwrap_or(self.grid.bottom_right()),
        }
    }

    /// The cells on which a route may begin.
    pub fn starts(&self) -> Vec<Position> {
        self.level.as_ref().map_or_else(|| vec![self.start()], |level| level.starts.clone())
    }

    /// The cells on which a route ends.
    pub fn goals(&self) -> Vec<Position> {
        self.level.as_ref().map_or_else(|| vec![self.goal()], |level| level.goals.clone())
    }

    /// Calls `work` with the starts and the goals, without allocating.
    #[inline(always)]
    pub(crate) fn with_ends<T>(&self, work: impl FnOnce(&[Position], &[Position]) -> T) -> T {
        let singles = [self.start(), self.goal()];
        let (starts, goals) =
            self.level.as_ref().map_or(singles.split_at(1), |level| (&level.starts, &level.goals));
        work(starts, goals)
    }

    /// Whether `at` is among the starts.
    pub fn is_start(&self, at: Position) -> bool {
        self.is_marked(level::START, at).unwrap_or_else(|| at == self.start())
    }

    /// Whether `at` is among the goals.
    #[inline]
    pub fn is_goal(&self, at: Position) -> bool {
        self.is_marked(level::GOAL, at).unwrap_or_else(|| at == self.goal())
    }

    #[inline]
    fn is_marked(&self, mark: usize, at: Position) -> Option<bool> {
        let level = self.level.as_ref()?;
        Some(self.grid.contains(at) && level.has(mark, self.grid.index_of(at)))
    }

    /// The objects, in reading order.
    pub fn objects(&self) -> &[Object] {
        self.lists().map_or(&[], |lists| &lists.objects)
    }

    /// The object on a cell.
    #[inline]
    pub fn object_at(&self, at: Position) -> Option<&Object> {
        self.object_index(at).map(|index| &self.objects()[index])
    }

    /// The index in [`Self::objects`] of the object on a cell.
    #[inline]
    pub(crate) fn object_index(&self, at: Position) -> Option<usize> {
        self.level.as_ref().filter(|_| self.grid.contains(at))?.rank(self.grid.index_of(at))
    }

    /// An order of the cells that every route keeps to, unless a route could come back to a cell.
    pub(crate) fn sweep(&self) -> Option<Sweep> {
        self.level.as_ref().map_or_else(|| self.moves().sweeps().next(), |level| level.sweep)
    }

    /// Whether the moves or the objects may lead back to a cell.
    pub fn can_loop(&self) -> bool {
        self.level.as_ref().map_or_else(|| self.moves().can_loop(), |level| level.sweep.is_none())
    }

    /// What each move takes from health or adds to the total.
    pub fn move_cost(&self) -> i64 {
        self.rules.move_cost.unwrap_or(0)
    }

    /// The cap on health.
    pub fn max_health(&self) -> Option<i64> {
        self.rules.max_health
    }

    /// The number of beats in a round.
    pub fn period(&self) -> Option<u32> {
        self.rules.period
    }

    /// The beat of the move with this number. The start is on beat 0.
    #[inline]
    pub fn beat(&self, moves: usize) -> u32 {
        self.period().map_or(0, |period| moves as u32 % period)
    }

    /// The starting health, if the question is whether that is enough.
    pub fn health(&self) -> Option<i64> {
        self.rules.health
    }

    /// The least health that counts as alive, for the problems that have health.
    pub fn floor(&self) -> Option<i64> {
        self.problem().has_health().then_some(self.rules.floor.unwrap_or(1))
    }

    /// The length of the longest route allowed.
    pub fn max_moves(&self) -> Option<u64> {
        self.rules.max_moves
    }

    /// Whether `cell` cannot be entered: it is a wall, or an obstacle of Unique Paths.
    pub fn blocks(&self, cell: Cell) -> bool {
        cell.is_wall() || self.problem().counts_routes() && cell != Cell::ZERO
    }

    pub(crate) fn allows_length(&self, moves: usize) -> bool {
        self.max_moves().is_none_or(|most| moves as u64 <= most)
    }
}

/// The Dungeon Game, whose rules fit every grid.
impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            rules: ScalarRules::default(),
            states_moves: false,
            level: None,
            name: None,
            message: None,
            expected: None,
        }
    }
}
