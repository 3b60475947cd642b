// With geometric random cells, the largest route sum divided by the side tends to 2√q / (1 − √q).
// Arguments: q=0.25 sides=200,1000 trials=200 path=FILE.svg journal=FOLDER
// The limit is from Johansson, "Shape fluctuations and random matrices" (2000).

let q = arg("q", 0.25);
assert(q > 0 && q < 1, "q must lie between 0 and 1");

// P(k) = (1 − q) q^k, as far as it matters. With the cells negated, the least sum is the largest.
let cells = [];
let weights = [];
while q ** cells.len() > 1e-15 {
    weights.push((1 - q) * q ** cells.len());
    cells.push(-cells.len());
}

let options = #{trials: arg("trials", 200), journal: arg("journal", "")};
let results = sweep(#{side: arg("sides", [200, 1000])}, options, |t| {
    -min_path_sum(random_grid(t.side, t.side, cells, weights)) / t.side.to_float()
});

// Independent means for q = 0.25.
let reference = if q == 0.25 { #{"200": 1.907, "1000": 1.968} } else { #{} };
let rows = to_array(summary(results)).map(|row| row + #{reference: reference[`${row.side}`]});
print(table(rows, ["side", "mean", "sd", "ci_low", "ci_high", "reference"]));
let limit = 2 * q.sqrt() / (1 - q.sqrt());
print("\nThe limit is " + round(limit, 4));
let figure = plot(results, #{x: "side", x_label: "side of the grid", y_label: "largest sum / side", curves: #{"Johansson's limit": limit}});
if arg("path", "") != "" { save(figure, arg("path", "")); } else { print("\n" + figure); }
