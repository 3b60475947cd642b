//! One value in any language's spelling: JSON's grammar, loosened.
//!
//! Any pair of brackets makes a list, with any constructor before it. Commas are optional, quotes
//! may be single, and keys need none. Cells go straight into rows and rows into grids, so a large
//! grid never exists as a tree.

use serde_json::Value;

use super::cursor::{Cursor, closer_of, quoted_length};
use crate::interrupt::InterruptPoll;
use crate::read::ReadFault;
use crate::read::cell::{self, A_CELL};
use crate::read::error::{LocatedError, Read};
use crate::typography::plain;
use crate::{Cell, Grid, GridBuilder, number};

const MAX_DEPTH: usize = 32;

#[derive(Debug)]
pub(super) struct Node {
    pub(super) at: usize,
    pub(super) literal: Literal,
}

#[derive(Debug)]
pub(super) enum Literal {
    Scalar(Value),
    Row(Vec<Cell>),
    Grid(Grid),
    /// A grid that was written with one character for each cell.
    Map(Grid),
    /// Strings that are no cells, such as the rows of a map that needs a legend, each with its
    /// place.
    Strings(Vec<(usize, String)>),
    List(Vec<Node>),
    /// Each key with its place.
    Object(Vec<(usize, String, Node)>),
}

impl Literal {
    /// Whether it is a list of grids or of objects.
    pub(super) fn holds_puzzles(&self) -> bool {
        matches!(self, Self::List(items) if matches!(items[0].literal, Self::Grid(_) | Self::Object(_)))
    }
}

pub(super) struct Parser<'a, 'p> {
    pub(super) cursor: Cursor<'a>,
    pub(super) poll: &'a mut InterruptPoll<'p>,
    /// If a legend is in force, or one may follow, even strings of digits are kept as they are.
    pub(super) may_have_legend: bool,
    /// How many of the open lists began with `[`.
    pub(super) square_lists: usize,
}

/// An open bracket.
#[derive(Clone, Copy)]
struct Open {
    at: usize,
    opener: char,
    depth: usize,
}

impl Parser<'_, '_> {
    /// A value that is no item of a list. Only there can `["010", "000"]` be a map of characters.
    pub(super) fn whole_value(&mut self, depth: usize) -> Read<Node> {
        let start = self.cursor;
        if let Some(strings) = self.strings() {
            let is_cell = |(_, text): &(usize, String)| cell::looks_like_cell(plain(text).trim());
            match plain_map(&strings).filter(|_| !self.may_have_legend) {
                Some(map) => return Ok(Node { at: start.at, literal: Literal::Map(map) }),
                None if self.may_have_legend
                    || !is_cell(&strings[0])
                    || strings.iter().any(|(_, row)| row.contains(['S', 'G'])) =>
                {
                    return Ok(Node { at: start.at, literal: Literal::Strings(strings) });
                }
                None => {}
            }
        }
        self.cursor = start;
        self.value(depth)
    }

    /// A list of one or more strings and nothing else.
    fn strings(&mut self) -> Option<Vec<(usize, String)>> {
        let closer = closer_of(self.cursor.seek_opener()?)?;
        self.cursor.bump();
        self.cursor.skip_blanks();
        let mut strings = Vec::new();
        while let (at, Some(text)) = (self.cursor.at, self.string().ok()?) {
            strings.push((at + 1, text));
            self.skip_comma();
            self.cursor.skip_blanks();
        }
        self.cursor.peek().filter(|&next| next == closer && !strings.is_empty())?;
        self.cursor.bump();
        Some(strings)
    }

    fn value(&mut self, depth: usize) -> Read<Node> {
        let start = self.cursor;
        let opener = self.cursor.seek_opener();
        let at = self.cursor.at;
        let Some(opener) = opener else {
            return Ok(Node { at, literal: Literal::Scalar(self.scalar()?) });
        };
        if depth == MAX_DEPTH {
            return Err(LocatedError::at(at, ReadFault::TooDeep { limit: MAX_DEPTH }));
        }
        self.cursor.bump();
        self.cursor.skip_blanks();
        let open = Open { at, opener, depth: depth + 1 };
        let literal = if opener == '{' && self.cursor.at_key() {
            self.object(open)?
        } else if self.at_cell() {
            self.cells(open)?
        } else {
            self.square_lists += usize::from(opener == '[');
            let list = self.list(open)?;
            self.square_lists -= usize::from(opener == '[');
            list
        };
        // `[[f(1), f(2)], …]` could be one grid of wrapped numbers, or several columns.
        let is_wrapper = opener == '(' && matches!(&literal, Literal::Row(row) if row.len() == 1);
        if is_wrapper && start.at < at && self.square_lists > 1 {
            return Err(LocatedError::expected(
                start.at,
                A_CELL,
                &start.text[start.at..self.cursor.at],
            ));
        }
        Ok(Node { at, literal })
    }

    fn scalar(&mut self) -> Read<Value> {
        let at = self.cursor.at;
        if self.cursor.at_number() {
            let text = self.cursor.number();
            return Ok(number::whole_number(text).map_or_else(|| text.into(), Value::from));
        }
        if let Some(text) = self.string()? {
            return Ok(text.into());
        }
        match self.cursor.word() {
            "" => Err(self.unexpected(at, "a value")),
            "true" | "True" => Ok(true.into()),
            "false" | "False" => Ok(false.into()),
            "null" | "None" => Ok(Value::Null),
            word => Ok(word.into()),
        }
    }

    fn string(&mut self) -> Read<Option<String>> {
        let at = self.cursor.at;
        let Some(quote @ ('"' | '\'')) = self.cursor.peek() else { return Ok(None) };
        self.cursor.bump();
        let rest = self.cursor.rest();
        let unclosed = || LocatedError::at(at, ReadFault::Unclosed { opener: quote });
        let inside = &rest[..quoted_length(rest, quote).ok_or_else(unclosed)?];
        self.cursor.at += inside.len() + 1;
        let unescaped = serde_json::from_str(&self.cursor.text[at..self.cursor.at]);
        Ok(Some(unescaped.unwrap_or_else(|_| inside.to_owned())))
    }

    /// Skips what lies between two items, and tells whether the bracket closed instead.
    fn closes(&mut self, open: Open) -> Read<bool> {
        self.poll.advance(64)?;
        self.cursor.skip_blanks();
        match self.cursor.peek() {
            None => Err(LocatedError::at(open.at, ReadFault::Unclosed { opener: open.opener })),
            next if next == closer_of(open.opener) => {
                self.cursor.bump();
                Ok(true)
            }
            Some(_) => Ok(false),
        }
    }

    fn skip_comma(&mut self) -> bool {
        self.cursor.skip_blanks();
        self.cursor.eat(",")
    }

    fn object(&mut self, open: Open) -> Read<Literal> {
        let mut members = Vec::new();
        while !self.closes(open)? {
            let at = self.cursor.at;
            if !self.cursor.at_key() {
                return Err(self.unexpected(at, "a key and a colon"));
            }
            let key = self.string()?.unwrap_or_else(|| self.cursor.word().to_owned());
            self.cursor.skip_blanks();
            self.cursor.eat(":");
            self.cursor.skip_blanks();
            members.push((at, key, self.whole_value(open.depth)?));
            self.skip_comma();
        }
        Ok(Literal::Object(members))
    }

    fn at_cell(&self) -> bool {
        const QUOTES: [char; 2] = ['"', '\''];
        let quoted = self.cursor.line_ahead().strip_prefix(QUOTES);
        let quoted = quoted.and_then(|rest| rest.split(QUOTES).next());
        self.cursor.at_number()
            || self.at_bare_wall()
            || quoted.is_some_and(|text| cell::looks_like_cell(plain(text).trim()))
            || self.cursor.numpy_scalar().is_some()
    }

    fn at_bare_wall(&self) -> bool {
        self.cursor.rest().strip_prefix('#').is_some_and(|after| !after.starts_with('{'))
    }

    fn cell(&mut self) -> Read<Cell> {
        let at = self.cursor.at;
        if self.cursor.at_number() {
            cell::read(self.cursor.number(), at)
        } else if let Some((number, after)) = self.cursor.numpy_scalar() {
            self.cursor = after;
            cell::read(number, at)
        } else if let Some(text) = self.string()? {
            cell::read(plain(&text).trim(), at)
        } else if self.cursor.eat("#") {
            Ok(Cell::WALL)
        } else {
            Err(self.unexpected(at, A_CELL))
        }
    }

    /// A row, or a whole grid as MATLAB and Julia write it: `[1 2; 3 4]`.
    fn cells(&mut self, open: Open) -> Read<Literal> {
        let mut row = Vec::new();
        let mut above: Option<GridBuilder> = None;
        let mut row_at = open.at;
        loop {
            self.cursor.at =
                cell::plain_run(self.cursor.text.as_bytes(), self.cursor.at, b',', &mut row);
            if self.closes(open)? {
                break;
            }
            row.push(self.cell()?);
            let end = self.cursor.at;
            let line_ended = self.cursor.skip_blanks();
            if self.cursor.eat(",")
                || self.cursor.peek().is_none_or(|next| Some(next) == closer_of(open.opener))
            {
                continue;
            }
            // Inside another list, a semicolon is Rust's `[0; 3]`, and a line end
            // is numpy's wrapping.
            if open.depth == 1 && (self.cursor.eat(";") || line_ended) {
                let grid = above.get_or_insert_default();
                grid.push_row(&row).map_err(|error| LocatedError::in_row(row_at, error))?;
                row.clear();
                self.cursor.skip_blanks();
                row_at = self.cursor.at;
            } else if self.cursor.at == end {
                return Err(self.unexpected(end, "a comma or the end of the row"));
            }
        }
        self.poll.advance(row.len())?;
        let Some(mut grid) = above else { return Ok(Literal::Row(row)) };
        if !row.is_empty() {
            grid.push_row(&row).map_err(|error| LocatedError::in_row(row_at, error))?;
        }
        Ok(Literal::Grid(grid.finish()?))
    }

    /// A list whose first item is not a cell: of rows, which makes a grid, or of anything else.
    fn list(&mut self, open: Open) -> Read<Literal> {
        let Some(first) = self.item(open)? else { return Ok(Literal::Row(Vec::new())) };
        let wraps = open.opener == '(' && !self.cursor.text[first.at..].starts_with('(');
        let mut next = self.item(open)?;
        if wraps && next.is_none() {
            // A call such as `np.array([…])` adds no level.
            return Ok(first.literal);
        }
        let Literal::Row(row) = first.literal else {
            let mut items = vec![first];
            while let Some(item) = next {
                items.push(item);
                next = self.item(open)?;
            }
            return Ok(Literal::List(items));
        };

        let mut grid = GridBuilder::default();
        grid.push_row(&row).map_err(|error| LocatedError::in_row(first.at, error))?;
        drop(row);
        while let Some(item) = next {
            let Literal::Row(row) = &item.literal else { return Err(self.not_a_row(&item)) };
            grid.push_row(row).map_err(|error| LocatedError::in_row(item.at, error))?;
            next = self.item(open)?;
        }
        Ok(Literal::Grid(grid.finish()?))
    }

    fn item(&mut self, open: Open) -> Read<Option<Node>> {
        loop {
            if self.closes(open)? {
                return Ok(None);
            }
            if !self.cursor.eat("dtype=") {
                let item = self.value(open.depth)?;
                self.skip_comma();
                return Ok(Some(item));
            }
            self.cursor.take_while(|c| !matches!(c, ')' | ','));
            self.skip_comma();
        }
    }

    fn not_a_row(&self, item: &Node) -> LocatedError {
        match &item.literal {
            Literal::List(cells) => self.unexpected(cells[0].at, A_CELL),
            _ => self.unexpected(item.at, "a row in brackets"),
        }
    }

    /// The fault of finding whatever stands at `at`.
    pub(super) fn unexpected(&self, at: usize, wanted: &'static str) -> LocatedError {
        let rest = &self.cursor.text[at..];
        let Some(first) = rest.chars().next() else {
            let found = "the end of the input".to_owned();
            return LocatedError::at(at, ReadFault::Expected { wanted, found });
        };
        let end =
            rest.find(|c: char| c.is_whitespace() || ",[]{}()".contains(c)).unwrap_or(rest.len());
        LocatedError::expected(at, wanted, &rest[..end.max(first.len_utf8())])
    }
}

/// Two or more strings of one length, 2 or more, with a cell in each character.
fn plain_map(strings: &[(usize, String)]) -> Option<Grid> {
    let mut map = GridBuilder::default();
    for (_, row) in strings {
        map.push_row(&plain(row).chars().map(cell::from_character).collect::<Option<Vec<_>>>()?)
            .ok()?;
    }
    map.finish().ok().filter(|map| map.rows() > 1 && map.cols() > 1)
}
