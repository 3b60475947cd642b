// Why a longer walk can lose less health, and what changes when health may be 0.

let walk = puzzle([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]], #{problem: "safe_walk"});

print("Every shortest walk crosses a 1. Going back up costs moves, but no health:\n");
for option in tradeoff(walk) {
    print(replay(walk, option.route));
    print("");
}
let forward_only = min_health(walk, #{moves: "right_down"});
print(`So a search that only goes right and down says ${forward_only}, where ${min_health(walk)} is enough.`);

print("\nHealth must stay at 1 or more, on the last cell too. A floor of 0 lets it run out:\n");
for floor in [1, 0] {
    print(`[[0, 1], [1, 1]] with 2 health and a floor of ${floor}: ${safe_walk([[0, 1], [1, 1]], 2, #{floor: floor})}`);
}
