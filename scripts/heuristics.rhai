// How far off are the known wrong approaches to the Dungeon Game, on the very same grids?
// Arguments: sides=4,8,16 trials=1000 journal=FOLDER

let approaches = ["exact", "greedy", "forward_best_health", "forward_least_need", "best_sum", "ignores_potions"];
// A paired param does not enter the seed, so each approach meets the same grids.
let options = #{name: "heuristics", paired: "approach", trials: arg("trials", 1000), journal: arg("journal", "")};
let results = sweep(#{approach: approaches, side: arg("sides", [4, 8, 16])}, options, |t| {
    let g = random_grid(t.side, t.side, -10..=8);
    #{health: if t.approach == "exact" { min_health(g) } else { mistaken_answer(t.approach, g) }}
});

let exact = #{};
for row in results.filter(|row| row.approach == "exact") { exact[`${row.seed}`] = row.health; }
let compared = sorted(results, "side")
    .with_column("exact", |row| exact[`${row.seed}`])
    .with_column("right", |row| row.health == row.exact);

let rows = to_array(summary(compared, "health"));
for column in ["exact", "right"] {
    for (mean, row) in summary(compared, column).column("mean") { rows[row][column] = mean; }
}
print("The mean health that each asks for, beside the exact one, and the share of grids on which it is right:");
print(table(rows, ["side", "approach", "mean", "exact", "right"]));
