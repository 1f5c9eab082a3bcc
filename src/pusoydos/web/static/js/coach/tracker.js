// The high cards that a player has not yet seen: only what they could have counted themselves.

import { cardList, cardName, suitIcon } from "../board/cards.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const HIGH_RANKS = ["K", "A", "2"];

export function createTracker() {
  const el = h("div", { class: "tracker", role: "img" });
  return {
    el,

    /**
     * @param {{hand: string[], tricks: import("../protocol.js").Move[][]}} known
     * @param {string} order The suits, low to high.
     */
    update({ hand, tricks }, order) {
      const seen = new Set([
        ...hand,
        ...tricks.flat().flatMap(([, cards]) => cardList(cards ?? "")),
      ]);
      const suits = [...order];
      const groups = HIGH_RANKS.map((rank) => {
        const marks = suits.map((suit) =>
          h("i", { "data-suit": suit, class: seen.has(rank + suit) && "seen" }, suitIcon(suit)),
        );
        return h("span", { "data-rank": rank }, h("b", null, rank), marks);
      });
      const unseen = HIGH_RANKS.flatMap((rank) => suits.map((suit) => rank + suit))
        .filter((code) => !seen.has(code))
        .map(cardName);
      const cards = unseen.join(", ") || t("tracker.none");
      fill(el, groups).setAttribute("aria-label", t("tracker.unseen", { cards }));
    },
  };
}
