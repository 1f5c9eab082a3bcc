// A guest's chips over time: a line, and the entries behind it.

import { button, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { chart } from "./chart.js";
import { amount, when } from "./summary.js";

/** @import { Entry } from "./ledger.js" */

/** @param {Entry} entry */
function entryRow(entry) {
  const parts = [
    h(
      "span",
      { class: "what" },
      t(`history.reason.${entry.reason}`),
      h("small", null, when(entry.at)),
    ),
    h("span", { class: "figure" }, amount(entry.amount), h("small", null, number(entry.balance))),
  ];
  return entry.match ? h("a", { href: `/m/${entry.match}` }, parts) : h("div", null, parts);
}

/**
 * @param {number} chips
 * @param {Entry[]} entries Newest first.
 */
export function chipHistory(chips, entries) {
  const balances = entries.map(({ balance }) => balance).reverse();
  const showAll = () =>
    openSheet(
      t("history.chips.entries"),
      h("div", { class: "links entries" }, entries.map(entryRow)),
    );
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "waiting-heading" },
      h("h2", null, t("history.chips")),
      h("b", { class: "balance" }, number(chips)),
    ),
    entries.length > 1 && chart(balances, (low, high) => t("history.chips.range", { low, high })),
    button(t("history.chips.entries"), showAll),
  );
}
