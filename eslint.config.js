import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target/", "dist/", "npm/bindings/", "npm/dist/"]),
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  // Tests run in Node and hand functions to the page, so they see the names of both.
  { files: ["tests/**", "*.js", "npm/*.js"], languageOptions: { globals: globals.node } },
);
