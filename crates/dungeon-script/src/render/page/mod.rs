//! Self-contained HTML pages.

mod playable;
mod trace;
mod worksheet;

use maud::{DOCTYPE, PreEscaped, html};
pub(crate) use playable::Playable;
pub(crate) use trace::trace;
pub(crate) use worksheet::Worksheet;

/// What follows a page's content.
const CLOSING: &str = "</body></html>\n";

/// Data for a page's script. No text in it can end the element.
fn data(id: &str, value: &serde_json::Value) -> maud::Markup {
    html! { script id=(id) type="application/json" { (PreEscaped(value.to_string().replace('<', "\\u003c"))) } }
}

/// What precedes the content. The two are apart so that a long page can be written piece by piece.
fn opening(title: &str, styles: &str) -> String {
    let styles = [super::picture::STYLES, include_str!("page.css"), styles].concat();
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="color-scheme" content="light dark";
            title { (title) }
            link rel="icon" href="data:,";
            style { (PreEscaped(styles)) }
        }
    };
    format!(r#"{}<html lang="en">{}<body>"#, DOCTYPE.0, head.0)
}
