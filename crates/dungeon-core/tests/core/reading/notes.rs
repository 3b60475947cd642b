//! What the reader says about an input that it accepts.

use dungeon_core::{Never, Note, Reader, Rule};

use super::failures;

fn notes(text: &str) -> Vec<Note> {
    Reader::default().read(text, &Never).unwrap().notes().to_vec()
}

fn skipped(text: &str, role: &'static str) -> Note {
    Note::Skipped { text: text.to_owned(), role }
}

#[test]
fn each_guess_is_noted_once() {
    let cases = [
        ("1#\n34", Note::Digits),
        ("[[1,2]] [[3]]", Note::HarmlessDungeon),
        ("['12', '34']", Note::StringsAsRows),
        ("[[-1]] see page 6 of it", skipped("page 6", "text")),
    ];
    let wrong = failures(cases.map(|(text, note)| {
        let got = notes(text);
        let is_right = got.iter().filter(|&given| *given == note).count() == 1;
        (text, got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_is_beyond_doubt_is_not_noted() {
    let texts = [
        "dungeon = [[1,2]]",
        "c1,c2\n-1,2",
        "##########\n# My map #\n##########\n-1 2",
        "# made in 2026, for 3 players\n-1 2 # row 1",
        "   My level\n-1 2 3\n-4 5 6",
        "0,1\n1,1\nproblem = safe_walk",
        "0,1,2\nproblem = dungeon",
        "a\n1\n2\nproblem = dungeon",
        "a,b\n1,-2\n5,-3",
        ",,\n-1,2\n3,4\n5,6\n,,",
        "\n-1 2\n\n3 4\n\n5 6\n",
        "[-1,2]\n\n[3,4]\n\n[5,6]",
        "[-1,2] [3,4]\n[5,6]",
        "2 3\n\n-1 2 3\n4 5 6",
        "[[0,1]] 2 [[-1]]",
        "floor = 0 [[-1]] floor = 1 [[-2]]",
        "{\"grid\": [[-1]], \"floor\": 0} {\"grid\": [[-2]]}",
    ];
    let wrong = failures(texts.map(|text| (text, notes(text), notes(text).is_empty())));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_callers_health_makes_a_safe_walk_of_zeros_and_ones_only() {
    let notes = |text| {
        let reader = Reader::default().rules([Rule::Health(Some(2))]);
        reader.read(text, &Never).unwrap().notes().to_vec()
    };
    assert_eq!(notes("[[0,1]]"), [Note::SafeWalkByHealth]);
    assert_eq!(notes("[[0,2]]"), [Note::HarmlessDungeon]);
}

#[test]
fn a_text_full_of_stray_numbers_gets_only_a_few_notes() {
    let strays: String = (0..100).map(|number| format!(" page {number} and")).collect();
    let notes = notes(&format!("[[1]]{strays}"));
    assert_eq!(notes[7..], [Note::More, Note::HarmlessDungeon]);
}

#[test]
fn what_is_skipped_and_cannot_be_cells_is_noted_with_its_line() {
    let cases = [
        ("-1,2\n// 3,4", "line 2: skipped `// 3,4` as a comment"),
        ("-2,-3,\n-5,-1,", "line 1: left out the last column"),
        ("-2\t-3\t\r\n-5\t-1\t\r\n", "the last column"),
        ("| -2 | |\n| -5 | |", "the last column"),
        (";-2;-3\n;-5;-1", "the first column"),
        ("[[-1]]\nExplanation: like [[2]]", "line 2: skipped `[[2]]`"),
    ];
    let wrong = failures(cases.map(|(text, message)| {
        let reading = Reader::default().read(text, &Never);
        let got =
            reading.map(|reading| reading.messages().map(|(_, text)| text).collect::<Vec<_>>());
        let is_right = got.as_ref().is_ok_and(|got| got.iter().any(|text| text.contains(message)));
        (text, got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
