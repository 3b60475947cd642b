// Runs a solution's function on each case. Arguments: its file, its name, its number of parameters.
// @ts-check
"use strict";
const fs = require("fs");
const { Worker, isMainThread, workerData } = require("worker_threads");

/** @param {string} text */
const say = (text) => fs.writeSync(1, `\n@@dungeon ${text.replaceAll("\n", "\t")}\n`);

/** @param {any} error @param {string} file */
function describe(error, file) {
  const lines = String(error?.stack ?? error).split("\n");
  return "!" + lines.filter((line) => !line.startsWith("    at ") || line.includes(file)).slice(0, 6).join("\n");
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

/** @param {string[]} arguments */
function serve([path, name, parameters]) {
  const file = require("path").basename(path);
  for (const method of Object.keys(console)) Object.assign(console, { [method]() {} });
  process.stdout.write = () => true;
  let solve;
  try {
    const code = fs.readFileSync(path, "utf8").replace(/^export (default )?/gm, "").replace(/^#!/, "//");
    const find = `;return typeof ${name} == "function" ? ${name}
      : Solution.${name} ? (...a) => Solution.${name}(...a) : (...a) => new Solution().${name}(...a)`;
    const module = { exports: {} };
    solve = require("vm").compileFunction(`${code}\n${find}`, ["require", "module", "exports"], { filename: file })(require, module, module.exports);
  } catch (error) {
    return say(describe(error, file));
  }
  say("ready");
  for (const line of lines()) {
    const [rows, cols, health, ...cells] = line.split(" ").map(Number);
    const grid = Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
    try {
      const answer = solve(...[grid, health].slice(0, Number(parameters)));
      say(typeof answer == "string" ? `the text '${answer}'` : String(answer).slice(0, 200));
    } catch (error) {
      say(describe(error, file));
    }
  }
}

// Only a worker can be given a stack for deep recursion.
if (isMainThread) new Worker(__filename, { workerData: process.argv.slice(2), stdout: true, resourceLimits: { stackSizeMb: 64 } });
else serve(workerData);
