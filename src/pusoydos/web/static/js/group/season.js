// The season: its standings, the race, and past champions.

import { button, h } from "../core/dom.js";
import { isolate, signed, t } from "../core/i18n.js";
import { redrawer } from "../waiting/redraw.js";
import { createRace } from "./race.js";
import { nameOf, ranking, shareStandings } from "./ranking.js";

/** @import { GroupInfo, PastSeasonInfo } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

const FIRST_ROWS = 10;

/** @param {PastSeasonInfo} past */
function champions({ number, champions, stakes }) {
  return h(
    "li",
    null,
    h("span", { class: "muted" }, t("season.title", { number })),
    h("b", null, champions.map((each) => isolate(nameOf(each))).join(", ")),
    signed(stakes),
  );
}

/** @param {Feed} feed */
export function createSeason(feed) {
  const [standings, rest] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const [drawStandings, drawRest] = [standings, rest].map(redrawer);
  const race = createRace(feed);
  const el = h("section", { class: "panel stack season", hidden: true }, standings, race.el, rest);
  let whole = false;
  /** @type {Record<string, number>} */
  let ratings = {};
  let ratedMembers = "";

  /** @param {GroupInfo["members"]} members */
  async function lookForRatings(members) {
    const ids = String(members.map(({ id }) => id).sort());
    if (ids === ratedMembers) return;
    ratedMembers = ids;
    ({ ratings } = await feed.ask("GET", "/ratings"));
    if (feed.group) update(feed.group);
  }

  function showAll() {
    whole = true;
    if (feed.group) update(feed.group);
  }

  function share() {
    if (!feed.group) return;
    const { season, members } = feed.group;
    const placed = members.filter(({ place }) => place);
    shareStandings(feed, t("season.title", { number: season.number }), placed);
  }

  /** @param {GroupInfo} group */
  function update({ season, members, past_seasons }) {
    const shown = members.filter(({ id }, index) => whole || index < FIRST_ROWS || id === feed.me);
    const played = season.deals > 0;
    el.hidden = false;
    lookForRatings(members).catch(() => {});
    drawStandings([season, shown, members.length, ratings], () => [
      h(
        "div",
        { class: "waiting-heading" },
        h("h2", null, t("season.title", { number: season.number })),
        played && h("span", { class: "muted" }, t("season.deals", { count: season.deals })),
      ),
      !played && h("p", { class: "muted" }, t("season.about")),
      ranking(feed, shown, ratings),
      shown.length < members.length &&
        button(t("season.show_all", { members: members.length }), showAll, "quiet"),
    ]);
    race.update([season, members.filter(({ place }) => place).map(({ id, name }) => [id, name])]);
    drawRest([played, past_seasons], () => [
      played &&
        h(
          "div",
          { class: "row even" },
          button(t("group.share_picture"), share),
          h("a", { class: "btn", href: `${feed.path}/standings.csv` }, t("season.export")),
        ),
      past_seasons.length > 0 && [
        h("h3", null, t("season.champions")),
        h("ol", { class: "champions" }, past_seasons.map(champions)),
      ],
    ]);
    rest.hidden = !rest.childElementCount;
  }

  return { el, update };
}
