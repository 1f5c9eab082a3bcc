// A finished deal, move by move. Nothing here judges a move: it only takes played cards away.

import { cardList } from "../board/cards.js";

/** @import { MatchInfo, Move } from "../protocol.js" */

/**
 * @typedef {object} FinishedDeal
 * @property {MatchInfo} match
 * @property {number} number
 * @property {(string[] | string)[]} dealt
 * @property {Move[][]} tricks
 * @property {number[]} scores
 * @property {number[]} places
 * @property {number[] | null} paid The chips that it moved, or null for a tally.
 * @property {("player" | "timer" | "bot")[]} authors Who made each move.
 */

/**
 * @typedef {object} Moment
 * @property {string[][]} hands By seat, low to high.
 * @property {Move[][]} tricks The deal so far.
 * @property {string[]} to_beat Empty on a lead.
 * @property {Move | null} last The move that led here.
 * @property {"timer" | "bot"} [stoodIn] What made that move, if not the seat's holder.
 * @property {Move | null} next The move that was made from here; null at the end.
 */

/**
 * The moment that a move leads to, before it is known what follows.
 * @param {Moment} moment
 * @param {Move} move
 * @returns {Moment}
 */
export function after({ hands, tricks, to_beat }, move) {
  const played = cardList(move[1] ?? "");
  const trick = to_beat.length ? tricks[tricks.length - 1] : null;
  return {
    hands: hands.map((hand) => hand.filter((code) => !played.includes(code))),
    tricks: trick ? [...tricks.slice(0, -1), [...trick, move]] : [...tricks, [move]],
    to_beat: played.length ? played : to_beat,
    last: move,
    next: null,
  };
}

/**
 * The deal after 0 moves, after 1, and so on to the end.
 * @param {FinishedDeal} deal
 */
export function moments({ match, dealt, tricks, authors }) {
  /** @type {Moment[]} */
  const found = [{ hands: dealt.map(cardList), tricks: [], to_beat: [], last: null, next: null }];
  for (const trick of tricks) {
    found[found.length - 1].to_beat = [];
    for (const move of trick) {
      const now = found[found.length - 1];
      now.next = move;
      const author = authors[found.length - 1];
      const { bot } = match.seats[move[0]];
      const own = author === "player" || (bot && bot !== "program");
      found.push({ ...after(now, move), stoodIn: own ? undefined : author });
    }
  }
  return found;
}
