// Bundles the page into the Python package, with the licences of what the bundle holds.
import { readFile, readdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = here("../fourfold/static/");

await build({
  absWorkingDir: here("."),
  entryPoints: ["src/main.js", "src/guest.js", "src/index.html", "src/icon.svg"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  assetNames: "[name]",
  logLevel: "warning",
});

// The match server's page has the same frame, round its own script and styles.
const page = await readFile(`${outdir}index.html`, "utf8");
await writeFile(`${outdir}guest.html`, page.replaceAll("static/main.", "static/guest."));

for (const name of await readdir(outdir)) {
  if (!/\.(js|css)$/.test(name)) continue;
  await writeFile(`${outdir}${name}.gz`, gzipSync(await readFile(outdir + name), { level: 9 }));
}

const { dependencies } = JSON.parse(await readFile(here("package.json"), "utf8"));
const licences = await Promise.all(
  Object.keys(dependencies).map(
    async (name) => `${name}\n\n${await readFile(here(`node_modules/${name}/LICENSE`), "utf8")}`,
  ),
);
await writeFile(`${outdir}licences.txt`, licences.join("\n\n"));
