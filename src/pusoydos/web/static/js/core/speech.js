// Says the plays aloud in the device's own voice, for a player who has asked for that.

import { language } from "./i18n.js";
import { settings } from "./settings.js";

/** @param {string} text */
export function speak(text) {
  if (!settings.speakPlays || !text || !window.speechSynthesis) return;
  // Bots can play faster than a voice talks, and old news would mislead.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const words = new SpeechSynthesisUtterance(text.replace(/[\u2068\u2069]/g, ""));
  // Devices know Tagalog's voice under the name Filipino.
  words.lang = language() === "tl" ? "fil-PH" : language();
  speechSynthesis.speak(words);
}
