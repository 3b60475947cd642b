
// Stepping through a trace. `boards.js` and `quiz.js` come before this.

/**
 * @typedef {object} Step
 * @property {"table" | "route" | "end"} kind
 * @property {string} stage
 * @property {string} text
 * @property {string | null} [value]
 * @property {string | null} [question]
 * @property {number} cell
 * @property {number[]} sources The cells that its value depends on.
 */

/** @type {Step[]} */
const steps = JSON.parse(byId("steps").textContent ?? "[]");
const last = steps.length - 1;
const firstOfRoute = steps.findIndex((step) => step.kind === "route");
/** The step at which each cell of the table gets its value. */
const settledAt = new Map(steps.flatMap((step, index) => (step.kind === "table" ? [[step.cell, index]] : [])));

const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const quizSwitch = /** @type {HTMLInputElement} */ (byId("quiz"));
const guess = /** @type {HTMLInputElement} */ (byId("guess"));
const gridCells = all("#grid .cell");
const tableCells = all("#table .cell");
const gridRoute = all("#grid .step");
const tableRoute = all("#table .step");

/** The tab keeps its place under this key, so that a reload returns to it. */
const STORAGE_KEY = `dungeon-trace-${document.querySelector("main")?.dataset.trace}`;

let shown = 0;
/** @type {Quiz | null} */
let quiz = null;
let timer = 0;

function isAsking() {
  return quiz?.isOpen(shown) ?? false;
}

/**
 * Goes to a step. In a quiz, the questions before it that have no answer count as missed.
 * @param {number} index
 */
function show(index) {
  const target = Math.max(0, Math.min(last, index));
  if (target !== shown) guess.value = "";
  shown = target;
  quiz?.skipTo(shown);
  savePlace();
  markBoards();
  // The panel's height decides the room for the boards, so it is filled first.
  fillPanel();
  fitBoards();
  if (isAsking()) guess.focus({ preventScroll: true });
  if (shown === last || isAsking()) pause();
}

function markBoards() {
  const step = steps[shown];
  const lastKnown = isAsking() ? shown - 1 : shown;
  for (const cell of all(".current, .source")) cell.classList.remove("current", "source");
  tableCells.forEach((cell, at) => {
    const settled = cell.classList.contains("wall") ? -1 : (settledAt.get(at) ?? settledAt.size);
    cell.classList.toggle("pending", settled > lastKnown);
  });
  gridRoute.forEach((mark, at) => mark.classList.toggle("pending", lastKnown < Math.min(firstOfRoute + at, last)));
  for (const mark of tableRoute) mark.classList.toggle("pending", shown < last);
  if (step.kind === "table") {
    for (const at of step.sources) tableCells[at].classList.add("source");
  }
  gridCells[step.cell]?.classList.add("current");
  tableCells[step.cell]?.classList.add("current");
}

function fillPanel() {
  const step = steps[shown];
  // A stage's name may give the value away.
  byId("stage").textContent = isAsking() ? "Your turn" : quiz?.verdict(shown) || step.stage;
  byId("stage").className = quiz?.outcome(shown) ?? "";
  byId("working").textContent = (isAsking() && step.question) || step.text;
  byId("working").classList.toggle("whole", shown === last);

  // The form stays between questions, so that nothing moves under a finger.
  document.body.classList.toggle("quiz", quiz !== null);
  byId("question").hidden = quiz === null;
  byId("check").ariaDisabled = String(!isAsking());
  byId("none").ariaDisabled = String(!isAsking());
  byId("play").hidden = quiz !== null;
  byId("speed").hidden = quiz !== null;
  byId("again").hidden = quiz === null;

  byId("count").textContent = `${shown + 1} / ${last + 1}`;
  byId("back").ariaDisabled = String(shown === 0);
  byId("next").ariaDisabled = String(shown === last);
  slider.value = String(shown);
}

/** @param {string} typed */
function check(typed) {
  guess.focus({ preventScroll: true });
  if (!quiz?.isOpen(shown)) return;
  if (quiz.answer(shown, typed)) {
    guess.value = "";
    show(shown);
  } else {
    byId("stage").textContent = "Type a whole number.";
    guess.select();
  }
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

function play() {
  clearInterval(timer);
  // A long trace plays faster, so that it ends within a minute or two.
  const delay = Math.max(15, Math.min(1000, 60000 / steps.length)) / Number(speed.value);
  timer = setInterval(() => show(shown + 1), delay);
  byId("play").textContent = "Pause";
}

function playOrPause() {
  if (timer) {
    pause();
    return;
  }
  if (shown === last) show(0);
  play();
}

/** @param {number} index */
function goTo(index) {
  pause();
  show(index);
}

/** Goes on one step, unless an answer has been typed, which is checked first. */
function stepForward() {
  if (isAsking() && guess.value.trim()) check(guess.value);
  else goTo(shown + 1);
}

/** Starts from the first step with no answers, since the later steps give them away. */
function startQuiz() {
  quiz = new Quiz(steps);
  guess.value = "";
  goTo(0);
}

function savePlace() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ shown, answers: quiz && [...quiz.answers] }));
  } catch {
    // The page works without storage.
  }
}

function restorePlace() {
  try {
    const place = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
    if (place.answers) quiz = new Quiz(steps, place.answers);
    shown = place.shown ?? 0;
  } catch {
    // The page works without storage.
  }
  quizSwitch.checked = quiz !== null;
}

/**
 * What a key does, if anything.
 * @param {KeyboardEvent} event
 */
function actionOf({ key, target }) {
  if (target === guess && key === "Enter") return isAsking() ? undefined : stepForward;
  if (target === guess && guess.value !== "") return undefined;
  if (key === "ArrowLeft") return () => goTo(shown - 1);
  if (key === "ArrowRight") return stepForward;
  if (key === "Home") return () => goTo(0);
  if (key === "End") return () => goTo(last);
  if (key === " " && spacePlays(target)) return playOrPause;
}

/**
 * In a quiz, and on the quiz's switch, Space belongs to the control that has the focus.
 * @param {EventTarget | null} target
 */
function spacePlays(target) {
  return quiz === null && target !== quizSwitch;
}

byId("back").addEventListener("click", () => goTo(shown - 1));
byId("next").addEventListener("click", stepForward);
byId("play").addEventListener("click", playOrPause);
byId("again").addEventListener("click", startQuiz);
byId("none").addEventListener("click", () => check("none"));
byId("question").addEventListener("submit", (event) => {
  event.preventDefault();
  check(guess.value);
});
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
speed.addEventListener("change", () => {
  if (timer) play();
});
quizSwitch.addEventListener("change", () => {
  quiz = null;
  if (quizSwitch.checked) startQuiz();
  else goTo(shown);
});
document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
// A button that has the focus would take the release of Space for a click.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && spacePlays(event.target)) event.preventDefault();
});
addEventListener("resize", fitBoards);
visualViewport?.addEventListener("resize", () => {
  fitBoards();
  // A phone scrolls the page to make room for its keyboard, but all of it fits now.
  if (document.activeElement === guess && visualViewport?.scale === 1) scrollTo(0, 0);
});

// A phone's number pad has no minus sign.
guess.inputMode = steps.some((step) => step.value?.startsWith("-")) ? "text" : "numeric";
restorePlace();
show(shown);
