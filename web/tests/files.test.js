import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";

import { PNG } from "pngjs";

import { pageAddress } from "../chromium.js";
import { assertNear, eventually, laptop, level, Tab } from "./tab.js";

const title = '</script><script>window.hacked = 1</script> <!-- "ação" $& @WASM@';
const lesson = `title = ${JSON.stringify(title)}\n${level}`;
const twoSpheres = "x,y,z,radius\n2,2,2,0.5\n4,4,4,0.75\n";
const importing = `title = "Imported"\n[box]\nsize = 10\n[import]\nfile = "pär ticles.csv"\n[view]\npaused = true\n`;

let tab;

const opened = (wanted) => eventually(async () => (await tab.scene()).title === wanted, wanted);

async function saveBy(button) {
  await tab.click("save");
  await tab.click(button);
}

describe("files and sharing", () => {
  before(async () => (tab = await Tab.open(laptop)));
  after(() => tab.close());

  test("a picked scene opens, and is saved by download", async () => {
    await tab.load(level);
    await tab.pick({ "lição 1.toml": `\ufeff${lesson.replaceAll("\n", "\r\n")}` });
    await opened(title);
    assert.equal(await tab.page.title(), `${title} - carom`);
    const { name, bytes } = await tab.download(() => saveBy("save.scene"));
    assert.equal(name, "lição 1.toml");
    assert.equal(bytes.toString(), await tab.page.evaluate(() => carom.scene()));
  });

  test("a dropped particle file opens, and a picture of it is a PNG", async () => {
    await tab.drop("two.csv", twoSpheres);
    await eventually(async () => (await tab.measure()).spheres === 2);
    const { bytes } = await tab.download(() => tab.page.keyboard.press("F12"));
    assert.ok(PNG.sync.read(bytes).width > 500);
  });

  test("a dropped mesh becomes an obstacle", async () => {
    await tab.load(level);
    await tab.drop("ramp.obj", "v 0 0 0\nv 4 0 0\nv 0 1 4\nf 1 2 3\n");
    const [mesh] = await eventually(async () => (await tab.scene()).obstacle);
    assert.deepEqual([mesh.shape, mesh.file], ["mesh", "ramp.obj"]);
  });

  test("a film is recorded and downloaded", async () => {
    await tab.load(level);
    await tab.click("picture");
    await tab.click("picture.size");
    await tab.click("picture.size.5");
    await tab.click("film.turntable");
    await tab.click("film.seconds");
    await tab.page.keyboard.type("0.4\n");
    const { name, path } = await tab.download(() => tab.click("film.record"));
    assert.match(name, /\.webm$/);
    const options = ["-v", "error", "-show_entries", "frame=width,pts_time", "-of", "json", path];
    const { frames } = JSON.parse(execFileSync("ffprobe", options));
    assert.equal(frames[0].width, 640);
    // The recorder may drop a picture where the machine is busy.
    assertNear(frames.length, 12, 3);
  });

  test("a link holds the scene, whose text stays text, and works on a host", async (context) => {
    const requests = [];
    const host = createServer((request, response) => {
      requests.push(request.url);
      response.setHeader("Content-Type", "text/html").end(readFileSync(new URL(pageAddress)));
    }).listen(0, "127.0.0.1");
    context.after(() => host.close().closeAllConnections());
    await once(host, "listening");

    await tab.load(lesson);
    const scene = await tab.scene();
    await saveBy("save.link");
    const clipboard = () => tab.page.evaluate(() => navigator.clipboard.readText());
    const link = await eventually(clipboard);
    assert.equal(link, await tab.page.evaluate(() => location.href));
    const [, packed] = link.split("#scene=");
    const text = inflateSync(Buffer.from(packed, "base64url")).toString();
    assert.equal(text, await tab.page.evaluate(() => carom.scene()));

    await tab.visit(`http://127.0.0.1:${host.address().port}/carom.html#scene=${packed}`);
    assert.deepEqual(await tab.scene(), scene);
    assert.equal(await tab.page.evaluate(() => window.hacked), undefined);
    assert.deepEqual(requests, ["/carom.html"]);

    await tab.page.evaluate(() => (location.hash = "#preset=cradle"));
    await eventually(async () => /cradle/i.test((await tab.scene()).title));
  });

  test("a saved page opens on its lesson, with the files that it needs", async () => {
    await tab.load(level);
    await tab.pick({
      "pär ticles.csv": twoSpheres,
      "lesson.toml": importing.replace('"Imported"', () => JSON.stringify(title)),
    });
    await opened(title);
    const scene = await tab.scene();
    await saveBy("save.link");
    await tab.widget("save.problem");
    const { name, path } = await tab.download(() => tab.click("save.page"));
    assert.equal(name, "lesson.html");

    await tab.visit(pathToFileURL(path).href);
    assert.deepEqual(await tab.scene(), scene);
    assert.equal((await tab.measure()).spheres, 2);
    assert.equal(await tab.message(), null);
    assert.equal(await tab.page.evaluate(() => window.hacked), undefined);
  });

  test("preferences last, and leaving asks only while edits are unsaved", async () => {
    await tab.load(level);
    await tab.click("fold.seeing");
    await tab.click("theme.light");
    await tab.click("heat");
    await tab.rest();
    const asked = [];
    tab.page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
    await tab.visit(`${pageAddress}#preset=headon`);
    assert.deepEqual(asked, ["beforeunload"]);

    await tab.load(level);
    const corner = await tab.page.screenshot({ clip: { x: 1, y: 1, width: 1, height: 1 } });
    assert.ok(PNG.sync.read(corner).data[0] > 200);
    await tab.click("matrix");
    await tab.page.goto("about:blank");
    assert.equal(asked.length, 1);
  });
});
