
// What the browser keeps: the wins, and the game in progress.
//
// All the tabs of a game share one record in `localStorage`. Each tab merges its wins into that
// record, so none can erase another's. A tab also keeps its own game in `sessionStorage`, so that a
// reload returns to that game and not to another tab's.

/**
 * @typedef {object} SavedGame
 * @property {number} [level] The index of the open level.
 * @property {string[]} [moves] The moves made in it.
 * @property {Record<string, number>} [best] The fewest moves in which each level has been won.
 */

class Progress {
  /** @param {string} key */
  constructor(key) {
    this.key = key;
    /** @type {Record<string, number>} */
    this.best = {};
    /** Whether the browser has refused to keep anything. The game then goes on without. */
    this.isRefused = false;
    this.mergeWins();
  }

  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @returns {SavedGame | null}
   */
  read(storage) {
    try {
      return JSON.parse(window[storage].getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /** The game to go on with. */
  lastGame() {
    return this.read("sessionStorage") ?? this.read("localStorage") ?? {};
  }

  /** Takes in the wins that other tabs have saved. */
  mergeWins() {
    for (const [level, moves] of Object.entries(this.read("localStorage")?.best ?? {})) {
      this.addWin(Number(level), moves);
    }
  }

  /**
   * @param {number} level
   * @param {number} moves
   */
  addWin(level, moves) {
    this.best[level] = Math.min(this.best[level] ?? Infinity, moves);
  }

  /**
   * @param {number} level
   * @param {string[]} moves
   */
  save(level, moves) {
    this.mergeWins();
    try {
      localStorage.setItem(this.key, JSON.stringify({ level, moves, best: this.best }));
      sessionStorage.setItem(this.key, JSON.stringify({ level, moves }));
    } catch {
      this.isRefused = true;
    }
  }
}
