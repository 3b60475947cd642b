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

// The pieces that bar the way, those that are strewn about, and those that no win may go round.
let lessons = [
    #{name: "Fire and water", rows: 5, bars: "^", strewn: #{"^": 5, "!": 2}, taught: "!", par: 9,
        message: "Fire hurts each time; a potion heals once. Reach the flag alive."},
    #{name: "Keys", rows: 5, bars: "DD", strewn: #{k: 2, "^": 3}, taught: "Dk", par: 12,
        message: "A key opens one door, and stays in it."},
    #{name: "The ogre", rows: 5, bars: "m", strewn: #{m: 1, s: 1, "^": 3, "!": 1}, taught: "ms", par: 12,
        message: "A monster hits hard, but only once. A sword takes the sting out."},
    #{name: "Ice", rows: 6, bars: "", strewn: #{"_": 25}, taught: "_", par: 8,
        message: "On ice you slide until something stops you."},
    #{name: "The switch", rows: 6, bars: "|", strewn: #{"=": 2, "/": 1, "^": 4}, taught: "|/", par: 14,
        message: "Each step on the switch opens some gates and shuts the others."},
    #{name: "Spikes", rows: 5, bars: "xyx", strewn: #{y: 2, "^": 4}, taught: "xy", par: 12,
        message: "Spikes keep time with your moves, and their dots show what comes. You may wait."},
    #{name: "Thin floor", rows: 5, bars: "D", strewn: #{"%": 7, k: 1, "^": 2}, taught: "%k", par: 13,
        message: "A cracked floor bears you only once."},
    #{name: "The teleporter", rows: 5, bars: "D", strewn: #{T: 2, k: 1, "^": 3}, taught: "Tk", par: 11,
        message: "A teleporter throws you to its mark, and there may be no way back."},
    #{name: "The frozen vault", rows: 6, bars: "D", strewn: #{"_": 17, k: 1, "^": 3}, taught: "_Dk", par: 14,
        message: "Fetch the key across the ice, and mind where you slide."},
    #{name: "The armoury", rows: 6, bars: "|m", strewn: #{"=": 1, "/": 1, s: 1, "^": 3, "!": 1}, taught: "/ms", par: 18,
        message: "You will want the switch, and a sword too. But which first?"},
    #{name: "Clockwork", rows: 6, bars: "Dx", strewn: #{y: 2, k: 1, "%": 5, "^": 3}, taught: "xk%", par: 16,
        message: "Count the beats, and do not burn your bridges."},
    #{name: "The keep", rows: 6, bars: "Dm|", strewn: #{"/": 1, k: 1, s: 1, "_": 6, "^": 2, "!": 1}, taught: "Dms/", par: 22,
        message: "All that you have learnt, at once. Good luck."},
];

fn placed(level, symbol, count, among) {
    let piece = global::PIECES[symbol];
    if symbol != "^" { piece.symbol = symbol; }
    scattered(level, piece, count, #{among: among})
}

// A room with random walls and the lesson's pieces, which may be no good at all.
fn candidate(lesson) {
    let rows = lesson.rows;
    let is_timed = "x" in lesson.bars;
    let level = ();
    let narrow = [];
    do {
        let rules = #{moves: if is_timed { "four,W" } else { "four" }, period: if is_timed { 3 }, start: [random(0..rows), 0], goal: [random(0..rows), rows]};
        level = scattered(puzzle(grid(rows, rows + 1), rules), "#", rows * (rows + 1) / if "_" in lesson.strewn { 5 } else { 4 });
        narrow = chokepoints(level);
    } until narrow.len() >= lesson.bars.len();
    for symbol in lesson.bars { level = placed(level, `${symbol}`, 1, narrow); }
    let floor = shuffled(positions(level, 0));
    let ends = floor.drain(0, lesson.strewn.T ?? 0);
    for end in ends { level = scattered(level, #{to: end, symbol: "T"}, 1, #{among: floor}); }
    for symbol in lesson.strewn.keys() {
        if symbol != "T" { level = placed(level, symbol, lesson.strewn[symbol], floor); }
    }
    level
}

// The level with all that is idle gone, and its merit, if it teaches what it should.
fn polished(level, lesson, least_pitfalls) {
    let health = min_health(level);
    if health == () || health > 8 || solve(level).route.len() < lesson.par { return; }
    level = pruned(level, #{health: health});
    let symbols = (level.rules.objects ?? []).map(|object| object.symbol);
    for symbol in lesson.taught { if `${symbol}` !in symbols { return; } }
    let found = audit(level);
    if found.skippable.some(|symbol| symbol in lesson.taught) || found.orders > 3 { return; }
    if found.par < lesson.par || found.par > 2 * lesson.par || found.pitfalls < least_pitfalls { return; }
    #{level: level, merit: 2 * min(found.pitfalls, 5) + symbols.len() - found.orders}
}

let levels = [];
for (lesson, n) in lessons {
    let good = [];
    let tries = 0;
    while good.is_empty() || tries < 500 && good.len() < 8 {
        let made = polished(candidate(lesson), lesson, if n < 4 { 0 } else { 2 });
        if made != () { good.push(made); }
        tries += 1;
    }
    good.sort(|a, b| b.merit - a.merit);
    levels.push(puzzle(good[0].level, #{name: `${n + 1}. ${lesson.name}`, message: lesson.message}));
}

let path = arg("path", "campaign.html");
save(playable(levels, #{title: "Campaign"}), path);
if arg("levels", "") != "" { save(levels, arg("levels", "")); }
print(`Saved 12 levels as ${path}. Open it in a browser to play.`);
