// Keys as GLFW's codes, which are those of ASCII for keys that print.

/** @import { Viewer } from "carom-viewer" */
/** @import { Loop } from "./loop.js" */

/** @type {Record<string, number | undefined>} */
const namedKeys = {
  Escape: 256,
  Enter: 257,
  Tab: 258,
  Backspace: 259,
  Delete: 261,
  ArrowRight: 262,
  ArrowLeft: 263,
  ArrowDown: 264,
  ArrowUp: 265,
  PageUp: 266,
  PageDown: 267,
  Home: 268,
  End: 269,
  F1: 290,
  F12: 301,
  Shift: 340,
  Control: 341,
  Meta: 341,
};
const [release, press, repeat] = [0, 1, 2];
const [shift, control, alt] = [1, 2, 4];
/** With Ctrl or Command, all other letters are the browser's. */
const shortcuts = /^[AOPSYZCX]$/;

/**
 * A letter is the one printed on the key, or on a US keyboard where the layout is not Latin.
 * @param {KeyboardEvent} event
 */
function codeOf({ key, code }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const printed = digit ?? (/^[ -`a-z]$/.test(key) ? key : /^Key([A-Z])$/.exec(code)?.[1]);
  return namedKeys[key] ?? printed?.toUpperCase().charCodeAt(0);
}

/** @param {KeyboardEvent} event */
function modifiersOf(event) {
  // Windows reports AltGr as Ctrl and Alt.
  const isControl = (event.ctrlKey && !event.getModifierState("AltGraph")) || event.metaKey;
  return (event.shiftKey ? shift : 0) | (isControl ? control : 0) | (event.altKey ? alt : 0);
}

/**
 * @param {Viewer} viewer
 * @param {string} key A name as in `KeyboardEvent.key`, or a capital.
 */
export function strike(viewer, key, withControl = false) {
  const code = namedKeys[key] ?? key.charCodeAt(0);
  viewer.changeKey(code, press, withControl ? control : 0);
  viewer.changeKey(code, release, 0);
}

/**
 * @param {Viewer} viewer
 * @param {string} text
 */
export function typeText(viewer, text) {
  for (const letter of text) viewer.typeCharacter(letter.codePointAt(0) ?? 0);
}

/**
 * @param {Viewer} viewer
 * @param {Loop} loop
 * @param {(event: KeyboardEvent) => boolean} isForViewer
 */
export function listenToKeys(viewer, loop, isForViewer) {
  addEventListener("keydown", (event) => {
    if (!isForViewer(event) || event.isComposing || event.key === "Dead") return;
    const code = codeOf(event);
    const modifiers = modifiersOf(event);
    const prints = [...event.key].length === 1;
    const isTyping = viewer.focusedField() !== null;
    const isBrowsers = prints
      ? modifiers & control && !shortcuts.test(String.fromCharCode(code ?? 0))
      : code === undefined || modifiers & alt || (event.key === "Tab" && !isTyping);
    if (isBrowsers) return;
    if (!(modifiers & alt) || isTyping) event.preventDefault();
    if (code) viewer.changeKey(code, event.repeat ? repeat : press, modifiers);
    if (prints && !(modifiers & control)) typeText(viewer, event.key);
    // A Mac reports no release while Command is down, so only the modifiers wait for theirs.
    if (code && code < 340) viewer.changeKey(code, release, modifiers);
    if (modifiers & control) loop.answerNow();
    loop.wake();
  });
  addEventListener("keyup", (event) => {
    const code = codeOf(event);
    if (code && code >= 340) viewer.changeKey(code, release, modifiersOf(event));
    loop.wake();
  });
  addEventListener("blur", () => {
    viewer.changeKey(340, release, 0);
    loop.wake();
  });
}
