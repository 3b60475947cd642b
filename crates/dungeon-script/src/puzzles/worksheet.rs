//! A sheet of puzzles to print, with its key.

use std::io::{self, Write};
use std::ops::Range;

use dungeon_core::{Interrupt, Interrupted, Puzzle, counted};
use maud::{Markup, html};

use crate::host::options::{OptionError, Options, Setting};

use crate::render::page;
use crate::render::picture::{DrawError, NUMBER_SIZE, Picture};
use crate::render::wording::{measure, plain_verdict, task, title};

/// The printed width of a page, and of each of its two columns, in millimetres.
const WIDTH: f64 = 182.0;
const COLUMN: f64 = 87.0;
/// The least size of a cell's number, in points.
const LEGIBLE: f64 = 8.0;

/// The width and the height that each board of a page may take, on both A4 and Letter.
type Room = (f64, f64);

fn question_room(puzzles: &[Puzzle]) -> Room {
    let rows = puzzles.len().div_ceil(2) as f64;
    let has_one_task = puzzles.iter().all(|puzzle| task(puzzle) == task(&puzzles[0]));
    let height = if has_one_task { 218.0 / rows - 25.0 } else { 228.0 / rows - 68.0 };
    (if puzzles.len() == 1 { WIDTH } else { COLUMN }, height)
}

fn key_room(puzzles: &[Puzzle]) -> Room {
    match puzzles.len() {
        1 => (WIDTH, 104.0),
        rows => (COLUMN, 228.0 / rows as f64 - 20.0),
    }
}

/// One that is too large to draw at all is refused when it is drawn.
fn is_legible(puzzle: &Puzzle, (width, height): Room) -> bool {
    const POINTS_IN_A_MILLIMETRE: f64 = 72.0 / 25.4;
    Picture::of(puzzle).is_ok_and(|picture| {
        let (wide, high) = picture.size();
        let pixel = (width / wide as f64).min(height / high as f64);
        pixel * NUMBER_SIZE * POINTS_IN_A_MILLIMETRE >= LEGIBLE
    })
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Worksheet {
    pub(crate) title: String,
    pub(crate) has_key: bool,
    pub(crate) puzzles: Vec<Puzzle>,
    /// The seed of the run that made the puzzles, with which a lost key can be made again.
    seed: Option<u64>,
}

impl Worksheet {
    pub(crate) const KEYS: &[&str] = &["title", "key"];

    pub(crate) fn new(
        puzzles: Vec<Puzzle>,
        seed: Option<u64>,
        options: &Options,
    ) -> Result<Self, OptionError> {
        options.allow_only("option", Self::KEYS)?;
        let title = options.get("title", Setting::text)?.unwrap_or("Grid puzzles").to_owned();
        let has_key = options.get("key", Setting::truth)?.unwrap_or(true);
        Ok(Self { title, has_key, puzzles, seed })
    }

    /// Browsers differ in where they break pages, so the pages are laid out here. It gives a
    /// warning if some numbers print too small even so.
    pub(crate) fn write_page(
        &self,
        interrupt: &dyn Interrupt,
        out: &mut dyn Write,
    ) -> io::Result<Option<String>> {
        out.write_all(page::opening(&self.title, include_str!("worksheet.css")).as_bytes())?;
        let mut write = |page: Result<Markup, DrawError>| {
            if interrupt.should_stop() {
                return Err(io::Error::other(Interrupted));
            }
            out.write_all(page.map_err(io::Error::other)?.0.as_bytes())
        };
        let (mut count, mut small, mut small_in_key) = (0, 0, 0);
        for (page, fits) in self.pages(6, question_room) {
            write(self.questions(page))?;
            (count, small) = (count + 1, small + usize::from(!fits));
        }
        if self.has_key {
            if count % 2 == 1 {
                let why = "This page is empty, so that the key has a sheet of its own.";
                write(Ok(html! { div.page.empty.faint { (why) } }))?;
            }
            for (page, fits) in self.pages(4, key_room) {
                write(self.answers(page, interrupt))?;
                small_in_key += usize::from(!fits);
            }
        }
        out.write_all(page::CLOSING.as_bytes())?;
        let (small, place) = match small {
            0 => (small_in_key, "in the key"),
            _ => (small, "even alone on a page"),
        };
        let puzzles = counted(small, "puzzle");
        Ok((small > 0)
            .then(|| format!("the numbers of {puzzles} print smaller than {LEGIBLE} pt {place}")))
    }

    /// The puzzles of each page, as many as stay legible up to `most`, and whether they are.
    fn pages(
        &self,
        most: usize,
        room: fn(&[Puzzle]) -> Room,
    ) -> impl Iterator<Item = (Range<usize>, bool)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (start, rest) = (end, self.puzzles.get(end..).filter(|rest| !rest.is_empty())?);
            let count = (1..=most.min(rest.len())).rev().find(|&count| {
                let room = room(&rest[..count]);
                rest[..count].iter().all(|puzzle| is_legible(puzzle, room))
            });
            end += count.unwrap_or(1);
            Some((start..end, count.is_some()))
        })
    }

    fn seed_label(&self) -> Markup {
        html! { @if let Some(seed) = self.seed { span.seed.faint { "Seed " (seed) } " " } }
    }

    fn questions(&self, page: Range<usize>) -> Result<Markup, DrawError> {
        let puzzles = &self.puzzles[page.clone()];
        let tasks: Vec<String> = puzzles.iter().map(task).collect();
        let shared = tasks.first().filter(|first| tasks.iter().all(|task| task == *first));
        Ok(html! {
            div.page {
                header { h1 { (self.title) } p { (self.seed_label()) "Name " span.blank {} } }
                @if let Some(task) = shared { p { (task) } }
                                div.puzzles.single[puzzles.len() == 1] style=(height(question_room(puzzles))) {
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
            div.page.key.single[page.len() == 1] style=(height(key_room(&self.puzzles[page.clone()]))) {
                h1 { "Key: " (self.title) " " (self.seed_label()) }
                @for index in page { (key(index + 1, &self.puzzles[index], interrupt)?) }
            }
        })
    }
}

fn height((_, height): Room) -> String {
    format!("--height: {height:.1}mm")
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
