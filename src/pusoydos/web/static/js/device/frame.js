// The parts of a practice table's `state` that no card changes: its settings and who sits there.

/** @import { SeatInfo, TableInfo } from "../protocol.js" */
/** @import { RuleSet } from "./rules.js" */
/** @typedef {{name: string, face?: string}} Player */

/** @type {Record<string, string[]>} The bots at each level, by seat after the player's. */
const CAST = {
  easy: ["Kiko", "Totoy", "Nena"],
  medium: ["Nena", "Luz", "Boyet"],
  hard: ["Berto", "Boyet", "Dado"],
  master: ["Pacing", "Dado", "Berto"],
};
/** @type {Record<string, string>} By a bot's name, weakest first. */
export const FACES = {
  Kiko: "bunso",
  Totoy: "totoy",
  Nena: "nene",
  Luz: "tita",
  Boyet: "kuya",
  Berto: "kapitan",
  Dado: "lolo",
  Pacing: "lola",
};
/** The ladder's characters, weakest first. */
export const RUNGS = Object.values(FACES);

/**
 * The bots' names, by seat after the player's; null if there are no such bots for so many.
 * @param {string} bots A level, or a character, who plays one on one.
 * @param {number} players
 */
export function rivalsOf(bots, players) {
  if (Object.hasOwn(CAST, bots)) return CAST[bots].slice(0, players - 1);
  return players === 2 && RUNGS.includes(bots) ? [Object.keys(FACES)[RUNGS.indexOf(bots)]] : null;
}

/**
 * @param {string} code
 * @param {RuleSet} rules
 * @param {string} bots
 * @returns {TableInfo}
 */
export function tableInfo(code, rules, bots) {
  return {
    code,
    kind: "practice",
    preset: rules.name,
    rules: rules.written,
    stake: 10,
    for_chips: false,
    turn_seconds: 0,
    bots,
    host: null,
    stand_in: false,
    changed_by: null,
    loser_leaves: false,
    next_for_chips: false,
  };
}

/**
 * @param {Player} player
 * @param {string | null} bot
 * @returns {SeatInfo}
 */
export function seatInfo(player, bot) {
  return {
    ...player,
    bot,
    connected: true,
    covered: false,
    missed: 0,
    ready: bot !== null,
    left: false,
    on_house: false,
    absent: false,
    staked: false,
    paid: 0,
    chips: 0,
    replaced_by: null,
  };
}
