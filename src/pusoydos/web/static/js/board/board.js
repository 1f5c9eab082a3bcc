// The players around the mat, and the trick on it.

import { h } from "../core/dom.js";
import { createSeats } from "./seats.js";
import { createTrick } from "./trick.js";

/** @import { Position } from "../types.js" */

/**
 * The board fills the height that a flex or grid parent gives it. Anything appended to `mat` lies
 * over the trick: the classes "corner start" and "corner end" place buttons.
 * @param {{sweep?: boolean}} [options]
 */
export function createBoard(options) {
  const seats = createSeats();
  const trick = createTrick(options);
  const mat = h("div", { class: "mat banig" }, trick.el);
  const weave = () => h("div", { class: "weave" });
  const el = h("div", { class: "board" }, seats.el, weave(), mat, weave());
  return {
    el,
    mat,
    tick: seats.tick,

    /** @param {Position} position */
    update(position) {
      el.classList.toggle("watched", position.seat === null);
      el.dataset.players = String(position.counts.length);
      seats.update(position);
      trick.update(position);
    },
  };
}
