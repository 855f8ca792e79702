// Links, and copies of the page that hold a lesson.
import { download, element, fromBase64, toBase64 } from "./document.js";
import { say, showMessage } from "./messages.js";

/** @import { Files } from "./files.js" */

/** The page as it came, before anything has changed it. */
const original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** @param {string} text */
export async function copyText(text) {
  await navigator.clipboard.writeText(text);
}

/** @param {string} fragment */
export function copyLink(fragment) {
  const link = new URL(location.href);
  link.hash = fragment;
  try {
    history.replaceState(null, "", link);
  } catch {
    // A sandboxed frame may not change its address.
  }
  copyText(link.href).catch(() => showMessage(`${say("notCopied")}\n\n${link}`));
  return link.protocol.startsWith("http");
}

/**
 * @param {string} name
 * @param {[string, Uint8Array<ArrayBuffer>][]} files By name, with the scene first.
 */
export async function savePage(name, files) {
  const lesson = await Promise.all(
    files.map(async ([file, bytes]) => [file, await toBase64(bytes)]),
  );
  // Scripts are written out as they are, so a name must not be able to end this one.
  element("#lesson", HTMLElement, original).textContent = JSON.stringify(lesson).replaceAll(
    "<",
    "\\u003c",
  );
  download(name, ["<!doctype html>\n", original.outerHTML]);
}

/**
 * Returns the name of its scene, if the page holds a lesson.
 * @param {Files} files
 */
export function unpackLesson(files) {
  /** @type {[string, string][]} */
  const lesson = JSON.parse(element("#lesson", HTMLElement).textContent);
  for (const [name, content] of lesson) files.write(name, fromBase64(content));
  files.ofLesson = lesson.slice(1).map(([name]) => name);
  return lesson.at(0)?.[0];
}
