//! What the reader says about an input that it accepts.

use dungeon_core::{Never, Note, Reader, Rule};

use super::failures;

fn notes(text: &str) -> Vec<Note> {
    Reader::default().read(text, &Never).unwrap().notes().to_vec()
}

#[test]
fn each_guess_is_noted_once() {
    let cases = [
        ("1#\n34", Note::Digits),
        ("[[1,2]] [[3]]", Note::HarmlessDungeon),
        ("['12', '34']", Note::StringsAsRows),
        ("-1 2\n3 4\n\n5 6\n7 8", Note::JoinedRows),
        ("-1 2\n3 4\n\n5 6", Note::JoinedRows),
        ("-1 2\n3 4\n# second\n5 6", Note::JoinedRows),
        ("| 1 | 2 |\n|---|---|\n| -3 | 4 |\n| 5 | 6 |", Note::JoinedRows),
        ("-1,2\n,\n3,4", Note::JoinedRows),
        ("-1\n\"\"\n3", Note::JoinedRows),
        ("[-1,2]\n[3,4]\n\n[5,6]\n[7,8]", Note::JoinedRows),
        ("[[-1]]\n7", Note::NumberAsHealth { health: 7 }),
        ("0,1,2\n-2,-3,3", Note::CountingLabels { line: "row" }),
        ("0,1\n5,2\n3,4", Note::CountingLabels { line: "row" }),
        ("id,a\n1,-2\n2,-3", Note::CountingLabels { line: "column" }),
        ("id,a\n0,-2\n1,-3", Note::CountingLabels { line: "column" }),
        ("[[-1]] hp 7", Note::Skipped { text: "hp 7".into() }),
        ("[[-1]] weight: 7", Note::Skipped { text: "weight: 7".into() }),
        ("[[-1]] page 6 7", Note::Skipped { text: "7".into() }),
        ("[[-1]] pages 6-7", Note::Skipped { text: "-7".into() }),
        ("{\"input\": \"[[-1]] hp 7\"}", Note::Skipped { text: "hp 7".into() }),
        ("[[-1]]\nExplanation: like [[2]]", Note::GridInProse { text: "[[2]]".into() }),
        ("moves: four\n[[-1]]\n[[-2]]", Note::RuleForSome { key: "moves" }),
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
    let strays: String = (0..100).map(|number| format!(" hp {number}")).collect();
    let notes = notes(&format!("[[1]]{strays}"));
    assert_eq!(notes[7..], [Note::More, Note::HarmlessDungeon]);
}

#[test]
fn whatever_is_dropped_and_could_be_data_is_noted_with_its_line() {
    let cases = [
        ("K,X,X\n-5,-10,1", "line 1: passed over `K,X,X` as a title"),
        ("My level\nS E\n-5 1", "line 2: passed over `S E`"),
        ("wall,trap,trap\n-5,-10,1", "line 1"),
        ("NaN,inf\n-5,1", "line 1"),
        ("â2,â3\n-5,1", "line 1"),
        ("S\n-1\n-2", "line 1"),
        ("top 1 2 3\n-5 1 2", "line 1"),
        ("0 -1 -2\n# x -3\n1 3 -5", "line 2: passed over `# x -3` as a comment"),
        ("0 -1 -2\n1 3 -5\n# -2-3", "line 3"),
        ("0 -1 -2\n# potion -3", "line 2"),
        ("0 -1 # S\n1 2 # G", "line 2: passed over `# G`"),
        ("-1,2\n#3,4", "line 2"),
        ("-1,2\n// 3,4", "line 2"),
        ("-2,-3,\n-5,-1,", "line 1: left out the last column"),
        ("-2\t-3\t\r\n-5\t-1\t\r\n", "the last column"),
        ("| -2 | |\n| -5 | |", "the last column"),
        (";-2;-3\n;-5;-1", "the first column"),
        ("..#^\n..#!", "line 1: passed over `#^`"),
        ("abc\n010\n000", "line 1: passed over `abc`"),
        ("010\n#^\n000", "line 2"),
        ("[0 -1\n # 3\n 5 6]", "line 2: passed over `# 3`"),
        ("[[-1]]\n\nhp 7", "line 3: passed over `hp 7`"),
        ("x  y\n0 -4  2\n1 -1 -7", "the first column counts up"),
    ];
    let wrong = failures(cases.map(|(text, message)| {
        let reading = Reader::default().read(text, &Never);
        let got = reading.map(|reading| Vec::from_iter(reading.messages().map(|(_, text)| text)));
        let is_right = got.as_ref().is_ok_and(|got| got.iter().any(|text| text.contains(message)));
        (text, got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
