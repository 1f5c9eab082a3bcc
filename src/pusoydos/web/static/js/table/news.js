// What a player is told in passing when people come and go, or the terms change under them.

import { seatName } from "../board/cards.js";
import { toast } from "../core/dom.js";
import { isolate, loadMessages, t } from "../core/i18n.js";
import { isHost, sameDeal } from "./session.js";

/** @import { State } from "../protocol.js" */
/** @typedef {(before: State, after: State) => string | false | undefined} Item */

/** @param {string[]} names */
const listed = (names) => names.map(isolate).join(", ");

/** @type {Item} */
function ownSeat(before, after) {
  if (before.seat === null && after.seat !== null && after.phase !== "waiting") {
    return t("news.dealt_in");
  }
  if (before.seat === null || after.seat !== null) {
    return before.freed && !after.freed && t("news.admitted");
  }
  return after.unseated ? t(`news.unseated.${after.unseated}`) : t("news.unseated");
}

/** @type {Item} */
function chips(before, after) {
  const { phase, seat, table } = after;
  if (phase !== "playing" || seat === null || !table.stake) return false;
  const ahead = before.table.next_for_chips && before.seats.every(Boolean);
  const promised = sameDeal(after, before) ? before.table.for_chips : ahead;
  if (before.seat !== null && promised === table.for_chips) return false;
  return table.for_chips ? t("chips.deal", { count: table.stake }) : t("news.tally");
}

/** @type {Item} */
function newcomers(before, after) {
  const seated = after.seats.filter((seat, index) => {
    return seat && index !== after.seat && before.waiting?.includes(seat.name);
  });
  const names = listed(seated.map(seatName));
  return seated.length > 0 && t("news.seated", { names, count: seated.length });
}

/** @type {Item} */
function queue(before, after) {
  const fresh = (after.waiting ?? []).filter((name, index) => {
    return index + 1 !== after.position && !before.waiting?.includes(name);
  });
  return fresh.length > 0 && t("news.queued", { names: listed(fresh), count: fresh.length });
}

/** @type {Item} */
function visitors(before, after) {
  if (!isHost(after) || (after.onlookers ?? 0) <= (before.onlookers ?? 0)) return false;
  const known = [...(before.visitors ?? []), ...before.seats].map((each) => each?.name);
  const fresh = after.visitors?.find(({ name }) => !known.includes(name));
  return fresh && t("news.visitor", { name: fresh.name });
}

/** @type {Item} */
function host(before, after) {
  return isHost(after) && !isHost(before) && t("news.host");
}

/** @type {Item} */
function pause(before, after) {
  if (before.paused === after.paused || isHost(after)) return false;
  return after.paused ? t("table.paused") : t("news.resumed");
}

/** @type {Item} */
function terms({ table: was }, after) {
  const { table, seats } = after;
  // A stand-in's changes reach a host who was offline only as the role comes back to them.
  const author = table.changed_by ?? table.host;
  if (author === null || author === after.seat) return false;
  const name = seatName(seats[author]);
  const { stake } = table;
  const changes = [
    stake !== was.stake &&
      (stake ? t("news.stake", { name, count: stake }) : t("news.no_stake", { name })),
    JSON.stringify(table.rules) !== JSON.stringify(was.rules) && t("news.rules", { name }),
    table.turn_seconds !== was.turn_seconds && t("news.timer", { name }),
    table.bots !== was.bots && t("news.bots", { name }),
    table.loser_leaves !== was.loser_leaves &&
      (table.loser_leaves ? t("people.loser_leaves_on") : t("news.loser_stays")),
  ];
  return changes.filter(Boolean).join(" ");
}

const ITEMS = [ownSeat, chips, newcomers, queue, visitors, host, pause, terms];

/**
 * One notice for them all, since each notice takes the place of the last.
 * @param {State} before
 * @param {State} after
 */
export async function tellNews(before, after) {
  await loadMessages("people");
  const sentences = ITEMS.map((item) => item(before, after)).filter(Boolean);
  if (sentences.length) toast(sentences.join(" "));
}
