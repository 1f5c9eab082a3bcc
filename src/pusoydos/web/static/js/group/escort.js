// Taking a player to their table on a game night, once for each match.

import { api } from "../core/api.js";
import { toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";

/** @import { Feed } from "./feed.js" */

const SOON_SECONDS = 3600;
// A deal with other people is finished first, and so is whatever is being typed.
const BUSY =
  ".table[data-phase=playing]:not(.watching, [data-kind=practice]), input[type=text]:focus";

/** @type {Set<string>} The tables that this page has been at. It is not dragged back to one. */
const visited = new Set();
let warnedOf = "";
let going = false;

/** @param {string} code */
export function noteVisit(code) {
  visited.add(code);
}

/** @param {number | null} at When a night is to start, if it has a time. */
export function isSoon(at) {
  return (at ?? 0) - Date.now() / 1000 < SOON_SECONDS;
}

/** @param {Feed} feed */
export function isExpected({ night, me }) {
  if (!night?.players.includes(me)) return false;
  return night.phase === "playing" || (night.phase === "gathering" && isSoon(night.at));
}

/**
 * The table where the player's seat is kept, while its match lasts.
 * @param {Feed} feed
 */
export function ownTable({ night }) {
  return night?.tables.find(({ code, phase }) => code === night.table && phase !== "match_over");
}

/** @param {Feed} feed */
function hasLeft(feed) {
  return ownTable(feed)?.seats.some((seat) => seat?.id === feed.me && seat.left);
}

/** @param {Feed} feed */
export async function goToOwnTable(feed) {
  const code = ownTable(feed)?.code;
  if (!code || going) return;
  going = true;
  try {
    if (hasLeft(feed)) await api("POST", `/api/tables/${code}/seats`, {});
    await navigate(`/t/${code}`, { replace: location.pathname.startsWith("/t/") });
  } catch (error) {
    toast(errorText(error));
  } finally {
    going = false;
  }
}

/** @param {Feed} feed */
export function escort(feed) {
  const code = ownTable(feed)?.code;
  // A page that nobody can see would count as present, and the table would deal without them.
  if (!code || visited.has(code) || hasLeft(feed) || feed.dropped || document.hidden) return;
  if (location.pathname.toUpperCase() === `/T/${code}`) return;
  if (!document.querySelector(BUSY)) return void goToOwnTable(feed);
  if (warnedOf !== code) toast(t("night.ready"));
  warnedOf = code;
}
