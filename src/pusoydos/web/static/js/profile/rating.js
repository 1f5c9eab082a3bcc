// A guest's rating, its graph, and the bots' ratings to measure it by.

import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { chart } from "../history/chart.js";

/** @param {import("../protocol.js").RatingHistory} history */
export function ratingPanel({ rating, deals, latest, bots }) {
  const oldest = latest.at(-1);
  const line =
    oldest &&
    chart(
      [oldest.rating - oldest.change, ...latest.map((deal) => deal.rating).reverse()],
      (low, high) => t("rating.range", { low, high }),
    );
  const marks = Object.entries(bots).map(([level, points]) =>
    h("div", null, h("dt", null, t(`level.${level}`)), h("dd", null, number(points))),
  );
  return h(
    "section",
    { class: "panel stack rating" },
    h(
      "div",
      { class: "waiting-heading" },
      h("h2", null, t("rating.title")),
      h("b", { class: "balance" }, number(rating)),
    ),
    line,
    h(
      "p",
      { class: "muted" },
      deals ? t("rating.after", { count: deals, deals: number(deals) }) : t("rating.none"),
      " ",
      t("rating.bots"),
    ),
    h("dl", null, marks),
  );
}
