// A guest's groups on the home page.

import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isSoon } from "./escort.js";
import { followGroup, loadGroup } from "./feed.js";
import { when } from "./night.js";

/** @import { Membership } from "../protocol.js" */

/** @param {Membership} group */
function news({ night, at, members }) {
  if (night === "playing") return t("night.under_way");
  if (night === "gathering") return at ? when(at) : t("night.checking_in");
  return t("group.members", { count: members });
}

/** @param {Membership[]} groups */
export async function groupLinks(groups) {
  await loadGroup();
  return groups.map((group) => {
    // Just long enough to learn whether they are checked in, and so must be taken to a table.
    if (group.night === "playing" || (group.night === "gathering" && isSoon(group.at))) {
      followGroup(group.id, AbortSignal.abort(), () => {});
    }
    const about = h("small", { class: group.night === "playing" ? "live" : "muted" }, news(group));
    const label = h("span", { class: "group-label" }, h("bdi", null, group.name), about);
    return h("a", { href: `/g/${group.code}` }, label, icon("next"));
  });
}
