// Packs the built viewer and page/ into one file. Usage: node pack.js BUILD_FOLDER TOOLCHAIN
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const [build, toolchain] = process.argv.slice(2).map((folder) => resolve(folder));
process.chdir(import.meta.dirname);

/** The Debian packages whose code or data the page holds, as NOTICE.md lists them. */
const embodied = [
  "fonts-inter",
  "libcereal-dev",
  "libfast-float-dev",
  "libfmt-dev",
  "libglm-dev",
  "libhwy-dev",
  "libimgui-dev",
  "libqhull-dev",
  "libstb-dev",
  "libtomlplusplus-dev",
  "libutfcpp-dev",
  "nlohmann-json3-dev",
  "zlib1g-dev",
];
const notices = [
  "../LICENSE",
  "../NOTICE.md",
  ...globSync(embodied.map((name) => `/usr/share/doc/${name}/copyright`)).sort(),
  ...globSync(`${toolchain}/lib/emscripten-*/{LICENSE,system/lib/libc/musl/COPYRIGHT}`).sort(),
];

/** @type {Record<string, string>} */
const parts = {
  ICON: `data:image/svg+xml;base64,${readFileSync("../packaging/carom.svg", "base64")}`,
  WASM: gzipSync(readFileSync(`${build}/web/viewer.wasm`)).toString("base64"),
  NOTICES: notices.map((file) => readFileSync(file, "utf8")).join("\n\n"),
  SCRIPT: buildSync({
    absWorkingDir: import.meta.dirname,
    entryPoints: ["page/main.js"],
    alias: { "carom-viewer": `${build}/web/viewer.mjs` },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  }).outputFiles[0].text,
};
for (const [name, text] of Object.entries(parts)) {
  if (/<\/?script|<!--/i.test(text)) throw new Error(`${name} would break out of its element`);
}
const page = readFileSync("page/index.html", "utf8").replace(
  /@([A-Z]+)@/g,
  (_, name) => parts[name],
);
writeFileSync(`${build}/carom.html`, page);
console.error(`Built ${build}/carom.html, of ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB.`);
