// The group's house rules: in words for its members, with pickers and the editor for its leaders.

import { button, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { loadHouseRules, plainRules } from "../house-rules/differences.js";
import { openEditor } from "../house-rules/editor.js";
import { redrawer } from "../waiting/redraw.js";
import { termList, termPickers } from "../waiting/terms.js";
import { explain } from "../waiting/topic.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export async function openGroupRules(feed) {
  if (!feed.group) return;
  await Promise.all([loadHouseRules(), explain(feed.group.rules)]);
  const body = h("div", { class: "stack" });
  const draw = redrawer(body);
  /** @type {ReturnType<typeof openEditor> | undefined} */
  let editor;
  // One at a time, so that a quick second choice lands after the first.
  let changing = Promise.resolve();

  /** @param {Record<string, unknown>} settings */
  function configure(settings) {
    changing = changing.then(() => feed.act("PATCH", "", settings));
  }

  const about = h("p", { class: "muted" }, t("group.rules_about"));
  feed.keepTrue(openSheet(t("group.rules"), about, body), async (group) => {
    const explanation = await explain(group.rules).catch(() => null);
    if (!explanation || group !== feed.group) return;
    const { rules, stake, turn_seconds, bots } = group;
    const { choices, name } = explanation;
    const leads = feed.leads();
    const edit = () => {
      editor = openEditor(explanation, (options) => configure({ options }));
    };
    draw([rules, stake, turn_seconds, bots, leads], () => {
      if (leads) editor?.update(explanation);
      else editor?.sheet.close();
      return [
        leads ? termPickers(group, 1, choices, configure) : termList(group, choices),
        h("h3", null, name),
        leads && button(t("waiting.change_rules"), edit),
        plainRules(explanation),
      ];
    });
  });
}
