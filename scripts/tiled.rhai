// Reads and writes a Tiled map (.tmj) with one layer of tiles, and solves it.
// Arguments: path=FILE.tmj tiles=.#^!SG out=FILE.tmj
// `tiles` has a character for each tile of the tileset, in order. Without a path, it reads
// example.tmj, which it first writes if there is none. It never replaces a file.

// The layers, with those in groups in place of the groups.
fn layers_of(parent) {
    let all = [];
    for layer in parent.layers ?? [] {
        all += if layer.type == "group" { layers_of(layer) } else { [layer] };
    }
    all
}

// The one layer of tiles. Anything else that could be part of the level is refused.
fn floor_of(map) {
    if (map.orientation ?? "orthogonal") != "orthogonal" { throw `the map is ${map.orientation}, and only an orthogonal one is read`; }
    if map.infinite == true { throw "the map is infinite; in Tiled, untick Infinite in its properties"; }
    let tilesets = (map.tilesets ?? []).len();
    if tilesets != 1 { throw `the map has ${tilesets} tilesets, and needs one`; }
    let layers = layers_of(map);
    for layer in layers.filter(|layer| !(layer.objects ?? []).is_empty()) {
        throw `the layer "${layer.name}" has objects, which are not read; draw them as tiles, or remove it`;
    }
    let floors = layers.filter(|layer| layer.type == "tilelayer");
    if floors.len() != 1 { throw `the map has ${floors.len()} layers of tiles, and needs one; in Tiled, merge them`; }
    let floor = floors[0];
    if type_of(floor.data) != "array" { throw `the layer "${floor.name}" is encoded; in Tiled, set the tile layer format to CSV`; }
    if floor.data.len() != floor.width * floor.height { throw `the layer has ${floor.data.len()} tiles, but is ${floor.height}×${floor.width}`; }
    floor
}

// The puzzle of a map. `rules` may hold a legend for the characters of `tiles`.
fn read_tiled(path, tiles, rules) {
    if path.ends_with(".tmx") { throw `in Tiled, export ${path} as a JSON map (.tmj), with the tile layer format CSV`; }
    let map = read_json(path);
    let floor = floor_of(map);
    let characters = tiles.to_chars();
    let rows = [];
    for (id, index) in floor.data {
        if index % floor.width == 0 { rows.push(""); }
        // The top four bits say how a tile is flipped, and 0 is no tile.
        let tile = (id & 0x0fffffff) - map.tilesets[0].firstgid;
        if id != 0 && tile !in 0..characters.len() {
            throw `tile ${tile} at [${rows.len() - 1}, ${index % floor.width}] has no character in tiles=${tiles}`;
        }
        rows[-1] += if id == 0 { '.' } else { characters[tile] };
    }
    puzzle(rows, #{legend: #{}} + rules)
}

// The size of a tile and the tileset of the map at `from`, for a map at `to`.
fn look_of(from, to) {
    let map = read_json(from);
    let tileset = map.tilesets[0];
    let folders = [from, to].map(|path| { let parts = path.split("/"); parts.pop(); parts.filter(|part| part != ".") });
    while !folders[0].is_empty() && folders[0].get(0) == folders[1].get(0) { folders[0].shift(); folders[1].shift(); }
    if "" in folders[1] || ".." in folders[1] { throw `write ${to} in the folder of ${from}, or it would lose its tileset`; }
    // A tileset names its files from the map's own folder.
    let way = if "" in folders[0] { folders[0] } else { folders[1].map(|part| "..") + folders[0] };
    let rebased = |part| {
        for key in ["source", "image"] {
            if key in part && !part[key].starts_with("/") { part[key] = join(way + [part[key]], "/"); }
        }
        part
    };
    if "tiles" in tileset { tileset.tiles = tileset.tiles.map(rebased); }
    #{tilewidth: map.tilewidth ?? 16, tileheight: map.tileheight ?? 16, tilesets: [rebased.call(tileset)]}
}

// The same with a colour for each tile, in a picture that is saved beside the map.
fn plain_look(path, count) {
    if !exists(`${path}.png`) { save(heatmap(grid(16, 16 * count, |r, c| c / 16)), `${path}.png`); }
    #{tilewidth: 16, tileheight: 16, tilesets: [#{
        firstgid: 1, name: "tiles", image: `${path.split("/")[-1]}.png`, imagewidth: 16 * count, imageheight: 16,
        tilewidth: 16, tileheight: 16, tilecount: count, columns: count, margin: 0, spacing: 0,
    }]}
}

fn write_tiled(level, path, tiles, legend) {
    write_tiled(level, path, tiles, legend, plain_look(path, tiles.len()))
}

fn write_tiled(level, path, tiles, legend, look) {
    let data = [];
    // The last lines: one with the size may come first.
    for row in to_text(level, legend).split("\n").extract(-1 - level.grid.rows) {
        for character in row.chars() {
            let tile = tiles.index_of(character);
            if tile < 0 && character != '.' { throw `tiles=${tiles} lacks ${character}`; }
            data.push(if tile < 0 { 0 } else { tile + look.tilesets[0].firstgid });
        }
    }
    let size = #{width: level.grid.cols, height: level.grid.rows};
    let layer = size + #{id: 1, name: "level", type: "tilelayer", x: 0, y: 0, opacity: 1, visible: true, data: data};
    save(to_json(size + look + #{
        type: "map", version: "1.10", orientation: "orthogonal", renderorder: "right-down", infinite: false,
        nextlayerid: 2, nextobjectid: 1, layers: [layer],
    }), path);
}

fn exists(path) {
    let pattern = path;
    pattern.replace("[", "[[]");
    !files(pattern).is_empty()
}

let out = arg("out", "");
if out != "" && exists(out) {
    throw `${out} exists, and replacing it would lose all but its tiles; remove it, or give another name`;
}

let tiles = arg("tiles", ".#^!SG");
let legend = #{"^": -3, "!": 4};
let rules = #{moves: "four", legend: legend};
let path = arg("path", "example.tmj");
if path == "example.tmj" && !exists(path) {
    write_tiled(puzzle(["S^.#", "!#^.", "#..G"], rules), path, tiles, legend);
    print(`Saved ${path}.`);
}

let level = read_tiled(path, tiles, rules);
print(solve(level));

if out != "" {
    write_tiled(level, out, tiles, legend, look_of(path, out));
}
