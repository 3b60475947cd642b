//! Whatever is written reads back equal, and no damage to it makes the reader panic.

use dungeon_core::{Answer, Cell, Grid, GridError, Never, Puzzle, ReadFault, Reader, Rule, decode};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reading::{CLASSICS, WALKS};
use crate::strategies::{any_world, seeded};

fn grids() -> impl Strategy<Value = Grid> {
    let number = prop_oneof![
        0..=2i64,
        10..=99i64,
        0..=999i64,
        -9_999_999..=99_999_999i64,
        -1_000_000_000..=1_000_000_000i64
    ];
    let number = number.prop_map(|number| Cell::new(number).unwrap());
    let cell = prop_oneof![5 => number, 1 => Just(Cell::WALL)];
    (1..5usize, 1..7usize, vec(cell, 24)).prop_map(|(rows, cols, cells)| {
        Grid::try_from_fn::<GridError>(rows, cols, |at| Ok(cells[at.row * cols + at.col])).unwrap()
    })
}

fn answers() -> impl Strategy<Value = Answer> {
    let big = Answer::from_json(&"123456789012345678901234567890".into()).unwrap();
    prop_oneof![
        Just(Answer::NoRoute),
        Just(big),
        any::<bool>().prop_map(Answer::Enough),
        any::<i64>().prop_map(Answer::Number)
    ]
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    (any_world(), option::of(-9..9i64), option::of(answers())).prop_map(
        |(world, health, expected)| {
            let health = health.filter(|_| world.puzzle().problem().has_health());
            world.puzzle().with([Rule::Health(health)]).unwrap().expecting(expected)
        },
    )
}

/// A valid input with a few bytes changed, added or cut.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    const BYTES: &[u8] = b"[]{}(),;:=#\"'\\/*-.09e \t\r\n|<>a\x00\xe2\xff";
    let edits = vec((any::<Index>(), 0..4usize, select(BYTES)), 1..5);
    (select([CLASSICS, WALKS].concat()), edits).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (index, kind, byte) in edits {
            let at = index.index(bytes.len());
            match kind {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                2 if at > 0 => drop(bytes.remove(at)),
                _ => bytes.truncate(at + 1),
            }
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_grid_reads_back_from_json_and_csv(grid in grids()) {
        let files = [("a.json", grid.json().to_string()), ("a.csv", grid.csv().to_string())];
        for (name, text) in files {
            let puzzles = Reader::default().for_file(name).read(text, &Never)?.into_puzzles();
            prop_assert_eq!(puzzles, [grid.clone().into()]);
        }
    }

    #[test]
    fn puzzles_read_back_from_json_and_json_lines(puzzles in vec(puzzles(), 1..4)) {
        let objects: Vec<_> = puzzles.iter().map(|puzzle| puzzle.json().to_string()).collect();
        let array = format!("[{}]", objects.join(","));
        prop_assert!(serde_json::from_str::<serde_json::Value>(&array).is_ok());
        for text in [array, objects.join("\n")] {
            prop_assert_eq!(&Reader::default().read(text, &Never)?.into_puzzles(), &puzzles);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40_000))]

    #[test]
    fn a_damaged_input_is_read_or_refused_with_a_place_inside_it(bytes in damaged()) {
        let size = bytes.len();
        let Err(error) = Reader::default().read(decode(&bytes).text, &Never) else { return Ok(()) };
        let is_about_the_whole = matches!(
            error.fault(),
            ReadFault::Empty | ReadFault::Binary | ReadFault::NoGrid | ReadFault::Ambiguous { .. }
                | ReadFault::Foreign { .. }
        );
        let is_inside = |(line, column)| line >= 1 && column >= 1 && line + column <= size + 2;
        prop_assert!(error.place().map_or(is_about_the_whole, is_inside), "{error}");
    }
}
