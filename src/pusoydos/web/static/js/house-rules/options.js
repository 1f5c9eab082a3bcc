// One option in the editor: its control, its words and its picture.

import { card } from "../board/cards.js";
import { choices, h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { exampleView } from "../waiting/topic.js";

/** @import { Choice, Explanation, Topic } from "../waiting/topic.js" */
/** @typedef {(options: Record<string, unknown>) => unknown} Change */

const SWAP = "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4";

/**
 * Any of the 24 orders is at most six swaps away, and swapping needs no dragging.
 * @param {string} suits
 * @param {Topic} topic
 * @param {Change} change
 */
function suitEditor(suits, topic, change) {
  /** @param {number} at */
  function swapper(at) {
    const [low, high] = suits.slice(at - 1, at + 1);
    const swapped = suits.replace(low + high, high + low);
    const label = t("waiting.swap", { low: t(`suit.${low}`), high: t(`suit.${high}`) });
    const onclick = () => change({ suits: swapped });
    const glyph = svg("svg", { class: "glyph", viewBox: "0 0 24 24" }, svg("path", { d: SWAP }));
    return h("button", { type: "button", class: "btn", "aria-label": label, onclick }, glyph);
  }
  return [
    h("h4", null, topic.title),
    topic.text.map((paragraph) => h("p", null, paragraph)),
    h(
      "div",
      { class: "suit-editor banig" },
      h(
        "div",
        { "aria-hidden": true },
        [...suits].map((suit, at) => [at > 0 && h("i", null, "‹"), card(`2${suit}`)]),
      ),
      h("div", null, [1, 2, 3].map(swapper)),
    ),
  ];
}

/**
 * Pills, and under them what any choice would change besides, or why it cannot be had.
 * @param {string} legend
 * @param {Choice[]} offered
 * @param {number} seated
 * @param {Change} change
 */
export function optionPills(legend, offered, seated, change) {
  const pills = choices(
    legend,
    offered.map(({ label }, index) => [index, label]),
    offered.findIndex(({ chosen }) => chosen),
    (index) => change(offered[index].changes),
  );
  pills.querySelectorAll("input").forEach((input, index) => {
    const { label, changes, note } = offered[index];
    input.disabled = Number(changes.players) < seated;
    if (!note) return;
    const text = input.disabled ? t("house.too_many_for", { name: label, seated }) : note;
    const id = `${input.name}-${index}`;
    input.setAttribute("aria-describedby", id);
    pills.append(h("p", { id, class: "clash" }, text));
  });
  return pills;
}

/** @param {Topic} topic */
function illustrated({ text, examples, off }) {
  // The second paragraph of a rule that is off says what its picture shows.
  return [h("p", null, text[off ? 1 : 0]), examples.map(exampleView)];
}

/**
 * @param {Explanation} explanation
 * @param {Change} change
 */
function endingEditor({ topics, options, choices: { endings } }, change) {
  const { option, unit, max } = endings.find(({ chosen }) => chosen) ?? endings[0];
  const count = h("input", {
    id: "match-length",
    type: "number",
    inputmode: "numeric",
    required: true,
    min: 1,
    max,
    value: options[option],
    onchange: () => count.reportValidity() && change({ [option]: count.valueAsNumber }),
  });
  return [
    optionPills(t("house.ending"), endings, 0, change),
    h("div", { class: "field beside" }, h("label", { for: count.id }, unit), count),
    ...topics.filter(({ id }) => id === option).flatMap(illustrated),
  ];
}

/**
 * @param {string} option
 * @param {Explanation} explanation
 * @param {number} seated
 * @param {Change} change
 * @returns {import("../types.js").Child[]}
 */
export function optionEditor(option, explanation, seated, change) {
  const topic = explanation.topics.find(({ id }) => id === option);
  if (option === "wins_needed" || !topic) return endingEditor(explanation, change);
  if (option === "suits") return suitEditor(explanation.options.suits, topic, change);
  const offered = explanation.choices.options[option];
  return [optionPills(topic.title, offered, seated, change), ...illustrated(topic)];
}
