// The puzzles solved in this browser. The server is sent each winning line, and proves it again.

import { ApiError, request } from "../core/api.js";
import { store, stored } from "../core/settings.js";

/** @import { Puzzle } from "./types.js" */

const MOST_UNSENT = 50;

const unsent = () =>
  stored("puzzles-unsent", /** @type {[id: number, moves: string[][]][]} */ ([]));
let sending = Promise.resolve();

export function solvedIds() {
  return stored("puzzles-solved", /** @type {number[]} */ ([]));
}

/** @param {Puzzle} puzzle Today's counts only if it was solved today. */
export function isSolved({ id, date, solved_on }) {
  if (!date) return Boolean(solved_on) || solvedIds().includes(id);
  return solved_on === date || stored("puzzle-of-the-day", "") === `${date} ${id}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {string[][]} moves
 */
export function noteSolved({ id, date }, moves) {
  store("puzzles-solved", [...new Set([...solvedIds(), id])]);
  if (date) store("puzzle-of-the-day", `${date} ${id}`);
  store("puzzles-unsent", [...new Map(unsent()).set(id, moves)].slice(-MOST_UNSENT));
  sendSolved();
}

export function forgetSolved() {
  for (const key of ["puzzles-solved", "puzzles-unsent", "puzzle-of-the-day"]) store(key, null);
}

async function sendEach() {
  while (unsent().length) {
    const [[id, moves]] = unsent();
    try {
      if ((await request("POST", `/api/puzzles/${id}/attempts`, { moves })).waiting) continue;
    } catch (error) {
      if (!(error instanceof ApiError && [400, 404, 409].includes(error.status))) return;
    }
    const others = unsent().filter(([other]) => other !== id);
    store("puzzles-unsent", others.length ? others : null);
  }
}

/** What cannot be sent now is tried again when the server is back, or at the next visit. */
export function sendSolved() {
  sending = sending.then(sendEach).catch(console.error);
  return sending;
}

addEventListener("online", sendSolved);
document.addEventListener("reach", sendSolved);
