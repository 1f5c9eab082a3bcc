// The whole deck as a grid, from which cards are picked into the hand, the play or the cards gone.

import { card, cardName } from "../board/cards.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { PILES, RANKS } from "./position.js";

/** @import { Draft } from "./position.js" */

// Seven targets of 44 px are all that fit across the narrowest phone.
const HALVES = [RANKS.slice(0, 7), RANKS.slice(7)];
/** @type {Record<string, [ranks: number, suits: number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {(code: string) => void} onpick */
export function createDeck(onpick) {
  const el = h("div", { class: "deck", role: "group", "aria-label": t("analysis.deck") });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  let order = "";

  /**
   * @param {string} rank
   * @param {string} suit
   */
  function slot(rank, suit) {
    const code = rank + suit;
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [across, down] = STEPS[event.key];
      buttons.get(RANKS[RANKS.indexOf(rank) + across] + order[order.indexOf(suit) + down])?.focus();
    }
    // The deck is one stop for the Tab key.
    function onfocus() {
      for (const [each, other] of buttons) other.tabIndex = each === code ? 0 : -1;
    }
    const props = { type: "button", "data-card": code, tabindex: buttons.size ? -1 : 0 };
    const made = h("button", { ...props, onclick: () => onpick(code), onkeydown, onfocus });
    buttons.set(code, fill(made, card(code)));
    return made;
  }

  /** @param {string[]} ranks */
  function half(ranks) {
    const rows = [...order].map((suit) => ranks.map((rank) => slot(rank, suit)));
    return h(
      "div",
      null,
      rows.map((row) => h("div", null, row)),
    );
  }

  return {
    el,

    /**
     * @param {Draft} draft
     * @param {string} suits Low to high.
     */
    update(draft, suits) {
      if (suits !== order) {
        order = suits;
        buttons.clear();
        fill(el, HALVES.map(half));
      }
      for (const [code, each] of buttons) {
        const pile = PILES.find((name) => draft[name].includes(code));
        const label = [cardName(code), pile && t(`analysis.pile.${pile}`)].filter(Boolean);
        each.dataset.pile = pile ?? "";
        each.setAttribute("aria-pressed", String(Boolean(pile)));
        each.setAttribute("aria-label", label.join(", "));
      }
    },
  };
}
