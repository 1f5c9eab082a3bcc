// A day's results, kept true, and what both the table and /daily say about them.

import { api } from "../core/api.js";
import { loadMessages, signed } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";

/** @import { Daily } from "../protocol.js" */

export const PAR_MS = 2000;

export function loadDaily() {
  return Promise.all([loadMessages("daily"), loadStyles("daily")]);
}

/**
 * @param {string | null} [date] Today, if there is none.
 * @returns {Promise<Daily>}
 */
export function readDay(date) {
  return api("GET", `/api/daily?${new URLSearchParams({ wait: "false", ...(date && { date }) })}`);
}

/**
 * Null if any of them is unknown.
 * @param {(number | null)[]} figures
 */
export function total(figures) {
  let sum = 0;
  for (const figure of figures) {
    if (figure === null) return null;
    sum += figure;
  }
  return sum;
}

/**
 * @param {number | null} stakes
 * @param {boolean} [coming] Whether a figure that is unknown soon will be known.
 */
export function written(stakes, coming = false) {
  if (stakes === null) return coming ? "…" : "–";
  return signed(Math.round(stakes * 10) / 10);
}
