// Twelve small levels on one page to play: eight that each teach one thing, and four that mix them.
// Arguments: path=campaign.html levels=FILE.jsonl (for `dungeon play`)

const PIECES = #{
    "^": -2,
    "!": #{cell: 4, label: "potion"},
    k: #{gives: "key"},
    D: #{takes: "key"},
    s: #{gives: "sword"},
    m: #{cell: -6, becomes: 0, when: [#{has: "sword", cell: -1}]},
    "_": #{carries: "onward"},
    "/": #{toggles: "red"},
    "|": #{needs: "red"},
    "=": #{when: [#{has: "red", cell: "#"}]},
    x: #{when: [#{beats: [0, 1], cell: -9}]},
    y: #{when: [#{beats: [1, 2], cell: -9}]},
    "%": #{becomes: "#"},
};
const MOST_HEALTH = 8;
const MOST_ORDERS = 3;

// `pieces` is the stock of each level. No win may go round a symbol in `taught`, and a shortest win
// has between `par` and twice as many moves. At `pitfalls` of those, or more, a slip loses the game.
let lessons = [
    #{name: "Traps and potions", rows: 5, pieces: #{"^": 6, "!": 2}, taught: "!", par: 9, pitfalls: 0,
        message: "A trap hurts each time, and a potion heals once. Reach the flag alive."},
    #{name: "Keys", rows: 5, pieces: #{D: 3, k: 2, "^": 3}, taught: "Dk", par: 12, pitfalls: 1,
        message: "A key opens one door, and stays in it."},
    #{name: "The monster", rows: 5, pieces: #{m: 2, s: 1, "^": 3, "!": 1}, taught: "ms", par: 12, pitfalls: 0,
        message: "A monster hits hard, but only once. With a sword, it hurts less."},
    #{name: "Ice", rows: 6, pieces: #{"_": 22, "^": 4}, taught: "_", par: 9, pitfalls: 2,
        message: "On ice you slide until something stops you, even into a trap."},
    #{name: "The switch", rows: 6, pieces: #{"|": 2, "=": 2, "/": 1, "^": 4}, taught: "|=/", par: 14, pitfalls: 2,
        message: "Each step on the switch opens some gates and shuts the others."},
    #{name: "Spikes", rows: 5, pieces: #{x: 2, y: 3, "^": 4}, taught: "xy", par: 12, pitfalls: 2,
        message: "Spikes keep time with your moves, and their dots show what comes. You may wait."},
    #{name: "Crumbling floor", rows: 5, pieces: #{D: 1, "%": 7, k: 1, "^": 2}, taught: "%k", par: 13, pitfalls: 2,
        message: "A crumbling floor bears you only once."},
    #{name: "The teleporter", rows: 5, pieces: #{D: 1, T: 2, k: 1, "^": 3}, taught: "Tk", par: 11, pitfalls: 2,
        message: "A teleporter sends you to its mark, and there may be no way back."},
    #{name: "The frozen vault", rows: 6, pieces: #{D: 1, "_": 17, k: 1, "^": 3}, taught: "_Dk", par: 14, pitfalls: 2,
        message: "Fetch the key across the ice, and mind where you slide."},
    #{name: "The armoury", rows: 6, pieces: #{"|": 1, "=": 1, "/": 1, m: 1, s: 1, "^": 3, "!": 1},
        taught: "|=/ms", par: 18, pitfalls: 2,
        message: "You will want the switch, and a sword too. But which first?"},
    #{name: "Clockwork", rows: 6, pieces: #{D: 1, x: 1, y: 2, k: 1, "%": 5, "^": 3}, taught: "xk%", par: 16, pitfalls: 2,
        message: "Watch the spikes, and leave some crumbling floor for the way back."},
    #{name: "The keep", rows: 6, pieces: #{D: 1, k: 1, m: 1, s: 1, "|": 1, "=": 1, "/": 1, "_": 6, "^": 2, "!": 1},
        taught: "Dms|=/", par: 22, pitfalls: 2,
        message: "All that you have learnt, at once. Good luck."},
];

// A room with the lesson's pieces and some walls, all at random.
fn random_room(lesson) {
    let rules = #{moves: "four"};
    if "x" in lesson.pieces {
        rules = #{moves: "four,W", period: 3};
    }
    let cells = lesson.rows * (lesson.rows + 1);
    let walls = if "_" in lesson.pieces { cells / 5 } else { cells / 4 };
    let level = scattered(puzzle(grid(lesson.rows, lesson.rows + 1), rules), "#", walls);

    let floor = shuffled(positions(level, 0));
    for end in floor.drain(0, lesson.pieces.T ?? 0) {
        level = scattered(level, #{to: end, symbol: "T"}, 1, #{among: floor});
    }
    for symbol in lesson.pieces.keys().filter(|symbol| symbol != "T") {
        let piece = global::PIECES[symbol];
        if symbol != "^" { piece.symbol = symbol; }
        level = scattered(level, piece, lesson.pieces[symbol], #{among: floor});
    }
    level
}

// How many of the lesson's demands a level misses, apart from those on idle pieces.
fn faults(found, lesson) {
    let skipped = found.skippable.filter(|symbol| symbol in lesson.taught).len();
    let too_short = max(0, lesson.par - found.par) / 4.0;
    let too_long = max(0, found.par - 2 * lesson.par) / 4.0;
    let too_hard = max(0, found.health - global::MOST_HEALTH) / 2.0;
    2 * skipped + too_short + too_long + too_hard
}

// A level with faults scores below 0. The slower findings are worked out only for the others.
fn score(level, lesson) {
    let found = audit(level);
    let missed = faults(found, lesson);
    if missed > 0 { return -1000 - missed; }
    if found.orders > global::MOST_ORDERS { return -500 - found.orders; }
    2 * min(found.pitfalls, 6) - 3 * found.idle.len() + min(found.par, 1.5 * lesson.par) / 4.0
}

// Whether a level that has nothing idle teaches what it should.
fn is_good(level, lesson) {
    let found = audit(level);
    let symbols = (level.rules.objects ?? []).map(|object| object.symbol);
    let has_all = lesson.taught.to_chars().all(|symbol| symbol in symbols);
    let has_trap = !positions(level, global::PIECES["^"]).is_empty();
    has_all && has_trap && faults(found, lesson) == 0
        && found.orders <= global::MOST_ORDERS && found.pitfalls >= lesson.pitfalls
}

fn winnable_room(lesson) {
    loop {
        let room = random_room(lesson);
        if min_health(room) != () { return room; }
    }
}

// A room that is not good yet evolves further. After a few rounds, a new room is the better bet.
fn level_for(lesson) {
    loop {
        let room = winnable_room(lesson);
        for round in 0..3 {
            room = evolve(room, |candidate| score(candidate, lesson), #{steps: 300});
            let level = pruned(room, #{health: min_health(room)});
            if is_good(level, lesson) { return level; }
        }
    }
}

let levels = [];
for (lesson, n) in lessons {
    levels.push(puzzle(level_for(lesson), #{name: `${n + 1}. ${lesson.name}`, message: lesson.message}));
}

let path = arg("path", "campaign.html");
save(playable(levels, #{title: "Campaign"}), path);
if arg("levels", "") != "" { save(levels, arg("levels", "")); }
print(`Saved 12 levels as ${path}. Open it in a browser to play.`);
