//! Values that are made to be saved and looked at.

use std::io::{self, Write};
use std::sync::Arc;

use dungeon_core::{Puzzle, counted};

use crate::puzzles::worksheet::Worksheet;
use crate::render::Style;
use crate::render::shading::Shading;
use crate::values::{Kind, Outcome, no_json, runtime, written};

impl Kind for Arc<Worksheet> {
    const NAME: &str = "Worksheet";
    const FORMATS: &[&str] = &["html"];

    fn show(&self, _style: Style) -> Outcome<String> {
        let key = if self.has_key { " and a key" } else { "" };
        Ok(format!("Worksheet {:?}: {}{key}; save it as .html", self.title, self.summary()))
    }

    fn summary(&self) -> String {
        counted(self.puzzles.len(), "puzzle")
    }

    fn stands_for(&self) -> Option<Puzzle> {
        self.puzzles.first().filter(|_| self.puzzles.len() == 1).cloned()
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "html" => {
                let warning = Worksheet::write_page(self, runtime().guard(), out)?;
                if let Some(warning) = warning {
                    runtime().host.note(&warning);
                }
                Ok(())
            }
            _ => Err(no_json(Self::NAME)),
        }
    }
}

impl Kind for Arc<Shading> {
    const NAME: &str = "Picture";
    const FORMATS: &[&str] = &["svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(self.text(style))
    }

    fn summary(&self) -> String {
        self.puzzle.summary()
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.puzzle.clone())
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "svg" => written(self.svg(), out),
            _ => Err(no_json(Self::NAME)),
        }
    }
}
