//! Values that clap cannot read by itself.

use dungeon_script::Shard;

/// As in `seed(n)`, a negative seed stands for its bits.
pub(super) fn seed(text: &str) -> Result<u64, &'static str> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| "expected a whole number")
}

pub(super) fn shard(text: &str) -> Result<Shard, &'static str> {
    let parse =
        |(number, count): (&str, &str)| Shard::new(number.parse().ok()?, count.parse().ok()?);
    text.split_once('/').and_then(parse).ok_or("expected such as 2/8, counted from 1")
}

pub(super) fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_uppercase();
    let unit_at = text.find(char::is_alphabetic).unwrap_or(text.len());
    let unit = text[unit_at..].trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (text[..unit_at].trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as usize)
        }
        _ => Err("expected a size such as 500M or 8G"),
    }
}
