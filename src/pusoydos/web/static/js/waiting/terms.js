// A table's terms: seats, length, stake, timer and bots. The host gets pickers, the others words.

import { choices, h, icon } from "../core/dom.js";
import { number, t } from "../core/i18n.js";

/** @import { State, TableInfo } from "../protocol.js" */
/** @import { Explanation } from "./topic.js" */
/** @typedef {(settings: Record<string, unknown>) => void} Configure */

const STAKES = [0, 1, 2, 5, 10, 20, 25, 50, 100];
const SECONDS = [0, 10, 15, 20, 30, 45, 60, 90, 120, 300];
const LEVELS = ["random", "easy", "medium", "hard", "master"];

/** @typedef {{label: string, value: any, values: any[], text: (value: any) => string, settings: (value: any) => Record<string, unknown>}} Term */

/**
 * A program may have set a number that the picker does not usually offer.
 * @param {number[]} usual
 * @param {number} current
 */
function including(usual, current) {
  return [...new Set([...usual, current])].sort((a, b) => a - b);
}

/**
 * @param {TableInfo} table
 * @param {number} maxWins
 * @returns {Term[]}
 */
function terms({ rules, stake, turn_seconds, bots }, maxWins) {
  return [
    {
      label: t("waiting.wins"),
      value: rules.wins_needed,
      values: Array.from({ length: maxWins }, (_, index) => index + 1),
      text: (count) => t("waiting.wins_value", { count }),
      settings: (wins_needed) => ({ options: { wins_needed } }),
    },
    {
      label: t("waiting.stake"),
      value: stake,
      values: including(STAKES, stake),
      text: (count) => (count ? t("waiting.stake_value", { count }) : t("waiting.no_stake")),
      settings: (stake) => ({ stake }),
    },
    {
      label: t("waiting.timer"),
      value: turn_seconds,
      values: including(SECONDS, turn_seconds),
      text: (seconds) => (seconds ? t("waiting.timer_value", { seconds }) : t("waiting.no_timer")),
      settings: (turn_seconds) => ({ turn_seconds }),
    },
    {
      label: t("waiting.bot_level"),
      value: bots,
      values: LEVELS,
      text: (level) => t(`level.${level}`),
      settings: (bots) => ({ bots }),
    },
  ];
}

/**
 * @param {Term} term
 * @param {number} index
 * @param {Configure} configure
 */
function picker({ label, value, values, text, settings }, index, configure) {
  const options = values.map((each) => h("option", { selected: each === value }, text(each)));
  const onchange = () => configure(settings(values[select.selectedIndex]));
  const select = h("select", { id: `term-${index}`, onchange }, options);
  return h("div", { class: "field" }, h("label", { for: select.id }, label), select);
}

/**
 * @param {State} state
 * @param {Explanation["choices"]} offered
 * @param {Configure} configure
 */
export function termPickers({ table, seats }, offered, configure) {
  const players = choices(
    t("home.players"),
    offered.players.map((count) => [count, number(count)]),
    table.rules.players,
    (players) => configure({ options: { players } }),
  );
  for (const input of players.querySelectorAll("input")) {
    input.disabled = Number(input.value) < seats.filter(Boolean).length;
  }
  const pickers = terms(table, offered.max_wins).map((term, at) => picker(term, at, configure));
  return [players, h("div", { class: "terms" }, pickers)];
}

/** @param {TableInfo} table */
export function termList(table) {
  const items = terms(table, 0).map(({ label, value, text }) =>
    h("div", null, h("dt", null, label), h("dd", null, text(value))),
  );
  return h("dl", { class: "terms" }, items);
}

/**
 * Whether the match would be for chips, and why not.
 * @param {State} state
 */
export function chipsNote({ table, seats }) {
  let text = t("waiting.chips.if_full");
  if (!table.stake) text = t("waiting.chips.no_stake");
  else if (seats.every(Boolean)) {
    text = table.for_chips
      ? t("waiting.chips.yes", { count: table.stake })
      : t("waiting.chips.bot");
  }
  return h("p", { class: "chips-note" }, icon("chip"), text);
}
