// `cargo xtask bench [--rounds N] [WORD...]`: runs the workloads whose names have one of the words, or all.

import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { visit } from "../browser/harness.js";

const { values, positionals: words } = parseArgs({
  options: { rounds: { type: "string", default: "5" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds must be 1 or more, not ${values.rounds}`);

const entryPoints = [fileURLToPath(new URL("page.js", import.meta.url))];
const bundle = await build({ entryPoints, bundle: true, format: "esm", write: false });
const files = { "bench.html": "<!doctype html><title>Benchmarks</title>", "bench.js": bundle.outputFiles[0].text };
let stop;
const site = await visit({ after: (cleanUp) => (stop = cleanUp) }, { files });

async function openPage() {
  const page = await site.open("bench.html");
  const devtools = await site.context.newCDPSession(page);
  await page.exposeFunction("heapInUse", async () => {
    await devtools.send("HeapProfiler.collectGarbage");
    return (await devtools.send("Runtime.getHeapUsage")).usedSize;
  });
  await page.exposeFunction("beginTrace", () => devtools.send("Tracing.start", { categories: "-*,toplevel" }));
  await page.exposeFunction("longestTaskTraced", () => longestTask(devtools));
  return page;
}

/** In milliseconds of the thread's own time, so that other programs do not count. */
async function longestTask(devtools) {
  const batches = [];
  devtools.on("Tracing.dataCollected", ({ value }) => batches.push(value));
  const complete = new Promise((resolve) => devtools.once("Tracing.tracingComplete", resolve));
  await devtools.send("Tracing.end");
  await complete;
  devtools.removeAllListeners("Tracing.dataCollected");
  const [events, thread] = [batches.flat(), ({ pid, tid }) => `${pid}/${tid}`];
  const pages = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(thread));
  const tasks = events.filter((event) => event.tdur && pages.has(thread(event)));
  if (tasks.length === 0) throw new Error("The trace has no tasks");
  return tasks.reduce((longest, { tdur }) => Math.max(longest, tdur), 0) / 1000;
}

const ask = (page, name, ...args) =>
  page.evaluate(async ([name, args]) => (await import("./bench.js"))[name](...args), [name, args]);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

/** The contestants take turns, so that a busy moment hurts them alike. The first round only warms up. */
async function measure({ name, contestants, freshPage }) {
  const results = contestants.map(() => []);
  let page = await openPage();
  for (let round = freshPage ? 1 : 0; round <= rounds; round++) {
    for (const index of round % 2 ? [0, 1] : [1, 0]) {
      const result = await ask(page, "run", name, contestants[index]);
      if (round > 0) results[index].push(result);
      if (freshPage) page = await page.close().then(openPage);
    }
  }
  await page.close();
  return results;
}

function report({ name, contestants, unit, target }, results) {
  // For a workload with a unit of its own, less is better.
  const ratio = median(results[0].map((ours, round) => (ours / results[1][round]) ** (unit ? -1 : 1)));
  const figures = contestants.map(
    (who, index) => `${who}: ${figure(median(results[index]))}${unit ? ` ${unit}` : "/s"}`,
  );
  const verdict = target ? `${figure(target)}, ${ratio >= target ? "met" : "missed"}` : "";
  console.log(`| ${[name, ...figures, figure(ratio), verdict].join(" | ")} |`);
}

try {
  const page = await openPage();
  const matches = ({ name }) =>
    words.length === 0 || words.some((word) => name.toLowerCase().includes(word.toLowerCase()));
  const workloads = (await ask(page, "list")).filter(matches);
  if (workloads.length === 0) throw new Error(`No workload's name has ${words.join(" or ")}`);
  const browser = await page.evaluate(() => /Chrome\/\d+/.exec(navigator.userAgent)[0]);
  await page.close();
  console.log(`${browser} on ${cpus().length} cores of ${cpus()[0].model}, medians of ${rounds} rounds\n`);
  console.log("| Workload | First | Second | Ratio | Target |\n| --- | --- | --- | --- | --- |");
  for (const workload of workloads) report(workload, await measure(workload));
} finally {
  await stop();
}
