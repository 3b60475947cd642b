//! Carrying out the command line, and the status that it ends with.

use std::io::{self, IsTerminal};
use std::process::{self, ExitCode};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dungeon_script::{Error, Script, Session, remove_drafts};

use crate::cli::{Cli, Command, Solve};
use crate::terminal::Terminal;
use crate::{bundled, screen, shell};

/// An exit status. Among several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Status(u8);

impl Status {
    const DONE: Self = Self(0);
    const FAILED: Self = Self(1);
    const REFUSED: Self = Self(2);
    const INTERRUPTED: Self = Self(130);

    fn passed(has_passed: bool) -> Self {
        if has_passed { Self::DONE } else { Self::FAILED }
    }

    fn of(error: &Error) -> Self {
        match error {
            Error::Refused(_) => Self::REFUSED,
            Error::Exit(status) => Self(*status),
            Error::Interrupted => Self::INTERRUPTED,
            Error::OutputClosed => Self::DONE,
            _ => Self::FAILED,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.0.into()
    }
}

pub(crate) fn run(cli: Cli) -> Status {
    let terminal = Terminal::new(cli.common.color);
    let mut session = Session::new(cli.settings(), terminal.clone());
    let opens_shell = cli.command.is_none() && cli.evaluate.is_none() && io::stdin().is_terminal();
    watch_for_interrupt(session.interrupt(), opens_shell);
    #[cfg(unix)]
    watch_for_termination(opens_shell);

    let status = if opens_shell {
        shell::run(&mut session, &terminal).map(|()| Status::DONE)
    } else {
        run_command(cli, &mut session, &terminal)
    };
    // The system frees a script's values far sooner than dropping each one would.
    std::mem::forget(session);
    status.unwrap_or_else(|error| {
        terminal.report(&error);
        if matches!(error, Error::Interrupted) {
            die_of_interrupt();
        }
        Status::of(&error)
    })
}

/// Ends the process as Ctrl-C would have. A shell stops a loop only if its command died of the
/// signal, and goes on if the command exited by itself, even with the same status.
fn die_of_interrupt() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    process::exit(Status::INTERRUPTED.0.into());
}

fn run_command(cli: Cli, session: &mut Session, terminal: &Terminal) -> Result<Status, Error> {
    match (cli.evaluate, cli.command) {
        (Some(_), Some(_)) => {
            return Err(Error::refused("-e cannot be combined with a command"));
        }
        (Some(code), None) => session.evaluate(&Script::new("<-e>", code))?,
        (None, None) => session.run(&Script::from_stdin()?, &[])?,
        (None, Some(Command::Run { script, arguments, watch: true, .. })) => {
            match session.watch(&script, &arguments, |error| terminal.report(error))? {}
        }
        (None, Some(Command::Completions { shell })) => terminal.show(&Cli::completions(shell))?,
        (None, Some(Command::Run { script, arguments, .. })) => {
            session.run(&session.find_script(&script)?, &arguments)?
        }
        (None, Some(Command::Scripts { name })) => {
            terminal.show(&bundled::listing(name.as_deref(), session)?)?
        }
        (None, Some(Command::Grade(grade))) => {
            return session.check(&grade.job()).map(Status::passed);
        }
        (None, Some(Command::Check(check))) => {
            return session.check(&check.job()).map(Status::passed);
        }
        (None, Some(Command::Play(play))) => session.play(&play.job())?,
        (None, Some(Command::Solve(solve))) => return solve_all(&solve, session, terminal),
    }
    Ok(Status::DONE)
}

/// A file that cannot be read does not keep the others from being solved.
fn solve_all(solve: &Solve, session: &mut Session, terminal: &Terminal) -> Result<Status, Error> {
    let job = solve.job();
    let mut status = Status::DONE;
    for path in &solve.files {
        match session.solve(path, &job) {
            Ok(agreed) => status = status.max(Status::passed(agreed)),
            Err(error @ Error::Refused(_)) => {
                terminal.report(&error);
                status = Status::REFUSED;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(status)
}

fn watch_for_interrupt(interrupt: Arc<AtomicBool>, is_shell: bool) {
    /// How long work gets to stop by itself. A wait for input never would, so the process then
    /// ends.
    const GRACE_PERIOD: Duration = Duration::from_secs(1);

    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        interrupt.store(true, Relaxed);
        if !is_shell {
            std::thread::sleep(GRACE_PERIOD);
            screen::restore();
            remove_drafts(die_of_interrupt);
        }
    });
}

/// These signals still end the process at once, but leave no drafts, and the terminal as it was.
#[cfg(unix)]
fn watch_for_termination(is_shell: bool) {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let terminal = tcgetattr(io::stdin()).ok();
    // Under `nohup` there is no terminal to mend, and a hang-up must stay ignored.
    let has_terminal = io::stdout().is_terminal();
    let wanted = [SIGTERM, SIGQUIT].into_iter().chain(has_terminal.then_some(SIGHUP));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        let signal = signals.forever().next().unwrap_or(SIGTERM);
        screen::restore();
        let now = tcgetattr(io::stdin()).map(|now| now.local_modes);
        if let Some(usual) = terminal.filter(|usual| is_shell && now != Ok(usual.local_modes)) {
            // The line editor has it, with bracketed pastes. If this fails, the terminal is gone.
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &usual);
            let _ = rustix::io::write(io::stdout(), b"\x1b[?2004l\n");
        }
        remove_drafts(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
    });
}
