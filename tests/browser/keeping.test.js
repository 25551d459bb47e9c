// How the playground keeps its scene and messages, and what it says when it cannot.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Playground, eventually, start } from "./playground.js";

const ORDERS = "queue://orders";
const scene = { queues: ["orders"], producers: [{ name: "Checkout", destination: ORDERS, body: "order {n}" }] };

/** Calls the named function below with each write transaction that the page begins from now on. */
function interfere(page, how) {
  return page.evaluate((how) => {
    const ways = {
      failOnce(transaction) {
        IDBDatabase.prototype.transaction = begin;
        const store = transaction.objectStore(transaction.objectStoreNames[0]);
        store.add("first", "clash");
        store.add("second", "clash");
      },
      holdOpen(transaction) {
        window.held = true;
        const store = transaction.objectStore(transaction.objectStoreNames[0]);
        const spin = () => window.released || (store.count().onsuccess = spin);
        spin();
      },
    };
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...options) {
      const transaction = begin.apply(this, options);
      if (transaction.mode === "readwrite") ways[how](transaction);
      return transaction;
    };
  }, how);
}

test("nothing is shown or counted until it is stored", async (t) => {
  const { ui, page } = await start(t, { scene });
  await interfere(page, "holdOpen");
  await ui.press("Checkout", "Send");
  await page.waitForFunction(() => window.held);
  await page.getByRole("tab", { name: "Store" }).click();
  assert.equal((await ui.stats(ORDERS)).enqueued, 0);
  assert.equal(await ui.card("orders").locator(".chip").count(), 0);

  await page.evaluate(() => (window.released = true));
  await ui.expectStats(ORDERS, [0, 1, 1, 0]);
});

test("a failed write shuts the broker down, and loses nothing that was stored", async (t) => {
  const { ui, page } = await start(t, { scene });
  await ui.press("Checkout", "Send");
  await ui.expectRows(["order 1"]);
  await interfere(page, "failOnce");
  await ui.press("Checkout", "Send");

  await page.getByRole("alert").getByText("A write to the store failed").waitFor();
  await ui.expectState("Broker A", "store failed");
  await ui.press("Broker A", "Start");
  await ui.expectStats(ORDERS, [0, 1, 0, 0]);
  await ui.expectRows(["order 1"]);
});

for (const insecure of [false, true]) {
  test(`a second tab stands by, and takes over when asked or left alone${insecure ? ", on http" : ""}`, async (t) => {
    const { ui: first, site } = await start(t, { scene, insecure });
    await first.press("Checkout", "Send");
    await first.expectRows(["order 1"]);

    const second = new Playground(await site.open());
    await second.page.getByRole("heading", { name: "This tab is a standby" }).waitFor();
    assert.equal(await second.button("Send").count(), 0);
    await second.button("Take over").click();
    await second.press("Checkout", "Send");
    await second.expectRows(["order 1", "order 2"]);

    await first.page.getByRole("heading", { name: "This tab is a standby" }).waitFor();
    await second.page.goto("about:blank");
    await first.expectRows(["order 1", "order 2"]);
  });
}

test("without IndexedDB it works in memory, and says so", async (t) => {
  const { ui, page } = await start(t);
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await ui.reload();
  await page.getByRole("alert").getByText("cannot use IndexedDB").waitFor();
  await ui.card("Store").getByText("in memory").waitFor();
  await ui.press("Checkout", "Send");
  await ui.expectStats(ORDERS, [2, 0, 1, 1]);
});

for (const [kind, version, words] of [["newer", 99, "newer version"], ["damaged", 1, "It is damaged"]]) {
  test(`a ${kind} store is reported and left alone until the user starts afresh`, async (t) => {
    const { site, page, ui } = await start(t, { files: { "blank.html": "<!doctype html>" } });
    const databases = () => page.evaluate(() => indexedDB.databases());
    await page.goto(`${site.url}blank.html`);
    await page.evaluate(async (version) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      await done(indexedDB.deleteDatabase("glassmq"));
      const request = indexedDB.open("glassmq", version);
      request.onupgradeneeded = () => request.result.createObjectStore("other");
      (await done(request)).close();
    }, version);

    await page.goto(site.url);
    await page.getByText(words).waitFor();
    assert.deepEqual(await databases(), [{ name: "glassmq", version }]);
    await ui.button("Start afresh…").click();
    await ui.button("Delete and start afresh").click();
    await ui.expectStats(ORDERS, [2, 0, 0, 0]);
  });
}

test("starting afresh asks first, and then empties the store for good", async (t) => {
  const { ui } = await start(t, { scene });
  await ui.press("Checkout", "Send");
  await ui.button("Start afresh").click();
  await ui.button("Cancel").click();
  await ui.expectRows(["order 1"]);

  await ui.button("Start afresh").click();
  await ui.button("Delete and start afresh").click();
  await ui.expectStats(ORDERS, [2, 0, 0, 0]);
  await ui.reload();
  await ui.expectStats(ORDERS, [2, 0, 0, 0]);
  await ui.expectRows([]);
});

test("every row of a long store can be scrolled to, though few are drawn", async (t) => {
  const { ui } = await start(t, { scene: { producers: [{ ...scene.producers[0], count: 5000 }] } });
  await ui.press("Checkout", "Send 5000");
  await ui.expectStats(ORDERS, [0, 5000, 5000, 0]);
  const list = (await ui.tab("Store")).getByRole("group");
  await list.evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await eventually(() => list.locator("td:nth-child(3)").last().textContent(), "order 5000");
  assert((await list.getByRole("row").count()) < 50);
});
