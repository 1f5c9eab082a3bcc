// Calls a player back from a review when their timed table deals again.

import { api } from "../core/api.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { confirmSheet } from "../core/sheet.js";

const LOOK_EVERY_MS = 2000;

/**
 * @param {string} code
 * @returns {() => void} Stops watching.
 */
export function watchTable(code) {
  let watching = true;
  async function look() {
    // A failed look is tried again, unless the table has closed.
    const state = await api("GET", `/api/tables/${code}`).catch((error) => {
      if (error.status === 410) watching = false;
    });
    if (!watching || state?.table.turn_seconds === 0) return;
    if (state?.phase !== "playing") setTimeout(look, LOOK_EVERY_MS);
    else if (await confirmSheet(t("replay.next_began"), t("replay.go_back"), t("replay.timed"))) {
      navigate(`/t/${code}`);
    }
  }
  look();
  return () => {
    watching = false;
  };
}
