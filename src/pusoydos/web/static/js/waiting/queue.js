// Those without a seat: who is waiting, who is only watching, and an onlooker's one button.

import { button, h, toggle } from "../core/dom.js";
import { loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { isHost } from "../table/session.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "../table/session.js" */

export function loadPeople() {
  return Promise.all([loadMessages("people"), loadStyles("people")]);
}

/** @param {State} state */
function placeInLine({ position = 0, waiting = [], seats }) {
  const next = seats.some((seat) => seat?.replaced_by === waiting[position - 1]);
  return next ? t("queue.next_deal") : t("queue.position", { position });
}

/**
 * An onlooker's way to a seat, with what they would be playing for.
 * @param {State} state
 * @param {Session} session
 */
export function queueStep(state, session) {
  if (state.freed) return h("p", null, t("error.seat_freed"));
  const { stake, next_for_chips } = state.table;
  // A newcomer in the last bot's seat can turn a tally into a match for chips.
  const staked = next_for_chips
    ? t("queue.stake", { count: stake })
    : t("queue.may_stake", { count: stake });
  const terms = h("small", null, stake ? staked : t("results.tally"));
  const parts = state.position
    ? [h("p", null, placeInLine(state), terms), button(t("queue.leave"), session.stopWaiting)]
    : [button(t("queue.join"), session.wait, "primary"), h("p", null, terms)];
  return h("div", { class: "queue-step", "data-waiting": Boolean(state.position) }, parts);
}

/**
 * @param {string} title
 * @param {"ol" | "ul"} tag
 * @param {HTMLElement[]} rows
 */
function group(title, tag, rows) {
  return rows.length > 0 && h("div", null, h("h3", null, title), h(tag, null, rows));
}

/**
 * @param {State} state
 * @param {Session} session
 */
function loserLeaves(state, { send }) {
  const on = state.table.loser_leaves === true;
  if (!isHost(state)) return on && h("p", { class: "muted" }, t("people.loser_leaves_on"));
  if (!on && !state.waiting?.length) return false;
  return toggle(t("people.loser_leaves"), on, (loser_leaves) =>
    send({ type: "configure", loser_leaves }),
  );
}

/**
 * @param {State} state
 * @param {Session} session
 */
export function bystanders(state, session) {
  const { waiting = [], offline = [], visitors = [], position } = state;
  const queued = waiting.map((name, index) =>
    h(
      "li",
      { class: "who" },
      h("b", { "aria-hidden": true }, index + 1),
      h("bdi", null, name),
      index + 1 === position && h("span", { class: "tag" }, t("seat.you")),
      offline.includes(name) && h("span", { class: "tag away" }, t("seat.offline")),
    ),
  );
  const watching = visitors.map(({ name, freed }) => {
    const admit = button(t("people.admit"), () => session.send({ type: "admit", name }));
    return h("li", { class: "who" }, h("bdi", null, name), freed && isHost(state) && admit);
  });
  const unnamed = state.table.host === null ? (state.onlookers ?? 0) : 0;
  return h(
    "div",
    { class: "stack bystanders" },
    group(t("people.waiting"), "ol", queued),
    loserLeaves(state, session),
    group(t("people.visitors"), "ul", watching),
    unnamed > 0 && h("p", { class: "muted" }, t("people.watching", { count: unnamed })),
  );
}
