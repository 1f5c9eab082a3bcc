// The day's deals, one a row: the player's stakes, par, and the others' average.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { total, written } from "./day.js";

/** @import { Daily } from "../protocol.js" */

/** @param {Daily} day */
export function scorecard({ deals, of, par_coming }) {
  /**
   * @param {string | number} label
   * @param {{stakes: number | null, par: number | null, average: number | null}} [figures]
   */
  function row(label, figures) {
    const heading = h("th", { scope: "row" }, label);
    if (!figures) return h("tr", { class: "muted" }, heading, h("td", { colspan: 3 }));
    const { stakes, par, average } = figures;
    const sign = stakes !== null && par !== null && String(Math.sign(stakes - par));
    return h(
      "tr",
      null,
      heading,
      h("td", null, h("b", { "data-versus-par": sign }, written(stakes))),
      h("td", null, written(par, par_coming)),
      h("td", null, written(average)),
    );
  }
  const headings = [t("daily.deal"), t("daily.you"), t("daily.par"), t("daily.others")];
  const sums = {
    stakes: total(deals.map((deal) => deal.stakes)),
    par: total(deals.map((deal) => deal.par)),
    average: total(deals.map((deal) => deal.average)),
  };
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const rows = Array.from({ length: of }, (_, index) => row(index + 1, deals[index]));
  return h(
    "table",
    { class: "scorecard" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows),
    h("tfoot", null, row(t("daily.total"), sums)),
  );
}
