// The viewer's working folder, which is in memory. Files that are picked or dropped are copied into
// it, and what the viewer saves in it is downloaded.
import { download, element } from "./document.js";
import { say, showMessage } from "./messages.js";
import { keepPreferences, keptPreferences } from "./preferences.js";

/** @import { FileSystem } from "carom-viewer" */
/** @import { Loop } from "./loop.js" */

const folder = "/files";
const preferences = "/home/web_user/.config/carom/preferences.toml";
/** So many bytes of earlier drops are kept, since a scene that comes later may need them. */
const keptBytes = 200e6;
const largestFile = 1e9;

export class Files {
  /**
   * The files that this page was saved with, which its user has nowhere else.
   * @type {string[]}
   */
  ofLesson = [];
  #system;
  #loop;
  #dropped = "";
  /** @type {Set<string>} */
  #saved = new Set();

  /**
   * @param {FileSystem} system
   * @param {Loop} loop
   */
  constructor(system, loop) {
    this.#system = system;
    this.#loop = loop;
    system.mkdirTree(folder);
    system.mkdirTree(preferences.replace(/\/[^/]+$/, ""));
    system.chdir(folder);
    system.writeFile(preferences, keptPreferences());

    // The viewer saves a file by renaming its finished part.
    const rename = system.rename;
    system.rename = (from, to) => {
      rename(from, to);
      this.#saved.add(system.analyzePath(to).path);
    };
    loop.listeners.push(() => this.#handOver());

    const picker = element("#picker", HTMLInputElement);
    picker.onchange = () => this.#take([...(picker.files ?? [])]).then(() => (picker.value = ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const transfer = event.dataTransfer;
      if (transfer?.files.length) this.#take([...transfer.files]);
      else this.dropLink(transfer?.getData("text/plain") ?? "");
    });
  }

  pick() {
    element("#picker", HTMLInputElement).click();
  }

  /** @param {string} text Anything but a link to a scene is ignored. */
  dropLink(text) {
    const link = /#(scene|preset)=\S*/.exec(text);
    if (link) this.#drop(link[0]);
  }

  takeDropped() {
    const dropped = this.#dropped;
    this.#dropped = "";
    return dropped;
  }

  /** @param {string[]} files */
  holdBack(files) {
    for (const file of files) this.#saved.delete(this.#system.analyzePath(file).path);
  }

  /** @param {string} file */
  read(file) {
    return this.#system.readFile(file);
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} content
   */
  write(name, content) {
    // A file that is being played must keep its old content.
    if (this.#system.analyzePath(name).exists) this.#system.unlink(name);
    this.#system.writeFile(name, content, { canOwn: true });
  }

  /** @param {string} source */
  #drop(source) {
    this.#dropped = source;
    this.#loop.wake();
  }

  #forgetLargeFiles() {
    let bytes = 0;
    for (const name of this.#system.readdir(folder).reverse()) {
      if (/^\.\.?$/.test(name) || this.ofLesson.includes(name)) continue;
      const { size } = this.#system.stat(name);
      if (bytes + size > keptBytes) this.#system.unlink(name);
      else bytes += size;
    }
  }

  /**
   * Of several files, the scene is opened, and finds the others beside it.
   * @param {File[]} files
   */
  async #take(files) {
    if (files.length === 0) return;
    const first = files.find(({ name }) => /\.(toml|carom)$/i.test(name)) ?? files[0];
    try {
      if (files.some(({ size }) => size > largestFile)) throw new RangeError();
      if (!/\.(stl|obj)$/i.test(first.name)) this.#forgetLargeFiles();
      for (const file of files) this.write(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch {
      return showMessage(say("unreadable"));
    }
    this.#drop(first.name);
  }

  #handOver() {
    for (const file of this.#saved) {
      const bytes = this.read(file);
      const text = () => new TextDecoder().decode(bytes);
      if (file === preferences) {
        keepPreferences(text());
        continue;
      }
      download(file.replace(/.*\//, ""), [bytes]);
      if (!file.endsWith(".toml")) continue;
      for (const name of this.ofLesson) {
        if (text().includes(`"${name}"`)) this.#saved.add(`${folder}/${name}`);
      }
    }
    this.#saved.clear();
  }
}
