// What the history, a match's page and the replay all say about a match.

import { seatName } from "../board/cards.js";
import { seatTag } from "../board/seats.js";
import { h } from "../core/dom.js";
import { language, loadMessages, signed, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";

/** @import { MatchInfo } from "../protocol.js" */
/** @typedef {{name: string, bot: string | null, you?: boolean}} Person */

/** The words and styles of every screen in this folder. */
export function loadHistory() {
  return Promise.all([loadMessages("history"), loadMessages("waiting"), loadStyles("history")]);
}

/** Browsers know Tagalog's dates under the name Filipino. */
export function dateLocale() {
  return language() === "tl" ? "fil" : language();
}

/** @param {number} seconds Since 1970. */
export function when(seconds) {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const text = date.toLocaleString(dateLocale(), {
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
 * Who held a seat at the end of a deal.
 * @param {MatchInfo} match
 * @param {number} seat
 * @param {number} deal
 */
export function holderIn({ seats }, seat, deal) {
  return seats[seat].holders?.filter(({ first_deal }) => first_deal <= deal).pop() ?? seats[seat];
}

/**
 * @param {MatchInfo} match
 * @param {Person} person One of its seats, or of a seat's holders.
 */
export function isViewer({ seat, seats }, person) {
  return person.you ?? (seat !== null && person === seats[seat]);
}

/**
 * A name, marked if it is a bot's or the viewer's.
 * @param {MatchInfo} match
 * @param {Person} person
 */
export function player(match, person) {
  return h(
    "span",
    { class: "who" },
    h("bdi", null, seatName(person)),
    seatTag(person),
    isViewer(match, person) && h("span", { class: "tag" }, t("seat.you")),
  );
}

/**
 * @param {MatchInfo} match
 * @param {Person} winner
 */
export function wonBy(match, winner) {
  if (isViewer(match, winner)) return t("history.you_won");
  const name = seatName(winner);
  return winner.bot ? t("history.bot_won", { name }) : t("history.won_by", { name });
}

/**
 * How a match went for the viewer, and for one who left it, how it ended without them.
 * @param {MatchInfo} match
 * @returns {[outcome: string, sequel?: string]}
 */
export function outcome(match) {
  const winner = match.winner === null ? null : holderIn(match, match.winner, match.deals);
  if (match.outcome !== "left") return [winner ? wonBy(match, winner) : t("history.unfinished")];
  if (!winner) return [t("history.you_left")];
  const sequel = isViewer(match, winner) ? t("history.bot_won_yours") : wonBy(match, winner);
  return [t("history.you_left"), sequel];
}

/**
 * @param {MatchInfo} match
 * @param {string} style
 */
export function recordLink({ id }, style) {
  const props = { class: style, href: `/api/matches/${id}/record`, download: `pusoydos-${id}.txt` };
  return h("a", props, t("history.download"));
}
