// Records a run of a JavaScript program. records.rs describes the records, and settings.rs the settings.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { inspect } = require("node:util");

const MAX_RECORDS = 50000;
const STEPS_PER_PRINT = 200;
const [maxSteps, watchedByte] = [process.env.GABARITO_STEPS, process.env.GABARITO_BYTE].map(Number);
/** @type {string[]} */
const records = [];
/** @type {{count: number, latest: number}[]} */
const sites = [];
let [steps, printed, current, ending] = [0, 0, -1, "ended"];

/** @param {number} site */
function gabaritoStep(site) {
  current = site;
  if (++steps > maxSteps) {
    ending = "out-of-steps";
    process.exit(99);
  }
  sites[site] ??= { count: 0, latest: 0 };
  sites[site].count++;
  if (printed <= watchedByte) sites[site].latest = steps;
}

/** @template T @param {number} site @param {T} value */
function gabaritoValue(site, value) {
  if (records.length < MAX_RECORDS) {
    const text = inspect(value, { breakLength: Infinity, compact: true, customInspect: false, maxArrayLength: 20 });
    records.push(`value ${site} ${printed} ${text.slice(0, 80).replaceAll("\n", " ")}`);
  }
  return value;
}

const write = process.stdout.write.bind(process.stdout);

/** @param {string | Uint8Array} text */
function recordedWrite(text) {
  const frames = (new Error("").stack ?? "").split("\n").filter((frame) => frame.includes(__dirname) && !frame.includes(__filename));
  const [, file, line] = /^(.*):(\d+):\d+/.exec(frames[0]?.split(__dirname + path.sep)[1] ?? "") ?? [];
  const start = printed;
  printed += Buffer.byteLength(text);
  steps += STEPS_PER_PRINT;
  if (file && records.length < MAX_RECORDS) records.push(`print ${line}@${file.replaceAll(" ", "?")} ${start} ${printed}`);
  return write(text);
}

Object.assign(globalThis, { gabaritoStep, gabaritoValue });
process.stdout.write = recordedWrite;
process.on("exit", () => {
  const counts = sites.flatMap(({ count, latest }, site) => `count ${site} ${count} ${latest}`);
  fs.writeFileSync("gabarito.trace", [...records, ...counts, `${ending} ${current} ${steps} -1`].join("\n"));
});
const entry = path.join(__dirname, fs.readFileSync(path.join(__dirname, "gabarito.entry"), "utf8"));
void import(require("node:url").pathToFileURL(entry).href);
