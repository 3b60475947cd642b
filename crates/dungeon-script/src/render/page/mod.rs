//! Self-contained HTML pages.

mod trace;

use maud::{DOCTYPE, PreEscaped, html};

pub(crate) use trace::trace;

/// What follows a page's content.
pub(crate) const CLOSING: &str = "</body></html>\n";

/// Data for a page's script. No text in it can end the element.
pub(crate) fn data(id: &str, value: &serde_json::Value) -> maud::Markup {
    html! { script id=(id) type="application/json" { (PreEscaped(value.to_string().replace('<', "\\u003c"))) } }
}

/// What precedes the content. The two are apart so that a long page can be written piece by piece.
pub(crate) fn opening(title: &str, styles: &str) -> String {
    let styles = [super::picture::STYLES, include_str!("page.css"), styles].concat();
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
            meta name="color-scheme" content="light dark";
            title { (title) }
            link rel="icon" href="data:,";
            style { (PreEscaped(styles)) }
        }
    };
    format!(r#"{}<html lang="en">{}<body>"#, DOCTYPE.0, head.0)
}
