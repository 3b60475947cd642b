// @ts-check
// Sizes a trace's boards to the room that the panel leaves.
//
// A board is shown whole if it stays legible that way. Otherwise it keeps a legible size and
// scrolls, with the current cell and the cells that it depends on kept in view.
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Scales of a board. At 1, a cell's number is 15 px high and a route's small figure is 10 px. */
const LARGEST_SCALE = 1.4;
const SCROLLING_SCALE = 0.9;
const SMALLEST_WHOLE_SCALE = 0.8;
/** A board of a few cells is of more use whole and small than in part. */
const SMALLEST_SCALE = 0.45;
const MOST_CELLS_OF_A_SMALL_BOARD = 49;

/** The side of three cells and an axis, which is the least that a scrolling board must show. */
const NEIGHBOURHOOD = 180;
/** The room for a board's row or column numbers. */
const AXIS = 22;
const GAP = 12;

const boardFrames = all(".frame");

/** @param {Element} frame */
function boardIn(frame) {
  return /** @type {SVGSVGElement} */ (frame.firstElementChild);
}

/** The height of the screen above a phone's keyboard. */
function screenHeight() {
  return visualViewport?.scale === 1 ? visualViewport.height : innerHeight;
}

/** The width and the height that all the boards share. */
function measureRoom() {
  const [main] = all("main");
  const height = screenHeight();
  document.body.style.setProperty("--screen", `${height}px`);
  document.body.classList.toggle("cramped", height < 480 && innerWidth < 576);
  main.classList.add("measuring");
  const { clientWidth, clientHeight } = all(".boards")[0];
  main.classList.remove("measuring");
  return { width: clientWidth, height: clientHeight };
}

/**
 * The room of each board if they are side by side or stacked, and the scale at which all are whole.
 * @param {{width: number, height: number}} room
 * @param {boolean} isStacked
 */
function arrangement(room, isStacked) {
  const count = boardFrames.length;
  const gaps = GAP * (count - 1);
  const heading = Math.max(...all(".boards h2").map((title) => title.offsetHeight)) + 1;
  const width = isStacked ? room.width : (room.width - gaps) / count;
  const height = (isStacked ? (room.height - gaps) / count : room.height) - heading;
  const sizes = boardFrames.map((frame) => boardIn(frame).viewBox.baseVal);
  const wholeScale = Math.min(...sizes.map((size) => Math.min(width / size.width, height / size.height)));
  return { isStacked, width, height, wholeScale };
}

function fitBoards() {
  const room = measureRoom();
  const sideBySide = arrangement(room, false);
  const stacked = arrangement(room, true);
  const isSmall = boardFrames[0].querySelectorAll(".cell").length <= MOST_CELLS_OF_A_SMALL_BOARD;

  let chosen = stacked.wholeScale > sideBySide.wholeScale && sideBySide.wholeScale < 1 ? stacked : sideBySide;
  let scale = Math.min(chosen.wholeScale, LARGEST_SCALE);
  if (scale < (isSmall ? SMALLEST_SCALE : SMALLEST_WHOLE_SCALE)) {
    const isStackedRoomier = Math.min(stacked.width, stacked.height) > Math.min(sideBySide.width, sideBySide.height);
    chosen = isStackedRoomier ? stacked : sideBySide;
    const neighbourhoodScale = Math.min(chosen.width, chosen.height) / NEIGHBOURHOOD;
    scale = Math.max(SMALLEST_SCALE, Math.min(SCROLLING_SCALE, neighbourhoodScale));
  }

  const [boards] = all(".boards");
  boards.classList.toggle("stacked", chosen.isStacked);
  boards.classList.toggle("shrunk", scale < SCROLLING_SCALE);
  for (const frame of boardFrames) {
    const board = boardIn(frame);
    const width = Math.floor(board.viewBox.baseVal.width * scale);
    const height = Math.floor(board.viewBox.baseVal.height * scale);
    Object.assign(board.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(frame.style, { maxWidth: `${chosen.width}px`, maxHeight: `${chosen.height}px` });
    frame.parentElement?.classList.toggle("partial", width > chosen.width || height > chosen.height);
    scrollToCurrent(frame, scale);
    followScrolling(frame);
  }
}

/**
 * How far to scroll along one axis, so that the span from `start` to `end` lies within the view.
 * @param {number} start
 * @param {number} end
 * @param {number} viewStart
 * @param {number} viewEnd
 */
function scrollDistance(start, end, viewStart, viewEnd) {
  if (end - start > viewEnd - viewStart) return (start + end - viewStart - viewEnd) / 2;
  return Math.min(0, start - viewStart) || Math.max(0, end - viewEnd);
}

/**
 * Scrolls a board, but never the page, to the current cell and the cells around it.
 * @param {HTMLElement} frame
 * @param {number} scale
 */
function scrollToCurrent(frame, scale) {
  const cell = frame.querySelector(".current")?.getBoundingClientRect();
  if (!cell) return;
  const { left, top } = frame.getBoundingClientRect();
  const reachX = cell.width * 1.3;
  const reachY = cell.height * 1.3;
  frame.scrollLeft += scrollDistance(cell.left - reachX, cell.right + reachX, left + AXIS * scale, left + frame.clientWidth);
  frame.scrollTop += scrollDistance(cell.top - reachY, cell.bottom + reachY, top + AXIS * scale, top + frame.clientHeight);
}

/**
 * Keeps a board's row and column numbers in view.
 * @param {HTMLElement} frame
 */
function followScrolling(frame) {
  const board = boardIn(frame);
  const unitsPerPixel = board.viewBox.baseVal.width / board.getBoundingClientRect().width;
  board.querySelector(".rows")?.setAttribute("transform", `translate(${frame.scrollLeft * unitsPerPixel} 0)`);
  board.querySelector(".cols")?.setAttribute("transform", `translate(0 ${frame.scrollTop * unitsPerPixel})`);
}

for (const frame of boardFrames) frame.addEventListener("scroll", () => followScrolling(frame));
