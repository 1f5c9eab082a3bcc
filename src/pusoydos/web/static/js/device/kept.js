// The practice matches that this browser keeps: one for each table, and those that have ended and
// wait to be sent. Where storage is full or forbidden, they last until the page is closed.

import { toast } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { store } from "../core/settings.js";

/**
 * @typedef {{preset?: string, options?: Record<string, unknown>, bots?: string}} Settings
 *
 * @typedef {object} Match As `POST /api/me/matches` takes it.
 * @property {1} format
 * @property {string} id
 * @property {string} preset
 * @property {Record<string, unknown>} options
 * @property {string} bots
 * @property {number} began In seconds.
 * @property {(string | null)[]} names
 * @property {{hands: string[][], moves: string[][]}[]} deals
 * @property {boolean} [left] The player gave it up before its end.
 *
 * @typedef {object} Progress
 * @property {number} step
 * @property {number} finished How many of its deals are.
 * @property {boolean} over
 * @property {number} [saved] When, in milliseconds.
 * @property {string} [standIn] The level that has moved for the bots, while theirs had not come.
 *
 * @typedef {Match & Progress} Kept A table's match.
 */

const FORMAT = 1;
const MOST_TABLES = 5;
const MOST_ENDED = 200;
const [TABLE, TAB, ENDED] = ["device-table:", "device-tab:", "device-match:"];

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
function read(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key */
function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Forbidden storage holds nothing.
  }
}

/**
 * Whether it will outlast the page.
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
    return true;
  } catch {
    // An older copy would come back after a reload, and the match would go another way.
    remove(key);
    unsaved.set(key, text);
    return false;
  }
}

/** @param {string} prefix */
function named(prefix) {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Forbidden storage holds nothing.
  }
  return [...new Set(keys)].flatMap((key) =>
    key.startsWith(prefix) ? key.slice(prefix.length) : [],
  );
}

/**
 * The match, or the code of what is wrong with it. Whether it was played by the rules is not asked.
 * @param {string} key
 * @returns {Kept | "match_not_here" | "newer_match" | "damaged_match"}
 */
function parsed(key) {
  const text = read(key);
  if (text === null) return "match_not_here";
  try {
    const match = JSON.parse(text);
    if (match.format > FORMAT) return "newer_match";
    const isLabelled = Number.isFinite(match.began) && typeof match.bots === "string";
    const isWhole = isLabelled && /^[a-z0-9]{16}$/.test(match.id) && Array.isArray(match.deals);
    const hasStep = key.startsWith(ENDED) || Number.isInteger(match.step);
    return match.format === FORMAT && isWhole && hasStep ? match : "damaged_match";
  } catch {
    return "damaged_match";
  }
}

/** @param {string} code */
export function keptAt(code) {
  return parsed(TABLE + code);
}

/** The most lately played first, and any that cannot be read last. */
function tables() {
  /** @param {Kept | string} kept */
  const saved = (kept) => (typeof kept === "string" ? 0 : (kept.saved ?? 0));
  const all = named(TABLE).map((code) => ({ code, kept: keptAt(code) }));
  return all.sort((a, b) => saved(b.kept) - saved(a.kept));
}

/**
 * The code of the table whose match was last played and is not over, if there is one.
 * @param {string} [bots] Only against these.
 */
export function tableToResume(bots) {
  return tables().find(
    ({ kept }) => typeof kept !== "string" && !kept.over && kept.bots === (bots ?? kept.bots),
  )?.code;
}

/**
 * Without its unfinished deal, and against the weakest level that has moved in it.
 * @param {Kept} kept
 * @returns {Match}
 */
export function playedSoFar({ step, finished, over, saved, standIn, ...match }) {
  return { ...match, bots: standIn ?? match.bots, deals: match.deals.slice(0, finished) };
}

/** @returns {Match[]} Those that are over, or were left after a deal, oldest first. */
export function finishedMatches() {
  const matches = named(ENDED).map((id) => parsed(ENDED + id));
  return matches.filter((match) => typeof match !== "string").sort((a, b) => a.began - b.began);
}

/** @param {Kept} kept */
function keepEnded(kept) {
  const dropped = finishedMatches().slice(0, 1 - MOST_ENDED);
  for (const { id } of dropped) forgetMatch(id);
  if (dropped.length) toast(t("device.oldest_dropped", { most: MOST_ENDED }));
  const isSafe = write(ENDED + kept.id, JSON.stringify(playedSoFar(kept)));
  document.dispatchEvent(new Event("matchkept"));
  return isSafe;
}

/**
 * Whether it will outlast the page.
 * @param {string} code
 * @param {Kept} kept
 */
export function keep(code, kept) {
  const isEndSafe = !kept.over || keepEnded(kept);
  return write(TABLE + code, JSON.stringify({ ...kept, saved: Date.now() })) && isEndSafe;
}

/**
 * Keeps a new table, and gives its code. At the limit, a finished one gives way, or else the oldest.
 * @param {Kept} kept
 */
export function keepNew(kept) {
  /** @param {{kept: Kept | string}} table */
  const isOver = ({ kept }) => Number(typeof kept === "string" || kept.over);
  const others = tables().sort((a, b) => isOver(a) - isOver(b));
  for (const { code } of others.slice(MOST_TABLES - 1)) closeTable(code);
  keep(kept.id, kept);
  store("has-practised", true);
  return kept.id;
}

/** @param {string} code As on a server, the deals that were finished stay in the history. */
export function closeTable(code) {
  const kept = keptAt(code);
  if (typeof kept !== "string" && kept.finished && !kept.over) keepEnded({ ...kept, left: true });
  remove(TABLE + code);
  remove(TAB + code);
}

/**
 * Takes a table from any other tab, so that its match never goes two ways.
 * @param {string} code
 * @returns {() => string | null} Gives the code of why it is this tab's no longer, if it is not.
 */
export function claim(code) {
  const mine = String(Math.random());
  write(TAB + code, mine);
  return () => {
    const holder = read(TAB + code);
    if (holder === mine) return null;
    return holder === null ? "match_not_here" : "other_tab";
  };
}

/** @param {string} id */
export function forgetMatch(id) {
  remove(ENDED + id);
}

export function forgetAll() {
  for (const prefix of [TABLE, TAB, ENDED]) for (const name of named(prefix)) remove(prefix + name);
  store("has-practised", null);
  store("device-player", null);
  store("ladder", null);
}
