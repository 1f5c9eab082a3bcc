// The bots, each of which is an entry in the kernel.

/** @import { Engine, Struct } from "./engine.js" */
import { download } from "./engine.js";

/** @type {WeakMap<Engine, Struct>} */
const minds = new WeakMap();
/** @type {WeakMap<Engine, Struct>} */
const manners = new WeakMap();
/** @type {ReturnType<typeof download> | undefined} Whoever asks meanwhile waits for the same. */
let arriving;

/**
 * @param {Engine} engine
 * @param {Record<string, number>} traits
 */
function mannerOf(engine, traits) {
  const manner = manners.get(engine) ?? engine.make("Manner");
  manners.set(engine, manner);
  engine.bytes(manner).fill(0);
  return Object.assign(manner, traits);
}

/**
 * @param {Engine} engine
 * @param {string} name A level, or one of the ladder's characters.
 * @param {(fraction: number) => void} [onprogress] Of the weights, which `master` and the characters use.
 */
export async function loadBots(engine, name, onprogress) {
  const level = name === "lola" ? "master" : name;
  const traits = engine.constants.MANNERS[name];
  const mind = minds.get(engine) ?? engine.make("Mind");
  minds.set(engine, mind);
  if ((traits || level === "master") && !mind.policy.layers) {
    const size = engine.constants.POLICY_BYTES;
    arriving ??= download("policy.bin", (bytes) => onprogress?.(bytes / size)).finally(() => {
      arriving = undefined;
    });
    const policy = await arriving;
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
      if (traits) return engine.call.character(rules, state, clues, mind, mannerOf(engine, traits));
      return engine.call[level](rules, state, clues, mind);
    },
  };
}
