// The players' hands during a replay. A played card leaves a gap, so the rest never move.

import { card, cardList, cardName } from "../board/cards.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { amount, player } from "./summary.js";

/** @import { FinishedDeal, Moment } from "./moments.js" */

/**
 * @param {FinishedDeal} deal
 * @param {Moment} moment
 * @param {number} seat
 */
function hand({ match, dealt, scores, paid }, { hands, next }, seat) {
  const held = hands[seat];
  const cards = cardList(dealt[seat]).map((code) =>
    held.includes(code) ? card(code) : h("span", { class: "card gap" }),
  );
  const label = held.map(cardName).join(", ") || t("results.no_cards");
  return h(
    "li",
    { "aria-current": next?.[0] === seat },
    h(
      "div",
      null,
      player(match, match.seats[seat]),
      next
        ? h("span", { class: "muted" }, t("seat.cards", { count: held.length }))
        : amount((paid ?? scores)[seat]),
    ),
    h("div", { class: "cards", role: "img", "aria-label": label }, cards),
  );
}

/** @param {FinishedDeal} deal */
export function createHands(deal) {
  const el = h("ol", { class: "open-hands", "aria-label": t("replay.hands") });
  return {
    el,

    /**
     * @param {Moment} moment
     * @param {number[]} seats Whose hands to show, in order.
     */
    update(moment, seats) {
      el.classList.toggle("alone", seats.length === 1);
      fill(
        el,
        seats.map((seat) => hand(deal, moment, seat)),
      );
    },
  };
}
