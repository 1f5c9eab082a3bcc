// The host's editor for the rules: a preset, then each option with its words and picture.

import { card, suitOrder } from "../board/cards.js";
import { button, choices, h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { redrawer } from "./redraw.js";
import { exampleView } from "./topic.js";

/** @import { TableInfo } from "../protocol.js" */
/** @import { Configure } from "./terms.js" */
/** @import { Choice, Explanation, Topic } from "./topic.js" */

const SWAP = "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4";

/**
 * Any of the 24 orders is at most six swaps away, and swapping needs no dragging.
 * @param {string} suits
 * @param {Topic} topic
 * @param {Configure} configure
 */
function suitEditor(suits, topic, configure) {
  /** @param {number} at */
  function swapper(at) {
    const [low, high] = suits.slice(at - 1, at + 1);
    const swapped = suits.replace(low + high, high + low);
    const label = t("waiting.swap", { low: t(`suit.${low}`), high: t(`suit.${high}`) });
    const onclick = () => configure({ options: { suits: swapped } });
    const glyph = svg("svg", { class: "glyph", viewBox: "0 0 24 24" }, svg("path", { d: SWAP }));
    return h("button", { type: "button", class: "btn", "aria-label": label, onclick }, glyph);
  }
  return h(
    "section",
    { class: "topic" },
    h("h3", null, topic.title),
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
  );
}

/**
 * @param {Topic} topic
 * @param {Choice[]} offered
 * @param {Configure} configure
 */
function optionEditor(topic, offered, configure) {
  const pills = choices(
    topic.title,
    offered.map(({ label }, index) => [index, label]),
    offered.findIndex(({ chosen }) => chosen),
    (index) => configure({ options: offered[index].changes }),
  );
  return h(
    "section",
    { class: "topic" },
    pills,
    h("p", null, topic.text[0]),
    topic.examples.map(exampleView),
  );
}

/**
 * @param {TableInfo} table
 * @param {Explanation} explanation
 * @param {Configure} configure
 */
function editor({ preset, rules }, { topics, choices: offered }, configure) {
  const { players, wins_needed } = rules;
  const presets = choices(
    t("waiting.presets"),
    offered.presets.map(({ id, name, about, suits }) => [
      id,
      h("span", { class: "preset-name" }, name, suitOrder(suits)),
      about,
    ]),
    preset,
    (preset) => configure({ preset, options: { players, wins_needed } }),
  );
  presets.classList.add("tall");
  const options = topics.map((topic) =>
    topic.id === "suits"
      ? suitEditor(rules.suits, topic, configure)
      : topic.id in offered.options && optionEditor(topic, offered.options[topic.id], configure),
  );
  return [presets, h("p", { class: "divider" }, t("waiting.own_rules")), options];
}

/**
 * Opens the editor, and gives the way to show it the table after each change.
 * @param {Configure} configure
 */
export function openHouseRules(configure) {
  const body = h("div", { class: "rules-sheet" });
  const redraw = redrawer(body);
  const done = button(t("common.done"), () => sheet.close(), "primary");
  const sheet = openSheet(t("waiting.change_rules"), body, done);
  return {
    close: () => sheet.close(),
    /**
     * @param {TableInfo} table
     * @param {Explanation} explanation
     */
    update: (table, explanation) =>
      redraw(table.rules, () => editor(table, explanation, configure)),
  };
}
