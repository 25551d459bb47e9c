// How smooth the built playground is: `node tests/bench/playground.js [--seconds N] [--hour-rate N] [PART...]`.
// The parts are frames, rest, seek and memory. docs/playground.md has the method.

import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { range, start } from "../browser/playground.js";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "5" }, "hour-rate": { type: "string", default: "1000" } },
  allowPositionals: true,
});
const [SECONDS, HOUR_RATE] = [values.seconds, values["hour-rate"]].map(Number);
const [RATE, BACKLOG, ROUNDS] = [5000, 100_000, 3];
const QUEUES = range(0, 4).map((index) => `queue://q${index}`);

/** 20 clients: five steady producers, 14 consumers, and one producer that fills a queue which nobody reads. */
function crowded({ rate = RATE, backlog = BACKLOG, until } = {}) {
  const steady = QUEUES.map((destination, index) => ({ name: `P${index}`, destination, rate: rate / QUEUES.length }));
  const stops = until ? steady.map(({ name }) => ({ at: until, do: "stopRate", on: name })) : [];
  return {
    producers: [...steady, { name: "Bulk", destination: "queue://backlog", count: backlog }],
    consumers: range(0, 13).map((index) => ({ name: `C${index}`, destination: QUEUES[index % QUEUES.length] })),
    script: [{ do: "send", on: "Bulk" }, ...stops],
  };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });
const report = (what, result, target = "", met) =>
  console.log(`| ${what} | ${result} | ${target}${target && (met ? ", met" : ", missed")} |`);

let stop;
const { ui, page, site } = await start({ after: (it) => (stop = it) }, { browser: { reducedMotion: "no-preference" } });
const devtools = await site.context.newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

const call = (method) => ui.element.evaluate((element, method) => element[method](), method);
const metric = async (wanted) =>
  (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted).value;
const consumed = () =>
  ui.element.evaluate((element, queues) => queues.reduce((sum, it) => sum + element.stats(it).dequeued, 0), QUEUES);

async function untilConsumed(count) {
  while ((await consumed()) < count) await sleep(100);
}

/** Fills the backlog and the history at top speed, and goes on at normal speed. */
async function warmUp() {
  await ui.setGear(8);
  await ui.load(crowded());
  await call("play");
  await untilConsumed(10 * RATE);
  await ui.setGear(0);
}

function framesPerSecond() {
  return page.evaluate(async (seconds) => {
    const frame = () => new Promise(requestAnimationFrame);
    const first = await frame();
    for (let count = 1; ; count++) {
      const elapsed = ((await frame()) - first) / 1000;
      if (elapsed >= seconds) return count / elapsed;
    }
  }, SECONDS);
}

/** The longest task of the page's thread during `work`, in milliseconds on the clock and of CPU. */
async function longestTask(work) {
  const events = [];
  const collect = ({ value }) => events.push(...value);
  devtools.on("Tracing.dataCollected", collect);
  const traceConfig = { includedCategories: ["toplevel"], excludedCategories: ["*"] };
  await devtools.send("Tracing.start", { traceConfig });
  await work();
  const complete = new Promise((done) => devtools.once("Tracing.tracingComplete", done));
  await Promise.all([complete, devtools.send("Tracing.end")]);
  devtools.off("Tracing.dataCollected", collect);
  const threads = events.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ tid, dur }) => dur && threads.includes(tid));
  if (tasks.length === 0) throw new Error("The trace has no task of the page");
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { clock: longest("dur"), cpu: longest("tdur") };
}

async function reportTasks(what, work) {
  const { clock, cpu } = await longestTask(work);
  report(`Longest task ${what}`, `${figure(clock)} ms (of CPU: ${figure(cpu)} ms)`, "50 ms", clock <= 50);
}

/** Milliseconds of CPU for a seek, with drawing, over a fixed scatter of places on the timeline. */
async function seekCost(seeks = 60) {
  const before = await metric("TaskDuration");
  await page.locator(".timeline input").evaluate(async (slider, seeks) => {
    for (let index = 1; index <= seeks; index++) {
      slider.value = Math.round(Number(slider.min) + ((index * 0.618034) % 1) * (slider.max - slider.min));
      slider.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
      await new Promise(requestAnimationFrame);
    }
  }, seeks);
  return (((await metric("TaskDuration")) - before) * 1000) / seeks;
}

const parts = {
  async frames() {
    await reportTasks("while the backlog fills at top speed", warmUp);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      await call("pause");
      const idle = await framesPerSecond();
      await call("play");
      const [count, cpu, began] = [await consumed(), await metric("TaskDuration"), performance.now()];
      const busy = await framesPerSecond();
      const seconds = (performance.now() - began) / 1000;
      const [rate, load] = [(await consumed()) - count, (await metric("TaskDuration")) - cpu].map((it) => it / seconds);
      rounds.push({ idle, busy, rate, load, share: (100 * busy) / idle });
    }
    const middle = (name) => median(rounds.map((round) => round[name]));
    const rates = `${figure(middle("busy"))} against ${figure(middle("idle"))} a second`;
    report("Frame rate against idle", `${figure(middle("share"))}% (${rates})`, "95%", middle("share") >= 95);
    const load = `with the thread ${figure(100 * middle("load"))}% busy`;
    report("Messages a second meanwhile", `${figure(middle("rate"))}, ${load}`);
    await reportTasks("while playing", () => sleep(ROUNDS * SECONDS * 1000));
    await reportTasks("while scrubbing", seekCost);
    await reportTasks("of a fork", async () => {
      await page.locator(".stage .button.primary").first().click();
      await page.locator(".in-past").waitFor({ state: "detached" });
    });
  },

  async rest() {
    await warmUp();
    const hide = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    for (const [state, enter] of [["paused", () => call("pause")], ["hidden", () => hide(true)]]) {
      await enter();
      await sleep(1000);
      const before = await metric("TaskDuration");
      await sleep(SECONDS * 1000);
      const share = (100 * ((await metric("TaskDuration")) - before)) / SECONDS;
      report(`CPU while ${state}`, `${share.toFixed(2)}%`, "under 0.1%", share < 0.1);
      await call("play");
    }
    await hide(false);
  },

  async seek() {
    await warmUp();
    report("Seek under the backlog", `${figure(await seekCost())} ms of CPU`);
    // Both histories are within the limit, so one really is ten times the other.
    const costs = [];
    for (const until of [600, 6000]) {
      await ui.setGear(8);
      await ui.load(crowded({ backlog: 1, until }));
      await untilConsumed((RATE * until) / 1000);
      if (await page.locator(".timeline.truncated").count()) throw new Error("The history limit cut the run short");
      costs.push(await seekCost());
    }
    const ratio = costs[1] / costs[0];
    const result = `${figure(ratio)}× (${costs.toReversed().map(figure).join(" against ")} ms)`;
    report("Seek among 30,000 messages against 3,000", result, "2×", ratio <= 2);
  },

  async memory() {
    await ui.load({});
    await ui.reload();
    await ui.load(crowded({ rate: HOUR_RATE }));
    const sizes = [];
    for (const minutes of [15, 30, 45, 60]) {
      await untilConsumed(HOUR_RATE * 60 * minutes);
      await devtools.send("HeapProfiler.collectGarbage");
      const wasm = await page.evaluate(async () => {
        const { memory } = await (await import("./glassmq-ui.js")).default();
        return memory.buffer.byteLength;
      });
      sizes.push((wasm + (await metric("JSHeapUsedSize"))) / 2 ** 20);
    }
    const what = `Memory after 15, 30, 45 and 60 virtual minutes at ${figure(HOUR_RATE)} a second`;
    report(what, `${sizes.map(figure).join(", ")} MiB`, "within 5%", sizes[3] <= 1.05 * sizes[0]);
  },
};

try {
  const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new Error(`There is no part called ${unknown}: choose from ${Object.keys(parts).join(", ")}`);
  if (!(SECONDS > 0 && HOUR_RATE > 0)) throw new Error("--seconds and --hour-rate must be numbers above 0");
  const browser = await page.evaluate(() => /Chrome\/\d+/.exec(navigator.userAgent)[0]);
  console.log(`${browser} on ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log("| Measure | Result | Target |\n| --- | --- | --- |");
  for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]();
} finally {
  await stop();
}
