// Only an element of the document brings up a phone's keyboard, or composes accents. For a finger,
// a bar with such an element stands in for the viewer's field. Otherwise the bar is unseen, and
// passes on what is composed in it.
import { element } from "./document.js";
import { listenToKeys, strike, typeText } from "./keyboard.js";

/** @import { Field, Viewer } from "carom-viewer" */
/** @import { Loop } from "./loop.js" */
/** @import { Fingers } from "./touch.js" */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Viewer} viewer
 * @param {Loop} loop
 * @param {Fingers} fingers
 */
export function listenToTyping(canvas, viewer, loop, fingers) {
  const bar = element("#typing", HTMLElement);
  const input = element("#typing textarea", HTMLTextAreaElement);
  /** @type {Field | null} */
  let field = null;
  const standsIn = () => !bar.hidden && !bar.classList.contains("unseen");

  const close = () => {
    if (document.activeElement === input) canvas.focus();
    bar.hidden = true;
  };
  const finish = () => {
    if (!field || !standsIn()) return;
    const isChanged = input.value !== field.text;
    if (isChanged) {
      strike(viewer, "A", true);
      strike(viewer, "Delete");
      typeText(viewer, input.value);
    }
    strike(viewer, "Enter", field.isMultiline);
    close();
    loop.wake();
  };
  const passOn = () => {
    if (standsIn()) return;
    typeText(viewer, input.value);
    input.value = "";
    loop.wake();
  };

  loop.listeners.push(() => {
    const focused = viewer.focusedField();
    if (focused?.id === field?.id) return;
    field = focused;
    if (!field) return close();
    bar.hidden = false;
    bar.classList.toggle("unseen", !fingers.isInUse);
    input.value = fingers.isInUse ? field.text : "";
    input.rows = field.isMultiline ? 5 : 1;
    input.enterKeyHint = field.isMultiline ? "enter" : "done";
    input.focus({ preventScroll: true });
    input.select();
  });
  element("#typing button", HTMLElement).onclick = finish;
  canvas.addEventListener("pointerdown", finish, { capture: true });
  // A click within the field must not take the focus from the bar.
  canvas.addEventListener(
    "mousedown",
    (event) => document.activeElement === input && event.preventDefault(),
  );
  input.addEventListener("compositionend", passOn);
  input.addEventListener("input", (event) => {
    if (!(/** @type {InputEvent} */ (event).isComposing)) passOn();
  });
  input.addEventListener("keydown", (event) => {
    if (!standsIn()) return;
    event.stopPropagation();
    if (event.key !== "Enter" || field?.isMultiline) return;
    event.preventDefault();
    finish();
  });
  listenToKeys(viewer, loop, (event) => {
    fingers.isInUse = false;
    return !(event.target instanceof HTMLButtonElement);
  });
}
