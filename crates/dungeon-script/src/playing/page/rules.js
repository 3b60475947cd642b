// @ts-check
// The rules of a move, for a browser. They repeat the core's `Game::step`, and a test plays random
// games with both to hold them together.
"use strict";

/**
 * Items, each with a count.
 * @typedef {[string, number][]} Counts
 */

/**
 * A number, or null for a wall.
 * @typedef {number | null} Cell
 */

/**
 * What a cell is under some conditions.
 * @typedef {object} Case
 * @property {Cell} cell
 * @property {Counts} has
 * @property {number[] | null} beats
 * @property {string[] | null} by
 */

/**
 * How an object looks, and what a player is told about it.
 * @typedef {object} Tile
 * @property {string} sprite
 * @property {string | null} icon
 * @property {string | null} color
 * @property {number | null} shape
 * @property {string} name
 * @property {string} about
 */

/**
 * An object of the level.
 * @typedef {object} Piece
 * @property {number} at
 * @property {Counts} gives
 * @property {Counts} needs
 * @property {Counts} takes
 * @property {number | null} to
 * @property {string[] | null} exits
 * @property {Case[]} when
 * @property {{cell: Cell} | null} becomes
 * @property {string | null} toggles
 * @property {string | null} carries
 * @property {Tile} tile
 */

/**
 * Cells are numbered in reading order. Healths are text, since a JSON number could lose digits.
 * @typedef {object} Level
 * @property {number} cols
 * @property {Cell[]} cells
 * @property {boolean} gains Whether a positive cell heals. If not, it hurts.
 * @property {number} start
 * @property {number[]} goals
 * @property {Piece[]} objects
 * @property {[string, string][]} itemNames What a player calls each item.
 * @property {string[]} moves
 * @property {string} health
 * @property {string | null} cap
 * @property {number} floor
 * @property {number} moveCost
 * @property {number | null} maxMoves
 * @property {number} period
 * @property {string[] | null} solution
 * @property {number | null} par
 * @property {string | null} lacks The health that the level needs, if `health` is too little.
 * @property {string | null} message
 * @property {string} rules
 */

/** @typedef {"moved" | "carried" | "teleported"} Way */

/**
 * A cell that was entered in a move.
 * @typedef {object} Visit
 * @property {number} at
 * @property {Way} way
 * @property {number} gain What the cell offered.
 * @property {number} change What it really did to the health, which a cap can make less.
 * @property {boolean} isFirst
 * @property {Piece} [piece] The object, if one acted.
 */

/**
 * The state of a game. Earlier states share `items` and `used`, so those are copied to be changed.
 * @typedef {object} Knight
 * @property {number} at
 * @property {bigint} health
 * @property {number} moves
 * @property {Map<string, number>} items
 * @property {Set<number>} used
 * @property {Visit[]} visits The cells of the last move.
 * @property {Knight} [fallen] While a move is worked out, the state in which he died.
 */

/**
 * Why a move is not allowed.
 * @typedef {object} Refusal
 * @property {"over" | "no moves left" | "no such move" | "one-way" | "edge" | "wall" | "locked" | "endless"} refusal
 * @property {number} [at] The cell that is in the way.
 * @property {Counts} [missing] The items that would open it.
 * @property {Way} [way]
 */

/**
 * For each move, its step down, its step right and its name.
 * @type {Record<string, [number, number, string]>}
 */
const MOVES = {
  UL: [-1, -1, "up-left"],
  U: [-1, 0, "up"],
  UR: [-1, 1, "up-right"],
  L: [0, -1, "left"],
  W: [0, 0, "wait"],
  R: [0, 1, "right"],
  DL: [1, -1, "down-left"],
  D: [1, 0, "down"],
  DR: [1, 1, "down-right"],
};

/**
 * Those of the items that the knight has too few of.
 * @param {Knight} knight
 * @param {Counts} items
 */
function missingItems(knight, items) {
  return items.filter(([item, count]) => (knight.items.get(item) ?? 0) < count);
}

/**
 * @param {Knight} knight
 * @param {string} item
 * @param {number} change
 */
function addItem(knight, item, change) {
  const count = (knight.items.get(item) ?? 0) + change;
  knight.items = new Map(knight.items);
  if (count === 0) knight.items.delete(item);
  else knight.items.set(item, count);
}

/** @param {Knight} knight */
function lastVisit(knight) {
  return knight.visits[knight.visits.length - 1];
}

class Rules {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.objects = new Map(level.objects.map((piece) => [piece.at, piece]));
    this.goals = new Set(level.goals);
  }

  /** The knight once he has entered the start. */
  begin() {
    const { start, health } = this.level;
    /** @type {Knight} */
    const knight = { at: start, health: BigInt(health), moves: 0, items: new Map(), used: new Set(), visits: [] };
    this.enter(knight, start, null, "moved");
    return knight.fallen ?? knight;
  }

  /** @param {Knight} knight */
  isAlive(knight) {
    return knight.health >= this.level.floor;
  }

  /**
   * The cell beside `from`, or null if the level ends there.
   * @param {number} from
   * @param {string} move
   */
  beside(from, move) {
    const { cols, cells } = this.level;
    const row = Math.floor(from / cols) + MOVES[move][0];
    const col = (from % cols) + MOVES[move][1];
    const isInside = row >= 0 && row < cells.length / cols && col >= 0 && col < cols;
    return isInside ? row * cols + col : null;
  }

  /**
   * What a cell would add to his health, or null if it would be a wall.
   * @param {Knight} knight
   * @param {number} at
   * @param {string | null} by The direction in which he enters it.
   * @param {number} moves The number of the move, which decides the beat.
   */
  gain(knight, at, by, moves = knight.moves) {
    const { cells, gains, period } = this.level;
    const piece = this.objects.get(at);
    const isFirst = !knight.used.has(at);
    const metCase = piece?.when.find(
      (one) =>
        missingItems(knight, one.has).length === 0 &&
        (one.beats?.includes(moves % period) ?? true) &&
        (one.by?.includes(by ?? "") ?? true),
    );
    const { cell } = (isFirst ? null : piece?.becomes) ?? metCase ?? { cell: cells[at] };
    if (cell === null) return null;
    const gain = gains ? cell : 0 - cell;
    // A cell heals only once.
    return isFirst ? gain : Math.min(gain, 0);
  }

  /**
   * The knight one move on, or why that move is not allowed.
   * @param {Knight} before
   * @param {string} move
   * @returns {Knight | Refusal}
   */
  moved(before, move) {
    const { moves, maxMoves, moveCost } = this.level;
    if (!this.isAlive(before) || this.goals.has(before.at)) return { refusal: "over" };
    if (before.moves === maxMoves) return { refusal: "no moves left" };
    if (!moves.includes(move)) return { refusal: "no such move" };

    /** @type {Knight} */
    const knight = { ...before, moves: before.moves + 1, health: before.health - BigInt(moveCost), visits: [] };
    // The whole move decides whether it is allowed, even if he dies on the way.
    const refusal = move === "W" ? this.wait(knight) : this.walk(knight, move);
    return refusal ?? knight.fallen ?? knight;
  }

  /**
   * @param {Knight} knight
   * @returns {Refusal | undefined}
   */
  wait(knight) {
    const gain = this.gain(knight, knight.at, null);
    if (gain === null) return { refusal: "wall", at: knight.at };
    this.arrive(knight, { at: knight.at, way: "moved", gain, change: 0, isFirst: false });
  }

  /**
   * Takes one step, and then goes wherever ice and belts carry him.
   * @param {Knight} knight
   * @param {string} move
   * @returns {Refusal | undefined}
   */
  walk(knight, move) {
    const from = knight.at;
    if (this.objects.get(from)?.exits?.includes(move) === false) return { refusal: "one-way", at: from };
    const refusal = this.step(knight, move, "moved");
    if (refusal) return refusal;

    const stepsTaken = new Set([`${from}${move}`]);
    let by = move;
    while (true) {
      const carries = lastVisit(knight).piece?.carries;
      if (!carries) return;
      if (carries !== "onward") by = carries;
      const stopped = { ...knight, fallen: knight.fallen };
      const visitCount = knight.visits.length;
      if (this.step(knight, by, "carried")) {
        // He may have entered a teleporter before its far end refused him.
        Object.assign(knight, stopped);
        knight.visits.length = visitCount;
        return;
      }
      const key = `${stopped.at}${by}`;
      if (stepsTaken.has(key)) return { refusal: "endless" };
      stepsTaken.add(key);
    }
  }

  /**
   * Enters the next cell, and then the one to which it teleports.
   * @param {Knight} knight
   * @param {string} by
   * @param {Way} way
   * @returns {Refusal | undefined}
   */
  step(knight, by, way) {
    const target = this.beside(knight.at, by);
    if (target === null) return { refusal: "edge" };
    const refusal = this.enter(knight, target, by, way);
    if (refusal) return refusal;
    const to = lastVisit(knight).piece?.to ?? null;
    if (to !== null) return this.enter(knight, to, by, "teleported");
  }

  /**
   * @param {Knight} knight
   * @param {number} at
   * @param {string | null} by
   * @param {Way} way
   * @returns {Refusal | undefined}
   */
  enter(knight, at, by, way) {
    const gain = this.gain(knight, at, by);
    if (gain === null) return { refusal: "wall", at, way };
    const object = this.objects.get(at);
    const isFirst = !knight.used.has(at);
    const piece = isFirst || !object?.becomes ? object : undefined;
    const takes = (isFirst && piece?.takes) || [];
    const missing = missingItems(knight, [...(piece?.needs ?? []), ...takes]);
    if (missing.length > 0) return { refusal: "locked", at, missing, way };

    this.arrive(knight, { at, way, gain, change: 0, isFirst, piece });
    if (isFirst && (object || gain > 0)) knight.used = new Set(knight.used).add(at);
    for (const [item, count] of takes) addItem(knight, item, -count);
    for (const [item, count] of (isFirst && piece?.gives) || []) addItem(knight, item, count);
    if (piece?.toggles) addItem(knight, piece.toggles, knight.items.has(piece.toggles) ? -1 : 1);
  }

  /**
   * Puts the knight on a cell and applies its gain. If he dies there, `fallen` keeps him as he was
   * before its object acted, so that he collects nothing more.
   * @param {Knight} knight
   * @param {Visit} visit
   */
  arrive(knight, visit) {
    const { cap } = this.level;
    // The cost of the move may have killed him already, and then no potion helps.
    const gain = this.isAlive(knight) ? visit.gain : Math.min(visit.gain, 0);
    let health = knight.health + BigInt(gain);
    if (cap !== null && health > BigInt(cap)) health = BigInt(cap);
    knight.visits.push({ ...visit, gain, change: Number(health - knight.health) });
    knight.health = health;
    knight.at = visit.at;
    if (!this.isAlive(knight) && !knight.fallen) knight.fallen = { ...knight, visits: [...knight.visits] };
  }
}
