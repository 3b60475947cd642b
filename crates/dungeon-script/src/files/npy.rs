//! Grids in numpy's files: a header that is a Python dictionary, and then the items.

use std::io::{self, Write};

use dungeon_core::{Cell, Grid, Position};
use regex_lite::Regex;

use super::Decoded;

const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn read(bytes: &[u8]) -> Decoded {
    const DAMAGED: &str = "it does not begin as a .npy file does";
    if bytes.starts_with(b"PK") {
        return refuse_archive(bytes);
    }
    let (header, items) = split_header(bytes).ok_or(DAMAGED)?;
    let value = |key: &str, pattern: &str| {
        let entry = Regex::new(&format!(r#"['"]{key}['"]\s*:\s*{pattern}"#)).expect("it is valid");
        entry.captures(&header).map(|found| found[1].to_owned())
    };
    let shape = value("shape", r"\(([^)]*)\)").ok_or(DAMAGED)?;
    let shape = shape.split([',', ' ', 'L']).filter(|side| !side.is_empty()).map(str::parse);
    let shape: Vec<usize> = shape.collect::<Result<_, _>>().map_err(|_| DAMAGED)?;
    let [rows, cols] = shape[..] else {
        return Err(
            format!("the array has the shape {shape:?}, but a grid has two dimensions").into()
        );
    };
    let area = Grid::area(rows, cols)?;
    let is_by_columns = value("fortran_order", "(True|False)").ok_or(DAMAGED)? == "True";
    let kind = value("descr", r#"['"]([^'"]*)"#).ok_or("the array holds records, not numbers")?;
    let (size, number) = item_type(kind.trim_start_matches(['<', '>', '|']))
        .ok_or_else(|| format!("the array's type is {kind}; save it with .astype(int)"))?;
    if items.len() < area * size {
        return Err("the file ends before the array does".into());
    }
    match &items[area * size..] {
        [] => {}
        rest if rest.starts_with(MAGIC) => {
            return Err("it holds more than one array; np.save each to a file of its own".into());
        }
        _ => return Err("it has more data than the shape of its array says".into()),
    }

    let is_big_endian = kind.starts_with('>');
    Grid::try_from_fn(rows, cols, |Position { row, col }| {
        let index = if is_by_columns { col * rows + row } else { row * cols + col };
        let item = items[index * size..][..size].iter();
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let number = number(if is_big_endian { item.fold(0, push) } else { item.rfold(0, push) });
        if number.fract() != 0.0 {
            return Err(format!("the array holds {number}, which is not a whole number").into());
        }
        Ok(Cell::new(number as i64)?)
    })
}

pub(super) fn refuse_archive(_bytes: &[u8]) -> Decoded {
    Err("a .npz is an archive of arrays; save the one grid with np.save, as a .npy".into())
}

fn split_header(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, items) = rest.split_at_checked(length as usize)?;
    Some((String::from_utf8_lossy(header).into_owned(), items))
}

/// What the bits of an item stand for. Every number that a cell can hold is exact as a float.
type Meaning = fn(u64) -> f64;

/// The bytes of an item, and their meaning.
fn item_type(kind: &str) -> Option<(usize, Meaning)> {
    let meaning: Meaning = match kind {
        "b1" | "u1" | "u2" | "u4" | "u8" => |bits| bits as f64,
        "i1" => |bits| (bits as i8).into(),
        "i2" => |bits| (bits as i16).into(),
        "i4" => |bits| (bits as i32).into(),
        "i8" => |bits| bits as i64 as f64,
        "f2" => half,
        "f4" => |bits| f32::from_bits(bits as u32).into(),
        "f8" => f64::from_bits,
        _ => return None,
    };
    Some((kind[1..].parse().ok()?, meaning))
}

/// A float of 16 bits: a sign, five of exponent and ten of fraction.
fn half(bits: u64) -> f64 {
    let exponent = (bits >> 10 & 31) as i32;
    let fraction = (bits & 1023) as f64 / 1024.0;
    let size = match exponent {
        0 => fraction / 16_384.0,
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}

pub(crate) fn write(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    /// With the ten bytes before it, the header ends on a multiple of 64.
    const LENGTH: u8 = 118;
    if let Some(wall) = grid.positions(Cell::is_wall).next() {
        return Err(io::Error::other(format!(
            "a .npy file cannot hold the wall at {wall}; save the grid as .csv or .json"
        )));
    }
    let rows = grid.rows();
    let cols = grid.cols();
    let header =
        format!("{{'descr': '<i8', 'fortran_order': False, 'shape': ({rows}, {cols}, ), }}");
    out.write_all(&[MAGIC, &[1, 0, LENGTH, 0]].concat())?;
    writeln!(out, "{header:0$}", usize::from(LENGTH) - 1)?;
    grid.numbers().try_for_each(|number| out.write_all(&number.to_le_bytes()))
}
