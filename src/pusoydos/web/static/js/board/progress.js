// How far a match has come towards whichever ending it has.

import { h } from "../core/dom.js";
import { signed, t } from "../core/i18n.js";

/** @import { Rules, State } from "../protocol.js" */

const MOST_PIPS = 3;

/** @param {Rules} rules */
export function goesByTotals({ match_deals, match_loss }) {
  return Boolean(match_deals || match_loss);
}

/**
 * Deals won, as a row of pips that fills towards the match.
 * @param {number} wins
 * @param {number} needed
 */
function winPips(wins, needed) {
  const props = { class: "pips", role: "img", "aria-label": t("seat.wins", { wins, needed }) };
  if (needed > MOST_PIPS) return h("span", props, `${wins}/${needed}`);
  const pips = Array.from({ length: needed }, (_, index) =>
    h("i", { class: index < wins && "won" }),
  );
  return h("span", props, pips);
}

/**
 * What a seat has towards the match: its wins, or its total of stakes.
 * @param {Pick<State, "table" | "wins" | "totals">} state
 * @param {number} seat
 */
export function progress({ table: { rules }, wins, totals }, seat) {
  if (!goesByTotals(rules)) return winPips(wins[seat], rules.wins_needed);
  const total = signed(totals[seat]);
  const ahead = totals[seat] > 0 && totals[seat] === Math.max(...totals);
  const label = t("seat.total", { total });
  return h(
    "span",
    { class: ahead ? "pips ahead" : "pips", role: "img", "aria-label": label },
    total,
  );
}

/**
 * The table's heading, and the line under it.
 * @param {State} state
 */
export function matchWords({ table: { rules }, deal, totals, tiebreak, phase }) {
  const { match_deals: deals = 0, match_loss: limit, wins_needed: needed } = rules;
  const title =
    deal > deals
      ? t("table.deal", { deal })
      : [
          h("span", { class: "in-full" }, t("table.deal_of", { deal, deals })),
          h("span", { class: "in-brief" }, `${deal}/${deals}`),
        ];
  if (tiebreak && phase !== "match_over") return [title, t("table.tiebreak")];
  if (limit) return [title, t("table.goal_loss", { lost: 0 - Math.min(...totals), limit })];
  return [title, deals ? t("table.goal_total") : t("table.goal", { needed })];
}
