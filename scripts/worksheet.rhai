// Makes a printable sheet of puzzles that grow harder, with a key.
// Arguments: count=6 smallest=3 largest=6 problem=dungeon key=true title=… path=worksheet.html

let count = arg("count", 6);
let smallest = arg("smallest", 3);
let largest = arg("largest", 6);
let problem = arg("problem", "dungeon");
let options = #{title: arg("title", "How much health does the knight need?"), key: arg("key", true)};
let path = arg("path", "worksheet.html");

assert(smallest <= largest, "`smallest` must not be more than `largest`");

let puzzles = [];
for size in linspace(smallest, largest, count) {
    let side = size.round().to_int();
    let spec = #{problem: problem, rows: side, cols: side};
    // The first sizes are plain. On the later ones, the obvious approach goes wrong.
    if problem == "dungeon" {
        spec += #{min_health: side..=3 * side, one_route: true};
        if side >= 4 { spec.defeats = ["greedy"]; }
    } else {
        spec.min_health = if side < 5 { 2..=side } else { 3..=side - 1 };
        if side >= 5 { spec.defeats = ["right_down_only"]; }
    }
    puzzles.push(design(spec));
}

save(worksheet(puzzles, options), path);
print(`Saved ${count} puzzles as ${path}. Open it in a browser to print it.`);
