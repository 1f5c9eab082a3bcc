// The pieces that the table's moments are made of. With reduced motion, none of them appears.

import { animate, h } from "../core/dom.js";

/**
 * Adds an element for as long as it is animated.
 * @param {Element} parent
 * @param {HTMLElement} el
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
export function flash(parent, el, frames, options) {
  const animation = animate(el, frames, { fill: "both", ...options });
  if (!animation) return;
  animation.onfinish = () => el.remove();
  parent.append(el);
}

/**
 * Stands an element on a point of the screen.
 * @param {HTMLElement} el
 * @param {DOMRect} frame Its parent's.
 * @param {number[]} point
 */
export function pin(el, frame, [x, y]) {
  Object.assign(el.style, { left: `${x - frame.x}px`, top: `${y - frame.y}px` });
  return el;
}

/**
 * Scraps of the mat's weave, thrown out from a point.
 * @param {HTMLElement} layer
 * @param {number[]} point
 * @param {{count: number, reach: number, delay: number}} burst
 */
export function scatter(layer, point, { count, reach, delay }) {
  const frame = layer.getBoundingClientRect();
  for (let index = 0; index < count; index++) {
    const turned = `rotate(${(index + 0.5) / count}turn)`;
    const far = reach * (1 - (index % 3) / 6);
    const frames = [
      { transform: `${turned} translate(${reach / 4}px) rotate(0)`, opacity: 0 },
      { opacity: 1, offset: 0.05 },
      { opacity: 1, offset: 0.9 },
      { transform: `${turned} translate(${far}px) rotate(200deg)`, opacity: 0 },
    ];
    const spark = h("i", { class: "spark", "data-hue": index % 4 });
    flash(layer, pin(spark, frame, point), frames, { delay, duration: 800 });
  }
}

export function newLayer() {
  return h("div", { class: "moments-layer", inert: true });
}
