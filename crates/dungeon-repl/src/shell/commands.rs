//! The commands that begin with a colon.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use dungeon_core::UnknownName;
use dungeon_script::{Console, Error, Script, Session};

use crate::help;
use crate::terminal::Terminal;

pub(crate) struct Command {
    pub(crate) name: &'static str,
    pub(crate) arguments: &'static str,
    pub(crate) about: &'static str,
    run: fn(&str, &mut Session, &Terminal) -> Result<(), Error>,
}

impl Command {
    pub(crate) fn usage(&self) -> String {
        format!(":{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "help",
        arguments: "[NAME]",
        about: "on a function, or a page below",
        run: show_help,
    },
    Command {
        name: "run",
        arguments: "SCRIPT [name=value…]",
        about: "run it and keep its variables; try :run tour",
        run: run_script,
    },
    Command {
        name: "scripts",
        arguments: "[NAME]",
        about: "list the scripts, or show one",
        run: show_scripts,
    },
    Command {
        name: "vars",
        arguments: "",
        about: "list your variables and functions",
        run: show_variables,
    },
    Command {
        name: "save",
        arguments: "FILE",
        about: "write the lines that worked as a script",
        run: save,
    },
    Command {
        name: "time",
        arguments: "CODE",
        about: "run it and say how long it took",
        run: time,
    },
    Command { name: "reset", arguments: "", about: "forget everything", run: reset },
    Command {
        name: "quit",
        arguments: "",
        about: "leave, as Ctrl-D does; Ctrl-C stops a script",
        run: |_, _, _| Ok(()),
    },
];

/// The name of the command in `input`, and what follows it. A few work without their colon.
pub(super) fn split(input: &str) -> Option<(&str, &str)> {
    let input = input.trim();
    let (word, rest) = input
        .split_once(char::is_whitespace)
        .map_or((input, ""), |(word, rest)| (word, rest.trim()));
    let is_topic = |text: &str| text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    let called = input
        .strip_prefix("help(")
        .and_then(|rest| rest.strip_suffix(')'))
        .map(|topic| topic.trim_matches('"'));
    match word {
        "quit" | "exit" | "quit()" | ":q" | ":exit" if rest.is_empty() => Some(("quit", "")),
        "help" | "?" | ":h" | ":?" if is_topic(rest) => Some(("help", rest)),
        _ => called.map(|topic| ("help", topic)).or_else(|| Some((word.strip_prefix(':')?, rest))),
    }
}

/// Carries out commands and code. A paste may hold both, each command on a line of its own.
pub(super) fn dispatch(
    input: &str,
    session: &mut Session,
    terminal: &Terminal,
) -> Result<ControlFlow<()>, Error> {
    let mut pending = String::new();
    for line in input.lines() {
        let is_command = |text: &str| text.trim_start().starts_with(':');
        if (is_command(line) || is_command(&pending))
            && is_complete(&pending)
            && perform(&std::mem::take(&mut pending), session, terminal)?.is_break()
        {
            return Ok(ControlFlow::Break(()));
        }
        pending = pending + line + "\n";
    }
    perform(&pending, session, terminal)
}

/// Whether the shell should act on `input` now, rather than wait for another line.
pub(super) fn is_complete(input: &str) -> bool {
    match split(input) {
        Some(("time", code)) => dungeon_script::is_complete(code),
        Some(_) => true,
        None => {
            input.lines().last().is_some_and(|last| last.starts_with(':'))
                || dungeon_script::is_complete(input)
        }
    }
}

fn perform(
    input: &str,
    session: &mut Session,
    terminal: &Terminal,
) -> Result<ControlFlow<()>, Error> {
    match split(input) {
        None if input.trim().is_empty() => {}
        None => session.enter(input.trim_end())?,
        Some(("quit", _)) => return Ok(ControlFlow::Break(())),
        Some((name, rest)) => {
            let unknown = || {
                Error::refused(UnknownName::new(
                    "command",
                    name,
                    COMMANDS.iter().map(|command| command.name),
                ))
            };
            let command =
                COMMANDS.iter().find(|command| command.name == name).ok_or_else(unknown)?;
            if rest.is_empty() && command.arguments.starts_with(char::is_alphabetic) {
                return Err(Error::refused(format!("this is written {}", command.usage())));
            }
            (command.run)(rest, session, terminal)?;
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn show_help(topic: &str, _: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    terminal.show(&help::on(topic, terminal.has_color())?)
}

fn run_script(line: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    // On Windows a backslash is part of a path.
    let line = if cfg!(windows) { &line.replace('\\', "/") } else { line };
    let words = shlex::split(line).unwrap_or_default();
    let (name, arguments) =
        words.split_first().ok_or_else(|| Error::refused("a quote is not closed"))?;
    match session.run(&Script::find(name, session.settings())?, arguments) {
        // A script that ends itself does not take the shell with it.
        Err(Error::Exit(0)) => Ok(()),
        Err(exit @ Error::Exit(_)) => {
            terminal.note(&exit.to_string());
            Ok(())
        }
        result => result,
    }
}

fn show_scripts(name: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    terminal.show(&help::scripts(Some(name).filter(|name| !name.is_empty()), session.settings())?)
}

fn show_variables(_: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let variables = session.variables();
    let width = variables.iter().map(|variable| variable.name.len()).max().unwrap_or(0);
    let variables =
        variables.iter().map(|variable| format!("{:width$}  {}", variable.name, variable.summary));
    let functions =
        session.defined_functions().into_iter().flat_map(|function| function.signatures());
    let lines: Vec<_> =
        variables.chain(functions.map(|signature| format!("fn {signature}"))).collect();
    terminal.show(&if lines.is_empty() { "no variables yet".to_owned() } else { lines.join("\n") })
}

fn save(name: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let name = name.trim_matches(['"', '\'']);
    session.save_transcript(Path::new(name))?;
    terminal.show(&format!("saved {name}"))
}

fn time(code: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let began = Instant::now();
    session.enter(code)?;
    terminal.show(&format!("took {:.2?}", began.elapsed()))
}

fn reset(_: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    session.reset();
    terminal.show("all variables and functions are gone")
}
