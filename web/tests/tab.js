// The page in a tab of Chromium, driven as a user drives it.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { PNG } from "pngjs";
import { parse } from "smol-toml";

import { launchChromium, pageAddress } from "../chromium.js";

export const laptop = { viewport: { width: 1100, height: 700 } };
export const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** Few spheres, standing still, seen along z from a distance of 40. */
export const level = `
[[fill]]
count = 20
[view]
paused = true
orientation = [1, 0, 0, 0]
target = [5, 5, 5]
distance = 40
`;

/** In milliseconds. */
const patience = 90_000;

const browser = await launchChromium();
export const folder = mkdtempSync(join(tmpdir(), "carom-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
after(() => browser.close());

export function assertNear(actual, expected, tolerance) {
  const errors = [expected].flat().map((part, i) => Math.abs([actual].flat()[i] - part));
  assert.ok(Math.max(...errors) <= tolerance, `${actual} is not ${expected}`);
}

export async function eventually(check, what = String(check)) {
  for (const deadline = Date.now() + patience; Date.now() < deadline;) {
    const result = await check();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  assert.fail(`waited in vain for ${what}`);
}

/** Counts the frames that the page has asked for, and those that it still waits for. */
function countFrames() {
  const request = requestAnimationFrame;
  window.frameCounts = { asked: 0, waiting: 0 };
  window.requestAnimationFrame = (callback) => {
    ++window.frameCounts.asked;
    ++window.frameCounts.waiting;
    return request((time) => {
      --window.frameCounts.waiting;
      callback(time);
    });
  };
}

export class Tab {
  /** Errors, WebGL's complaints, and requests for anything but the page. */
  complaints = [];

  static async create({ script, ...device } = laptop) {
    const tab = new Tab();
    const context = await browser.newContext({ locale: "en-US", ...device });
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await context.addInitScript(countFrames);
    if (script) await context.addInitScript(script);
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(patience);
    tab.session = await context.newCDPSession(tab.page);
    tab.page.on("pageerror", (error) => tab.complaints.push(error.stack));
    tab.page.on("console", (line) => {
      if (/error|warning/.test(line.type()) && !/GPU stall|CONTEXT_LOST/.test(line.text()))
        tab.complaints.push(line.text());
    });
    tab.page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url()))
        tab.complaints.push(`asked for ${request.url()}`);
    });
    return tab;
  }

  /** The page, on a scene that is quick to draw. */
  static async open(device) {
    const tab = await Tab.create(device);
    await tab.visit(`${pageAddress}#preset=headon`);
    return tab;
  }

  async visit(address) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.page.evaluate(() => carom.ready);
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.complaints, []);
  }

  /** Waits until a paused page has drawn all that it had to. */
  rest() {
    return eventually(() => this.page.evaluate(() => window.frameCounts.waiting === 0));
  }

  async load(text) {
    await this.page.evaluate((scene) => carom.load(scene), text);
    await this.rest();
  }

  async scene() {
    await eventually(() => this.page.evaluate(() => !carom.internals().hasInput()));
    return structuredClone(parse(await this.page.evaluate(() => carom.scene())));
  }

  measure() {
    return this.page.evaluate(() => carom.measure());
  }

  /** The text of the message over the page, if one is shown. */
  async message() {
    const text = this.page.locator("#message p");
    return (await text.isVisible()) ? text.textContent() : null;
  }

  async find(name) {
    const map = await this.page.evaluate(() => carom.internals().widgetMap());
    const line = map.split("\n").find((widget) => widget.startsWith(`${name} `));
    if (!line) return null;
    const [left, top, right, bottom] = line.split(" ").slice(1).map(Number);
    const [width, height] = [right - left, bottom - top];
    return { left, top, width, height, x: left + width / 2, y: top + height / 2 };
  }

  async widget(name) {
    await this.rest();
    return eventually(() => this.find(name), name);
  }

  async click(name) {
    const { x, y } = await this.widget(name);
    await this.page.mouse.click(x, y);
  }

  async tap(name) {
    const { x, y } = await this.widget(name);
    await this.page.touchscreen.tap(x, y);
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
    await this.page.mouse.up({ button });
    await this.rest();
  }

  /** Each argument has the places of all fingers at one moment. */
  async touch(...moments) {
    for (const [i, fingers] of moments.entries()) {
      await this.session.send("Input.dispatchTouchEvent", {
        type: i === 0 ? "touchStart" : "touchMove",
        touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })),
      });
    }
    await this.session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.rest();
  }

  /** `files` has contents by name. */
  async pick(files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("open");
    await (
      await chooser
    ).setFiles(
      Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(content),
      })),
    );
  }

  drop(name, text) {
    return this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
      },
      { name, text },
    );
  }

  /** The file that `action` makes the page download. */
  async download(action) {
    const coming = this.page.waitForEvent("download");
    await action();
    const download = await coming;
    const name = download.suggestedFilename();
    const path = join(folder, name);
    await download.saveAs(path);
    return { name, path, bytes: readFileSync(path) };
  }

  /** The share of the scene's viewport that has a strong colour, as only spheres have. */
  async shareOfSpheres() {
    const { left, top, width, height } = await this.widget("viewport");
    const clip = { x: left + width / 4, y: top + height / 4, width: width / 2, height: height / 2 };
    const { data } = PNG.sync.read(await this.page.screenshot({ clip }));
    let coloured = 0;
    for (let i = 0; i < data.length; i += 4) {
      const pixel = data.subarray(i, i + 3);
      if (Math.max(...pixel) - Math.min(...pixel) > 45) ++coloured;
    }
    return coloured / (data.length / 4);
  }
}
