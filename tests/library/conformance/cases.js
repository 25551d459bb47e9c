import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = process.env.GLASSMQ_CASES ?? fileURLToPath(new URL("../../conformance/cases", import.meta.url));

/** Each case's name and text. */
export const CASES = readdirSync(FOLDER, { recursive: true })
  .filter((name) => name.endsWith(".case"))
  .sort()
  .map((name) => [name, readFileSync(path.join(FOLDER, name), "utf8")]);
