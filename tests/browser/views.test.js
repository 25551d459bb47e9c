// The event log, the sequence diagram, the charts, the store and the tally, and the buttons that break things.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, expectAccessible, start } from "./playground.js";

const [ORDERS, NEWS] = ["queue://orders", "topic://news"];
const MARKUP = "<img src=x onerror=alert(1)> {client}|{n}";
const checkout = { name: "Checkout", destination: ORDERS, body: "order {n}" };
const billing = { name: "Billing", destination: ORDERS };
const send = { do: "send", on: "Checkout" };

const column = (view, n) => view.locator(`tbody td:nth-child(${n})`).allTextContents();
const tally = (page) => async () => (await page.locator(".tally b").allTextContents()).slice(0, 5).map(Number);
const title = (ui) => () => ui.panel.getByRole("heading", { level: 2 }).textContent();

test("the log is filtered and searched, and its rows explain and rewind", async (t) => {
  const failing = { ...billing, fail: { text: "order 2" }, redelivery: { maxRedeliveries: 0 } };
  const scene = { producers: [{ ...checkout, count: 3 }], consumers: [failing], script: [send] };
  const { ui, page } = await start(t, { scene });
  await eventually(tally(page), [3, 2, 0, 1, 0]);
  const log = await ui.tab("Events");
  await log.getByRole("searchbox").fill("ACKNOWLEDGED by");
  await eventually(() => column(log, 2), ["#3", "#1"]);
  await log.getByRole("searchbox").fill("");
  await log.getByRole("combobox").selectOption("Failures and losses");
  await eventually(() => column(log, 2), ["#2", "#2"]);

  // By keyboard: Tab stops at one row, and the arrows go on from there.
  await log.getByRole("group").focus();
  for (const key of ["Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  assert.match(await log.locator("tr:focus-within").textContent(), /Billing threw an exception/);
  await page.keyboard.press("Enter");
  await eventually(title(ui), "#2 order 2");

  await ui.button("Find in the log").click();
  await eventually(async () => [...new Set(await column(log, 2))], ["#2"]);
  assert.equal(await log.getByRole("combobox").inputValue(), "0");
  await log.getByRole("row", { name: "Sent by Checkout" }).getByTitle("Go back to this moment").click();
  await ui.panel.getByText("Checkout has sent it, and no broker has taken it yet").waitFor();
});

test("a long log draws few rows, reaches its oldest, and says what it no longer keeps", async (t) => {
  // Large messages shorten the log.
  const producers = [{ ...checkout, destination: NEWS, body: "x".repeat(100_000), count: 600 }];
  const { ui } = await start(t, { scene: { producers, script: [send] } });
  await ui.expectStats(NEWS, [0, 0, 600, 0]);
  const log = await ui.tab("Events");
  await log.getByText(/\d+ earlier events are no longer kept/).waitFor();
  const [kept, forgotten] = (await log.locator("header").innerText()).match(/\d+(?= (events|earlier))/g).map(Number);
  assert.ok((await column(log, 2)).length <= 40);
  assert.equal((await column(log, 2))[0], "#600");
  await log.getByRole("group").evaluate((list) => (list.scrollTop = list.scrollHeight));
  // Each message has three entries.
  await eventually(async () => (await column(log, 2)).at(-1), `#${601 - Math.ceil(kept / 3)}`);
  assert.ok(kept + forgotten > 1800);
});

test("the sequence diagram follows the message that was picked", async (t) => {
  const consumers = [{ ...billing, ack: "client", manual: true }];
  const script = [send, { do: "commit", on: "Checkout" }];
  const producers = [{ ...checkout, transacted: true }];
  const { ui } = await start(t, { scene: { producers, consumers, script } });
  await ui.expectChips("Billing", ".held", [1]);
  await ui.press("Billing", "Message 1");
  await ui.button("Sequence diagram").click();
  await ui.button("Acknowledge this message").click();
  const diagram = ui.page.getByRole("tabpanel", { name: "Sequence" });
  const arrows = () =>
    diagram.locator(".left, .right").evaluateAll((all) => all.map((it) => `${it.textContent} ${it.classList[1]}`));
  await eventually(arrows, ["send right", "commit right", "write right", "dispatch right", "ack left"]);
  assert.deepEqual(await diagram.locator(".party").allTextContents(), ["Checkout", "Broker", "Store", "Billing"]);
});

test("the charts show depth, rate and latency", async (t) => {
  const consumers = [{ ...billing, processingTime: 1000 }];
  const scene = { producers: [{ ...checkout, count: 4 }], consumers, script: [send] };
  const { ui } = await start(t, { scene });
  await ui.expectStats(ORDERS, [1, 0, 4, 4]);
  const charts = await ui.tab("Charts");
  await charts.getByRole("combobox").selectOption("All that is kept");
  const names = () => charts.getByRole("img").evaluateAll((all) => all.map((it) => it.ariaLabel));
  await eventually(names, ["Depth: at most 4", "Rate: at most 4", "Latency: at most 4000"]);
});

test("every fault is on a button, and the tally tells what each cost", async (t) => {
  const failover = (client) => ({ ...client, failover: true });
  const consumers = [failover({ ...billing, mode: "receive" })];
  const scene = { broker: { count: 2 }, producers: [failover(checkout)], consumers };
  const { ui, page } = await start(t, { scene });
  const rare = async (card, name) => {
    await ui.press(card, "More");
    await ui.press(card, name);
    await ui.press(card, "More");
  };
  await ui.press("Checkout", "Send");
  await rare("Billing", "Crash before the work");
  await ui.press("Billing", "Receive");
  await eventually(tally(page), [1, 0, 0, 0, 1]);

  await ui.load({ ...scene, consumers: [failover(billing)] });
  await rare("Billing", "Crash before the ack");
  await ui.press("Checkout", "Send");
  await ui.press("Billing", "Reconnect");
  await eventually(tally(page), [1, 1, 1, 0, 0]);
  await rare("Billing", "Cut the network");
  await ui.press("Broker A", "Pull the plug");
  await ui.expectState("Broker B", "master");
  await rare("Broker B", "Fail the next write");
  await ui.press("Checkout", "Send");
  await ui.expectState("Broker B", "store failed");
  await ui.press("Broker A", "Start");
  await eventually(tally(page), [2, 2, 1, 0, 0]);
  await ui.press("Broker A", "Restart");

  await page.locator(".tally").click();
  await ui.button("See what went wrong").click();
  const log = page.getByRole("tabpanel");
  const faults = async () => (await column(log, 3)).filter((it) => /^(Broker|“|Billing:)/.test(it));
  await eventually(faults, [
    ...["Broker A: stopped", "Broker B: store failed", "Broker A: killed"],
    ...["“Cut the network” was pressed on Billing", "Billing: crashed"],
  ]);
});

for (const browser of [
  { colorScheme: "light" },
  { colorScheme: "dark", viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
]) {
  test(`every explanation and view is accessible, and text stays text: ${browser.colorScheme}`, async (t) => {
    const scene = {
      broker: { count: 2 },
      producers: [{ ...checkout, destination: NEWS, count: 2, body: "<b>order</b>" }],
      consumers: [
        { name: MARKUP, destination: NEWS, selector: "a = '<i>' OR JMSPriority > 2", fail: {} },
        { name: "Ann", destination: NEWS, clientId: "ann", durable: "<u>all</u>" },
      ],
      script: [{ do: "close", on: "Ann" }, send],
    };
    const { ui, page } = await start(t, { scene, browser });
    const pick = (locator) => (browser.hasTouch ? locator.tap() : locator.click());
    const check = async (words) => {
      await page.getByText(words).last().waitFor();
      await expectAccessible(page);
      assert.equal(await page.locator(".app :is(img, i, u), :is(.side, tbody) b:not(h3 b)").count(), 0);
      await page.keyboard.press("Escape");
    };
    await eventually(tally(page), [2, 0, 0, 0, 2]);

    await pick(page.locator(".gone").getByRole("button", { name: "Message 1" }));
    await ui.tab("Sequence");
    await check(`The copy for ${MARKUP} is gone.`);
    await pick(ui.card(MARKUP).getByRole("button", { name: "Why?" }));
    await ui.tab("Events");
    await check(`Nothing is wrong: ${MARKUP} is ready`);
    await pick(ui.card("news").getByRole("button", { name: /consumers$/ }));
    await ui.tab("Charts");
    await check("one durable subscription that is offline");
    const store = await ui.tab("Store");
    await store.getByText(/Broker A holds the lock.* B is waiting/).waitFor();
    await pick(store.getByRole("button", { name: "Durable, offline · ann:<u>all</u> · 2 kept" }));
    await check("Its consumer is offline, and 2 messages are kept for it");
    await pick(page.locator(".tally"));
    await ui.tab("Broker console");
    await check("A real broker cannot show this");
  });
}
