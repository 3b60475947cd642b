// Which case of the test suite defeats which known mistake?
// Arguments: problem=dungeon

let problem = arg("problem", "dungeon");
let suite = test_suite(problem);
for (p, i) in suite {
    let health = if p.rules.health == () { "" } else { ` with health ${p.rules.health}` };
    print(`case ${i + 1}: ${to_json(p.grid)}${health} gives ${p.expected}`);
}

print("\nAn x is a wrong answer:\n");
let columns = ["mistake"];
for i in 1..=suite.len() { columns.push(`${i}`); }
let rows = [];
for mistake in mistakes(problem) {
    let row = #{mistake: mistake.name};
    for (p, i) in suite {
        row[`${i + 1}`] = if mistaken_answer(mistake.name, p) == p.expected { "." } else { "x" };
    }
    rows.push(row);
}
print(table(rows, columns));
