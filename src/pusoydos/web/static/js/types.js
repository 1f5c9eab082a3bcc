// Shapes that the browser's modules share. Only the type checker reads this file.

/** @import { ExchangeInfo, Move, SeatInfo } from "./protocol.js" */

/**
 * What the board draws. A `State` is one; a replay or a puzzle makes its own.
 * @typedef {object} Position
 * @property {number | null} seat Who sits at the bottom; null for an onlooker.
 * @property {(Pick<SeatInfo, "name" | "bot"> & Partial<SeatInfo> | null)[]} seats
 * @property {number[]} counts
 * @property {number | null} turn
 * @property {Move[][]} tricks
 * @property {string[]} to_beat Empty once the last trick has ended.
 * @property {boolean} [paused]
 * @property {ExchangeInfo | null} [exchange]
 * @property {(seat: number) => Node | false} [progress] Draws what a seat has towards the match.
 */

/**
 * What a screen's `mount` may return. Without `relabel`, a change of language mounts it afresh.
 * @typedef {{destroy?: () => void, relabel?: () => void}} Screen
 */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

export {};
