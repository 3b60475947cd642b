//! `:edit`: the user's own editor, on the last input, a function or a script.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs, io};

use dungeon_script::{Console, Error, Script};

use super::input::words;
use super::{Shell, init_path};

pub(super) fn edit(line: &str, shell: &mut Shell) -> Result<(), Error> {
    let words = words(line)?;
    let Some((name, arguments)) = words.split_first() else {
        return edit_code(&shell.last_code.clone(), shell);
    };
    if let Some(function) = shell.session.source_of(name) {
        return edit_function(function, shell);
    }
    if shell.session.vocabulary().has_variable(name) {
        return Err(Error::refused(format!(
            "`{name}` is a variable; for a script, write :edit {name}.rhai"
        )));
    }
    let alias = name.split_once("::").map_or(name.as_str(), |(alias, _)| alias);
    let name = &shell.session.module(alias).unwrap_or(name).to_owned();
    let path = match shell.session.find_script(name) {
        Ok(script) => {
            script.path().map_or_else(|| copy_of(&script, shell), |path| Ok(path.into()))?
        }
        Err(_) if let Some(path) = init_path().filter(|_| name == "init") => {
            path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failure("write", &path))?;
            path
        }
        Err(_) if name.ends_with(".rhai") => name.into(),
        Err(unknown) => {
            return Err(Error::refused(format!("you have no function `{name}`; {unknown}")));
        }
    };
    open(&path, shell)?;
    let script = shell.session.find_script(&path.to_string_lossy())?;
    let Some(imports) = shell.session.imports_of(&script).map(|lines| lines.join("\n")) else {
        return shell.run_script(&script, arguments);
    };
    if imports.is_empty() {
        shell.terminal.note(&format!("{} is a module; import it to use it", path.display()));
        return Ok(());
    }
    shell.terminal.show(&imports)?;
    shell.session.enter(&imports)
}

fn copy_of(bundled: &Script, shell: &Shell) -> Result<PathBuf, Error> {
    let copy = PathBuf::from(format!("{}.rhai", bundled.short_name()));
    fs::write(&copy, bundled.text()).map_err(failure("write", &copy))?;
    shell.terminal.note(&format!("{} is your copy of the bundled script", copy.display()));
    Ok(copy)
}

/// An edit that did not compile is opened again, for as long as the function stays as it was.
fn edit_function(source: String, shell: &mut Shell) -> Result<(), Error> {
    let before = shell.last_code.clone();
    let draft = shell.drafts.get(&source).cloned();
    let result = edit_code(draft.as_ref().unwrap_or(&source), shell);
    if result.is_ok() {
        shell.drafts.remove(&source);
    } else if shell.last_code != before {
        shell.drafts.insert(source, shell.last_code.clone());
    }
    result
}

fn edit_code(code: &str, shell: &mut Shell) -> Result<(), Error> {
    let folder = tempfile::tempdir().map_err(failure("write", &env::temp_dir()))?;
    let path = folder.path().join("input.rhai");
    fs::write(&path, format!("{code}\n")).map_err(failure("write", &path))?;
    open(&path, shell)?;
    let edited = fs::read_to_string(&path).map_err(failure("read", &path))?;
    shell.editor.remember(&edited);
    shell.enter(edited.trim_start_matches('\u{feff}').trim_end())
}

fn open(path: &Path, shell: &Shell) -> Result<(), Error> {
    let named = |variable| env::var(variable).ok().filter(|editor| !editor.trim().is_empty());
    let usual = if cfg!(windows) { "notepad" } else { "vi" };
    let editor = named("VISUAL").or(named("EDITOR")).unwrap_or(usual.to_owned());
    let words = words(&editor)?;
    let (program, flags) = words.split_first().unwrap_or((&editor, &[]));
    // A name such as `-x.rhai` must not be taken for a flag.
    let status = Command::new(program).args(flags).arg(Path::new(".").join(path)).status();
    // A Ctrl-C was meant for the editor.
    shell.session.interrupt().store(false, Relaxed);
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(Error::refused(format!("nothing was run, since `{editor}` ended with {status}")))
        }
        Err(cause) => Err(Error::refused(format!(
            "cannot start the editor `{editor}`: {}; set VISUAL or EDITOR",
            cause.kind()
        ))),
    }
}

fn failure(action: &str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::refused(format!("cannot {action} {}: {}", path.display(), cause.kind()))
}
