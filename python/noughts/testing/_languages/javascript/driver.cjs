// Calls a JavaScript solution. remote.py describes what it reads and writes.
"use strict";
const fs = require("fs");
const util = require("util");
const { fileURLToPath, pathToFileURL } = require("url");
const { module: modulePath, method, types, example, asksArity } = JSON.parse(fs.readFileSync("task.json"));

const [NEW, CALL, COUNT, ALLOCATE, TIME, PREPARE, WEIGH, INSPECT] = Array(8).keys();
const SHORTEST_LINE = 12;
const NEWER_METHODS = /\.(to(?:Sorted|Reversed|Spliced)|with|findLast\w*|groupBy|union|intersection|difference|is\w+(?:Of|From)) is not a function/;
const TypedArray = Object.getPrototypeOf(Int8Array);
const TYPED_ARRAYS = Object.getOwnPropertyNames(globalThis).filter((name) => /(Int|Uint|Float)\d+\w*Array$/.test(name));
const [cpuSeconds, waitSeconds, megabytes] = process.argv.slice(2).map(Number);
const { readSync, readFileSync, writeSync } = fs;
const now = process.hrtime.bigint;
const exit = process.reallyExit.bind(process);
const mostKilobytes = process.resourceUsage().maxRSS + megabytes * 1024;
const residentKilobytes = () => process.memoryUsage().rss / 1024;
const ceiling = residentKilobytes() + megabytes * 1024;

let results = [];
let [callNumber, ticks, steps, items] = [0, 0, 0, 0];
let watched = { callNumber: -1 };
let lastHeard = Date.now();

// A pipe may be full or empty for a moment, which Node.js reports as an error.
function patiently(action) {
  for (;;) {
    try {
      return action();
    } catch (error) {
      if (error.code !== "EAGAIN") exit(0);
    }
  }
}

function say(reply) {
  let data = Buffer.from(JSON.stringify(reply) + "\n");
  while (data.length) data = data.subarray(patiently(() => writeSync(1, data)));
  lastHeard = Date.now();
}

// For each file that is still loading, the line of the statement that it is on.
const loading = new Map();
globalThis.__at = (file, line) => void loading.set(file, line);
globalThis.__loaded = (file) => void loading.delete(file);
let offered;
globalThis.__offer = (solution) => void (offered = solution);

function placesIn(error) {
  if (loading.size) return [[...[...loading].pop(), ""]];
  const lines = String(error?.stack ?? "").split("\n");
  const frames = lines.map((line) => /^\s+at (?:(.*?) \()?(.*?):(\d+):\d+\)?$/.exec(line));
  const name = (text = "") => text.replace(/ \[as .*/, "").split(".").pop().replace(/^<.*/, "");
  const path = (file) => (file.startsWith("file:") ? fileURLToPath(file) : file);
  const places = frames.filter(Boolean).map((at) => [path(at[2]), Number(at[3]), name(at[1])]);
  const header = error instanceof SyntaxError && /^(.*):(\d+)$/.exec(lines[0]);
  return header ? [[path(header[1]), Number(header[2]), ""]] : places.reverse();
}

function end(why) {
  say({ results, ...why, places: placesIn(new Error()), ends: true });
  exit(1);
}

function sayError(error) {
  let text = error instanceof Error ? `${error.name}: ${error.message}` : `throws ${util.inspect(error)}`;
  text = text.split("\nRequire stack:")[0];
  if (text.includes("Maximum call stack")) text += ": endless recursion?";
  const why = text.includes("allocation failed") ? { stop: "memory" } : { error: text };
  if (/MODULE_NOT_FOUND/.test(error?.code)) why.missing = /'(.*?)'/.exec(text)?.[1] ?? "a module";
  if (error?.code === "ERR_REQUIRE_ESM") why.missing = "Node.js 22.12";
  const unknown = NEWER_METHODS.exec(text);
  if (unknown && !(unknown[1] in [] || unknown[1] in new Set() || unknown[1] in Object)) {
    why.missing = `a newer Node.js for ${unknown[1]}`;
  }
  say({ results, ...why, places: placesIn(error) });
}

globalThis.__tick = () => {
  steps++;
  if (++ticks % 1024) return;
  if (watched.callNumber !== callNumber) {
    watched = { callNumber, cpu: process.cpuUsage(), since: Date.now() };
    return;
  }
  const { user, system } = process.cpuUsage(watched.cpu);
  if (residentKilobytes() > ceiling) end({ stop: "memory" });
  if (user + system > cpuSeconds * 1e6) end({ stop: "loop" });
  if (Date.now() - watched.since > waitSeconds * 1e3) end({ stop: "wait" });
};

function startCall() {
  callNumber++;
  if (Date.now() - lastHeard > 500) say({ alive: true });
}

const count = (length) => void (items += length >= SHORTEST_LINE ? length : 0);
const lengthOf = (value) => value?.length ?? value?.size ?? 0;
const cellsOf = (value) => lengthOf(value) * (Array.isArray(value) ? lengthOf(value[0]) || 1 : 1);

// Makes the built-ins count the items that they go through, and returns how to undo that.
function countBuiltIns() {
  const replaced = [];
  const charge = (owner, names, cost) => {
    for (const name of names.split(" ").filter((each) => owner[each])) {
      const original = owner[name];
      replaced.push([owner, name, original]);
      owner[name] = function (...values) {
        const result = Reflect.apply(original, this, values);
        count(cost(this, result, values));
        return result;
      };
    }
  };
  const scans = "includes indexOf lastIndexOf join every some reduce forEach map filter find " +
    "findIndex findLast findLastIndex reduceRight flatMap fill reverse sort toString copyWithin";
  for (const owner of [Array.prototype, TypedArray.prototype]) {
    charge(owner, `${scans} shift unshift splice`, lengthOf);
    charge(owner, "slice concat flat toSorted toReversed with", (_, result) => lengthOf(result));
  }
  charge(TypedArray.prototype, "set", (_, __, values) => lengthOf(values[0]));
  charge(ArrayBuffer.prototype, "slice", (_, result) => result.byteLength);
  // A new typed array is cleared or copied, unless it is a view of a buffer.
  for (const name of TYPED_ARRAYS) {
    const original = globalThis[name];
    const construct = (_, values) => {
      const made = new original(...values);
      count(made.buffer === values[0] ? 0 : made.length);
      return made;
    };
    replaced.push([globalThis, name, original]);
    globalThis[name] = new Proxy(original, { construct });
  }
  charge(String.prototype, "includes indexOf lastIndexOf split replace replaceAll match search", lengthOf);
  charge(String.prototype, "repeat slice substring padEnd padStart", (_, result) => result.length);
  charge(Object, "keys values entries", (_, result) => result.length);
  charge(RegExp.prototype, "test", (_, __, values) => lengthOf(values[0]));
  charge(Array, "from", (_, result) => result.length);
  charge(JSON, "stringify", (_, result) => lengthOf(result));
  // Spreading, `new Set(row)` and the like go through an iterator.
  for (const iterable of [[], "", new Set(), new Map()]) {
    const iterators = Object.getPrototypeOf(iterable[Symbol.iterator]());
    const { next } = iterators;
    replaced.push([iterators, "next", next]);
    const taken = new WeakMap();
    iterators.next = function () {
      const length = (taken.get(this) ?? 0) + 1;
      taken.set(this, length);
      items += length < SHORTEST_LINE ? 0 : length === SHORTEST_LINE ? length : 1;
      return next.call(this);
    };
  }
  return () => replaced.forEach((each) => (each[0][each[1]] = each[2]));
}

function partsOf(item) {
  if (item instanceof Map) return [...item.keys(), ...item.values()];
  return item instanceof Set ? [...item] : ArrayBuffer.isView(item) ? [] : Object.values(item);
}

// Only the debugger can see an object's #private fields.
let debugging;
const withoutPrivateFields = new Set([Object, Array, Map, Set]);
function privatePartsOf(item) {
  const parts = [];
  if (withoutPrivateFields.has(item.constructor) || ArrayBuffer.isView(item)) return parts;
  if (!debugging) (debugging = new (require("inspector").Session)()).connect();
  const ask = (what, options, reply) => (debugging.post(what, options, (_, result) => (reply = result)), reply);
  Object.assign(globalThis, { __item: item, __parts: parts });
  const { objectId } = ask("Runtime.evaluate", { expression: "__item" }).result;
  const fields = ask("Runtime.getProperties", { objectId, ownProperties: true }).privateProperties ?? [];
  const values = fields.map((each) => each.value).filter(Boolean);
  if (!values.length) withoutPrivateFields.add(item.constructor);
  const functionDeclaration = "function (...values) { __parts.push(...values); }";
  ask("Runtime.callFunctionOn", { objectId, functionDeclaration, arguments: values });
  return parts;
}

// Adds up the data reachable from `root`.
function weigh(root) {
  if (Object.values(root).includes(root[method])) return "what a closure holds cannot be seen";
  const seen = new Set();
  let [bytes, grid] = [0, [0, 0]];
  for (const pending = [root]; pending.length; ) {
    const item = pending.pop();
    if (typeof item === "string") bytes += item.length;
    if (typeof item === "bigint") bytes += item.toString(16).length / 2;
    if (typeof item !== "object" || item === null || seen.has(item)) continue;
    seen.add(item);
    const parts = partsOf(item).concat(privatePartsOf(item));
    bytes += item.byteLength ?? 8 * Math.max(parts.length, Array.isArray(item) ? item.length : 0);
    const sides = Array.isArray(item) ? [item.length, lengthOf(item[0])] : [0, 0];
    if (Math.min(...sides) > Math.min(...grid)) grid = sides;
    for (const part of parts) if (typeof part !== "number") pending.push(part);
  }
  return [bytes, ...grid];
}

// Looks in a new object for one array in two places.
function inspect(object) {
  const arrays = Object.entries(object ?? {}).filter(([, value]) => value instanceof Object);
  for (const [name, value] of arrays) {
    if (Array.isArray(value) && value[0] instanceof Object && value[0] === value[1]) {
      return `every item of this.${name} is the same object, as after \`Array(n).fill([])\``;
    }
    const [other] = arrays.find(([, each]) => each === value);
    if (other !== name) {
      return `this.${other} and this.${name} are the same object, so they change together`;
    }
  }
  return null;
}

function plain(answer) {
  const isPlain = Number.isInteger(answer) || ["string", "boolean"].includes(typeof answer);
  return isPlain ? answer : answer == null ? null : { repr: util.inspect(answer) };
}

function decode(type, next) {
  if (type === "int") return next();
  const element = type === "string" ? "int" : type.slice(0, -2);
  const list = [];
  for (let length = next(); length--; ) list.push(decode(element, next));
  return type === "string" ? String.fromCharCode(...list) : list;
}

// A function that returns the object may be an arrow, which cannot be called with `new`.
const make = (Solution, values) => (Solution.prototype ? new Solution(...values) : Solution(...values));

function perform(Solution, objects, [action, slot, numbers]) {
  const object = objects[slot];
  startCall();
  if (action === NEW) return void (objects[slot] = method && make(Solution, numbers));
  if (action >= PREPARE) return action === WEIGH ? weigh(object) : action === INSPECT ? inspect(object) : null;
  let at = 0;
  const values = types.map((type) => decode(type, () => numbers[at++]));
  const target = method ? object[method] : Solution;
  if (action === CALL) return plain(Reflect.apply(target, object, values));
  const restore = action === COUNT && countBuiltIns();
  try {
    steps = items = 0;
    const began = now();
    Reflect.apply(target, object, values);
    return [steps, items, 0, Number(now() - began)];
  } finally {
    if (restore) restore();
  }
}

function readRequest() {
  const buffer = Buffer.alloc(1 << 16);
  let text = "";
  while (text[text.length - 1] !== "\n") {
    const length = patiently(() => readSync(0, buffer)) || exit(0);
    text += buffer.toString("latin1", 0, length);
  }
  const words = text.split(" ");
  let at = 0;
  const next = () => Number(words[at++]);
  const list = (item) => Array.from({ length: next() }, item);
  return list(() => list(() => [next(), next(), list(next)]));
}

function silenceTheConsole() {
  const print = (...values) => (values.forEach((value) => count(cellsOf(value))), true);
  for (const name of Object.keys(console)) console[name] = print;
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { value: { write: print, on() {} } });
  process.exit = () => {
    throw new Error("calls process.exit() instead of returning");
  };
  const refuse = () => {
    throw new Error("waits for input, but nobody is there to type");
  };
  Object.defineProperty(process, "stdin", { get: refuse });
  fs.readFileSync = (file, ...rest) => ([0, "/dev/stdin"].includes(file) ? refuse() : readFileSync(file, ...rest));
  require("module").syncBuiltinESMExports();
}

// A class with no constructor of its own takes what its base does.
const arity = (made) => made.length || (made === Function.prototype ? 0 : arity(Object.getPrototypeOf(made)));

// A constructor that throws is the solution's mistake, which the games will show.
function takesCalls(Solution) {
  if (typeof Solution !== "function" || (asksArity && arity(Solution) !== example.length)) return false;
  try {
    const target = method ? make(Solution, example)[method] : Solution;
    return typeof target === "function" && (!asksArity || target.length === types.length);
  } catch {
    return true;
  }
}

async function main() {
  Error.stackTraceLimit = 50;
  silenceTheConsole();
  process.on("uncaughtException", () => {}).on("unhandledRejection", () => {}); // A demo's, later on.
  const loaded = await import(pathToFileURL(modulePath));
  const Solution = typeof offered === "function" ? offered : loaded.default;
  loading.clear();
  say(takesCalls(Solution) ? { ready: true } : { misfit: `its objects have no method ${method}` });
  for (;;) {
    for (const script of readRequest()) {
      const objects = [];
      results = [];
      try {
        for (const step of script) results.push(perform(Solution, objects, step));
        if (process.resourceUsage().maxRSS > mostKilobytes) end({ stop: "memory" });
        say({ results });
      } catch (error) {
        sayError(error);
      }
    }
  }
}

main().catch(sayError);
