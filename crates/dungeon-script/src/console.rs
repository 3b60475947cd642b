use std::io;

/// Where a [`Session`](crate::Session)'s output goes.
pub trait Console: Send + Sync {
    /// Writes a result, and ends the line.
    fn print(&self, text: &str) -> io::Result<()>;

    /// Tells the user something that is not a result.
    fn note(&self, text: &str);

    /// Shows how many of a sweep's trials are done, of how many. `None` ends the display.
    fn progress(&self, _done_of_all: Option<(usize, usize)>) {}

    /// The width of the terminal that shows results, if one does. Long values are
    /// shortened to fit it.
    fn width(&self) -> Option<usize> {
        None
    }

    /// Whether results may be coloured.
    fn has_color(&self) -> bool {
        false
    }
}

/// Text from outside, without the control characters that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}
