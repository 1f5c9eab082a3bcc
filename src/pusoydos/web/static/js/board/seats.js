// The other players: who they are, how many cards they hold and what they last did.

import { fill, freshen, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { settings } from "../core/settings.js";
import { face, seatName } from "./cards.js";

/** @import { Position } from "../types.js" */
/** @typedef {"bottom" | "left" | "top" | "right"} Side */

/** @type {Record<number, Side[]>} Clockwise from the viewer, by the number of players. */
const SIDES = {
  2: ["bottom", "top"],
  3: ["bottom", "left", "right"],
  4: ["bottom", "left", "top", "right"],
};
const NEARLY_OUT = 2;
const MOODS = /** @type {const} */ ({
  out: "happy",
  thinking: "thinking",
  passed: "glum",
  played: "calm",
});

/**
 * @param {Position} position
 * @param {number} seat
 */
export function sideOf(position, seat) {
  const players = position.counts.length;
  const steps = (seat - (position.seat ?? 0)) * (settings.counterClockwise ? -1 : 1);
  return SIDES[players][(steps + players) % players];
}

/**
 * Says that a seat is not a person who is here; else null.
 * @param {Position["seats"][number]} seat
 */
export function seatTag(seat) {
  if (seat?.left) return h("span", { class: "tag away" }, t("seat.left"));
  if (seat?.covered) return h("span", { class: "tag away" }, t("seat.covered"));
  if (seat?.bot) return h("span", { class: "tag" }, t("seat.bot"));
  if (seat?.connected === false) return h("span", { class: "tag away" }, t("seat.offline"));
  return null;
}

/**
 * @param {Position} position
 * @param {number} seat
 */
function lastAction({ counts, turn, tricks, to_beat, seats, paused }, seat) {
  if (counts[seat] === 0) return "out";
  const { connected = true, covered, left } = seats[seat] ?? {};
  if (turn === seat) return !paused && (connected || covered || left) ? "thinking" : null;
  const trick = to_beat.length ? (tricks.at(-1) ?? []) : [];
  const move = trick.filter(([by]) => by === seat).at(-1);
  if (!move) return null;
  return move.length === 1 ? "passed" : "played";
}

/**
 * @param {Position} position
 * @param {number} seat
 */
function tile(position, seat) {
  const { counts, turn, seats } = position;
  const count = counts[seat];
  const name = seatName(seats[seat]);
  const action = lastAction(position, seat);
  const backs = Array.from({ length: count }, (_, index) => {
    const back = h("span", { class: "card back" });
    back.style.setProperty("--at", String(index - (count - 1) / 2));
    return back;
  });
  return h(
    "li",
    {
      class: action === "passed" ? "seat resting" : "seat",
      "data-side": sideOf(position, seat),
      "aria-current": turn === seat,
    },
    face(seats[seat]?.face, count === 1 ? "happy" : MOODS[action ?? "played"]),
    h(
      "span",
      { class: "seat-who" },
      h("bdi", { class: "seat-name", title: name }, name),
      seatTag(seats[seat]),
    ),
    h(
      "b",
      {
        class: count > 0 && count <= NEARLY_OUT ? "seat-count low" : "seat-count",
        role: "img",
        "aria-label": t("seat.cards", { count }),
      },
      count,
    ),
    h("span", { class: "seat-action" }, action && t(`seat.${action}`)),
    position.progress?.(seat),
    h("span", { class: "seat-backs" }, backs),
  );
}

/**
 * Replaces only the parts of a tile that differ: its face and its fan of backs are slow to paint.
 * @param {Element} old
 * @param {Element} fresh
 */
function mend(old, fresh) {
  if (old.childElementCount !== fresh.childElementCount) return old.replaceWith(fresh);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  for (const [at, part] of [...fresh.children].entries()) {
    if (!part.isEqualNode(old.children[at])) old.children[at].replaceWith(part);
  }
}

export function createSeats() {
  const el = h("ol", { class: "seats", "aria-label": t("seat.all") });
  return {
    el,

    /** @param {Position} position */
    update(position) {
      const players = position.counts.length;
      const others = position.counts
        .map((_, index) => ((position.seat ?? 0) + index + 1) % players)
        .filter((seat) => seat !== position.seat);
      const tiles = others.map((seat) => tile(position, seat));
      if (tiles.length === el.childElementCount) {
        for (const [at, fresh] of tiles.entries()) mend(el.children[at], fresh);
      } else fill(el, tiles);
    },

    /**
     * Shows the time left to the seat on turn.
     * @param {number} seconds
     * @param {number} allowed
     */
    tick(seconds, allowed) {
      const action = el.querySelector('[aria-current="true"] .seat-action');
      if (!(action instanceof HTMLElement)) return;
      action.style.setProperty("--left", String(seconds / allowed));
      freshen(action, t("table.seconds", { seconds: Math.ceil(seconds) }));
    },
  };
}
