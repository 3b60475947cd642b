// Which cells change the answer when they are walled off?
// Arguments: path=level.json (by default, the classic example)

let path = arg("path", "");
let p = if path == "" { puzzle([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]) } else { load(path) };
let solution = solve(p);
print(solution);
if solution.route == () { exit(0); }

// A wall off the best route leaves that route as it was, so only its own cells can matter.
print("\nWith a wall on one cell:");
let seen = [];
let changes = 0;
for step in solution.steps {
    let at = [step.row, step.col];
    if at in seen { continue; }
    seen.push(at);
    let answer = solve(filled(p.grid, step.row, step.col, "#"), p.rules).answer;
    if answer != solution.answer {
        print(`  ${at}: ${answer ?? "no route"}`);
        changes += 1;
    }
}
print(`${changes} of ${p.grid.rows * p.grid.cols} cells change the answer from ${solution.answer}.`);
