// A figure over time, as a line between its lowest and highest values.

import { h, svg } from "../core/dom.js";
import { number } from "../core/i18n.js";

const WIDTH = 300;
const HEIGHT = 80;

/**
 * @param {number[]} values Oldest first; at least two.
 * @param {(low: string, high: string) => string} describe The same in words.
 */
export function chart(values, describe) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => {
    const level = high === low ? 0.5 : (value - low) / (high - low);
    return `${(WIDTH * index) / (values.length - 1)},${4 + (HEIGHT - 12) * (1 - level)}`;
  });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
    svg("polygon", { points: `0,${HEIGHT} ${points.join(" ")} ${WIDTH},${HEIGHT}` }),
    svg("polyline", { points: points.join(" ") }),
  );
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": describe(number(low), number(high)) },
    drawing,
    h("div", null, h("span", null, number(high)), h("span", null, number(low))),
  );
}
