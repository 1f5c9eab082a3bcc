// A hint at a device's table: the coach's if the server can give one soon, and else the device's.

import { ask } from "../coach/asking.js";

/** @import { Reason } from "../coach/types.js" */
/** @import { Move, State } from "../protocol.js" */
/** @import { Kept } from "./kept.js" */
/** @typedef {{move: Move, reason?: Reason}} Hint */

/** The server answers each second, if only to say that it is busy. */
const SILENCE_MS = 2500;
const LONGEST_MS = 8000;

/**
 * @param {Kept} kept
 * @param {State} state
 * @param {() => boolean} wanted
 * @returns {Promise<Hint | null>}
 */
export function coachsHint({ preset, options, deals }, { leader, exchange }, wanted) {
  const tribute = exchange ? [exchange.loser, exchange.winner] : null;
  const body = { preset, options, leader, tribute, ...deals.at(-1) };
  return new Promise((resolve) => {
    let waiting = true;
    function giveUp() {
      waiting = false;
      resolve(null);
    }
    let silence = setTimeout(giveUp, SILENCE_MS);
    setTimeout(giveUp, LONGEST_MS);
    /** @param {import("../coach/asking.js").Progress} progress */
    function heard({ compiling }) {
      clearTimeout(silence);
      silence = setTimeout(giveUp, compiling ? 0 : SILENCE_MS);
    }
    ask(["POST", "/api/hints", body], () => waiting && wanted(), heard).then(resolve, giveUp);
  });
}
