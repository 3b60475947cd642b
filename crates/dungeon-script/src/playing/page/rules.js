// @ts-check
// The rules of a move once more, for a browser. A test holds them to the core's.
"use strict";

/** @typedef {[string, number][]} Counts */
/** A number, or null for a wall. @typedef {number | null} Cell */
/** @typedef {{cell: Cell, has: Counts, beats: number[] | null, by: string[] | null}} Case */
/** @typedef {{sprite: string, icon: string | null, color: string | null, shape: number | null, name: string, about: string}} Tile */
/**
 * @typedef {{at: number, gives: Counts, needs: Counts, takes: Counts, to: number | null, exits: string[] | null,
 *   when: Case[], becomes: {cell: Cell} | null, toggles: string | null, carries: string | null, tile: Tile}} Thing
 */
/**
 * Cells are numbered in reading order.
 * @typedef {{cols: number, cells: Cell[], gains: boolean, start: number, goals: number[], objects: Thing[],
 *   moves: string[], health: string, cap: string | null, floor: number, moveCost: number, maxMoves: number | null,
 *   period: number, solution: string[] | null, par: number | null, lacks: string | null, message: string | null,
 *   rules: string}} Level
 */
/**
 * A cell entered, with the object if it acted.
 * @typedef {{at: number, way: "moved" | "carried" | "teleported", gain: number, isFirst: boolean, isAlive: boolean, thing?: Thing}} Entry
 */
/** With the entries of his last move. @typedef {{at: number, health: bigint, moves: number, items: Map<string, number>, used: Set<number>, entries: Entry[]}} Knight */

/** Each move's rows and columns, and its name. @type {Record<string, [number, number, string]>} */
const MOVES = {
  UL: [-1, -1, "up-left"], U: [-1, 0, "up"], UR: [-1, 1, "up-right"],
  L: [0, -1, "left"], W: [0, 0, "wait"], R: [0, 1, "right"],
  DL: [1, -1, "down-left"], D: [1, 0, "down"], DR: [1, 1, "down-right"],
};

/** @param {Iterable<[string, number]>} items */
const listed = (items) => [...items].map(([name, count]) => (count === 1 ? name : `${count} ${name}`)).join(", ") || "nothing";

/** @param {Knight} knight @param {Counts} items */
const lacked = (knight, items) => items.filter(([item, count]) => (knight.items.get(item) ?? 0) < count);

class Rules {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.objects = new Map(level.objects.map((object) => [object.at, object]));
    this.goals = new Set(level.goals);
  }

  begin() {
    const { start, health } = this.level;
    /** @type {Knight} */
    const knight = { at: start, health: BigInt(health), moves: 0, items: new Map(), used: new Set(), entries: [] };
    this.enter(knight, start, null, "moved");
    return knight;
  }

  /** @param {Knight} knight */
  isAlive(knight) {
    return knight.health >= this.level.floor;
  }

  /** The cell beside `from`, unless the level ends there. @param {number} from @param {string} move */
  beside(from, move) {
    const { cols, cells } = this.level;
    const [row, col] = [Math.floor(from / cols) + MOVES[move][0], (from % cols) + MOVES[move][1]];
    return row >= 0 && row < cells.length / cols && col >= 0 && col < cols ? row * cols + col : null;
  }

  /**
   * What a cell adds to his health in the move with this number, or null for a wall.
   * @param {Knight} knight @param {number} at @param {string | null} by
   */
  gain(knight, at, by, moves = knight.moves) {
    const { cells, gains, period } = this.level;
    const [object, isFirst] = [this.objects.get(at), !knight.used.has(at)];
    const holds = (/** @type {Case} */ one) =>
      lacked(knight, one.has).length === 0 && (one.beats?.includes(moves % period) ?? true) && (one.by?.includes(by ?? "") ?? true);
    const { cell } = (isFirst ? null : object?.becomes) ?? object?.when.find(holds) ?? { cell: cells[at] };
    return cell === null ? null : Math.min(gains ? cell : 0 - cell, isFirst ? Infinity : 0);
  }

  /** The knight one move on, or why that is not allowed. @param {Knight} before @param {string} move */
  moved(before, move) {
    const { moves, maxMoves, moveCost } = this.level;
    if (!this.isAlive(before) || this.goals.has(before.at)) return "the game is over";
    if (before.moves === maxMoves) return "you have no moves left";
    if (!moves.includes(move)) return "the level has no such move";
    /** @type {Knight} */
    const knight = { ...before, moves: before.moves + 1, health: before.health - BigInt(moveCost), entries: [] };
    if (move === "W") {
      const gain = this.gain(knight, knight.at, null);
      if (gain === null) return "this cell is about to be a wall";
      this.count(knight, { at: knight.at, way: "moved", gain, isFirst: false, isAlive: true });
      return knight;
    }
    if (this.objects.get(before.at)?.exits?.includes(move) === false) return "this cell is one-way";
    const refusal = this.step(knight, move, "moved");
    if (refusal) return refusal;

    const taken = new Set([`${before.at}${move}`]);
    for (let by = move, carries; (carries = knight.entries[knight.entries.length - 1].thing?.carries); ) {
      by = carries === "onward" ? by : carries;
      const [stayed, count] = [{ ...knight }, knight.entries.length];
      if (this.step(knight, by, "carried")) {
        stayed.entries.length = count;
        return stayed;
      }
      if (taken.size === taken.add(`${stayed.at}${by}`).size) return "you would be carried round for ever";
    }
    return knight;
  }

  /** Says why if he may not. @param {Knight} knight @param {string} by @param {Entry["way"]} way */
  step(knight, by, way) {
    const target = this.beside(knight.at, by);
    const refusal = target === null ? "the level ends there" : this.enter(knight, target, by, way);
    const to = refusal ? null : (knight.entries[knight.entries.length - 1].thing?.to ?? null);
    return to === null ? refusal : this.enter(knight, to, by, "teleported");
  }

  /** Likewise. @param {Knight} knight @param {number} at @param {string | null} by @param {Entry["way"]} way */
  enter(knight, at, by, way) {
    const [object, isFirst, gain] = [this.objects.get(at), !knight.used.has(at), this.gain(knight, at, by)];
    const thing = isFirst || !object?.becomes ? object : undefined;
    const missing = lacked(knight, [...(thing?.needs ?? []), ...((isFirst && thing?.takes) || [])]);
    if (gain === null) return "there is a wall";
    if (missing.length > 0) return `it asks for ${listed(missing)}`;

    // Earlier knights, to whom an undo returns, keep their own.
    if (isFirst && (object || gain > 0)) knight.used = new Set(knight.used).add(at);
    const add = (/** @type {string} */ item, /** @type {number} */ change) => {
      const count = (knight.items.get(item) ?? 0) + change;
      knight.items = new Map(knight.items);
      count ? knight.items.set(item, count) : knight.items.delete(item);
    };
    if (isFirst) thing?.takes.forEach(([item, count]) => add(item, -count));
    if (isFirst) thing?.gives.forEach(([item, count]) => add(item, count));
    if (thing?.toggles) add(thing.toggles, knight.items.has(thing.toggles) ? -1 : 1);
    this.count(knight, { at, way, gain, isFirst, isAlive: true, thing });
  }

  /** The dead keep the health that they died with. @param {Knight} knight @param {Entry} entry */
  count(knight, entry) {
    const { cap, floor } = this.level;
    const raised = knight.health + BigInt(entry.gain);
    const health = cap !== null && raised > BigInt(cap) ? BigInt(cap) : raised;
    if (this.isAlive(knight) || (knight.entries.length === 0 && health < floor)) knight.health = health;
    knight.at = entry.at;
    knight.entries.push({ ...entry, isAlive: this.isAlive(knight) });
  }
}
