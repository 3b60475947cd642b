
// The game: its state, what the panel shows, and what each action does.

const menu = /** @type {HTMLSelectElement} */ (byId("level"));
const about = /** @type {HTMLDialogElement} */ (byId("about"));
const progress = new Progress(`dungeon-${document.querySelector("main")?.dataset.game}`);

/** @type {Rules} */
let rules;
/** @type {Narrator} */
let narrator;
/** @type {Board} */
let board;
/**
 * The knight at the start and after each move so far.
 * @type {Knight[]}
 */
let knights = [];
/**
 * The player's moves. Those of a solution that is being shown are not among them.
 * @type {string[]}
 */
let route = [];
/**
 * While a solution is shown, the player's own `knights`.
 * @type {Knight[] | null}
 */
let attempt = null;
let solutionTimer = 0;
/**
 * The cell that was last asked about.
 * @type {number | null}
 */
let tapped = null;

function now() {
  return knights[knights.length - 1];
}

/** @returns {Knight | undefined} */
function previous() {
  return knights[knights.length - 2];
}

function hasWon() {
  return rules.isAlive(now()) && rules.goals.has(now().at);
}

function isLastLevel() {
  return menu.selectedIndex === menu.length - 1;
}

function victory() {
  const { par } = rules.level;
  const { moves } = now();
  const wins = Object.keys(progress.best).length;
  let text = `You won in ${counted(moves, "move")}`;
  if (par !== null) text += moves <= par ? ", which is par" : `; par is ${par}`;
  if (wins === menu.length) return `${text}. That is every level: the end! 🎉`;
  if (isLastLevel()) return `${text}. That was the last level; you have won ${wins} of ${menu.length}.`;
  return `${text}.`;
}

/** How the game has ended, or nothing if it goes on. */
function ending() {
  return hasWon() && !attempt ? victory() : narrator.defeat(previous(), now());
}

/**
 * Shows a message. Once the game has ended, the ending always stays after it.
 * @param {string} message
 */
function say(message) {
  byId("message").textContent = [message, ending()].filter(Boolean).join(" ");
}

function showStatus() {
  const { cap, maxMoves, moveCost } = rules.level;
  const knight = now();
  const scores = [
    `Health ${knight.health}${cap === null ? "" : ` of ${cap}`}`,
    `Moves ${knight.moves}${maxMoves === null ? "" : ` of ${maxMoves}`}`,
  ];
  if (moveCost > 0) scores.push(`Move cost ${moveCost}`);
  byId("score").replaceChildren(...scores.map((score) => html("span", score)));
  byId("items").replaceChildren(...[...knight.items].map(([item, count]) => heldItem(item, count)));
  byId("surroundings").textContent = attempt ? "" : narrator.surroundings(knight);
}

/**
 * @param {string} item
 * @param {number} count
 */
function heldItem(item, count) {
  const label = html("span", narrator.held(item, count));
  const source = rules.level.objects.find(
    ({ toggles, gives, tile }) => toggles === item || (gives[0]?.[0] === item && tile.sprite !== "monster"),
  );
  if (source) label.prepend(icon(source.toggles ? sprite("on", source.tile) : tilePicture(source.tile)));
  return label;
}

function showWins() {
  const { par } = rules.level;
  const best = progress.best[menu.selectedIndex];
  const records = [];
  if (par !== null) records.push(html("span", `Par ${par}`));
  if (best !== undefined) records.push(html("span", `Best ${best}`));
  byId("record").replaceChildren(...records);
  for (const option of menu.options) option.label = `${option.index in progress.best ? "✓ " : ""}${option.text}`;
  byId("next").textContent = isLastLevel() ? "The end" : "Next level";
  byId("next").ariaDisabled = String(isLastLevel() || best === undefined);
}

function aimCamera() {
  const isLarge = board.aimCamera(now(), byId("whole").ariaPressed === "true");
  byId("whole").ariaDisabled = String(!isLarge);
}

/**
 * Saves the game and shows its present state. Returns how long the knight's animation takes.
 * @param {string} message
 * @param {number} [from] The cell that he has just left.
 */
function show(message, from) {
  const isWon = hasWon() && !attempt;
  if (isWon) progress.addWin(menu.selectedIndex, now().moves);
  progress.save(menu.selectedIndex, route);
  about.toggleAttribute("data-forgets", progress.isRefused);
  tapped = null;

  showStatus();
  showWins();
  say(isWon ? "" : message);
  document.body.dataset.state = isWon ? "won" : ending() ? "lost" : "";
  const cannotGoBack = String(knights.length === 1 || attempt !== null);
  byId("undo").ariaDisabled = cannotGoBack;
  byId("restart").ariaDisabled = cannotGoBack;
  byId("solve").textContent = attempt ? "Stop" : "Solution";
  if (isWon && !isLastLevel()) byId("next").focus({ preventScroll: true });

  board.paint(now());
  const duration = board.placeKnight(now(), from);
  aimCamera();
  return duration;
}

/** The level's opening words, or else what the last move did. */
function latestNews() {
  const isAtStart = knights.length === 1 && rules.isAlive(now());
  if (isAtStart) return rules.level.message ?? "Take the knight to the flag alive.";
  return narrator.move(previous(), now());
}

/** @param {string} move */
function step(move) {
  const before = now();
  const outcome = rules.moved(before, move);
  if ("refusal" in outcome) return show(ending() ? latestNews() : narrator.refusal(before, move, outcome));
  knights.push(outcome);
  if (!attempt) route.push(move);
  return show(latestNews(), before.at);
}

/** Stops a solution and gives the player's own game back. Returns whether one was being shown. */
function stopSolution() {
  clearTimeout(solutionTimer);
  if (!attempt) return false;
  knights = attempt;
  attempt = null;
  show("You are back where you were.");
  return true;
}

/** @param {string} move */
function go(move) {
  if (!stopSolution()) step(move);
}

/** @param {number} moves */
function goBackTo(moves) {
  if (stopSolution()) return;
  route.length = Math.max(moves, 0);
  knights.length = route.length + 1;
  show(route.length === 0 ? latestNews() : "");
}

function showSolution() {
  const { solution, lacks, health } = rules.level;
  if (stopSolution()) return;
  if (!solution) {
    show(`There is none: this level takes ${lacks} health, and you start with ${health}.`);
    return;
  }
  attempt = knights;
  knights = knights.slice(0, 1);
  const pause = Math.max(30, Math.min(300, 20000 / solution.length));
  show("Watch. Any move stops it.");
  solutionTimer = setTimeout(continueSolution, 2 * pause, solution, pause);
}

/**
 * @param {string[]} solution
 * @param {number} pause
 */
function continueSolution(solution, pause) {
  const move = solution[now().moves];
  if (move) solutionTimer = setTimeout(continueSolution, step(move) + pause, solution, pause);
  else solutionTimer = setTimeout(stopSolution, 1200);
}

function showRules() {
  const { objects, cells, gains, message } = rules.level;
  const plainGains = cells.filter((_, at) => !rules.objects.has(at)).map((cell) => (cell ?? 0) * (gains ? 1 : -1));
  const entries = new Map();
  if (plainGains.some((gain) => gain < 0)) entries.set("trap", html("li", icon(sprite("trap")), "Trap: hurts each time."));
  if (plainGains.some((gain) => gain > 0)) entries.set("potion", html("li", icon(sprite("potion")), "Potion: heals once."));
  for (const piece of objects) {
    const { tile } = piece;
    const facts = [tile.about, narrator.landing(knights[0], piece)].filter(Boolean).join("; ");
    const key = JSON.stringify([tile, facts]);
    if (entries.has(key) || entries.size >= 200) continue;
    const picture = legendPicture(piece, outlook(rules, knights[0], piece.at));
    entries.set(key, html("li", picture, sentence(facts ? `${tile.name}: ${facts}` : tile.name)));
  }
  byId("rules").textContent = [message, "Take the knight to the flag.", rules.level.rules].filter(Boolean).join(" ");
  byId("legend").replaceChildren(...entries.values());
  about.showModal();
}

/** @param {string} move */
function moveButton(move) {
  const [down, right, name] = MOVES[move];
  const button = html("button", icon(move === "W" ? sprite("wait") : pointing("go", move)));
  button.id = `move-${move}`;
  button.ariaLabel = name;
  button.style.gridArea = `${down + 2} / ${right + 2}`;
  button.addEventListener("click", () => go(move));
  return button;
}

/**
 * @param {number} index
 * @param {string[]} savedMoves The moves of a game to go on with.
 */
function openLevel(index, savedMoves = []) {
  clearTimeout(solutionTimer);
  menu.selectedIndex = index;
  rules = new Rules(JSON.parse(byId(`level-${index}`).textContent ?? ""));
  narrator = new Narrator(rules);
  board = new Board(rules);
  attempt = null;
  knights = [rules.begin()];
  route = [];
  for (const move of savedMoves) {
    const outcome = rules.moved(now(), move);
    if ("refusal" in outcome) break;
    knights.push(outcome);
    route.push(move);
  }

  byId("pad").replaceChildren(...rules.level.moves.map(moveButton));
  byId("whole").ariaPressed = "false";
  show(latestNews());
  for (const glide of byId("camera").getAnimations()) glide.finish();
  // Enter would otherwise press the same button again.
  byId("frame").focus({ preventScroll: true });
}

function openNextLevel() {
  if (byId("next").ariaDisabled !== "true") openLevel(menu.selectedIndex + 1);
}

function toggleMap() {
  const button = byId("whole");
  button.ariaPressed = String(button.ariaPressed !== "true" && button.ariaDisabled !== "true");
  aimCamera();
}

/**
 * Tells what a tile is. Beside the knight, a tap on plain floor or a second tap is a move.
 * @param {number} at
 */
function tap(at) {
  const move = rules.level.moves.find((move) => rules.beside(now().at, move) === at);
  const description = narrator.describe(now(), at);
  const isMeantAsMove = tapped === at || (description === "floor" && move !== "W");
  if (move && isMeantAsMove && !ending()) {
    go(move);
    return;
  }
  tapped = at;
  say(sentence(at === now().at ? `you, on ${description}` : description));
}
