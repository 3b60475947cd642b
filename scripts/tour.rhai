// A first look: solve, explain, check, design and sweep.

print("== The Dungeon Game: how much health does the knight need? ==\n");
print("He walks right or down, from the top left to the bottom right. Each cell adds");
print("its number to his health, which must never fall below 1.\n");
let dungeon = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
print(solve(dungeon));

print("\n== Safe Walk: is this much enough? Each 1 costs a point. ==\n");
print(solve([[1, 0, 1], [1, 0, 0]], #{problem: "safe_walk", health: 2}));
print("\nOn [[0, 1], [1, 1]] with 2 health: " + safe_walk([[0, 1], [1, 1]], 2));

print("\n== A puzzle built in code: a potion off the way, and four moves ==\n");
let g = grid(3, 4, |r, c| -c);
g = filled(g, 1..=2, 1, "#");
g[2][0] = 9;
print(solve(g, #{moves: "four"}));
print("\nWith right and down only, it takes " + min_health(g));

print("\n== Why is the first answer 7? Work backward from the goal. ==\n");
print("need[r][c] is the least health needed to enter a cell and still get through.\n");
for entry in trace(dungeon).entries {
    print(entry.text);
}

print("\n== Check a solution that forgets the potions ==\n");
seed(1);
print(check(|g| min_health(map_cells(g, |cell| min(cell, 0)))));

print("\n== Design a puzzle: 12 health, one surviving route, and greedy gets it wrong ==\n");
print(design(#{rows: 5, cols: 5, min_health: 12, one_route: true, defeats: ["greedy"]}));

print("\n== An experiment: does a larger dungeon need more health? ==\n");
let results = sweep(#{side: [5, 20, 80]}, #{trials: 200}, |t| {
    min_health(random_grid(t.side, t.side, -10..=2))
});
print(summary(results));

print("\nNext: `dungeon` opens the shell, and `dungeon scripts tour` shows this script.");
