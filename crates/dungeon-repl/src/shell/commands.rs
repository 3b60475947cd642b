//! The commands that begin with a colon.

use std::path::Path;
use std::time::Instant;

use dungeon_core::UnknownName;
use dungeon_script::{Console, Error, Session};

use super::help;
use crate::bundled;
use crate::terminal::Terminal;

pub(super) struct Command {
    pub(super) name: &'static str,
    pub(super) arguments: &'static str,
    pub(super) about: &'static str,
    run: fn(&str, &mut Session, &Terminal) -> Result<(), Error>,
}

impl Command {
    pub(super) fn usage(&self) -> String {
        format!(":{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

pub(super) const COMMANDS: &[Command] = &[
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
        run: |_, _, _| Err(Error::Exit(0)),
    },
];

pub(super) fn perform(
    name: &str,
    rest: &str,
    session: &mut Session,
    terminal: &Terminal,
) -> Result<(), Error> {
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        let known = COMMANDS.iter().map(|command| command.name);
        return Err(Error::refused(UnknownName::new("command", name, known)));
    };
    let needs_argument = command.arguments.starts_with(char::is_alphabetic);
    if needs_argument && rest.is_empty() {
        return Err(Error::refused(format!("this is written {}", command.usage())));
    }
    (command.run)(rest, session, terminal)
}

fn show_help(topic: &str, _: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let commands: Vec<_> =
        COMMANDS.iter().map(|command| (command.usage(), command.about)).collect();
    terminal.show(&help::on(topic, &commands, terminal)?)
}

fn run_script(line: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    // On Windows a backslash is part of a path.
    let line = if cfg!(windows) { &line.replace('\\', "/") } else { line };
    let words = shlex::split(line).unwrap_or_default();
    let (name, arguments) =
        words.split_first().ok_or_else(|| Error::refused("a quote is not closed"))?;
    match session.enter_script(&session.find_script(name)?, arguments) {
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
    terminal.show(&bundled::listing(Some(name).filter(|name| !name.is_empty()), session)?)
}

fn show_variables(_: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let list = session.vocabulary().to_string();
    terminal.show(if list.is_empty() { "no variables yet" } else { list.trim_end() })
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
