// Languages, themes, narrow screens and assistive technology.

import assert from "node:assert/strict";
import { test } from "node:test";
import { expectAccessible, start } from "./playground.js";

const ORDERS = "queue://orders";
/** Has every kind of card and chip on the stage at once. */
const scene = {
  broker: { count: 2, scheduler: true },
  queues: ["orders"],
  topics: ["news"],
  producers: [
    { name: "Checkout", destination: ORDERS, count: 3, properties: [{ name: "n", value: "{n}" }] },
    { name: "Batch", destination: ORDERS, transacted: true, persistent: false },
    { name: "A producer with a very long name indeed", destination: "topic://news" },
  ],
  consumers: [
    { name: "Billing", destination: ORDERS, fail: { text: "message 1" }, redelivery: { maxRedeliveries: 0 } },
    { name: "Shipping", destination: ORDERS, ack: "client", manual: true },
  ],
  script: ["Batch", "A producer with a very long name indeed", "Checkout"].map((on) => ({ do: "send", on })),
};

for (const browser of [
  { colorScheme: "light" },
  { colorScheme: "dark", viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
]) {
  test(`every view is accessible and fits: ${browser.colorScheme}, ${browser.viewport?.width ?? "wide"}`, async (t) => {
    const { ui, page, site } = await start(t, { scene, browser });
    await ui.expectStats("queue://ActiveMQ.DLQ", [0, 1, 1, 0]);
    await expectAccessible(page);

    await ui.tab("Store");
    await ui.press("ActiveMQ.DLQ", "Message 3");
    await expectAccessible(page);

    await ui.tab("Client consoles");
    await ui.edit("Checkout", { Priority: 10 });
    await ui.panel.getByText("Type and properties").click();
    await expectAccessible(page);

    const standby = await site.open();
    await standby.getByRole("button", { name: "Take over" }).waitFor();
    await expectAccessible(standby);
  });
}

test("the browser chooses the language, and the user's own choices outlast a reload", async (t) => {
  const { ui, page } = await start(t, { browser: { locale: "zh-CN", hasTouch: true } });
  await ui.button("发送").tap();
  await ui.expectStats(ORDERS, [2, 0, 1, 1]);
  await page.getByRole("columnheader", { name: "Number Of Pending Messages 待消费数" }).waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-CN");

  await ui.button("English").tap();
  await ui.button("Switch between light and dark").tap();
  await ui.reload();
  await ui.button("Send").waitFor();
  assert.equal(await ui.element.evaluate((element) => getComputedStyle(element).colorScheme), "dark");
});
