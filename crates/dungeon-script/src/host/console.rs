//! The session's way out to the user: results, notes, progress and games.

use std::io;

use dungeon_core::Move;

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

    /// Shows a game and passes it the player's keys, until it is over.
    fn play(&self, _play: &mut dyn Play) -> io::Result<()> {
        Err(io::Error::other("playing needs a terminal"))
    }

    /// Whether results may be coloured.
    fn has_color(&self) -> bool {
        false
    }
}

/// A game in progress, for a [`Console`] to show.
pub trait Play {
    /// The lines of a screen of this size, none wider than it.
    fn screen(&self, width: usize, height: usize) -> Vec<String>;

    /// Does what the player asks, or says on the screen why not.
    fn act(&mut self, action: Action);

    /// Whether the player has left, or the session was interrupted.
    fn is_over(&self) -> bool;
}

/// What a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Action {
    Move(Move),
    Undo,
    Hint,
    Restart,
    /// Go on, once the game has ended.
    Confirm,
    Quit,
    Interrupt,
}

/// Text from outside, without the control characters that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}

/// The first `most` characters, and an ellipsis if there are more.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
