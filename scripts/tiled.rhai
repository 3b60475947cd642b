// Reads and writes a Tiled map (.tmj) with one uncompressed layer, and solves it.
// Arguments: path=FILE.tmj tiles=.#^!SG out=FILE.tmj
// `tiles` has a character for each tile of the tileset, in order. Without a path, it writes
// example.tmj and reads that.

// The puzzle of a map. `rules` may hold a legend for the characters of `tiles`.
fn read_tiled(path, tiles, rules) {
    let map = read_json(path);
    let layers = (map.layers ?? []).filter(|layer| layer.type == "tilelayer");
    if layers.len() != 1 || type_of(layers[0].data) != "array" || map.tilesets.len() != 1 {
        throw `${path} must have one tileset, and one finite layer of tiles in the layer format CSV`;
    }
    let layer = layers[0];
    if layer.data.len() != layer.width * layer.height {
        throw `${path} has ${layer.data.len()} tiles, but its layer is ${layer.height}×${layer.width}`;
    }
    let characters = tiles.to_chars();
    let first = map.tilesets[0].firstgid;
    let rows = [];
    for (id, index) in layer.data {
        if index % layer.width == 0 { rows.push(""); }
        // The top four bits say how a tile is flipped, and 0 is no tile.
        let tile = (id & 0x0fffffff) - first;
        if id != 0 && tile !in 0..characters.len() {
            throw `tile ${tile} at [${rows.len() - 1}, ${index % layer.width}] has no character in tiles=${tiles}`;
        }
        rows[-1] += if id == 0 { '.' } else { characters[tile] };
    }
    puzzle(rows, #{legend: #{}} + rules)
}

fn write_tiled(level, path, tiles, legend) {
    let data = [];
    for character in to_text(level, legend).chars() {
        if character == '\n' { continue; }
        let tile = tiles.index_of(character);
        if tile < 0 && character != '.' { throw `tiles=${tiles} lacks ${character}`; }
        data.push(tile + 1);
    }
    let size = #{width: level.grid.cols, height: level.grid.rows};
    let layer = size + #{id: 1, name: "level", type: "tilelayer", x: 0, y: 0, opacity: 1, visible: true, data: data};
    save(to_json(size + #{
        type: "map", version: "1.10", orientation: "orthogonal", renderorder: "right-down", infinite: false,
        tilewidth: 16, tileheight: 16, nextlayerid: 2, nextobjectid: 1,
        layers: [layer], tilesets: [#{firstgid: 1, source: "tiles.tsj"}],
    }), path);
}

let tiles = arg("tiles", ".#^!SG");
let legend = #{"^": -3, "!": 4};
let rules = #{moves: "four", legend: legend};
let path = arg("path", "");
if path == "" {
    path = "example.tmj";
    write_tiled(puzzle(["S^.#", "!#^.", "#..G"], rules), path, tiles, legend);
    print(`Saved ${path}.`);
}

let level = read_tiled(path, tiles, rules);
print(solve(level));

let out = arg("out", "");
if out != "" {
    write_tiled(level, out, tiles, legend);
}
