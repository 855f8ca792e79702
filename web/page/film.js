// The browser's recorder takes its times from the wall clock. So it runs only for as long as each
// picture is to last, and is paused while the next is made.
import { download } from "./document.js";
import { say } from "./messages.js";

export function filmExtensions() {
  const kinds = ["webm", "mp4"].filter((kind) =>
    window.MediaRecorder?.isTypeSupported(`video/${kind}`),
  );
  return (kinds.length > 0 ? kinds : ["webm"]).map((kind) => `.${kind}`);
}

export class Film {
  /** Why it has failed, if it has. */
  problem = "";
  #canvas = document.createElement("canvas");
  /** @type {MediaRecorder | undefined} */
  #recorder;
  #period;
  /** By how many milliseconds the film is shorter than its pictures should make it. */
  #owed = 0;
  #isShowing = false;
  #isWanted = true;
  #isSaved = false;

  /**
   * @param {string} name
   * @param {number} width
   * @param {number} height
   * @param {number} fps
   */
  constructor(name, width, height, fps) {
    Object.assign(this.#canvas, { width, height });
    // That keeps it in memory, where no drawing that waits for the GPU can hold its pictures up.
    this.#canvas.getContext("2d", { willReadFrequently: true });
    this.#period = 1000 / fps;
    try {
      this.#recorder = new MediaRecorder(this.#canvas.captureStream(), {
        mimeType: `video/${name.replace(/.*\./, "")}`,
        videoBitsPerSecond: Math.round(0.15 * width * height * fps),
      });
    } catch {
      this.problem = say("noRecorder");
      return;
    }
    this.#recorder.onerror = () => (this.problem = say("noRecorder"));
    this.#recorder.ondataavailable = ({ data }) => {
      if (data.size === 0) this.problem = say("noRecorder");
      else if (this.#isWanted && !this.problem) download(name, [data]);
      this.#isSaved = true;
    };
  }

  isReady() {
    return !this.#isShowing;
  }

  /** @param {Uint8Array} pixels */
  add(pixels) {
    const recorder = this.#recorder;
    if (recorder?.state === "inactive") recorder.start();
    else recorder?.resume();
    const began = performance.now();
    const picture = new ImageData(new Uint8ClampedArray(pixels), this.#canvas.width);
    this.#canvas.getContext("2d")?.putImageData(picture, 0, 0);
    this.#isShowing = true;
    this.#owed += this.#period;
    setTimeout(
      () => {
        if (recorder?.state === "recording") recorder.pause();
        this.#owed -= performance.now() - began;
        this.#isShowing = false;
      },
      Math.max(this.#owed, this.#period / 2),
    );
  }

  finish() {
    if (!this.#isShowing) this.#recorder?.stop();
    return this.#isSaved;
  }

  cancel() {
    this.#isWanted = false;
    this.#recorder?.stop();
  }
}
