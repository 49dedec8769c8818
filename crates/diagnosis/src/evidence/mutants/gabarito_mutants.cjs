// Runs a JavaScript program as many of its mutants, one after another in this process. batch.rs has the protocol.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { Readable } = require("node:stream");
const { pathToFileURL } = require("node:url");
const { format } = require("node:util");

const CRASHED = 98;
const OUT_OF_STEPS = 99;
// Enough turns of the event loop for the input's last line, and then its end, to be handled.
const TURNS = 3;
const { readFileSync, writeSync } = fs;
const entry = path.join(__dirname, readFileSync(path.join(__dirname, "gabarito.entry"), "utf8"));
const isModule = readFileSync(path.join(__dirname, "package.json"), "utf8").includes('"module"');
const jobs = readFileSync(0);
const chosen = new Uint8Array(4096);

/** The run that is under way. `code` is set once it has ended. */
let run = { input: Buffer.alloc(0), printed: "", steps: 0, maxSteps: 0, code: /** @type {number | null} */ (null) };

/** @param {number} code @returns {never} */
function end(code) {
  run.code ??= code;
  throw new Error("ended");
}

function gabaritoStep() {
  if (run.code !== null || ++run.steps > run.maxSteps) end(OUT_OF_STEPS);
}

/** @param {string | Uint8Array} text */
function print(text) {
  if (run.code === null) run.printed += Buffer.from(text).toString();
  return true;
}

/** @param {fs.PathOrFileDescriptor} file @param {BufferEncoding | {encoding?: BufferEncoding}} [options] */
function readInput(file, options) {
  if (file !== 0 && file !== "/dev/stdin") return readFileSync(file, options);
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? run.input.toString(encoding) : run.input;
}

function replaceStreams() {
  Object.assign(globalThis, { gabaritoStep, gabaritoChosen: chosen });
  Object.assign(fs, { readFileSync: readInput });
  require("node:module").syncBuiltinESMExports();
  process.stdout.write = print;
  console.log = (...values) => void print(format(...values) + "\n");
  process.exit = (code) => end(Number(code ?? 0));
  process.on("uncaughtException", () => (run.code ??= CRASHED));
}

/** @param {number} number Makes a module be loaded anew. */
async function runProgram(number) {
  /** @type {Readable | undefined} */
  let stdin;
  const get = () => (stdin ??= Object.assign(Readable.from([run.input], { objectMode: false }), { fd: 0 }));
  Object.defineProperty(process, "stdin", { get, configurable: true });
  try {
    if (isModule) await import(`${pathToFileURL(entry).href}?${number}`);
    else require(entry);
  } catch {
    run.code ??= CRASHED;
  }
  for (let turn = 0; turn < TURNS; turn++) await new Promise(setImmediate);
  stdin?.destroy();
  run.code ??= 0;
}

/** @param {Set<string>} usualGlobals */
function forgetProgram(usualGlobals) {
  for (const name of Object.keys(require.cache)) if (name !== __filename) delete require.cache[name];
  for (const name of Object.keys(globalThis)) if (!usualGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
}

async function serve() {
  replaceStreams();
  const usualGlobals = new Set(Object.keys(globalThis));
  for (let at = 0; at < jobs.length; ) {
    const start = jobs.indexOf("\n", at) + 1;
    const [length, maxSteps, maxBytes, ...numbers] = jobs.toString("utf8", at, start).trim().split(" ").map(Number);
    at = start + length;
    run = { input: jobs.subarray(start, at), printed: "", steps: 0, maxSteps, code: null };
    chosen.fill(0);
    for (const number of numbers) chosen[number] = 1;
    await runProgram(at);
    forgetProgram(usualGlobals);
    if (Buffer.byteLength(run.printed) > maxBytes) Object.assign(run, { printed: "", code: CRASHED });
    writeSync(1, `${run.code} ${run.steps} ${Buffer.byteLength(run.printed)}\n${run.printed}`);
  }
}

void serve();
