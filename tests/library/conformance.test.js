import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "../../npm/dist/broker.js";
import { CASES } from "./conformance/cases.js";
import { runCase } from "./conformance/run.js";

test(`all ${CASES.length} conformance cases pass through the API, in memory`, async () => {
  const failures = [];
  for (const [name, text] of CASES) {
    const failure = await runCase(library, text).catch((error) => error.stack);
    if (failure) failures.push(`${name}: ${failure}`);
  }
  assert(CASES.length > 0);
  assert(failures.length === 0, `${failures.length} failed:\n${failures.join("\n")}`);
});
