// One finger is the left button, or scrolls a panel. Two pan and zoom.

/** @import { Viewer } from "carom-viewer" */
/** @import { Loop } from "./loop.js" */
/** @typedef {{x: number, y: number}} Place */

/** How many pixels a finger may move and still tap. */
const slack = 8;
const doubleTapMilliseconds = 400;
/** A finger that rests for longer has asked for a tooltip. */
const longestTapMilliseconds = 800;

/** @type {(a: Place, b: Place) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(a: Place, b: Place) => Place} */
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export class Fingers {
  /** Whether a finger was used last, and not a mouse or a keyboard. */
  isInUse = matchMedia("(hover: none)").matches;
  #viewer;
  #loop;
  /** @type {Map<number, Place>} */
  #places = new Map();
  /**
   * The press waits until it is known what the finger is doing.
   * @type {"waiting" | "drag" | "swipe" | "pinch"}
   */
  #gesture = "waiting";
  #start = { x: 0, y: 0 };
  #startTime = 0;
  #lastTap = { x: 0, y: 0, time: -Infinity };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewer} viewer
   * @param {Loop} loop
   */
  constructor(canvas, viewer, loop) {
    this.#viewer = viewer;
    this.#loop = loop;
    /** @param {(event: PointerEvent, place: Place) => void} handle */
    const ofFingers = (handle) => (/** @type {PointerEvent} */ event) => {
      if (event.type === "pointerdown") this.isInUse = event.pointerType === "touch";
      if (event.pointerType !== "touch") return;
      handle.call(this, event, { x: event.clientX, y: event.clientY });
      loop.wake();
    };
    canvas.addEventListener("pointerdown", ofFingers(this.#land));
    canvas.addEventListener("pointermove", ofFingers(this.#move));
    canvas.addEventListener("pointerup", ofFingers(this.#lift));
    canvas.addEventListener("pointercancel", ofFingers(this.#lift));
    // The click that would follow a tap takes the focus from the bar for typing.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  /**
   * @param {PointerEvent} event
   * @param {Place} place
   */
  #land(event, place) {
    this.#places.set(event.pointerId, place);
    if (this.#places.size > 1) {
      if (this.#gesture === "drag") this.#viewer.changeButton(0, false);
      this.#gesture = "pinch";
      return;
    }
    // A finger is less exact than a double click must be.
    const last = this.#lastTap;
    const isSecondTap =
      event.timeStamp - last.time < doubleTapMilliseconds && distance(place, last) < 2 * slack;
    this.#start = isSecondTap ? last : place;
    this.#startTime = event.timeStamp;
    this.#gesture = "waiting";
    this.#viewer.movePointer(this.#start.x, this.#start.y);
  }

  /**
   * @param {PointerEvent} event
   * @param {Place} place
   */
  #move(event, place) {
    const before = [...this.#places.values()];
    if (!this.#places.has(event.pointerId)) return;
    this.#places.set(event.pointerId, place);
    const start = this.#start;
    if (this.#gesture === "waiting" && distance(place, start) > slack) {
      const isUpright = Math.abs(place.y - start.y) > Math.abs(place.x - start.x);
      this.#gesture = isUpright && this.#viewer.beginSwipe(start.x, start.y) ? "swipe" : "drag";
      if (this.#gesture === "drag") this.#viewer.changeButton(0, true);
      else this.#viewer.leavePointer();
    }
    if (this.#gesture === "drag") this.#viewer.movePointer(place.x, place.y);
    if (this.#gesture === "swipe") {
      this.#viewer.swipeTo(place.y - start.y);
      this.#loop.redraw();
    }
    if (this.#gesture !== "pinch" || before.length !== 2) return;
    const [a, b] = this.#places.values();
    const from = middle(before[0], before[1]);
    const to = middle(a, b);
    const spread = Math.max(distance(a, b), 1) / Math.max(distance(before[0], before[1]), 1);
    this.#viewer.pinch(to.x, to.y, to.x - from.x, to.y - from.y, spread);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#places.delete(event.pointerId) || this.#places.size > 0) return;
    const isBrief = event.timeStamp - this.#startTime < longestTapMilliseconds;
    const isTap = this.#gesture === "waiting" && event.type === "pointerup" && isBrief;
    if (isTap) {
      this.#lastTap = { ...this.#start, time: event.timeStamp };
      this.#viewer.changeButton(0, true);
    }
    if (isTap || this.#gesture === "drag") this.#viewer.changeButton(0, false);
    this.#viewer.leavePointer();
    if (isTap) this.#loop.answerNow();
  }
}
