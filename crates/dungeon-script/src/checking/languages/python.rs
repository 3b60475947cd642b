use regex_lite::Regex;

use super::{Commands, Language, Source, Workshop, captured, missing_module};
use crate::checking::CheckError;

pub(super) const LANGUAGE: Language = Language {
    endings: &["py"],
    file: "dungeon_solution.py",
    not_code: r#"#.*|"""(?s:.*?)"""|'{3}(?s:.*?)'{3}|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#,
    takes_walls: true,
    has_overloads: false,
    tool: ("Python", "", "3.11"),
    novelty: Some(
        "(NameError|AttributeError|ImportError|SyntaxError|TypeError: .*(?:keyword argument|'type'))",
    ),
    build,
    explain_crash,
};

/// Names that came after the judge's Python, with the minor version that brought each.
const NEWER_NAMES: [(&str, u32); 2] = [("batched", 12), ("sumprod", 12)];

/// Runs the copy of a whole program, with the modules that lie beside the original.
const AS_MAIN: &str = "import sys; sys.path[:] = sys.path[1:] + [sys.argv.pop()]; del sys.argv[0]; \
    __file__ = sys.argv[0]; del sys; exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

fn build(source: &mut Source, shop: &Workshop) -> Result<Commands, CheckError> {
    let sign_of_2 = sign_of_python_2(source);
    let tools: &[&str] = if sign_of_2.is_some() {
        &["python2", "python2.7"]
    } else if cfg!(windows) {
        &["python"]
    } else {
        &["python3"]
    };
    // Its own path spares each start a manager's shim, which may also stand for nothing.
    let ask = "import sys; print('%d.%d ' % sys.version_info[:2] + sys.executable)";
    let mut paths = tools.iter().map(|tool| shop.probe(&[tool, "-c", ask].map(Into::into)));
    let path = paths.find(|path| !matches!(path, Ok(None))).transpose()?.flatten();
    let found = path.as_deref().and_then(|path| path.lines().last()?.split_once(' '));
    source.python_3 = found.and_then(|(version, _)| version.strip_prefix("3.")?.parse().ok());
    let Some((_, python)) = found.filter(|_| source.python_3.is_none_or(|minor| minor >= 8)) else {
        return Err(CheckError::Lacks(match sign_of_2 {
            Some(sign) => format!(
                "{} is Python 2, as `{sign}` shows, and no `python2` runs here; install Python 2.7, or write it in Python 3",
                source.name
            ),
            None => {
                format!("`{}` is needed for this, in version 3.8 or later; install it", tools[0])
            }
        }));
    };

    let file = shop.path(LANGUAGE.file);
    if source.function.is_none() {
        shop.compile(&[python.into(), "-m".into(), "py_compile".into(), LANGUAGE.file.into()])?;
        let run =
            vec![python.into(), "-Bc".into(), AS_MAIN.into(), file, source.folder.clone().into()];
        return Ok(Commands { run, ..Commands::default() });
    }
    let command = |name, code| {
        Ok::<_, CheckError>(
            [
                vec![
                    python.into(),
                    shop.write(name, code)?,
                    file.clone(),
                    source.folder.clone().into(),
                ],
                source.arguments(),
            ]
            .concat(),
        )
    };
    if sign_of_2.is_some() {
        shop.write(LANGUAGE.file, &source.code)?;
        return Ok(Commands {
            run: command("harness2.py", include_str!("harness2.py"))?,
            ..Commands::default()
        });
    }
    let (run, traced) = (
        command("harness.py", include_str!("harness.py"))?,
        command("tracer.py", include_str!("tracer.py"))?,
    );
    Ok(Commands { run, traced: Some(traced), sanitized: None })
}

/// Something in the code that only Python 2 takes.
fn sign_of_python_2(source: &Source) -> Option<String> {
    const NAMES: [&str; 10] = [
        "xrange",
        "raw_input",
        "maxint",
        "iteritems",
        "itervalues",
        "iterkeys",
        "has_key",
        "izip",
        "imap",
        "cStringIO",
    ];
    let tokens = source.tokens();
    let is_own = |name: &str| {
        tokens.array_windows().any(|[a, b]| {
            a.text == name && b.text == "=" || ["def", "as"].contains(&a.text) && b.text == name
        })
    };
    let is_bare = |name: &&str| tokens.iter().any(|token| token.text == *name) && !is_own(name);
    let is_statement = |token: &super::Token| {
        let rest = source.code[token.range.end..].trim_start_matches([' ', '\t']);
        token.text == "print"
            && token.depth == 0
            && rest.starts_with(|c: char| c.is_alphanumeric() || "\"'_[".contains(c))
            && !rest.starts_with("if ")
    };
    let has_old_queue = tokens.array_windows().any(|[a, b]| a.text == "from" && b.text == "Queue");
    let first_line = source
        .code
        .lines()
        .next()
        .filter(|line| line.starts_with("#!") && line.contains("python2"));
    (NAMES.into_iter().find(is_bare))
        .or(tokens.iter().any(is_statement).then_some("print without brackets"))
        .or(has_old_queue.then_some("from Queue"))
        .or(first_line)
        .map(str::to_owned)
}

/// The judge's template for Python 2 has `(object)`, and there `/` rounds down.
pub(super) fn doubt(source: &Source) -> Option<String> {
    let divides = source
        .tokens()
        .array_windows()
        .any(|[a, b, c]| a.text != "/" && b.text == "/" && c.text != "/");
    (source.language.file == LANGUAGE.file && source.code.contains("class Solution(object)") && divides && sign_of_python_2(source).is_none()).then(|| {
        format!("{} ran as Python 3, where / does not round down; if it is Python 2, begin it with #!/usr/bin/env python2", source.name)
    })
}

fn explain_crash(source: &Source, message: &str) -> Result<String, CheckError> {
    let find = |pattern| captured(pattern, message);
    let unknown =
        find(r"(?:NameError: (?:global )?name|has no attribute|cannot import name) '([^']+)'")
            .unwrap_or_default();
    let is_lacked = |&(name, since): &(&str, u32)| name == unknown && source.python_3 < Some(since);
    let is_librarys =
        ["SortedList", "SortedDict", "SortedSet", "SortedKeyList", "sortedcontainers"]
            .contains(&unknown);
    if let Some(module) =
        find(r"Error: No module named '?([^\s'.]+)").or(is_librarys.then_some("sortedcontainers"))
    {
        return Err(missing_module(
            source,
            module,
            &["sortedcontainers", "numpy"],
            "python3 -m pip install",
        ));
    } else if let Some((name, since)) = NEWER_NAMES.into_iter().find(is_lacked) {
        return Err(CheckError::Lacks(format!(
            "{} uses `{name}`, which needs Python 3.{since} or later; install that",
            source.name
        )));
    }
    // A whole program's traceback has the innermost place last.
    let places = Regex::new(&format!(r#"{}", line (\d+)"#, LANGUAGE.file)).expect("it is valid");
    let Some(place) = places.captures_iter(message).last().filter(|_| source.function.is_none())
    else {
        return Ok(message.to_owned());
    };
    let cause = message.lines().rev().nth(1).unwrap_or_default();
    Ok(format!("{}:{}\n{cause}", LANGUAGE.file, &place[1]))
}
