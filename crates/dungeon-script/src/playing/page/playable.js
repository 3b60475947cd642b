// The board, the controls and what is said.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} tag @param {string} textContent */
const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

const menu = /** @type {HTMLSelectElement} */ (byId("level"));
const [frame, board] = [byId("frame"), byId("board")];
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", Home: "UL", PageUp: "UR", End: "DL", PageDown: "DR",
  7: "UL", 8: "U", 9: "UR", 4: "L", 6: "R", 1: "DL", 2: "D", 3: "DR",
};
/** In pixels. A level that would need smaller cells scrolls. */
const LEAST_CELL = 26;

/** @type {Rules} */
let rules;
/** The knight after each move so far. @type {Knight[]} */
let knights = [];
/** The cells that do not look as they did at first. @type {number[]} */
let touched = [];
/** While a solution is being shown. */
let timer = 0;
let hasPeeked = false;

const now = () => knights[knights.length - 1];
const hasWon = () => rules.isAlive(now()) && rules.goals.has(now().at);

/** How a cell looks, and how it is read out. @param {number} at */
function look(at) {
  const { cells, gains } = rules.level;
  const [cell, isUsed, object] = [cells[at], now().used.has(at), rules.objects.get(at)];
  if (cell === null) return { kind: "wall", text: "", words: "wall" };
  const gain = gains ? (isUsed ? Math.min(cell, 0) : cell) : -cell;
  const number = gain === 0 ? "" : `${!gains ? "" : gain > 0 ? "+" : "−"}${Math.abs(gain)}`;
  const remains = object && (!isUsed || object.needs.length > 0 || object.to !== null || object.exits !== null);
  const [isGoal, symbol] = [rules.goals.has(at), remains ? object.symbol : ""];
  const deeds = rules.level.legend.find((line) => symbol && line.startsWith(symbol))?.slice(symbol.length).trim();
  const words = [isGoal && "goal", deeds, gain !== 0 && `${gain > 0 ? "heals" : "hurts"} ${Math.abs(gain)}`];
  return {
    kind: isGoal ? "goal" : symbol ? "object" : gain < 0 ? "harm" : gain > 0 ? "heal" : "",
    text: (isGoal ? "⚑" : symbol) + number,
    words: words.filter(Boolean).join(", ") || "floor",
  };
}

/** @param {number} at */
function paint(at) {
  const [{ kind, text }, cell] = [look(at), /** @type {HTMLElement} */ (board.children[at])];
  const isHere = at === now().at;
  cell.className = isHere ? "knight" : kind;
  cell.textContent = !isHere ? text : rules.isAlive(now()) ? "♞" : "†";
  cell.style.setProperty("--letters", String(Math.max(2, [...cell.textContent].length)));
}

/** Sizes the cells to the frame, and keeps the knight in its middle. */
function fit() {
  const { cols, cells } = rules.level;
  const fitting = Math.floor(Math.min(frame.clientWidth / cols, (frame.clientHeight * cols) / cells.length, 64));
  const isWhole = byId("whole").ariaPressed === "true";
  board.style.setProperty("--cell", `${Math.max(fitting, isWhole ? 1 : LEAST_CELL)}px`);
  byId("whole").ariaDisabled = String(fitting >= LEAST_CELL);
  const [inner, outer] = [board.children[now().at].getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
}

/** @param {string} message */
function show(message) {
  const [knight, { cols, cap, maxMoves, moves, objects }] = [now(), rules.level];
  const changed = [knight.at, ...knight.used];
  new Set([...touched, ...changed]).forEach(paint);
  touched = changed;
  const status = [
    `Health ${knight.health}${cap === null ? "" : ` of ${cap}`}`,
    `Moves ${knight.moves}${maxMoves === null ? "" : ` of ${maxMoves}`}`,
    ...(objects.length > 0 ? [`Items: ${listed(knight.items)}`] : []),
  ];
  byId("status").textContent = `${status[0]} · ${status.slice(1).join("\n")}`;
  const end = !rules.isAlive(knight) ? "You died. Undo, or restart." : !hasWon() ? "" : hasPeeked ? "That is one way. Restart to try it." : "You won!";
  byId("message").textContent = end || message;
  const around = moves.flatMap((move) => {
    const next = rules.beside(knight.at, move);
    return next === null ? [] : [`${MOVES[move][3]}: ${look(next).words}`];
  });
  const place = `Row ${Math.floor(knight.at / cols) + 1}, column ${(knight.at % cols) + 1}`;
  byId("surroundings").textContent = timer ? "" : [...status, place, ...around].join(". ");
  byId("undo").ariaDisabled = byId("restart").ariaDisabled = String(knights.length === 1);
  byId("next").hidden = !hasWon() || menu.selectedIndex === menu.length - 1;
  if (hasWon() && !hasPeeked) menu.selectedOptions[0].label = `✓ ${menu.selectedOptions[0].text}`;
  fit();
}

function stopShowing() {
  clearInterval(timer);
  timer = 0;
}

/** @param {string} move */
function step(move) {
  const next = rules.moved(now(), move);
  if (typeof next !== "string") knights.push(next);
  show(typeof next === "string" ? `You cannot go ${MOVES[move][3]}: ${next}.` : "");
}

/** @param {string} move */
function go(move) {
  stopShowing();
  step(move);
}

/** @param {number} moves @param {string} message */
function goBackTo(moves, message = "") {
  stopShowing();
  knights.length = Math.max(moves, 0) + 1;
  hasPeeked &&= moves > 0;
  show(message);
}

function showSolution() {
  const { solution, lacks, health } = rules.level;
  if (lacks !== null) return goBackTo(now().moves, `There is none: this level takes ${lacks} health, and you start with ${health}.`);
  goBackTo(0);
  hasPeeked = true;
  timer = setInterval(() => {
    if (now().moves + 1 >= solution.length) stopShowing();
    if (now().moves < solution.length) step(solution[now().moves]);
  }, Math.max(30, Math.min(350, 20000 / solution.length)));
}

/** @param {number} index */
function openLevel(index) {
  menu.selectedIndex = index;
  rules = new Rules(JSON.parse(byId(`level-${index}`).textContent ?? ""));
  const { cols, cells, moves, legend, goals } = rules.level;
  [knights, touched] = [[rules.begin()], []];
  board.style.setProperty("--cols", String(cols));
  board.innerHTML = "<div></div>".repeat(cells.length);
  cells.forEach((_, at) => paint(at));
  byId("rules").textContent = `Take the knight ♞ to the goal ⚑, at row ${Math.floor(goals[0] / cols) + 1} and column ${(goals[0] % cols) + 1}${goals.length > 1 ? " or elsewhere" : ""}. ${rules.level.rules}`;
  byId("legend").replaceChildren(...legend.map((line) => make("li", line)));
  byId("pad").replaceChildren(
    ...moves.map((move) => {
      const [down, right, arrow, name] = MOVES[move];
      const button = Object.assign(make("button", `${arrow}\ufe0e`), { id: `move-${move}`, ariaLabel: name, onclick: () => go(move) });
      button.style.gridArea = `${down + 2} / ${right + 2}`;
      return button;
    }),
  );
  goBackTo(0, "Take the knight ♞ to the goal ⚑ alive.");
}

/** The move that is nearest to a direction on the screen. @param {number} x @param {number} y */
function toward(x, y) {
  const along = (/** @type {string} */ move) => (MOVES[move][0] * y + MOVES[move][1] * x) / Math.hypot(MOVES[move][0], MOVES[move][1]);
  return [...rules.level.moves, "U", "D", "L", "R"].reduce((best, move) => (along(move) > along(best) ? move : best));
}

/** @type {PointerEvent | undefined} */
let pressed;
frame.addEventListener("pointerdown", (event) => (pressed = event.isPrimary ? event : undefined));
frame.addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const [x, y] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
  pressed = undefined;
  const isTapped = (/** @type {string} */ move) => board.children[rules.beside(now().at, move) ?? -1] === event.target;
  const move = Math.hypot(x, y) > 20 ? toward(x, y) : Object.keys(MOVES).find(isTapped);
  if (move) go(move);
});

const actions = {
  undo: () => goBackTo(now().moves - 1),
  restart: () => goBackTo(0),
  solve: showSolution,
  next: () => byId("next").hidden || openLevel(menu.selectedIndex + 1),
  whole() {
    byId("whole").ariaPressed = String(byId("whole").ariaPressed !== "true");
    fit();
  },
};
Object.entries(actions).forEach(([id, action]) => byId(id).addEventListener("click", action));
document.addEventListener("keydown", (event) => {
  const isControl = event.target === menu || (event.key === "Enter" && event.target instanceof HTMLButtonElement && !hasWon());
  const action = { u: actions.undo, backspace: actions.undo, r: actions.restart, enter: actions.next }[event.key.toLowerCase()];
  if (isControl || event.altKey || event.ctrlKey || event.metaKey || !(action || KEYS[event.key])) return;
  event.preventDefault();
  action ? action() : go(KEYS[event.key]);
});
menu.addEventListener("change", () => {
  openLevel(menu.selectedIndex);
  // The arrow keys would go on choosing levels.
  frame.focus({ preventScroll: true });
});
new ResizeObserver(fit).observe(frame);
openLevel(0);
