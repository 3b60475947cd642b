//! Scripts, and how they are found.

mod argument_names;
mod arguments;

use std::path::{Path, PathBuf};
use std::{fs, io};

use dungeon_core::{Decoded, Interrupt, Never, UnknownName};

use super::disk::{self, FileError};
use super::settings::Bundle;
use crate::Error;
use crate::syntax::code_tokens;

pub(crate) use argument_names::ArgumentNames;
pub(crate) use arguments::Arguments;

/// The folder, under the current one, whose scripts can be run by name.
const LOCAL_FOLDER: &str = "scripts";

/// The source of a script, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    name: String,
    text: String,
    path: Option<PathBuf>,
}

impl Script {
    /// A script that is in no file. Errors call it `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }

    /// The script on standard input.
    pub fn from_stdin() -> Result<Self, Error> {
        Ok(Self::new(disk::STDIN_NAME, read_source("-".as_ref(), &Never).map_err(Error::refused)?))
    }

    /// Every script that can be run by name, in order of name.
    pub(crate) fn available(bundle: Bundle) -> Vec<Self> {
        let entries = fs::read_dir(LOCAL_FOLDER).into_iter().flatten().flatten();
        let is_script =
            |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end == "rhai");
        let paths = entries.map(|entry| entry.path()).filter(is_script);
        let local = paths.filter_map(|path| Self::read(path, &Never).ok());
        let mut scripts: Vec<_> = local.chain(bundle.iter().map(Self::bundled)).collect();
        scripts.sort_by(|a, b| a.short_name().cmp(b.short_name()));
        scripts.dedup_by(|later, first| later.short_name() == first.short_name());
        scripts
    }

    /// Where a script may be: `beside` the one that imports it, or here, or in `./scripts`.
    pub(crate) fn places(beside: Option<&Path>, name: &str) -> impl Iterator<Item = PathBuf> {
        let folders = beside.into_iter().chain(["", LOCAL_FOLDER].map(Path::new));
        let file = disk::resolved(name.as_ref());
        folders
            .map(move |folder| folder.join(&file))
            .flat_map(|path| [path.with_added_extension("rhai"), path])
    }

    /// Looks in each of the [`places`](Self::places), and then in the `bundle`.
    pub(crate) fn find(
        beside: Option<&Path>,
        name: &str,
        bundle: Bundle,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, Error> {
        if let Some(path) = Self::places(beside, name).find(|path| path.exists() && !path.is_dir())
        {
            return Self::read(path, interrupt).map_err(Error::refused);
        }
        let short = name.strip_suffix(".rhai").unwrap_or(name);
        if let Some(bundled) = bundle.iter().find(|(name, _)| *name == short) {
            return Ok(Self::bundled(bundled));
        }
        if name.contains(['/', '\\', '.']) {
            let cause = io::ErrorKind::NotFound.into();
            return Err(Error::refused(FileError::Read { name: name.to_owned(), cause }));
        }
        let known = Self::available(bundle);
        let unknown = UnknownName::new("script", name, known.iter().map(Self::short_name));
        Err(match beside.filter(|_| unknown.nearest().is_none()) {
            Some(_) => Error::refused(format!(
                "there is no {name}.rhai beside this script, here or in ./scripts"
            )),
            None => Error::refused(unknown),
        })
    }

    fn read(path: PathBuf, interrupt: &dyn Interrupt) -> Result<Self, FileError> {
        let text = read_source(&path, interrupt)?;
        Ok(Self { name: path.display().to_string(), text, path: Some(path) })
    }

    fn bundled(&(name, text): &(&str, &str)) -> Self {
        Self::new(format!("{name}.rhai"), text)
    }

    /// The name by which it is run.
    pub fn short_name(&self) -> &str {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name);
        file.strip_suffix(".rhai").unwrap_or(file)
    }

    /// The first line of the comment with which it opens.
    pub fn summary(&self) -> &str {
        let first =
            self.text.lines().find(|line| !line.starts_with("#!") && !line.trim().is_empty());
        let comment = first.and_then(|line| line.strip_prefix("//")).unwrap_or("");
        comment.trim_start_matches(['/', '!']).trim()
    }

    /// The source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file that it was read from, unless it is bundled or was given as text.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text, ..self.clone() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    /// A key that is the same for one file, whatever path it was found by.
    pub(crate) fn identity(&self) -> PathBuf {
        let path = self.path.as_deref().and_then(|path| path.canonicalize().ok());
        path.unwrap_or_else(|| self.name.clone().into())
    }

    /// The source as Rhai takes it: without a byte order mark or a `#!` line.
    pub(crate) fn code(&self) -> &str {
        let text = self.text.trim_start_matches('\u{feff}');
        if text.starts_with("#!") { &text[text.find('\n').unwrap_or(text.len())..] } else { text }
    }
}

/// The text of a script's file. Bytes that cannot be decoded are harmless only in a comment.
fn read_source(path: &Path, interrupt: &dyn Interrupt) -> Result<String, FileError> {
    let Decoded { text, had_errors } = disk::read_text(path, interrupt)?;
    let is_damaged = |part: &str| part.contains(char::REPLACEMENT_CHARACTER);
    // UTF-16 without a byte order mark decodes as UTF-8, with a NUL after each letter.
    if text.contains('\0') || had_errors && code_tokens(&text).any(|token| is_damaged(token.text)) {
        return Err(FileError::Undecodable { name: disk::name_of(path) });
    }
    Ok(text)
}
