// A rule set in a few lines: a preset in full, and house rules as they differ from one.

import { h } from "../core/dom.js";
import { loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { isOption } from "../waiting/topic.js";

/** The words and styles of everything in this folder. */
export function loadHouseRules() {
  const styles = loadStyles("waiting").then(() => loadStyles("house-rules"));
  return Promise.all([loadMessages("waiting"), loadMessages("house"), styles]);
}

/** @param {import("../waiting/topic.js").Explanation} explanation */
export function plainRules({ topics, options, nearest, differences }) {
  const listed = topics.filter((topic) =>
    differences.length ? differences.includes(topic.id) : isOption(topic, options),
  );
  const items = listed.map(({ text }) => h("li", null, text[0]));
  return [
    differences.length > 0 &&
      h("p", { class: "except" }, t("house.except", { preset: t(`preset.${nearest}`) })),
    h("ul", { class: "plain-rules" }, items),
  ];
}
