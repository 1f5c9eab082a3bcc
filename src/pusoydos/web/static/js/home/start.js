// Asks for a table and goes to it.

import { ApiError, api } from "../core/api.js";
import { toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { stored } from "../core/settings.js";
import { confirmSheet } from "../core/sheet.js";

/** @type {Record<string, string>} The suit orders of the quick tables' presets, to picture them. */
export const QUICK_SUITS = { "spades-high": "DCHS", "diamonds-high": "CSHD" };
export const QUICK_STAKES = [10, 50, 100];

export function quickChoice() {
  const { preset, stake } = stored("quick", { preset: "", stake: 0 });
  return {
    preset: preset in QUICK_SUITS ? preset : "spades-high",
    stake: QUICK_STAKES.includes(stake) ? stake : QUICK_STAKES[0],
  };
}

/** Gives nothing if it cannot be fetched: practice is then on the server. */
export function loadDevice() {
  return import("../device/start.js").catch(() => {});
}

/**
 * @param {Record<string, unknown>} settings
 * @param {HTMLElement} pressed The button that asked, which shows that it is busy.
 * @param {string} [route]
 */
export async function startTable(settings, pressed, route = "/api/tables") {
  if (pressed.getAttribute("aria-busy") === "true") return;
  pressed.setAttribute("aria-busy", "true");
  try {
    const device = settings.kind === "practice" ? await loadDevice() : undefined;
    const own = await device?.startOnDevice(settings, () => pressed.isConnected);
    if (device && !pressed.isConnected) return;
    navigate(`/t/${own ?? (await api("POST", route, settings)).code}`);
  } catch (error) {
    if (!(error instanceof ApiError && error.table)) toast(errorText(error));
    else if (await confirmSheet(t("home.seated"), t("home.resume"), errorText(error))) {
      navigate(`/t/${error.table}`);
    }
  } finally {
    pressed.removeAttribute("aria-busy");
  }
}
