// The rule sets that a guest has named and kept. They travel with the guest's other preferences.

import { store, stored } from "../core/settings.js";

/**
 * Rules as a new table takes them: a preset, and the options that differ from it.
 * @typedef {{preset: string, options: Record<string, any>}} RuleSet
 * @typedef {RuleSet & {name: string}} KeptSet
 */

export const LONGEST_NAME = 30;
const MOST_SETS = 12;
// Half of what the server keeps of a guest's preferences.
const MOST_BYTES = 4000;

/** @returns {KeptSet[]} */
export function keptSets() {
  const sets = stored("rule-sets", /** @type {KeptSet[]} */ ([]));
  if (!Array.isArray(sets)) return [];
  return sets.filter((set) => typeof set?.name === "string" && set.preset && set.options);
}

/**
 * @param {RuleSet} a
 * @param {RuleSet} b
 */
export function sameRules(a, b) {
  const options = Object.keys({ ...a.options, ...b.options });
  return a.preset === b.preset && options.every((key) => a.options[key] === b.options[key]);
}

/** @param {string} text */
export function tidyName(text) {
  return [...text.normalize().trim().replace(/\s+/g, " ")].slice(0, LONGEST_NAME).join("");
}

/** @param {string} name */
export function keptAs(name) {
  return keptSets().find((set) => set.name.toLowerCase() === name.toLowerCase());
}

/**
 * Keeps a set, in place of any with its name or its rules. Gives false if there is no room.
 * @param {KeptSet} set
 */
export function keep(set) {
  const namesake = keptAs(set.name)?.name;
  const others = keptSets().filter((other) => other.name !== namesake && !sameRules(other, set));
  const sets = [...others, set];
  const fits = sets.length <= MOST_SETS && new Blob([JSON.stringify(sets)]).size < MOST_BYTES;
  if (fits) store("rule-sets", sets);
  return fits;
}

/** @param {string} name */
export function forget(name) {
  const others = keptSets().filter((set) => set.name !== name);
  store("rule-sets", others);
}

/**
 * @param {import("../waiting/topic.js").Explanation} explanation
 * @returns {RuleSet}
 */
export function ruleSetOf({ nearest, changes, options: { players } }) {
  return { preset: nearest, options: { ...changes, players } };
}
