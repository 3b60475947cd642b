
// The board: what each tile looks like, and the view of it.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return /** @type {SVGElement} */ (element);
}

/** The side of a tile in the drawing, and the least and the most that it is shown at, in pixels. */
const [SIDE, LEAST, MOST] = [32, 30, 76];
const SHAPES = 6;
/** Where each picture has room for its shape, and how large. @type {Record<string, [number, number, number]>} */
const MARKS = {
  key: [3, 5, 15], door: [10.5, 12, 11], open: [1, 1, 9], lock: [5, 21, 7], gate: [10, 10, 12], lifted: [11.5, 11.5, 9], switch: [1, 1, 9],
  on: [1, 1, 9], coin: [11, 11, 10], gem: [1, 1, 9], portal: [10.5, 10.5, 11], landing: [11.5, 11.5, 9],
};

/** @param {string} name @param {Partial<Tile>} tile */
function sprite(name, { color, shape } = {}, degrees = 0) {
  const picture = svg("g", { color: color ?? "#8a93a6" }, svg("use", { href: `#s-${name}`, transform: `rotate(${degrees} 16 16)` }));
  if (typeof shape !== "number" || !MARKS[name]) return picture;
  const [x, y, size] = MARKS[name];
  picture.append(svg("use", { href: `#shape-${shape % SHAPES}`, transform: `translate(${x} ${y}) scale(${size / 12})` }));
  // Past the shapes that there are, a number tells them apart.
  if (shape >= SHAPES) picture.append(svg("text", { class: "badge", x: 31, y: 9 }, String(1 + Math.floor(shape / SHAPES))));
  return picture;
}

/** @param {string} move */
const degreesOf = (move) => (Math.atan2(MOVES[move][0], MOVES[move][1]) * 180) / Math.PI;
/** @param {Tile} tile */
const drawn = (tile) => (tile.icon ? svg("text", { class: "icon", x: 16, y: 24 }, tile.icon) : sprite(tile.sprite || "exit", tile));

class Board {
  /** @param {Rules} rules */
  constructor(rules) {
    const { cols, cells, objects, goals } = rules.level;
    [this.rules, this.width, this.height] = [rules, cols * SIDE, (cells.length / cols) * SIDE];
    /** The teleporter that leads to each cell. */
    this.landings = new Map(objects.flatMap((thing) => (thing.to === null ? [] : [[thing.to, thing.tile]])));
    /** @type {Map<number, {key: string, element: SVGElement}>} */
    this.tiles = new Map();
    /** The cells that may not look as they did at first. */
    this.touched = new Set(cells.keys());
    this.view = { x: 0, y: 0, scale: 1 };
    const walls = cells.map((cell, at) => (cell === null ? `M${this.corner(at).join(" ")}h32v32h-32z` : "")).join("");
    byId("ground").replaceChildren(
      svg("rect", { class: "rim", width: this.width, height: this.height, rx: 1 }),
      svg("rect", { width: this.width, height: this.height, fill: "url(#flags)" }),
      svg("path", { d: walls, fill: "url(#bricks)" }),
    );
    byId("tiles").replaceChildren();
    byId("halos").replaceChildren(...goals.map((goal) => svg("circle", { class: "halo", cx: this.corner(goal)[0] + 16, cy: this.corner(goal)[1] + 16 })));
  }

  /** @param {number} at */
  corner(at) {
    return [(at % this.rules.level.cols) * SIDE, Math.floor(at / this.rules.level.cols) * SIDE];
  }

  /** How a cell stands for his next move. @param {Knight} knight @param {number} at */
  look(knight, at) {
    const { rules } = this;
    const by = rules.level.moves.find((move) => rules.beside(knight.at, move) === at) ?? null;
    const [object, isUsed, gain] = [rules.objects.get(at), knight.used.has(at), rules.gain(knight, at, by, knight.moves + 1)];
    const lasts = object && (object.needs.length || object.when.length || object.to !== null || object.toggles || object.carries);
    const isOnce = object && (object.gives.length || object.takes.length || object.tile.sprite === "potion");
    const thing = isUsed && (object?.becomes || (isOnce && !lasts)) ? undefined : object;
    const isShut = gain === null || (!!thing && lacked(knight, [...thing.needs, ...(isUsed ? [] : thing.takes)]).length > 0);
    const period = thing?.when.some((one) => one.beats) && rules.level.period <= 8 ? rules.level.period : 0;
    const harms = Array.from({ length: period }, (_, ahead) => (rules.gain(knight, at, null, knight.moves + 1 + ahead) ?? -1) < 0);
    return { object, thing, gain, isShut, isUsed, harms, isOn: knight.items.has(thing?.toggles ?? "") };
  }

  /** @param {Knight} knight @param {number} at */
  describe(knight, at) {
    const { object, thing, gain } = this.look(knight, at);
    const number = gain ? `${gain > 0 ? "heals" : "hurts"} ${Math.abs(gain)}` : "";
    const isGoal = this.rules.goals.has(at);
    const plain = gain === null ? "wall" : gain < 0 ? "trap" : gain > 0 ? "potion" : this.landings.has(at) ? "end of a teleporter" : "floor";
    const about = thing ? [thing.when.length ? "" : number, thing.tile.about] : [number, object?.exits ? "is one-way" : ""];
    return [isGoal ? "goal" : (thing?.tile.name ?? plain), about.filter(Boolean).join("; ")].filter(Boolean).join(": ");
  }

  /** @param {number} at @param {ReturnType<Board["look"]>} look */
  layers(at, { object, thing, gain, isShut, isUsed, harms, isOn }) {
    const [tile, landing, layers] = [thing?.tile, this.landings.get(at), /** @type {SVGElement[]} */ ([])];
    if (thing?.carries) layers.push(thing.carries === "onward" ? sprite("ice") : sprite("belt", {}, degreesOf(thing.carries)));
    if (thing?.becomes?.cell === null) layers.push(sprite("cracks"));
    
    if (this.rules.goals.has(at)) {
      layers.push(sprite("flag"), ...(tile && isShut ? [sprite("lock", tile)] : []));
    } else if (tile?.icon) {
      layers.push(svg("g", { opacity: harms.length && !harms[0] ? 0.15 : 1 }, drawn(tile)));
    } else if (tile?.sprite && !["ice", "belt", "cracks"].includes(tile.sprite)) {
      /** @type {Record<string, string | false>} */
      const states = { door: isUsed && !isShut && "open", gate: !isShut && "lifted", switch: isOn && "on", spikes: !gain && "holes" };
      layers.push(sprite(states[tile.sprite] || tile.sprite, tile));
    } else if (!tile && gain !== 0) {
      layers.push(sprite(gain === null ? "pit" : gain < 0 ? "trap" : "potion"));
    }
        // Beside anything else, the mark goes in a corner.
    const isCrowded = layers.length > 0;
    if (landing && !(tile?.sprite === "portal" && tile.shape === landing.shape)) {
      layers.push(svg("g", { transform: isCrowded ? "translate(-1 -1) scale(.6)" : "" }, sprite("landing", landing)));
    }
    object?.exits?.forEach((move) => layers.push(sprite("exit", {}, degreesOf(move))));
    const dot = (/** @type {boolean} */ harm, /** @type {number} */ ahead) =>
      svg("circle", { class: harm ? "beat harm" : "beat", cx: 16 + 3.8 * (ahead - (harms.length - 1) / 2), cy: 3, r: 1.5 });
    const text = gain ? `${gain > 0 ? "+" : "−"}${Math.abs(gain)}` : "";
    const badge = { class: `badge ${(gain ?? 0) > 0 ? "heal" : "harm"}`, x: 31, y: 30.5, "font-size": Math.min(11, 46 / text.length) };
    return [...layers, ...harms.map(dot), ...(text ? [svg("text", badge, text)] : [])];
  }

  /** @param {Knight} knight */
  paint(knight) {
    const changing = new Set([...this.rules.objects.keys(), ...knight.used]);
    for (const at of new Set([...this.touched, ...changing])) {
      const [look, old] = [this.look(knight, at), this.tiles.get(at)];
      const key = [!look.thing, look.gain, look.isShut, look.isUsed, look.isOn, look.harms].join();
      const layers = this.rules.level.cells[at] === null || old?.key === key ? null : this.layers(at, look);
      if (!layers || (!old && layers.length === 0)) continue;
      const element = old?.element ?? byId("tiles").appendChild(svg("g", { transform: `translate(${this.corner(at).join(" ")})` }));
      element.replaceChildren(...layers);
      this.tiles.set(at, { key, element });
    }
    this.touched = changing;
  }

  /** Puts the knight where he is, by way of his last move if he has just made it `from` a cell. @param {Knight} knight @param {number} [from] */
  place(knight, from) {
    const fatal = knight.entries.findIndex((entry) => !entry.isAlive);
    const [hero, entries] = [byId("hero"), fatal < 0 ? knight.entries : knight.entries.slice(0, fatal + 1)];
    const on = (/** @type {number} */ at) => ({ transform: `translate(${this.corner(at).join("px, ")}px)`, opacity: 1 });
    hero.replaceChildren(svg("circle", { class: "halo", cx: 16, cy: 16 }), sprite(fatal < 0 ? "knight" : "grave"));
    hero.style.transform = on(entries[entries.length - 1].at).transform;
    hero.getAnimations().forEach((animation) => animation.cancel());
    if (from === undefined || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
    const jump = (/** @type {Entry} */ { at, way }, /** @type {number} */ index) =>
      way === "teleported" ? [{ ...on(entries[index - 1].at), opacity: 0 }, { ...on(at), opacity: 0 }, on(at)] : [on(at)];
    const frames = [on(from), ...entries.flatMap(jump)];
    const duration = Math.min(90 * (frames.length - 1), 1200);
    hero.animate(frames, { duration });
    return duration;
  }

  /** Sizes the tiles to the frame. Where they do not fit it follows the knight, and points to the nearest goal. @param {Knight} knight @param {boolean} isWhole */
  fit(knight, isWhole) {
    const { clientWidth: wide, clientHeight: high } = byId("frame");
    const fitting = Math.min((wide - 8) / this.width, (high - 8) / this.height, MOST / SIDE);
    const scale = isWhole ? fitting : Math.max(fitting, LEAST / SIDE);
    const centre = (/** @type {number} */ at) => this.corner(at).map((edge) => (edge + SIDE / 2) * scale);
    const shift = (/** @type {number} */ room, /** @type {number} */ size, /** @type {number} */ place) =>
      size <= room ? (room - size) / 2 : Math.max(room - size - 4, Math.min(4, room / 2 - place));
    const [ownX, ownY] = centre(knight.at);
    const [x, y] = [shift(wide, this.width * scale, ownX), shift(high, this.height * scale, ownY)];
    this.view = { x, y, scale };
    byId("camera").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    // On a map too small to read, rings pick out the knight and the goal.
    document.querySelectorAll(".halo").forEach((halo) => halo.setAttribute("r", String(scale * SIDE < 20 ? 13 / scale : 0)));

    const goals = this.rules.level.goals.map(centre);
    const away = (/** @type {number[]} */ [goalX, goalY]) => Math.hypot(goalX - ownX, goalY - ownY);
    const [goalX, goalY] = goals.reduce((near, goal) => (away(goal) < away(near) ? goal : near));
    const inside = (/** @type {number} */ place, /** @type {number} */ room) => Math.max(20, Math.min(room - 20, place));
    const [tipX, tipY] = [inside(goalX + x, wide), inside(goalY + y, high)];
    const isSeen = goals.some(([goalX, goalY]) => goalX + x > 0 && goalX + x < wide && goalY + y > 0 && goalY + y < high);
    byId("pointer").style.display = isSeen ? "none" : "";
    byId("pointer").style.transform = `translate(${tipX}px, ${tipY}px) rotate(${Math.atan2(goalY - ownY, goalX - ownX)}rad)`;
    return scale > fitting || (isWhole && fitting < LEAST / SIDE);
  }

  /** The cell under a point of the screen. @param {number} clientX @param {number} clientY */
  cellAt(clientX, clientY) {
    const [{ left, top }, { x, y, scale }] = [byId("frame").getBoundingClientRect(), this.view];
    const [across, down] = [(clientX - left - x) / scale, (clientY - top - y) / scale];
    const isOn = across >= 0 && across < this.width && down >= 0 && down < this.height;
    return isOn ? Math.floor(down / SIDE) * this.rules.level.cols + Math.floor(across / SIDE) : null;
  }
}
