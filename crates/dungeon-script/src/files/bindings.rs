//! Loading and saving.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use dungeon_core::{Decoded, Puzzle};
use rhai::plugin::*;
use rhai::{Array, Map};

use crate::experiments::table::{DecimalMark, Table, may_be_table, read_table};
use crate::host::disk::{self, FileError};
use crate::host::inputs::Input;
use crate::values::{
    self, OrFail, Outcome, convert, fail, make_room, object, overrides, runtime, to_grid,
    write_json,
};

fn read(path: &str, rules: &Map) -> Outcome<Vec<Puzzle>> {
    let overrides = overrides(rules)?;
    let runtime = runtime();
    runtime.depend_on(Input::File(path.to_owned()));
    let hint = || may_be_table(path).then_some("if it is a table of results, use `load_table`");
    let reading =
        super::load(Path::new(path), overrides.reader(), runtime.guard()).map_err(|error| {
            fail(hint().map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}")))
        })?;
    if let Some(hint) = hint() {
        runtime.host.note_once(format_args!("{path} was read as a grid; {hint}"));
    }
    for (note, message) in reading.messages() {
        // A guess is told once, however many files it is made for.
        let is_a_guess = message == note.to_string();
        runtime.note_reading(note, if is_a_guess { message } else { format!("{path}: {message}") });
    }
    Ok(reading.into_puzzles().into_iter().map(|puzzle| overrides.with_expected(puzzle)).collect())
}

pub(crate) const LOAD_TABLE_KEYS: &[&str] = &["decimal"];

fn decoded(path: &str) -> Outcome<Decoded> {
    runtime().depend_on(Input::File(path.to_owned()));
    disk::read_text(Path::new(path), runtime().guard()).or_fail()
}

fn undecodable(path: &str) -> Box<rhai::EvalAltResult> {
    fail(FileError::Undecodable { name: path.to_owned() }.to_string())
}

/// Saves a value in the format that the path ends with.
fn write_value(value: &Dynamic, path: &Path) -> Outcome<()> {
    let extension = &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let write = |content: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let host = &runtime().host;
        host.changes.ignoring_own_writes(|| disk::save(path, content, &host.guard)).or_fail()
    };
    if let Ok(text) = value.as_immutable_string_ref() {
        return write(&|out| out.write_all(text.as_bytes()));
    }
    match (extension, object(value), value.as_array_ref()) {
        ("csv", ..) if value.is::<Puzzle>() => {
            Err(fail("a .csv file cannot hold a Puzzle's rules; save p.grid, or save it as .json"))
        }
        (_, Some(object), _) if !object.formats().contains(&extension) => {
            Err(unsupported(&format!("a {}", object.name()), object.formats()))
        }
        ("json", ..) => write(&|out| write_line(value, out)),
        (_, Some(object), _) => write(&|out| object.write(extension, out)),
        ("jsonl", _, Ok(items)) => {
            write(&|out| items.iter().try_for_each(|item| write_line(item, out)))
        }
        ("csv" | "svg" | "npy", _, Ok(rows)) if rows.first().is_some_and(Dynamic::is_array) => {
            write_value(&Dynamic::from(to_grid(value)?), path)
        }
        ("html", _, Ok(_)) => Err(fail(
            "an array cannot be saved as a page; save playable(levels) or worksheet(puzzles)",
        )),
        (.., Ok(_)) => Err(unsupported("this array", &["json", "jsonl"])),
        (.., Err(_)) => Err(unsupported("this value", &["json"])),
    }
}

fn unsupported(what: &str, formats: &[&str]) -> Box<rhai::EvalAltResult> {
    let formats = formats.join(" or .");
    fail(format!("{what} can be saved as .{formats}; change the file extension"))
}

fn write_line(value: &Dynamic, out: &mut dyn Write) -> io::Result<()> {
    write_json(value, 0, out).and_then(|()| writeln!(out))
}

#[export_module]
pub(crate) mod functions {
    /// Reads a file that contains one puzzle. `rules` override the rules in the file. They can also
    /// give its `format`, which is `"table"`, `"sized"` or `"digits"`.
    ///
    /// ```text
    /// >> save("0,1\n1,1", "walk.csv")
    /// >> load("walk.csv", #{problem: "safe_walk"})
    /// Safe Walk, 2×2
    /// 0 1
    /// 1 1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn load(path: &str) -> Outcome<Puzzle> {
        load_with(path, Map::new())
    }

    #[rhai_fn(name = "load", return_raw)]
    pub fn load_with(path: &str, rules: Map) -> Outcome<Puzzle> {
        match <[_; 1]>::try_from(read(path, &rules)?) {
            Ok([puzzle]) => Ok(puzzle),
            Err(all) => {
                Err(fail(format!("{path} holds {} puzzles; read them with load_all", all.len())))
            }
        }
    }

    /// Reads all the puzzles in a file, as an array. It takes the same rules as `load`.
    ///
    /// ```text
    /// >> save([puzzle([[-1]]), puzzle([[-5]])], "two.jsonl")
    /// >> load_all("two.jsonl").map(|p| min_health(p))
    /// [2, 6]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn load_all(path: &str) -> Outcome<Array> {
        load_all_with(path, Map::new())
    }

    #[rhai_fn(name = "load_all", return_raw)]
    pub fn load_all_with(path: &str, rules: Map) -> Outcome<Array> {
        Ok(read(path, &rules)?.into_iter().map(Dynamic::from).collect())
    }

    /// Reads a Table from a `.json` or `.jsonl` file of objects, or from a CSV file with a header.
    /// The table's groups are the columns before `trial` and `seed`, or before `count` and
    /// `missing` in a saved summary.
    ///
    /// The option `decimal`, which is `","` or `"."`, gives the decimal mark of a CSV file. With
    /// it, numbers in quotes are also read as numbers.
    ///
    /// ```text
    /// >> save("side;need\n5;21,6\n20;\n", "old.csv")
    /// >> to_array(load_table("old.csv"))
    /// [#{need: 21.6, side: 5}, #{need: (), side: 20}]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn load_table(path: &str) -> Outcome<Arc<Table>> {
        load_table_with(path, Map::new())
    }

    #[rhai_fn(name = "load_table", return_raw)]
    pub fn load_table_with(path: &str, options: Map) -> Outcome<Arc<Table>> {
        let options = values::checked_options(LOAD_TABLE_KEYS, &options)?;
        let decimal = options
            .get("decimal", |setting| {
                setting.read("\",\" or \".\"", |value| DecimalMark::from_symbol(value.as_str()?))
            })
            .or_fail()?;
        let Decoded { text, had_errors } = decoded(path)?;
        let runtime = runtime();
        let note = |note| runtime.host.note_once(format_args!("{path}: {note}"));
        let table = read_table(path.as_ref(), &text, decimal, &note, runtime.guard())
            .map_err(|cause| fail(format!("{path}: {cause}")))?;
        if had_errors && table.has_character(char::REPLACEMENT_CHARACTER) {
            return Err(undecodable(path));
        }
        Ok(Arc::new(table))
    }

    /// Lists the paths that match a glob pattern, in sorted order. `*` matches any part of a name,
    /// and `**` matches any number of folders.
    ///
    /// ```text
    /// >> for name in ["b", "a"] { save(grid(2, 2), `levels/${name}.json`) }
    /// >> files("levels/*.json")
    /// ["levels/a.json", "levels/b.json"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn files(pattern: &str) -> Outcome<Array> {
        runtime().depend_on(Input::Listing(pattern.to_owned()));
        Ok(disk::matching(pattern).or_fail()?.into_iter().map(Into::into).collect())
    }

    /// Saves a value in the format that the file extension names. It creates any missing folders,
    /// and if it fails, the old file is left intact.
    ///
    /// | value | file extensions |
    /// |---|---|
    /// | Grid | `.json`, `.csv`, `.npy`, `.svg` |
    /// | Puzzle | `.json`, `.jsonl`, `.svg` |
    /// | an array of Puzzles | `.json`, `.jsonl` |
    /// | Solution, Replay | `.json`, `.svg` |
    /// | Trace, Worksheet, Playable | `.html` |
    /// | Table | `.csv`, `.json`, `.jsonl` |
    /// | Plot, Picture | `.svg`, and `.png` for a heat map |
    /// | a string | any |
    /// | anything else | `.json` |
    ///
    /// ```text
    /// >> let g = grid([[0, "#"], [-1, 0]]);
    /// >> save(g, "level.csv")
    /// >> load("level.csv").grid == g
    /// true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn save(value: Dynamic, path: &str) -> Outcome<()> {
        write_value(&value, Path::new(path))
    }

    /// Converts a value to JSON text, as `save` would write it.
    ///
    /// ```text
    /// >> print(to_json(#{level: puzzle([[-1, "#"]])}))
    /// {"level":{"version":1,"problem":"dungeon","grid":[[-1,"#"]]}}
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_json(value: Dynamic) -> Outcome<String> {
        values::to_json(&value)
    }

    /// Reads a file as a string. Together with `save`, it lets a script read and write any text
    /// format.
    ///
    /// ```text
    /// >> save("S..G", "level.txt")
    /// >> read_text("level.txt")
    /// "S..G"
    /// ```
    #[rhai_fn(return_raw)]
    pub fn read_text(path: &str) -> Outcome<String> {
        let Decoded { text, had_errors } = decoded(path)?;
        if had_errors { Err(undecodable(path)) } else { Ok(text) }
    }

    /// Reads a JSON file as maps, arrays and plain values. `null` becomes `()`.
    ///
    /// ```text
    /// >> save(#{tiles: [1, 0], width: 2}, "map.json")
    /// >> read_json("map.json").tiles
    /// [1, 0]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn read_json(path: &str) -> Outcome<Dynamic> {
        let text = read_text(path)?;
        // A value takes far more room than its text.
        make_room::<[u8; 16]>(text.len())?;
        text.parse()
            .map(convert::from_json)
            .map_err(|cause| fail(format!("{path} is not JSON: {cause}")))
    }
}
