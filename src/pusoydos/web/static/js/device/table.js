// A practice table on the device. It takes a socket's messages and gives a server's states, and
// asks the kernel whatever is a rule. The player is seat 0.

import { Deal } from "./deal.js";
import { FACES, RUNGS, rivalsOf, seatInfo, tableInfo } from "./frame.js";
import { Refused, rulesOf } from "./rules.js";

/** @import { ClientMessage, State } from "../protocol.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Player } from "./frame.js" */
/** @import { Kept, Settings } from "./kept.js" */

export const BETWEEN_DEALS_SECONDS = 15;
const ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";
const ID_LENGTH = 16;

/**
 * A match whose first deal is still to come.
 * @param {Engine} engine
 * @param {Settings} settings
 * @returns {Kept}
 */
export function newMatch(engine, { preset = "spades-high", options = {}, bots = "medium" }) {
  const { players } = rulesOf(engine, preset, options).options;
  const rivals = rivalsOf(bots, players);
  if (!rivals) throw new Refused("bad_settings", `no level ${bots}`);
  const bytes = crypto.getRandomValues(new Uint8Array(ID_LENGTH));
  const id = Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join("");
  const names = [null, ...rivals];
  const began = Math.floor(Date.now() / 1000);
  const progress = { deals: [], step: 0, finished: 0, over: false };
  return { format: 1, id, preset, options, bots, began, names, ...progress };
}

/** Its structs are never freed, so make one and open match after match at it. */
export class Table {
  #engine;
  #match;
  #code = "";
  /** @type {Player} */
  #player = { name: "" };
  #rules;
  #kept;
  /** @type {number[]} Who made each move of this deal. */
  #movers = [];
  /** Whether the hand has plays that the screen has not been sent. */
  #hasNewPlays = true;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#match = engine.make("Match");
    this.#kept = newMatch(engine, {});
    this.#rules = rulesOf(engine, this.#kept.preset);
    this.deal = new Deal(engine);
  }

  /**
   * Replays a match through the rules, and throws if they do not allow it.
   * @param {string} code
   * @param {Kept} kept
   * @param {Player} player
   */
  open(code, kept, player) {
    [this.#code, this.#player] = [code, player];
    this.#rules = rulesOf(this.#engine, kept.preset, kept.options);
    if (!rivalsOf(kept.bots, this.#rules.options.players)) throw new Refused("bad_settings");
    this.#kept = { ...kept, deals: [] };
    for (const option in this.#match.ending)
      this.#match.ending[option] = this.#rules.options[option];
    this.#engine.call.start_match(this.#match);
    for (const { hands, moves } of kept.deals) {
      if (this.#kept.deals.length && this.phase !== "deal_over") throw new Refused("not_allowed");
      this.#begin(hands, moves);
    }
    if (!kept.deals.length) this.nextDeal();
    this.#kept.step = kept.step;
  }

  /** @returns {Kept} */
  get kept() {
    return { ...this.#kept, finished: this.#match.deals, over: this.phase === "match_over" };
  }

  get step() {
    return this.#kept.step;
  }

  get phase() {
    if (this.deal.turn !== null) return "playing";
    return this.#seat("winner") === null ? "deal_over" : "match_over";
  }

  /** @param {string} field One of the match's that may be nobody. */
  #seat(field) {
    return this.#match[field] === this.#engine.constants.NOBODY ? null : this.#match[field];
  }

  /**
   * @param {string[][]} hands
   * @param {string[][]} moves
   */
  #begin(hands, moves) {
    const loser = this.#seat("loser");
    const tribute = loser === null ? null : [loser, this.#match.last_winner];
    if (!this.deal.begin(this.#rules, { hands, leader: this.#seat("leader"), tribute })) {
      throw new Refused("bad_request", "no shuffle gives these hands");
    }
    this.#kept.deals.push({ hands, moves: [] });
    this.#movers = [];
    this.#hasNewPlays = true;
    for (const move of moves) this.#make(move);
  }

  /** @param {string[]} cards */
  #make(cards) {
    const { turn, giving } = this.deal.struct.state;
    const refusal = this.deal.play(cards);
    if (refusal) throw new Refused(refusal);
    this.#kept.deals.at(-1)?.moves.push(cards);
    this.#movers.push(turn);
    if (giving) this.#hasNewPlays = true;
    if (this.deal.turn === null) this.#engine.call.count_deal(this.#match, this.deal.struct);
  }

  nextDeal() {
    this.#begin(this.deal.shuffled(this.#rules), []);
  }

  /** @param {string[]} cards The move of whoever is on turn. */
  play(cards) {
    this.#make(cards);
    this.#kept.step++;
  }

  /** @param {string} level It is about to move for the bots that the player chose. */
  noteStandIn(level) {
    this.#kept.standIn = level;
  }

  #takeBack() {
    if (RUNGS.includes(this.#kept.bots)) throw new Refused("not_allowed", "not on the ladder");
    if (this.phase !== "playing") throw new Refused("deal_over");
    const last = this.#movers.lastIndexOf(0);
    if (last < 0) throw new Refused("not_allowed", "you have made no move in this deal");
    const [{ hands, moves }] = this.#kept.deals.splice(-1);
    this.#begin(hands, moves.slice(0, last));
    this.#kept.step++;
  }

  #rematch() {
    const fresh = newMatch(this.#engine, this.#kept);
    this.open(this.#code, { ...fresh, step: this.step }, this.#player);
  }

  /**
   * Carries out the player's message, or throws `Refused`.
   * @param {ClientMessage} message
   * @returns {boolean} Whether anything changed.
   */
  answer(message) {
    const { phase } = this;
    if ("step" in message && message.step !== this.step) throw new Refused("stale_step");
    if (message.type === "move") {
      if (phase === "playing" && this.deal.turn !== 0) throw new Refused("not_your_turn");
      this.play(message.cards ?? []);
    } else if (message.type === "take_back") this.#takeBack();
    else if (message.type !== "ready") throw new Refused("not_allowed");
    else if (phase === "deal_over") this.nextDeal();
    else if (phase === "match_over") this.#rematch();
    else return false;
    return true;
  }

  /** @returns {State} What the player may know, and nothing else. */
  state() {
    const { deal, phase } = this;
    const { id, bots, step, deals } = this.#kept;
    const { players } = this.#rules.options;
    const withPlays = this.#hasNewPlays;
    this.#hasNewPlays = false;
    const rivals = (rivalsOf(bots, players) ?? []).map((name) =>
      seatInfo({ name, face: FACES[name] }, bots),
    );
    return {
      type: "state",
      step,
      phase,
      seat: 0,
      hand: deal.hand(0),
      ...(withPlays && { plays: deal.plays(0) }),
      ...deal.choice(0),
      ...deal.open(),
      ...deal.results(),
      seconds_left: phase === "deal_over" ? BETWEEN_DEALS_SECONDS : null,
      wins: this.#match.wins.slice(0, players),
      totals: this.#match.totals.slice(0, players),
      ...(phase === "match_over" && { winner: this.#match.winner }),
      ...(this.#match.tiebreak && { tiebreak: true }),
      match: id,
      deal: deals.length,
      table: tableInfo(this.#code, this.#rules, bots),
      seats: [seatInfo(this.#player, null), ...rivals],
      paused: false,
      waiting: [],
      onlookers: 0,
    };
  }
}
