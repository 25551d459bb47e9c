import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, start } from "./playground.js";

const problems = (ui) => ui.panel.getByRole("alert").allInnerTexts();

test("a bad value gets a message beside its field and changes nothing", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Billing", { Name: "Shipping", "Processing time (ms)": "soon" });
  await eventually(() => problems(ui), ["This name is already taken.", "Enter a whole number from 0 to 31536000000."]);
  assert.equal(await ui.field("Name").getAttribute("aria-invalid"), "true");

  await ui.fill({ Selector: "color == 'red'" });
  await ui.panel.getByText("At character 7: write = instead of ==.").waitFor();
  assert.equal(await ui.panel.locator("pre").evaluate((pre) => pre.innerHTML), "color <mark>=</mark>= 'red' ");
  assert(await ui.button("Undo").isDisabled());
  await ui.press("Checkout", "Send");
  await ui.expectChips("Billing", ".finished", [1]);

  await ui.fill({ Name: "Accounts" });
  await ui.card("Accounts").waitFor();
  assert.equal((await problems(ui)).length, 2);
});

test("a value that needs another setting is applied along with it", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Billing", { "Fail on some messages": true, "On failure": "rollback" });
  await eventually(() => problems(ui), ["Failing by rollback() needs a transacted session."]);
  await ui.fill({ Acknowledgement: "transacted" });
  await eventually(() => problems(ui), []);
  await ui.edit("Billing");
  assert.equal(await ui.field("On failure").inputValue(), "rollback");
});

test("one click leaves a mended field and adds the consumer", async (t) => {
  const { ui } = await start(t);
  await ui.button("Add a consumer").click();
  await ui.fill({ Destination: "" });
  await ui.button("Add to the stage").click();
  await eventually(() => problems(ui), ["This cannot be left blank."]);
  await ui.field("Destination").fill("audit");
  await ui.button("Add to the stage").click();
  await ui.expectStats("queue://audit", [1, 0, 0, 0]);
});

test("undo and redo retrace adding, editing and removing", async (t) => {
  const { ui, page } = await start(t);
  const consumers = () => page.locator(".consumers h2").allTextContents();
  await ui.add("consumer", { Name: "Audit" });
  await ui.edit("Shipping");
  await ui.button("Remove").click();
  await ui.edit("Billing", { Name: "Accounts" });
  await eventually(consumers, ["Accounts", "Audit"]);

  await ui.button("Undo").click();
  await eventually(() => ui.field("Name").inputValue(), "Billing");
  await ui.button("Undo").click();
  await eventually(consumers, ["Billing", "Shipping", "Audit"]);
  await ui.button("Undo").click();
  await eventually(consumers, ["Billing", "Shipping"]);
  await ui.button("Redo").click();
  await ui.expectStats("queue://orders", [3, 0, 0, 0]);
});

test("names and bodies stay text, through a reload too", async (t) => {
  const { ui, page } = await start(t);
  const name = `<script>alert("名 字")</script> {name}`;
  const queue = `订单 <b a='"{n}`;
  const body = `<img src=x onerror="alert(1)"> & 你好`;
  await ui.edit("orders", { Name: queue });
  await ui.edit("Billing", { Name: name, Acknowledgement: "client", "I press Acknowledge or Commit": true });
  await ui.edit("Checkout", { Body: body });
  await ui.press("Shipping", "Close");
  await ui.press("Checkout", "Send");
  await ui.expectConsole(name, "received", [`#1 ${body}`]);

  await ui.reload();
  await ui.expectRows([body]);
  await ui.expectStats(`queue://${queue}`, [1, 1, 0, 0]);
  await ui.press(name, "Message 1");
  assert.equal(await ui.panel.locator("pre").textContent(), body);
  assert.equal(await page.locator(".app").locator("script, img, b[a]").count(), 0);
});

test("an input method can compose while the stage moves", async (t) => {
  const { ui, page, site } = await start(t);
  const keyboard = await site.context.newCDPSession(page);
  await ui.edit("Checkout", { "Messages a second": 1 });
  for (const label of ["Name", "Body"]) {
    await ui.field(label).selectText();
    for (const text of ["d", "ding", "ding'dan"]) {
      await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      const { enqueued } = await ui.stats("queue://orders");
      await eventually(async () => (await ui.stats("queue://orders")).enqueued > enqueued, true);
    }
    await keyboard.send("Input.insertText", { text: "订单" });
    await ui.field(label).blur();
    assert.equal(await ui.field(label).inputValue(), "订单");
  }
  await ui.card("订单").waitFor();
});

test("the keyboard alone can add a consumer, send, and look at a message", async (t) => {
  const { ui, page } = await start(t);
  const isFocused = (locator) => locator.evaluate((element) => element.matches(":focus"));
  async function reach(locator) {
    await locator.waitFor({ state: "attached" });
    for (let presses = 0; !(await isFocused(locator)); presses++) {
      assert(presses < 100, `Tab never reaches ${locator}`);
      await page.keyboard.press("Tab");
    }
  }
  async function activate(locator) {
    await reach(locator);
    await page.keyboard.press("Enter");
  }

  await activate(ui.button("Add a consumer"));
  await reach(ui.field("Name"));
  await page.keyboard.type("Audit\n");
  await ui.card("Audit").waitFor();
  await activate(ui.button("Send"));
  const chip = ui.card("Billing").locator(".finished .chip");
  await activate(chip);
  await eventually(() => isFocused(ui.panel), true);
  await page.keyboard.press("Escape");
  await eventually(() => isFocused(chip), true);

  await reach(page.getByRole("tab", { selected: true }));
  await page.keyboard.press("ArrowRight");
  await page.getByRole("tabpanel", { name: "Client consoles" }).waitFor();
});
