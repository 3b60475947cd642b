// Twelve levels that grow harder, with keys whose doors block the way, on one page to play.
// Arguments: path=campaign.html levels=FILE.jsonl (for `dungeon play`)

let levels = [];
for n in 1..=12 {
    let rows = 9 + n;
    let cols = 12 + 2 * n;
    let kind = ["Caves", "Halls", "Maze"][n % 3];
    let level = ();
    do {
        level = switch kind { "Caves" => caves(rows, cols), "Halls" => rooms(rows, cols), _ => maze(rows, cols, #{loops: 0.2}) };
    } until chokepoints(level).len() >= 5;

    // Every route crosses a chokepoint, and a cell that is nearer than a door is on this side of it.
    let doors = shuffled(chokepoints(level).extract(3)).extract(0, (n + 3) / 6);
    let moves = distances(level);
    for (door, i) in doors {
        let gem = ["amber", "jade"][i];
        let near = positions(moves, |count| count < moves[door]).filter(|at| at !in doors);
        level = scattered(level, #{needs: gem, symbol: gem[0].to_upper()}, 1, #{among: [door]});
        level = scattered(level, #{gives: gem}, 1, #{among: near});
    }
    level = scattered(scattered(level, -4..=-1, rows * cols / 12), 3..=6, (n + 1) / 3);
    levels.push(puzzle(tune(level, #{min_health: 2 + 2 * n}), #{name: `${n}. ${kind}`}));
}

let path = arg("path", "campaign.html");
save(playable(levels, #{title: "Campaign"}), path);
if arg("levels", "") != "" { save(levels, arg("levels", "")); }
print(`Saved 12 levels as ${path}. Open it in a browser to play.`);
