// A finished match as a picture.

import { seatName } from "../board/cards.js";
import { goesByTotals } from "../board/progress.js";
import { language, t } from "../core/i18n.js";
import { sharePicture } from "../core/picture.js";
import { headline, winnersFace } from "./results.js";

/** @param {import("../protocol.js").State} state */
export function shareMatch(state) {
  const { seats, table, totals, wins, winner = 0, deal } = state;
  /** @type {(a: number, b: number) => number} Below zero if the first seat did better. */
  const compare = (a, b) =>
    Number(b === winner) - Number(a === winner) ||
    (goesByTotals(table.rules) ? 0 : wins[b] - wins[a]) ||
    totals[b] - totals[a];
  const order = [...seats.keys()].sort(compare);
  const rows = order.map((seat) => ({
    place: 1 + order.filter((other) => compare(other, seat) < 0).length,
    name: seatName(seats[seat]),
    tag: seats[seat]?.bot ? t("seat.bot") : undefined,
    face: seats[seat]?.face ?? "",
    figure: totals[seat],
  }));
  const date = new Date().toLocaleDateString(language(), { dateStyle: "long" });
  // Others will read it, so the player is named too.
  const title = headline({ ...state, seat: null }, winner, "match");
  return sharePicture(title, t("results.shared", { count: deal, date }), rows, winnersFace(state));
}
