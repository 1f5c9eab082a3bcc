// Onlookers at a match: their count, which opens the list of people, and their own way to a seat.

import { button, fill, h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openLazily } from "../core/sheet.js";
import { loadPeople, queueStep } from "../waiting/queue.js";
import { redrawer } from "../waiting/redraw.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
function createCount(session) {
  const open = () => openLazily(import("./people.js"), (people) => people.openPeople(session));
  const el = button("", open, "quiet onlookers");
  return {
    el,

    /** @param {State} state */
    update({ onlookers = 0, waiting = [] }) {
      const label = t("people.count", { watching: onlookers, waiting: waiting.length });
      el.setAttribute("aria-label", label);
      el.hidden = !onlookers && !waiting.length;
      el.classList.toggle("queued", waiting.length > 0);
      fill(el, icon("eye"), Math.max(onlookers, waiting.length));
    },
  };
}

/** @param {Session} session */
function createQueueBar(session) {
  const el = h("div", { class: "queue-bar" });
  const draw = redrawer(el);
  return {
    el,

    /** @param {State} state */
    update(state) {
      const { seat, table, seats, position, freed } = state;
      el.hidden = seat !== null || table.kind === "practice" || table.kind === "night";
      const heirs = seats.map((each) => each?.replaced_by);
      draw([el.hidden, table, heirs, position, freed], () => [
        !el.hidden && queueStep(state, session),
      ]);
    },
  };
}

/**
 * The board and the results are never on show together, and each has its own of both parts.
 * @param {Session} session
 * @param {import("./extras.js").Parts} parts
 */
export async function addOnlookers(session, { el, board, controls }) {
  await loadPeople();
  const counts = [createCount(session), createCount(session)];
  const bars = [createQueueBar(session), createQueueBar(session)];
  board.mat.append(h("div", { class: "corner start" }, counts[0].el));
  controls.el.append(bars[0].el);
  el.querySelector(".results")?.append(counts[1].el);
  el.querySelector(".results-buttons")?.prepend(bars[1].el);

  /** @param {State} state */
  return (state) => {
    for (const part of [...counts, ...bars]) part.update(state);
  };
}
