// The viewer's WebAssembly, as ../src binds it and Emscripten wraps it.
declare module "carom-viewer" {
  /** The part of Emscripten's file system that the page uses. */
  export interface FileSystem {
    chdir(folder: string): void;
    mkdirTree(folder: string): void;
    readFile(file: string): Uint8Array<ArrayBuffer>;
    writeFile(file: string, content: string | Uint8Array, options?: { canOwn: boolean }): void;
    readdir(folder: string): string[];
    stat(file: string): { size: number };
    unlink(file: string): void;
    rename(from: string, to: string): void;
    analyzePath(file: string): { exists: boolean; path: string };
  }

  export interface Field {
    id: number;
    text: string;
    isMultiline: boolean;
  }

  export type Spheres = Record<"position" | "velocity" | "spin" | "radius" | "mass", Float64Array>;

  /** A function that fails returns its error. */
  export interface Viewer {
    FS: FileSystem;

    start(): Error | undefined;
    turn(milliseconds: number): Error | number;
    open(source: string, then: (refusal: string | null) => void): Error | undefined;
    scene(): Error | string;
    measure(): Error | string;
    simulate(source: string, duration: number): Error | (Spheres & { summary: string });
    renewGraphics(): Error | undefined;
    hasUnsavedEdits(): boolean;
    widgetMap(): string;

    movePointer(x: number, y: number): void;
    leavePointer(): void;
    changeButton(button: number, isDown: boolean): void;
    turnWheel(x: number, y: number): void;
    pinch(x: number, y: number, shiftX: number, shiftY: number, spread: number): void;
    changeKey(key: number, action: number, modifiers: number): void;
    typeCharacter(code: number): void;
    hasInput(): boolean;
    beginSwipe(x: number, y: number): boolean;
    swipeTo(pixelsDown: number): void;
    focusedField(): Field | null;
  }

  /** What the viewer asks of the page. */
  export interface Host {
    canvas: HTMLCanvasElement;
    takeDamage(): boolean;
    isSlow(): boolean;
    isTouched(): boolean;
    takeDropped(): string;
    pickFiles(): void;
    holdBack(files: string[]): void;
    copyText(text: string): void;
    copyLink(fragment: string): boolean;
    savePage(name: string, files: string[]): void;
    filmExtensions(): string[];
    startFilm(name: string, width: number, height: number, fps: number): object;
  }

  export default function createViewer(options: {
    host: Partial<Host>;
    instantiateWasm(
      imports: WebAssembly.Imports,
      then: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Viewer>;
}
