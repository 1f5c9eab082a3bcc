// On a daily deal's results: the player's stakes beside par and everyone else's.

import { announce, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/poll.js";
import { loadDaily, PAR_MS, readDay, written } from "./day.js";

/** @import { DailyDeal, State } from "../protocol.js" */

const SETTLED_MS = 60000;

/**
 * @param {HTMLElement} table
 * @param {AbortSignal} destroyed
 * @returns {Promise<(state: State) => void>} To be told each state that is on the screen.
 */
export async function addComparison(table, destroyed) {
  await loadDaily();
  const el = h("dl", { class: "versus" });
  table.querySelector(".standings")?.before(el);
  let shown = 0;
  let stop = () => {};
  destroyed.addEventListener("abort", () => stop());

  /**
   * @param {number} stakes
   * @param {DailyDeal | undefined} deal
   * @param {boolean} parComing
   */
  function draw(stakes, deal, parComing) {
    const figures = [
      [t("daily.you"), written(stakes)],
      [t("daily.par"), written(deal?.par ?? null, parComing)],
      [t("daily.others"), written(deal?.average ?? null, !deal)],
    ];
    const tiles = figures.map(([label, figure]) =>
      h("div", null, h("dt", null, label), h("dd", null, figure)),
    );
    fill(el, tiles);
    return figures.map((figure) => figure.join(" ")).join(", ");
  }

  return ({ deal, scores, seat, table: { date } }) => {
    if (destroyed.aborted || !scores || seat === null || deal === shown) return;
    shown = deal;
    stop();
    let said = "";
    draw(scores[seat], undefined, true);
    stop = poll(async () => {
      const day = await readDay(date);
      if (deal !== shown) return SETTLED_MS;
      const words = draw(scores[seat], day.deals[deal - 1], day.par_coming === true);
      if (day.par_coming) return PAR_MS;
      if (!said) announce(words);
      said = words;
      return SETTLED_MS;
    });
  };
}
