// How likely a Safe Walk with right and down moves is to succeed, by health and density of traps.
// Arguments: side=40 trials=2000 path=FILE.svg journal=FOLDER

let side = arg("side", 40);
let params = #{share: linspace(0.3, 0.6, 7), health: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]};
// Every health meets the same grids, so the chance can only grow with it.
let options = #{name: "phase", paired: "health", trials: arg("trials", 2000), journal: arg("journal", "")};
let walk = |t| safe_walk(hazard_grid(side, side, t.share), t.health, #{moves: "right_down"});
let results = sweep(params, options, walk);

let map = heatmap(results, #{x: "share", y: "health", title: `The chance of a safe walk across ${side}×${side}`});
print(map);
if arg("path", "") != "" { save(map, arg("path", "")); }

// One point more closely, beside an independent run in numpy.
options.trials *= 20;
let point = summary(sweep(#{share: [0.45], health: [10]}, options, walk));
point = with_column(point, "reference", |row| if side == 40 { 0.791 });
print("");
print(table(point, ["share", "health", "mean", "ci_low", "ci_high", "reference"]));
