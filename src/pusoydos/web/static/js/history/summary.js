// What the history, a match's page and the replay all say about a match.

import { seatName } from "../board/cards.js";
import { seatTag } from "../board/seats.js";
import { h } from "../core/dom.js";
import { language, loadMessages, signed, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";

/** @import { MatchInfo } from "../protocol.js" */

/** The words and styles of every screen in this folder. */
export function loadHistory() {
  return Promise.all([loadMessages("history"), loadMessages("waiting"), loadStyles("history")]);
}

/** @param {number} seconds Since 1970. */
export function when(seconds) {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  // Browsers know Tagalog's dates under the name Filipino.
  const locale = language() === "tl" ? "fil" : language();
  const text = date.toLocaleString(locale, {
    year,
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return h("time", { datetime: date.toISOString() }, text);
}

/** @param {number} value */
export function amount(value) {
  return h("b", { class: "net", "data-sign": Math.sign(value) }, signed(value));
}

/**
 * A seat's name, marked if it is a bot's or the viewer's.
 * @param {MatchInfo} match
 * @param {number} seat
 */
export function player(match, seat) {
  return h(
    "span",
    { class: "who" },
    h("bdi", null, seatName(match.seats[seat])),
    seatTag(match.seats[seat]),
    seat === match.seat && h("span", { class: "tag" }, t("seat.you")),
  );
}

/** @param {MatchInfo} match */
export function outcome({ winner, seat, seats }) {
  if (winner === null) return t("history.unfinished");
  return winner === seat
    ? t("history.you_won")
    : t("history.won_by", { name: seatName(seats[winner]) });
}

/**
 * @param {MatchInfo} match
 * @param {string} style
 */
export function recordLink({ id }, style) {
  const props = { class: style, href: `/api/matches/${id}/record`, download: `pusoydos-${id}.txt` };
  return h("a", props, t("history.download"));
}
