//! Self-contained HTML pages.

mod trace;
mod worksheet;

use maud::{DOCTYPE, Markup, PreEscaped, html};
pub(crate) use trace::trace;
pub(crate) use worksheet::Worksheet;

fn page(title: &str, styles: &str, body: &Markup) -> String {
    let styles = [super::picture::STYLES, include_str!("page.css"), styles].concat();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(styles)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}
