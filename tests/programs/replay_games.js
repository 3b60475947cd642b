
// Plays the games of `random_games.rhai` by the page's rules, and prints them in the same form.

const fs = require("fs");

/** The change in health that a line of the page reports. */
function reportedChange(line) {
  let change = 0;
  for (const [, words, amount] of line.toLowerCase().matchAll(/(healed by|hurt by|the move cost) (\d+)/g)) {
    change += words === "healed by" ? Number(amount) : -Number(amount);
  }
  return change;
}

function replay(level, turns) {
  const rules = new Rules(level);
  const narrator = new Narrator(rules);
  let knight = rules.begin();
  return turns.map(({ move }) => {
    const before = knight;
    if (move) knight = rules.moved(before, move);
    const legal = [];
    for (const next of Object.keys(MOVES)) {
      const outcome = rules.moved(knight, next);
      if (!("refusal" in outcome)) legal.push(next);
      else if (/undefined|null/.test(narrator.refusal(knight, next, outcome))) throw new Error(outcome.refusal);
    }
    return {
      move,
      at: knight.at,
      items: Object.fromEntries(knight.items),
      health: String(knight.health),
      change: move ? reportedChange(narrator.move(before, knight)) : null,
      legal: legal.sort(),
    };
  });
}

const page = fs.readFileSync("random.html", "utf8");
const levels = [...page.matchAll(/type="application\/json">(.*?)<\/script>/g)].map(([, json]) => JSON.parse(json));
const games = JSON.parse(fs.readFileSync("games.json", "utf8"));
console.log(JSON.stringify(games.map((turns, index) => replay(levels[index], turns))));
