// What fraction of the cells must be safe for a harmless walk across a grid to exist?
// Arguments: side=64 trials=2000 journal=FOLDER

// The threshold of site percolation on the square lattice (Jacobsen, arXiv:1507.03027).
const PUBLISHED = 0.592746;

let side = arg("side", 64);
let options = #{trials: arg("trials", 2000), journal: arg("journal", "")};
let results = sweep(#{safe: linspace(0.57, 0.61, 5)}, options, |t| {
        safe_walk(hazard_grid(side, side, 1 - t.safe), 1, #{start: "left", goal: "right"})
});
let rows = summary(results);
print("How often it can be crossed:\n");
print(table(rows, ["safe", "mean", "ci_low", "ci_high"]));
print("");

// The threshold is where that is one half.
for i in 1..rows.len() {
    let below = rows[i - 1];
    let above = rows[i];
    if below.mean < 0.5 && above.mean >= 0.5 {
        let threshold = below.safe + (above.safe - below.safe) * (0.5 - below.mean) / (above.mean - below.mean);
        print(`threshold ${round(threshold, 4)}, published ${PUBLISHED}`);
        exit(0);
    }
}
print("The shares do not straddle one half; try a larger side, or more trials.");
