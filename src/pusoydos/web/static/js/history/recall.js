// Calls a player back from a review when their timed table deals again.

import { request } from "../core/api.js";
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
    // A failed look is tried again, unless the table has closed or the player is signed out.
    const state = await request("GET", `/api/tables/${code}`).catch((error) => {
      if ([401, 410].includes(error.status)) watching = false;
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
