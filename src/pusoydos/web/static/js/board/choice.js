// What a selection amounts to. No rule is known here: every answer is looked up in the lists of
// plays that the server sent.

import { t } from "../core/i18n.js";
import { cardList, cardText, playWords } from "./cards.js";
import { playsOf } from "./trick.js";

/** @import { Move, Play } from "../types.js" */

/**
 * A player's part of a position. A `State` with its `plays` is one.
 * @typedef {object} Turn
 * @property {string[]} hand
 * @property {Play[]} plays Every play in the hand; any whose cards have since gone are ignored.
 * @property {string[][]} legal Empty out of turn.
 * @property {string | null} must_include
 * @property {string[]} to_beat
 * @property {Move[][]} tricks
 */

/**
 * The same text for the same cards in any order.
 * @param {string | string[]} cards
 */
export function keyOf(cards) {
  return [...cardList(cards)].sort().join(" ");
}

/** @param {Turn} turn */
export function readTurn(turn) {
  const { hand, legal, must_include, to_beat, tricks } = turn;
  const held = turn.plays.filter(([cards]) => cardList(cards).every((c) => hand.includes(c)));
  const byKey = new Map(held.map((play) => [keyOf(play[0]), play]));
  const allowed = new Set(legal.map(keyOf));
  const mine = legal.length > 0;
  const mustPass = allowed.size === 1 && allowed.has("");

  /** What the turn asks for. */
  function task() {
    const target = to_beat.length ? playsOf(tricks.at(-1)).at(-1) : undefined;
    if (mustPass) return t("turn.only_pass");
    if (target) return t(`beat.${target[2]}`, playWords(target[3]));
    return must_include ? t("turn.open", { card: cardText(must_include) }) : t("turn.lead");
  }

  /**
   * Why these cards cannot be played on this turn; empty if they can.
   * @param {string[]} cards
   */
  function objection(cards) {
    if (cards.length && allowed.has(keyOf(cards))) return "";
    if (!cards.length || mustPass) return task();
    const size = to_beat.length || cards.length;
    if (size !== cards.length || !byKey.has(keyOf(cards))) {
      if (size === 1) return t("pick.one");
      if (size <= 3) return t("pick.same_rank", { size });
      return cards.length === 5 ? t("pick.no_hand") : t("pick.five");
    }
    return must_include ? t("pick.include", { card: cardText(must_include) }) : t("pick.too_low");
  }

  return {
    mine,
    mustPass,
    mayPass: allowed.has(""),
    hasControl: mine && !to_beat.length && !must_include,
    /** The legal plays; out of turn, the combinations that the hand holds. */
    offered: held.filter(([cards]) => (mine ? allowed.has(keyOf(cards)) : cards.includes(" "))),
    /** @param {string[]} cards */
    playOf: (cards) => byKey.get(keyOf(cards)),
    task,
    objection,
  };
}
