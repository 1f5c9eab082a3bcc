// The bots, each of which is an entry in the kernel.

/** @import { Engine, Struct } from "./engine.js" */
import { download } from "./engine.js";

/** @type {WeakMap<Engine, Struct>} */
const minds = new WeakMap();

/**
 * @param {Engine} engine
 * @param {string} level
 * @param {(fraction: number) => void} [onprogress] Of the weights, which only `master` has.
 */
export async function loadBots(engine, level, onprogress) {
  const mind = minds.get(engine) ?? engine.make("Mind");
  minds.set(engine, mind);
  if (level === "master" && !mind.policy.layers) {
    const size = engine.constants.POLICY_BYTES;
    const policy = await download("policy.bin", (bytes) => onprogress?.(bytes / size));
    engine.bytes(mind.policy).set(policy);
  }
  return {
    /**
     * The cards that the seat on turn plays: 0 for a pass.
     * @param {Struct} rules
     * @param {Struct} state
     * @param {Struct} clues
     * @param {number} seed
     */
    choose(rules, state, clues, seed, effort = engine.constants.EFFORT) {
      mind.seed = seed;
      mind.effort = effort;
      return engine.call[level](rules, state, clues, mind);
    },
  };
}
