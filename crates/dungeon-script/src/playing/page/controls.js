
// Keys, buttons, taps and swipes, and the start of the game.

/** @type {Record<string, string>} */
const MOVE_KEYS = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  Home: "UL",
  PageUp: "UR",
  End: "DL",
  PageDown: "DR",
  7: "UL",
  8: "U",
  9: "UR",
  4: "L",
  5: "W",
  6: "R",
  1: "DL",
  2: "D",
  3: "DR",
  " ": "W",
  w: "W",
};

/** A finger that travels fewer pixels than this has tapped. */
const SHORTEST_SWIPE = 20;

function undo() {
  goBackTo(now().moves - 1);
}

function restart() {
  goBackTo(0);
}

/**
 * What a key does, if anything.
 * @param {string} key
 */
function actionOf(key) {
  if (MOVE_KEYS[key]) return () => go(MOVE_KEYS[key]);
  if (key === "Backspace" || key.toLowerCase() === "u") return undo;
  if (key.toLowerCase() === "r") return restart;
  if (key === "Enter") return () => hasWon() && openNextLevel();
}

/**
 * Enter belongs to the control that has the focus, and so does Space unless it is needed to wait.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ key, target }) {
  if (target !== menu && !(target instanceof HTMLButtonElement)) return false;
  return key === "Enter" || (key === " " && (target === menu || !rules.level.moves.includes("W")));
}

/**
 * The move that is nearest to a direction on the screen.
 * @param {number} x
 * @param {number} y
 */
function moveToward(x, y) {
  let nearest = "U";
  let greatestProjection = -Infinity;
  for (const move of ["U", "D", "L", "R", ...rules.level.moves]) {
    const [down, right] = MOVES[move];
    const projection = (down * y + right * x) / Math.hypot(down, right);
    if (projection > greatestProjection) {
      nearest = move;
      greatestProjection = projection;
    }
  }
  return nearest;
}

/** @type {PointerEvent | undefined} */
let press;
byId("frame").addEventListener("pointerdown", (event) => {
  press = event.isPrimary ? event : undefined;
});
byId("frame").addEventListener("pointerup", (event) => {
  if (!press) return;
  const x = event.clientX - press.clientX;
  const y = event.clientY - press.clientY;
  const at = board.cellAt(event.clientX, event.clientY);
  press = undefined;
  if (Math.hypot(x, y) > SHORTEST_SWIPE) go(moveToward(x, y));
  else if (at !== null) tap(at);
});
// A browser takes a brisk swipe for a fling, and swallows the next tap to stop it. Two fingers still zoom.
byId("frame").addEventListener(
  "touchmove",
  (event) => {
    if (event.touches.length === 1) event.preventDefault();
  },
  { passive: false },
);

document.addEventListener("keydown", (event) => {
  const action = actionOf(event.key);
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  if (!action || hasModifier || about.open || belongsToControl(event)) return;
  event.preventDefault();
  action();
});
// A button that has the focus would take the release of Space for a click.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && !about.open && rules.level.moves.includes("W")) event.preventDefault();
});

const BUTTONS = { undo, restart, solve: showSolution, help: showRules, next: openNextLevel, whole: toggleMap };
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
menu.addEventListener("change", () => openLevel(menu.selectedIndex));
addEventListener("storage", () => {
  progress.mergeWins();
  showWins();
});

const { level: lastLevel = 0, moves: lastMoves } = progress.lastGame();
if (lastLevel in menu.options && Array.isArray(lastMoves ?? [])) openLevel(lastLevel, lastMoves);
else openLevel(0);
new ResizeObserver(aimCamera).observe(byId("frame"));
