// The system's Chromium, for the page's tests and its benchmark.
import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

/** It draws on the processor, so it needs no display or GPU. */
export function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
}

export const pageAddress = new URL("../build/web/carom.html", import.meta.url).href;
