// The other players: how many cards each holds, who made the play to beat, and who has passed.

import { choices, h, toggle } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @import { Explanation } from "../waiting/topic.js" */
/** @import { Described, Draft } from "./position.js" */

/** @param {number} seat */
export function playerName(seat) {
  return seat ? t("analysis.player", { number: seat + 1 }) : t("seat.you");
}

/** @param {Explanation["options"]} options */
export function mostCards({ hand_size, spare_card }) {
  return hand_size + Number(spare_card === "lowest");
}

/**
 * A stepper whose number is also a list, so that any count is two taps away.
 * @param {number} seat
 * @param {number} count
 * @param {[least: number, most: number]} range
 * @param {(count: number) => void} set
 */
function stepper(seat, count, [least, most], set) {
  const name = playerName(seat);
  const offered = Array.from({ length: Math.max(most, count) + 1 }, (_, each) => each);
  const select = h(
    "select",
    { id: `count-${seat}`, onchange: () => set(Number(select.value)) },
    offered
      .filter((each) => each >= least || each === count)
      .map((each) => h("option", { selected: each === count }, each)),
  );
  /**
   * @param {string} sign
   * @param {string} label
   * @param {boolean} allowed
   * @param {number} next
   */
  function step(sign, label, allowed, next) {
    const props = { type: "button", class: "btn", "aria-label": label, "aria-disabled": !allowed };
    return h("button", { ...props, onclick: () => allowed && set(next) }, sign);
  }
  const next = seat === 1 && h("small", null, t("analysis.plays_next"));
  return h(
    "div",
    { class: "count-stepper" },
    h("label", { for: select.id }, name, " ", next),
    step("−", t("analysis.fewer", { name }), count > least, count - 1),
    select,
    step("+", t("analysis.more", { name }), count < most, count + 1),
  );
}

/**
 * @param {Described} position
 * @param {Explanation} rules
 * @param {(edit: (draft: Draft) => unknown) => void} change
 * @param {(options: Record<string, unknown>) => unknown} changeRules
 */
export function rivalControls({ counts, to_beat_by: by, passed }, rules, change, changeRules) {
  const { options } = rules;
  const seats = [...counts.keys()].slice(1);
  const tables = rules.choices.options.players;
  /** @param {number} seat */
  function count(seat) {
    return stepper(seat, counts[seat], [options.play_on ? 0 : 1, mostCards(options)], (held) =>
      change((draft) => {
        draft.counts[seat] = held;
      }),
    );
  }
  /** @param {number} seat */
  function pass(seat) {
    const others = passed.filter((other) => other !== seat);
    return toggle(t("analysis.passed", { name: playerName(seat) }), passed.includes(seat), (on) =>
      change((draft) => Object.assign(draft, { passed: on ? [...others, seat] : others })),
    );
  }
  const mayHavePassed = seats.filter(
    (seat) => options.pass_locks && counts[seat] && seat < (by ?? 0),
  );
  return [
    h("h2", null, t("analysis.counts")),
    ...seats.map(count),
    by !== null &&
      seats.length > 1 &&
      choices(
        t("analysis.played_by"),
        seats.map((seat) => [seat, playerName(seat)]),
        by,
        (seat) => change((draft) => Object.assign(draft, { by: seat })),
      ),
    ...mayHavePassed.map(pass),
    choices(
      t("home.players"),
      tables.map(({ changes }, index) => [index, changes.players ?? options.players]),
      tables.findIndex(({ chosen }) => chosen),
      (index) => changeRules(tables[index].changes),
    ),
  ];
}
