// What this browser remembers. Where storage is forbidden, it lasts until the page is closed.

import { sizeText } from "./text-size.js";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function stored(key, fallback) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
    return value !== null && (fallback === null || typeof value === typeof fallback)
      ? value
      : fallback;
  } catch {
    return fallback;
  }
}

/**
 * A change fires `stored` on the document, with the key as its detail.
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  const text = JSON.stringify(value);
  if (text === JSON.stringify(stored(key, null))) return;
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  document.dispatchEvent(new CustomEvent("stored", { detail: key }));
}

export function forgetStored() {
  unsaved.clear();
  try {
    localStorage.clear();
  } catch {
    // Forbidden storage holds nothing.
  }
}

export const settings = {
  fourColours: false,
  counterClockwise: false,
  largeText: false,
  sound: false,
  speakPlays: false,
  vibration: false,
  autoPass: false,
  muteReactions: false,
  sortBySuit: false,
  ...stored("settings", {}),
};

/**
 * @param {keyof typeof settings} name
 * @param {boolean} value
 */
export function changeSetting(name, value) {
  settings[name] = value;
  store("settings", settings);
  paint();
}

function paint() {
  document.documentElement.classList.toggle("four-colours", settings.fourColours);
  sizeText(settings.largeText);
}

paint();
