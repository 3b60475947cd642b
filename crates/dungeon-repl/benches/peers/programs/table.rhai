// The textbook table of the Dungeon Game, with a comparison in place of each min and max.
let n = 400;
let need = [];
need.pad(n + 1, 1_000_000_000);
need[n - 1] = 1;
let r = n - 1;
while r >= 0 {
    let c = n - 1;
    while c >= 0 {
        let after = if need[c] < need[c + 1] { need[c] } else { need[c + 1] };
        let before = after - ((r * 7 + c * 13) % 19 - 12);
        need[c] = if before > 1 { before } else { 1 };
        c -= 1;
    }
    r -= 1;
}
print(need[0]);
