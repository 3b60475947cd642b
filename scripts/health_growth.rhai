// How does the least health grow with the size of a random dungeon?
// Arguments: sides=5,20,50,200 trials=1000 journal=FOLDER plot=FILE.svg

let params = #{high: [10, 5, 2], side: arg("sides", [5, 20, 50, 200])};
let options = #{trials: arg("trials", 1000), journal: arg("journal", "")};
let path = arg("plot", "");
let results = sweep(params, options, |t| min_health(random_grid(t.side, t.side, -10..=t.high)));

// Means of 1,000 grids from an independent run in numpy, by the highest cell and the side.
let reference = #{
    "10": #{"5": 4.7, "20": 4.7, "50": 4.4, "200": 4.5},
    "5": #{"5": 9.6, "20": 8.2, "50": 8.1, "200": 8.3},
    "2": #{"5": 21.6, "20": 55.2, "50": 110.9, "200": 362.5},
};
let rows = to_array(summary(results)).map(|row| {
    row + #{reference: reference[`${row.high}`][`${row.side}`]}
});
print("The least health for cells from -10 to `high`:\n");
print(table(rows, ["high", "side", "mean", "ci_low", "ci_high", "reference"]));

print("\nIt levels off where a best route gains on average, and otherwise grows with the side.\n");
let picture = plot(results, #{x: "side", by: "high", title: "Mean least health"});
print(picture);
if path != "" { save(picture, path); }
