// The Sort menu. On short screens it holds the shortcuts too.

import { button, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changeSetting, settings } from "../core/settings.js";
import { openSheet } from "../core/sheet.js";
import { cardList } from "./cards.js";
import { createShortcuts } from "./shortcuts.js";

/**
 * @param {ReturnType<typeof import("./hand.js").createHand>} hand
 * @param {ReturnType<typeof import("./choice.js").readTurn>} turn
 */
export function openSort(hand, turn) {
  const selected = hand.selected();

  /**
   * @param {string} label
   * @param {() => void} act
   */
  const option = (label, act) =>
    button(label, () => {
      sheet.close();
      act();
    });

  /**
   * @param {string} label
   * @param {boolean} bySuit
   */
  function order(label, bySuit) {
    const el = option(label, () => {
      changeSetting("sortBySuit", bySuit);
      hand.layOut();
    });
    el.setAttribute("aria-pressed", String(settings.sortBySuit === bySuit));
    return el;
  }

  const group = option(t("sort.group"), () => {
    // The timer may have played one of them, or another deal begun, since this menu opened.
    const cards = hand.selected();
    const play = turn.playOf(cards);
    if (cards.length > 1) hand.group(play ? cardList(play[0]) : cards);
    hand.select([]);
  });
  group.disabled = selected.length < 2;

  const shortcuts = createShortcuts((cards) => {
    sheet.close();
    hand.select(cards);
  });
  shortcuts.update(turn.offered, selected, turn.mine);

  const sheet = openSheet(
    t("move.sort"),
    h(
      "div",
      { class: "row even" },
      order(t("sort.rank"), false),
      order(t("sort.suit"), true),
      group,
    ),
    group.disabled && h("p", { class: "muted" }, t("sort.group_hint")),
    hand.hasGroups() && option(t("sort.ungroup"), () => hand.group([])),
    turn.offered.length > 0 &&
      h(
        "div",
        { class: "when-short" },
        h("h3", null, turn.mine ? t("shortcuts.legal") : t("shortcuts.held")),
        shortcuts.el,
      ),
  );
  sheet.classList.add("sort-sheet");
}
