// The cards that the last deal's loser and winner exchange, which everyone sees.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardRow, seatName } from "./cards.js";

/** @import { Position } from "../types.js" */
/** @typedef {Pick<Position, "seat" | "seats" | "exchange">} Parties */

/**
 * Whether the winner has yet to give a card back.
 * @param {Pick<Position, "exchange">} position
 */
export function isExchanging({ exchange }) {
  return exchange?.returned === null;
}

/**
 * Each of the two cards, under the words for who gives it. One not yet chosen is null.
 * @param {Parties} position
 * @returns {[words: string, card: string | null][]}
 */
export function gifts({ seat, seats, exchange }) {
  if (!exchange) return [];
  const { loser, winner, given, returned } = exchange;
  /** @type {(from: number, to: number) => string} */
  const words = (from, to) => {
    const [from_name, to_name] = [seatName(seats[from]), seatName(seats[to])];
    if (from === seat) return t("exchange.you_give", { to_name });
    return to === seat
      ? t("exchange.gives_you", { from_name })
      : t("exchange.gives", { from_name, to_name });
  };
  return [
    [words(loser, winner), given],
    [words(winner, loser), returned],
  ];
}

/** @param {Parties} position */
export function exchangeView(position) {
  const both = gifts(position).map(([words, card]) =>
    h(
      "p",
      { class: "gift" },
      h("span", null, words),
      card ? cardRow(card) : h("span", { class: "card outline" }),
    ),
  );
  return h("div", { class: "top-play exchange" }, both);
}
