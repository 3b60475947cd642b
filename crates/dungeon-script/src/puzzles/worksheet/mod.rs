//! A sheet of puzzles to print, with its key.

mod layout;

use std::io::{self, Write};

use dungeon_core::{Interrupt, Interrupted, Puzzle, Solution, counted};
use maud::{Markup, html};

use self::layout::{Block, LEGIBLE, Page};
use crate::host::options::{OptionError, Options, Setting};
use crate::render::page;
use crate::render::picture::{DrawError, Picture};
use crate::render::wording::{measure, plain_verdict, task, title};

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

    /// Writes the sheet as HTML. Returns a warning if some numbers print too small to read.
    pub(crate) fn write_page(
        &self,
        interrupt: &dyn Interrupt,
        out: &mut dyn Write,
    ) -> io::Result<Option<String>> {
        out.write_all(page::opening(&self.title, include_str!("worksheet.css")).as_bytes())?;
        let question_pages = self.write_questions(interrupt, out)?;
        let mut key_pages = Vec::new();
        if self.has_key {
            if question_pages.len() % 2 == 1 {
                let reason = "This page is empty, so that the key has a sheet of its own.";
                write!(out, "{}", html! { div.page.empty.faint { (reason) } }.0)?;
            }
            key_pages = self.write_key(interrupt, out)?;
        }
        out.write_all(page::CLOSING.as_bytes())?;
        Ok(warning(&question_pages, "even alone on a page").or(warning(&key_pages, "in the key")))
    }

    fn write_questions(
        &self,
        interrupt: &dyn Interrupt,
        out: &mut dyn Write,
    ) -> io::Result<Vec<Page>> {
        let mut blocks = Vec::new();
        for (index, puzzle) in self.puzzles.iter().enumerate() {
            blocks.push(Block {
                heading: format!("{}. {}", index + 1, without_own_number(&title(puzzle))),
                text: task(puzzle),
                board: Picture::of(puzzle).map_err(io::Error::other)?.size(),
                has_table: false,
            });
        }
        let pages = layout::question_pages(&self.title, &blocks);
        for page in &pages {
            stop_if_interrupted(interrupt)?;
            let range = page.blocks.clone();
            let markup = self.question_page(&blocks[range.clone()], &self.puzzles[range]);
            write!(out, "{}", markup.map_err(io::Error::other)?.0)?;
        }
        Ok(pages)
    }

    fn question_page(&self, blocks: &[Block], puzzles: &[Puzzle]) -> Result<Markup, DrawError> {
        let shared_task = layout::shared_task(blocks);
        Ok(html! {
            div.page {
                header { h1 { (self.title) } p { (self.seed_label()) "Name " span.blank {} } }
                @if let Some(task) = shared_task { p { (task) } }
                div.puzzles.single[blocks.len() == 1] {
                    @for (block, puzzle) in blocks.iter().zip(puzzles) {
                        section.puzzle {
                            h2 { (block.heading) }
                            @if shared_task.is_none() { p.task { (block.text) } }
                            (Picture::of(puzzle)?.draw(false))
                            p { "Answer " span.blank {} }
                        }
                    }
                }
            }
        })
    }

    fn write_key(&self, interrupt: &dyn Interrupt, out: &mut dyn Write) -> io::Result<Vec<Page>> {
        let mut blocks = Vec::new();
        let mut solutions = Vec::new();
        for (index, puzzle) in self.puzzles.iter().enumerate() {
            stop_if_interrupted(interrupt)?;
            let solution = puzzle.solve(interrupt).map_err(io::Error::other)?;
            blocks.push(answer_block(index + 1, &solution, interrupt).map_err(io::Error::other)?);
            solutions.push(solution);
        }
        let pages = layout::key_pages(&self.title, &blocks);
        for page in &pages {
            stop_if_interrupted(interrupt)?;
            let range = page.blocks.clone();
            let markup = self.key_page(&blocks[range.clone()], &solutions[range], interrupt);
            write!(out, "{}", markup.map_err(io::Error::other)?.0)?;
        }
        Ok(pages)
    }

    fn key_page(
        &self,
        blocks: &[Block],
        solutions: &[Solution],
        interrupt: &dyn Interrupt,
    ) -> Result<Markup, DrawError> {
        Ok(html! {
            div.page.key.single[blocks.len() == 1] {
                h1 { "Key: " (self.title) " " (self.seed_label()) }
                div.answers {
                    @for (block, solution) in blocks.iter().zip(solutions) {
                        section.answer {
                            h2 { (block.heading) }
                            div.pair {
                                figure {
                                    (route_picture(solution, interrupt)?.draw(false))
                                    figcaption.faint { (block.text) }
                                }
                                @if let Some(table) = solution.table(interrupt)? {
                                    figure {
                                        (Picture::of(solution.puzzle())?.showing(table).draw(false))
                                        figcaption.faint { "The answer from each cell." }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        })
    }

    fn seed_label(&self) -> Markup {
        html! { @if let Some(seed) = self.seed { span.seed.faint { "Seed " (seed) } " " } }
    }
}

fn route_picture<'a>(
    solution: &'a Solution,
    interrupt: &dyn Interrupt,
) -> Result<Picture<'a>, DrawError> {
    Ok(Picture::of(solution.puzzle())?.with_route(solution.best(interrupt)?).with_numbered_turns())
}

fn answer_block(
    number: usize,
    solution: &Solution,
    interrupt: &dyn Interrupt,
) -> Result<Block, DrawError> {
    let puzzle = solution.puzzle();
    let picture = route_picture(solution, interrupt)?;
    let mut heading = format!("{number}. Answer: {}", plain_verdict(solution));
    let mut caption = String::new();
    if let Some(best) = solution.best(interrupt)? {
        heading += &format!(", by the route {}", best.route());
        if puzzle.starts().len() > 1 {
            heading += &format!(" from {}", best.start());
        }
        caption = format!("The route, with the {} after each cell.", measure(puzzle));
        for explanation in picture.explanations() {
            caption += &format!(" {explanation}");
        }
    }
    let has_table = solution.table(interrupt)?.is_some();
    Ok(Block { heading, text: caption, board: picture.size(), has_table })
}

/// A title without a number such as "3. " at its start, since the sheet numbers its puzzles itself.
fn without_own_number(title: &str) -> &str {
    let after_digits = title.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = [". ", ") ", ": "].iter().find_map(|mark| after_digits.strip_prefix(mark));
    rest.filter(|_| after_digits.len() < title.len()).unwrap_or(title)
}

fn warning(pages: &[Page], place: &str) -> Option<String> {
    let count = pages.iter().filter(|page| !page.is_legible).count();
    let puzzles = counted(count, "puzzle");
    (count > 0).then(|| format!("the numbers of {puzzles} print smaller than {LEGIBLE} pt {place}"))
}

fn stop_if_interrupted(interrupt: &dyn Interrupt) -> io::Result<()> {
    if interrupt.should_stop() { Err(io::Error::other(Interrupted)) } else { Ok(()) }
}
