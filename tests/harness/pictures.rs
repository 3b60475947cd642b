//! PNG files, to give to the binary and to look into.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use png::{BitDepth, ColorType};

pub(crate) fn png(cols: u32, rows: u32, kind: (ColorType, BitDepth), samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cols, rows);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

/// The red, green and blue of each pixel, by rows.
pub(crate) fn colours(path: &Path) -> Vec<Vec<[u8; 3]>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    let pixel = |samples: &[u8]| [samples[0], samples[1], samples[2]];
    let row = |row: &[u8]| row.chunks(frame.color_type.samples()).map(pixel).collect();
    samples.chunks(frame.line_size).map(row).collect()
}
