// What the ladder's screens share: its words and styles, and sitting down against a character.

import { toast } from "../core/dom.js";
import { loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { tableToResume } from "../device/kept.js";
import { startOnDevice } from "../device/start.js";
import { quickChoice } from "../home/start.js";

export function loadLadder() {
  return Promise.all([loadMessages("ladder"), loadStyles("ladder")]);
}

/**
 * The code of the unfinished table against this character, or else of a new one. Null if there is
 * none to go to.
 * @param {string} id
 * @param {HTMLElement} pressed The button that asked, which shows that it is busy.
 */
export async function tableAgainst(id, pressed) {
  if (document.querySelector("[data-rung][aria-busy]")) return null;
  pressed.setAttribute("aria-busy", "true");
  const settings = { preset: quickChoice().preset, options: { players: 2 }, bots: id };
  const code = tableToResume(id) ?? (await startOnDevice(settings, () => pressed.isConnected));
  pressed.removeAttribute("aria-busy");
  if (!code && pressed.isConnected) toast(t("ladder.not_loaded"));
  return code;
}
