// Every move of a deal so far, trick by trick.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardRow, seatName } from "./cards.js";
import { gifts } from "./exchange.js";

/** @import { Position } from "../types.js" */

/** @type {(title: string, items: Node[]) => HTMLElement} */
const part = (title, items) => h("li", null, h("h3", null, title), h("ol", null, items));

/** @param {Pick<Position, "seat" | "seats" | "tricks" | "exchange">} position */
export function trickList(position) {
  const { seat, seats, tricks } = position;
  const parts = tricks.map((trick, index) => {
    const moves = trick.map(([by, cards, name]) =>
      h(
        "li",
        { class: !cards && "muted" },
        h("bdi", null, by === seat ? t("seat.you") : seatName(seats[by])),
        name === "bomb" && h("span", { class: "tag bomb" }, t("short.bomb")),
        cards ? cardRow(cards) : h("span", null, t("move.pass")),
      ),
    );
    return part(t("moves.trick", { number: index + 1 }), moves);
  });
  const given = gifts(position).flatMap(([words, card]) =>
    card ? h("li", null, h("span", null, words), cardRow(card)) : [],
  );
  if (given.length) parts.unshift(part(t("exchange.title"), given));
  if (!parts.length) return h("p", { class: "muted" }, t("moves.none"));
  return h("ol", { class: "trick-list" }, parts);
}
