// The last part of `cargo xtask build`: bundles src/ with the bindings that wasm-bindgen has written.

import { copyFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: { broker: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  sourcemap: true,
});
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  await copyFile(new URL(`../${licence}`, import.meta.url), new URL(licence, import.meta.url));
}
