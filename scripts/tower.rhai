// A floor in the style of Tower of the Sorcerer, where gems make each fight cheaper.
// Arguments: path=FILE.html (to save it as a page to play)

const MAP = [
    "S.s.#r#.b.G",
    ".##.#k#O###",
    "k#!.sD#...!",
    "##.####.###",
    "r.b.D..B.k#",
    "#.###.####.",
    "!s#k#b..s!e",
    "e.D.s.#D###",
    "#####B#.kre",
];
const KNIGHT = #{attack: 10, defence: 10};
// What a ruby adds to his attack, and an emerald to his defence.
const GEM = 4;
const MONSTERS = #{
    s: #{name: "slime", life: 35, attack: 18, defence: 1},
    b: #{name: "bat", life: 40, attack: 30, defence: 4},
    B: #{name: "skeleton", life: 55, attack: 40, defence: 11},
    O: #{name: "ogre", life: 90, attack: 45, defence: 16},
};

fn count(symbol) {
    sum(global::MAP.map(|row| row.to_chars().filter(|cell| cell == symbol).len()))
}

// The knight strikes first, and the two take turns. If he cannot hurt it, it is a wall to him.
fn fight(monster, rubies, emeralds) {
    let blow = global::KNIGHT.attack + global::GEM * rubies - monster.defence;
    if blow <= 0 { return "#"; }
    let blows_taken = (monster.life - 1) / blow;
    let wound = max(0, monster.attack - global::KNIGHT.defence - global::GEM * emeralds);
    -blows_taken * wound
}

// The first case that holds counts, so those with the most gems come first.
fn monster_tile(monster) {
    let cases = [];
    for rubies in range(count("r"), -1, -1) {
        for emeralds in range(count("e"), -1, -1) {
            let gems = #{};
            if rubies > 0 { gems.ruby = rubies; }
            if emeralds > 0 { gems.emerald = emeralds; }
            if !gems.is_empty() { cases.push(#{has: gems, cell: fight(monster, rubies, emeralds)}); }
        }
    }
    // An object cannot stand on a wall, so a fight that he cannot begin is a case too.
    let unarmed = fight(monster, 0, 0);
    if unarmed == "#" {
        cases.push(#{cell: "#"});
        unarmed = -1;
    }
    #{cell: unarmed, when: cases, becomes: 0, label: monster.name}
}

let legend = #{
    r: #{gives: "ruby", color: "crimson"},
    e: #{gives: "emerald", color: "green"},
    k: #{gives: "key"},
    D: #{takes: "key"},
    "!": 30,
};
for symbol in MONSTERS.keys() {
    legend[symbol] = monster_tile(MONSTERS[symbol]);
}
let level = puzzle(MAP, #{
    moves: "four",
    legend: legend,
    name: "The tower",
    message: "Rubies sharpen your sword and emeralds harden your armour. Choose your fights.",
});

print(to_text(level, legend));
print("What a fight does to his health, by the gems that he holds:");
print(table(MONSTERS.values().map(|monster| #{
    monster: monster.name,
    none: fight(monster, 0, 0),
    one_of_each: fight(monster, 1, 1),
    all: fight(monster, count("r"), count("e")),
}), ["monster", "none", "one_of_each", "all"]));

let found = audit(level);
print("");
print(`The floor needs ${found.health} health, and then takes ${found.par} moves.`);
if arg("path", "") != "" { save(playable([level], #{title: "The tower"}), arg("path", "")); }
