// My scenes: the list, two tabs, import and export.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Playground, eventually, expectAccessible, start } from "./playground.js";

const ORDERS = "queue://orders";
const FIRST = "My first scene";
const scene = { producers: [{ name: "Checkout", destination: ORDERS, body: "order {n}" }] };

async function openDialog({ page }, name = /^My scenes/) {
  await page.getByRole("button", { name }).click();
  await page.getByRole("dialog").waitFor();
}

/** Presses a button in the dialog, and waits until the scene called `name` is on the stage. */
async function go(ui, button, name) {
  await openDialog(ui);
  await ui.page.getByRole("dialog").getByRole("button", { name: button, exact: true }).click();
  await expectOpen(ui, name);
}

async function expectOpen(ui, name) {
  await ui.button(`My scenes: ${name}`).waitFor();
  await ui.page.locator(".stage").waitFor();
}

const expectList = ({ page }, names) => eventually(() => page.locator(".shelf .open").allTextContents(), names);
const countStores = ({ page }) => page.evaluate(async () => (await indexedDB.databases()).length);
const choose = ({ page }, name, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer });

test("each scene has its own store, and the last one reopens", async (t) => {
  const { ui, site, page } = await start(t, { scene });
  await ui.press("Checkout", "Send");
  await ui.expectRows(["order 1"]);
  await go(ui, "Duplicate", `${FIRST} (copy)`);
  await ui.expectRows([]);
  for (let sent = 0; sent < 2; sent++) await ui.press("Checkout", "Send");
  await ui.expectRows(["order 1", "order 2"]);
  await openDialog(ui);
  await page.getByLabel("Scene name").fill("<b>Two</b>");
  await page.keyboard.press("Enter");
  await go(ui, "New scene", "Untitled scene");
  await ui.expectStats(ORDERS, [2, 0, 0, 0]);
  await go(ui, FIRST, FIRST);
  await ui.expectRows(["order 1"]);
  await go(ui, "<b>Two</b>", "<b>Two</b>");

  await site.relaunch();
  const again = new Playground(await site.open());
  await expectOpen(again, "<b>Two</b>");
  await again.expectRows(["order 1", "order 2"]);
  await again.page.evaluate(() => localStorage.clear());
  await again.reload();
  await openDialog(again);
  await expectList(again, [FIRST, "Untitled scene", "Untitled scene"]);
});

test("two tabs work on two scenes, and deleting one asks first and tells the other tab", async (t) => {
  const { ui: first, site } = await start(t, { scene });
  const second = new Playground(await site.open());
  await second.button("Open another scene").click();
  await openDialog(first);
  await second.button("Duplicate").click();
  await second.page.getByText("no scene to copy").waitFor();
  await second.button("New scene").click();
  await expectList(first, [FIRST, "Untitled scene"]);
  await first.page.keyboard.press("Escape");
  await second.press("Billing", "Close");
  await first.press("Checkout", "Send");
  await first.expectRows(["order 1"]);
  await first.reload();
  await expectOpen(first, FIRST);
  await second.expectStats(ORDERS, [1, 0, 0, 0]);

  await openDialog(first);
  await first.button("Delete Untitled scene").click();
  await first.button("Cancel").click();
  assert.equal(await countStores(first), 2);
  await first.button("Delete Untitled scene").click();
  await first.button("Delete for good").click();
  await second.page.getByText("deleted in another tab").waitFor();
  await expectList(second, [FIRST]);
  await eventually(() => countStores(first), 1);
  await second.page.close();

  await first.button(`Delete ${FIRST}`).click();
  await first.button("Delete for good").click();
  await expectList(first, ["Untitled scene"]);
  await first.page.keyboard.press("Escape");
  await first.expectStats(ORDERS, [2, 0, 0, 0]);
  await eventually(() => countStores(first), 1);
  assert.equal(await first.page.getByRole("alert").count(), 0);
});

test("an export names the schema that the site serves, and imports again", async (t) => {
  const { ui, page } = await start(t, { scene });
  await openDialog(ui);
  const [download] = await Promise.all([page.waitForEvent("download"), ui.button("Export as a file").click()]);
  const text = await readFile(await download.path(), "utf8");
  const { $schema, ...rest } = JSON.parse(text);
  assert.deepEqual([download.suggestedFilename(), rest], [`${FIRST}.json`, { version: 1, ...scene }]);
  assert((await page.evaluate(async (url) => (await fetch(url)).json(), $schema)).properties.producers);

  await choose(ui, "订单.json", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`));
  await expectOpen(ui, "订单");
  await openDialog(ui);
  await ui.button("Show as JSON").click();
  assert.equal(await page.getByLabel("This scene as JSON").inputValue(), text);
});

test("a mistake is placed and named, and changes nothing", async (t) => {
  const { ui, page } = await start(t, { scene });
  const expectAlert = (words) => page.getByRole("dialog").getByRole("alert").getByText(words).waitFor();
  await openDialog(ui);
  for (const [json, words] of [
    ["", "nothing to import"],
    ['{\n  "consumer": []\n}', "Line 2, column 3: “consumer” is not known here. Did you mean “consumers”?"],
    [JSON.stringify({ ...scene, script: [{ do: "send", on: "Chekout" }] }), "Did you mean “Checkout”?"],
    ['{"queues": ["a",]}', "no comma after the last item"],
    ['{"queues": ["a"] "topics": []}', "Line 1, column 18: A comma or a closing bracket is missing"],
    ["{“queues”: []}", "(U+201C)"],
  ]) {
    await page.getByLabel("Paste a scene").fill(json);
    await ui.button("Import as a new scene").click();
    await expectAlert(words);
  }
  await choose(ui, "wide.json", Buffer.from("\uFEFF{}", "utf16le"));
  await expectAlert("“wide.json” is not UTF-8 text");
  await choose(ui, "huge.json", Buffer.alloc((4 << 20) + 1));
  await expectAlert("at most 4194304 bytes");
  await expectList(ui, [FIRST]);
  await page.keyboard.press("Escape");
  await ui.card("Checkout").waitFor();
});

for (const browser of [
  { colorScheme: "light", viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  { colorScheme: "dark" },
]) {
  test(`the past and the dialogs are accessible, and take Chinese input: ${browser.colorScheme}`, async (t) => {
    const script = ["send", "crash"].map((verb) => ({ do: verb, on: "Checkout" }));
    const options = { scene: { ...scene, script }, browser: { ...browser, locale: "zh-CN" } };
    const { ui, page, site } = await start(t, options);
    const devtools = await site.context.newCDPSession(page);
    async function compose(spelling, text) {
      for (let end = 1; end <= spelling.length; end++) {
        const typed = { text: spelling.slice(0, end), selectionStart: end, selectionEnd: end };
        await devtools.send("Input.imeSetComposition", typed);
      }
      await page.locator(":is(input, textarea):focus").dispatchEvent("keydown", { key: "Enter", isComposing: true });
      await devtools.send("Input.insertText", { text });
    }

    await ui.expectState("Checkout", "已崩溃");
    await page.getByRole("slider", { name: "时间轴" }).press("Home");
    await ui.button("回到现在").waitFor();
    await expectAccessible(page);
    await page.keyboard.press("?");
    await page.getByRole("dialog").waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await openDialog(ui, /^我的场景/);
    await page.getByLabel("场景名称").selectText();
    await compose("dingdan", "订单");
    await expectList(ui, ["订单"]);
    await page.getByLabel("粘贴场景").fill('{"');
    await compose("duilie", "队列");
    await page.keyboard.type('": []}');
    await ui.button("导入为新场景").click();
    await page.getByText("第 1 行第 2 列：这里不能使用“队列”").waitFor();
    await ui.button("删除订单").click();
    await expectAccessible(page);
  });
}
