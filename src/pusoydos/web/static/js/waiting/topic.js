// A rule set in words and pictures, and drawing one of its topics. The browser holds no rules.

import { cardList, cardRow } from "../board/cards.js";
import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { boot, language, loadMessages } from "../core/i18n.js";
import { lookUp } from "../house-rules/rulebook.js";

/** @import { Rules } from "../protocol.js" */

/**
 * @typedef {{cards: string, label: string, note: string, backs: number}} Row
 * @typedef {{kind: string, caption: string, rows: Row[]}} Example
 * @typedef {{id: string, title: string, text: string[], examples: Example[], off: boolean}} Topic
 * @typedef {{label: string, chosen: boolean, changes: Partial<Rules>, note?: string}} Choice
 * @typedef {Choice & {option: "wins_needed" | "match_deals" | "match_loss", unit: string, max: number}} Ending
 */

/**
 * @typedef {object} Explanation
 * @property {string} name
 * @property {Required<Rules> & Record<string, unknown>} options
 * @property {string} nearest The preset that these rules are most like.
 * @property {Partial<Rules>} changes What turns that preset into these rules.
 * @property {string[]} differences Those options, but for the players and the wins needed.
 * @property {Topic[]} topics
 * @property {object} choices
 * @property {{id: string, name: string, about: string, suits: string, changes: Partial<Rules>}[]} choices.presets
 * @property {Ending[]} choices.endings
 * @property {{title: string, options: string[], rare: boolean}[]} choices.groups
 * @property {string[]} choices.idle
 * @property {Record<string, Choice[]>} choices.options
 */

/** @type {Promise<import("../house-rules/rulebook.js").Rulebook> | undefined} */
let book;

/** @param {object} rules Options, and any `preset` that they go on top of. */
export function rulesQuery(rules) {
  const options = Object.entries(rules).map(([option, value]) => [option, String(value)]);
  return String(new URLSearchParams([...options, ["lang", language()]]));
}

/** @param {object} rules As for `rulesQuery`. */
export async function explain(rules) {
  book ??= fetch(`${boot.assets}/device/rulebook.json`).then((response) => response.json());
  const [loaded] = await Promise.all([book, loadMessages("rules")]).catch(() => {
    book = undefined;
    throw new ApiError(0, { code: "offline" });
  });
  return lookUp(loaded, rules);
}

/**
 * Whether a topic is about a rule in play that differs from table to table.
 * @param {Topic} topic
 * @param {Rules} rules
 */
export function isOption(topic, rules) {
  return topic.id in rules && !topic.off;
}

/** @param {Row} row */
function rowView({ label, cards, backs, note }) {
  const back = () => h("span", { class: "card back" });
  return h(
    "li",
    null,
    label && h("b", null, label),
    cards && cardRow(cards),
    backs > 0 && h("span", { class: "backs" }, Array.from({ length: backs }, back)),
    note && h("em", null, note),
  );
}

/** @param {Example} example */
export function exampleView({ kind, caption, rows }) {
  return h(
    "figure",
    { class: "example banig", "data-kind": kind, "data-size": cardList(rows[0].cards).length },
    h("figcaption", null, caption),
    h("ol", null, rows.map(rowView)),
  );
}

/** @param {Topic} topic */
export function topicView({ title, text, examples }) {
  return h(
    "section",
    { class: "topic" },
    h("h3", null, title),
    text.map((paragraph) => h("p", null, paragraph)),
    examples.map(exampleView),
  );
}
