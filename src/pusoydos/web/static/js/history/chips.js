// A guest's chips over time: a line, and the entries behind it.

import { button, h, svg } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { amount, when } from "./summary.js";

/** @import { Entry } from "./ledger.js" */

const WIDTH = 300;
const HEIGHT = 80;

/** @param {number[]} balances Oldest first; at least two. */
function chart(balances) {
  const [low, high] = [Math.min(...balances), Math.max(...balances)];
  const points = balances.map((balance, index) => {
    const level = high === low ? 0.5 : (balance - low) / (high - low);
    return `${(WIDTH * index) / (balances.length - 1)},${4 + (HEIGHT - 12) * (1 - level)}`;
  });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
    svg("polygon", { points: `0,${HEIGHT} ${points.join(" ")} ${WIDTH},${HEIGHT}` }),
    svg("polyline", { points: points.join(" ") }),
  );
  const label = t("history.chips.range", { low: number(low), high: number(high) });
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    drawing,
    h("div", null, h("span", null, number(high)), h("span", null, number(low))),
  );
}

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
    entries.length > 1 && chart(entries.map(({ balance }) => balance).reverse()),
    button(t("history.chips.entries"), showAll),
  );
}
