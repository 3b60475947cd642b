//! Standard output and standard error. Nothing here panics on a closed pipe, as `println!` does.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use dungeon_script::{Console, Error, Play};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(Clone, Debug)]
pub(crate) struct Terminal {
    colors_output: bool,
    colors_errors: bool,
    bar: Arc<Mutex<Option<ProgressBar>>>,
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
            bar: Arc::default(),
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
        let _ = self.above_bar(|| writeln!(io::stderr(), "{text}"));
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn above_bar<T>(&self, write: impl Fn() -> T) -> T {
        self.bar().as_ref().map_or_else(&write, |bar| bar.suspend(&write))
    }
}

impl Console for Terminal {
    fn print(&self, text: &str) -> io::Result<()> {
        self.above_bar(|| writeln!(io::stdout(), "{text}"))
    }

    fn note(&self, text: &str) {
        let style =
            if self.colors_errors { AnsiColor::Yellow.on_default().bold() } else { Style::new() };
        self.complain(&format!("{style}note{style:#}: {text}"));
    }

    /// The bar draws itself only where standard error is a terminal.
    fn progress(&self, done_of_all: Option<(usize, usize)>) {
        let mut bar = self.bar();
        let Some((done, all)) = done_of_all else {
            if let Some(bar) = bar.take() {
                bar.finish_and_clear();
            }
            return;
        };
        bar.get_or_insert_with(|| progress_bar(done, all)).set_position(done as u64);
    }

    fn width(&self) -> Option<usize> {
        let measured = || {
            terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into())
        };
        io::stdout().is_terminal().then(measured)
    }

    fn play(&self, game: &mut dyn Play) -> io::Result<()> {
        crate::screen::play(game)
    }

    fn has_color(&self) -> bool {
        self.colors_output
    }
}

fn progress_bar(done: usize, all: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len} trials, {eta} left")
        .expect("the template is valid");
    let bar = ProgressBar::new(all as u64).with_style(style).with_position(done as u64);
    // Trials from a journal took no time, and must not count towards the estimate.
    bar.tick();
    bar.reset_eta();
    bar
}
