//! Grids in numpy's files and in greyscale pictures.

use std::error::Error;
use std::io::{self, Cursor, Write};

use dungeon_core::{Cell, Grid, Position};
use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, ImageDecoder};
use npyz::{NpyFile, Order, TypeChar, WriterBuilder};

pub(super) type Decoded = Result<Grid, Box<dyn Error + Send + Sync>>;

/// The decoder for a file's ending. Each checks the size in the header before it reads the cells.
pub(super) fn decoder(ending: &str) -> Option<fn(&[u8]) -> Decoded> {
    match ending {
        "npy" => Some(npy),
        "png" => Some(png),
        "pgm" => Some(pgm),
        _ => None,
    }
}

fn npy(bytes: &[u8]) -> Decoded {
    let file = NpyFile::new(bytes)?;
    let &[rows, cols] = file.shape() else {
        return Err(format!(
            "the array has the shape {:?}, but a grid has two dimensions",
            file.shape()
        )
        .into());
    };
    let (rows, cols, order) = (usize::try_from(rows)?, usize::try_from(cols)?, file.order());
    Grid::area(rows, cols)?;
    let npyz::DType::Plain(kind) = file.dtype() else {
        return Err("the array holds records, not numbers".into());
    };
    let cells = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, _) => cells(file, |truth: bool| f64::from(u8::from(truth))),
        (TypeChar::Int, 1) => cells::<i8>(file, f64::from),
        (TypeChar::Int, 2) => cells::<i16>(file, f64::from),
        (TypeChar::Int, 4) => cells::<i32>(file, f64::from),
        (TypeChar::Int, 8) => cells(file, |number: i64| number as f64),
        (TypeChar::Uint, 1) => cells::<u8>(file, f64::from),
        (TypeChar::Uint, 2) => cells::<u16>(file, f64::from),
        (TypeChar::Uint, 4) => cells::<u32>(file, f64::from),
        (TypeChar::Uint, 8) => cells(file, |number: u64| number as f64),
        (TypeChar::Float, 4) => cells::<f32>(file, f64::from),
        (TypeChar::Float, 8) => cells::<f64>(file, f64::from),
        _ => Err(format!("the array's type is {kind}; save it with .astype(int)").into()),
    }?;
    let index = |at: Position| {
        if order == Order::C { at.row * cols + at.col } else { at.col * rows + at.row }
    };
    Grid::try_from_fn(rows, cols, |at| Ok(cells[index(at)]))
}

/// Every number that a cell can hold is exact as a float.
fn cells<T: npyz::Deserialize>(
    file: NpyFile<&[u8]>,
    float: fn(T) -> f64,
) -> Result<Vec<Cell>, Box<dyn Error + Send + Sync>> {
    let mut cells = Vec::new();
    for item in file.data()? {
        let number = float(item.map_err(|_| "the file ends before the array does")?);
        if number.fract() != 0.0 {
            return Err(format!("the array holds {number}, which is not a whole number").into());
        }
        cells.push(Cell::new(number as i64)?);
    }
    Ok(cells)
}

fn png(bytes: &[u8]) -> Decoded {
    let decoder = PngDecoder::new(Cursor::new(bytes))?;
    // The header has a pixel's bits and its kind at these places. Only grey can have under 8.
    let white = (bytes[24] < 8 && bytes[25] == 0).then(|| (1 << bytes[24]) - 1);
    picture(decoder, white)
}

fn pgm(bytes: &[u8]) -> Decoded {
    let decoder = PnmDecoder::new(Cursor::new(bytes))?;
    let white = decoder.header().maximal_sample();
    picture(decoder, Some(white))
}

/// A decoder stretches the samples to fill 8 or 16 bits. Knowing the file's `white` undoes that.
fn picture(decoder: impl ImageDecoder, white: Option<u32>) -> Decoded {
    let ((cols, rows), color) = (decoder.dimensions(), decoder.color_type());
    Grid::area(rows as usize, cols as usize)?;
    let (channels, is_wide) =
        (usize::from(color.channel_count()), color.bytes_per_pixel() > color.channel_count());
    let full = if is_wide { u16::MAX.into() } else { 255 };
    let image = DynamicImage::from_decoder(decoder)?;
    let sample = |index: usize| match image.as_bytes() {
        bytes if is_wide => u32::from(u16::from_ne_bytes([bytes[2 * index], bytes[2 * index + 1]])),
        bytes => u32::from(bytes[index]),
    };
    Grid::try_from_fn(rows as usize, cols as usize, |at| {
        let first = (at.row * cols as usize + at.col) * channels;
        let (grey, colours) = (sample(first), channels - usize::from(color.has_alpha()));
        if (1..channels)
            .any(|channel| sample(first + channel) != if channel < colours { grey } else { full })
        {
            return Err(format!(
                "the pixel at {at} is coloured or transparent; convert the picture to greyscale"
            )
            .into());
        }
        let white = white.unwrap_or(full);
        Ok(Cell::new((f64::from(grey) * f64::from(white) / f64::from(full)).round() as i64)?)
    })
}

pub(crate) fn write_npy(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    if let Some(wall) = grid.positions(Cell::is_wall).next() {
        return Err(io::Error::other(format!(
            "a .npy has no place for the wall at {wall}; save the grid as .csv or .json"
        )));
    }
    let shape = [grid.rows() as u64, grid.cols() as u64];
    let mut writer =
        npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    writer.extend(grid.cells().iter().filter_map(|cell| cell.number()).map(i64::from))?;
    writer.finish()
}
