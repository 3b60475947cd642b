//! A sheet of puzzles to print, with its key.

use std::io::{self, Write};
use std::ops::Range;

use dungeon_core::{Interrupt, Interrupted, Puzzle};
use maud::{Markup, html};

use crate::host::options::{OptionError, Options, Setting};
use crate::render::objects::legend;
use crate::render::page;
use crate::render::picture::{DrawError, Picture};
use crate::render::wording::{measure, plain_verdict, task, title};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Worksheet {
    pub(crate) title: String,
    pub(crate) has_key: bool,
    pub(crate) puzzles: Vec<Puzzle>,
}

impl Worksheet {
    pub(crate) const KEYS: &[&str] = &["title", "key"];

    pub(crate) fn new(puzzles: Vec<Puzzle>, options: &Options) -> Result<Self, OptionError> {
        options.allow_only("option", Self::KEYS)?;
        let title = options.get("title", Setting::text)?.unwrap_or("Grid puzzles").to_owned();
        let has_key = options.get("key", Setting::truth)?.unwrap_or(true);
        Ok(Self { title, has_key, puzzles })
    }

    /// Browsers differ in where they break pages, so the pages are laid out here.
    pub(crate) fn write_page(
        &self,
        interrupt: &dyn Interrupt,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(page::opening(&self.title, include_str!("worksheet.css")).as_bytes())?;
        let mut write = |page: Result<Markup, DrawError>| {
            out.write_all(page.map_err(io::Error::other)?.0.as_bytes())
        };
        let pages = self.pages([6, 4, 1]);
        for page in &pages {
            if interrupt.should_stop() {
                return Err(io::Error::other(Interrupted));
            }
            write(self.questions(page.clone()))?;
        }
        if self.has_key {
            if pages.len() % 2 == 1 {
                let why = "This page is empty, so that the key has a sheet of its own.";
                write(Ok(html! { div.page.empty.faint { (why) } }))?;
            }
            for page in self.pages([4, 3, 1]) {
                write(self.answers(page, interrupt))?;
            }
        }
        out.write_all(page::CLOSING.as_bytes())
    }

    /// The puzzles of each page, if one holds so many that are small, middling or large.
    fn pages(&self, [small, middling, large]: [usize; 3]) -> Vec<Range<usize>> {
        let (mut pages, mut room): (Vec<Range<usize>>, _) = (Vec::new(), 0);
        for (index, puzzle) in self.puzzles.iter().enumerate() {
            // A legend takes room, and so does a task of its own.
            let has_own_task = index > 0 && task(puzzle) != task(&self.puzzles[index - 1]);
            let holds = match puzzle.grid().rows().max(puzzle.grid().cols()) + legend(puzzle).len()
            {
                ..=4 if !has_own_task => small,
                ..=10 => middling,
                _ => large,
            };
            room = holds.min(room);
            match pages.last_mut().filter(|page| page.len() < room) {
                Some(page) => page.end += 1,
                None => {
                    pages.push(index..index + 1);
                    room = holds;
                }
            }
        }
        pages
    }

    fn questions(&self, page: Range<usize>) -> Result<Markup, DrawError> {
        let puzzles = &self.puzzles[page.clone()];
        let tasks: Vec<String> = puzzles.iter().map(task).collect();
        let shared = tasks.first().filter(|first| tasks.iter().all(|task| task == *first));
        Ok(html! {
            div.page {
                header { h1 { (self.title) } p { "Name " span.blank {} } }
                @if let Some(task) = shared { p { (task) } }
                div.puzzles.single[puzzles.len() == 1].varied[shared.is_none()]
                    style={ "--rows: " (puzzles.len().div_ceil(2)) }
                {
                    @for ((index, puzzle), task) in page.zip(puzzles).zip(&tasks) {
                        section.puzzle {
                            h2 { (index + 1) ". " (title(puzzle)) }
                            @if shared.is_none() { p.task { (task) } }
                            (Picture::of(puzzle)?.draw(false))
                            p { "Answer " span.blank {} }
                        }
                    }
                }
            }
        })
    }

    fn answers(&self, page: Range<usize>, interrupt: &dyn Interrupt) -> Result<Markup, DrawError> {
        Ok(html! {
            div.page.key.single[page.len() == 1] style={ "--rows: " (page.len().max(2)) } {
                h1 { "Key: " (self.title) }
                @for index in page { (key(index + 1, &self.puzzles[index], interrupt)?) }
            }
        })
    }
}

fn key(number: usize, puzzle: &Puzzle, interrupt: &dyn Interrupt) -> Result<Markup, DrawError> {
    let solution = puzzle.solve(interrupt)?;
    let (best, table) = (solution.best(interrupt)?, solution.table(interrupt)?);
    Ok(html! {
        section.answer {
            h2 {
                (number) ". Answer: " (plain_verdict(&solution))
                @if let Some(best) = best { ", by the route " (best.route()) }
                @if let Some(best) = best.filter(|_| puzzle.starts().len() > 1) { " from " (best.start()) }
            }
            div.pair {
                figure {
                    (Picture::of(puzzle)?.with_route(best).draw(false))
                    @if best.is_some() {
                        figcaption.faint {
                            "The route, with the " (measure(puzzle)) " after each cell"
                        }
                    }
                }
                @if let Some(table) = table {
                    figure {
                        (Picture::of(puzzle)?.showing(table).draw(false))
                        figcaption.faint { "The answer from each cell" }
                    }
                }
            }
        }
    })
}
