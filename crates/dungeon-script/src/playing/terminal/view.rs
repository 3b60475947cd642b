//! The screen of a game.

use std::fmt::Display;
use std::ops::Range;

use anstyle::{AnsiColor, Style as Paint};
use dungeon_core::{Cell, Position, listed};
use unicode_width::UnicodeWidthStr;

use super::TerminalGame;
use crate::render::Style;
use crate::render::objects::legend;
use crate::render::text::{Board, Layout, Tile};
use crate::render::wording::{grave, may_wait};

impl TerminalGame<'_> {
    /// A large level is shown around the knight.
    pub(super) fn view(&self, width: usize, height: usize) -> Vec<String> {
        let style = Style::of(&*self.host.console);
        let puzzle = self.now.puzzle();
        let name = puzzle.name().unwrap_or(puzzle.problem().title());
        let prose = |text: &str| wrapped_lines(text, width);
        let mut news = prose(&self.news());
        // The board must not jump as messages come and go.
        news.resize(if width < 70 { 2 } else { 1 }.max(news.len()), String::new());
        let mut head = vec![style.strong(&prose(name)[0])];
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
        let now = &self.now;
        let puzzle = now.puzzle();
        let mut parts = Vec::new();
        if let Some(health) = now.health() {
            parts.push(format!("Health {}", out_of(health, puzzle.max_health())));
        }
        parts.push(format!("Moves {}", out_of(now.length() as u64, puzzle.max_moves())));
        if puzzle.period().is_some() {
            parts.push(format!("Next beat {}", puzzle.beat(now.length() + 1)));
        }
        if puzzle.move_cost() > 0 {
            parts.push(format!("Each costs {}", puzzle.move_cost()));
        }
        if !puzzle.objects().is_empty() {
            parts.push(format!("Items: {}", self.items()));
        }
        if may_scroll {
            parts.push(format!("At {}, goal {}", self.knight(), puzzle.goal()));
        }
        parts.join("   ")
    }

    /// Where the knight is. If he died in the middle of a slide, that is where he died.
    fn knight(&self) -> Position {
        grave(&self.now).unwrap_or(self.now.at())
    }

    /// What the knight holds, or held when he died.
    fn items(&self) -> String {
        let at_death = self.now.fatal_step().and_then(|fatal| self.now.holdings().nth(fatal));
        match at_death {
            Some((_, items)) => listed(&items),
            None => listed(self.now.items()),
        }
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
        let diagonals = self.now.puzzle().moves().iter().filter(|by| by.name().len() > 1);
        let diagonals: String =
            diagonals.map(|by| format!("{} {}  ", by.letter(), by.arrow())).collect();
        let wait = if may_wait(self.now.puzzle()) { "space waits  " } else { "" };
        format!("arrows move  {diagonals}{wait}u undo  h hint  r restart  q quit")
    }

    fn board(&self, width: usize, height: usize, style: Style) -> Vec<String> {
        let grid = self.now.puzzle().grid();
        let at = self.knight();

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

        let tile = |here: Position| {
            if here == at {
                Tile::painted(
                    if self.now.survived() { "@" } else { "†" },
                    Paint::new().invert().bold(),
                )
            } else if self.now.cell_ahead(here).is_wall() {
                Tile::plain("▒".repeat(cell_width))
            } else {
                self.tile(here)
            }
        };
        let board = Board { rows: grid.rows(), cols: grid.cols(), tile };
        board.lines(&Layout::window(rows, cols, cell_width), style)
    }

    /// The widest that a cell's tile can ever be, so that the board keeps still.
    fn room_for(&self, at: Position) -> usize {
        let puzzle = self.now.puzzle();
        let mut cells = vec![puzzle.grid()[at]];
        if let Some(object) = puzzle.object_at(at) {
            cells.extend(object.when.iter().map(|case| case.cell));
            cells.extend(object.becomes);
        }
        let number = cells.into_iter().map(|cell| self.number(cell).text.len()).max().unwrap_or(0);
        let symbol = if puzzle.is_goal(at) { Some('G') } else { puzzle.symbol_at(at) };
        number + symbol.map_or(0, |symbol| symbol.to_string().width())
    }

    fn number(&self, cell: Cell) -> Tile {
        match cell.number() {
            None | Some(0) => Tile::painted("", Paint::new().dimmed()),
            Some(number @ 1..) if self.now.puzzle().problem().has_potions() => {
                Tile::painted(format!("+{number}"), AnsiColor::Cyan.on_default())
            }
            Some(number) => Tile::painted(number, AnsiColor::Red.on_default()),
        }
    }

    /// An open cell, with the number that it would have for the next move.
    fn tile(&self, at: Position) -> Tile {
        let puzzle = self.now.puzzle();
        let number = self.number(self.now.cell_ahead(at));
        // What has been picked up or paid for is gone.
        let object = puzzle.symbol_at(at).filter(|_| !self.now.has_spent(at));
        let symbol = if puzzle.is_goal(at) { Some('G') } else { object };
        match symbol {
            Some(symbol) => Tile::painted(
                format!("{symbol}{}", number.text),
                AnsiColor::Yellow.on_default().bold(),
            ),
            None if number.text.is_empty() => Tile::painted("·", number.paint),
            None => number,
        }
    }
}

/// As many of `count` lines as there is `room` for, with `centre` as near the middle as it can be.
fn around(centre: usize, count: usize, room: usize) -> Range<usize> {
    let first = centre.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}

/// Such as "3 of 10", or just "3" if there is no limit.
fn out_of<T: Display>(amount: T, limit: Option<T>) -> String {
    match limit {
        Some(limit) => format!("{amount} of {limit}"),
        None => amount.to_string(),
    }
}

fn wrapped_lines(text: &str, width: usize) -> Vec<String> {
    let text = text.replace(char::is_control, " ");
    textwrap::wrap(&text, width).into_iter().map(String::from).collect()
}
