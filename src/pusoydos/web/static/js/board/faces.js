// Draws faces: in every <player-face> on the page, from when this loads, and on a canvas.

import { svg } from "../core/dom.js";
import {
  BEHIND,
  BODY,
  CHARACTERS,
  COLOURS,
  HAIR,
  IN_FRONT,
  LOOKS,
  MOODS,
  SKINS,
} from "./face-parts.js";

export { face } from "./cards.js";

/** @import { Shape } from "./face-parts.js" */

const SQUARE = "M0 0h64v64H0z";
/** @type {Shape[]} For someone whose face is not known. */
const OUTLINE = [
  [SQUARE, "#2a4872"],
  ["M32 27h.1M22 63h20", "#7f98bd", 26],
];

/**
 * A person's face is four digits: two for the look, then the skin, then the colours.
 * @param {string} code
 * @returns {[look: number, skin: number, colours: number]}
 */
export function readFace(code) {
  return [Number(code.slice(0, 2)), Number(code[2]), Number(code[3])];
}

/**
 * @param {string} code
 * @param {string} mood
 * @returns {Shape[]} Back to front.
 */
function shapesOf(code, mood) {
  const [number, ...rest] = readFace(code);
  const [look, skin, colours] = CHARACTERS[code] ?? [LOOKS[number], ...rest];
  if (!look || !SKINS[skin] || !COLOURS[colours]) return OUTLINE;
  const parts = look.split(" ");
  const [ground, shirt] = COLOURS[colours];
  const hair = Object.entries(HAIR).find(([name]) => parts.includes(name))?.[1] ?? HAIR.dark;
  /** @type {Record<string, string>} */
  const own = { ground, shirt, hair, skin: SKINS[skin] };
  /** @type {Shape[]} */
  const shapes = [
    [SQUARE, "ground"],
    ...parts.flatMap((part) => BEHIND[part] ?? []),
    ...BODY,
    ...(MOODS[mood] ?? MOODS.calm),
    ...parts.flatMap((part) => IN_FRONT[part] ?? []),
  ];
  return shapes.map(([path, colour, width]) => [path, own[colour] ?? colour, width]);
}

/** @type {Map<string, Element>} The seats are drawn afresh at every move. */
const drawn = new Map();

/**
 * @param {string} code
 * @param {string} mood
 */
function drawing(code, mood) {
  const path = (/** @type {Shape} */ [d, colour, width]) =>
    svg("path", width ? { d, stroke: colour, "stroke-width": width } : { d, fill: colour });
  const pen = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };
  const key = `${code} ${mood}`;
  const el =
    drawn.get(key) ??
    svg("svg", { viewBox: "0 0 64 64", ...pen }, ...shapesOf(code, mood).map(path));
  drawn.set(key, el);
  return el.cloneNode(true);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{face?: string, mood?: string}} who
 * @param {[x: number, y: number, size: number]} place Its centre, and its width.
 */
export function paintFace(pen, { face = "", mood = "" }, [x, y, size]) {
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 64, size / 64);
  pen.clip(new Path2D("M32 0a32 32 0 1 0 .1 0"));
  for (const [path, colour, lineWidth = 0] of shapesOf(face, mood)) {
    const line = { lineWidth, lineCap: "round", lineJoin: "round" };
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, ...line });
    if (lineWidth) pen.stroke(new Path2D(path));
    else pen.fill(new Path2D(path));
  }
  pen.restore();
}

customElements.define(
  "player-face",
  class extends HTMLElement {
    static observedAttributes = ["data-face", "data-mood"];

    attributeChangedCallback() {
      this.replaceChildren(drawing(this.dataset.face ?? "", this.dataset.mood ?? ""));
    }
  },
);
