// @ts-check
// The rules of a move once more, for a browser. A test holds them to the core's.
"use strict";

/** @typedef {[string, number][]} Counts */
/** @typedef {{at: number, gives: Counts, needs: Counts, takes: Counts, to: number | null, exits: string[] | null, symbol: string}} Thing */
/**
 * Cells are numbered in reading order, and a wall is null.
 * @typedef {{cols: number, cells: (number | null)[], gains: boolean, start: number, goals: number[], objects: Thing[],
 *   moves: string[], health: string, cap: string | null, floor: number, moveCost: number, maxMoves: number | null,
 *   solution: string[], lacks: string | null, rules: string, legend: string[]}} Level
 */
/** @typedef {{at: number, health: bigint, moves: number, items: Map<string, number>, used: Set<number>}} Knight */

/** Each move's rows and columns, arrow and name. @type {Record<string, [number, number, string, string]>} */
const MOVES = {
  UL: [-1, -1, "↖", "up-left"], U: [-1, 0, "↑", "up"], UR: [-1, 1, "↗", "up-right"],
  L: [0, -1, "←", "left"], R: [0, 1, "→", "right"],
  DL: [1, -1, "↙", "down-left"], D: [1, 0, "↓", "down"], DR: [1, 1, "↘", "down-right"],
};

/** @param {Iterable<[string, number]>} items */
const listed = (items) => [...items].map(([name, count]) => (count === 1 ? name : `${count} ${name}`)).join(", ") || "nothing";

class Rules {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.objects = new Map(level.objects.map((object) => [object.at, object]));
    this.goals = new Set(level.goals);
  }

  begin() {
    const { start, health } = this.level;
    const knight = { at: start, health: BigInt(health), moves: 0, items: new Map(), used: new Set() };
    this.enter(knight, start);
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

  /** The knight one move on, or why that is not allowed. @param {Knight} before @param {string} move */
  moved(before, move) {
    const { moves, maxMoves, moveCost, cells } = this.level;
    const target = this.beside(before.at, move);
    if (!this.isAlive(before) || this.goals.has(before.at)) return "the game is over";
    if (before.moves === maxMoves) return "you have no moves left";
    if (!moves.includes(move)) return "the level has no such move";
    if (this.objects.get(before.at)?.exits?.includes(move) === false) return "this cell is one-way";
    if (target === null) return "the level ends there";
    if (cells[target] === null) return "there is a wall";
    const knight = { ...before, moves: before.moves + 1, health: before.health - BigInt(moveCost) };
    const to = this.objects.get(target)?.to ?? null;
    return this.enter(knight, target) ?? (to === null ? undefined : this.enter(knight, to, !this.isAlive(knight))) ?? knight;
  }

  /**
   * Says why if he may not. The dead keep the health that they died with.
   * @param {Knight} knight @param {number} at @param {boolean} hasDied
   */
  enter(knight, at, hasDied = false) {
    const { cells, gains, cap, floor } = this.level;
    const [object, isFirst] = [this.objects.get(at), !knight.used.has(at)];
    const asked = [...(object?.needs ?? []), ...((isFirst && object?.takes) || [])];
    const lacked = asked.filter(([item, count]) => (knight.items.get(item) ?? 0) < count);
    if (lacked.length > 0) return `it asks for ${listed(lacked)}`;

    const gain = (cells[at] ?? 0) * (gains ? 1 : -1);
    const raised = knight.health + BigInt(isFirst ? gain : Math.min(gain, 0));
    const health = cap !== null && raised > BigInt(cap) ? BigInt(cap) : raised;
    if (!hasDied && (this.isAlive(knight) || health < floor)) knight.health = health;
    knight.at = at;
    if (!isFirst || (!object && gain <= 0)) return;
    // Earlier knights, to whom an undo returns, keep their own.
    [knight.used, knight.items] = [new Set(knight.used).add(at), new Map(knight.items)];
    const spent = (object?.takes ?? []).map(([item, count]) => /** @type {[string, number]} */ ([item, -count]));
    for (const [item, change] of [...spent, ...(object?.gives ?? [])]) {
      const count = (knight.items.get(item) ?? 0) + change;
      count ? knight.items.set(item, count) : knight.items.delete(item);
    }
  }
}
