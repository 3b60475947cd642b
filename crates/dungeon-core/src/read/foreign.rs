//! Well-known formats of other programs. Each would be misread, or fail for an obscure reason.

use super::ReadFault;

struct Foreign {
    name: &'static str,
    advice: &'static str,
    /// Whether a text is in this format, from its first and its last few thousand bytes.
    fits: fn(&str, &str) -> bool,
}

const FORMATS: &[Foreign] = &[
    Foreign {
        name: "an ESRI ASCII grid",
        advice: "remove its header, put each row on a line, and write # for its NODATA_value",
        fits: |head, _| {
            has_line(head, "ncols")
                && has_line(head, "nrows")
                && (has_line(head, "cellsize") || has_line(head, "xll"))
        },
    },
    Foreign {
        name: "a Tiled map",
        advice: "in Tiled, export it as a JSON map with the layer format CSV, and then use \
             `dungeon run tiled path=FILE.tmj`",
        fits: |head, tail| {
            [head, tail]
                .iter()
                .any(|part| part.contains("\"tilewidth\"") || part.contains("tilewidth=\""))
        },
    },
    Foreign {
        name: "a web page",
        advice: "save its puzzles as .json too, and load that",
        fits: |head, _| {
            head.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html"))
        },
    },
    Foreign {
        name: "a Moving AI map",
        advice: "remove its four lines of header, and give the legend '@=#,O=#,T=#,W=#,G=0,S=0'",
        fits: |head, _| {
            ["type ", "height ", "width ", "map"].iter().all(|word| has_line(head, word))
        },
    },
    Foreign {
        name: "a matrix as R prints it, with its labels",
        advice: "save it with write.table(m, \"m.txt\", row.names = FALSE, col.names = FALSE)",
        fits: |head, _| has_line(head, "[,1]") || has_line(head, "[1,] "),
    },
    Foreign {
        name: "a table as R writes it, with its labels",
        advice: "save it with write.table(m, \"m.txt\", row.names = FALSE, col.names = FALSE)",
        fits: |head, _| has_row_names(head),
    },
    Foreign {
        name: "a data frame as pandas or R prints it, with its labels",
        advice: "save it without them, as in df.to_csv(\"grid.csv\", header=False, index=False)",
        fits: |head, _| is_data_frame(head),
    },
];

pub(super) fn refuse(text: &str) -> Result<(), ReadFault> {
    const SAMPLE: usize = 4096;
    let head = &text[..text.floor_char_boundary(SAMPLE)];
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(SAMPLE))..];
    match FORMATS.iter().find(|format| (format.fits)(head, tail)) {
        Some(&Foreign { name, advice, .. }) => Err(ReadFault::Foreign { name, advice }),
        None => Ok(()),
    }
}

/// Whether one of the first few lines begins like this, in any case.
fn has_line(text: &str, opening: &str) -> bool {
    let mut starts =
        text.lines().take(12).filter_map(|line| line.trim_start().get(..opening.len()));
    starts.any(|start| start.eq_ignore_ascii_case(opening))
}

/// Whether an indented line of names stands flush right over every column but the first.
fn is_data_frame(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().take(6).collect();
    lines.array_windows().any(|[names, row]| {
        let is_plain = !names.contains([',', '[', '{', '|']) && !row.contains([',', '[', '{', '|']);
        let is_row = row.split_whitespace().skip(1).all(super::cell::looks_like_cell);
        let stands_clear =
            word_ends(row).first().is_some_and(|&label| names.starts_with(&" ".repeat(label + 2)));
        // A count or a size line over its grid can be aligned by chance.
        let is_size =
            names.split_whitespace().all(|name| name != "0" && name.parse::<usize>().is_ok());
        is_plain
            && is_row
            && stands_clear
            && !is_size
            && !names.trim().is_empty()
            && word_ends(row)[1..] == word_ends(names)
    })
}

/// Whether each row begins with a label: the one field in quotes, or one that `V1 V2 …` does not
/// name.
fn has_row_names(text: &str) -> bool {
    fn fields(line: &str) -> Vec<&str> {
        line.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).collect()
    }
    let is_row = |row: &Vec<&str>| {
        row.len() > 1 && row[1..].iter().all(|field| super::cell::looks_like_cell(field))
    };
    let lines: Vec<_> = text.lines().take(8).map(fields).filter(|line| !line.is_empty()).collect();
    let (names, rows) = lines.split_at(lines.iter().position(is_row).unwrap_or(lines.len()));
    let is_label = |row: &Vec<&str>| row[0].starts_with('"') && row[0] != "\"#\"";
    let lacks_a_name = names.last().zip(rows.first()).is_some_and(|(names, row)| {
        names.len() + 1 == row.len()
            && names.iter().zip(1..).all(|(name, n)| name.trim_matches('"') == format!("V{n}"))
    });
    lacks_a_name || !rows.is_empty() && rows.iter().filter(|row| is_row(row)).all(is_label)
}

/// The column of the last character of each word.
fn word_ends(line: &str) -> Vec<usize> {
    let following = line.chars().skip(1).chain([' ']);
    let pairs = line.chars().zip(following).enumerate();
    pairs.filter(|&(_, (this, next))| this != ' ' && next == ' ').map(|(at, _)| at).collect()
}
