// What a deal's results say besides the scores: the rating, a top-up, and what will be different next deal.

import { seatName } from "../board/cards.js";
import { api } from "../core/api.js";
import { announce, fill, h } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";

/** @import { RatingHistory, State } from "../protocol.js" */

/** A deal that the player left at another table may have been rated since this one. */
const RATED_DEALS = 5;

/** @param {State} state */
function nextChips({ seat, seats, table }) {
  const count = table.stake;
  if (!table.next_for_chips) return table.for_chips && t("chips.next_tally");
  const staked = seat === null ? table.for_chips : seats[seat]?.staked;
  return !staked && t("chips.next", { count });
}

/** @param {State} state */
function successions({ seat, seats }) {
  return seats.map((player, index) => {
    const heir_name = player?.replaced_by;
    if (!heir_name) return false;
    if (index === seat) return t("results.replaces_you", { heir_name });
    return t("results.replaces", { heir_name, name: seatName(player) });
  });
}

export function createOutlook() {
  const rating = h("span", { class: "rating-change" });
  const topUp = h("span");
  const ahead = h("span");
  const el = h("p", { class: "outlook", hidden: true }, rating, " ", topUp, " ", ahead);
  let deal = "";

  function show() {
    el.hidden = !el.textContent?.trim();
  }

  async function lookForRating() {
    const asked = deal;
    /** @type {RatingHistory} */
    const { latest } = await api("GET", `/api/me/rating?latest=${RATED_DEALS}`);
    const rated = latest.find((each) => `${each.match} ${each.deal}` === asked);
    if (!rated || deal !== asked) return;
    const text = t("results.rating", {
      rating: number(rated.rating),
      change: signed(rated.change),
    });
    fill(rating, text);
    announce(text);
    show();
  }

  async function lookForTopUp() {
    const asked = deal;
    const { readLedger, topUpText } = await import("../history/ledger.js");
    const text = topUpText((await readLedger()).entries.slice(0, 1));
    if (!text || deal !== asked) return;
    fill(topUp, text);
    announce(text);
    show();
  }

  return {
    el,

    /** @param {State} state */
    update(state) {
      if (deal !== `${state.match} ${state.deal}`) {
        deal = `${state.match} ${state.deal}`;
        fill(topUp);
        fill(rating);
        if (state.table.kind === "quick" && state.seat !== null)
          lookForRating().catch(console.warn);
        const lost = state.seat !== null && (state.seats[state.seat]?.paid ?? 0) < 0;
        // If this fails, the home page explains the top-up.
        if (lost) lookForTopUp().catch(console.warn);
      }
      const lines = [state.paused && t("table.paused"), ...successions(state), nextChips(state)];
      fill(ahead, lines.filter(Boolean).join(" "));
      show();
    },
  };
}
