
// The game: the controls, what is said, and what is kept.

/** @param {string} tag @param {(Node | string)[]} children */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
/** @param {SVGElement} picture */
const small = (picture) => svg("svg", { viewBox: "0 0 32 32", "aria-hidden": "true" }, picture);
/** @param {string} text */
const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}.`;

const menu = /** @type {HTMLSelectElement} */ (byId("level"));
const about = /** @type {HTMLDialogElement} */ (byId("about"));
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", Home: "UL", PageUp: "UR", End: "DL", PageDown: "DR",
  7: "UL", 8: "U", 9: "UR", 4: "L", 5: "W", 6: "R", 1: "DL", 2: "D", 3: "DR", " ": "W", w: "W",
};

/** @type {Rules} */
let rules;
/** @type {Board} */
let board;
/** The knight after each move so far. @type {Knight[]} */
let knights = [];
/** The player's own, while a solution is shown. @type {Knight[] | null} */
let attempt = null;
let timer = 0;
/** The cell that was last asked about. @type {number | null} */
let tapped = null;

/** The open level, and the fewest moves in which each has been won. @type {{level: number, best: Record<number, number>}} */
const progress = { level: 0, best: {} };
const STORE = `dungeon-${document.querySelector("main")?.dataset.game}`;

/** Where a browser refuses storage, the game goes on without. @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    about.dataset.forgets = "";
  }
}

const now = () => knights[knights.length - 1];
const hasWon = () => rules.isAlive(now()) && rules.goals.has(now().at);
const isLast = () => menu.selectedIndex === menu.length - 1;

/** What his last move did, in a line. @param {Knight} knight */
function happenings(knight) {
  const entries = knight.entries.filter((_, index) => index === 0 || knight.entries[index - 1].isAlive);
  const sum = (/** @type {number} */ sign) => entries.reduce((all, { gain }) => all + Math.max(0, sign * gain), 0);
  const deeds = entries.flatMap(({ thing, isFirst, way }) => [
    way === "teleported" && "teleported",
    isFirst && thing?.tile.sprite === "door" && `opened the ${thing.tile.name}`,
    isFirst && thing?.takes.length && `spent ${listed(thing.takes)}`,
    isFirst && thing?.tile.sprite === "monster" && `fought the ${thing.tile.name}`,
    isFirst && thing?.gives.length && `picked up ${listed(thing.gives)}`,
    thing?.toggles && `switched ${thing.toggles} ${knight.items.has(thing.toggles) ? "on" : "off"}`,
    thing?.becomes?.cell === null && "the floor gives way",
  ]);
  const carried = entries.filter(({ way }) => way === "carried").length;
  const all = [
    knights[knights.length - 2]?.at === knight.at && entries.length === 1 && "waited",
    carried && `carried ${carried} ${carried === 1 ? "cell" : "cells"}`,
    ...deeds,
    sum(-1) && `hurt by ${sum(-1)}`,
    sum(1) && `healed by ${sum(1)}`,
  ];
  return sentence([...new Set(all.filter(Boolean))].join(", "));
}

function victory() {
  const [{ par }, { moves }, wins] = [rules.level, now(), Object.keys(progress.best).length];
  const mark = par === null ? "" : moves <= par ? ", which is par" : `; par is ${par}`;
  const end = wins === menu.length ? " That is every level: the end! 🎉" : isLast() ? ` That was the last level; you have won ${wins} of ${menu.length}.` : "";
  return `You won in ${moves} ${moves === 1 ? "move" : "moves"}${mark}.${end}`;
}

function showStatus() {
  const [knight, { cap, maxMoves, par, objects, moves, cols, goals }] = [now(), rules.level];
  const best = progress.best[menu.selectedIndex];
  const scores = [
    `Health ${knight.health}${cap === null ? "" : ` of ${cap}`}`,
    `Moves ${knight.moves}${maxMoves === null ? "" : ` of ${maxMoves}`}`,
    ...(par === null ? [] : [`Par ${par}`]),
    ...(best === undefined ? [] : [`Best ${best}`]),
  ];
  byId("score").replaceChildren(...scores.map((score) => make("span", score)));
  const held = [...knight.items].map(([item, count]) => {
    const giver = objects.find((thing) => thing.toggles === item || (thing.tile.name === item && thing.gives.length));
    return make("span", ...(giver ? [small(giver.toggles ? sprite("on", giver.tile) : drawn(giver.tile))] : []), listed([[item, count]]));
  });
  byId("items").replaceChildren(...held);

  const around = moves.flatMap((move) => {
    const next = move === "W" ? null : rules.beside(knight.at, move);
    return next === null ? [] : [`${MOVES[move][2]}, ${board.describe(knight, next)}`];
  });
  const [down, right] = [Math.floor(goals[0] / cols) - Math.floor(knight.at / cols), (goals[0] % cols) - (knight.at % cols)];
  const way = [down && `${Math.abs(down)} ${down > 0 ? "down" : "up"}`, right && `${Math.abs(right)} ${right > 0 ? "right" : "left"}`];
  const told = [scores[0], `holding ${listed(knight.items)}`, ...around, `the goal is ${way.filter(Boolean).join(" and ") || "here"}`];
  byId("surroundings").textContent = attempt ? "" : told.map(sentence).join(" ");
}

function fit() {
  byId("whole").ariaDisabled = String(!board.fit(now(), byId("whole").ariaPressed === "true"));
}

/** Gives the time that the knight takes to get there. @param {string} message @param {number} [from] */
function show(message, from) {
  const isWon = hasWon() && !attempt;
  if (isWon) progress.best[menu.selectedIndex] = Math.min(progress.best[menu.selectedIndex] ?? Infinity, now().moves);
  withStorage(() => localStorage.setItem(STORE, JSON.stringify(progress)));
  [...menu.options].forEach((option, index) => (option.label = `${index in progress.best ? "✓ " : ""}${option.text}`));
  tapped = null;
  showStatus();
  byId("message").textContent = isWon ? victory() : rules.isAlive(now()) ? message : `${happenings(now())} You died: undo, or restart.`.trim();
  document.body.dataset.state = isWon ? "won" : rules.isAlive(now()) ? "" : "dead";
  byId("undo").ariaDisabled = byId("restart").ariaDisabled = String(knights.length === 1 || !!attempt);
  byId("solve").textContent = attempt ? "Stop" : "Solution";
  byId("next").textContent = isLast() ? "The end" : "Next level";
  byId("next").ariaDisabled = String(isLast() || !(menu.selectedIndex in progress.best));
  if (isWon && !isLast()) byId("next").focus({ preventScroll: true });
  board.paint(now());
  const duration = board.place(now(), from);
  fit();
  return duration;
}

/** @param {string} move */
function step(move) {
  const [from, next] = [now().at, rules.moved(now(), move)];
  if (typeof next === "string") return show(`You cannot ${move === "W" ? "wait" : `go ${MOVES[move][2]}`}: ${next}.`);
  knights.push(next);
  return show(happenings(next), from);
}

/** Gives the player's attempt back, and says whether a solution was being shown. */
function stopShowing() {
  clearTimeout(timer);
  if (!attempt) return false;
  [knights, attempt] = [attempt, null];
  show("You are back where you were.");
  return true;
}

/** @param {string} move */
const go = (move) => stopShowing() || step(move);

const opening = () => rules.level.message ?? "Take the knight to the flag alive.";

/** @param {number} moves */
function goBackTo(moves) {
  if (stopShowing()) return;
  knights.length = Math.max(moves, 0) + 1;
  show(knights.length === 1 ? opening() : "");
}

function showSolution() {
  const { solution, lacks, health } = rules.level;
  if (stopShowing()) return;
  if (!solution) return show(`There is none: this level takes ${lacks} health, and you start with ${health}.`);
  [attempt, knights] = [knights, knights.slice(0, 1)];
  const pace = Math.max(30, Math.min(300, 20000 / solution.length));
  const onward = () => {
    const move = solution[now().moves];
    timer = move ? setTimeout(onward, step(move) + pace) : setTimeout(stopShowing, 1200);
  };
  show("Watch. Any move stops it.");
  timer = setTimeout(onward, 2 * pace);
}

function explainLevel() {
  const { objects, cells, gains } = rules.level;
  const plain = (/** @type {number} */ sign) => cells.some((cell, at) => !rules.objects.has(at) && (cell ?? 0) * (gains ? sign : -sign) > 0);
  const kinds = new Map(objects.map(({ tile }) => [JSON.stringify(tile), make("li", small(drawn(tile)), sentence([tile.name, tile.about].filter(Boolean).join(": ")))]));
  byId("rules").textContent = [rules.level.message, "Take the knight to the flag.", rules.level.rules].filter(Boolean).join(" ");
  byId("legend").replaceChildren(
    ...(plain(-1) ? [make("li", small(sprite("trap")), "Trap: hurts each time.")] : []),
    ...(plain(1) ? [make("li", small(sprite("potion")), "Potion: heals once.")] : []),
    ...[...kinds.values()].slice(0, 200),
  );
  about.showModal();
}

/** @param {number} index */
function openLevel(index) {
  clearTimeout(timer);
  menu.selectedIndex = progress.level = index;
  rules = new Rules(JSON.parse(byId(`level-${index}`).textContent ?? ""));
  [board, knights, attempt] = [new Board(rules), [rules.begin()], null];
  const button = (/** @type {string} */ move) => {
    const [down, right, name] = MOVES[move];
    const face = move === "W" ? sprite("wait") : sprite("go", {}, degreesOf(move));
    const made = Object.assign(make("button", small(face)), { id: `move-${move}`, ariaLabel: name, onclick: () => go(move) });
    made.style.gridArea = `${down + 2} / ${right + 2}`;
    return made;
  };
  byId("pad").replaceChildren(...rules.level.moves.map(button));
  byId("whole").ariaPressed = "false";
  show(opening());
  byId("camera").getAnimations().forEach((glide) => glide.finish());
  // Enter would otherwise press the same button again.
  byId("frame").focus({ preventScroll: true });
}

/** The step that is nearest to a direction on the screen. @param {number} x @param {number} y */
function toward(x, y) {
  const along = (/** @type {string} */ move) => (MOVES[move][0] * y + MOVES[move][1] * x) / Math.hypot(MOVES[move][0], MOVES[move][1]);
  return ["U", "D", "L", "R", ...rules.level.moves].reduce((best, move) => (along(move) > along(best) ? move : best));
}

/** Tells what a tile is. A tap on plain floor beside the knight, or a second one there, is a move. @param {number} at */
function tap(at) {
  const [move, words] = [rules.level.moves.find((move) => rules.beside(now().at, move) === at), board.describe(now(), at)];
  if (move && (tapped === at || (words === "floor" && move !== "W"))) return go(move);
  tapped = at;
  byId("message").textContent = sentence(at === now().at ? `you, on ${words}` : words);
}

/** @type {PointerEvent | undefined} */
let pressed;
byId("frame").addEventListener("pointerdown", (event) => (pressed = event.isPrimary ? event : undefined));
byId("frame").addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const [x, y, at] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY, board.cellAt(event.clientX, event.clientY)];
  pressed = undefined;
  if (Math.hypot(x, y) > 20) go(toward(x, y));
  else if (at !== null) tap(at);
});

const actions = {
  undo: () => goBackTo(now().moves - 1),
  restart: () => goBackTo(0),
  solve: showSolution,
  help: explainLevel,
  next: () => byId("next").ariaDisabled === "true" || openLevel(menu.selectedIndex + 1),
  whole() {
    byId("whole").ariaPressed = String(byId("whole").ariaPressed !== "true" && byId("whole").ariaDisabled !== "true");
    fit();
  },
};
Object.entries(actions).forEach(([id, action]) => byId(id).addEventListener("click", action));
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const hasControl = target === menu || target instanceof HTMLButtonElement;
  // Enter, and Space unless it waits, belong to whatever has the focus. Arrows never do.
  const isTheirs = hasControl && (key === "Enter" || (key === " " && (target === menu || !rules.level.moves.includes("W"))));
  const action = { u: actions.undo, backspace: actions.undo, r: actions.restart, enter: () => hasWon() && actions.next() }[key.toLowerCase()];
  if (about.open || isTheirs || event.altKey || event.ctrlKey || event.metaKey || !(action || KEYS[key])) return;
  event.preventDefault();
  action ? action() : go(KEYS[key]);
});
// A button that has the focus would take the release of Space for a click.
document.addEventListener("keyup", (event) => event.key === " " && !about.open && rules.level.moves.includes("W") && event.preventDefault());
menu.addEventListener("change", () => openLevel(menu.selectedIndex));

withStorage(() => Object.assign(progress, JSON.parse(localStorage.getItem(STORE) ?? "{}")));
openLevel(progress.level in menu.options ? progress.level : 0);
new ResizeObserver(fit).observe(byId("frame"));
