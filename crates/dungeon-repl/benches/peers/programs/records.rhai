// Reading and updating the keys of maps, and comparing floats.
let knight = #{hp: 100, gold: 0, luck: 0.5};
let monsters = [#{hit: 3, loot: 2}, #{hit: 1, loot: 1}, #{hit: 5, loot: 9}];
for turn in 0..150_000 {
    let monster = monsters[turn % 3];
    if knight.hp > monster.hit && knight.luck < 0.9 {
        knight.hp -= monster.hit;
        knight.gold += monster.loot;
    } else {
        knight.hp = 100;
    }
}
print(knight.gold);
