// The page's side of the benchmarks.

import durable from "./durable.js";
import memory from "./memory.js";
import wide from "./wide.js";

const WORKLOADS = [...memory, ...durable, ...wide];
const PATIENCE_MILLIS = 60_000;
const prepared = new Map();

// The library keeps its wasm memory to itself, so it is noted as it is made.
let wasmMemory;
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...args) => {
  const made = await instantiate(...args);
  wasmMemory = made.instance.exports.memory;
  return made;
};
globalThis.memoryInUse = async () => (await globalThis.heapInUse()) + (wasmMemory?.buffer.byteLength ?? 0);
globalThis.glassmq = await import(new URL("broker.js", location.href).href);

export const list = () => WORKLOADS.map((it) => ({ ...it, prepare: null, contestants: Object.keys(it.contestants) }));

export async function run(name, contestant) {
  const { prepare, contestants } = WORKLOADS.find((workload) => workload.name === name);
  if (!prepared.has(name)) prepared.set(name, await prepare?.());
  const { promise: overdue, reject } = Promise.withResolvers();
  const timer = setTimeout(reject, PATIENCE_MILLIS, new Error(`${name}: ${contestant} did not finish`));
  return Promise.race([contestants[contestant](prepared.get(name)), overdue]).finally(() => clearTimeout(timer));
}
