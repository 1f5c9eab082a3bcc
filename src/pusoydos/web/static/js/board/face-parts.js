// What faces are drawn from: paths on a square of 64, and the people that they add up to.

/**
 * A path and its colour. With a width it is a line, so "h.1" makes a dot. Without, it is filled.
 * The colours "skin", "hair" and "shirt" are the wearer's own.
 * @typedef {[path: string, colour: string, width?: number]} Shape
 */

const INK = "#241a1c";
const CREAM = "#fbf5e6";
const MANGO = "#ffc23d";
const MAGENTA = "#c2356f";
const SHADE = "#4a1c0a33";

export const SKINS = ["#f6cfa6", "#e5b083", "#cd9462", "#a96f42", "#84532f"];
export const HAIR = { dark: INK, brown: "#502a19", grey: "#7d8089", white: "#f1f0ee" };
/** A background, and the shirt that goes with it. */
export const COLOURS = [
  [MANGO, "#17807a"],
  ["#35c2b8", MAGENTA],
  ["#e9779f", "#2a4872"],
  ["#8fb3e8", "#b71c24"],
  ["#a992e6", MANGO],
  ["#f08a4b", CREAM],
];

/** @type {Record<string, Shape[]>} Drawn before the body. */
export const BEHIND = {
  long: [["M14 26h36l5 34H9z", "hair"]],
  bob: [["M14 24h36c6 20 3 26-5 26H19c-8 0-11-6-5-26z", "hair"]],
  bun: [["M32 9h.1", "hair", 15]],
  curls: [["M14 37h.1M12 28h.1M15 19h.1M49 19h.1M52 28h.1M50 37h.1", "hair", 12]],
  pigtails: [
    ["M17 19C3 15 2 33 6 42c7-4 9-12 11-18zM47 19c14-4 15 14 11 23-7-4-9-12-11-18z", "hair"],
    ["m13 22 3-5m35 5-3-5", "shirt", 4],
  ],
  ponytail: [["M40 13c16-8 20 14 15 33-8-5-10-17-15-25z", "hair"]],
};

/** @type {Shape[]} */
export const BODY = [
  ["M7 66c0-12 12-15 25-15s25 3 25 15z", "shirt"],
  ["M26 44h12v8q-6 8-12 0z", "skin"],
  ["M26 44h12v6q-6 5-12 0z", SHADE],
  ["M15.5 35h.1M48.5 35h.1", "skin", 7],
  ["M16 28c0-22 32-22 32 0v6c0 21-32 21-32 0z", "skin"],
  ["M21.5 39h.1M42.5 39h.1", "#e2455544", 6],
  ["M29.7 37.5q2.3 2 4.6 0", "#4a1c0a66", 1.3],
];

/** @type {Shape} */
const EYES = ["M25 32.5v1.5M39 32.5v1.5", INK, 3.4];
/** @type {Shape} */
const BROWS = ["M22 28.5q3-2 6-.5M42 28.5q-3-2-6-.5", INK, 1.2];
/** @type {Shape} */
const RAISED = ["M22 28q3-.5 5.5-2.5M42 28q-3-.5-5.5-2.5", INK, 1.2];

/** @type {Record<string, Shape[]>} */
export const MOODS = {
  calm: [EYES, BROWS, ["M27.5 42q4.5 4 9 0", INK, 1.6]],
  thinking: [
    ["M26.5 32v1.5M40.5 32v1.5", INK, 3.4],
    ["M22.5 28.5h5.5M36.5 27q3-2.5 6 0M30 43.5l5-.8", INK, 1.4],
  ],
  glum: [EYES, RAISED, ["M28.5 44q3.5-2.5 7 0", INK, 1.6]],
  amazed: [["M25 33h.1M39 33h.1", INK, 4.6], RAISED, ["M32 43v1.5", "#6b1420", 5]],
  happy: [
    ["M22 34q3-4.5 6 0M36 34q3-4.5 6 0", INK, 2],
    BROWS,
    ["M26 40.5h12c0 9-12 9-12 0z", "#6b1420"],
    ["M27.7 41.5h8.6", "#fff", 1.8],
  ],
};

/** @type {Record<string, Shape[]>} Drawn over the face. */
export const IN_FRONT = {
  crop: [["M15 32c-6-31 40-31 34 0l-2-2-2-9q-13 3-26 0l-2 9z", "hair"]],
  side: [["M15 32c-8-33 42-33 34 0l-3-4-2-9c-7 5-17 6-24 3l-2 6z", "hair"]],
  quiff: [["m15 32-1-12C14 6 32 8 46 4l-1 6c7 3 6 12 4 22l-3-3-1-9q-13 3-26 1l-1 8z", "hair"]],
  spikes: [
    [
      "m15 32-4-14h4l-1-9 7 2 3-8 6 5 5-6 3 7 7-4v7h7l-3 7 3 1-3 12-4-11-5 3-3-4-5 4-4-4-5 4-4-3z",
      "hair",
    ],
  ],
  bowl: [
    ["M14 32c-4-31 40-31 36 0l-3-1-1-6H18l-1 6z", "hair"],
    ["M32 10q0-5 5-6m-6 6-3-4", "hair", 2],
  ],
  parted: [["M14 34c-6-34 42-34 36 0l-3-3c-2-7-11-6-15-13-4 7-13 6-15 13z", "hair"]],
  swept: [["M14 35c-7-35 43-35 36 0l-3-4c0-5-4-8-6-13-5 6-17 6-24 12z", "hair"]],
  bangs: [["M14 34c-5-34 41-34 36 0l-3-3-2-6q-13-2-26 0l-2 6z", "hair"]],
  waves: [["M18 21h.1M22 14h.1M31 12h.1M41 14h.1M46 21h.1M27 16h.1M37 16h.1", "hair", 12]],
  balding: [["M15 33q-4-10 4-16l-1 13zM49 33q4-10-4-16l1 13z", "hair"]],
  cap: [
    ["M15 23c-1-21 35-21 34 0z", "shirt"],
    ["M16 23q22-4 40 1", "#14263f", 4],
    ["M32 14h.1", CREAM, 5],
  ],
  salakot: [
    ["M2 25Q22 15 32 3q10 12 30 22-30-3-60 0z", "#e6d29c"],
    ["M2 25q30-3 60 0M32 3 20 23M32 3v20m0-20 12 20M21 14h22", "#a8773c", 1.2],
  ],
  hijab: [
    [
      "M11 30C11-1 53-1 53 30q0 16-4 21l6 14H9l6-14q-4-5-4-21zm6 4c0 21 30 21 30 0 0-21-30-21-30 0z",
      "shirt",
    ],
    ["M18 48q13 13 29-1M21 57q12 7 23-1", "#0003", 1.3],
  ],
  band: [["M16 23q16-6 32 0", "shirt", 4]],
  flower: [
    ["M45 14h.1M49 17h.1M47.5 22h.1M42.5 22h.1M41 17h.1", CREAM, 5.5],
    ["M45 18.5h.1", MANGO, 4],
  ],
  glasses: [["M30 33a5.5 5.5 0 1 0 0 .1M45 33a5.5 5.5 0 1 0 0 .1M30 32h4", "#6b2a3a", 1.4]],
  shades: [["M18 29.5h28c0 11-12 10-13 3h-2c-1 7-13 8-13-3z", "#14263f"]],
  moustache: [["M32 39c-3-1.5-8 0-9 4q6 0 9-2 3 2 9 2c-1-4-6-5.5-9-4z", "hair"]],
  goatee: [["M27 47q5 1.5 10 0-1 8-5 8t-5-8z", "hair"]],
  wrinkles: [["M27 22.5h10M19 35l2 .5m24-.5-2 .5M24.5 40.5q-1 2 0 4m15-4q1 2 0 4", SHADE, 1.2]],
  hoops: [["M15 38a3 3 0 1 0 .1 0M49 38a3 3 0 1 0 .1 0", "#ffe08a", 1.5]],
  pearls: [
    ["M15 39.5h.1M49 39.5h.1M24 54h.1M27.5 57h.1M32 58h.1M36.5 57h.1M40 54h.1", "#fff", 3.4],
  ],
  barong: [
    ["M7 66c0-11 10-14 19-15l6 5 6-5c9 1 19 4 19 15z", CREAM],
    ["m24 52 4 7 4-3 4 3 4-7M32 56v8M21 57v7m22-7v7", "#c9a35c", 1.2],
  ],
  jersey: [["M23 52q9 14 18 0M16 55q4 4 3 9m29-9q-4 4-3 9", CREAM, 2]],
  plaster: [["m40 40 4-2", CREAM, 3.4]],
};

/**
 * The people that a player chooses from, young to old: their parts, and any colour of hair but dark.
 * A stored face holds a place in this list, so it may only grow, together with tables/faces.py.
 */
export const LOOKS = [
  "bowl plaster",
  "pigtails parted",
  "spikes",
  "bob bangs",
  "crop cap",
  "ponytail swept band",
  "side",
  "long parted flower",
  "quiff brown",
  "long swept hoops brown",
  "curls waves",
  "hijab",
  "side glasses",
  "bob swept glasses",
  "crop shades jersey",
  "bun parted hoops",
  "crop moustache goatee",
  "long bangs pearls",
  "wrinkles balding salakot",
  "wrinkles bob parted pearls grey",
  "wrinkles side barong grey",
  "wrinkles hijab glasses",
  "wrinkles balding moustache grey",
  "wrinkles curls waves glasses white",
];

/** @type {Record<string, [look: string, skin: number, colours: number]>} The bots, weakest first. */
export const CHARACTERS = {
  bunso: ["bowl", 1, 0],
  totoy: ["spikes plaster band", 3, 3],
  nene: ["pigtails bangs flower", 2, 1],
  tita: ["curls waves hoops pearls brown", 0, 2],
  kuya: ["quiff jersey", 2, 3],
  kapitan: ["side moustache barong", 3, 1],
  lolo: ["wrinkles balding salakot moustache goatee white", 3, 2],
  lola: ["wrinkles bun parted glasses pearls white", 1, 4],
};
