// The players around the mat, and the trick on it.

import { h } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { dealCards } from "./dealing.js";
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
  /** @type {Position | undefined} */
  let shown;

  /** @param {Position} position */
  function update(position) {
    shown = position;
    el.classList.toggle("watched", position.seat === null);
    el.classList.toggle("counter-clockwise", settings.counterClockwise);
    el.dataset.players = String(position.counts.length);
    // The trick first: it measures its cards, which costs nothing until something has changed.
    trick.update(position);
    seats.update(position);
  }

  document.addEventListener("stored", function followSettings() {
    if (!shown) return;
    if (!el.isConnected) document.removeEventListener("stored", followSettings);
    else if (el.matches(".counter-clockwise") !== settings.counterClockwise) update(shown);
  });
  import("./faces.js").catch(console.warn);
  /** @param {HTMLElement} hand */
  const deal = (hand) => dealCards(el, trick.el, hand);
  return { el, mat, tick: seats.tick, update, deal };
}
