// A table's terms: seats, length, stake, timer and bots. The host gets pickers, the others words.

import { seatName } from "../board/cards.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { optionPills } from "../house-rules/options.js";

/** @import { State, TableInfo } from "../protocol.js" */
/** @import { Explanation } from "./topic.js" */
/** @typedef {Pick<TableInfo, "rules" | "stake" | "turn_seconds" | "bots">} Terms */
/** @typedef {(settings: Record<string, unknown>) => void} Configure */

const STAKES = [0, 1, 2, 5, 10, 20, 25, 50, 100];
const SECONDS = [0, 10, 15, 20, 30, 45, 60, 90, 120, 300];
/** @type {Record<string, number[]>} The editor takes any other number. */
const LENGTHS = {
  match_deals: [3, 5, 10, 15, 20, 30, 40],
  match_loss: [10, 25, 50, 100, 200, 500],
};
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
 * A length is written as its ending's option and a number, such as "match_deals 10".
 * @param {TableInfo["rules"]} rules
 * @param {Explanation["choices"]["endings"]} endings
 * @returns {Term}
 */
function length(rules, endings) {
  const current = endings.find(({ chosen }) => chosen)?.option ?? "wins_needed";
  const values = endings.flatMap(({ option, max }) => {
    const usual = LENGTHS[option] ?? Array.from({ length: max }, (_, index) => index + 1);
    const counts = option === current ? including(usual, Number(rules[option])) : usual;
    return counts.map((count) => `${option} ${count}`);
  });
  return {
    label: t("waiting.wins"),
    value: `${current} ${rules[current]}`,
    values,
    text(value) {
      const [option, count] = value.split(" ");
      return t(`waiting.length.${option}`, { count: Number(count) });
    },
    settings(value) {
      const [option, count] = value.split(" ");
      const others = endings.find((ending) => ending.option === option)?.changes;
      return { options: { ...others, [option]: Number(count) } };
    },
  };
}

/**
 * @param {Terms} table
 * @param {Explanation["choices"]} offered
 * @returns {Term[]}
 */
function terms({ rules, stake, turn_seconds, bots }, { endings }) {
  return [
    length(rules, endings),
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
 * @param {Terms} table
 * @param {number} seated
 * @param {Explanation["choices"]} offered
 * @param {Configure} configure
 */
export function termPickers(table, seated, offered, configure) {
  const players = optionPills(t("home.players"), offered.options.players, seated, (options) =>
    configure({ options }),
  );
  const pickers = terms(table, offered).map((term, at) => picker(term, at, configure));
  return [players, h("div", { class: "terms" }, pickers)];
}

/**
 * @param {Terms} table
 * @param {Explanation["choices"]} offered
 */
export function termList(table, offered) {
  const items = terms(table, offered).map(({ label, value, text }) =>
    h("div", null, h("dt", null, label), h("dd", null, text(value))),
  );
  return h("dl", { class: "terms" }, items);
}

/**
 * It stays on show, for a host who was away when the change was announced.
 * @param {State} state
 */
export function standInNote({ table: { changed_by = null }, seats, seat }) {
  if (changed_by === null || changed_by === seat) return null;
  const text = t("waiting.stand_in_changed", { name: seatName(seats[changed_by]) });
  return h("p", { class: "chips-note" }, icon("edit"), text);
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
