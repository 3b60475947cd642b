//! The commands that begin with a colon.

use std::path::Path;
use std::time::Instant;

use dungeon_core::UnknownName;
use dungeon_script::Error;

use super::help::Help;
use super::input::words;
use super::{Shell, edit};
use crate::bundled;

pub(super) struct Command {
    pub(super) name: &'static str,
    pub(super) arguments: &'static str,
    pub(super) about: &'static str,
    run: fn(&str, &mut Shell) -> Result<(), Error>,
}

impl Command {
    pub(super) fn usage(&self) -> String {
        format!(":{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "help",
        arguments: "[WORD]",
        about: "explain a function, show a page, or search",
        run: show_help,
    },
    Command {
        name: "run",
        arguments: "SCRIPT [name=value…]",
        about: "run a script, keep its variables; try :run tour",
        run: run_script,
    },
    Command {
        name: "edit",
        arguments: "[NAME]",
        about: "edit the last input, a function or a script",
        run: edit::edit,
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
    Command { name: "save", arguments: "FILE", about: "save this session as a script", run: save },
    Command {
        name: "time",
        arguments: "CODE",
        about: "run the code and show how long it took",
        run: time,
    },
    Command {
        name: "reset",
        arguments: "",
        about: "forget your variables and functions",
        run: reset,
    },
    Command {
        name: "quit",
        arguments: "",
        about: "leave, as Ctrl-D does; Ctrl-C stops a script",
        run: |_, _| Err(Error::Exit(0)),
    },
];

pub(super) fn perform(name: &str, rest: &str, shell: &mut Shell) -> Result<(), Error> {
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        let known = COMMANDS.iter().map(|command| command.name);
        return Err(Error::refused(UnknownName::new("command", name, known)));
    };
    let needs_argument = command.arguments.starts_with(char::is_alphabetic);
    if needs_argument && rest.is_empty() {
        return Err(Error::refused(format!("this command needs an argument: {}", command.usage())));
    }
    (command.run)(rest, shell)
}

fn show_help(topic: &str, shell: &mut Shell) -> Result<(), Error> {
    let commands: Vec<_> =
        COMMANDS.iter().map(|command| (command.usage(), command.about)).collect();
    let vocabulary = shell.session.vocabulary();
    let functions: Vec<_> = vocabulary.functions().cloned().collect();
    let help = Help::new(&commands, &functions, shell.terminal);
    shell.terminal.show(&help.on(topic)?)
}

fn run_script(line: &str, shell: &mut Shell) -> Result<(), Error> {
    let words = words(line)?;
    let (name, arguments) =
        words.split_first().map_or((line, &[][..]), |(name, rest)| (name, rest));
    shell.run_script(&shell.session.find_script(name)?, arguments)
}

fn show_scripts(name: &str, shell: &mut Shell) -> Result<(), Error> {
    let name = if name.is_empty() { None } else { Some(name) };
    shell.terminal.show(&bundled::listing(name, shell.session)?)
}

fn show_variables(_: &str, shell: &mut Shell) -> Result<(), Error> {
    let list = shell.session.vocabulary().to_string();
    shell.terminal.show(if list.is_empty() { "no variables yet" } else { list.trim_end() })
}

fn save(name: &str, shell: &mut Shell) -> Result<(), Error> {
    let name = name.trim_matches(['"', '\'']);
    // This refuses to overwrite other files, since `:save levels.json` is an easy mistake for
    // `save(levels, "levels.json")`.
    shell.session.update_transcript(Path::new(name))?;
    shell.terminal.show(&format!("saved {name}"))
}

fn time(code: &str, shell: &mut Shell) -> Result<(), Error> {
    let began = Instant::now();
    shell.enter(code)?;
    shell.terminal.show(&format!("took {:.2?}", began.elapsed()))
}

fn reset(_: &str, shell: &mut Shell) -> Result<(), Error> {
    shell.session.reset();
    shell.terminal.show("all variables and functions are gone")
}
