//! A Jupyter notebook, as the Python in its code cells.

use std::path::Path;

use serde_json::Value;

pub(super) fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb"))
}

/// What is meant for Jupyter or a shell is passed over, and keeps its line.
pub(super) fn code(notebook: &str) -> Option<String> {
    let notebook: Value = notebook.parse().ok()?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let parts =
            cell["source"].as_array().map_or(std::slice::from_ref(&cell["source"]), Vec::as_slice);
        let text: String = parts.iter().map(Value::as_str).collect::<Option<_>>()?;
        let is_foreign = text.starts_with("%%")
            && !["%%time", "%%capture", "%%writefile"].iter().any(|magic| text.starts_with(magic));
        for line in text.lines() {
            // With a space or `=` after it, the sign is an operator that goes on from the line above.
            let magic = line
                .trim_start()
                .strip_prefix(['%', '!'])
                .filter(|rest| !rest.starts_with([' ', '=']) || line.starts_with('!'));
            code += &match magic {
                _ if is_foreign => "\n".to_owned(),
                Some(rest) => format!("{}pass\n", &line[..line.len() - rest.len() - 1]),
                None => format!("{line}\n"),
            };
        }
    }
    Some(code)
}
