// @ts-check
"use strict";

/** @typedef {{stage: string, text: string, value?: string | null, question?: string | null, cell: number, sources: number[], kind: "table" | "route" | "end"}} Frame */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];

/** @type {Frame[]} */
const steps = JSON.parse(byId("steps").textContent ?? "[]");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const [gridCells, tableCells, gridRoute, tableRoute] = ["#grid .cell", "#table .cell", "#grid .step", "#table .step"].map(all);
const last = steps.length - 1;
const firstOfRoute = steps.findIndex((step) => step.kind === "route");
const settledAt = new Map(steps.flatMap((step, index) => (step.kind === "table" ? [[step.cell, index]] : [])));
const quiz = /** @type {HTMLInputElement} */ (byId("quiz"));
const guess = /** @type {HTMLInputElement} */ (byId("guess"));
/** What the learner has said at each step. @type {Map<number, {said: string, isRight: boolean}>} */
const answers = new Map();
let shown = 0;
// A phone's keyboard resizes the page, which must not wipe what is being typed.
let asked = -1;
let timer = 0;

/** Scrolls a board, but never the page, to a cell. @param {Element | undefined} cell */
function reveal(cell) {
  const frame = cell?.closest(".frame");
  if (!cell || !frame) return;
  const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  // Room for a neighbour and an axis, or else the cell goes to the middle.
  const margin = Math.min(inner.height * 1.8, (frame.clientHeight - inner.height) / 2, (frame.clientWidth - inner.width) / 2);
  frame.scrollLeft += Math.min(0, inner.left - margin - outer.left) || Math.max(0, inner.right + margin - outer.right);
  frame.scrollTop += Math.min(0, inner.top - margin - outer.top) || Math.max(0, inner.bottom + margin - outer.bottom);
}

/** Keeps a board's row and column numbers in view. @param {Element} frame */
function holdAxes(frame) {
  const board = /** @type {SVGSVGElement} */ (frame.firstElementChild);
  const scale = board.viewBox.baseVal.width / board.getBoundingClientRect().width;
  board.querySelector(".rows")?.setAttribute("transform", `translate(${frame.scrollLeft * scale} 0)`);
  board.querySelector(".cols")?.setAttribute("transform", `translate(0 ${frame.scrollTop * scale})`);
}

/** @param {number} index */
function show(index) {
  shown = Math.max(0, Math.min(last, index));
  const step = steps[shown];
  const isAsked = quiz.checked && Boolean(step.question) && !answers.has(shown);
  const known = isAsked ? shown - 1 : shown;
  all(".current, .source").forEach((cell) => cell.classList.remove("current", "source"));
  tableCells.forEach((cell, at) => {
    const settled = cell.classList.contains("wall") ? -1 : (settledAt.get(at) ?? settledAt.size);
    cell.classList.toggle("pending", settled > known);
  });
  gridRoute.forEach((mark, at) => mark.classList.toggle("pending", known < Math.min(firstOfRoute + at, last)));
  tableRoute.forEach((mark) => mark.classList.toggle("pending", shown < last));
  if (step.kind === "table") step.sources.forEach((at) => tableCells[at].classList.add("source"));
  // The panel's height decides the room for the boards, so it is filled first.
  // A stage's name may give the value away.
  byId("stage").textContent = isAsked ? "Your turn" : (quiz.checked && verdict()) || step.stage;
  byId("working").textContent = (isAsked && step.question) || step.text;
  byId("stage").className = answers.has(shown) ? (answers.get(shown)?.isRight ? "right" : "wrong") : "";
  byId("working").classList.toggle("whole", shown === last);
  // The box stays between questions, so that nothing moves under a finger.
  byId("question").hidden = !quiz.checked;
  document.body.classList.toggle("quiz", quiz.checked);
  byId("check").ariaDisabled = byId("none").ariaDisabled = String(!isAsked);
  if (shown !== asked) guess.value = "";
  asked = isAsked ? shown : -1;
  if (isAsked) guess.focus({ preventScroll: true });
  byId("count").textContent = `${shown + 1} / ${last + 1}`;
  for (const cell of [gridCells[step.cell], tableCells[step.cell]]) {
    cell?.classList.add("current");
    reveal(cell);
  }
  all(".frame").forEach(holdAxes);
  byId("back").ariaDisabled = String(shown === 0);
  byId("next").ariaDisabled = String(shown === last);
  slider.value = String(shown);
  if (shown === last || isAsked) pause();
}

function verdict() {
  const answer = answers.get(shown);
  const right = [...answers.values()].filter(({ isRight }) => isRight).length;
  if (shown === last && answers.size) return `Your score: ${right} of ${answers.size}.`;
  return answer && `${answer.isRight ? "Right" : `Not ${answer.said}`}. You have ${right} of ${answers.size}.`;
}

/** @param {string} typed */
function check(typed) {
  guess.focus({ preventScroll: true });
  if (asked !== shown) return;
  const said = typed.trim().replace("−", "-");
  const isNumber = /^[-+]?\d+$/.test(said);
  if (!isNumber && !/^(none|no way|inf(inity)?|∞)$/i.test(said)) {
    byId("stage").textContent = "Type a whole number.";
    return guess.select();
  }
  // Where routes are counted, none is 0.
  const { value, question } = steps[shown];
  const nothing = question?.startsWith("routes") ? "0" : null;
  answers.set(shown, { said, isRight: (isNumber ? String(BigInt(said)) : nothing) === (value ?? nothing) });
  guess.value = "";
  show(shown);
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
  if (timer) return pause();
  if (shown === last) show(0);
  play();
}

/** @param {number} index */
function goTo(index) {
  pause();
  show(index);
}

byId("back").addEventListener("click", () => goTo(shown - 1));
byId("next").addEventListener("click", () => (asked === shown && guess.value.trim() ? check(guess.value) : goTo(shown + 1)));
byId("play").addEventListener("click", playOrPause);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
byId("question").addEventListener("submit", (event) => {
  event.preventDefault();
  check(guess.value);
});
byId("none").addEventListener("click", () => check("none"));
guess.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || asked === shown) return;
  event.preventDefault();
  goTo(shown + 1);
});
// A phone's number pad has no minus sign.
guess.inputMode = steps.some((step) => step.value?.startsWith("-")) ? "text" : "numeric";
quiz.addEventListener("change", () => {
  answers.clear();
  goTo(shown);
});
document.addEventListener("keydown", (event) => {
  const isTyping = (event.target === guess && (guess.value !== "" || event.key === " ")) || (event.target === quiz && event.key === " ");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  const target = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last }[event.key];
  if (target !== undefined) goTo(target);
  else if (event.key === " ") playOrPause();
  else return;
  event.preventDefault();
});
// A button that has the focus would take the release of Space for a click.
document.addEventListener("keyup", (event) => event.key === " " && event.target !== quiz && event.preventDefault());
speed.addEventListener("change", () => timer && play());
all(".frame").forEach((frame) => frame.addEventListener("scroll", () => holdAxes(frame)));
for (const event of ["resize", "pageshow"]) addEventListener(event, () => show(shown));
show(0);
