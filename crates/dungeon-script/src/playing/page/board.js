
// The board on the screen: its tiles, the knight, and the camera that follows him.

/** The least and the greatest side at which a tile is shown, in pixels. */
const SMALLEST_TILE = 30;
const LARGEST_TILE = 76;

/**
 * How far to shift the board along one axis, so that it is centred or else has `focus` in view.
 * @param {number} room
 * @param {number} size
 * @param {number} focus
 */
function cameraShift(room, size, focus) {
  if (size <= room) return (room - size) / 2;
  return Math.max(room - size - 4, Math.min(4, room / 2 - focus));
}

class Board {
  /** @param {Rules} rules */
  constructor(rules) {
    const { cols, cells, objects, goals } = rules.level;
    this.rules = rules;
    this.width = cols * SIDE;
    this.height = (cells.length / cols) * SIDE;
    this.camera = { x: 0, y: 0, scale: 1 };
    /** The tile of the teleporter that leads to each cell. */
    this.teleporters = new Map(objects.map((piece) => [piece.to, piece.tile]));
    /**
     * The element of each cell that has been drawn, with a key for what it shows.
     * @type {Map<number, {key: string, element: SVGElement}>}
     */
    this.drawn = new Map();
    /** The cells that may need drawing again, whatever the next state is. */
    this.stale = new Set(cells.keys());

    const walls = cells.map((cell, at) => (cell === null ? `M${this.corner(at).join(" ")}h32v32h-32z` : ""));
    byId("ground").replaceChildren(
      svg("rect", { class: "rim", width: this.width, height: this.height, rx: 1 }),
      svg("rect", { width: this.width, height: this.height, fill: "url(#flags)" }),
      svg("path", { d: walls.join(""), fill: "url(#bricks)" }),
    );
    byId("tiles").replaceChildren();
    const halos = goals.map((goal) => this.centre(goal)).map(([cx, cy]) => svg("circle", { class: "halo", cx, cy }));
    byId("halos").replaceChildren(...halos);
  }

  /** @param {number} at */
  corner(at) {
    const { cols } = this.rules.level;
    return [(at % cols) * SIDE, Math.floor(at / cols) * SIDE];
  }

  /** @param {number} at */
  centre(at, scale = 1) {
    return this.corner(at).map((edge) => (edge + SIDE / 2) * scale);
  }

  /**
   * Draws the cells that look different in this state.
   * @param {Knight} knight
   */
  paint(knight) {
    const changeable = new Set([...this.rules.objects.keys(), ...knight.used]);
    for (const at of new Set([...this.stale, ...changeable])) {
      if (this.rules.level.cells[at] !== null) this.paintCell(at, outlook(this.rules, knight, at));
    }
    this.stale = changeable;
  }

  /**
   * @param {number} at
   * @param {Outlook} view
   */
  paintCell(at, view) {
    const key = [!view.piece, view.gain, view.isShut, view.isUsed, view.isOn, view.harms].join();
    const old = this.drawn.get(at);
    if (old?.key === key) return;
    const layers = cellLayers(view, this.rules.goals.has(at), this.teleporters.get(at));
    if (!old && layers.length === 0) return;
    const transform = `translate(${this.corner(at).join(" ")})`;
    const element = old?.element ?? byId("tiles").appendChild(svg("g", { transform }));
    element.replaceChildren(...layers);
    this.drawn.set(at, { key, element });
  }

  /**
   * Puts the knight or his grave on its cell. Returns the length of the animation in milliseconds.
   * @param {Knight} knight
   * @param {number} [from] The cell that he has just left, if his move is to be animated.
   */
  placeKnight(knight, from) {
    const hero = byId("hero");
    const isAlive = this.rules.isAlive(knight);
    // He would hide the arrows of a one-way tile, so they are drawn again over him.
    const arrows = isAlive ? exitArrows(this.rules.objects.get(knight.at)) : [];
    hero.replaceChildren(svg("circle", { class: "halo", cx: 16, cy: 16 }), sprite(isAlive ? "knight" : "grave"), ...arrows);
    hero.style.transform = this.keyframe(knight.at).transform;
    for (const animation of hero.getAnimations()) animation.cancel();
    if (from === undefined || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;

    const keyframes = [this.keyframe(from)];
    let previous = from;
    for (const { at, way } of knight.visits) {
      if (way === "teleported") keyframes.push(this.keyframe(previous, 0), this.keyframe(at, 0));
      keyframes.push(this.keyframe(at));
      previous = at;
    }
    const duration = Math.min(90 * (keyframes.length - 1), 1200);
    hero.animate(keyframes, { duration });
    return duration;
  }

  /** @param {number} at */
  keyframe(at, opacity = 1) {
    const [x, y] = this.corner(at);
    return { transform: `translate(${x}px, ${y}px)`, opacity };
  }

  /**
   * Sizes the tiles to the frame, and follows the knight where they do not fit. Returns whether the
   * board is too large to be both whole and legible.
   * @param {Knight} knight
   * @param {boolean} showsWhole
   */
  aimCamera(knight, showsWhole) {
    const { clientWidth, clientHeight } = byId("frame");
    const wholeScale = Math.min((clientWidth - 8) / this.width, (clientHeight - 8) / this.height, LARGEST_TILE / SIDE);
    const scale = showsWhole ? wholeScale : Math.max(wholeScale, SMALLEST_TILE / SIDE);
    const [knightX, knightY] = this.centre(knight.at, scale);
    const x = cameraShift(clientWidth, this.width * scale, knightX);
    const y = cameraShift(clientHeight, this.height * scale, knightY);
    this.camera = { x, y, scale };
    byId("camera").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;

    // On a map that is too small to read, rings pick out the knight and the goals.
    const radius = scale * SIDE < 20 ? 13 / scale : 0;
    for (const halo of document.querySelectorAll(".halo")) halo.setAttribute("r", String(radius));
    this.pointToGoal(knight);
    return wholeScale < SMALLEST_TILE / SIDE;
  }

  /**
   * If no goal is in view, shows an arrow at the edge of the frame towards the nearest one.
   * @param {Knight} knight
   */
  pointToGoal(knight) {
    const { clientWidth, clientHeight } = byId("frame");
    const own = this.onScreen(knight.at);
    const goals = this.rules.level.goals.map((goal) => this.onScreen(goal));
    const isInView = goals.some(({ x, y }) => x > 0 && x < clientWidth && y > 0 && y < clientHeight);
    byId("pointer").style.display = isInView ? "none" : "";

    goals.sort((a, b) => Math.hypot(a.x - own.x, a.y - own.y) - Math.hypot(b.x - own.x, b.y - own.y));
    const [nearest] = goals;
    const x = Math.max(20, Math.min(clientWidth - 20, nearest.x));
    const y = Math.max(20, Math.min(clientHeight - 20, nearest.y));
    const angle = Math.atan2(nearest.y - own.y, nearest.x - own.x);
    byId("pointer").style.transform = `translate(${x}px, ${y}px) rotate(${angle}rad)`;
  }

  /**
   * Where the centre of a cell is in the frame.
   * @param {number} at
   */
  onScreen(at) {
    const [x, y] = this.centre(at, this.camera.scale);
    return { x: x + this.camera.x, y: y + this.camera.y };
  }

  /**
   * The cell under a point of the screen, or null.
   * @param {number} clientX
   * @param {number} clientY
   */
  cellAt(clientX, clientY) {
    const { left, top } = byId("frame").getBoundingClientRect();
    const x = (clientX - left - this.camera.x) / this.camera.scale;
    const y = (clientY - top - this.camera.y) / this.camera.scale;
    if (x < 0 || x >= this.width || y < 0 || y >= this.height) return null;
    return Math.floor(y / SIDE) * this.rules.level.cols + Math.floor(x / SIDE);
  }
}
