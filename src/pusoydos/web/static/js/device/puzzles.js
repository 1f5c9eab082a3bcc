// The puzzles with no server: the same replies as its routes give, judged by the kernel's proofs.

import { Deal } from "./deal.js";
import { Refused, rulesOf } from "./rules.js";

/** @import { Attempt, Puzzle, Scene } from "../coach/types.js" */
/** @import { Engine } from "./engine.js" */

/**
 * As pusoydos/server/pages/learning.py writes it.
 * @typedef {object} Book
 * @property {[level: number, preset: string, leader: number, hands: string[], moves: string[]][]} puzzles
 * @property {Record<string, [first: number, count: number]>} daily By preset.
 * @property {string} first_day
 * @property {number} utc_offset Of the place whose days these are, in seconds.
 */

const SOLVER = 0;
const DAY_MS = 86400000;

/** @param {string} text */
const cardsIn = (text) => (text === "pass" ? [] : text.split(" "));

/**
 * @param {Engine} engine
 * @param {Book} book
 */
export function openPuzzles(engine, { puzzles, daily, first_day, utc_offset }) {
  const deal = new Deal(engine);
  const proof = engine.make("Minimax");
  const { begin_proof, keeps_the_win, reply_to_solver, cards_unseen } = engine.call;
  const today = () => new Date(Date.now() + 1000 * utc_offset).toISOString().slice(0, 10);

  /** @param {string} preset */
  function todaysNumber(preset) {
    const [first, count] = daily[preset];
    const days = (Date.parse(today()) - Date.parse(first_day)) / DAY_MS;
    return first + (((days % count) + count) % count);
  }

  /** @param {string[]} cards */
  function play(cards) {
    const refusal = deal.play(cards);
    if (refusal) throw new Refused(refusal);
  }

  /** @param {number} id */
  function setUp(id) {
    if (!puzzles[id - 1]) throw Object.assign(new Refused("not_found"), { status: 404 });
    const [level, preset, leader, texts, moves] = puzzles[id - 1];
    const rules = rulesOf(engine, preset);
    const hands = texts.map(cardsIn);
    const played = rules.deck.filter((card) => !hands.flat().includes(card));
    deal.begin(rules, { hands, leader, played });
    for (const move of moves) play(cardsIn(move));
    begin_proof(deal.struct, proof);
    return { level, preset, rules: rules.written };
  }

  /** @returns {Scene} */
  function scene() {
    const { counts, turn, to_beat, tricks } = deal.open();
    const unseen = deal.cards(cards_unseen(deal.struct, SOLVER));
    const own = { hand: deal.hand(SOLVER), plays: deal.plays(SOLVER), ...deal.choice(SOLVER) };
    return { ...own, counts, turn, to_beat, tricks, unseen };
  }

  /** @param {string[]} cards */
  const keepsTheWin = (cards) => Boolean(keeps_the_win(deal.struct, proof, deal.bits(cards)));

  return {
    /**
     * @param {string} name A number, or "daily".
     * @param {string} preset Of the daily one.
     * @returns {Puzzle}
     */
    find(name, preset) {
      const id = name === "daily" ? todaysNumber(preset) : Number(name.match(/^\d+$/));
      const found = setUp(id);
      const date = id === todaysNumber(found.preset) ? today() : null;
      return { id, ...found, date, solved_on: null, scene: scene() };
    },

    /**
     * A puzzle at random, and one of those seen only if no other is left.
     * @param {number} level
     * @param {string} preset
     * @param {number[]} seen
     */
    pick(level, preset, seen) {
      const all = puzzles.flatMap(([l, p], index) =>
        l === level && p === preset ? index + 1 : [],
      );
      const fresh = all.filter((id) => !seen.includes(id));
      const ids = fresh.length ? fresh : all;
      return ids[Math.floor(Math.random() * ids.length)];
    },

    /**
     * @param {number} id
     * @param {string[][]} moves The solver's own.
     * @returns {Attempt}
     */
    attempt(id, moves) {
      setUp(id);
      let scenes = [scene()];
      let isSure = true;
      for (const cards of moves) {
        const isLegal = deal.choice(SOLVER).legal.some((m) => deal.bits(m) === deal.bits(cards));
        isSure = isLegal && keepsTheWin(cards);
        play(cards);
        scenes = [scene()];
        while (deal.turn !== null && !(isSure && deal.turn === SOLVER)) {
          play(deal.cards(reply_to_solver(deal.struct, proof, isSure)));
          scenes.push(scene());
        }
      }
      const status = isSure ? (deal.turn === null ? "solved" : "playing") : "failed";
      return { status, scenes, winning: deal.choice(SOLVER).legal.filter(keepsTheWin) };
    },
  };
}
