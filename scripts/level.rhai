// Builds a level of rooms and corridors, and tunes it to need the health asked for.
// Arguments: health=12 traps=0.35 path=level.json

let health = arg("health", 12);
let traps = arg("traps", 0.35);
let path = arg("path", "");
assert(health >= 1, "the health must be 1 or more");

let level = rooms(9, 12, #{count: 4});
let floor = positions(level, 0).len() - 2;
level = scattered(level, -5..=-1, (floor * traps.max(0.0).min(1.0)).to_int());
level = tune(level, #{min_health: health, cells: -max(9, health)..=0});

print(solve(level));
if path != "" {
    save(puzzle(level, #{expected: health}), path);
    print("\nSaved " + path);
}
