// Starts the viewer, joins the page's parts to it, and makes the global `carom`.
import createViewer from "carom-viewer";

import { download, element, fromBase64, unwrap } from "./document.js";
import { Files } from "./files.js";
import { Film, filmExtensions } from "./film.js";
import { Loop } from "./loop.js";
import { hideMessage, reasonFor, say, showMessage } from "./messages.js";
import { listenToMouse } from "./mouse.js";
import { copyLink, copyText, savePage, unpackLesson } from "./sharing.js";
import { Fingers } from "./touch.js";
import { listenToTyping } from "./typing.js";

/** @import { Host, Viewer } from "carom-viewer" */

const firstPreset = "#preset=gas";
const canvas = element("#view", HTMLCanvasElement);
const reload = () => location.reload();

/**
 * @param {Partial<Host>} host
 * @returns {Promise<Viewer>}
 */
async function loadViewer(host) {
  let code;
  try {
    const packed = new Blob([fromBase64(element("#wasm", HTMLElement).textContent)]);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    code = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  } catch (cause) {
    throw new Error(say(cause instanceof RangeError ? "noMemory" : "tooOld"), { cause });
  }
  return new Promise((resolve, reject) => {
    createViewer({
      host,
      instantiateWasm: (imports, then) => WebAssembly.instantiate(code, imports).then(then, reject),
    }).then(resolve, reject);
  });
}

class Page {
  /** Those who wait for a scene to open. @type {Set<(error: unknown) => void>} */
  #waiting = new Set();
  /** @type {unknown} */
  #failure;

  /**
   * @param {Viewer} viewer
   * @param {Partial<Host>} host
   */
  constructor(viewer, host) {
    const loop = new Loop(viewer, canvas, (error) => this.#fail(error));
    const files = new Files(viewer.FS, loop);
    const fingers = new Fingers(canvas, viewer, loop);
    this.viewer = viewer;
    this.loop = loop;
    this.files = files;
    Object.assign(
      host,
      /** @satisfies {Host} */ ({
        canvas,
        takeDamage: () => loop.takeDamage(),
        isSlow: () => loop.isSlow(),
        isTouched: () => fingers.isInUse,
        takeDropped: () => files.takeDropped(),
        pickFiles: () => files.pick(),
        holdBack: (names) => files.holdBack(names),
        copyText: (text) => void copyText(text).catch(() => {}),
        copyLink,
        savePage: (name, held) =>
          void savePage(
            name,
            held.map((file) => [file.replace(/.*\//, ""), files.read(file)]),
          ).catch((error) => showMessage(reasonFor(error))),
        filmExtensions,
        startFilm: (name, width, height, fps) => new Film(name, width, height, fps),
      }),
    );
    unwrap(viewer.start());
    listenToMouse(canvas, viewer, loop);
    listenToTyping(canvas, viewer, loop, fingers);
    this.#listenToBrowser();
    loop.hold(false);
  }

  /**
   * Ends once the scene has been drawn.
   * @param {string} source A file in the working folder, or a link.
   * @returns {Promise<void>}
   */
  open(source) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      unwrap(
        this.viewer.open(source, (refusal) => {
          this.#waiting.delete(reject);
          if (refusal === null) resolve();
          else reject(new Error(refusal));
        }),
      );
      this.#waiting.add(reject);
      this.loop.wake();
    });
  }

  /** A link in the address comes before the page's own lesson. */
  async openFirstScene() {
    const own = unpackLesson(this.files);
    const link = /^#(scene|preset)=/.test(location.hash) ? location.hash : undefined;
    for (const source of [link, own]) {
      try {
        if (source) return await this.open(source);
      } catch (error) {
        if (!this.#failure) showMessage(reasonFor(error));
      }
    }
    return this.open(firstPreset);
  }

  #saveScene = () => download("scene.toml", [unwrap(this.viewer.scene())]);

  /** @param {unknown} error */
  #fail(error) {
    // The event of a lost context comes only after the drawing that it has spoilt.
    if (canvas.getContext("webgl2")?.isContextLost()) return;
    this.#failure = error;
    showMessage(`${say("stopped")} ${reasonFor(error)}`, { saveScene: this.#saveScene, reload });
    for (const reject of this.#waiting) reject(error);
  }

  #listenToBrowser() {
    addEventListener("hashchange", () => this.files.dropLink(location.hash));
    addEventListener("paste", (event) => {
      if (!this.viewer.focusedField())
        this.files.dropLink(event.clipboardData?.getData("text") ?? "");
    });
    addEventListener(
      "beforeunload",
      (event) => this.viewer.hasUnsavedEdits() && event.preventDefault(),
    );
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // This asks for it back.
      this.loop.hold(true);
      showMessage(say("lostContext"), { saveScene: this.#saveScene, reload });
    });
    canvas.addEventListener("webglcontextrestored", () => {
      const error = this.#failure ?? this.viewer.renewGraphics();
      if (error) return this.#fail(error);
      hideMessage();
      this.loop.hold(false);
    });
  }
}

/** @type {Page | undefined} */
let page;

async function start() {
  try {
    if (!canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false }))
      throw new Error(say("noWebGl"));
    const host = {};
    page = new Page(await loadViewer(host), host);
    hideMessage();
  } catch (error) {
    showMessage(reasonFor(error), { reload });
    throw error;
  }
  await page.openFirstScene();
}

function started() {
  if (!page) throw new Error("carom has not started; await carom.ready first");
  return page;
}

/** @param {string} text */
function asFile(text) {
  started().files.write("scene.toml", String(text));
  return "scene.toml";
}

// docs/page.md describes these.
const carom = {
  ready: start(),
  /** @param {string} text */
  async load(text) {
    await carom.ready;
    await started().open(asFile(text));
  },
  scene: () => unwrap(started().viewer.scene()),
  measure() {
    started().loop.redraw(); // Measuring takes the newest frame from the runner.
    return JSON.parse(unwrap(started().viewer.measure()));
  },
  /**
   * @param {string} text
   * @param {number} time
   */
  run(text, time) {
    const { summary, ...spheres } = unwrap(started().viewer.simulate(asFile(text), time));
    return { summary: JSON.parse(summary), ...spheres };
  },
  /** For the page's tests, and no part of the interface. */
  internals: () => started().viewer,
};
// The page has shown why already.
carom.ready.catch(() => {});
Object.assign(window, { carom });
