//! The manual as text for a terminal.

use regex::Regex;
use termimad::MadSkin;

pub(super) fn laid_out(markdown: &str, width: usize, has_color: bool) -> String {
    let mut skin = if has_color { MadSkin::default() } else { MadSkin::no_style() };
    skin.headers.iter_mut().for_each(|header| header.align = termimad::Alignment::Left);
    let blocks =
        markdown.split("```").enumerate().map(|(index, part)| match part.split_once('\n') {
            // An example is left as it is, however wide.
            Some((_language, example)) if index % 2 == 1 => {
                example.lines().map(|line| format!("    {line}\n")).collect()
            }
            _ => skin.text(for_termimad(part).trim(), Some(width)).to_string(),
        });
    let blocks: Vec<String> = blocks.filter(|block| !block.trim().is_empty()).collect();
    blocks.join("\n").trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// It knows no comments, pictures or links, and takes each line as a paragraph.
fn for_termimad(prose: &str) -> String {
    let changes = [
        (r"(?m)^(<!--|!\[).*\n*", ""),
        (r"\[([^\[\]]+)\]\((\w+)\.md[^)]*\)", "$1 (:help $2)"),
        (r"\[([^\[\]]+)\]\((http[^)]*)\)", "$1 ($2)"),
        (r"(\S)\n *([^\s|-]|-\S)", "$1 $2"),
    ];
    changes.iter().fold(prose.to_owned(), |text, &(pattern, new)| {
        Regex::new(pattern).expect("it is valid").replace_all(&text, new).into_owned()
    })
}
