// /m/ID/DEAL#MOVE: stepping through a finished deal, with a review for those who played it.

import { addReview, loadCoach } from "../coach/review.js";
import { api } from "../core/api.js";
import { fill } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { watchTable } from "./recall.js";
import { createReplayer } from "./replayer.js";
import { loadHistory } from "./summary.js";

/**
 * @param {HTMLElement} root
 * @param {{id: string, deal: string}} params
 */
export async function mount(root, { id, deal }) {
  const [found] = await Promise.all([
    api("GET", `/api/matches/${id}/deals/${deal}`),
    loadHistory(),
    loadCoach(),
  ]);
  const replayer = createReplayer(found);
  setTitle(t("table.deal", { deal: found.number }));
  fill(root, replayer.el);
  const review = found.match.seat === null ? null : addReview(replayer);
  const fromTable = new URLSearchParams(location.search).get("from") === "table";
  const stopWatching = fromTable && review ? watchTable(found.match.code) : null;
  return {
    destroy() {
      stopWatching?.();
      review?.destroy();
      replayer.destroy();
    },
  };
}
