import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { deflateSync } from "node:zlib";

import { pageAddress } from "../chromium.js";
import { eventually, laptop, level, Tab } from "./tab.js";

const linkTo = (toml) => `#scene=${deflateSync(toml).toString("base64url")}`;

/** As tests/sim/pinned_test.cpp has it. */
function stateHash({ summary, position, velocity, spin, radius, mass }) {
  const numbers = [summary.time];
  for (let i = 0; i < radius.length; ++i) {
    for (const vectors of [position, velocity, spin])
      numbers.push(...vectors.slice(3 * i, 3 * i + 3));
    numbers.push(radius[i], mass[i]);
  }
  const word = (value) => BigInt.asUintN(64, value);
  let hash = 0n;
  for (const bits of new BigUint64Array(new Float64Array(numbers).buffer)) {
    hash = word(hash + bits);
    hash = word((hash ^ (hash >> 30n)) * 0xbf58476d1ce4e5b9n);
    hash = word((hash ^ (hash >> 27n)) * 0x94d049bb133111ebn);
    hash ^= hash >> 31n;
  }
  return hash.toString(16).padStart(16, "0");
}

test("the page is at most 6 MB", () => assert.ok(statSync(new URL(pageAddress)).size <= 6e6));

describe("a page that has started on a damaged link", () => {
  let tab;
  before(async () => {
    tab = await Tab.create(laptop);
    await tab.visit(pageAddress + linkTo(level).slice(0, -9));
  });
  after(() => tab.close());

  test("says so, over its first preset", async () => {
    assert.match(await tab.message(), /cut short or damaged/);
    assert.equal((await tab.measure()).spheres, 1000);
    await tab.load(level);
    await tab.page.getByRole("button", { name: "Close" }).click();
    assert.equal(await tab.message(), null);
  });

  test("gives the desktop's bits", async () => {
    const pinned = new URL("../../tests/sim/pinned/", import.meta.url);
    const lines = readFileSync(new URL("hashes.txt", pinned), "utf8").trim().split("\n").slice(1);
    assert.ok(lines.length >= 12);
    const found = [];
    for (const [name] of lines.map((line) => line.split(" "))) {
      const scene = readFileSync(new URL(`${name}.toml`, pinned), "utf8");
      found.push(
        `${name} ${stateHash(await tab.page.evaluate((text) => carom.run(text, 4), scene))}`,
      );
    }
    assert.deepEqual(found, lines);
  });

  test("refuses scenes with the reason, and keeps the one that it has", async () => {
    await assert.rejects(tab.load("[physics]\nrestitution = 7"), /scene.toml:2.*restitution/);
    await assert.rejects(tab.load("[[fill]]\ncount = 5000"), /no room for 5,000 spheres/);
    await assert.rejects(tab.load("[[fill]]\ncount = 1000001"), /limit in a browser is 1,000,000/);
    assert.equal((await tab.measure()).spheres, 20);
  });

  test("says when memory runs out, and goes on", async () => {
    await tab.page.evaluate(() => {
      window.grow = WebAssembly.Memory.prototype.grow;
      WebAssembly.Memory.prototype.grow = () => {
        throw new RangeError("refused");
      };
    });
    await assert.rejects(
      tab.load("[box]\npacking = 0.1\n[[fill]]\ncount = 1000000"),
      /out of memory/,
    );
    await tab.page.evaluate(() => (WebAssembly.Memory.prototype.grow = window.grow));
    await tab.load(level.replace("20", "30"));
    assert.equal((await tab.measure()).spheres, 30);
  });

  test("says when its context is lost, and draws the same once it is back", async () => {
    await tab.load(level);
    const share = await tab.shareOfSpheres();
    assert.ok(share > 0.01);
    await tab.page.locator("#view").evaluate((canvas) => {
      window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      window.loser.loseContext();
    });
    assert.match(await eventually(() => tab.message()), /taken its graphics/);
    await tab.page.evaluate(() => window.loser.restoreContext());
    await eventually(async () => (await tab.message()) === null);
    assert.equal(await tab.shareOfSpheres(), share);
    // Objects of the old context are deleted in the new one.
    tab.complaints = tab.complaints.filter((line) => !/does not belong to this context/.test(line));
  });
});

test("without WebGL 2 it says so, in the browser's language", async () => {
  const script = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const tab = await Tab.create({ ...laptop, script, locale: "pt-BR" });
  await assert.rejects(tab.visit(pageAddress), /WebGL 2/);
  assert.match(await tab.message(), /desenha com WebGL 2/);
  await tab.close();
});

test("it draws without the float textures that phones may lack, and opens no file for a link", async () => {
  const script = () => {
    const { getExtension, getSupportedExtensions } = WebGL2RenderingContext.prototype;
    const has = (name) => !/float_linear/.test(name);
    Object.assign(WebGL2RenderingContext.prototype, {
      getExtension(name) {
        return has(name) ? getExtension.call(this, name) : null;
      },
      getSupportedExtensions() {
        return getSupportedExtensions.call(this).filter(has);
      },
    });
  };
  const tab = await Tab.create({ ...laptop, script });
  await tab.visit(pageAddress + linkTo('[import]\nfile = "spheres.xyz"'));
  assert.match(await tab.message(), /may not open files/);
  await tab.load(level);
  await tab.page.getByRole("button", { name: "Close" }).click();
  assert.ok((await tab.shareOfSpheres()) > 0.01);
  await tab.close();
});
