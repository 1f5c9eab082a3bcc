// What has happened to a guest's chips.

import { api } from "../core/api.js";
import { number, t } from "../core/i18n.js";

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {number} at
 * @property {number} amount
 * @property {number} balance
 * @property {string} reason
 * @property {string | null} match
 */

/** @returns {Promise<{entries: Entry[], unpaid: boolean}>} Newest first. */
export function readLedger() {
  return api("GET", "/api/me/chips");
}

/**
 * Explains the latest top-up among the entries, if there is one.
 * @param {Entry[]} entries
 */
export function topUpText(entries) {
  const topUp = entries.find(({ reason }) => reason === "top_up");
  if (!topUp) return "";
  const { amount, balance } = topUp;
  return t("chips.top_up", { low: number(balance - amount), balance: number(balance) });
}
