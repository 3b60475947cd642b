//! Every example in the README and the manual runs, and its output is compared.
//!
//! - In a `text` block, `>> ` lines go to a shell, which starts afresh at each heading.
//! - In a `console` block, `$ ` lines go to bash. An output of `…` matches anything.
//! - A block after `<!-- file: NAME -->` is written to that file.
//! - A block after `<!-- needs: TOOL -->` runs only in the ignored test.
//!
//! `BLESS=1 cargo test docs` rewrites the outputs, and the reference, from what the binary does.

use std::path::{Path, PathBuf};
use std::{env, fs};

use dungeon_script::{Function, is_complete};

use crate::harness::terminal::Shell;
use crate::harness::{Folder, repository};

const REFERENCE: &str = "crates/dungeon-repl/manual/functions.md";

fn pages() -> Vec<PathBuf> {
    let manual = repository("crates/dungeon-repl/manual")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([repository("README.md")])
        .collect()
}

fn compare(path: &Path, actual: &str) {
    let written = fs::read_to_string(path).unwrap();
    if env::var_os("BLESS").is_some() {
        return fs::write(path, actual).unwrap();
    }
    let differs =
        written.lines().zip(actual.lines()).position(|(written, actual)| written != actual);
    let from = |text: &str| {
        text.lines().skip(differs.unwrap_or(0)).take(12).collect::<Vec<_>>().join("\n")
    };
    assert!(
        written == actual,
        "{} says:\n{}\n\nbut the truth is:\n{}",
        path.display(),
        from(&written),
        from(actual)
    );
}

/// A page with each example's output as it really is.
fn replayed(page: &str, with_tools: bool) -> String {
    let folder = Folder::new();
    let mut shell = None;
    let mut parts: Vec<String> = page.split("```").map(str::to_owned).collect();
    for index in (1..parts.len()).step_by(2) {
        let prose = parts[index - 1].trim_end();
        let remark = |key: &str| prose.lines().last()?.strip_prefix(key)?.strip_suffix(" -->");
        shell.take_if(|_| prose.contains("\n#"));
        let (kind, body) = parts[index].split_once('\n').unwrap();
        let replayed = match (kind, remark("<!-- file: ")) {
            (_, Some(name)) => {
                folder.write(name, body);
                continue;
            }
            _ if remark("<!-- needs: ").is_some() && !with_tools => continue,
            ("console", _) => transcript(
                body,
                "$ ",
                |line| !line.ends_with('\\'),
                |line| folder.sh(&format!("exec 2>&1; {line}")).out,
            ),
            ("text", _) if body.starts_with(">> ") => {
                let shell = shell.get_or_insert_with(|| Shell::plain(&folder, &["--seed", "1"]));
                transcript(body, ">> ", is_complete, |input| shell.enter(input))
            }
            _ => continue,
        };
        parts[index] = format!("{kind}\n{replayed}");
    }
    parts.join("```")
}

fn transcript(
    body: &str,
    prompt: &str,
    is_whole: impl Fn(&str) -> bool,
    mut run: impl FnMut(&str) -> String,
) -> String {
    let mut lines = body.lines().peekable();
    let mut result = String::new();
    while let Some(first) = lines.next() {
        let mut input =
            first.strip_prefix(prompt).expect("an example begins with its prompt").to_owned();
        while !is_whole(&input) {
            input = format!("{input}\n{}", lines.next().expect("the example is cut short"));
        }
        let written: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|line| !line.starts_with(prompt))).collect();
        let output = run(&input);
        let output: Vec<_> = output.trim_end().lines().map(str::trim_end).collect();
        let elided = written.iter().position(|&line| line == "…");
        let fits = elided.is_some_and(|at| {
            output.starts_with(&written[..at]) && output.ends_with(&written[at + 1..])
        });
        result += &format!("{prompt}{input}\n");
        result.extend(if fits { written } else { output }.iter().map(|line| format!("{line}\n")));
    }
    result
}

fn reference() -> String {
    let mut page = "# Functions\n\n<!-- Made from the bindings' doc comments by `BLESS=1 cargo test docs`. -->\n\n\
        You can call any function as a method of its first argument, so `g.solve()` is `solve(g)`. If\n\
        one of your own functions has the same name, the built-in one is still `dungeon::name`.\n\n\
        A parameter called `p` accepts anything that `puzzle` does. In the shell,\n\
        `:help NAME` shows one entry.\n"
        .to_owned();
    for topic in Function::all().chunk_by(|a, b| a.topic() == b.topic()) {
        page += &format!("\n## {}\n", topic[0].topic());
        for function in topic {
            assert_eq!(
                function.doc().matches("```text\n>> ").count(),
                1,
                "{} needs one example",
                function.name()
            );
            page += &format!(
                "\n### {}\n\n`{}`\n\n{}\n",
                function.name(),
                function.signatures().join("`, `"),
                function.doc()
            );
        }
    }
    page
}

#[test]
fn the_reference_is_current_and_its_examples_are_true() {
    let page = reference();
    compare(&repository(REFERENCE), &replayed(&page, false));
    assert!(
        fs::read_to_string(repository(REFERENCE)).unwrap() == page,
        "a doc comment's example is wrong; see the change to {REFERENCE}"
    );
}

fn check_examples(with_tools: bool) {
    for path in pages().iter().filter(|path| !path.ends_with("functions.md")) {
        let page = fs::read_to_string(path).unwrap();
        if !with_tools || page.contains("<!-- needs: ") {
            compare(path, &replayed(&page, with_tools));
        }
    }
}

#[test]
fn the_examples_are_true() {
    check_examples(false);
}

#[test]
#[ignore = "needs Python and GNU parallel"]
fn the_examples_with_other_tools_are_true() {
    check_examples(true);
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_in_the_readme_and_the_shell() {
    let folder = Folder::new();
    let help = Shell::plain(&folder, &[]).enter(":help");
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for target in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.starts_with("https:") || path.with_file_name(target).exists(),
                "{}: {target}",
                path.display()
            );
        }
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            name == "README"
                || readme.contains(&format!("manual/{name}.md")) && help.contains(name),
            "{name}"
        );
    }
}
