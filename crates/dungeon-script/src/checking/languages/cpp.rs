use std::path::Path;

use super::{C_LIKE, Commands, Language, Source, Tool, Workshop, captured, words};
use crate::checking::CheckError;
use crate::checking::sandbox::{Installation, paths_in};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["cpp", "cc", "cxx"],
    file: "dungeon_solution.cpp",
    not_code: C_LIKE,
    takes_walls: false,
    has_overloads: true,
    needs_main: true,
    tool: Tool { name: "GCC", version_command: "g++ -dumpversion", leetcode_version: "14" },
    old_tool_errors: None,
    build,
    explain_crash,
};

/// The newest first, by the names that every compiler has for them.
const STANDARDS: [&str; 6] = ["c++2c", "c++2b", "c++2a", "c++17", "c++14", "c++11"];
/// The assertions turn a wrong index into a crash that repeats.
const COMPILE: &str =
    "g++ -DONLINE_JUDGE -D_GLIBCXX_ASSERTIONS -w -pthread -fmax-errors=3 -idirafter given";
/// LeetCode stops at a signed overflow and at a missing `return`, so both trap even where the build
/// with sanitizers cannot run.
const PLAIN: &str =
    "-O2 -fsanitize=return,signed-integer-overflow -fsanitize-undefined-trap-on-error -o solution";
const SANITIZE: &str = "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
     -fno-omit-frame-pointer -o sanitized sanitizers.cpp";
const SANITIZER_OPTIONS: &str = r#"
extern "C" const char* __asan_default_options() { return "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0"; }
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
"#;
/// For a library that has no `<bits/stdc++.h>`.
const HEADERS: &str = "algorithm array bit bitset cassert cctype cfloat chrono climits cmath \
     complex cstdint cstdio cstdlib cstring deque functional iomanip iostream iterator limits \
     list map memory numeric optional queue random ranges set span sstream stack string \
     string_view tuple unordered_map unordered_set utility variant vector";

fn installation(shop: &Workshop) -> Result<Installation, CheckError> {
    // This is PREFIX/lib/gcc/TARGET/VERSION. The target's own headers may be in PREFIX/TARGET.
    let own_folder = shop.ask("g++ -print-search-dirs", r"install: (.*)")?;
    let own_folder = Path::new(&own_folder).canonicalize()?;
    let prefix = own_folder.ancestors().nth(4).unwrap_or(&own_folder);
    let target = own_folder.parent().and_then(Path::file_name).unwrap_or_default();

    let mut programs = paths_in("PATH").into_iter().map(|folder| folder.join("g++"));
    let program = programs.find(|path| path.is_file()).unwrap_or(prefix.join("bin/g++"));
    let mut installation = Installation::of_program(&program);
    installation.prefixes.push(prefix.to_owned());
    installation.libraries.push(prefix.join(target));
    Ok(installation)
}

/// The newest standard of C++ that the compiler knows.
fn newest_standard(shop: &Workshop) -> Result<&'static str, CheckError> {
    for standard in STANDARDS {
        let trial = words(&format!("g++ -std={standard} -fsyntax-only sanitizers.cpp"));
        if shop.wait(shop.start(&trial)?)?.has_succeeded {
            return Ok(standard);
        }
    }
    Ok("c++11")
}

fn build(source: &mut Source, shop: &mut Workshop) -> Result<Commands, CheckError> {
    shop.admit(installation)?;
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    shop.write(
        "given/bits/stdc++.h",
        &HEADERS.split_whitespace().map(include).collect::<String>(),
    )?;
    shop.write("sanitizers.cpp", SANITIZER_OPTIONS)?;
    let mut main = LANGUAGE.file;
    if let Some(function) = &source.function {
        let owner = function
            .class
            .as_ref()
            .map(|class| format!("std::unique_ptr<{class}>(new {class}())->"))
            .unwrap_or_default();
        let call = format!(
            "{owner}{}(grid{})",
            function.name,
            if source.takes_health { ", health" } else { "" }
        );
        main = "harness.cpp";
        shop.write(main, &include_str!("harness.cpp").replace("THE_CALL", &call))?;
    }

    let standard = newest_standard(shop)?;
    let command = |flags: &str| {
        [
            words(&format!("{COMPILE} -std={standard} {flags} {main} -iquote")),
            vec![source.folder.clone().into()],
        ]
        .concat()
    };
    let sanitizing = shop.start(&command(SANITIZE))?;
    shop.compile(&command(PLAIN))?;
    let sanitized = shop.wait(sanitizing)?.has_succeeded.then(|| vec![shop.path("sanitized")]);
    if sanitized.is_none() {
        source.notes.push(
            "this compiler has no sanitizers, so an invalid memory access may go unseen, and a \
             crash has no line"
                .to_owned(),
        );
    }
    Ok(Commands { run: vec![shop.path("solution")], sanitized, ..Commands::default() })
}

/// The first place in the user's file, and the cause without the sanitizers' detail.
fn explain_crash(_source: &Source, message: &str) -> Result<String, CheckError> {
    let find = |pattern: &str| captured(pattern, message).map(|found| found.trim().to_owned());
    let assertion = find(r"Assertion '(.*)' failed").map(|test| match test {
        _ if test.contains("size()") => "an index is out of range".to_owned(),
        _ if test.contains("empty()") => "an item was taken from an empty container".to_owned(),
        _ => format!("the library requires {test}"),
    });
    let thrown = find(r"after throwing an instance of '(.*)'")
        .map(|kind| format!("it threw {kind} {}", find(r"what\(\):(.*)").unwrap_or_default()));
    let sanitizers = || {
        Some(match &*find(r"AddressSanitizer: ([\w-]+)")? {
            "stack-overflow" => "the stack overflowed, as in an infinite recursion".to_owned(),
            "ABRT" => find(r"(Assertion .*)").unwrap_or("it aborted".to_owned()),
            "SEGV" => "it accessed an invalid memory address".to_owned(),
            kind => format!("an invalid memory access ({kind})"),
        })
    };
    let Some(cause) = find(r"runtime error: (.*)").or(assertion).or(thrown).or_else(sanitizers)
    else {
        return Ok(message.to_owned());
    };
    Ok(match find(&format!(r"({}:\d+)", LANGUAGE.file)) {
        Some(place) => format!("{place}: {cause}"),
        None => cause,
    })
}
