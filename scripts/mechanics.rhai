// Draws a level with a monster and a sword, ice, a switch and a guard, solves it, and saves its page.
// Arguments: path=mechanics.html

let legend = #{
    m: #{cell: -9, becomes: 0, when: [#{has: "sword", cell: -2}], label: "ogre"},
    s: #{gives: "sword"},
    "_": #{carries: "onward"},
    "/": #{toggles: "red"},
    "|": #{needs: "red"},
};
let level = puzzle([
    "S___#/#...",
    "____.m#.#.",
    "_#_####...",
    "s__....|#G",
], #{legend: legend, moves: "four,W", name: "The guardroom", message: "Arm yourself, pull the switch, and slip past the guard."});

// He is on the nth cell of his round on beat n, and still dangerous on the next, so that nobody swaps places with him.
let round = [[0, 7], [1, 7], [2, 7], [2, 8], [2, 9], [1, 9], [0, 9], [0, 8]];
let objects = level.rules.objects;
for (at, beat) in round {
    let beats = [beat, (beat + 1) % round.len()];
    objects.push(#{at: at, when: [#{beats: beats, cell: -9}], symbol: "g", label: "guard", icon: "💂"});
}
level = puzzle(level, #{objects: objects, period: round.len()});

print(solve(level));
let path = arg("path", "mechanics.html");
save(playable([level], #{title: level.name}), path);
print("\nSaved " + path + ". Open it in a browser to play.");
