// Why the Dungeon Game cannot be solved forward by keeping one best route for each cell.

// Two routes meet before the goal. One has needed less so far, and the other has gained more.
fn dungeon_ending_in(goal) {
    [[0, -1, 2, "#"], [0, 0, 0, goal]]
}

print("Two ways to reach the cell [1, 2]:\n");
print(grid(dungeon_ending_in(0)));
print("");
for route in ["DRR", "RRD"] {
    let arrival = replay(dungeon_ending_in(0), route);
    print(`${route} has needed ${arrival.min_health} and gained ${sum(arrival.steps.map(|step| step.cell))}`);
}

print("\nWhich is better depends on the goal, which a forward pass has not seen yet:\n");
for goal in [0, -2] {
    let g = dungeon_ending_in(goal);
    print(`with ${goal} on the goal, DRRR needs ${replay(g, "DRRR").min_health} and RRDR needs ${replay(g, "RRDR").min_health}`);
}

print("\nSo each way of keeping just one goes wrong somewhere:\n");
for mistake in mistakes("dungeon").filter(|mistake| mistake.name.starts_with("forward")) {
    let p = mistake.counterexample;
    print(`${mistake.name} gives ${mistaken_answer(mistake.name, p)} for ${to_json(p.grid)}, where ${p.expected} is right`);
}
print("\nGoing backward, one number says all there is to know about a cell: the health needed from it.");
