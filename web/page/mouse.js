/** @import { Viewer } from "carom-viewer" */
/** @import { Loop } from "./loop.js" */

/** GLFW's numbers for the left, middle and right buttons, by their bits in an event. */
const buttonBits = new Map([
  [1, 0],
  [4, 2],
  [2, 1],
]);
/** What one notch of a wheel reports, in pixels, lines and pages. */
const notches = [100, 3, 1];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Viewer} viewer
 * @param {Loop} loop
 */
export function listenToMouse(canvas, viewer, loop) {
  let held = 0;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerType === "touch") return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (event.type !== "pointercancel") viewer.movePointer(event.clientX, event.clientY);
    // A drag that began outside the canvas is not ours.
    const buttons = held || event.type === "pointerdown" ? event.buttons : 0;
    for (const [bit, button] of buttonBits) {
      if ((buttons ^ held) & bit) viewer.changeButton(button, (buttons & bit) !== 0);
    }
    held = buttons;
    if (event.type === "pointerup") loop.answerNow();
    loop.wake();
  };
  canvas.onpointerdown = canvas.onpointermove = follow;
  canvas.onpointerup = canvas.onpointercancel = follow;
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "touch") return;
    viewer.leavePointer();
    loop.wake();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const notch = notches[event.deltaMode];
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
      const boost = event.ctrlKey && Math.abs(event.deltaY) < notch / 2 ? 6 : 1;
      viewer.turnWheel(-event.deltaX / notch, (-boost * event.deltaY) / notch);
      loop.wake();
    },
    { passive: false },
  );
}
