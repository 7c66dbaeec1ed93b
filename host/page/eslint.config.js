// A file is linted and type-checked if it begins with `// @ts-check`, as every new one must.
import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const checked = readdirSync("src", { recursive: true })
  .map((name) => `src/${name}`)
  .filter((name) => name.endsWith(".js") && readFileSync(name, "utf8").startsWith("// @ts-check"));

export default [
  { ...js.configs.recommended, files: checked, languageOptions: { globals: globals.browser } },
  { ...js.configs.recommended, files: ["eslint.config.js"] },
];
