// Alternates the page in Chromium with the desktop's program on one thread, for bench/run.
// Usage: node bench.js PROGRAM ROUNDS (SCENE.toml TIME)...   It prints a line of JSON for each scene.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { launchChromium, pageAddress } from "./chromium.js";

/** @typedef {{seconds: number}} Summary */

const [program, rounds, ...scenes] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
await page.goto(pageAddress);
await page.evaluate('carom.load("[view]\\npaused = true")');

for (let i = 0; i < scenes.length; i += 2) {
  const [file, time] = scenes.slice(i);
  const text = JSON.stringify(readFileSync(file, "utf8"));
  /** @type {(duration: number) => Promise<Summary>} */
  const inPage = (duration) => page.evaluate(`carom.run(${text}, ${duration}).summary`);
  // A browser optimises only code that has run for a while.
  await inPage(Number(time) / 2);
  const pairs = [];
  for (let round = 0; round < Number(rounds); ++round) {
    const options = ["run", file, "--time", time, "--threads", "1", "--json"];
    const desktop = JSON.parse(execFileSync(program, options, { encoding: "utf8" }));
    pairs.push({ desktop, page: await inPage(Number(time)) });
  }
  console.log(JSON.stringify(pairs));
}
await browser.close();
