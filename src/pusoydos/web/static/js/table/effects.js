// Gives a table its moments and its offer of sound. A move needs neither, so they follow the table.

import { loadStyles } from "../core/router.js";
import { settings, stored } from "../core/settings.js";
import { createMoments } from "./moments.js";
import { offerSound } from "./sound-offer.js";

/** @import { State } from "../protocol.js" */

// No play is larger, so the deal's ending is fetched at least a move before it is needed.
const NEARLY_OVER = 5;

/** @param {import("./extras.js").Parts} parts */
export async function addEffects(parts) {
  await loadStyles("moments");
  const follow = createMoments(parts.board);
  const offer = settings.sound || stored("sound-offered", false) ? null : offerSound(parts);
  const loadEnding = () => import("./ending.js").catch(console.warn);

  return {
    /**
     * @param {State} state
     * @param {State | null} before Null where the page did not see the one lead to the other.
     */
    update(state, before) {
      offer?.(state);
      if (before) follow(before, state);
      if (Math.min(...state.counts) <= NEARLY_OVER) loadEnding();
    },

    /**
     * @param {HTMLElement} results
     * @param {State} state
     */
    async end(results, state) {
      const ending = await loadEnding();
      if (results.offsetParent) ending?.playEnding(results, state);
    },
  };
}
