
// What the player is told: what a tile is, what a move did, and why a move was refused.

/** @param {string} text */
function sentence(text) {
  return text && `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/**
 * Such as "1 move" or "4 moves".
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * How a cell stands for the knight's next move.
 * @typedef {object} Outlook
 * @property {Piece} [object] The level's object on it.
 * @property {Piece} [piece] The same, unless it is used up.
 * @property {number | null} gain
 * @property {boolean} isShut
 * @property {boolean} isUsed
 * @property {boolean} isOn Whether it is a switch that is on.
 * @property {boolean[]} harms For a timed cell, whether it is dangerous in each move to come.
 */

/** A longer period would have more dots than fit on a tile. */
const LONGEST_SHOWN_PERIOD = 8;

/**
 * @param {Rules} rules
 * @param {Knight} knight
 * @param {number} at
 * @returns {Outlook}
 */
function outlook(rules, knight, at) {
  const { moves, period } = rules.level;
  const by = moves.find((move) => rules.beside(knight.at, move) === at) ?? null;
  const gain = rules.gain(knight, at, by, knight.moves + 1);
  const object = rules.objects.get(at);
  const isUsed = knight.used.has(at);
  const piece = object && isUsed && isGoneAfterUse(object) ? undefined : object;
  const demands = piece ? [...piece.needs, ...(isUsed ? [] : piece.takes)] : [];
  const isShut = gain === null || missingItems(knight, demands).length > 0;

  const harms = [];
  if (piece?.when.some((one) => one.beats) && period <= LONGEST_SHOWN_PERIOD) {
    for (let ahead = 1; ahead <= period; ahead++) {
      harms.push((rules.gain(knight, at, null, knight.moves + ahead) ?? -1) < 0);
    }
  }
  return { object, piece, gain, isShut, isUsed, harms, isOn: knight.items.has(piece?.toggles ?? "") };
}

/** @param {Piece} piece */
function isGoneAfterUse(piece) {
  const actsOnce = piece.gives.length > 0 || piece.takes.length > 0 || piece.tile.sprite === "potion";
  const actsAgain = piece.needs.length > 0 || piece.when.length > 0 || piece.to !== null || piece.toggles || piece.carries;
  return piece.becomes !== null || (actsOnce && !actsAgain);
}

class Narrator {
  /** @param {Rules} rules */
  constructor(rules) {
    const { objects, itemNames } = rules.level;
    this.rules = rules;
    this.names = new Map(itemNames);
    this.switches = new Set(objects.map((piece) => piece.toggles));
    this.landings = new Set(objects.map((piece) => piece.to));
  }

  /**
   * Such as "key" or "2 × coin", for the list of what he holds.
   * @param {string} item
   * @param {number} count
   */
  held(item, count) {
    const name = this.names.get(item) ?? item;
    if (this.switches.has(item)) return `${name} on`;
    return count === 1 ? name : `${count} × ${name}`;
  }

  /**
   * Such as "the key and 2 × coin".
   * @param {Counts} items
   */
  listed(items) {
    return items.map(([item, count]) => `${count === 1 ? "the " : ""}${this.held(item, count)}`).join(" and ");
  }

  /**
   * What a tile is, and what it would do in the next move.
   * @param {Knight} knight
   * @param {number} at
   * @returns {string}
   */
  describe(knight, at) {
    const view = outlook(this.rules, knight, at);
    const { object, piece, gain } = view;
    const facts = [];
    if (gain && !piece?.when.length) facts.push(`${gain > 0 ? "heals" : "hurts"} ${Math.abs(gain)}`);
    if (piece) facts.push(piece.tile.about, this.landing(knight, piece));
    else if (object?.exits) facts.push(this.waysOut(object.exits));
    return [this.name(at, view), facts.filter(Boolean).join("; ")].filter(Boolean).join(": ");
  }

  /**
   * @param {number} at
   * @param {Outlook} view
   */
  name(at, { object, piece, gain }) {
    if (this.rules.goals.has(at)) return "goal";
    if (piece) return piece.tile.name;
    if (gain === null) return object ? "pit" : "wall";
    if (gain !== 0) return gain < 0 ? "trap" : "potion";
    return this.landings.has(at) ? "end of a teleporter" : "floor";
  }

  /**
   * What waits at the far end of a teleporter, or nothing if that is harmless floor.
   * @param {Knight} knight
   * @param {Piece} piece
   */
  landing(knight, { to }) {
    if (to === null) return "";
    const view = outlook(this.rules, knight, to);
    const { piece, gain, isShut } = view;
    const name = this.name(to, view);
    if (isShut) return `it lands on the ${name}, which is ${gain === null ? "blocked" : "locked"}`;
    if (gain) return `it lands on the ${name}, which ${gain > 0 ? "heals" : "hurts"} ${Math.abs(gain)}`;
    const isNotable = this.rules.goals.has(to) || (piece && piece.to === null);
    return isNotable ? `it lands on the ${name}` : "";
  }

  /** @param {string[]} exits */
  waysOut(exits) {
    const ways = exits.filter((move) => move !== "W" && this.rules.level.moves.includes(move));
    if (ways.length === 0) return "you cannot leave it";
    return `you can only leave it going ${ways.map((move) => MOVES[move][2]).join(" or ")}`;
  }

  /**
   * Why a move was refused.
   * @param {Knight} knight
   * @param {string} move
   * @param {Refusal} refusal
   */
  refusal(knight, move, refusal) {
    const action = move === "W" ? "wait" : `go ${MOVES[move][2]}`;
    return `You cannot ${action}: ${this.obstacle(knight, refusal)}.`;
  }

  /**
   * @param {Knight} knight
   * @param {Refusal} refusal
   */
  obstacle(knight, { refusal, at = knight.at, missing = [], way }) {
    const view = outlook(this.rules, knight, at);
    const name = this.name(at, view);
    const subject = way === "teleported" ? `the teleporter lands on the ${name}, which` : `the ${name}`;
    switch (refusal) {
      case "over":
        return "the game is over";
      case "no moves left":
        return "you have no moves left";
      case "no such move":
        return "this level has no such move";
      case "edge":
        return "the level ends there";
      case "endless":
        return "you would be carried in a circle forever";
      case "one-way":
        return `this tile is one-way, and ${this.waysOut(view.object?.exits ?? [])}`;
      case "locked":
        return `${subject} is ${view.piece?.tile.sprite === "gate" ? "shut" : "locked"}, and you need ${this.listed(missing)}`;
      case "wall":
        if (at === knight.at) return "this tile is about to give way or close";
        if (view.piece) return `${subject} is shut. It ${view.piece.tile.about}`;
        return way === "teleported" ? `the teleporter lands on a ${name}` : `there is a ${name}`;
    }
  }

  /**
   * What a move did. The amounts in it add up to the change in health from `before` to `after`.
   * @param {Knight | undefined} before It is missing for the entry into the start.
   * @param {Knight} after
   */
  move(before, after) {
    const { visits } = after;
    const isAlive = this.rules.isAlive(after);
    const events = [];
    if (before?.at === after.at && visits.length === 1) events.push("waited");
    const carried = visits.filter(({ way }) => way === "carried").length;
    if (carried > 0) events.push(`carried ${counted(carried, "cell")}`);
    for (const visit of visits) {
      if (visit.way === "teleported") events.push("teleported");
      // Where he dies, the object does nothing.
      if (isAlive || visit !== lastVisit(after)) events.push(...this.deeds(visit, after));
    }

    let hurt = 0;
    let healed = 0;
    for (const { change } of visits) {
      if (change < 0) hurt -= change;
      else healed += change;
    }
    const cost = before ? this.rules.level.moveCost : 0;
    const isWasted = visits.some(({ gain, change }) => change < gain);
    if (cost > 0) events.push(`the move cost ${cost}`);
    if (hurt > 0) events.push(`hurt by ${hurt}`);
    if (healed > 0) events.push(`healed by ${healed}${isWasted ? ", up to your limit" : ""}`);
    else if (isWasted) events.push("the potion was wasted, as your health was full");
    return sentence([...new Set(events)].join(", "));
  }

  /**
   * What an object did on a visit.
   * @param {Visit} visit
   * @param {Knight} after
   */
  deeds({ piece, isFirst }, after) {
    if (!piece) return [];
    const { tile, takes, gives, toggles } = piece;
    const deeds = [];
    if (isFirst && tile.sprite === "door") deeds.push(`opened the ${tile.name}`);
    if (isFirst && takes.length > 0) deeds.push(`used up ${this.listed(takes)}`);
    if (isFirst && tile.sprite === "monster") deeds.push(`fought the ${tile.name}`);
    if (isFirst && gives.length > 0) deeds.push(`picked up ${this.listed(gives)}`);
    if (toggles) deeds.push(`turned the ${this.names.get(toggles)} ${after.items.has(toggles) ? "on" : "off"}`);
    if (piece.becomes?.cell === null) deeds.push("the floor cracks");
    return deeds;
  }

  /**
   * Why the game cannot go on, or nothing if it can or has been won.
   * @param {Knight | undefined} before
   * @param {Knight} after
   */
  defeat(before, after) {
    const { moveCost, floor, maxMoves } = this.rules.level;
    if (!this.rules.isAlive(after)) {
      const isFromCost = before && before.health - BigInt(moveCost) < floor;
      return `You died${isFromCost ? " from the cost of the move" : ""}: undo, or restart.`;
    }
    const isOutOfMoves = after.moves === maxMoves && !this.rules.goals.has(after.at);
    return isOutOfMoves ? "That was your last move: undo, or restart." : "";
  }

  /**
   * All that a player who cannot see the board needs for the next move.
   * @param {Knight} knight
   */
  surroundings(knight) {
    const { moves, cols, goals } = this.rules.level;
    const held = [...knight.items].map(([item, count]) => this.held(item, count));
    const facts = [`health ${knight.health}`, `holding ${held.join(", ") || "nothing"}`];
    for (const move of moves.filter((move) => move !== "W")) {
      const next = this.rules.beside(knight.at, move);
      if (next !== null) facts.push(`${MOVES[move][2]}, ${this.describe(knight, next)}`);
    }
    const down = Math.floor(goals[0] / cols) - Math.floor(knight.at / cols);
    const right = (goals[0] % cols) - (knight.at % cols);
    const distances = [];
    if (down !== 0) distances.push(`${Math.abs(down)} ${down > 0 ? "down" : "up"}`);
    if (right !== 0) distances.push(`${Math.abs(right)} ${right > 0 ? "right" : "left"}`);
    facts.push(`the goal is ${distances.join(" and ") || "here"}`);
    return facts.map(sentence).join(" ");
  }
}
