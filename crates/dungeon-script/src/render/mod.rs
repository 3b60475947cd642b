//! Puzzles and routes as text, as JSON, as pictures and as pages.

pub(crate) mod elision;
mod findings;
pub(crate) mod json;
pub(crate) mod objects;
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod rounding;
pub(crate) mod scale;
pub(crate) mod shading;
pub(crate) mod text;
pub(crate) mod wording;

pub(crate) use findings::Findings;

use crate::Console;

/// The paint of whatever should catch the eye, such as a route.
pub(crate) const ACCENT: anstyle::Style = anstyle::AnsiColor::Cyan.on_default().bold();

/// How text is to be shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// The width of a screen that large values are shortened to fit. Without one they are whole.
    pub(crate) width: Option<usize>,
    pub(crate) color: bool,
}

impl Style {
    pub(crate) const WHOLE: Self = Self { width: None, color: false };

    /// How results are shown: shortened in a terminal, and otherwise whole.
    pub(crate) fn of(console: &dyn Console) -> Self {
        Self { width: console.width(), color: console.has_color() }
    }

    /// This style, shortening even where there is no terminal.
    pub(crate) fn short(self) -> Self {
        Self { width: self.width.or(Some(100)), ..self }
    }

    pub(crate) fn paint(self, style: anstyle::Style, text: &str) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub(crate) fn strong(self, text: &str) -> String {
        self.paint(anstyle::Style::new().bold(), text)
    }

    pub(crate) fn accent(self, text: &str) -> String {
        self.paint(ACCENT, text)
    }
}
