// Looks a rule set up in the rulebook that scripts/browser_rulebook.py wrote. It knows no rule.

import { ApiError } from "../core/api.js";
import { t } from "../core/i18n.js";

/** @import { Explanation } from "../waiting/topic.js" */
/** @typedef {Record<string, any>} Options */
/** @typedef {{is: unknown} | {by: string, branches: Tree[]}} Tree */

/**
 * @typedef {object} Rulebook
 * @property {Record<string, Options>} presets
 * @property {Options} defaults
 * @property {string[]} not_differences
 * @property {Record<string, unknown[]>} values
 * @property {Record<string, {stand_in: number, max: number}>} counts Listed only as 0 and a stand-in.
 * @property {Record<string, string>} symbols By suit.
 * @property {Options[]} clashes
 * @property {[path: string[], tree: Tree][]} parts
 */

const SENTENCE = /⟦([^⟦⟧]*)⟧/g;
// A word joiner after each of these keeps 10-J-Q-K-A on one line.
const INSIDE_A_RUN = /([\dJQKA]-)(?=[\dJQKA])/g;

/** @param {string} message */
function badSettings(message) {
  return new ApiError(400, { code: "bad_settings", message });
}

/**
 * Every option's value. Those asked for may be text, as in an address.
 * @param {Rulebook} book
 * @param {Options} asked
 */
function optionsOf({ presets, defaults, values, counts }, asked) {
  const spelt = (/** @type {unknown} */ value) => String(value).trim().toLowerCase();
  const preset = new Map(Object.entries(presets)).get(spelt(asked.preset));
  if (!preset && asked.preset !== undefined) throw badSettings(`no preset ${asked.preset}`);
  const options = { ...(preset ?? defaults) };
  for (const option of Object.keys(options).filter((option) => option in asked)) {
    const allowed = counts[option] ? [...Array(counts[option].max + 1).keys()] : values[option];
    options[option] = allowed.find((value) => spelt(value) === spelt(asked[option]));
    if (options[option] === undefined) throw badSettings(`${option} cannot be ${asked[option]}`);
  }
  return options;
}

/**
 * The book is written for the default order of suits, and for the counts' stand-ins.
 * @param {Rulebook} book
 * @param {Options} options
 * @param {string} text
 */
function withOwnValues({ defaults, symbols, counts }, options, text) {
  /** @type {Record<string, string | number>} */
  const own = {};
  [...defaults.suits].forEach((suit, place) => {
    own[suit] = options.suits[place];
    own[symbols[suit]] = symbols[options.suits[place]];
  });
  for (const [option, { stand_in }] of Object.entries(counts)) own[stand_in] = options[option];
  return text.replace(/\b(10|[2-9JQKA])([CDHS])\b|[♣♦♥♠]|\d+/g, (found, rank, suit) =>
    rank ? rank + own[suit] : (own[found] ?? found),
  );
}

/**
 * Puts each ⟦key¦gap=value⟧ into the player's language, the innermost first.
 * @param {string} text
 * @returns {string}
 */
function worded(text) {
  const next = text.replace(SENTENCE, (_, /** @type {string} */ inside) => {
    const [key, ...gaps] = inside.split("¦");
    const values = gaps.map((gap) => gap.split(/=(.*)/));
    return t(key, Object.fromEntries(values.map(([gap, v]) => [gap, /^\d+$/.test(v) ? +v : v])));
  });
  return next === text ? text.replace(INSIDE_A_RUN, "$1\u2060") : worded(next);
}

/**
 * @param {Rulebook} book
 * @param {Options} options
 */
function partsFor(book, options) {
  const listed = { ...options };
  for (const [option, { stand_in }] of Object.entries(book.counts)) listed[option] &&= stand_in;
  const clash = book.clashes.find((both) => Object.keys(both).every((o) => listed[o] === both[o]));
  if (clash) throw badSettings(`${Object.keys(clash).join(" and ")} clash`);
  /** @type {Options} */
  const parts = {};
  for (let [path, tree] of book.parts) {
    while ("by" in tree) tree = tree.branches[book.values[tree.by].indexOf(listed[tree.by])];
    if (tree.is === null) continue;
    let parent = parts;
    for (const step of path.slice(0, -1)) parent = parent[step] ??= {};
    parent[path[path.length - 1]] = tree.is;
  }
  const text = withOwnValues(book, options, JSON.stringify(parts));
  return JSON.parse(text, (_, value) => (typeof value === "string" ? worded(value) : value));
}

/**
 * What `/rules.json` gives. Throws `bad_settings` where it would.
 * @param {Rulebook} book
 * @param {Options} asked Options, and any `preset` that they go on top of.
 * @returns {Explanation}
 */
export function lookUp(book, asked) {
  const options = optionsOf(book, asked);
  const { topics, choices } = partsFor(book, options);
  const [{ nearest, changed, differences }] = Object.entries(book.presets)
    .map(([nearest, preset]) => {
      const changed = Object.keys(options).filter((option) => options[option] !== preset[option]);
      const differences = changed.filter((option) => !book.not_differences.includes(option));
      return { nearest, changed, differences };
    })
    .sort((a, b) => a.differences.length - b.differences.length);
  return {
    name: differences.length ? t("rules.house") : t(`preset.${nearest}`),
    options: /** @type {Explanation["options"]} */ (options),
    nearest,
    differences,
    changes: Object.fromEntries(changed.map((option) => [option, options[option]])),
    topics: Object.entries(topics)
      .map(([id, topic]) => ({ id, ...topic }))
      .sort((a, b) => a.off - b.off),
    choices,
  };
}
