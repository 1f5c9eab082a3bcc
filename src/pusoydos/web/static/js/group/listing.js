// A guest's groups on the home page.

import { api } from "../core/api.js";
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

/**
 * Follows just long enough to learn whether the guest is checked in, and so must be taken to a table.
 * @param {Membership} group
 */
function lookIn({ id, night, at }) {
  if (night === "playing" || (night === "gathering" && isSoon(at))) {
    followGroup(id, AbortSignal.abort(), () => {});
  }
}

/** For a page that was left at a table that has closed, while a night may have gone on. */
export async function rejoinNights() {
  const { groups } = await api("GET", "/api/me/groups");
  if (groups.length) await loadGroup();
  groups.forEach(lookIn);
}

/** @param {Membership[]} groups */
export async function groupLinks(groups) {
  await loadGroup();
  return groups.map((group) => {
    lookIn(group);
    const about = h("small", { class: group.night === "playing" ? "live" : "muted" }, news(group));
    const label = h("span", { class: "group-label" }, h("bdi", null, group.name), about);
    return h("a", { href: `/g/${group.code}` }, label, icon("next"));
  });
}
