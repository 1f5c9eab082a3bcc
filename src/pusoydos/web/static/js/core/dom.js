// Builds elements. Text is only ever added as text, so a player's name cannot become markup.

/** @import { Child } from "../types.js" */

const ICONS = {
  back: "M20 12H5m6-7-7 7 7 7",
  bot: "M5 9h14v10H5zM12 9V5m-1-1h2M9.5 13v2m5-2v2M2 13v2m20-2v2",
  check: "m5 13 4.5 4.5L19 7",
  chip: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 5a4 4 0 1 0 0 8 4 4 0 0 0 0-8m0-5v2m0 14v2m-9-9h2m14 0h2",
  close: "M6 6l12 12M18 6 6 18",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  friends:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c1-6 13-6 14 0M16 5c4 1 4 6 0 7m3 4q2.5 1 3 4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1m-1 6h1m-1 6h1",
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "m9 5 7 7-7 7",
  offline: "M3 9c5-5 13-5 18 0M6.5 13c3-3 8-3 11 0M12 18v.1M4 3l16 17",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6m-6 4v6",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9 9v1m6-1v1m-7 4c2 3 6 3 8 0",
  sound: "M3 9v6h4l5 4V5L7 9zm13 0q2 3 0 6m3-9q5 6 0 12",
  undo: "M8 4 3 9l5 5M4 9h11a5.5 5.5 0 0 1 0 11h-4",
};
const TOAST_MS = 4500;
const ISOLATE_MARKS = /[\u2068\u2069]/g;

/**
 * An element. A prop named `onclick` is a listener and any other an attribute; false and null
 * are left out, among the children too, except that an ARIA state may be "false".
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | null} [props]
 * @param {Child[]} children
 */
export function h(tag, props, ...children) {
  const el = document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (typeof value === "function") {
      el.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (typeof value === "boolean" && /^aria-(?!label)/.test(name)) {
      el.setAttribute(name, String(value));
    } else if (value !== false && value !== null && value !== undefined) {
      const text = value === true ? "" : String(value);
      el.setAttribute(name, name === "aria-label" ? text.replace(ISOLATE_MARKS, "") : text);
    }
  }
  return fill(el, ...children);
}

/**
 * Text, with each isolated name in a `<bdi>`.
 * @param {string} text
 */
function words(text) {
  const parts = text.split(ISOLATE_MARKS);
  if (parts.length === 1) return text;
  // One element, so that a flex container does not pull the sentence apart.
  return h(
    "span",
    null,
    parts.map((part, index) => (index % 2 ? h("bdi", null, part) : part)),
  );
}

/**
 * Replaces an element's children.
 * @template {Element} El
 * @param {El} el
 * @param {Child[]} children
 */
export function fill(el, ...children) {
  const shown = children.flat(2).filter((child) => child || child === 0);
  el.replaceChildren(...shown.map((each) => (each instanceof Node ? each : words(String(each)))));
  return el;
}

/**
 * As `fill`, for children with no listeners. If nothing would change, nothing is laid out again.
 * @param {Element} el
 * @param {Child[]} children
 */
export function freshen(el, ...children) {
  const fresh = fill(/** @type {Element} */ (el.cloneNode()), ...children);
  if (!fresh.isEqualNode(el)) el.replaceChildren(...fresh.childNodes);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes, ...children) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, String(value));
  el.append(...children);
  return el;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [style] Classes such as "primary", "quiet" or "danger".
 */
export function button(label, onclick, style = "") {
  return h("button", { type: "button", class: `btn ${style}`, onclick }, label);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const props = { type: "button", class: "btn icon", "aria-label": label, title: label, onclick };
  return h("button", props, icon(name));
}

/**
 * Makes a button or link the screen's way back, which the browser's Back then presses.
 * @template {Element} El
 * @param {El} el
 */
export function backs(el) {
  el.toggleAttribute("data-back", true);
  return el;
}

let radioGroups = 0;

/**
 * Radio buttons drawn as pills.
 * @template Value
 * @param {string} legend
 * @param {[value: Value, label: Child, hint?: Child][]} options
 * @param {Value} current
 * @param {(value: Value) => unknown} onchange
 */
export function choices(legend, options, current, onchange) {
  const name = `choice-${radioGroups++}`;
  const pills = options.map(([value, label, hint]) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name,
        value: String(value),
        checked: value === current,
        onchange: () => onchange(value),
      }),
      h("span", null, label, hint && h("small", null, hint)),
    ),
  );
  return h("fieldset", { class: "choices" }, h("legend", null, legend), h("div", null, pills));
}

/**
 * A labelled switch.
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 */
export function toggle(label, checked, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label", { class: "toggle" }, h("span", null, label), input);
}

const live = h("div", { class: "sr-only", role: "log", "aria-live": "polite" });
document.body.append(live);

/** Keeps the live region inside any open dialog, outside which a screen reader hears nothing. */
export function followDialogs() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.append(fill(live));
  else document.body.append(live);
}

/**
 * Tells a screen reader, through the page's one live region.
 * @param {string} text
 */
export function announce(text) {
  live.append(h("p", null, text));
  if (live.childElementCount > 6) live.firstElementChild?.remove();
}

/**
 * Shows a short notice, in place of any other.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const el = h("p", { class: "toast", "aria-hidden": true }, text);
  // An open dialog is drawn above everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(el);
  setTimeout(() => el.remove(), TOAST_MS);
  announce(text);
}

/**
 * Animates an element, unless the player has asked for less motion.
 * @param {Element} el
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} [options]
 */
export function animate(el, frames, options) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
  return el.animate(frames, { duration: 260, easing: "cubic-bezier(.2,.8,.3,1)", ...options });
}

/**
 * Removes an element once it has moved away.
 * @param {HTMLElement} el
 * @param {string} translate
 */
export function dismiss(el, translate) {
  el.inert = true;
  const leaving = animate(el, [{}, { translate, opacity: 0 }], { fill: "forwards" });
  if (leaving) leaving.onfinish = () => el.remove();
  else el.remove();
}
