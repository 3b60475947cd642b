// With geometric random cells, how much does the largest route sum vary? Its sd grows as side^(1/3).
// Arguments: sides=32,64,128,256,512 trials=2000 path=FILE.svg journal=FOLDER
// The limit is from Johansson, "Shape fluctuations and random matrices" (2000).

let options = #{name: "fluctuations", trials: arg("trials", 2000), journal: arg("journal", "")};
let results = sweep(#{side: arg("sides", [32, 64, 128, 256, 512])}, options, |t| {
    // With the cells negated, the least sum is the largest.
    -min_path_sum(-random_grid(t.side, t.side, geometric(0.5)))
});

// The references are from independent runs in numpy.
let spread = summary(results)
    .with_column("reference_mean", |row| if row.side == 64 { 284.19 })
    .with_column("reference_sd", |row| if row.side == 64 { 12.67 });
print(table(spread, ["side", "mean", "sd", "reference_mean", "reference_sd"]));
if spread.len() < 3 { exit(0); }

let line = fit(spread, #{x: "side", y: "sd", log: true});
print("");
print(`The sd grows with exponent ${round(line.slope, 3)} ± ${round(line.slope_se, 3)}.`);
print("The reference, for sides 32 to 512, is 0.351 ± 0.011; the limit is 1/3.");

// In the limit it is the sd of the Tracy-Widom law, 0.9018, times q^⅙ (1 + √q)^(4/3) / (1 − q) times the side to the ⅓.
let scale = 0.9018 * 0.5 ** (1.0 / 6) * (1 + sqrt(0.5)) ** (4.0 / 3) / 0.5;
let figure = plot(spread, #{
    x: "side", y: "sd", log_x: true, log_y: true, x_label: "side of the grid", y_label: "sd of the largest sum",
    title: "Fluctuations of last passage", curves: #{"Johansson's limit": |side| scale * side ** (1.0 / 3)},
});
if arg("path", "") != "" { save(figure, arg("path", "")); } else { print("\n" + figure); }
