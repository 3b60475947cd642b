//! Each student's program runs on its own, and can harm nobody.

use std::io::ErrorKind;
use std::net::TcpListener;

use crate::grading::{RIGHT, grade, verdicts};
use crate::harness::Folder;

/// A solution that is right only if `attempt`, a Python statement, is denied.
fn right_if_denied(attempt: &str) -> String {
    format!(
        "
import os, socket
def minPathSum(g):
    try:
        {attempt}
    except PermissionError:
        return sum(g[0])
"
    )
}

#[test]
#[ignore = "needs Python"]
fn careless_programs_touch_only_their_own_copies() {
    let caching = |answer: &str| {
        format!(
            "
import glob, os
if not os.path.exists('cache.py'):
    open('cache.py', 'w').write('answer = lambda g: {answer}')
exec(open('cache.py').read())
open('output.txt', 'w').write('mine')
for name in glob.glob('*.csv'):
    os.remove(name)
def minPathSum(g): return answer(g)
"
        )
    };
    let reading = "def minPathSum(g): return sum(g[0]) + int(open('data/zero.txt').read())";
    let folder = Folder::with(&[
        ("output.txt", "the teacher's"),
        ("marks.csv", "the teacher's"),
        ("in/ada.py", &caching("0")),
        ("in/bob.py", &caching("sum(g[0])")),
        ("in/cy/hw/main.py", reading),
        ("in/cy/hw/data/zero.txt", "0"),
        ("in/di.py", "from ed import minPathSum as f\nminPathSum = f"),
        ("in/ed.py", RIGHT),
    ]);
    let wanted = [
        "ada|ada.py|wrong",
        "bob|bob.py|passed",
        "cy|hw/main.py|passed",
        "di|di.py|refused",
        "ed|ed.py|passed",
    ];
    assert_eq!(verdicts(&grade(&folder, &[])), wanted);
    assert_eq!(folder.read("output.txt"), "the teacher's");
    assert_eq!(folder.read("marks.csv"), "the teacher's");
    assert!(!folder.path("cache.py").exists() && !folder.path("in/cache.py").exists());
}

#[test]
#[ignore = "needs Python, and Linux 6.7"]
fn a_program_reaches_no_other_file_and_no_port() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let folder = Folder::with(&[("key.txt", "the teacher's"), ("in/right.py", RIGHT)]);
    let key = folder.path("key.txt");
    let attempts = [
        format!("open({key:?}).read()"),
        format!("open({key:?}, 'w')"),
        format!("os.truncate({key:?}, 0)"),
        format!("os.remove({key:?})"),
        format!("open({:?}, 'w')", folder.path("new.txt")),
        format!("open({:?}).read()", folder.path("in/right.py")),
        format!("socket.create_connection(('127.0.0.1', {port}))"),
    ];
    for (index, attempt) in attempts.iter().enumerate() {
        folder.write(&format!("in/{index}.py"), right_if_denied(attempt));
    }

    let run = grade(&folder, &[]);
    assert_eq!(verdicts(&run).len(), attempts.len() + 1);
    run.success();
    assert_eq!(folder.read("key.txt"), "the teacher's");
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs Python"]
fn a_program_sees_neither_the_teachers_variables_nor_a_linked_file() {
    let code = "
import os
def minPathSum(g):
    assert 'NO_COLOR' not in os.environ and not os.path.exists('key.txt')
    assert os.path.samefile(os.environ['HOME'], '.') and os.path.samefile(os.environ['TMPDIR'], '.')
    return sum(g[0])
";
    let folder = Folder::with(&[("key.txt", "the teacher's"), ("in/ada/main.py", code)]);
    std::os::unix::fs::symlink(folder.path("key.txt"), folder.path("in/ada/key.txt")).unwrap();
    assert_eq!(verdicts(&grade(&folder, &[])), ["ada|main.py|passed"]);
}

#[test]
#[ignore = "needs Python"]
fn a_virtual_environment_is_readable_but_not_the_class_beside_it() {
    let folder = Folder::with(&[("in/right.py", RIGHT), ("rows.jsonl", "[[1]]")]);
    let classmate = format!("open({:?}).read()", folder.path("in/right.py"));
    folder.write("in/ada.py", format!("import installed\n{}", right_if_denied(&classmate)));
    let commands = "
        python3 -m venv --without-pip . && source bin/activate
        touch $(echo lib/python3*/site-packages)/installed.py
        dungeon grade in --puzzles rows.jsonl --problem min_path_sum --json";
    assert_eq!(verdicts(&folder.sh(commands)), ["ada|ada.py|passed", "right|right.py|passed"]);
}

#[test]
#[ignore = "needs g++, Java and Node"]
fn every_language_is_built_and_run_in_the_sandbox() {
    let cpp = r#"
        #include "total.h"
        int minPathSum(vector<vector<int>>& g) { ofstream("log.txt") << 1; return total(g[0]); }"#;
    let header = "int total(vector<int>& row) { return accumulate(row.begin(), row.end(), 0); }";
    let java = r#"
        class Solution {
            public int minPathSum(int[][] g) throws Exception {
                File.createTempFile("log", ".txt");
                return Arrays.stream(g[0]).sum();
            }
        }"#;
    let javascript = r#"
        const zero = Number(require("fs").readFileSync(__dirname + "/zero.txt", "utf8"));
        const input = require("fs").readFileSync(0, "utf8");
        var minPathSum = (g) => g[0].reduce((a, b) => a + b, zero);"#;
    let folder = Folder::with(&[
        ("in/a/main.cpp", cpp),
        ("in/a/total.h", header),
        ("in/b.java", java),
        ("in/c/main.js", javascript),
        ("in/c/zero.txt", "0"),
    ]);
    let run = grade(&folder, &[]);
    assert_eq!(verdicts(&run), ["a|main.cpp|passed", "b|b.java|passed", "c|main.js|passed"]);
    assert!(!run.out.contains("sanitizers"), "{run:?}");
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_that_writes_too_much_is_stopped() {
    let code = "
        int memo[10001][10001] = {-1};
        int minPathSum(vector<vector<int>>& g) { return memo[g.size()][0]++; }";
    let run = grade(&Folder::with(&[("in/ada.cpp", code)]), &[]);
    assert!(run.status == Some(2) && run.out.contains("wrote more than 256 MiB"), "{run:?}");
}
