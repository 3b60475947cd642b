
// The pictures of tiles, which are put together from those in `sprites.svg`.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The side of a tile in the drawing's units. */
const SIDE = 32;

/** The number of shapes that mark things which belong together, such as a key and its door. */
const SHAPES = 6;

/**
 * For each sprite that carries a shape, the shape's x, y and size.
 * @type {Record<string, [number, number, number]>}
 */
const SHAPE_PLACES = {
  key: [3, 5, 15],
  door: [10.5, 12, 11],
  open: [1, 1, 9],
  lock: [5, 21, 7],
  gate: [10, 10, 12],
  lifted: [11.5, 11.5, 9],
  switch: [1, 1, 9],
  on: [1, 1, 9],
  coin: [11, 11, 10],
  gem: [1, 1, 9],
  portal: [10.5, 10.5, 11],
  landing: [11.5, 11.5, 9],
};

/**
 * @param {string} name
 * @param {Partial<Tile>} tile
 */
function sprite(name, { color, shape } = {}, degrees = 0) {
  const image = svg("use", { href: `#s-${name}`, transform: `rotate(${degrees} 16 16)` });
  const picture = svg("g", { color: color ?? "#8a93a6" }, image);
  if (typeof shape !== "number" || !SHAPE_PLACES[name]) return picture;
  const [x, y, size] = SHAPE_PLACES[name];
  picture.append(svg("use", { href: `#shape-${shape % SHAPES}`, transform: `translate(${x} ${y}) scale(${size / 12})` }));
  // Once the shapes run out, a number tells them apart.
  if (shape >= SHAPES) picture.append(svg("text", { class: "badge", x: 31, y: 9 }, String(1 + Math.floor(shape / SHAPES))));
  return picture;
}

/**
 * A sprite that points in the direction of a move.
 * @param {string} name
 * @param {string} move
 */
function pointing(name, move) {
  const [down, right] = MOVES[move];
  return sprite(name, {}, (Math.atan2(down, right) * 180) / Math.PI);
}

/**
 * A picture of the size of a letter, for a list or a button.
 * @param {SVGElement[]} layers
 */
function icon(...layers) {
  return svg("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" }, ...layers);
}

/** @param {Tile} tile */
function tilePicture(tile) {
  return tile.icon ? svg("text", { class: "icon", x: 16, y: 24 }, tile.icon) : sprite(tile.sprite, tile);
}

/** @param {Piece | undefined} piece */
function exitArrows(piece) {
  return (piece?.exits ?? []).filter((move) => move !== "W").map((move) => pointing("exit", move));
}

/**
 * The floor under a piece, if it is special.
 * @param {Piece | undefined} piece
 */
function floorLayers(piece) {
  const layers = [];
  if (piece?.carries) layers.push(piece.carries === "onward" ? sprite("ice") : pointing("belt", piece.carries));
  if (piece?.becomes?.cell === null) layers.push(sprite("cracks"));
  return layers;
}

/**
 * Whether a tile has a picture besides its floor and its arrows.
 * @param {Tile} tile
 */
function hasOwnPicture(tile) {
  return Boolean(tile.icon) || !["", "ice", "belt", "cracks"].includes(tile.sprite);
}

/**
 * A piece as the list of rules shows it. Gates are shown as they start, since two kinds differ only in that.
 * @param {Piece} piece
 * @param {Outlook} view
 */
function legendPicture(piece, view) {
  const { tile } = piece;
  const shown = tile.sprite === "gate" ? { ...tile, sprite: stateSprite(tile, view) } : tile;
  const own = hasOwnPicture(tile) ? [tilePicture(shown)] : [];
  return icon(...floorLayers(piece), ...own, ...exitArrows(piece));
}

/**
 * The sprite for the present state of a piece, such as a door that has been opened.
 * @param {Tile} tile
 * @param {Outlook} view
 */
function stateSprite({ sprite: name }, { gain, isShut, isUsed, isOn }) {
  if (name === "door" && isUsed && !isShut) return "open";
  if (name === "gate" && !isShut) return "lifted";
  if (name === "switch" && isOn) return "on";
  if (name === "spikes" && !gain) return "holes";
  return name;
}

/**
 * The pictures on a cell, from the bottom up.
 * @param {Outlook} view
 * @param {boolean} isGoal
 * @param {Tile | undefined} teleporter The one that leads to this cell, if any does.
 */
function cellLayers(view, isGoal, teleporter) {
  const { object, piece, gain, isShut, harms } = view;
  const tile = piece?.tile;
  const layers = floorLayers(piece);
  if (isGoal) {
    layers.push(sprite("flag"));
    if (tile && isShut) layers.push(sprite("lock", tile));
  } else if (tile?.icon) {
    const isResting = harms.length > 0 && !harms[0];
    layers.push(svg("g", { opacity: isResting ? 0.15 : 1 }, tilePicture(tile)));
  } else if (tile && hasOwnPicture(tile)) {
    layers.push(sprite(stateSprite(tile, view), tile));
  } else if (!tile && gain !== 0) {
    layers.push(sprite(gain === null ? "pit" : gain < 0 ? "trap" : "potion"));
  }

  const isOtherEnd = tile?.sprite === "portal" && tile.shape === teleporter?.shape;
  if (teleporter && !isOtherEnd) {
    // Beside anything else, the mark goes in a corner.
    const transform = layers.length > 0 ? "translate(-1 -1) scale(.6)" : "";
    layers.push(svg("g", { transform }, sprite("landing", teleporter)));
  }
  layers.push(...exitArrows(object), ...beatDots(harms));
  if (gain) layers.push(gainBadge(gain));
  return layers;
}

/**
 * A dot for each move to come. The dangerous ones differ in size as well as in colour.
 * @param {boolean[]} harms
 */
function beatDots(harms) {
  const spacing = Math.min(5.5, 30 / harms.length);
  return harms.map((isHarmful, ahead) =>
    svg("circle", {
      class: isHarmful ? "beat harmful" : "beat",
      cx: 16 + spacing * (ahead - (harms.length - 1) / 2),
      cy: 3.2,
      r: spacing * (isHarmful ? 0.42 : 0.18),
    }),
  );
}

/** @param {number} gain */
function gainBadge(gain) {
  const text = `${gain > 0 ? "+" : "−"}${Math.abs(gain)}`;
  const size = Math.min(11, 46 / text.length);
  return svg("text", { class: `badge ${gain > 0 ? "heal" : "harm"}`, x: 31, y: 30.5, "font-size": size }, text);
}
