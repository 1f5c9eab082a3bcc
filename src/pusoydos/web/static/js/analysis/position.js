// A position as the board holds it, as an address holds it, and as the server takes it.

/** @import { Explanation } from "../waiting/topic.js" */

/**
 * Seat 0 is the player, on turn. A count or `by` that nobody has set is null, and is guessed.
 * @typedef {object} Draft
 * @property {string[]} hand
 * @property {string[]} beat
 * @property {string[]} gone
 * @property {(number | null)[]} counts By seat. Seat 0's is not used.
 * @property {number | null} by
 * @property {number[]} passed
 * @property {boolean | null} opens
 */

/**
 * @typedef {object} Described
 * @property {string} preset
 * @property {Record<string, unknown>} options
 * @property {string[]} hand
 * @property {number[]} counts
 * @property {string[]} to_beat
 * @property {number | null} to_beat_by
 * @property {number[]} passed
 * @property {string[]} played
 * @property {boolean | null} opens
 */

export const PILES = /** @type {const} */ (["hand", "beat", "gone"]);
export const RANKS = "3 4 5 6 7 8 9 10 J Q K A 2".split(" ");
const OWN_KEYS = [...PILES, "counts", "by", "passed", "opens", "from", "lang"];
const CARD = /^(10|[2-9JQKA])[CDHS]$/;
const COUNT = /^1?\d$/;
const RIVAL = /^[1-3]$/;

/**
 * `damaged` says that some of the address could not be read, and was left out.
 * @param {URLSearchParams} query
 */
export function readAddress(query) {
  let damaged = false;
  /**
   * @param {string} key
   * @param {RegExp} shape
   */
  function words(key, shape) {
    const all = (query.get(key) ?? "").toUpperCase().match(/[^\s,-]+/g) ?? [];
    const good = all.filter((word) => shape.test(word));
    damaged ||= good.length < all.length;
    return good;
  }
  /** @type {Set<string>} */
  const placed = new Set();
  const [hand, beat, gone] = PILES.map((pile) =>
    words(pile, CARD).filter((code) => {
      damaged ||= placed.has(code);
      return !placed.has(code) && placed.add(code);
    }),
  );
  const counts = words("counts", COUNT).map(Number);
  const [by = null] = words("by", RIVAL).map(Number);
  const passed = words("passed", RIVAL).map(Number);
  const [opens = null] = words("opens", /^[01]$/).map((word) => word === "1");
  const others = [...query].filter(([key]) => !OWN_KEYS.includes(key));
  // The rules come last, where a link in a sentence picks up its punctuation.
  /** @type {Record<string, unknown>} */
  const rules = Object.fromEntries(others.map(([key, text]) => [key, text.replace(/\W+$/, "")]));
  if (counts.length >= 2 && counts.length <= 4) rules.players = counts.length;
  else damaged ||= counts.length > 0;
  damaged ||= counts.length > 0 && counts[0] !== hand.length;
  /** @type {Draft} */
  const draft = { hand, beat, gone, counts, by, passed, opens };
  return { draft, rules, damaged };
}

/**
 * @param {Draft} draft
 * @param {Explanation} rules
 * @returns {Described}
 */
export function describe(draft, { nearest, changes, options }) {
  const { hand, beat, gone, opens } = draft;
  const rivals = Array.from({ length: options.players - 1 }, (_, index) => index + 1);
  const holders = rivals.filter((seat) => draft.counts[seat] !== 0);
  const by = draft.by && rivals.includes(draft.by) ? draft.by : (holders.at(-1) ?? 1);
  /** @param {number} seat */
  function guess(seat) {
    const most = options.hand_size - (seat === by ? beat.length : 0);
    return Math.min(hand.length || most, most);
  }
  // Whoever came after the play has passed, or the turn would not be the player's.
  const passed = holders.filter((seat) => seat < by && draft.passed.includes(seat));
  return {
    preset: nearest,
    options: changes,
    hand,
    counts: [hand.length, ...rivals.map((seat) => draft.counts[seat] ?? guess(seat))],
    to_beat: beat,
    to_beat_by: beat.length ? by : null,
    passed: beat.length && options.pass_locks ? passed : [],
    played: gone,
    opens,
  };
}

/**
 * @param {Described} position
 * @param {string} [from] Where the board's way back leads.
 */
export function addressOf(position, from = "") {
  const { preset, options, hand, counts, to_beat, to_beat_by, passed, played, opens } = position;
  const own = { hand, counts, beat: to_beat, by: to_beat_by, passed, gone: played };
  const fields = { ...own, opens: opens === null ? null : Number(opens), preset, ...options, from };
  const written = Object.entries(fields).map(([key, value]) => [key, [value].flat().join("-")]);
  return `/analyse?${new URLSearchParams(written.filter(([, text]) => text))}`;
}
