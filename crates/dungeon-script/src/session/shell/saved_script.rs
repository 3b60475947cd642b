//! Turns the entries of a transcript into the script that `:save` writes.
//!
//! The script has the seed, the imports, each function once as it now stands, and then the lines.
//!
//! A line that called an older definition would give other results with the present one. Such a
//! line is *stale*: it becomes a comment, followed by the values that it set. If one of those
//! values cannot be written as code, its variable is *lost*, and the lines that use it are stale
//! too. So the script runs, and the lines that it keeps print what they printed in the shell.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Entry, Line};
use crate::session::Function;
use crate::syntax::{Token, TokenKind, code_tokens, definitions, edited};

pub(super) const FIRST_LINE: &str = "// Saved from the dungeon shell.";

pub(super) struct SavedScript {
    pub(super) text: String,
    /// The ways in which it may not give the same results as the shell did.
    pub(super) warnings: BTreeSet<String>,
}

/// A function's name, with the type of `this` if it has one, and its number of parameters.
type Signature<'a> = (&'a str, usize);

/// The code of each function, with the comments above it.
#[derive(Default)]
struct Functions<'a> {
    texts: BTreeMap<Signature<'a>, (&'a str, &'a str)>,
    /// The signatures in the order in which they were first defined.
    order: Vec<Signature<'a>>,
}

impl<'a> Functions<'a> {
    fn define_all_in(&mut self, code: &'a str) {
        for definition in definitions(code) {
            let signature = (definition.head.trim(), definition.parameters.len());
            let text = &code[definition.span_with_comments];
            if self.texts.insert(signature, (definition.name.text, text)).is_none() {
                self.order.push(signature);
            }
        }
    }

    /// The signature and the code of each function with this name.
    fn named(&self, name: &str) -> impl Iterator<Item = (Signature<'a>, &'a str)> {
        let forms = self.texts.iter().filter(move |(_, (own_name, _))| *own_name == name);
        forms.map(|(&signature, &(_, text))| (signature, text))
    }
}

struct Writer<'a> {
    /// The functions as they stand at the end.
    latest: Functions<'a>,
    /// The functions as they stood at the line that is being written.
    current: Functions<'a>,
    /// The line that made each closure that is in a variable.
    closures: BTreeMap<&'a str, &'a str>,
    lost: BTreeSet<&'a str>,
    /// The import statements that are moved to the top.
    imports: Vec<&'a str>,
    lines: Vec<String>,
    warnings: BTreeSet<String>,
}

pub(super) fn write(first_seed: u64, entries: &[Entry]) -> SavedScript {
    let mut writer = Writer::new(entries);
    for (index, entry) in entries.iter().enumerate() {
        writer.add(entry, is_ans_needed(&entries[index + 1..]));
    }

    let mut sections = vec![format!("{FIRST_LINE}\nseed({});", first_seed as i64)];
    sections.push(writer.imports.join("\n"));
    let latest = &writer.latest;
    sections.extend(latest.order.iter().map(|signature| latest.texts[signature].1.to_owned()));
    sections.push(writer.lines.join("\n"));
    sections.retain(|section| !section.is_empty());
    SavedScript { text: sections.join("\n\n") + "\n", warnings: writer.warnings }
}

impl<'a> Writer<'a> {
    fn new(entries: &'a [Entry]) -> Self {
        let mut latest = Functions::default();
        for entry in entries {
            latest.define_all_in(&entry.code);
        }
        Self {
            latest,
            current: Functions::default(),
            closures: BTreeMap::new(),
            lost: BTreeSet::new(),
            imports: movable_imports(entries),
            lines: Vec::new(),
            warnings: BTreeSet::new(),
        }
    }

    fn add(&mut self, entry: &'a Entry, is_ans_needed: bool) {
        self.current.define_all_in(&entry.code);
        match &entry.line {
            Line::Seed(seed) => self.lines.push(format!("seed({});", *seed as i64)),
            Line::Failed => self.add_values(entry, " // as a line that failed left it", false),
            Line::Worked { .. } => match self.reason_to_comment_out(entry) {
                Some(reason) => self.add_as_comment(entry, &reason, is_ans_needed),
                None => self.add_as_code(entry, is_ans_needed),
            },
        }
    }

    fn add_as_code(&mut self, entry: &'a Entry, is_ans_needed: bool) {
        for name in entry.values.keys() {
            self.lost.remove(name.as_str());
            self.closures.remove(name.as_str());
        }
        if let Some(name) = closure_variable(&entry.code) {
            self.closures.insert(name, &entry.code);
        }
        let code = self.without_moved_parts(&entry.code_for_script(is_ans_needed));
        if code_tokens(&code).next().is_some() {
            self.lines.push(code);
        }
    }

    fn add_as_comment(&mut self, entry: &'a Entry, reason: &str, is_ans_needed: bool) {
        self.lines.push(format!("// This used {reason}:"));
        for line in self.without_moved_parts(&entry.code).lines() {
            let mark = if line.starts_with("//") { "" } else { "// " };
            self.lines.push(format!("{mark}{line}").trim_end().to_owned());
        }
        self.add_values(entry, "", is_ans_needed);
        match entry.code_to_skip_draws() {
            Some(lines) => self.lines.extend(lines),
            None => {
                let warning = "a line that became a comment drew many random numbers, so the \
                               lines after it draw other numbers than they did here";
                self.warnings.insert(warning.to_owned());
            }
        }
    }

    fn add_values(&mut self, entry: &'a Entry, remark: &str, is_ans_needed: bool) {
        for (name, value) in &entry.values {
            if name == "ans" && !is_ans_needed {
                continue;
            }
            let Some(literal) = &value.literal else {
                self.lines.push(format!("// The value of `{name}` cannot be written as code."));
                self.warnings.insert(format!(
                    "the script lacks `{name}`, whose value cannot be written as code; to keep \
                     it, set it again and save"
                ));
                self.lost.insert(name);
                continue;
            };
            // A closure may have captured the variable, so an existing one is assigned to.
            let is_new = self.lost.remove(name.as_str()) || value.is_new;
            let keyword = match (value.is_constant, is_new) {
                (true, _) => "const ",
                (false, true) => "let ",
                (false, false) => "",
            };
            self.lines.push(format!("{keyword}{name} = {literal};{remark}"));
        }
    }

    /// What makes an entry stale, if it is.
    fn reason_to_comment_out(&self, entry: &'a Entry) -> Option<String> {
        let statements = self.without_moved_parts(&entry.code);
        // Making a closure calls nothing.
        let follows_calls = closure_variable(&entry.code).is_none();
        let mut pending: Vec<String> = names_used(&statements);
        let mut seen = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if self.lost.contains(name.as_str()) {
                return Some(format!("`{name}`, which this script lacks"));
            }
            if !follows_calls || !seen.insert(name.clone()) {
                continue;
            }
            if self.is_outdated(&name) {
                return Some(format!("an older `{name}`"));
            }
            let bodies = self.current.named(&name).map(|(_, text)| text);
            for code in bodies.chain(self.closures.get(name.as_str()).copied()) {
                let names = names_used(code).into_iter();
                // A function's own variables may have the name of a lost one.
                pending.extend(names.filter(|name| !self.lost.contains(name.as_str())));
            }
        }
        None
    }

    /// Whether a call of `name` would reach other code in the script than it did at this line.
    fn is_outdated(&self, name: &str) -> bool {
        self.latest.named(name).any(|(signature, latest)| {
            match self.current.texts.get(&signature) {
                Some(&(_, current)) => !words(current).eq(words(latest)),
                None => is_built_in(name, signature.1),
            }
        })
    }

    /// The code without its functions and imports, which stand at the top of the script.
    fn without_moved_parts(&self, code: &str) -> String {
        let mut spans: Vec<_> =
            definitions(code).into_iter().map(|definition| definition.span_with_comments).collect();
        for import in imports_in(code) {
            if self.imports.contains(&&code[import.span.clone()]) {
                spans.push(import.span);
            }
        }
        spans.sort_by_key(|span| span.start);
        let removals = spans.into_iter().map(|span| {
            let rest = code[span.end..].trim_start().trim_start_matches(';').trim_start();
            (span.start..code.len() - rest.len(), String::new())
        });
        edited(code, removals).trim().to_owned()
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code_tokens(code).map(|token| token.text)
}

fn is_built_in(name: &str, parameters: usize) -> bool {
    let mut functions = Function::all().iter().chain(Function::standard());
    functions.any(|function| {
        function.name() == name && function.forms().any(|form| form.len() == parameters)
    })
}

/// The names that code uses, up to where it declares them itself. If it calls `Fn` or `eval`, the
/// words in its strings count too.
fn names_used(code: &str) -> Vec<String> {
    let tokens: Vec<Token> = code_tokens(code).collect();
    let reads_strings = tokens.iter().any(|token| ["Fn", "eval"].contains(&token.text));
    let mut declared = BTreeSet::new();
    let mut being_declared = None;
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let follows_let = index > 0 && ["let", "const"].contains(&tokens[index - 1].text);
        let is_call = tokens.get(index + 1).is_some_and(|next| next.text == "(");
        match token.kind {
            TokenKind::Word if follows_let && token.depth == 0 => being_declared = Some(token.text),
            TokenKind::Word if is_call || !declared.contains(token.text) => {
                names.push(token.text.to_owned());
            }
            TokenKind::Text if reads_strings => {
                let inner = token.text.split(|c: char| !c.is_alphanumeric() && c != '_');
                names.extend(inner.map(str::to_owned));
            }
            _ if token.text == ";" && token.depth == 0 => declared.extend(being_declared.take()),
            _ => {}
        }
    }
    names
}

/// The variable, if the code does nothing but put a closure in one.
fn closure_variable(code: &str) -> Option<&str> {
    let defined = definitions(code);
    let is_outside_functions =
        |token: &Token| !defined.iter().any(|function| function.span.contains(&token.at));
    let top_level = code_tokens(code).filter(|token| token.depth == 0).filter(is_outside_functions);
    let words: Vec<&str> = top_level.map(|token| token.text).collect();
    match words[..] {
        ["let" | "const", name, "=", "|" | "||", ref body @ .., ";"] if !body.contains(&";") => {
            Some(name)
        }
        _ => None,
    }
}

/// Whether one of these entries reads `ans` before another value is shown.
fn is_ans_needed(later: &[Entry]) -> bool {
    for entry in later.iter().filter(|entry| matches!(entry.line, Line::Worked { .. })) {
        if names_used(&entry.code).iter().any(|name| name == "ans") {
            return true;
        }
        if entry.values.contains_key("ans") {
            return false;
        }
    }
    false
}

/// A statement `import "path" as alias;` at the top level.
struct Import<'a> {
    alias: &'a str,
    span: std::ops::Range<usize>,
}

fn imports_in(code: &str) -> Vec<Import<'_>> {
    let tokens: Vec<Token> = code_tokens(code).filter(|token| token.depth == 0).collect();
    let mut imports = Vec::new();
    for [keyword, path, as_word, alias, end] in tokens.array_windows() {
        let is_import = [keyword.text, as_word.text, end.text] == ["import", "as", ";"];
        if is_import && path.kind == TokenKind::Text {
            imports.push(Import { alias: alias.text, span: keyword.at..end.end() });
        }
    }
    imports
}

/// The imports whose alias stands for one module throughout. Any others stay where they were.
fn movable_imports(entries: &[Entry]) -> Vec<&str> {
    let mut all: Vec<(&str, &str)> = Vec::new();
    for entry in entries.iter().filter(|entry| !matches!(entry.line, Line::Failed)) {
        for import in imports_in(&entry.code) {
            let found = (import.alias, &entry.code[import.span]);
            if !all.contains(&found) {
                all.push(found);
            }
        }
    }
    let is_unique = |alias: &str| all.iter().filter(|(other, _)| *other == alias).count() == 1;
    all.iter().filter(|(alias, _)| is_unique(alias)).map(|&(_, statement)| statement).collect()
}
