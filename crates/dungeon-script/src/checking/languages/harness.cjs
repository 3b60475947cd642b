// Runs a solution's function on each case. Arguments: its file, folder, class, name and number of parameters.
// @ts-check
"use strict";

const fs = require("fs");
const path = require("path");
const { Worker, isMainThread, workerData } = require("worker_threads");

/** @type {string[]} */
const [PATH, FOLDER, CLASS, NAME, PARAMETERS] = isMainThread ? process.argv.slice(2) : workerData;
const FILE = path.basename(PATH);
/** LeetCode's libraries, with the names that each gives. */
const LIBRARIES = {
  lodash: ["_"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/heap": ["Heap", "MinHeap", "MaxHeap"],
};
const GLOBAL = path.join(path.dirname(process.execPath), "..", "lib");
/** Where a package may be installed: beside the file, here, or for everyone. */
const PLACES = [FOLDER, process.cwd(), GLOBAL, "/usr/local/lib"].map((folder) => require("module").createRequire(path.join(folder, FILE)));

/** A pipe may be full for a moment. @param {string} text */
function write(text) {
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(fs.writeSync(1, rest));
    } catch (error) {
      if (/** @type {any} */ (error).code !== "EAGAIN") throw error;
    }
  }
}

/** @param {string} text */
const say = (text) => write(`\n@@dungeon ${text.replace(/\n/g, "\t")}\n`);

/** @param {any} error */
function describe(error) {
  const lines = String(error?.stack ?? error).split("\n");
  const unknown = /^ReferenceError: (\w+) is not defined/.exec(String(error))?.[1] ?? "";
  const lacked = Object.entries(LIBRARIES).find(([, names]) => names.includes(unknown))?.[0];
  if (lacked) return `!Cannot find module '${lacked}'`;
  return "!" + lines.filter((line) => !line.startsWith("    at ") || line.includes(FILE)).slice(0, 6).join("\n");
}

/** @param {string} name */
function installed(name) {
  return PLACES.find((place) => {
    try {
      return place.resolve(name);
    } catch {
      return false;
    }
  });
}

/** @param {string} code */
function giveLibraries(code) {
  for (const [library, names] of Object.entries(LIBRARIES)) {
    for (const name of names.filter((name) => new RegExp(`\\b${name}\\b`).test(code))) {
      const exported = installed(library)?.(library);
      if (exported) Object.assign(globalThis, { [name]: name === "_" ? exported : exported[name] });
    }
  }
}

/** A module is run where it lies, so what it imports is linked beside it. @param {string} code */
async function runAsModule(code) {
  const folder = path.dirname(PATH);
  for (const [, name] of code.matchAll(/(?:from|import)\s*["'](\.\/[^/"']+|(?:@[^/"']+\/)?[^./"'][^/"']*)/g)) {
    const isOwn = name.startsWith(".");
    const places = isOwn ? [FOLDER] : PLACES.flatMap((place) => place.resolve.paths(name) ?? []);
    const found = places.map((place) => path.join(place, name)).find(fs.existsSync);
    const link = path.join(folder, isOwn ? "" : "node_modules", name);
    if (found && !fs.existsSync(link)) {
      fs.mkdirSync(path.dirname(link), { recursive: true });
      fs.symlinkSync(found, link, "junction");
    }
  }
  fs.writeFileSync(path.join(folder, "package.json"), '{"type": "module"}');
  fs.writeFileSync(PATH, code.startsWith(OPENING) ? code : OPENING + code);
  await import(require("url").pathToFileURL(PATH).href).catch((error) => {
    // A module's syntax error has no place, unless node itself reports it.
    const placed = error instanceof SyntaxError && require("child_process").spawnSync(process.execPath, ["--check", PATH]).stderr.toString();
    throw placed ? placed.replace(OPENING, "").replace(/\nNode\.js v.*/, "") : error;
  });
}

/** It hands over a way to the function before any test of the solution's own can fail, and moves no line. */
const OPENING = `globalThis.dungeonFind = () => ${
  CLASS === "-" ? NAME : `${CLASS}.${NAME} ? (...a) => ${CLASS}.${NAME}(...a) : (...a) => new ${CLASS}().${NAME}(...a)`
};`;

/** @param {string} code */
async function run(code) {
  let script;
  try {
    const strict = /^\s*["']use strict["']/.test(code) ? '"use strict";' : "";
    const plain = code.replace(/^export (default )?(?!\{)/gm, "");
    script = require("vm").compileFunction(strict + OPENING + plain, ["require", "module", "exports", "__dirname"], { filename: FILE });
  } catch (error) {
    if (/^\s*(import|export)\b|\bimport\.meta\b|\bawait\b/m.test(code)) return runAsModule(code);
    throw error;
  }
  const module = { exports: {} };
  script((/** @type {string} */ name) => (installed(name) ?? require)(name), module, module.exports, FOLDER);
}

/** @returns {Generator<string>} */
function* lines() {
  const chunk = Buffer.alloc(1 << 16);
  for (let text = "", length; (length = fs.readSync(0, chunk)) > 0; ) {
    const whole = (text + chunk.toString("latin1", 0, length)).split("\n");
    text = whole.pop() ?? "";
    yield* whole;
  }
}

/** Standard input carries the cases, so a solution that reads it must find it empty. */
function hideInput() {
  const read = fs.readFileSync;
  const readOthers = (/** @type {any} */ file, /** @type {any} */ options) =>
    file === 0 || file === "/dev/stdin" ? (options ? "" : Buffer.alloc(0)) : read(file, options);
  Object.assign(fs, { readFileSync: readOthers });
  require("module").syncBuiltinESMExports();
}

async function serve() {
  hideInput();
  const isVerbose = "DUNGEON_VERBOSE" in process.env;
  const print = (/** @type {any[]} */ ...values) => isVerbose && write(require("util").format(...values) + "\n");
  for (const method of Object.keys(console)) Object.assign(console, { [method]: method === "assert" ? () => {} : print });
  process.stdout.write = process.stderr.write = (text) => (isVerbose && write(String(text))) || true;
  const code = fs.readFileSync(PATH, "utf8").replace(/^#!/, "//");
  giveLibraries(code);
  const fault = await run(code).then(() => "", describe);
  let solve;
  try {
    solve = /** @type {any} */ (globalThis).dungeonFind();
    if (typeof solve !== "function" || /Cannot find (module|package)/.test(fault)) throw new Error(`${NAME} is no function`);
  } catch (error) {
    return say(fault || describe(error));
  }
  if (fault) say(`~code outside the function failed, and was skipped: ${FILE}: ${fault.slice(1).split("\n")[0]}`);
  say("ready");
  for (const line of lines()) {
    const [rows, cols, health, ...cells] = line.split(" ").map((word) => (word === "#" ? word : Number(word)));
    const grid = Array.from({ length: +rows }, (_, row) => cells.slice(row * +cols, (row + 1) * +cols));
    try {
      const answer = solve(...[grid, health].slice(0, Number(PARAMETERS)));
      say(typeof answer == "string" ? `the text '${answer}'` : String(answer).slice(0, 200));
    } catch (error) {
      say(describe(error));
    }
  }
}

// Only a worker can be given a stack for deep recursion. Its memory is watched from outside.
const resourceLimits = { stackSizeMb: 64, maxOldGenerationSizeMb: 2048 };
if (isMainThread) new Worker(__filename, { workerData: process.argv.slice(2), stdout: true, resourceLimits });
else serve();
