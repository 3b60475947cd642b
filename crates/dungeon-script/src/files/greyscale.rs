//! Grids in greyscale pictures: each cell is a pixel's own value.

use std::io::Cursor;

use dungeon_core::{Cell, Grid};
use png::{BitDepth, ColorType, Transformations};

use super::Decoded;
use crate::host::disk::Cause;

const CUT_SHORT: &str = "the file ends before the picture does";
const SEVERAL_IMAGES: &str = "it holds more than one image; save each to a file of its own";

pub(super) fn read_png(bytes: &[u8]) -> Decoded {
    let limits = png::Limits { bytes: usize::MAX };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info()?;
    let size = (header.height as usize, header.width as usize);
    Grid::area(size.0, size.1)?;
    // The decoder stretches grey of under 8 bits to fill a byte.
    let stretch = match (header.color_type, header.bit_depth as u8) {
        (ColorType::Grayscale, bits @ ..8) => 255 / ((1 << bits) - 1),
        _ => 1,
    };

    let mut reader = decoder.read_info()?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(SEVERAL_IMAGES.into());
    }
    let mut pixels = Vec::new();
    let length = reader.output_buffer_size().unwrap_or(usize::MAX);
    pixels.try_reserve_exact(length).map_err(|_| "there is not enough memory for its pixels")?;
    pixels.resize(length, 0);
    let frame = reader.next_frame(&mut pixels)?;
    let white = if frame.bit_depth == BitDepth::Sixteen { 65_535 } else { 255 };
    let samples = packed(&pixels, white).map(|sample| Ok(sample / stretch));
    grey(size, frame.color_type.samples(), white / stretch, samples)
}

/// Its header is words: the kind, the width, the height and the value of white.
pub(super) fn read_pgm(mut rest: &[u8]) -> Decoded {
    let (channels, is_text) = match word(&mut rest) {
        b"P2" => (1, true),
        b"P3" => (3, true),
        b"P5" => (1, false),
        b"P6" => (3, false),
        _ => return Err("it does not begin as a .pgm file does, with P2 or P5".into()),
    };
    let cols = number(&mut rest)?;
    let rows = number(&mut rest)?;
    let white = number(&mut rest)?;
    let size = (rows as usize, cols as usize);
    let area = Grid::area(size.0, size.1)?;
    if !(1..=65_535).contains(&white) {
        return Err(format!("its maximum is {white}, but that of a .pgm is 1 to 65,535").into());
    } else if rest.len() < area {
        return Err(CUT_SHORT.into());
    }
    let grid = if is_text {
        grey(size, channels, white, std::iter::repeat_with(|| number(&mut rest)))?
    } else {
        // Programs disagree on where the samples begin after such a comment.
        if rest.starts_with(b"#") {
            return Err("a comment directly follows its maximum; move that to the top".into());
        }
        let length = area * channels * if white > 255 { 2 } else { 1 };
        let (samples, after) = rest[1..].split_at_checked(length).ok_or(CUT_SHORT)?;
        // The last sample would be left over, and could pass for a closing line end.
        if rest.starts_with(b"\r\n") && !after.is_empty() {
            return Err("its header ends in CR LF; save it again in binary mode".into());
        }
        if ![&b""[..], b"\n", b"\r\n"].contains(&after) {
            return Err(surplus(after, size));
        }
        return grey(size, channels, white, packed(samples, white).map(Ok));
    };
    match word(&mut rest) {
        [] => Ok(grid),
        more => Err(surplus(more, size)),
    }
}

/// The fault of a file that goes on after its last pixel.
fn surplus(after: &[u8], (rows, cols): (usize, usize)) -> Cause {
    match after.trim_ascii_start() {
        [b'P', b'1'..=b'7', ..] => SEVERAL_IMAGES.into(),
        _ => format!("it has more samples than its header gives for a {rows}×{cols} image").into(),
    }
}

/// Takes the next word, after any blanks and comments.
fn word<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    take_while(rest, u8::is_ascii_whitespace);
    while rest.starts_with(b"#") {
        take_while(rest, |byte| !b"\r\n".contains(byte));
        take_while(rest, u8::is_ascii_whitespace);
    }
    take_while(rest, |byte| !byte.is_ascii_whitespace() && *byte != b'#')
}

fn take_while<'a>(rest: &mut &'a [u8], is_wanted: fn(&u8) -> bool) -> &'a [u8] {
    let length = rest.iter().take_while(|byte| is_wanted(byte)).count();
    let (taken, after) = rest.split_at(length);
    *rest = after;
    taken
}

fn number(rest: &mut &[u8]) -> Result<u32, Cause> {
    match &*String::from_utf8_lossy(word(rest)) {
        "" => Err(CUT_SHORT.into()),
        text => text
            .parse()
            .map_err(|_| format!("`{text:.20}` is not a valid number in a .pgm file").into()),
    }
}

/// Samples of one byte each, or of two if `white` needs them, the high one first.
fn packed(bytes: &[u8], white: u32) -> impl Iterator<Item = u32> {
    let samples = bytes.chunks_exact(if white > 255 { 2 } else { 1 });
    samples.map(|sample| sample.iter().fold(0, |high, &low| high << 8 | u32::from(low)))
}

/// A pixel has one or three channels of colour, and perhaps its opacity after them.
fn grey(
    (rows, cols): (usize, usize),
    channels: usize,
    white: u32,
    mut samples: impl Iterator<Item = Result<u32, Cause>>,
) -> Decoded {
    let colours = if channels < 3 { 1 } else { 3 };
    let mut sample = || samples.next().unwrap_or_else(|| Err(CUT_SHORT.into()));
    Grid::try_from_fn(rows, cols, |at| {
        let grey = sample()?;
        for _ in 1..colours {
            if sample()? != grey {
                let advice = "convert the picture to greyscale";
                return Err(format!("the pixel at {at} is coloured; {advice}").into());
            }
        }
        if channels > colours && sample()? != white {
            let advice = "flatten the picture onto a background, or remove its alpha channel";
            return Err(format!("the pixel at {at} is transparent; {advice}").into());
        }
        if grey > white {
            return Err(format!("the pixel at {at} is {grey}, above the maximum of {white}").into());
        }
        Ok(Cell::new(grey.into())?)
    })
}
