// The shapes that the Coach section of docs/protocol.md describes. Only the type checker reads this.

/** @import { Choice, ExchangeInfo, Move, Play, Rules } from "../protocol.js" */

/**
 * @typedef {object} Reason
 * @property {string} code
 * @property {string[]} cards
 * @property {number | null} seat
 * @property {number | null} count
 * @property {number | null} versus
 */

/**
 * @typedef {object} Note
 * @property {number} index
 * @property {Move} played
 * @property {Move} best
 * @property {number} loss
 * @property {number} margin
 * @property {"best" | "close_call" | "mistake"} verdict
 * @property {number} expected
 * @property {Reason | null} reason
 * @property {Reason} merit
 */

/** @typedef {Note & Choice} Decision */
/** @typedef {{seat: number, plays: Play[], notes: Decision[], key_moments: number[]}} Review */

/**
 * @typedef {object} Layout
 * @property {string[]} hand
 * @property {Play[]} plays
 * @property {number[]} counts
 * @property {number | null} turn
 * @property {string[]} to_beat
 * @property {Move[][]} tricks
 * @property {ExchangeInfo | null} [exchange]
 * @property {string[]} [unseen]
 */

/** @typedef {Layout & Choice} Scene */
/** @typedef {{id: number, level: number, date: string | null, solved_on: string | null, preset: string, rules: Rules, scene: Scene}} Puzzle */
/** @typedef {{status: "playing" | "solved" | "failed", scenes: Scene[], winning: string[][]}} Attempt */
/** @typedef {{replies: string[][], scenes: Scene[], scores: number[] | null}} Branch */
/** @typedef {{rules: Rules, steps: {name: string, move: string[], scenes: Scene[]}[]}} Lesson */

export {};
