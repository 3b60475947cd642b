//! Finding the function to call, and any other that was written to be called.

use std::ops::Range;

use dungeon_core::Problem;
use regex_lite::Regex;

use super::Source;
use crate::checking::{CheckError, CheckOptions};

/// A word or a sign of the user's code.
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) range: Range<usize>,
    /// How many brackets are open once it has been read.
    pub(super) depth: isize,
}

#[derive(Clone, PartialEq)]
pub(super) struct Definition {
    pub(super) class: Option<String>,
    pub(super) name: String,
    /// Without `self`, and those that have a default. It is not known of a value that is assigned.
    arity: Option<usize>,
    pub(super) line: usize,
}

impl Definition {
    fn title(&self) -> String {
        self.class.as_ref().map_or(self.name.clone(), |class| format!("{class}.{}", self.name))
    }
}

/// The tokens between a bracket, which is the first, and the one that closes it.
pub(super) fn enclosed<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    &tokens[1..][..tokens[1..].iter().take_while(|token| token.depth >= tokens[0].depth).count()]
}

fn arity(parameters: &[Token]) -> usize {
    let depth = parameters.first().map_or(0, |first| first.depth);
    let mut angles = 0;
    let each = parameters.split(|token| {
        angles += i32::from(token.text == "<") - i32::from(token.text == ">");
        token.text == "," && token.depth <= depth && angles <= 0
    });
    each.filter(|own| {
        !own.is_empty() && own.iter().all(|token| !["self", "cls", "="].contains(&token.text))
    })
    .count()
}

impl Source {
    pub(super) fn tokens(&self) -> Vec<Token<'_>> {
        if self.cells.is_empty() {
            return self.tokens_of(&self.code);
        }
        // A bracket that one cell leaves open has no effect on the next.
        let mut tokens = Vec::new();
        for cell in &self.cells {
            for token in self.tokens_of(&self.code[cell.clone()]) {
                let range = cell.start + token.range.start..cell.start + token.range.end;
                tokens.push(Token { range, ..token });
            }
        }
        tokens
    }

    /// Of any code in its language.
    pub(super) fn tokens_of<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        // A name may have letters of any script, but none of Unicode's blanks.
        const BLANKS: &str = r"\s\x{85}\x{a0}\x{2000}-\x{200a}\x{2028}-\x{202f}\x{3000}";
        let code = format!(r"[^[:punct:]{BLANKS}]|_");
        let pattern =
            Regex::new(&format!(r"{}|(?<code>(?:{code})+|[[:punct:]])", self.language.not_code))
                .expect("it is valid");
        let mut depth = 0;
        let found = pattern.captures_iter(text).filter_map(|parts| parts.name("code"));
        found
            .map(|found| {
                let text = found.as_str();
                depth += isize::from("([{".contains(text)) - isize::from(")]}".contains(text));
                Token { text, range: found.range(), depth }
            })
            .collect::<Vec<_>>()
    }

    pub(super) fn line_of(&self, token: &Token) -> usize {
        1 + self.code[..token.range.start].matches('\n').count()
    }

    /// Each function whose name is `wanted`. It errs towards finding one: the compiler knows
    /// better.
    fn definitions(&self, tokens: &[Token], wanted: impl Fn(&str) -> bool) -> Vec<Definition> {
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
        let definition = |at: usize| {
            let open = at + tokens[at..].iter().position(|token| token.text == "(")?;
            let before = text(at.wrapping_sub(1));
            let parameters = enclosed(&tokens[open..]);
            let has_body = open == at + 1
                && before != "."
                && ["{", "const", "noexcept", "throws"]
                    .contains(&text(open + parameters.len() + 2));
            let is_assigned = text(at + 1) == "=" && text(at + 2) != "=";
            (has_body || is_assigned || ["def", "fn", "function", "auto"].contains(&before)).then(
                || Definition {
                    class: self.class_of(tokens, at).map(str::to_owned),
                    name: text(at).to_owned(),
                    arity: (!is_assigned).then(|| arity(parameters)),
                    line: self.line_of(&tokens[at]),
                },
            )
        };
        (0..tokens.len()).filter(|&at| wanted(text(at))).filter_map(definition).collect()
    }

    fn class_of<'a>(&self, tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
        let indent = |token: &Token| {
            self.code[..token.range.end]
                .rsplit('\n')
                .next()
                .map_or(0, |line| line.len() - line.trim_start().len())
        };
        let is_python = self.language.file.ends_with(".py");
        let level = |token: &Token| if is_python { indent(token) as isize } else { token.depth };
        if let [.., class, first, second] = &tokens[..at]
            && [first.text, second.text] == [":", ":"]
        {
            return Some(class.text);
        }
        // The head of the block that it is in.
        let outside = tokens[..at].iter().rposition(|token| {
            level(token) < level(&tokens[at]) && !(is_python && token.depth > 0)
        })?;
        let is_head = |token: &&Token| {
            if is_python {
                self.line_of(token) == self.line_of(&tokens[outside])
            } else {
                !["}", ";"].contains(&token.text)
            }
        };
        let head = &tokens
            [outside + 1 - tokens[..=outside].iter().rev().take_while(is_head).count()..=outside];
        head.array_windows()
            .rfind(|[keyword, _]| ["class", "struct", "impl"].contains(&keyword.text))
            .map(|[_, name]| name.text)
    }

    /// Sets the function and the problem, and notes each solution that is skipped.
    pub(super) fn choose_function(&mut self, options: &CheckOptions) -> Result<(), CheckError> {
        let asked = options.function.as_deref().map(|asked| {
            asked.split_once('.').map_or((None, asked), |(class, name)| (Some(class), name))
        });
        let problems = || {
            Problem::ALL
                .iter()
                .filter(|&&problem| options.problem.is_none_or(|wanted| wanted == problem))
        };
        let names = asked.map_or_else(
            || problems().flat_map(|problem| problem.function_names()).collect(),
            |(_, name)| vec![name],
        );

        let tokens = self.tokens();
        let mut found = self.definitions(&tokens, |name| names.contains(&name));
        found.retain(|own| {
            asked
                .and_then(|(class, _)| class)
                .is_none_or(|class| own.class.as_deref() == Some(class))
        });
        // Of equals the last counts, as in Python.
        let rank = |own: &&Definition| {
            (
                own.class.as_deref() == Some("Solution"),
                own.class.is_none(),
                std::cmp::Reverse(own.arity.max(Some(2))),
            )
        };
        let Some(chosen) = found.iter().max_by_key(rank).cloned() else {
            let leetcode_names =
                || problems().map(|problem| problem.function_names()[0].to_owned()).collect();
            return Err(CheckError::NoFunction {
                file: self.name.clone(),
                names: options.function.clone().map_or_else(leetcode_names, |asked| vec![asked]),
            });
        };
        if found.iter().any(|other| problem_of(&other.name) != problem_of(&chosen.name)) {
            return Err(CheckError::SeveralProblems { file: self.name.clone() });
        }

        if asked.is_none() {
            self.notes = self.notes_on_rivals(&chosen, &tokens);
        }
        self.problem = options.problem.or(problem_of(&chosen.name)).unwrap_or(self.problem);
        self.function = Some(chosen);
        Ok(())
    }

    /// On each other function that looks like a solution.
    fn notes_on_rivals(&self, chosen: &Definition, tokens: &[Token]) -> Vec<String> {
        let is_like = |name: &str| problem_of(name).is_some() || name.starts_with(&chosen.name);
        let is_rival =
            |other: &Definition| match (other.name == chosen.name, other.class == chosen.class) {
                (true, true) => other.line != chosen.line && other.arity == chosen.arity,
                (true, false) => true,
                // One that is called is a helper.
                (false, _) => {
                    problem_of(&other.name).is_some()
                        || tokens.iter().filter(|token| token.text == other.name).count() == 1
                }
            };
        let note = |other: Definition| match other.title() {
            title if title == chosen.title() && self.language.has_overloads => format!(
                "{}: `{title}` is on lines {} and {}; the one that takes what LeetCode gives \
                 was checked",
                self.name, other.line, chosen.line
            ),
            title if title == chosen.title() => format!(
                "{}: `{title}` on line {} was not checked, since the one on line {} replaces it",
                self.name, other.line, chosen.line
            ),
            title => {
                let flag = match problem_of(&other.name) {
                    Some(own) if Some(own) != problem_of(&chosen.name) => {
                        format!("--problem {own}")
                    }
                    _ => format!("--function {title}"),
                };
                format!(
                    "{}: `{title}` on line {} was not checked; for that, use {flag}",
                    self.name, other.line
                )
            }
        };
        let rivals = self
            .definitions(tokens, is_like)
            .into_iter()
            .filter(|other| other.arity != Some(0) && is_rival(other));
        rivals.map(note).collect()
    }
}

fn problem_of(name: &str) -> Option<Problem> {
    Problem::ALL.iter().copied().find(|problem| problem.function_names().contains(&name))
}
