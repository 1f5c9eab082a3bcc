// One table's rules in plain words and pictures.

import { h, toast } from "../core/dom.js";
import { errorText, loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { openSheet } from "../core/sheet.js";
import { explain, isOption, rulesQuery, topicView } from "./topic.js";

/** @import { Rules } from "../protocol.js" */

/**
 * What differs between tables comes first: that is what a player checks in the middle of a deal.
 * @param {{rules: Rules}} table
 */
export async function openRules({ rules }) {
  try {
    const [{ name, topics, differences }] = await Promise.all([
      explain(rules),
      loadMessages("waiting"),
      loadStyles("waiting"),
    ]);
    // A second tap while the first was still loading.
    if (document.querySelector(".rules-sheet")) return;
    const own = topics.filter((topic) => isOption(topic, rules) || topic.id === "fives");
    own.sort((a, b) => Number(differences.includes(b.id)) - Number(differences.includes(a.id)));
    const guide = { class: "btn", href: `/rules?${rulesQuery(rules)}`, target: "_blank" };
    const body = h(
      "div",
      { class: "rules-sheet", tabindex: 0, role: "document" },
      own.map(topicView),
      h("a", guide, t("waiting.full_guide")),
    );
    openSheet(name, body);
  } catch (error) {
    toast(errorText(error));
  }
}
