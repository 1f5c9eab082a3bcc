// A guest's statistics, as a row of tiles.

import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { amount } from "./summary.js";

/** @param {Record<string, number>} stats */
export function figures({ matches, matches_won, deals, deals_won, stakes }) {
  /**
   * @param {string} label
   * @param {Node | string} value
   * @param {string} note
   */
  const tile = (label, value, note) =>
    h("div", null, h("dt", null, label), h("dd", null, value, h("small", null, note)));
  const average = deals ? Math.round((stakes / deals) * 100) / 100 : 0;
  /** @param {number} all */
  const outOf = (all) => t("history.stats.out_of", { all: number(all) });
  return h(
    "dl",
    { class: "figures banig" },
    tile(t("history.stats.matches"), number(matches_won), outOf(matches)),
    tile(t("history.stats.deals"), number(deals_won), outOf(deals)),
    tile(t("history.stats.stakes"), amount(average), t("history.stats.per_deal")),
  );
}
