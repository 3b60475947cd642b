//! What is saved loads back the same, whatever its text.

use dungeon_core::Random;
use serde_json::{Value, json};

use crate::harness::Folder;

/// Mostly of what some reader or writer treats specially, and now and then of any character.
fn text(random: &mut Random) -> String {
    const PARTS: &[&str] = &[
        "a",
        "b c",
        "#",
        "# ",
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "\"",
        "'",
        " ",
        "=",
        "-",
        "1",
        "007",
        "1,234",
        "2.5",
        "NA",
        "true",
        "“",
        "”",
        "’",
        "–",
        "−",
        "１",
        "\u{a0}",
        "\u{feff}",
        "\u{200b}",
        "\u{2028}",
        "\u{fffe}",
        "\u{1}",
        "sep=",
        "\\",
        "[[1]]",
        "\"tilewidth\"",
        "legend:",
        "</script>",
        "🗝️",
    ];
    let part = |_| match random.between(0..=7) {
        0 => char::from_u32(random.between(1..=0x1_ffff) as u32).unwrap_or('é').to_string(),
        _ => (*random.pick(PARTS).unwrap()).to_owned(),
    };
    let parts: Vec<_> = (0..4).map(part).collect();
    parts[..random.between(0..=4) as usize / 2 + random.between(0..=1) as usize].concat()
}

/// Runs `body` on each of the cases, and gives whatever it prints.
fn each(folder: &Folder, cases: Vec<Value>, body: &str) -> String {
    folder.write("cases.json", Value::from(cases).to_string());
    folder.eval(&format!(
        r#"for (c, i) in read_json("cases.json") {{ try {{ {body} }} catch (e) {{ print(`${{to_json(c)}}: ${{e}}`) }} }}"#
    ))
}

#[test]
fn tables() {
    let random = &mut Random::new(1);
    let table = |_| {
        let names: Vec<_> = (0..random.between(1..=3)).map(|_| text(random)).collect();
        let has_numbers = random.between(0..=1);
        let row = |_| {
            let entry = |name: &String| match random.between(0..=4 + 3 * has_numbers) {
                0 => (name.clone(), Value::Null),
                5 => (name.clone(), json!(random.between(-2000..=2000))),
                6 => (name.clone(), json!(random.fraction())),
                7 => (name.clone(), json!(true)),
                _ => (name.clone(), json!(text(random))),
            };
            names.iter().map(entry).collect::<Value>()
        };
        let rows: Vec<_> = (0..8).map(row).collect();
        json!(rows[..random.between(1..=8) as usize])
    };
    let mut cases: Vec<_> = (0..500).map(table).collect();
    cases.extend([
        json!([{ "# id": "a", "who": "ada" }, { "# id": "b", "who": "bob" }]),
        json!([{ "a": "" }, { "a": null }]),
    ]);
    let body = r#"for end in ["csv", "json", "jsonl"] { save(table(c), `t.${end}`); assert(load_table(`t.${end}`) == table(c), end) }"#;
    assert_eq!(each(&Folder::new(), cases, body), "");
}

#[test]
fn puzzles_and_their_pictures() {
    let random = &mut Random::new(2);
    let word = |random: &mut Random| text(random).replace(char::is_control, "") + "’";
    let rules = |_| {
        let symbol = word(random).chars().next();
        let key = word(random);
        let long = word(random).repeat(70);
        let objects = json!([{ "at": [0, 1], "gives": { long: 2 }, "symbol": symbol }, { "at": [0, 2], "needs": key }]);
        json!({ "name": text(random), "objects": objects, "moves": (["right_down", "four"][random.between(0..=1) as usize]) })
    };
    let body = r#"let p = puzzle([[0, -1, 0]], c);
        for end in ["json", "jsonl"] { save(p, `p.${end}`); let q = load(`p.${end}`); assert(q == p && q.name == c.name && to_json(q) == to_json(p), end) }
        save(p, `${i}.svg`); save(histogram([1], #{title: c.name}), `${i}.plot.svg`);"#;
    let folder = Folder::new();
    assert_eq!(each(&folder, (0..150).map(rules).collect(), body), "");
    for name in (0..150).flat_map(|case| [format!("{case}.svg"), format!("{case}.plot.svg")]) {
        let is_xml = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
        assert!(folder.read(&name).chars().all(is_xml), "{name}");
    }
}

#[test]
fn maps() {
    let random = &mut Random::new(3);
    let map = |_| {
        let mut symbols: Vec<_> =
            (0..6).flat_map(|_| text(random).chars().collect::<Vec<_>>()).collect();
        symbols.retain(|symbol| !symbol.is_control() && *symbol != ' ');
        let meaning = |(&symbol, n): (&char, i64)| {
            (symbol.to_string(), json!({ "cell": -n, "gives": format!("{symbol}{n}") }))
        };
        let legend: Value = symbols.iter().zip(1..).map(meaning).collect();
        symbols.extend(['.', '.']);
        let row = |_| (0..3).map(|_| *random.pick(&symbols).unwrap()).collect::<String>();
        json!({ "legend": legend, "rows": (0..2).map(row).collect::<Vec<_>>() })
    };
    let body = r#"let rules = #{legend: c.legend};
        let p = puzzle(c.rows, rules);
        let map = to_text(p, c.legend);
        save(map, "m.txt");
        assert(puzzle(map, rules) == p, "text"); assert(load("m.txt", rules) == p, "file");"#;
    assert_eq!(each(&Folder::new(), (0..300).map(map).collect(), body), "");
}

#[test]
fn a_start_can_be_a_goal() {
    let ends = [
        json!([0, 1]),
        json!([1, 1]),
        json!([[0, 0], [0, 1]]),
        json!("top"),
        json!("left"),
        json!([0, 0]),
    ];
    let cases = ends
        .iter()
        .flat_map(|start| ends.iter().map(move |goal| json!({ "start": start, "goal": goal })));
    let body = "let p = puzzle(grid(2, 2), c); assert(puzzle(to_text(p)) == p, to_text(p));";
    assert_eq!(each(&Folder::new(), cases.collect(), body), "");
}

#[test]
fn cells_and_listings_inside_json_strings_are_still_tidied() {
    for json in [
        r#"{"name": "’", "grid": [["−3", 1]]}"#,
        r#"{"input": "dungeon ＝ [[−3, 1]]"}"#,
        r#"{"grid": ["a１"], "legend": {"a": "−3"}}"#,
    ] {
        assert_eq!(
            Folder::with(&[("p.json", json)]).eval(r#"load("p.json").grid"#),
            "-3  1",
            "{json}"
        );
    }
}
