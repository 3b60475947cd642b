// Which cells change the answer when they are walled off?
// Arguments: path=level.json (by default, the classic example) picture=FILE.svg

let path = arg("path", "");
let p = if path == "" { puzzle([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]) } else { load(path) };
let solution = solve(p);
print(solution);
if solution.route == () { exit(0); }

// A wall off the best route leaves that route as it was, so only its own cells can matter.
print("\nWith a wall on one cell:");
let rises = p.grid * 0;
let vital = [];
let seen = [];
let changes = 0;
let objects = p.rules.objects ?? [];
for step in solution.steps {
    let at = [step.row, step.col];
    if at in seen { continue; }
    seen.push(at);
    if objects.some(|object| object.at == at || object.to == at) {
        print(`  ${at}: cannot be a wall, since an object is there or leads there`);
        continue;
    }
    let walled = p;
    walled.grid[at] = "#";
    let other = solve(walled);
    if other.answer != solution.answer {
        print(`  ${at}: ${other.answer ?? "no route"}`);
        changes += 1;
    }
    if other.route == () {
        vital.push(at);
    } else {
        rises[at] = min((other.min_health ?? other.answer) - (solution.min_health ?? solution.answer), 1_000_000_000);
    }
}
print(`${changes} of ${p.grid.rows * p.grid.cols} cells change the answer from ${solution.answer}.`);
if p.grid.rows * p.grid.cols > 40_000 { exit(0); }

print("\nShaded by how much a wall costs; where it leaves no route, the cell is marked.");
let drawing = picture(p, #{heat: rises, routes: [solution], marks: vital});
print(drawing);
if arg("picture", "") != "" { save(drawing, arg("picture", "")); }
