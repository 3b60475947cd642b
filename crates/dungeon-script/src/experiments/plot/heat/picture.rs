//! A heat map as SVG and as PNG.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_core::Position;
use maud::{Markup, html};

use super::{Heat, Side, coarseness};
use crate::experiments::plot::Drawing;
use crate::experiments::plot::axis::round_step;
use crate::render::scale::{Field, Scale, short_number};

/// Past so many cells, a picture holds a raster in place of a rectangle for each.
const MOST_RECTANGLES: usize = 2500;
/// That is shown at half this size, so more pixels a side would only make the file larger.
const MOST_PIXELS: usize = 1120;
const ROOM: f64 = 560.0;
const TOP: f64 = 46.0;
/// For a cell without a number. It is none of the scale's.
const GREY: [u8; 3] = [0x80; 3];

impl Side {
    /// The places and labels of as many ticks as fit in `room`, if each label takes `each`.
    fn ticks(&self, count: usize, room: f64, each: f64) -> Vec<(f64, String)> {
        let fitting = (count as f64 * each / room).max(1.0);
        let step = if self.values.is_some() { fitting.ceil() } else { round_step(fitting) };
        (0..count)
            .step_by(step as usize)
            .map(|index| (index as f64 + 0.5, self.label(index)))
            .collect()
    }
}

impl Heat {
    pub(in crate::experiments::plot) fn write_png(
        &self,
        captions: &[String],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        write_png(&self.field, self.scale, captions, out)
    }

    pub(in crate::experiments::plot) fn svg(&self) -> io::Result<Drawing> {
        let Field { rows, cols, .. } = self.field;
        // The cells of a grid are square, as far as both axes stay legible.
        let square = (ROOM / rows.max(cols) as f64).min(48.0);
        let (width, height) = match self.x.values {
            Some(_) => ((cols as f64 * 64.0).min(ROOM), (rows as f64 * 40.0).min(ROOM * 0.75)),
            None => {
                ((cols as f64 * square).max(48.0).round(), (rows as f64 * square).max(48.0).round())
            }
        };
        let wide = width / cols as f64;
        let high = height / rows as f64;

        let longest = |labels: &mut dyn Iterator<Item = String>| {
            8.0 * labels.map(|label| label.chars().count()).max().unwrap_or(0) as f64
        };
        let down = self.y.ticks(rows, height, 20.0);
        let samples =
            &mut (0..cols).rev().step_by(cols.div_ceil(1000)).map(|col| self.x.label(col));
        let across = self.x.ticks(cols, width, longest(samples) + 12.0);
        let left = 44.0 + longest(&mut down.iter().map(|(_, label)| label.clone()));

        let blocks = [rows, cols].map(|count| count.div_ceil(MOST_PIXELS));
        let cells = if rows * cols > MOST_RECTANGLES {
            self.raster(blocks, width, height)?
        } else {
            self.rectangles(wide, high)
        };
        let content = html! {
            g transform=(format!("translate({left} {TOP})")) {
                (cells)
                rect width=(width) height=(height) fill="none" stroke="#888" {}
                @for (place, label) in &down {
                    text x="-8" y=((place * high).round() + 4.0) text-anchor="end" { (label) }
                }
                @for (place, label) in &across {
                    path d=(format!("M{} {height}v5", (place * wide).round())) stroke="#888" {}
                    text x=((place * wide).round()) y=(height + 20.0) text-anchor="middle" { (label) }
                }
                text x=(width / 2.0) y=(height + 42.0) text-anchor="middle" { (self.x.title) }
                text transform=(format!("translate({} {}) rotate(-90)", 20.0 - left, height / 2.0)) text-anchor="middle" { (self.y.title) }
                g transform=(format!("translate(0 {})", height + 58.0)) {
                    (self.scale.bar(240))
                    text x="252" y="11" { (self.measure) }
                    text y="46" font-size="11" { (self.remarks(blocks).join(" ")) }
                }
            }
        };
        let below = 340.0f64.max(260.0 + 8.0 * self.measure.chars().count() as f64);
        Ok(Drawing {
            content,
            left,
            width: left + width.max(below) + 30.0,
            height: TOP + height + 114.0,
        })
    }

    fn remarks(&self, blocks: [usize; 2]) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.field.values.len() > MOST_RECTANGLES {
            remarks.extend(coarseness(blocks));
        }
        if self.field.values.iter().any(|value| value.is_nan()) {
            remarks.push("Grey has no number.".to_owned());
        }
        remarks
    }

    fn rectangles(&self, wide: f64, high: f64) -> Markup {
        let digits =
            self.field.values.iter().map(|&value| short_number(value).len()).max().unwrap_or(0);
        let has_numbers = 7.0 * digits as f64 + 4.0 <= wide && high >= 14.0;
        let short = |length: f64| (length * 100.0).round() / 100.0;
        html! {
            g shape-rendering="crispEdges" font-size="11" text-anchor="middle" {
                @for row in 0..self.field.rows {
                    @for col in 0..self.field.cols {
                        @let x = col as f64 * wide;
                        @let y = row as f64 * high;
                        @let value = self.field.get(Position::new(row, col));
                        rect x=(short(x)) y=(short(y)) width=(short(wide + 0.02)) height=(short(high + 0.02))
                            fill=(value.map_or("#808080".to_owned(), |value| format!("#{:x}", self.scale.color(value)))) {}
                        @if let Some(value) = value.filter(|_| has_numbers) {
                            text x=(short(x + wide / 2.0)) y=(short(y + high / 2.0 + 4.0)) fill=(self.scale.ink(value)) { (short_number(value)) }
                        }
                    }
                }
            }
        }
    }

    fn raster(&self, blocks: [usize; 2], width: f64, height: f64) -> io::Result<Markup> {
        let mut bytes = Vec::new();
        write_png(&self.field.coarser(blocks), self.scale, &[], &mut bytes)?;
        Ok(html! {
            image width=(width) height=(height) preserveAspectRatio="none" image-rendering="optimizeSpeed"
                style="image-rendering: pixelated" href={ "data:image/png;base64," (BASE64_STANDARD.encode(bytes)) } {}
        })
    }
}

/// A byte a cell, with a palette.
/// A PNG has a pixel for each cell and no text, so the captions go into its metadata.
fn write_png(
    field: &Field,
    scale: Scale,
    captions: &[String],
    out: &mut dyn Write,
) -> io::Result<()> {
    const LAST: u8 = u8::MAX - 1;
    let colors = (0..=LAST)
        .map(|step| scale.color(scale.value(f64::from(step) / f64::from(LAST))).as_array());
    let pixel = |&value: &f64| {
        if value.is_nan() { u8::MAX } else { (scale.share(value) * f64::from(LAST) + 0.5) as u8 }
    };
    let mut encoder = png::Encoder::new(out, field.cols as u32, field.rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.chain([GREY]).flatten().collect::<Vec<_>>());
    encoder.set_compression(png::Compression::Fast);
    for caption in captions {
        encoder.add_itxt_chunk("Comment".to_owned(), caption.clone())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&field.values.iter().map(pixel).collect::<Vec<_>>())?;
    Ok(writer.finish()?)
}
