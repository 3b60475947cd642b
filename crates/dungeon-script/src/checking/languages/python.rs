use std::ops::Range;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::{Commands, Language, Source, Token, Tool, Words, Workshop, captured, missing_module};
use crate::checking::CheckError;
use crate::checking::sandbox::Installation;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["py"],
    file: "dungeon_solution.py",
    not_code: r#"#.*|"""(?s:.*?)"""|'{3}(?s:.*?)'{3}|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#,
    takes_walls: true,
    has_overloads: false,
    needs_main: false,
    tool: Tool { name: "Python", version_command: "", leetcode_version: "3.11" },
    old_tool_errors: Some(
        "(NameError|AttributeError|ImportError|SyntaxError|TypeError: .*(?:keyword \
         argument|'type'))",
    ),
    build,
    explain_crash,
};

/// Names that came after LeetCode's Python, with the minor version that brought each.
const NEWER_NAMES: [(&str, u32); 2] = [("batched", 12), ("sumprod", 12)];

/// Runs the copy of a whole program, as if it lay in the folder of the original.
const AS_MAIN: &str = "import os, sys; sys.path[:] = sys.path[1:] + [sys.argv.pop()]; \
    del sys.argv[0]; __file__ = os.path.join(sys.path[-1], os.path.basename(sys.argv[0])); \
    __code__ = compile(open(sys.argv[0], 'rb').read(), sys.argv[0], 'exec'); del os, sys; \
    exec(__code__)";

/// Asks for the version and the path. The path spares each start a version manager's shim.
const ASK_VERSION: &str = "import sys; print('%d.%d ' % sys.version_info[:2] + sys.executable)";

/// Asks where the installation is. A virtual environment has a prefix of its own, and a base.
const ASK_FOLDERS: &str = "import site, sys; print('\\n'.join([site.getuserbase(), sys.prefix, \
    sys.exec_prefix, getattr(sys, 'base_prefix', sys.prefix)]))";

fn build(source: &mut Source, shop: &mut Workshop) -> Result<Commands, CheckError> {
    let python = find_interpreter(source, shop)?;
    shop.admit(|shop| installation(&python, shop))?;

    let mut commands = Commands::default();
    if source.function.is_none() {
        shop.compile(&[&python, "-m", "py_compile", LANGUAGE.file].map(Into::into))?;
        commands.run = [&python, "-Bc", AS_MAIN].map(Into::into).to_vec();
        commands.run.extend([shop.path(LANGUAGE.file), source.folder.clone().into()]);
    } else if source.python_3.is_none() {
        shop.write(LANGUAGE.file, &source.code)?;
        commands.run =
            command(&python, ("harness2.py", include_str!("harness2.py")), source, shop)?;
    } else {
        write_cells(source, shop)?;
        commands.run = command(&python, ("harness.py", include_str!("harness.py")), source, shop)?;
        let tracer = ("tracer.py", include_str!("tracer.py"));
        commands.traced = Some(command(&python, tracer, source, shop)?);
    }
    if may_divide_as_python_2(source) {
        let script = ("division.py", include_str!("division.py"));
        commands.with_floor_division = Some(command(&python, script, source, shop)?);
    }
    Ok(commands)
}

/// Writes one of our scripts, given as a name and a text, and returns the command that runs it.
fn command(
    python: &str,
    (name, text): (&str, &str),
    source: &Source,
    shop: &Workshop,
) -> Result<Words, CheckError> {
    let script = shop.write(name, text)?;
    let mut words = vec![python.into(), script, shop.path(LANGUAGE.file), (&source.folder).into()];
    words.extend(source.arguments());
    Ok(words)
}

/// Tells the harness on which lines the cells of a notebook begin, and the function is defined.
fn write_cells(source: &Source, shop: &Workshop) -> Result<(), CheckError> {
    let line_at = |byte: usize| 1 + source.code[..byte].matches('\n').count();
    let starts: Vec<usize> = source.cells.iter().map(|cell| line_at(cell.start)).collect();
    let definition = source.function.as_ref().map(|function| function.line);
    let layout = serde_json::json!({ "starts": starts, "definition": definition });
    shop.write("cells.json", &layout.to_string())?;
    Ok(())
}

/// The path of the Python that the source is written for. It also sets the source's `python_3`.
fn find_interpreter(source: &mut Source, shop: &Workshop) -> Result<String, CheckError> {
    let sign_of_2 = sign_of_python_2(source);
    let tools: &[&str] = match sign_of_2 {
        Some(_) => &["python2", "python2.7"],
        None if cfg!(windows) => &["python"],
        None => &["python3"],
    };
    for tool in tools {
        let answer = shop.probe(&[tool, "-c", ASK_VERSION].map(Into::into))?.unwrap_or_default();
        if let Some((version, path)) = answer.lines().last().and_then(|line| line.split_once(' ')) {
            source.python_3 = version.strip_prefix("3.").and_then(|minor| minor.parse().ok());
            if source.python_3.is_none_or(|minor| minor >= 8) {
                return Ok(path.to_owned());
            }
        }
    }
    Err(CheckError::Lacks(match sign_of_2 {
        Some(sign) => format!(
            "{} is Python 2, as `{sign}` shows, and no `python2` runs here; install Python 2.7, or \
             write it in Python 3",
            source.name
        ),
        None => format!("`{}` 3.8 or later is needed for this; install it", tools[0]),
    }))
}

fn installation(python: &str, shop: &Workshop) -> Result<Installation, CheckError> {
    let answer = shop.probe(&[python, "-c", ASK_FOLDERS].map(Into::into))?.unwrap_or_default();
    let mut folders = answer.lines().map(PathBuf::from);
    let mut installation = Installation::of_program(Path::new(python));
    // `pip install --user` puts packages here, which Python would look for in the sandbox's home.
    if let Some(user_base) = folders.next() {
        installation.libraries.push(user_base.join("lib"));
        installation.variables.push(("PYTHONUSERBASE", user_base.into()));
    }
    installation.prefixes.extend(folders);
    Ok(installation)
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
    let mut tokens = source.tokens();
    // In a notebook, any cell but the function's may simply fail.
    if let Some(function) = &source.function {
        let is_its_cell =
            |cell: &&Range<usize>| source.code[..cell.end].matches('\n').count() >= function.line;
        if let Some(cell) = source.cells.iter().find(is_its_cell) {
            tokens.retain(|token| cell.contains(&token.range.start));
        }
    }
    let is_own = |name: &str| {
        tokens.array_windows().any(|[a, b]| {
            a.text == name && b.text == "=" || ["def", "as"].contains(&a.text) && b.text == name
        })
    };
    let is_bare = |name: &&str| tokens.iter().any(|token| token.text == *name) && !is_own(name);
    let is_statement = |token: &Token| {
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

/// Whether it runs as Python 3 without saying that it is, and has a `/`.
fn may_divide_as_python_2(source: &Source) -> bool {
    let first_line = source.code.lines().next().unwrap_or_default();
    let is_declared = first_line.starts_with("#!") && first_line.contains("python3");
    let tokens = source.tokens();
    let divides =
        tokens.array_windows().any(|[a, b, c]| a.text != "/" && b.text == "/" && c.text != "/");
    source.python_3.is_some() && source.cells.is_empty() && !is_declared && divides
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
