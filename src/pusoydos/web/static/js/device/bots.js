// The bots, each of which is an entry in the kernel.

/** @import { Engine, Struct } from "./engine.js" */
import { download } from "./engine.js";

/** @type {WeakMap<Engine, Struct>} */
const minds = new WeakMap();
/** @type {WeakMap<Engine, Struct>} */
const manners = new WeakMap();
/** @type {Map<string, ReturnType<typeof download>>} Whoever asks meanwhile waits for the same. */
const arriving = new Map();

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
 * Gives a mind those of these networks that it lacks.
 * @param {Engine} engine
 * @param {Struct} mind
 * @param {string[]} names
 * @param {(fraction: number) => void} [onprogress]
 */
async function teach(engine, mind, names, onprogress) {
  const lacking = names.filter((name) => !mind[name].layers);
  const size = lacking.reduce((sum, name) => sum + engine.constants.NETWORK_BYTES[name], 0);
  let done = 0;
  for (const name of lacking) {
    const hear = (/** @type {number} */ bytes) => onprogress?.((done + bytes) / size);
    const file =
      arriving.get(name) ?? download(`${name}.bin`, hear).finally(() => arriving.delete(name));
    arriving.set(name, file);
    const weights = await file;
    engine.bytes(mind[name]).set(weights);
    done += weights.length;
  }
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
  if (level === "master") await teach(engine, mind, ["policy", "reader"], onprogress);
  else if (traits) await teach(engine, mind, ["policy"], onprogress);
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
