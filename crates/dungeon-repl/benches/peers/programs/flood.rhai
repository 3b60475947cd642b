// A breadth-first search of 100×100 cells, which keeps what it has seen in a map.
let n = 100;
let seen = #{"0,0": true};
let cells = [[0, 0]];
let head = 0;
while head < cells.len() {
    let at = cells[head];
    head += 1;
    for step in [[0, 1], [1, 0], [0, -1], [-1, 0]] {
        let r = at[0] + step[0];
        let c = at[1] + step[1];
        let key = `${r},${c}`;
        if r >= 0 && r < n && c >= 0 && c < n && key !in seen {
            seen[key] = true;
            cells.push([r, c]);
        }
    }
}
print(cells.len());
