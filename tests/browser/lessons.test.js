// Lessons: doing them, finding them, and getting back to one's own scene.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { visit } from "./harness.js";
import { eventually, expectAccessible, Playground, start } from "./playground.js";

const ORDERS = "queue://orders";
const read = (name) => readFile(new URL(`../../www/lessons/${name}.json`, import.meta.url), "utf8");
const index = JSON.parse(await read("index"));

const expectTitle = (page, ...titles) => eventually(() => page.locator(".lesson h2").allTextContents(), titles);
const expectMet = (page, count) => eventually(() => page.locator(".goals .met").count(), count);
const hash = (page) => new URL(page.url()).hash;
const host = (elements) =>
  `<!doctype html><title>Host</title><link rel="icon" href="icon.svg"><script type="module" src="glassmq.js"></script>${elements}`;

test("a newcomer is invited, does the first lesson, and is remembered", async (t) => {
  const { ui, page } = await start(t);
  await ui.button("Start lesson 1").click();
  await expectTitle(page, "Your first queue");
  assert.equal(hash(page), "#lesson=first-queue");

  await ui.button("They are thrown away").click();
  await page.getByText("Step 1 shows the answer.").waitFor();
  await expectMet(page, 0);
  await ui.press("Checkout", "Send 3");
  await page.getByText("Not so.").waitFor();
  await ui.press("Billing", "Reconnect");
  await ui.press("Billing", "Receive");
  await expectMet(page, 2);
  await ui.edit("Billing", { "How it receives": "A listener" });
  await expectMet(page, 3);
  assert.equal(await page.locator(".takeaway").count(), 0);
  await ui.press("Checkout", "Send 3");
  await page.locator(".takeaway").waitFor();

  await page.locator(".lesson").press("Shift+ArrowLeft");
  await expectMet(page, 0);
  await page.keyboard.press("Shift+ArrowRight");
  await expectMet(page, 4);
  await ui.button("Start over").click();
  await expectMet(page, 0);
  await ui.expectStats(ORDERS, [0, 0, 0, 0]);

  await ui.reload();
  await expectTitle(page, "Your first queue");
  await ui.button("Lessons").click();
  await page.getByText("1 of 20 finished").waitFor();
  await page.getByRole("dialog").getByRole("button", { name: "Back to my scene" }).click();
  await ui.card("Shipping").waitFor();
  assert.equal(await page.locator(".invitation").count(), 0);
});

test("a lesson is done in Chinese on a dark phone", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const { ui, page } = await start(t, { browser: { locale: "zh-CN", colorScheme: "dark", ...phone } });
  await expectAccessible(page);
  await ui.button("课程").tap();
  await page.getByRole("dialog").waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "在事务中发送" }).tap();
  await ui.button("被丢弃").tap();
  for (const name of ["发送 3 条", "提交", "发送 3 条", "回滚", "发送 3 条", "关闭"]) await ui.press("Checkout", name);
  await expectMet(page, 4);
  await page.getByText("猜对了。").waitFor();
  await expectAccessible(page);

  await ui.button("English").tap();
  await expectTitle(page, "Sending in a transaction");
  await expectMet(page, 4);
});

test("the keyboard leads through every lesson, and the browser's buttons go back and forward", async (t) => {
  const { ui, page } = await start(t);
  await ui.button("Lessons").press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Enter");
  for (const [position, { name, title }] of index.entries()) {
    if (position > 0) await ui.button("Next lesson").press("Enter");
    await expectTitle(page, title.en);
    await page.locator(".lesson:focus").waitFor();
    assert.equal(hash(page), `#lesson=${name}`);
    await expectMet(page, 0);
  }
  assert.equal(await ui.button("Next lesson").count(), 0);
  await ui.button("Four, as with any topic").press("Space");
  await ui.press("Checkout", "Send 4");
  await page.getByText("Not so.").waitFor();
  await expectAccessible(page);

  await page.goBack();
  await expectTitle(page, index[18].title.en);
  await page.goForward();
  await expectTitle(page, index[19].title.en);
});

test("the reader's scene and stored messages are as they left them", async (t) => {
  const scene = { producers: [{ name: "Mine", destination: ORDERS, body: "mine {n}" }] };
  const { ui, page, site } = await start(t, { scene });
  await ui.press("Mine", "Send");
  await ui.expectRows(["mine 1"]);

  const other = await site.open("#lesson=persistence");
  await expectTitle(other, "What survives a restart");
  await other.getByRole("button", { name: "Back to my scene" }).first().click();
  await other.getByText("This tab is a standby").waitFor();
  await other.close();

  await ui.button("Start lesson 1").click();
  await ui.press("Checkout", "Send 3");
  await expectMet(page, 1);
  await ui.button("Back to my scene").click();
  await ui.expectRows(["mine 1"]);
  assert.equal(hash(page), "");

  await page.goBack();
  await expectTitle(page, "Your first queue");
  await page.goBack();
  await expectTitle(page);
  await ui.card("Mine").waitFor();
  await ui.expectRows(["mine 1"]);
});

test("without IndexedDB, the reader's scene is still there after a lesson", async (t) => {
  const site = await visit(t);
  await site.context.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  const ui = new Playground(await site.open());
  await ui.ready();
  await ui.load({ producers: [{ name: "Mine", destination: ORDERS }] });
  await ui.button("Start lesson 1").click();
  await ui.button("Back to my scene").click();
  await ui.card("Mine").waitFor();
});

test("an address that names no lesson says so, and opens the reader's scene", async (t) => {
  const page = await (await visit(t)).open("#lesson=frist-queue");
  await page.getByRole("alert").getByText("There is no lesson called “frist-queue”.").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Saved in this browser").waitFor();
});

test("an element opens a lesson by name or URL, shows its text as text, and tells of a mistake", async (t) => {
  const own = { ...JSON.parse(await read("topics")), title: { en: "<img src=x> 2 * 3 **b** `" } };
  const files = {
    "own.json": JSON.stringify(own),
    "bad.json": '{\n  "version": 1,\n  "titel": {}\n}',
    "host.html": host(["prefetch", "own.json", "bad.json"].map((it) => `<glass-mq lesson="${it}"></glass-mq>`).join("")),
  };
  const page = await (await visit(t, { files })).open("host.html");
  await expectTitle(page, "Prefetch and fair shares", "<img src=x> 2 * 3 b `");
  assert.match(await page.getByRole("alert").textContent(), /“bad.json”.*Line 3, column 3.*“title”/);

  await page.locator("glass-mq").first().evaluate((element) => element.setAttribute("lesson", "duplicates"));
  await page.getByRole("heading", { name: "A crash at the worst moment" }).waitFor();
  await page.getByRole("button", { name: "Next lesson" }).click();
  await page.getByRole("heading", { name: "Durable, or persistent?" }).waitFor();
  assert.equal(hash(page), "");
});

test("every lesson's solution can be followed with the page's own buttons and forms", async (t) => {
  const { ui, page } = await start(t);
  const catalogues = await Promise.all(["stage", "forms"].map((area) => read(`../text/en/${area}`)));
  const words = Object.assign({}, ...catalogues.map((file) => JSON.parse(file)));

  async function press(verb, on = "A") {
    const card = ui.card(verb.endsWith("Broker") ? `Broker ${on}` : on);
    if (verb === "crashBeforeAck") await card.getByRole("button", { name: "More", expanded: false }).press("Enter");
    await card.getByRole("button", { name: new RegExp(`^${words[`verb.${verb}`]}( \\d+)?$`) }).click();
    if (verb === "crashBeforeAck") await card.getByRole("button", { name: "More", expanded: true }).press("Enter");
  }

  async function set(field, on, value) {
    const key = ["producer", "consumer", "client", "policy"].map((it) => `${it}.${field}`).find((it) => it in words);
    await ui.edit(on.replace("queue://", ""), { [words[key]]: value });
    await ui.button("Close the panel").click();
  }

  for (const { name, title } of index) {
    await t.test(name, async () => {
      await page.evaluate((name) => (location.hash = `lesson=${name}`), name);
      await expectTitle(page, title.en);
      for (const [position, { solution }] of JSON.parse(await read(name)).goals.entries()) {
        for (const step of solution) {
          if (step.do) await press(step.do, step.on);
          if (step.set) await set(step.set, step.on, step.to);
        }
        await page.locator(`.goals .met:nth-child(${position + 1})`).waitFor();
      }
    });
  }
  await ui.button("Lessons").click();
  await page.getByText(`${index.length} of ${index.length} finished`).waitFor();
});
