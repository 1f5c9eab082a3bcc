// The matches that are still only on this device: waiting for a connection, or refused.

import { button, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { confirmSheet } from "../core/sheet.js";
import { forgetMatch } from "../device/kept.js";
import { unsentMatches } from "../device/sync.js";
import { when } from "./summary.js";

/** @import { Match } from "../device/kept.js" */
/** @import { Refusal } from "../device/sync.js" */

/** @type {Record<string, string>} */
const CAUSES = { too_large: "large", bad_settings: "rules" };

/**
 * @param {Match} match
 * @param {Refusal} refusal
 * @param {() => void} ondiscard
 */
function refusedView(match, { code, message }, ondiscard) {
  async function discard() {
    const [question, detail] = [t("history.refused.question"), t("history.refused.detail")];
    if (!(await confirmSheet(question, t("history.refused.discard"), detail))) return;
    forgetMatch(match.id);
    ondiscard();
  }
  return h(
    "div",
    { class: "stack refused" },
    h("b", null, t("kind.practice"), " · ", when(match.began)),
    h("p", null, t(`history.refused.${CAUSES[code] ?? "moves"}`), " ", t("history.refused.kept")),
    message && h("p", { class: "muted", lang: "en" }, message),
    button(t("history.refused.discard"), discard, "danger"),
  );
}

/** @param {() => void} ondiscard */
export function unsentPanel(ondiscard) {
  const unsent = unsentMatches();
  const count = unsent.filter(({ refusal }) => !refusal).length;
  if (!unsent.length) return null;
  return h(
    "section",
    { class: "panel stack unsent" },
    h("h2", null, t("history.unsent_title")),
    count > 0 && h("p", null, t("history.unsent", { count })),
    unsent.map(({ match, refusal }) => refusal && refusedView(match, refusal, ondiscard)),
  );
}
