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
    let hint =
        || may_be_table(path).then_some("if it is a table of results, `load_table` may be meant");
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
            Err(fail("a .csv has no place for a Puzzle's rules; save p.grid, or save it as .json"))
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
        ("html", _, Ok(_)) => {
            Err(fail("an array is no page; save playable(levels) or worksheet(puzzles)"))
        }
        (.., Ok(_)) => Err(unsupported("this array", &["json", "jsonl"])),
        (.., Err(_)) => Err(unsupported("this value", &["json"])),
    }
}

fn unsupported(what: &str, formats: &[&str]) -> Box<rhai::EvalAltResult> {
    let formats = formats.join(" or .");
    fail(format!("{what} can be saved as .{formats}; end the file's name with one of those"))
}

fn write_line(value: &Dynamic, out: &mut dyn Write) -> io::Result<()> {
    write_json(value, 0, out).and_then(|()| writeln!(out))
}

#[export_module]
pub(crate) mod functions {
    /// The one Puzzle in a file. `rules` override the file's own, and may hold a `format`:
    /// `"table"`, `"sized"` or `"digits"`.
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

    /// An array of all the Puzzles in a file. It takes the same rules as `load`.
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

    /// The Table in a `.json` or `.jsonl` file of objects, or in any other as CSV with a header.
    /// The columns before `trial` and `seed`, or before a summary's `count` and `missing`, are its
    /// params. The option `decimal`, `","` or `"."`, says how a CSV writes its numbers, and makes
    /// numbers of quoted fields too.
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

    /// The paths that match a pattern, sorted. `*` is any name, and `**` any folders.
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

    /// Writes a value in the format that the path ends with, making any missing folders. A failure
    /// leaves the old file whole.
    ///
    /// A Grid saves as `.json`, `.csv`, `.npy` or `.svg`; a Puzzle as `.json`, `.jsonl` or `.svg`;
    /// an array of Puzzles as `.json` or `.jsonl`; a Solution or a Replay as `.json` or `.svg`; a
    /// Trace, a Worksheet or a Playable as `.html`; a Table as `.csv`, `.json` or `.jsonl`; a Plot
    /// or a Picture as `.svg`, and a heat map as `.png` too; a string under any name; and anything
    /// else as `.json`.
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

    /// A value as JSON text, as `save` would write it.
    ///
    /// ```text
    /// >> print(to_json(#{level: puzzle([[-1, "#"]])}))
    /// {"level":{"version":1,"problem":"dungeon","grid":[[-1,"#"]]}}
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_json(value: Dynamic) -> Outcome<String> {
        values::to_json(&value)
    }

    /// The text of a file. With `read_json` and `save`, a script can read and write any format.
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

    /// The value in a JSON file, in maps and arrays. `null` is `()`.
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
