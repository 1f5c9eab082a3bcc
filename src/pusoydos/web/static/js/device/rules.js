// A rule set, looked up in the data that pusoydos/sim/device/options.py wrote.

/** @import { Rules } from "../protocol.js" */
/** @import { Engine } from "./engine.js" */
/** @typedef {Record<string, any>} Options */
/** @typedef {ReturnType<typeof rulesOf>} RuleSet */

/** Carries a refusal's code, as an `ApiError` does. */
export class Refused extends Error {
  /**
   * @param {string} code
   * @param {string} [cause]
   */
  constructor(code, cause = code) {
    super(cause);
    this.code = code;
  }
}

/**
 * @param {Options} options
 * @param {Options} wanted
 */
function has(options, wanted) {
  return Object.entries(wanted).every(([option, value]) => options[option] === value);
}

/**
 * @param {Options} known
 * @param {Options} options
 */
function check({ choices, ranges, clashes }, options) {
  for (const [option, value] of Object.entries(options)) {
    const [least, most] = Object.hasOwn(ranges, option) ? ranges[option] : [];
    const isInRange = Number.isInteger(value) && least <= value && value <= most;
    if (!isInRange && !(Object.hasOwn(choices, option) && choices[option].includes(value))) {
      throw new Refused("bad_settings", `${option} cannot be ${value}`);
    }
  }
  for (const harmless of clashes) {
    const pair = Object.keys(harmless);
    if (!pair.some((option) => harmless[option].includes(options[option]))) {
      throw new Refused("bad_settings", `${pair.join(" and ")} clash`);
    }
  }
}

/**
 * Takes what `POST /api/tables` does, and refuses what it would.
 * @param {Engine} engine
 * @param {string} preset
 * @param {Options} [changes]
 */
export function rulesOf({ constants: { OPTIONS, RANKS } }, preset, changes = {}) {
  const { presets, defaults, always_written, fields } = OPTIONS;
  if (!Object.hasOwn(presets, preset)) throw new Refused("bad_settings", `no preset ${preset}`);
  /** @type {Options} */
  const options = { ...presets[preset], ...changes };
  check(OPTIONS, options);
  const plain = { ...options, players: defaults.players, wins_needed: defaults.wins_needed };
  const written = Object.entries(options).filter(
    ([option, value]) => always_written.includes(option) || value !== defaults[option],
  );
  /** @type {[chosen: Options, fields: Options][]} */
  const rows = fields;
  /** @type {string[]} */
  const ranks = RANKS;
  return {
    options,
    /** As a state carries them. */
    written: /** @type {Rules} */ (Object.fromEntries(written)),
    name: Object.keys(presets).find((name) => has(plain, presets[name])) ?? null,
    /** Each card, at the number of its bit. */
    deck: ranks.flatMap((rank) => [...options.suits].map((suit) => rank + suit)),
    /** The kernel's `RuleSet`. */
    fields: Object.assign({}, ...rows.filter(([chosen]) => has(options, chosen)).map(([, f]) => f)),
  };
}
