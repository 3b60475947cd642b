//! The screen of a game.

use std::ops::Range;

use anstyle::{AnsiColor, Style as Paint};
use dungeon_core::{Cell, Position, listed};
use unicode_width::UnicodeWidthStr;

use super::Sitting;
use crate::render::Style;
use crate::render::objects::legend;
use crate::render::wording::may_wait;

impl Sitting<'_> {
    /// A large level is shown around the knight.
    pub(super) fn view(&self, width: usize, height: usize) -> Vec<String> {
        let (style, puzzle) = (Style::of(&*self.host.console), self.now.puzzle());
        let name = puzzle.name().unwrap_or(puzzle.problem().title());
        let prose = |text: &str| {
            Vec::from_iter(
                textwrap::wrap(&text.replace(char::is_control, " "), width)
                    .into_iter()
                    .map(String::from),
            )
        };
        let clipped = |text: &str| prose(text).swap_remove(0);
        let mut news = prose(&self.news());
        // The board must not jump as messages come and go.
        news.resize(if width < 70 { 2 } else { 1 }.max(news.len()), String::new());
        let mut head = vec![style.strong(&clipped(name))];
        let may_scroll = puzzle.grid().rows() + 6 > height || 2 * puzzle.grid().cols() > width;
        head.extend(prose(&self.status(may_scroll)));
        let foot: Vec<_> =
            news.iter().map(|line| style.accent(line)).chain(prose(&self.keys())).collect();

        let room = height.saturating_sub(head.len() + foot.len()).max(1);
        // The legend gives way to the board, down to a few lines.
        let key = prose(&legend(puzzle).join("   "));
        let key = &key[..key.len().min(room.saturating_sub(puzzle.grid().rows()).max(room / 8))];
        let board = self.board(width, room - key.len(), style);
        [&head, &board, key, &foot].concat().into_iter().take(height).collect()
    }

    fn status(&self, may_scroll: bool) -> String {
        let (now, puzzle) = (&self.now, self.now.puzzle());
        let parts = [
            now.health().map(|health| {
                format!(
                    "Health {health}{}",
                    puzzle.max_health().map(|cap| format!(" of {cap}")).unwrap_or_default()
                )
            }),
            Some(format!(
                "Moves {}{}",
                now.length(),
                puzzle.max_moves().map(|most| format!(" of {most}")).unwrap_or_default()
            )),
            puzzle.period().map(|_| format!("Next beat {}", puzzle.beat(now.length() + 1))),
            (puzzle.move_cost() > 0).then(|| format!("Each costs {}", puzzle.move_cost())),
            (!puzzle.objects().is_empty()).then(|| format!("Items: {}", listed(now.items()))),
            may_scroll.then(|| format!("At {}, goal {}", now.at(), puzzle.goal())),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("   ")
    }

    fn news(&self) -> String {
        let onward = if self.has_next { "goes to the next level" } else { "leaves" };
        match (self.now.survived(), self.now.reached_goal()) {
            _ if !self.message.is_empty() => self.message.clone(),
            (false, _) => format!("You died. u undoes, r restarts, and Enter {onward}."),
            (true, true) => format!("You won! Enter {onward}."),
            (true, false) if self.earlier.is_empty() => {
                let cells =
                    if self.now.puzzle().problem().has_potions() { "add to" } else { "take from" };
                let usual = format!("You are @. Reach G alive; numbers {cells} your health.");
                self.now.puzzle().message().map_or(usual, str::to_owned)
            }
            (true, false) => String::new(),
        }
    }

    fn keys(&self) -> String {
        let diagonals = self.now.puzzle().move_set().iter().filter(|by| by.name().len() > 1);
        let diagonals: String =
            diagonals.map(|by| format!("{} {}  ", by.letter(), by.arrow())).collect();
        let wait = if may_wait(self.now.puzzle()) { "space waits  " } else { "" };
        format!("arrows move  {diagonals}{wait}u undo  h hint  r restart  q quit")
    }

    fn board(&self, width: usize, height: usize, style: Style) -> Vec<String> {
        let (grid, at) = (self.now.puzzle().grid(), self.now.at());

        let rows = around(at.row, grid.rows(), height);
        let near = around(at.col, grid.cols(), width);
        let labels =
            rows.clone().flat_map(|row| near.clone().map(move |col| Position::new(row, col)));
        let cell_width = labels.map(|at| self.room_for(at)).fold(2, usize::max);
        // A gap between numbers, if the level can spare the room or they could run together.
        let can_touch =
            cell_width == 2 && grid.cols() * 3 > width && self.now.puzzle().problem().has_potions();
        let cell_width = cell_width + usize::from(!can_touch);
        let cols = around(at.col, grid.cols(), (width / cell_width).max(1));

        let cell = |here: Position| {
            let (label, paint) = match self.label(here) {
                _ if here == at => (
                    if self.now.survived() { "@" } else { "†" }.to_owned(),
                    Paint::new().invert().bold(),
                ),
                _ if self.now.cell_ahead(here).is_wall() => ("▒".repeat(cell_width), Paint::new()),
                other => other,
            };
            style.paint(
                paint,
                &[" ".repeat(cell_width.saturating_sub(label.width())), label].concat(),
            )
        };
        let line = |row| cols.clone().map(|col| cell(Position::new(row, col))).collect();
        rows.map(line).collect()
    }

    /// The most that a cell's label can ever take, so that the board keeps still.
    fn room_for(&self, at: Position) -> usize {
        let (puzzle, object) = (self.now.puzzle(), self.now.puzzle().object_at(at));
        let others = object
            .into_iter()
            .flat_map(|object| object.when.iter().map(|case| case.cell).chain(object.becomes));
        let digits = |cell: Cell| match cell.number() {
            None | Some(0) => 0,
            Some(number) => {
                number.unsigned_abs().ilog10() as usize
                    + 1
                    + usize::from(puzzle.problem().has_potions())
            }
        };
        let sign = puzzle
            .is_goal(at)
            .then_some('G')
            .or(puzzle.symbol_at(at))
            .map_or(0, |sign| sign.to_string().width());
        sign + others.chain([puzzle.grid()[at]]).map(digits).max().unwrap_or(0)
    }

    /// With the number that the cell would have for the next move.
    fn label(&self, at: Position) -> (String, Paint) {
        let (puzzle, plain) = (self.now.puzzle(), Paint::new());
        let gains = puzzle.problem().has_potions();
        let (number, paint) = match self.now.cell_ahead(at).number() {
            None | Some(0) => (String::new(), plain.dimmed()),
            Some(number @ 1..) if gains => (format!("+{number}"), AnsiColor::Cyan.on_default()),
            Some(number) => (number.to_string(), AnsiColor::Red.on_default()),
        };
        // What has been picked up or paid for is gone.
        let sign = puzzle.symbol_at(at).filter(|_| !self.now.has_spent(at));
        match puzzle.is_goal(at).then_some('G').or(sign) {
            Some(sign) => (format!("{sign}{number}"), AnsiColor::Yellow.on_default().bold()),
            None if number.is_empty() => ("·".to_owned(), paint),
            None => (number, paint),
        }
    }
}

/// As many of `count` lines as there is `room` for, with `centre` as near the middle as it can be.
fn around(centre: usize, count: usize, room: usize) -> Range<usize> {
    let first = centre.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}
