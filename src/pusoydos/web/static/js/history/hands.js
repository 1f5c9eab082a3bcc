// The players' hands during a replay. A played card leaves a gap, so the rest never move.

import { card, cardName } from "../board/cards.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { arithmetic } from "../table/arithmetic.js";
import { amount, player } from "./summary.js";

/** @import { FinishedDeal, Moment } from "./moments.js" */

/**
 * @param {FinishedDeal} deal
 * @param {Moment} moment
 * @param {number} seat
 * @param {string[]} slots The cards that the seat began to play with.
 */
function hand({ match, scores, paid, debts }, { hands, next }, seat, slots) {
  const held = hands[seat];
  const cards = slots.map((code) =>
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
    !next && arithmetic(match.rules, debts?.[seat]),
  );
}

/**
 * @param {FinishedDeal} deal
 * @param {Moment[]} all Its moments.
 */
export function createHands(deal, all) {
  const el = h("ol", { class: "open-hands", "aria-label": t("replay.hands") });
  const opening = all[deal.exchange ? 1 : 0];
  el.style.setProperty("--held", String(Math.max(...all[0].hands.map((held) => held.length))));
  return {
    el,

    /**
     * @param {Moment} moment
     * @param {number[]} seats Whose hands to show, in order.
     */
    update(moment, seats) {
      el.classList.toggle("alone", seats.length === 1);
      const slots = (moment.tricks.length ? opening : moment).hands;
      fill(
        el,
        seats.map((seat) => hand(deal, moment, seat, slots[seat])),
      );
    },
  };
}
