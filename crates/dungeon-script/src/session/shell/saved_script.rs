//! Turns the entries of a transcript into the script that `:save` writes.
//!
//! The script has the seed, the imports, each function once as it now stands, and then the lines.
//!
//! A statement that called an older definition would give other results with the present one. Such
//! a statement is *stale*: it becomes a comment, followed by the values that it set. If one of
//! those values is not known or cannot be written as code, or shares a container with another
//! variable, its variable is *lost*, and the statements that use it are stale too. So the script
//! runs, and what it keeps prints what it printed in the shell.
//!
//! The shell knows the values only at the end of each entry. A variable that the rest of its entry
//! could change again is therefore lost until then.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Entry, Line, Value};
use super::statements::{
    closure_variable, declares, imports_in, may_change, names_used, statements,
};
use crate::session::Function;
use crate::syntax::{code_tokens, definitions, edited};

pub(super) const SAVED_SCRIPT_HEADER: &str = "// Saved from the dungeon shell.";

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
    /// The statement that made each closure that is in a variable.
    closures: BTreeMap<String, String>,
    lost: BTreeSet<&'a str>,
    /// The import statements that are moved to the top.
    imports: Vec<&'a str>,
    body: String,
    warnings: BTreeSet<String>,
}

pub(super) fn write(first_seed: u64, entries: &[Entry]) -> SavedScript {
    let mut writer = Writer::new(entries);
    for (index, entry) in entries.iter().enumerate() {
        writer.add(entry, is_ans_needed(&entries[index + 1..]));
    }

    // A saved script that was run again brings its own seed.
    let first_statement = statements(&writer.body)[0].trim().to_owned();
    let seed = if is_plain_seed(&first_statement) {
        writer.body = writer.body.replacen(&first_statement, "", 1);
        first_statement
    } else {
        format!("seed({});", first_seed as i64)
    };
    let mut sections = vec![format!("{SAVED_SCRIPT_HEADER}\n{seed}")];
    sections.push(writer.imports.join("\n"));
    let latest = &writer.latest;
    sections.extend(latest.order.iter().map(|signature| latest.texts[signature].1.to_owned()));
    sections.push(writer.body.trim().to_owned());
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
            body: String::new(),
            warnings: BTreeSet::new(),
        }
    }

    fn add(&mut self, entry: &'a Entry, is_ans_needed: bool) {
        self.current.define_all_in(&entry.code);
        match &entry.line {
            Line::Seed(seed) => self.add_line(&format!("seed({});", *seed as i64)),
            Line::Failed => {
                for (name, value) in &entry.values {
                    self.add_value(name, value, " // as a line that failed left it");
                }
            }
            Line::Worked { .. } => self.add_statements(entry, is_ans_needed),
        }
    }

    fn add_line(&mut self, line: &str) {
        self.body += "\n";
        self.body += line;
    }

    fn add_statements(&mut self, entry: &'a Entry, is_ans_needed: bool) {
        let code = self.without_moved_parts(&entry.code_for_script(is_ans_needed));
        if code_tokens(&code).next().is_none() {
            return;
        }
        let statements = statements(&code);
        let mut postponed = BTreeMap::new();
        let mut has_stale = false;
        let mut follows_comment = false;
        for (index, statement) in statements.iter().enumerate() {
            // Once some draws are left out, any later statement might get other random numbers.
            let reason = if has_stale && entry.draws_random_numbers() {
                Some("the random numbers that come next".to_owned())
            } else {
                self.reason_to_comment_out(statement)
            };
            let Some(reason) = reason else {
                self.add_code(statement, index == 0 || follows_comment);
                follows_comment = false;
                continue;
            };
            has_stale = true;
            follows_comment = true;
            self.add_comment(statement, &reason);
            let rest = statements[index + 1..].concat();
            for (name, value) in
                entry.values.iter().filter(|(name, value)| sets(statement, name, value))
            {
                if sets(&rest, name, value) {
                    self.lost.insert(name);
                    postponed.insert(name, value);
                } else {
                    postponed.remove(name);
                    self.add_value(name, value, "");
                }
            }
        }
        for (name, value) in postponed {
            if self.lost.contains(name.as_str()) {
                self.add_value(name, value, "");
            }
        }
        if has_stale {
            self.skip_draws(entry);
        }
    }

    fn add_code(&mut self, statement: &str, starts_line: bool) {
        self.lost.retain(|name| !declares(statement, name));
        self.closures.retain(|name, _| !declares(statement, name));
        if let Some(name) = closure_variable(statement) {
            self.closures.insert(name.to_owned(), statement.to_owned());
        }
        if starts_line {
            self.add_line(statement.trim_start());
        } else {
            self.body += statement;
        }
    }

    fn add_comment(&mut self, statement: &str, reason: &str) {
        self.add_line(&format!("// This used {reason}:"));
        for line in statement.trim().lines() {
            let mark = if line.starts_with("//") { "" } else { "// " };
            self.add_line(format!("{mark}{line}").trim_end());
        }
    }

    fn add_value(&mut self, name: &'a str, value: &'a Value, remark: &str) {
        // A literal would make a new container, which the other variables would not share, so all
        // of them are lost. `ans` often holds a container by chance, and is given up to save it.
        let (ans, others): (Vec<_>, Vec<_>) =
            value.shared_with.iter().map(String::as_str).partition(|&other| other == "ans");
        self.lost.extend(ans);
        if !others.is_empty() {
            self.lose(name);
            if name != "ans" {
                for other in others {
                    self.lose(other);
                }
            }
            return;
        }
        let Some(literal) = &value.literal else { return self.lose(name) };
        // A closure may have captured the variable, so an existing one is assigned to.
        let is_new = self.lost.remove(name) || value.is_new;
        let keyword = match (value.is_constant, is_new) {
            (true, _) => "const ",
            (false, true) => "let ",
            (false, false) => "",
        };
        self.add_line(&format!("{keyword}{name} = {literal};{remark}"));
    }

    fn lose(&mut self, name: &'a str) {
        self.add_line(&format!("// The value of `{name}` cannot be written as code."));
        self.lost.insert(name);
        self.warnings.insert(format!(
            "the script lacks `{name}`, whose value cannot be written as code; to keep it, set \
                 it again and save"
        ));
    }

    fn skip_draws(&mut self, entry: &Entry) {
        let Some(lines) = entry.code_to_restore_stream() else {
            let warning = "a line that became a comment drew many random numbers, so the lines \
                           after it draw other numbers than they did here";
            self.warnings.insert(warning.to_owned());
            return;
        };
        for line in lines {
            self.add_line(&line);
        }
    }

    /// What makes a statement stale, if it is.
    fn reason_to_comment_out(&self, statement: &str) -> Option<String> {
        let mut pending = names_used(statement);
        if let Some(name) = pending.iter().find(|name| self.lost.contains(**name)) {
            return Some(format!("`{name}`, which is not known here"));
        }
        // Making a closure calls nothing.
        if closure_variable(statement).is_some() {
            return None;
        }
        let mut seen = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if !seen.insert(name) {
                continue;
            }
            if self.is_outdated(name) {
                return Some(format!("an older `{name}`"));
            }
            for (_, function) in self.current.named(name) {
                pending.extend(names_used(function));
            }
            if let Some(closure) = self.closures.get(name) {
                let captured = names_used(closure);
                if let Some(name) = captured.iter().find(|name| self.lost.contains(**name)) {
                    return Some(format!("`{name}`, which is not known here"));
                }
                pending.extend(captured);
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

/// Whether a statement is `seed(n);` with a literal number.
fn is_plain_seed(statement: &str) -> bool {
    let number = statement.strip_prefix("seed(").and_then(|rest| rest.strip_suffix(");"));
    number.is_some_and(|number| number.parse::<i64>().is_ok())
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

/// Whether the code could set or change a variable that ends up with this value.
fn sets(code: &str, name: &str, value: &Value) -> bool {
    // Any function that is passed a container can change it, and any call can run a closure.
    let is_passed = value.has_container && names_used(code).contains(&name);
    let is_in_closure = value.is_captured && !value.is_new && code.contains('(');
    may_change(code, name) || is_passed || is_in_closure
}

/// Whether one of these entries reads `ans` before another value is shown.
fn is_ans_needed(later: &[Entry]) -> bool {
    for entry in later.iter().filter(|entry| matches!(entry.line, Line::Worked { .. })) {
        if names_used(&entry.code).contains(&"ans") {
            return true;
        }
        if entry.values.contains_key("ans") {
            return false;
        }
    }
    false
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
