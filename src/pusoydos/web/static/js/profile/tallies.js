// The streak and the puzzles solved, each leading to where the next is earned.

import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";

/** @param {import("../protocol.js").Progress} progress */
export function tallies({ streak, puzzles }) {
  /**
   * @param {string} href
   * @param {number} count
   * @param {string} label
   */
  const tile = (href, count, label) =>
    h("a", { class: "panel", href }, h("b", { class: "balance" }, number(count)), " ", label);
  return h(
    "div",
    { class: "tallies" },
    tile("/daily", streak, t("profile.streak", { count: streak })),
    tile("/puzzle", puzzles, t("profile.puzzles", { count: puzzles })),
  );
}
