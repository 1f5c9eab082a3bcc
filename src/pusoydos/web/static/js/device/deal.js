// A deal in the kernel, and its numbers in the words of a `state`. It decides nothing itself.

import { Refused } from "./rules.js";

/** @import { ExchangeInfo, Move, Play, State } from "../protocol.js" */
/** @import { Engine } from "./engine.js" */
/** @import { RuleSet } from "./rules.js" */

/**
 * @typedef {object} Start
 * @property {string[][]} hands
 * @property {number | null} [leader] The seat with a free opening lead.
 * @property {number[] | null} [tribute] The last deal's loser and winner, if they exchange cards.
 * @property {string[]} [played] Cards that everyone saw go, in a constructed endgame.
 */

const SIZES = [1, 2, 3, 4, 5];

/** Its structs are never freed, so make one and begin it again and again. */
export class Deal {
  #engine;
  #debt;
  /** @type {string[]} */
  #deck = [];
  /** @type {Move[][]} */
  #tricks = [];
  /** @type {number[]} */
  #passed = [];
  /** @type {number[]} */
  #out = [];
  /** @type {ExchangeInfo | undefined} */
  #exchange;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.struct = engine.make("Deal");
    this.#debt = engine.make("Debt");
  }

  /** @param {RuleSet} rules */
  #use(rules) {
    this.#deck = rules.deck;
    Object.assign(this.struct.rules, rules.fields);
  }

  /** @returns {number[]} */
  #hands() {
    return this.struct.state.hands.slice(0, this.struct.rules.players);
  }

  /** @param {number} bits */
  cards(bits) {
    const cards = [];
    // The shift operators stop at 32 bits.
    for (let rest = bits, number = 0; rest > 0; rest = Math.floor(rest / 2), number++) {
      if (rest % 2) cards.push(this.#deck[number]);
    }
    return cards;
  }

  /** @param {string[]} cards */
  bits(cards) {
    const numbers = new Set(cards.map((card) => this.#deck.indexOf(card)));
    if (numbers.has(-1) || numbers.size < cards.length) {
      throw new Refused("bad_message", "a card is unreadable, or named twice");
    }
    return [...numbers].reduce((bits, number) => bits + 2 ** number, 0);
  }

  /**
   * Hands to begin with. Whatever deal this was is gone.
   * @param {RuleSet} rules
   */
  shuffled(rules) {
    this.#use(rules);
    crypto.getRandomValues(/** @type {any} */ (this.#engine.bytes(this.struct.rng)));
    this.#engine.call.shuffle_hands(this.struct);
    return this.#hands().map((hand) => this.cards(hand));
  }

  /**
   * @param {RuleSet} rules
   * @param {Start} start
   * @returns {boolean} Whether a shuffle could have given these hands.
   */
  begin(rules, { hands, leader, tribute, played = [] }) {
    const { call, constants } = this.#engine;
    const { state, clues } = this.struct;
    const [loser, winner] = tribute ?? [constants.NOBODY, constants.NOBODY];
    this.#use(rules);
    if (hands.length !== rules.options.players || !hands.every((hand) => hand.length)) {
      throw new Refused("bad_request", "each player needs a hand");
    }
    state.hands = hands.map((hand) => this.bits(hand));
    const isAsDealt = Boolean(call.hands_are_as_dealt(this.struct));
    this.#engine.bytes(clues).fill(0);
    const gift = call.begin_hands(this.struct, leader ?? constants.NOBODY, loser, winner);
    const [given] = this.cards(gift);
    state.gone = this.bits(played);
    this.#exchange = given ? { loser, winner, given, returned: null } : undefined;
    [this.#tricks, this.#passed, this.#out] = [[], [], []];
    return isAsDealt;
  }

  /** @returns {number | null} */
  get turn() {
    return this.struct.state.over ? null : this.struct.state.turn;
  }

  /** @returns {Play} */
  #shown() {
    const { cards, laid_first, name, top } = this.struct.shown;
    const laid = [...this.cards(laid_first), ...this.cards(cards - laid_first)];
    return [laid.join(" "), this.#engine.constants.PLAY_NAMES[name], this.cards(top)[0]];
  }

  /**
   * Makes the move of the seat on turn. No cards are a pass.
   * @param {string[]} cards
   * @returns {string | null} The code of its refusal.
   */
  play(cards) {
    const { call, constants } = this.#engine;
    const { state } = this.struct;
    const { turn: seat, giving } = state;
    const leads = !call.cards_to_beat(this.struct);
    const refusal = constants.REFUSALS[call.play_cards(this.struct, this.bits(cards))];
    if (refusal) return refusal;
    if (giving && this.#exchange) {
      this.#exchange = { ...this.#exchange, returned: cards[0] };
      return null;
    }
    /** @type {Move} */
    const move = cards.length ? [seat, ...this.#shown()] : [seat];
    const trick = leads ? [] : (this.#tricks.pop() ?? []);
    this.#tricks.push([...trick, move]);
    if (!cards.length) this.#passed.push(seat);
    this.#passed = this.#passed.filter((each) => state.passed & (1 << each));
    if (!state.hands[seat]) this.#out.push(seat);
    return null;
  }

  /** @param {number} seat */
  hand(seat) {
    return this.cards(this.#hands()[seat]);
  }

  /** @param {number} seat */
  *#listed(seat) {
    const { call, constants } = this.#engine;
    for (let index = 0, count = call.list_plays(this.struct, seat); index < count; index++) {
      const refusal = constants.REFUSALS[call.show_listed(this.struct, index)];
      yield { refusal, cards: this.cards(this.struct.shown.cards), play: this.#shown() };
    }
  }

  /** @param {number} seat */
  plays(seat) {
    return Array.from(this.#listed(seat), ({ play }) => play);
  }

  /**
   * A seat's legal moves, and all that a screen needs to say why any other selection is not one.
   * @param {number} seat
   * @returns {Pick<State, "legal" | "must_include" | "must_play" | "sizes" | "refusals">}
   */
  choice(seat) {
    if (seat !== this.turn) return { legal: [], must_include: null };
    const { call } = this.#engine;
    const sizes = SIZES.filter((size) => call.asks_for_size(this.struct, size));
    const [must_include = null] = this.cards(this.struct.state.required);
    const [must_play] = this.cards(call.card_forced(this.struct));
    const legal = [];
    /** @type {Record<string, string[]>} */
    const refusals = {};
    for (const { refusal, cards, play } of this.#listed(seat)) {
      if (!refusal) legal.push(cards);
      else if (sizes.includes(cards.length)) {
        refusals[refusal] ??= [];
        refusals[refusal].push(play[0]);
      }
    }
    // A hand that can only pass has nothing to be told.
    const explains = legal.length > 0 && Object.keys(refusals).length > 0;
    if (call.may_pass(this.struct)) legal.push([]);
    return {
      legal,
      must_include,
      sizes,
      ...(must_play && { must_play }),
      ...(explains && { refusals }),
    };
  }

  /** How the deal stands, as everyone sees it. */
  open() {
    const { call, constants } = this.#engine;
    /** @type {number} */
    const leader = this.struct.state.leader;
    return {
      counts: this.#hands().map((hand) => this.cards(hand).length),
      turn: this.turn,
      to_beat: this.cards(call.cards_to_beat(this.struct)),
      tricks: [...this.#tricks],
      leader: leader === constants.NOBODY ? null : leader,
      passed: [...this.#passed],
      out: [...this.#out],
      ...(this.#exchange && { exchange: this.#exchange }),
    };
  }

  /** @returns {Pick<State, "scores" | "places" | "hands" | "debts">} All null until the end. */
  results() {
    if (this.turn !== null) return { scores: null, places: null, hands: null };
    const { call } = this.#engine;
    const seats = [...this.#hands().keys()];
    const debts = seats.map((seat) =>
      call.debt_of(this.struct, seat, this.#debt) ? /** @type {any} */ ({ ...this.#debt }) : null,
    );
    return {
      scores: seats.map((seat) => call.score_of(this.struct, seat)),
      places: seats.map((seat) => call.place_of(this.struct, seat)),
      hands: seats.map((seat) => this.hand(seat)),
      ...(debts.some(Boolean) && { debts }),
    };
  }
}
