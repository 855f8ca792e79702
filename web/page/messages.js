// What the page says where the viewer cannot. The Portuguese is model-made.
import { element } from "./document.js";
import { keptPreferences } from "./preferences.js";

const texts = {
  noWebGl: [
    "carom draws with WebGL 2, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or try another browser.",
    "O carom desenha com WebGL 2, que este navegador não tem ou desativou. Ative a aceleração gráfica nas configurações, ou tente outro navegador.",
  ],
  tooOld: [
    "This browser cannot run carom, or the page is damaged. Update the browser, or download the page again.",
    "Este navegador não consegue executar o carom, ou a página está danificada. Atualize o navegador, ou baixe a página de novo.",
  ],
  noMemory: [
    "The page has run out of memory. Close other tabs, or use fewer spheres or a smaller file.",
    "A página ficou sem memória. Feche outras abas, ou use menos esferas ou um arquivo menor.",
  ],
  lostContext: [
    "The browser has taken its graphics away from carom. The scene is safe, and goes on when they come back. If they do not, save the scene and reload.",
    "O navegador tirou os gráficos do carom. A cena está segura, e continua quando eles voltarem. Se não voltarem, salve a cena e recarregue.",
  ],
  stopped: ["carom has stopped.", "O carom parou."],
  unreadable: [
    "The browser could not read that. Choose files rather than a folder, of 1 GB at most.",
    "O navegador não conseguiu ler isso. Escolha arquivos, e não uma pasta, de no máximo 1 GB.",
  ],
  notCopied: [
    "The browser did not let carom copy the link. Copy it from here:",
    "O navegador não deixou o carom copiar o link. Copie-o daqui:",
  ],
  noRecorder: [
    "This browser cannot record that film. Try a smaller size, or another browser.",
    "Este navegador não consegue gravar esse filme. Tente um tamanho menor, ou outro navegador.",
  ],
  close: ["Close", "Fechar"],
  reload: ["Reload", "Recarregar"],
  saveScene: ["Save scene", "Salvar cena"],
};

/** @typedef {keyof typeof texts} Text */

/** @param {Text} name */
export function say(name) {
  const language = /^language = .(\w+)/m.exec(keptPreferences())?.[1] ?? navigator.language;
  return texts[name][language.startsWith("pt") ? 1 : 0];
}

export function hideMessage() {
  element("#message", HTMLElement).hidden = true;
}

/**
 * @param {string} text
 * @param {Partial<Record<Text, () => void>>} buttons
 */
export function showMessage(text, buttons = { close: hideMessage }) {
  element("#message", HTMLElement).hidden = false;
  element("#message p", HTMLElement).textContent = text;
  const row = Object.entries(buttons).map(([name, action]) => {
    const button = document.createElement("button");
    button.textContent = say(/** @type {Text} */ (name));
    button.onclick = action;
    return button;
  });
  element("#message div", HTMLElement).replaceChildren(...row);
}

/** @param {unknown} error */
export function reasonFor(error) {
  const text = error instanceof Error ? error.message : String(error);
  return /\bmemory\b(?! access)|allocation failed/i.test(text) ? say("noMemory") : text;
}
