// A finished deal, move by move. Nothing here judges a move: it only takes played cards away.

import { cardList, rankOf, suitOf } from "../board/cards.js";
import { isExchanging } from "../board/exchange.js";

/** @import { DebtInfo, ExchangeInfo, MatchInfo, Move } from "../protocol.js" */

/**
 * @typedef {object} FinishedDeal
 * @property {MatchInfo} match
 * @property {number} number
 * @property {(string[] | string)[]} dealt
 * @property {Move[][]} tricks
 * @property {ExchangeInfo | null} exchange
 * @property {(DebtInfo | null)[] | null} debts
 * @property {number[]} scores
 * @property {number[]} places
 * @property {number[] | null} paid The chips that it moved, or null for a tally.
 * @property {("player" | "timer" | "bot")[]} authors Who made each move.
 */

/**
 * @typedef {object} Moment
 * @property {string[][]} hands By seat, low to high.
 * @property {string} suits Low to high, for putting an exchanged card in its place.
 * @property {ExchangeInfo | null} [exchange]
 * @property {Move[][]} tricks The deal so far.
 * @property {string[]} to_beat Empty on a lead.
 * @property {Move | null} last The move that led here.
 * @property {"timer" | "bot"} [stoodIn] What made that move, if not the seat's holder.
 * @property {Move | null} next The move that was made from here; null at the end.
 */

const RANKS = "3 4 5 6 7 8 9 10 J Q K A 2".split(" ");

/**
 * The hands once a card has gone from whoever holds it to this seat.
 * @param {Pick<Moment, "hands" | "suits">} moment
 * @param {string} card
 * @param {number} to
 */
function handOver({ hands, suits }, card, to) {
  /** @param {string} code */
  const place = (code) => RANKS.indexOf(rankOf(code)) * suits.length + suits.indexOf(suitOf(code));
  return hands.map((hand, seat) => {
    const rest = hand.filter((code) => code !== card);
    return seat === to ? [...rest, card].sort((a, b) => place(a) - place(b)) : rest;
  });
}

/**
 * The moment that a move leads to, before it is known what follows.
 * @param {Moment} moment
 * @param {Move} move
 * @returns {Moment}
 */
export function after(moment, move) {
  const { hands, suits, tricks, to_beat, exchange } = moment;
  const played = cardList(move[1] ?? "");
  if (exchange && isExchanging(moment)) {
    const traded = handOver(moment, played[0], exchange.loser);
    const done = { ...exchange, returned: played[0] };
    return { suits, tricks, to_beat, hands: traded, exchange: done, last: move, next: null };
  }
  const trick = to_beat.length ? tricks[tricks.length - 1] : null;
  return {
    suits,
    exchange,
    hands: hands.map((hand) => hand.filter((code) => !played.includes(code))),
    tricks: trick ? [...tricks.slice(0, -1), [...trick, move]] : [...tricks, [move]],
    to_beat: played.length ? played : to_beat,
    last: move,
    next: null,
  };
}

/**
 * The deal after 0 moves, after 1, and so on to the end. Giving a card back is a move.
 * @param {FinishedDeal} deal
 */
export function moments({ match, dealt, exchange, tricks, authors }) {
  const start = { hands: dealt.map(cardList), suits: match.rules.suits };
  /** @type {Moment[]} */
  const found = [{ ...start, tricks: [], to_beat: [], last: null, next: null }];

  /** @param {Move} move */
  function make(move) {
    const now = found[found.length - 1];
    now.next = move;
    const author = authors[found.length - 1];
    const { bot } = match.seats[move[0]];
    const own = author === "player" || (bot && bot !== "program");
    found.push({ ...after(now, move), stoodIn: own ? undefined : author });
  }

  if (exchange?.returned) {
    const { winner, given, returned } = exchange;
    found[0].hands = handOver(start, given, winner);
    found[0].exchange = { ...exchange, returned: null };
    make([winner, returned, "single", returned]);
  }
  for (const trick of tricks) {
    found[found.length - 1].to_beat = [];
    trick.forEach(make);
  }
  return found;
}
