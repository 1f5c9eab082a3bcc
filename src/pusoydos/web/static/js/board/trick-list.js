// Every move of a deal so far, trick by trick.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardRow, seatName } from "./cards.js";

/** @import { Position } from "../types.js" */

/** @param {Pick<Position, "seat" | "seats" | "tricks">} position */
export function trickList({ seat, seats, tricks }) {
  if (!tricks.flat().length) return h("p", { class: "muted" }, t("moves.none"));
  const items = tricks.map((trick, index) => {
    const moves = trick.map(([by, cards]) =>
      h(
        "li",
        { class: !cards && "muted" },
        h("bdi", null, by === seat ? t("seat.you") : seatName(seats[by])),
        cards ? cardRow(cards) : h("span", null, t("move.pass")),
      ),
    );
    const title = h("h3", null, t("moves.trick", { number: index + 1 }));
    return h("li", null, title, h("ol", null, moves));
  });
  return h("ol", { class: "trick-list" }, items);
}
