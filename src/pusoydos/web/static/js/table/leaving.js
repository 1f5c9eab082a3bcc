// The question before leaving a match, which says what leaving costs at this very moment.

import { announce, button, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";

/** @import { State } from "../protocol.js" */

// A warning that came up as the finger came down has not been read.
const READING_MS = 1000;

/** @param {State} state */
function isStaked({ phase, seat, seats }) {
  return phase === "playing" && seat !== null && seats[seat]?.staked === true;
}

/** @param {import("./session.js").Session} session */
export function askToLeave(session) {
  const detail = h("p", { class: "muted" });
  const cancel = button(t("common.cancel"), () => sheet.close());
  const agree = button(t("results.leave"), leave, "primary");
  const buttons = h("div", { class: "row even" }, cancel, agree);
  const sheet = openSheet(t("menu.leave_question"), detail, buttons);
  /** @type {boolean | undefined} */
  let warned;

  function leave() {
    if (agree.hasAttribute("aria-disabled")) return;
    sheet.close();
    session.leave({ evenIfStaked: warned });
  }

  session.keepTrue(sheet, (state) => {
    if (state.seat === null) return sheet.close();
    const staked = isStaked(state);
    if (staked === warned) return;
    const count = state.table.stake;
    const usual = session.device ? t("device.leave_detail") : t("menu.leave_detail");
    const free = state.table.kind === "night" ? t("menu.leave_night") : usual;
    const rated = state.table.kind === "quick" ? ` ${t("menu.leave_rated")}` : "";
    const text = staked ? t("menu.leave_staked", { count }) + rated : free;
    fill(detail, text);
    if (warned !== undefined) announce(text);
    if (warned === false) {
      agree.setAttribute("aria-disabled", "true");
      setTimeout(() => agree.removeAttribute("aria-disabled"), READING_MS);
    }
    warned = staked;
  });
  cancel.focus();
}
