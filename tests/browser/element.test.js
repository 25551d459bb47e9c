// <glass-mq> as a script sees it, and its player.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./harness.js";
import { eventually, start } from "./playground.js";

const ORDERS = "queue://orders";

test("the element has its public members, in an open shadow root", async (t) => {
  const { ui } = await start(t);
  const members = await ui.element.evaluate((element) => Object.getOwnPropertyNames(Object.getPrototypeOf(element)));
  const own = members.filter((name) => !/^constructor$|Callback$/.test(name));
  assert.deepEqual(own.sort(), ["load", "pause", "play", "ready", "stats", "step"]);
  assert.equal(await ui.element.evaluate((element) => element.shadowRoot.firstChild.translate), false);
  await assert.rejects(ui.stats("orders"), /must start with queue:\/\/ or topic:\/\//);
});

test("a bad scene is refused with its place, and changes nothing", async (t) => {
  const { ui } = await start(t);
  await assert.rejects(ui.load({ producers: [{ name: "P", destination: "orders" }] }), /queue:\/\//);
  await assert.rejects(ui.load("{"), /Line 1, column 2/);
  await ui.expectStats(ORDERS, [2, 0, 0, 0]);
});

test("a paused message moves one place with each step", async (t) => {
  const { ui, page } = await start(t);
  await ui.element.evaluate((element) => element.pause());
  await ui.press("Checkout", "Send");
  const places = [];
  while (places.at(-1) !== "finished") {
    assert(places.length < 20, `it never arrives: ${places}`);
    const place = await page.locator(".stage").evaluate((stage) =>
      ["cargo", "finished", "hand", "buffer", "destination"].find((name) => stage.querySelector(`.${name} .chip`)),
    );
    places.push(place);
    await ui.element.evaluate((element) => element.step());
  }
  const journey = places.filter((place, index) => place && place !== places[index - 1]);
  assert.deepEqual(journey, ["cargo", "destination", "cargo", "buffer", "hand", "finished"]);
});

test("chips fly unless motion is reduced", async (t) => {
  const { ui, page } = await start(t);
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.flights = 0;
    Element.prototype.animate = function (...options) {
      window.flights++;
      return animate.apply(this, options);
    };
  });
  await ui.setGear(2);
  for (const [sent, reducedMotion, flies] of [[1, "reduce", false], [2, "no-preference", true]]) {
    await page.emulateMedia({ reducedMotion });
    await ui.press("Checkout", "Send");
    await ui.expectStats(ORDERS, [2, 0, sent, sent]);
    assert.equal(await page.evaluate(() => window.flights > 0), flies);
  }
});

test("no timer runs while the page is at rest, paused, hidden or removed", async (t) => {
  const { ui, page } = await start(t);
  await page.evaluate(() => {
    const [set, clear] = [setTimeout, clearTimeout];
    window.timers = new Set();
    window.setTimeout = (run, delay) => {
      const id = set(() => (window.timers.delete(id), run()), delay);
      window.timers.add(id);
      return id;
    };
    window.clearTimeout = (id) => (window.timers.delete(id), clear(id));
  });
  const expectTimers = (count) => eventually(() => page.evaluate(() => window.timers.size), count);
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  await ui.press("Checkout", "Send");
  await ui.expectStats(ORDERS, [2, 0, 1, 1]);
  await expectTimers(0);

  // A consumer that works for a year keeps the clock running, with nothing to store.
  await ui.edit("Shipping", { "Processing time (ms)": 31_536_000_000 });
  await ui.press("Checkout", "Send");
  await ui.expectChips("Shipping", ".hand", [2]);
  await expectTimers(1);
  await ui.button("Pause").click();
  await expectTimers(0);
  await ui.button("Play").click();
  await expectTimers(1);
  await setHidden(true);
  await expectTimers(0);
  await setHidden(false);
  await expectTimers(1);

  await ui.element.evaluate((element) => element.remove());
  await expectTimers(0);
  await eventually(() => page.evaluate(async () => (await navigator.locks.query()).held), []);
});

test("elements without a store keep their messages apart, and one starts again when it is put back", async (t) => {
  const host = `<!doctype html><script type="module" src="glassmq.js"></script>
    <glass-mq></glass-mq><glass-mq></glass-mq>`;
  const page = await (await visit(t, { files: { "host.html": host } })).open("host.html");
  const enqueued = () =>
    page.locator("glass-mq").evaluateAll(async (all, name) => {
      await Promise.all(all.map((element) => element.ready));
      return all.map((element) => element.stats(name).enqueued);
    }, ORDERS);
  await page.getByRole("button", { name: "Send" }).first().click();
  await eventually(enqueued, [1, 0]);
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
  await page.evaluate(() => document.body.prepend(document.querySelector("glass-mq")));
  await eventually(enqueued, [0, 0]);
});

test("an element that cannot start says so", async (t) => {
  const site = await visit(t, { files: { "glassmq-ui_bg.wasm": "not a module" } });
  const page = await site.open();
  await page.getByRole("alert").getByText("GlassMQ cannot run here").waitFor();
  await assert.rejects(page.locator("glass-mq").evaluate((element) => element.ready), /WebAssembly/);
});
