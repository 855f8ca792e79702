import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { assertNear, eventually, laptop, level, phone, Tab } from "./tab.js";

/** From the middle of the ball halfway to its right rim, which is an arc of 30 degrees. */
async function arcOfThirty(tab) {
  const { x, y, width, height } = await tab.widget("viewport");
  return [
    { x, y },
    { x: x + 0.225 * Math.min(width, height), y },
  ];
}

async function assertTurnedAboutY(tab, degrees) {
  const half = (degrees * Math.PI) / 360;
  assertNear((await tab.scene()).view.orientation, [Math.cos(half), 0, Math.sin(half), 0], 0.005);
}

describe("with a mouse and a keyboard", () => {
  let tab;
  before(async () => (tab = await Tab.open(laptop)));
  after(() => tab.close());

  for (const [mode, degrees] of [
    ["quaternion", 60],
    ["matrix", 30],
    ["equalize", 60],
  ]) {
    test(`${mode} turns an arc of 30 degrees by ${degrees}`, async () => {
      await tab.load(level);
      await tab.click(mode);
      await tab.drag(...(await arcOfThirty(tab)));
      await assertTurnedAboutY(tab, degrees);
      const { view } = await tab.scene();
      assert.equal(view.rotation ?? "quaternion", mode === "quaternion" ? mode : "matrix");
    });
  }

  test("the right button pans, and the wheel zooms", async () => {
    await tab.load(level);
    const { x, y, height } = await tab.widget("viewport");
    // At a distance of 40, the viewport's height spans 24.
    await tab.drag({ x: x - 100, y }, { x, y }, "right");
    await tab.page.mouse.wheel(0, -200);
    const view = await eventually(async () => {
      const scene = await tab.scene();
      return scene.view.distance !== 40 && scene.view;
    });
    assertNear(view.distance, 40 * 0.85 ** 2, 1e-9);
    assertNear(view.target, [5 - (100 * 24) / height, 5, 5], 0.02);
  });

  test("a slider and a typed value edit the scene, and Ctrl+Z undoes that", async () => {
    await tab.load(`${level}controls = ["physics.restitution"]`);
    const slider = await tab.widget("physics.restitution.slider");
    await tab.drag({ x: slider.left + slider.width - 4, y: slider.y }, slider);
    const dragged = (await tab.scene()).physics.restitution;
    assertNear(dragged, 0.5, 0.02);
    await tab.click("physics.restitution");
    await tab.page.keyboard.type("0.755");
    await tab.page.keyboard.press("Backspace");
    await tab.page.keyboard.press("Enter");
    assert.equal((await tab.scene()).physics.restitution, 0.75);
    await tab.rest();
    await tab.page.keyboard.press("Control+z");
    await eventually(async () => (await tab.scene()).physics.restitution === dragged);
  });

  test("Ctrl+P opens the dialog for pictures", async () => {
    await tab.load(level);
    await tab.rest();
    await tab.page.keyboard.press("Control+p");
    await tab.click("picture.close");
    await eventually(async () => !(await tab.find("picture.close")));
    await tab.page.mouse.move(700, 200);
    await tab.rest();
  });

  test("it plays and plots, and asks for no frame once it is paused", async () => {
    await tab.load(`${level}plot = "energy"`);
    await tab.page.keyboard.press("Space");
    await eventually(async () => (await tab.measure()).time > 0.3);
    await tab.page.keyboard.press("Space");
    await tab.rest();
    const { bytes } = await tab.download(() => tab.click("plot.export"));
    assert.ok(bytes.toString().trim().split("\n").length > 2);

    await tab.page.mouse.move(700, 200);
    await tab.load(level);
    const asked = () => tab.page.evaluate(() => window.frameCounts.asked);
    const atFirst = await asked();
    await tab.page.waitForTimeout(700);
    assert.equal(await asked(), atFirst);
    assert.ok((await tab.shareOfSpheres()) > 0.01);
  });

  test("it answers while spheres are being placed", async () => {
    await tab.load(level);
    // Placing these takes minutes.
    await tab.page.evaluate(() => {
      carom
        .load("[box]\npacking = 0.58\n[[fill]]\ncount = 100000")
        .then(() => (window.isPlaced = true));
    });
    await tab.page.keyboard.press("m");
    assert.equal((await tab.scene()).view.rotation, "matrix");
    assert.equal(await tab.page.evaluate(() => window.isPlaced), undefined);
  });
});

describe("with fingers on a phone", () => {
  let tab;
  before(async () => (tab = await Tab.open({ ...phone, deviceScaleFactor: 2 })));
  after(() => tab.close());

  test("one finger is the arcball", async () => {
    await tab.load(level);
    const [from, to] = await arcOfThirty(tab);
    await tab.touch([from], [to]);
    await assertTurnedAboutY(tab, 60);
  });

  test("two fingers zoom and pan, and do not turn", async () => {
    await tab.load(level);
    const { x, y, height } = await tab.widget("viewport");
    const pair = (apart, down = 0) => [
      { x: x - apart, y: y + down },
      { x: x + apart, y: y + down },
    ];
    await tab.touch(pair(40), pair(60), pair(80));
    const pinched = (await tab.scene()).view;
    assertNear(pinched.distance, 20, 0.1);
    assertNear(pinched.target, [5, 5, 5], 0.05);
    await tab.touch(pair(40), pair(40, 50));
    const { view } = await tab.scene();
    assertNear(view.distance, pinched.distance, 0.1);
    assert.ok(view.target[1] - 5 > (0.9 * 50 * 12) / height);
    await assertTurnedAboutY(tab, 0);
  });

  test("in the drawer, a swipe scrolls and a value can be typed", async () => {
    await tab.load(`${level}controls = ["fill.0.count"]`);
    await tab.tap("drawer");
    const button = await tab.widget("matrix");
    await tab.touch([button], [{ x: button.x, y: button.y - 30 }]);
    assertNear((await tab.widget("matrix")).y, button.y - 30, 1.5);
    const field = await tab.widget("fill.0.count");
    await tab.touch([button], [{ x: button.x, y: 2 * button.y - field.y }]);
    assert.equal((await tab.scene()).view.rotation ?? "quaternion", "quaternion");

    await tab.tap("fill.0.count");
    const input = tab.page.locator("#typing textarea:focus");
    assert.equal(await input.inputValue(), "20");
    await input.fill("35");
    await tab.page.locator("#typing button").tap();
    await eventually(async () => (await tab.measure()).spheres === 35);
  });

  test("the canvas follows the page's size and density", async () => {
    await tab.page.setViewportSize({ width: 700, height: 390 });
    const size = () =>
      tab.page.locator("#view").evaluate(({ width, height }) => `${width}x${height}`);
    await eventually(async () => (await size()) === "1400x780");
    assert.ok((await tab.shareOfSpheres()) > 0.005);
  });
});
