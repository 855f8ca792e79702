// The viewer's file of preferences, as the browser keeps it between visits. Storage is refused in
// some frames and private windows, and preferences then last only for the visit.

const key = "carom.preferences";

export function keptPreferences() {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} text */
export function keepPreferences(text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    return;
  }
}
