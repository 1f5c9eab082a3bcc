// Where puzzles come from: the device, or the server for a browser that cannot run the kernel.

import { api } from "../core/api.js";
import { canRunKernel, loadEngine, readJson } from "../device/engine.js";
import { openPuzzles } from "../device/puzzles.js";
import { ask } from "./asking.js";

/** @import { Attempt, Puzzle } from "./types.js" */

/**
 * @typedef {object} Source
 * @property {(name: string, preset: string) => Puzzle | Promise<Puzzle>} find
 * @property {(level: number, preset: string, seen: number[]) => number | Promise<number>} pick
 * @property {(id: number, moves: string[][], wanted: () => boolean) => Attempt | Promise<Attempt | null>} attempt
 */

/** @type {Source} */
const server = {
  find: (name, preset) => api("GET", `/api/puzzles/${name}?preset=${preset}`),
  async pick(level, preset, seen) {
    const any = async () =>
      (await api("GET", `/api/puzzles/random?level=${level}&preset=${preset}`)).id;
    const id = await any();
    return seen.includes(id) ? any() : id;
  },
  attempt: (id, moves, wanted) => ask(["POST", `/api/puzzles/${id}/attempts`, { moves }], wanted),
};

/** @type {Source | undefined} */
let device;

/** @returns {Promise<Source>} */
export async function puzzleSource() {
  if (!canRunKernel()) return server;
  if (device) return device;
  const [engine, book] = await Promise.all([loadEngine(), readJson("puzzles.json")]);
  device ??= openPuzzles(engine, book);
  return device;
}
