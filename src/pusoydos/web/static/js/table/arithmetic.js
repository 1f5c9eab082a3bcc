// How twos multiplied what a seat pays, step by step.

import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";

/**
 * Nothing, unless a two doubled the payment: the line under the results explains any other.
 * @param {import("../protocol.js").Rules} rules
 * @param {import("../protocol.js").DebtInfo | null | undefined} debt
 */
export function arithmetic(rules, debt) {
  if (!debt || !(debt.twos_finish || debt.twos_left)) return null;
  const { base, big_hand, twos_finish, twos_left, stakes } = debt;
  const steps = [
    rules.scoring === "cards" ? t("seat.cards", { count: base }) : t("debt.stake"),
    big_hand > 1 && t(`debt.big_hand.${big_hand}`),
    twos_finish > 0 && t("debt.twos_finish", { times: 2 ** twos_finish, count: twos_finish }),
    twos_left > 0 && t("debt.twos_left", { times: 2 ** twos_left, count: twos_left }),
    `= ${number(stakes)}`,
  ];
  const parts = steps.filter(Boolean).map((step) => [h("span", null, step), " "]);
  return h("small", { class: "arithmetic" }, parts);
}
