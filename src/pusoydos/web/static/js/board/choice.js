// What a selection amounts to. No rule is known here: every answer is looked up in what the server
// sent, and only put into words.

import { t } from "../core/i18n.js";
import { cardList, cardText, playWords } from "./cards.js";
import { isExchanging } from "./exchange.js";
import { playsOf } from "./trick.js";

/** @import { Choice, Move, Play } from "../protocol.js" */

/**
 * @typedef {object} Holding
 * @property {string[]} hand
 * @property {Play[]} plays Every play in the hand; any whose cards have since gone are ignored.
 * @property {string[]} to_beat
 * @property {Move[][]} tricks
 * @property {import("../types.js").Position["exchange"]} [exchange]
 */

/** @typedef {Holding & Choice} Turn A player's part of a position. A `State` with its `plays` is one. */

/**
 * The same text for the same cards in any order.
 * @param {string | string[]} cards
 */
export function keyOf(cards) {
  return [...cardList(cards)].sort().join(" ");
}

/** @param {Turn} turn */
export function readTurn(turn) {
  const { hand, legal, must_include, to_beat, tricks, sizes = [], refusals = {} } = turn;
  const allowed = new Set(legal.map(keyOf));
  /** @type {(play: Play) => Play} Any legal answer larger than the play to beat is a bomb. */
  const named = ([cards, name, top]) => {
    const larger = to_beat.length > 0 && cardList(cards).length > to_beat.length;
    return [cards, larger && allowed.has(keyOf(cards)) ? "bomb" : name, top];
  };
  const held = turn.plays
    .filter(([cards]) => cardList(cards).every((c) => hand.includes(c)))
    .map(named);
  const byKey = new Map(held.map((play) => [keyOf(play[0]), play]));
  const refused = new Map(
    Object.entries(refusals).flatMap(([code, plays]) => plays.map((cards) => [keyOf(cards), code])),
  );
  const mine = legal.length > 0;
  const giving = mine && isExchanging(turn);
  const required = must_include ?? turn.must_play;
  const card = required ? cardText(required) : "";
  const mustPass = allowed.size === 1 && allowed.has("");

  /** What the turn asks for. */
  function task() {
    const target = to_beat.length ? playsOf(tricks.at(-1)).at(-1) : undefined;
    if (mustPass) return t("turn.only_pass");
    if (giving) return t("turn.give_back");
    if (turn.must_play) return t(target ? "turn.must_play" : "refused.must_play_highest", { card });
    if (target) return t(`beat.${target[2]}`, playWords(target[3]));
    return must_include ? t("turn.open", { card }) : t("turn.lead");
  }

  /**
   * Why these cards cannot be played on this turn; empty if they can.
   * @param {string[]} cards
   */
  function objection(cards) {
    if (cards.length && allowed.has(keyOf(cards))) return "";
    if (!cards.length || mustPass || giving) return task();
    const code = refused.get(keyOf(cards));
    if (code) return t(`refused.${code}`, { card });
    if (sizes.includes(cards.length)) return t(`no_play.${cards.length}`);
    const nearest = sizes.find((size) => size > cards.length) ?? sizes.at(-1);
    return nearest ? t(`pick.${nearest}`) : task();
  }

  return {
    mine,
    giving,
    mustPass,
    mayPass: allowed.has(""),
    hasControl: mine && !to_beat.length && !required && !giving,
    /** The legal plays; out of turn, the combinations that the hand holds. */
    offered: held.filter(([cards]) => (mine ? allowed.has(keyOf(cards)) : cards.includes(" "))),
    /** @param {string[]} cards */
    playOf: (cards) => byKey.get(keyOf(cards)),
    task,
    objection,
  };
}
