// Parts of a screen that are drawn afresh from data, without disturbing whoever is using them.

import { fill } from "../core/dom.js";

/** @import { Child } from "../types.js" */

const FOCUSABLE = "a, button, input, select";

/**
 * Gives a function that refills `el`, unless its data is as before: redrawing would close an open
 * picker. Focus returns to the control that takes the old one's place, or else to `el`.
 * @param {HTMLElement} el
 */
export function redrawer(el) {
  let drawn = "";
  // A control that was touched no longer shows the data, if the change never reached the server.
  el.addEventListener("change", () => {
    drawn = "";
  });
  /**
   * @param {unknown} data
   * @param {() => Child[]} draw
   */
  return (data, draw) => {
    const wanted = JSON.stringify(data);
    if (wanted === drawn) return;
    drawn = wanted;
    const controls = () => /** @type {HTMLElement[]} */ ([...el.querySelectorAll(FOCUSABLE)]);
    const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    fill(el, ...draw());
    if (focused < 0) return;
    el.tabIndex = -1;
    (controls()[focused] ?? el).focus({ preventScroll: true });
  };
}
