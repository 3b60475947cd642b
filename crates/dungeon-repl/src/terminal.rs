//! Standard output and standard error. Nothing here panics on a closed pipe, as `println!` does.

use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use dungeon_script::{Console, Error};

#[derive(Clone, Debug)]
pub(crate) struct Terminal {
    colors_output: bool,
    colors_errors: bool,
}

impl Terminal {
    pub(crate) fn new(choice: ColorChoice) -> Self {
        let wanted = |automatic| match choice {
            ColorChoice::Auto => automatic != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        Self {
            colors_output: wanted(AutoStream::auto(io::stdout()).current_choice()),
            colors_errors: wanted(AutoStream::auto(io::stderr()).current_choice()),
        }
    }

    /// Prints a result from outside a session.
    pub(crate) fn show(&self, text: &str) -> Result<(), Error> {
        self.print(text).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Error::OutputClosed,
            kind => Error::refused(format!("cannot write the output: {kind}")),
        })
    }

    pub(crate) fn report(&self, error: &Error) {
        match error {
            Error::Refused(diagnostic) | Error::Failed(diagnostic) => {
                self.complain(&diagnostic.render(self.colors_errors))
            }
            Error::Interrupted => self.complain("interrupted"),
            _ => {}
        }
    }

    fn complain(&self, text: &str) {
        // There is nowhere left to say that this failed.
        let _ = writeln!(io::stderr(), "{text}");
    }
}

impl Console for Terminal {
    fn print(&self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    fn note(&self, text: &str) {
        let style =
            if self.colors_errors { AnsiColor::Yellow.on_default().bold() } else { Style::new() };
        self.complain(&format!("{style}note{style:#}: {text}"));
    }

    fn width(&self) -> Option<usize> {
        let measured = || {
            terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into())
        };
        io::stdout().is_terminal().then(measured)
    }

    fn has_color(&self) -> bool {
        self.colors_output
    }
}
