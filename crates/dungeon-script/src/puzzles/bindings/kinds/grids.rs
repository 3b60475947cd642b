//! Grids and DP tables as values: their properties, text and saved forms.

use std::io::{self, Write};

use dungeon_core::Grid;
use rhai::{Array, Dynamic, INT};

use crate::render::{Style, picture, text};
use crate::values::{Dp, Getter, Kind, Outcome, Source, room_to_show, write_list, written};
use crate::workarounds::rows::rows;

fn size(count: usize) -> Outcome<Dynamic> {
    Ok((count as INT).into())
}

impl Kind for Grid {
    const NAME: &str = "Grid";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("rows", |grid| size(grid.rows())),
        ("cols", |grid| size(grid.cols())),
        ("len", |grid| size(grid.rows())),
    ];
    const FORMATS: &[&str] = &["json", "csv", "svg", "npy"];

    fn show(&self, style: Style) -> Outcome<String> {
        room_to_show(self.cells().len(), style).map(|()| text::grid(self, style))
    }

    fn summary(&self) -> String {
        format!("{}×{}", self.rows(), self.cols())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "svg" => written(picture::grid(self), out),
            "npy" => crate::files::npy::write(self, out),
            "csv" => write!(out, "{}", self.csv()),
            _ => write!(out, "{}", self.json()),
        }
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(Source::Grid(self.clone()).to_array())
    }
}

impl Kind for Dp {
    const NAME: &str = "DpTable";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("rows", |dp| size(dp.table().rows())),
        ("cols", |dp| size(dp.table().cols())),
        ("len", |dp| size(dp.table().rows())),
    ];

    fn show(&self, style: Style) -> Outcome<String> {
        room_to_show(self.table().rows() * self.table().cols(), style)?;
        Ok(text::dp_table(self.table(), style))
    }

    fn summary(&self) -> String {
        format!("{}×{}", self.table().rows(), self.table().cols())
    }

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        write_list(rows(Source::Dp(self.clone())), out)
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(Source::Dp(self.clone()).to_array())
    }
}
