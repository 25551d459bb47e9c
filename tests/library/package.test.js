// The package as its users get it: packed, and installed in a folder outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { visit } from "../browser/harness.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** What docs/performance.md reports, with a little room. The target is lower, and is not met. */
const [BUDGET_BYTES, TARGET_BYTES] = [230_000, 100_000];
const EXAMPLE = /```js\n(.*?)```/s.exec(readFileSync(path.join(ROOT, "npm/README.md"), "utf8"))[1];

const folder = mkdtempSync(path.join(tmpdir(), "glassmq-user-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(path.join(folder, name), text);
const installed = (name) => readFileSync(path.join(folder, "node_modules/glassmq/dist", name));
const gzipped = () =>
  ["broker.js", "broker.wasm"].reduce((sum, name) => sum + gzipSync(installed(name), { level: 9 }).length, 0);

before(() => {
  write("package.json", '{ "type": "module", "private": true }');
  const [{ filename }] = JSON.parse(run("npm", "pack", "--json", path.join(ROOT, "npm")));
  run("npm", "install", "--offline", "--no-audit", `./${filename}`);
});
after(() => rmSync(folder, { recursive: true }));

test("the README's example runs in Node, and lets it exit", () => {
  write("example.js", EXAMPLE);
  assert.equal(run(process.execPath, "example.js"), "hello\n");
});

test("the README's example runs in a page, from a bundle", async (t) => {
  const stdin = { contents: EXAMPLE, resolveDir: folder };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const files = {
    "a.html": "<title>App</title>",
    "app/main.js": outputFiles[0].text,
    "app/broker.wasm": installed("broker.wasm"),
  };
  const page = await (await visit(t, { files })).open("a.html");
  const logged = page.waitForEvent("console");
  await page.evaluate(async () => void (await import("./app/main.js")));
  assert.equal((await logged).text(), "hello");
});

test("the types accept good code and refuse bad code", () => {
  write(
    "typed.ts",
    `import { type Message, StoreException, openBroker, typed } from "glassmq";
    await using broker = await openBroker({ store: "shop", policies: { "queue://>": { prioritized: true } } });
    await using session = broker.createConnection().createSession("transacted");
    await session.createProducer().send({ n: typed("byte", 1) }, { to: "queue://a", properties: { b: true } });
    for await (const message of session.createConsumer("queue://a")) message.getProperty("n", "int") satisfies number;
    (await session.createConsumer("queue://a").receive()) satisfies Message | null;
    (await broker.closed) satisfies StoreException | undefined;
    // @ts-expect-error
    broker.createConnection().createSession("manual");
    // @ts-expect-error
    session.createProducer().send("m", { ttl: 1 });
    // @ts-expect-error
    session.afterCommit;`,
  );
  const tsc = path.join(ROOT, "node_modules/typescript/bin/tsc");
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "--lib", "es2022,dom"];
  assert.equal(run(process.execPath, tsc, ...options, "typed.ts"), "");
});

test(`the script and the wasm are within their budget of ${BUDGET_BYTES} bytes, gzipped`, (t) => {
  t.diagnostic(`${gzipped()} bytes; the target is ${TARGET_BYTES}`);
  assert(gzipped() <= BUDGET_BYTES, `they are ${gzipped()} bytes`);
});
