// Going back and forth in time, and the keys and words for it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./harness.js";
import { eventually, start } from "./playground.js";

const ORDERS = "queue://orders";
const checkout = { name: "Checkout", destination: ORDERS, body: "order {n}" };
const timeline = (page) => page.getByRole("slider", { name: "Timeline" });
const expectPlace = (page, words) => eventually(() => timeline(page).getAttribute("aria-valuetext"), words);

/** Counts the write transactions that the page begins from now on. */
async function countWrites(page) {
  await page.evaluate(() => {
    const begin = IDBDatabase.prototype.transaction;
    window.writes = 0;
    IDBDatabase.prototype.transaction = function (stores, mode, options) {
      window.writes += mode === "readwrite";
      return begin.call(this, stores, mode, options);
    };
  });
  return () => page.evaluate(() => window.writes);
}

test("scrubbing only reads, and acting in the past replaces the stored rows in one write", async (t) => {
  const { ui, page } = await start(t, { scene: { producers: [checkout] } });
  await ui.press("Checkout", "Send");
  await ui.expectRows(["order 1"]);
  await ui.card("Checkout").getByRole("button", { name: /^More/ }).click();
  await ui.press("Checkout", "Crash");
  await ui.press("Checkout", "Reconnect");
  for (let sent = 0; sent < 2; sent++) await ui.press("Checkout", "Send");
  await ui.expectRows(["order 1", "order 2", "order 3"]);
  await ui.edit("Checkout", { Name: "Till" });
  await ui.card("Till").waitFor();
  await ui.button("Pause").click();
  await ui.button("Skip").click();
  await ui.element.evaluate((element) => element.step());

  const writes = await countWrites(page);
  await timeline(page).press("Home");
  await ui.expectRows([]);
  assert.equal(await ui.field("Name").inputValue(), "Checkout");
  await ui.button("Back to the present").click();
  await ui.expectRows(["order 1", "order 2", "order 3"]);
  await page.getByRole("button", { name: /^Go to .*Checkout/ }).click();
  await ui.expectState("Checkout", "crashed");
  await page.getByRole("status").getByText("This is the past.").waitFor();
  assert.equal(await writes(), 0);

  await ui.press("Checkout", "Reconnect");
  await page.getByText("This is the past.").waitFor({ state: "detached" });
  assert.equal(await writes(), 1);
  await ui.button("Play").click();
  await ui.button("Undo").click();
  await ui.card("Till").waitFor();
  await ui.reload();
  await ui.expectRows(["order 1"]);
});

test("a reload in the past comes back to the present", async (t) => {
  const { ui, page } = await start(t, { scene: { producers: [{ ...checkout, count: 2 }] } });
  await ui.press("Checkout", "Send 2");
  await ui.expectRows(["order 1", "order 2"]);
  await timeline(page).press("Home");
  await ui.expectRows([]);
  await ui.reload();
  await ui.expectRows(["order 1", "order 2"]);
});

test("a finger drags the timeline on a phone, and play goes on once it is back at the end", async (t) => {
  const browser = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const { ui, page, site } = await start(t, { scene: { producers: [{ ...checkout, count: 10 }] }, browser });
  const devtools = await site.context.newCDPSession(page);
  async function drag(from, to) {
    const { x, y, width, height } = await timeline(page).boundingBox();
    const at = (share) => [{ x: x + 4 + share * (width - 8), y: y + height / 2 }];
    const touches = [["touchStart", at(from)], ["touchMove", at(0.5)], ["touchMove", at(to)], ["touchEnd", []]];
    for (const [type, touchPoints] of touches) await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await ui.button("Send 10").tap();
  await ui.expectStats(ORDERS, [0, 10, 10, 0]);
  await drag(1, 0);
  await ui.expectStats(ORDERS, [0, 0, 0, 0]);
  await ui.button("Play").waitFor();
  await drag(0, 1);
  await ui.expectStats(ORDERS, [0, 10, 10, 0]);
  await ui.button("Pause").waitFor();
});

test("back undoes each step, and each is told to a screen reader", async (t) => {
  const { ui, page } = await start(t);
  const seen = () => page.locator(".stage").textContent();
  const said = () => page.locator(".player [aria-live=polite]").textContent();
  await ui.button("Pause").click();
  await ui.press("Checkout", "Send");
  const steps = [];
  while ((await ui.stats(ORDERS)).dequeued === 0) {
    await ui.element.evaluate((element) => element.step());
    steps.push([await seen(), await said()]);
  }
  assert(steps.some(([, sentence]) => /Billing/.test(sentence)), "the consumer is never named");
  for (const step of steps.toReversed().slice(1)) {
    await ui.button("Back").click();
    await eventually(async () => [await seen(), await said()], step);
  }
  await ui.button("Play").click();
  await expectPlace(page, "0.0 s, the present");
  await ui.expectChips("Billing", ".finished", [1]);
});

test("skip passes idle time, and speed never changes a result", async (t) => {
  const scene = {
    producers: [{ ...checkout, count: 4, ttl: 150 }],
    consumers: [{ name: "Billing", destination: ORDERS, processingTime: 100 }],
    script: [{ at: 3_600_000, do: "send", on: "Checkout" }],
  };
  const { ui, page } = await start(t);
  for (const gear of [2, 8]) {
    await ui.setGear(gear);
    await ui.load(scene);
    await ui.button("Skip").click();
    await ui.expectStats("queue://ActiveMQ.DLQ", [0, 2, 2, 0]);
    await ui.expectChips("Billing", ".finished", [1, 2]);
    await timeline(page).press("Home");
    await expectPlace(page, "0.0 s, in the past");
    await ui.button("Skip").click();
    await expectPlace(page, "3600.0 s, in the past");
  }
});

test("shortcuts work on the page, but not in a field or while composing", async (t) => {
  const { ui, page } = await start(t);
  const speed = page.getByRole("slider", { name: "Speed" });
  await ui.press("Checkout", "Send");
  await ui.expectStats(ORDERS, [2, 0, 1, 1]);
  await page.locator("h1").click();
  await page.keyboard.press("Shift+ArrowLeft");
  await ui.expectStats(ORDERS, [2, 0, 0, 0]);
  await page.keyboard.press("Shift+ArrowRight");
  await ui.expectStats(ORDERS, [2, 0, 1, 1]);
  await page.keyboard.press("Space");
  await ui.button("Play").waitFor();

  await ui.edit("Billing");
  await ui.field("Name").selectText();
  await page.keyboard.type("k-o ?");
  await ui.field("Name").blur();
  await page.locator("body").dispatchEvent("keydown", { key: "-", isComposing: true });
  await page.keyboard.press("n");
  await ui.card("k-o ?").waitFor();
  await page.keyboard.press("-");
  await eventually(() => speed.getAttribute("aria-valuetext"), "128×");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("k");
  await ui.card("Billing").waitFor();

  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).getByText("Skip to the next event").waitFor();
});

test("an embed takes keys only while focus is inside it", async (t) => {
  const host = `<!doctype html><script type="module" src="glassmq.js"></script><h1>Post</h1><glass-mq></glass-mq>`;
  const page = await (await visit(t, { files: { "host.html": host } })).open("host.html");
  const speed = page.getByRole("slider", { name: "Speed" });
  await page.locator("glass-mq").evaluate((element) => element.ready);
  await page.keyboard.press("-");
  await speed.press("+");
  await eventually(() => speed.getAttribute("aria-valuetext"), "2×");
});
