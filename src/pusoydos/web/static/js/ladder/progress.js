// Which characters the player has beaten. The server knows from the matches that it was sent, and
// this browser keeps a copy, with the wins that it has not sent yet.

import { store, stored } from "../core/settings.js";
import { RUNGS } from "../device/frame.js";

/** @import { State } from "../protocol.js" */

const FORMAT = 1;

/** @returns {{guest: string, beaten: string[]}} */
function kept() {
  const { guest = "", beaten } = stored("ladder", /** @type {Record<string, any>} */ ({}));
  return { guest, beaten: Array.isArray(beaten) ? beaten : [] };
}

/**
 * @param {string} guest
 * @param {string[]} won
 */
function keep(guest, won) {
  store("ladder", { format: FORMAT, guest, beaten: RUNGS.filter((id) => won.includes(id)) });
}

export function beaten() {
  return RUNGS.filter((id) => kept().beaten.includes(id));
}

/** The rung above the highest that is won; from the top, the lowest that was skipped, if any. */
export function nextRung() {
  const won = beaten();
  const above = RUNGS.indexOf(won.at(-1) ?? "") + 1;
  return RUNGS.at(above) ?? RUNGS.find((id) => !won.includes(id));
}

/** @param {State} state Of any table on this device. */
export function noteWin({ table, seat, winner }) {
  if (winner === seat && RUNGS.includes(table.bots)) keep(kept().guest, [...beaten(), table.bots]);
}

/**
 * Takes in the wins that the server has. Those of another guest, who was here before, are dropped.
 * @param {string} guest
 * @param {string[]} won
 */
export function adoptWins(guest, won) {
  const isTheirs = ["", guest].includes(kept().guest);
  keep(guest, [...won, ...(isTheirs ? beaten() : [])]);
}
