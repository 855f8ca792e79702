// Gives the viewer a turn at each of the browser's frames, for as long as it has something to do.
import { unwrap } from "./document.js";

/** @import { Viewer } from "carom-viewer" */

// In milliseconds.
const shortestSlice = 10;
const longestSlice = 50;
const slowFrame = 25;

export class Loop {
  /** Called after each turn. @type {(() => void)[]} */
  listeners = [];
  #viewer;
  #canvas;
  #onFailure;
  #frame = 0;
  #timer = 0;
  #lastStart = 0;
  #lastEnd = 0;
  #isHeld = true;
  #isDamaged = true;
  #isSlow = false;

  /**
   * @param {Viewer} viewer
   * @param {HTMLCanvasElement} canvas
   * @param {(error: unknown) => void} onFailure
   */
  constructor(viewer, canvas, onFailure) {
    this.#viewer = viewer;
    this.#canvas = canvas;
    this.#onFailure = onFailure;
    new ResizeObserver(() => this.redraw()).observe(canvas);
    const watchDensity = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", watchDensity, { once: true });
      this.redraw();
    };
    watchDensity();
  }

  /** A hidden page gets no frames, and so costs nothing. */
  wake() {
    if (this.#frame || this.#isHeld) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      // Where drawing is slow, the solver still gets about half of the time.
      const slice = Math.min(
        Math.max(performance.now() - this.#lastEnd, shortestSlice),
        longestSlice,
      );
      this.#turn(slice);
    });
  }

  redraw() {
    this.#isDamaged = true;
    this.wake();
  }

  /** @param {boolean} isHeld */
  hold(isHeld) {
    this.#isHeld = isHeld;
    this.redraw();
  }

  /** Some browsers open a keyboard or a picker only from within the handler of a tap. */
  answerNow() {
    for (let turns = 0; turns < 6 && this.#viewer.hasInput(); ++turns) this.#turn(0);
  }

  takeDamage() {
    const isDamaged = this.#isDamaged;
    this.#isDamaged = false;
    return isDamaged;
  }

  isSlow() {
    return this.#isSlow;
  }

  /** Setting a size clears the canvas, so it is done only just before drawing. */
  #fitCanvas() {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width === width && canvas.height === height) return;
    Object.assign(canvas, { width, height });
    this.#isDamaged = true;
  }

  /** @param {number} slice */
  #turn(slice) {
    if (this.#isHeld) return;
    clearTimeout(this.#timer);
    const start = performance.now();
    this.#isSlow = start - this.#lastStart > slowFrame;
    this.#lastStart = start;
    try {
      this.#fitCanvas();
      const rest = unwrap(this.#viewer.turn(Math.round(slice)));
      if (rest === 0) this.wake();
      else if (rest < Infinity) this.#timer = window.setTimeout(() => this.wake(), rest);
      for (const listener of this.listeners) listener();
    } catch (error) {
      this.#isHeld = true;
      this.#onFailure(error);
    }
    this.#lastEnd = performance.now();
  }
}
