// Standings, of a night or a season: as a list, as a podium and as a picture to share.

import { h } from "../core/dom.js";
import { language, number, signed, t } from "../core/i18n.js";
import { openLazily } from "../core/sheet.js";

/** @import { Member, Placing } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

const PODIUM_PLACES = 3;
const MOST_ON_A_STEP = 3;

/** @param {number} stakes */
const trend = (stakes) => ["loss", "", "gain"][Math.sign(stakes) + 1];

/** @param {{name: string}} person */
export const nameOf = ({ name }) => name || t("seat.nameless");

/** @param {number} stakes */
export function amount(stakes) {
  return h("b", { class: `amount ${trend(stakes)}` }, signed(stakes));
}

/** @param {Placing} placing */
export function record({ deals, wins, stakes }) {
  if (!deals) return t("season.no_deals");
  const average = signed(Math.round((100 * stakes) / deals) / 100);
  const counts = [t("season.deals", { count: deals }), t("season.wins", { count: wins })];
  return [...counts, t("season.average", { average })].join(" · ");
}

/** @param {number[]} stakes Those of a member's last deals. */
export function form(stakes) {
  const label = t("season.form", { stakes: stakes.map(signed).join(", ") });
  const marks = stakes.map((each) => h("i", { class: trend(each) }));
  return stakes.length > 0 && h("span", { class: "form", role: "img", "aria-label": label }, marks);
}

/**
 * @param {Feed} feed
 * @param {(Placing | Member)[]} placings
 * @param {Record<string, number>} [ratings] By member.
 */
export function ranking(feed, placings, ratings = {}) {
  const rows = placings.map((placing) => {
    const { id, place, stakes } = placing;
    const open = () => openLazily(import("./member.js"), (module) => module.openMember(feed, id));
    const rated = id in ratings && ` · ${t("season.rated", { rating: number(ratings[id]) })}`;
    const badge = { class: place === 1 ? "place first" : "place" };
    return h(
      "li",
      { class: id === feed.me && "own" },
      h(
        "button",
        { type: "button", onclick: open, disabled: !feed.nameOf(id) },
        h("b", badge, place ? number(place) : "–"),
        h(
          "span",
          { class: "who" },
          h("bdi", null, nameOf(placing)),
          "leader" in placing && placing.leader && h("span", { class: "tag" }, t("group.leader")),
          "bot" in placing && placing.bot && h("span", { class: "tag" }, t("seat.bot")),
          "form" in placing && form(placing.form),
        ),
        place !== null && amount(stakes),
        h("small", null, record(placing), rated),
      ),
    );
  });
  return h("ol", { class: "ranking" }, rows);
}

/** @param {Placing[]} placings In order of place. The list below it says the same in words. */
export function podium(placings) {
  const steps = Array.from({ length: PODIUM_PLACES }, (_, index) => {
    const sharing = placings.filter(({ place }) => place === index + 1);
    const names = sharing.slice(0, MOST_ON_A_STEP).map((each) => h("bdi", null, nameOf(each)));
    return (
      sharing.length > 0 &&
      h(
        "div",
        { "data-place": index + 1 },
        names,
        sharing.length > MOST_ON_A_STEP && "…",
        h("p", null, h("b", null, index + 1), signed(sharing[0].stakes)),
      )
    );
  });
  return h("div", { class: "podium banig", "aria-hidden": true }, steps);
}

/**
 * @param {Feed} feed
 * @param {string} occasion
 * @param {Placing[]} placings
 */
export function shareStandings({ group }, occasion, placings) {
  const today = new Date().toLocaleDateString(language(), { dateStyle: "long" });
  const rows = placings.map((each) => ({
    place: each.place ?? 0,
    name: nameOf(each),
    figure: each.stakes,
  }));
  openLazily(import("../core/picture.js"), ({ sharePicture }) =>
    sharePicture(group?.name ?? "", `${occasion} · ${today}`, rows),
  );
}
