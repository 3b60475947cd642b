//! Decides how many puzzles go on each printed page.
//!
//! The style sheet makes sure that a page never overflows: its boards shrink into whatever room the
//! text leaves. This file estimates that room, so that a page gets no more puzzles than stay
//! legible. All lengths are in millimetres.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::render::picture::NUMBER_SIZE;

/// The least size of a cell's number, in points.
pub(super) const LEGIBLE: f64 = 8.0;

/// The printed area that both A4 and Letter have, and the width of one of its two columns.
const PAGE_HEIGHT: f64 = 250.0;
const PAGE_WIDTH: f64 = 182.0;
const COLUMN_WIDTH: f64 = 87.0;

/// The space between two rows of puzzles, and the height of a line to write on.
const GAP: f64 = 3.5;
const BLANK_LINE: f64 = 9.0;

/// The sizes of the style sheet's texts, in points.
const TITLE_SIZE: f64 = 16.8;
const BODY_SIZE: f64 = 10.5;
const SMALL_SIZE: f64 = 8.4;

const MILLIMETRES_IN_A_POINT: f64 = 25.4 / 72.0;

/// What one puzzle or one answer puts on a page.
pub(super) struct Block {
    pub(super) heading: String,
    /// A puzzle's task, or the caption under an answer's route.
    pub(super) text: String,
    /// The width and the height of the board, in its own pixels.
    pub(super) board: (usize, usize),
    /// Whether an answer has a table beside its route.
    pub(super) has_table: bool,
}

pub(super) struct Page {
    pub(super) blocks: Range<usize>,
    pub(super) is_legible: bool,
}

pub(super) fn question_pages(title: &str, blocks: &[Block]) -> Vec<Page> {
    paginate(blocks, 6, |page| questions_fit(title, page))
}

pub(super) fn key_pages(title: &str, blocks: &[Block]) -> Vec<Page> {
    paginate(blocks, 4, |page| answers_fit(title, page))
}

/// The task of the puzzles on a page, if they all have the same one.
pub(super) fn shared_task(page: &[Block]) -> Option<&str> {
    let first = &page.first()?.text;
    page.iter().all(|block| block.text == *first).then_some(first)
}

/// Fills each page with as many blocks as fit, up to `most`. One that fits nowhere gets a page
/// alone.
fn paginate(blocks: &[Block], most: usize, fits: impl Fn(&[Block]) -> bool) -> Vec<Page> {
    let mut pages = Vec::new();
    let mut start = 0;
    while start < blocks.len() {
        let rest = &blocks[start..];
        let count = (1..=most.min(rest.len())).rev().find(|&count| fits(&rest[..count]));
        let end = start + count.unwrap_or(1);
        pages.push(Page { blocks: start..end, is_legible: count.is_some() });
        start = end;
    }
    pages
}

fn questions_fit(title: &str, page: &[Block]) -> bool {
    let shared_task = shared_task(page);
    let mut header = text_height(title, TITLE_SIZE, PAGE_WIDTH) + BLANK_LINE;
    if let Some(task) = shared_task {
        header += text_height(task, BODY_SIZE, PAGE_WIDTH);
    }
    let row_height = (PAGE_HEIGHT - header) / page.len().div_ceil(2) as f64 - GAP;
    let width = if page.len() == 1 { PAGE_WIDTH } else { COLUMN_WIDTH };
    page.iter().all(|block| {
        let mut text = text_height(&block.heading, BODY_SIZE, width) + BLANK_LINE;
        if shared_task.is_none() {
            text += text_height(&block.text, SMALL_SIZE, width);
        }
        is_legible(block, width, row_height - text)
    })
}

fn answers_fit(title: &str, page: &[Block]) -> bool {
    let header = text_height(&format!("Key: {title}"), TITLE_SIZE, PAGE_WIDTH);
    let row_height = (PAGE_HEIGHT - header) / page.len() as f64 - GAP;
    // An answer that is alone on its page has its table under its route, and not beside it.
    let is_alone = page.len() == 1;
    page.iter().all(|block| {
        let width = if is_alone || !block.has_table { PAGE_WIDTH } else { COLUMN_WIDTH };
        let figures = if is_alone && block.has_table { 2.0 } else { 1.0 };
        let room = row_height - text_height(&block.heading, BODY_SIZE, PAGE_WIDTH);
        is_legible(block, width, room / figures - text_height(&block.text, SMALL_SIZE, width))
    })
}

fn is_legible(block: &Block, width: f64, height: f64) -> bool {
    let (board_width, board_height) = block.board;
    let pixel = (width / board_width as f64).min(height / board_height as f64);
    pixel * NUMBER_SIZE / MILLIMETRES_IN_A_POINT >= LEGIBLE
}

/// An estimate of the height of a paragraph, with its margins.
fn text_height(text: &str, points: f64, width: f64) -> f64 {
    const CHARACTER_WIDTH: f64 = 0.58;
    const LINE_HEIGHT: f64 = 1.45;
    let em = points * MILLIMETRES_IN_A_POINT;
    let lines = (text.width() as f64 * CHARACTER_WIDTH * em / width).ceil();
    lines * LINE_HEIGHT * em + 1.5
}
