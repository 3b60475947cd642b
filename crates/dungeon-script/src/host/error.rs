//! The errors that a session returns, and how they are shown.

use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;

/// Why a script or a job did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It could not start or answer: its syntax, an input file, a missing tool or a limit.
    #[error("{0}")]
    Refused(Diagnostic),
    /// A script failed while it ran.
    #[error("{0}")]
    Failed(Diagnostic),
    /// The script called `exit`.
    #[error("the script exited with status {0}")]
    Exit(u8),
    /// The interrupt was set.
    #[error("interrupted")]
    Interrupted,
    /// Nothing reads the output any more.
    #[error("the output was closed")]
    OutputClosed,
}

impl Error {
    /// A refusal with only a message.
    pub fn refused(cause: impl fmt::Display) -> Self {
        Self::Refused(Diagnostic::new(cause))
    }
}

/// A message, with the lines of source that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    message: String,
    /// Where it happened, and then the calls that led there.
    sites: Vec<Site>,
    help: Vec<String>,
}

/// A place in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) source: String,
    /// The bytes of the word or the symbol there.
    pub(crate) span: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: printable(&message.to_string()), sites: Vec::new(), help: Vec::new() }
    }

    pub(crate) fn at(self, sites: Vec<Site>) -> Self {
        Self { sites, ..self }
    }

    /// This diagnostic with another message, at the same place.
    pub(crate) fn with_message(self, message: impl fmt::Display) -> Self {
        Self { message: printable(&message.to_string()), ..self }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help.push(printable(&help.into()));
        self
    }

    /// The whole report, with a marker under the source.
    pub fn render(&self, color: bool) -> String {
        let mut report = Group::with_title(Level::ERROR.primary_title(&self.message));
        for (index, site) in self.sites.iter().enumerate() {
            let marker = match index {
                0 => AnnotationKind::Primary.span(site.span.clone()),
                _ => AnnotationKind::Context.span(site.span.clone()).label("reached from here"),
            };
            let snippet =
                Snippet::source(&site.source).path(printable(&site.file)).line_start(site.line);
            report = report.element(snippet.annotation(marker));
        }
        let report = report.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
}

impl Site {
    /// The line from that place on.
    pub(crate) fn rest(&self) -> &str {
        &self.source[self.span.start..]
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The system's reason, without its error number.
pub(crate) fn reason(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::NotFound {
        return "there is no such file".to_owned();
    }
    let text = error.to_string();
    text.split_once(" (os error").map(|(cause, _)| cause.to_lowercase()).unwrap_or(text)
}
