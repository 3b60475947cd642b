// A level drawn as text, with a key, a door, coins and a teleporter.
// Arguments: path=FILE.svg

let legend = #{
    "^": -3,
    "!": 6,
    k: #{gives: "key"},
    D: #{takes: "key"},
    c: #{gives: "coin"},
    T: #{to: "T"},
    G: #{needs: #{coin: 2}, is_goal: true},
};
let level = puzzle(`
    #################
    #S..^...#c.^.#..#
    #^#####.#.##.D.^#
    #!#k.^..#..#.#.##
    #.###.#T##T#.#.G#
    #c^..!#####!.#.^#
    #################`,
    #{name: "The vault", moves: "four", max_health: 12, legend: legend});
print(solve(level));

print("\nThe least health under other caps:");
for cap in [9, 12, 20] {
    print(`  max_health ${cap}: ${min_health(level, #{max_health: cap}) ?? "no route"}`);
}

let keyless = level.rules.objects.filter(|object| object.gives != "key");
print("\nWithout the key:");
print(solve(level, #{objects: keyless}).to_string().split("\n").pop());

let path = arg("path", "");
if path != "" {
    save(solve(level), path);
}
