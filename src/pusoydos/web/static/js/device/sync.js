// Sending the matches that were played on this device to the guest's history. The server stores a
// match once however often it arrives, so a second tab or a lost reply needs no care here.

import { ApiError, guestId, me, request, signIn } from "../core/api.js";
import { boot } from "../core/i18n.js";
import { isReachable } from "../core/reach.js";
import { store, stored } from "../core/settings.js";
import { finishedMatches, forgetMatch } from "./kept.js";

/** @import { Match } from "./kept.js" */
/** @typedef {{code: string, message: string, release: string}} Refusal */

const FIRST_WAIT_MS = 3000;
const LONGEST_WAIT_MS = 300000;
const HOPELESS = ["bad_match", "bad_settings", "too_large"];
// A guest made on these pages would take the matches, and then be replaced.
const SIGNING_IN = ["/move", "/sign-in"];

let passes = Promise.resolve();
let wait = FIRST_WAIT_MS;
let timer = 0;

const refusals = () => stored("refused-matches", /** @type {Record<string, Refusal>} */ ({}));

/** What is still only on this device. A refusal stands until the next release. */
export function unsentMatches() {
  const refused = refusals();
  return finishedMatches().map((match) => {
    const refusal = refused[match.id];
    return { match, refusal: refusal?.release === boot.assets ? refusal : null };
  });
}

export function forgetRefusals() {
  store("refused-matches", null);
}

/**
 * Sends a match's finished deals, whether or not it is over. Throws an `ApiError`.
 * @param {Match} match
 * @returns {Promise<string>} Its id for /m/ID.
 */
export async function sendMatch(match) {
  const post = () => request("POST", "/api/me/matches", match, guestId());
  await signIn();
  const { id } = await post().catch(async (error) => {
    if (!["unauthorized", "other_guest"].includes(error.code)) throw error;
    await me();
    return post();
  });
  return id;
}

/**
 * @param {Match} match
 * @param {ApiError} error
 */
function noteRefusal(match, { status, code, message }) {
  const kept = finishedMatches().map(({ id }) => id);
  const others = Object.entries(refusals()).filter(([id]) => kept.includes(id));
  const refusal = { code: status === 413 ? "too_large" : code, message, release: boot.assets };
  store("refused-matches", { ...Object.fromEntries(others), [match.id]: refusal });
}

function waiting() {
  return unsentMatches().flatMap(({ match, refusal }) => (refusal ? [] : [match]));
}

/** Gives whether waiting could help with what is left. */
async function sendEach() {
  if (SIGNING_IN.includes(location.pathname)) return true;
  // The shortest first, so that one which a weak signal cannot carry holds up no other.
  for (const match of waiting().sort((a, b) => a.deals.length - b.deals.length)) {
    if (!waiting().some(({ id }) => id === match.id)) continue;
    try {
      await sendMatch(match);
      forgetMatch(match.id);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (HOPELESS.includes(error.code) || error.status === 413) noteRefusal(match, error);
      else if (error.status !== 500) return ![401, 403].includes(error.status);
    }
  }
  return true;
}

async function pass() {
  clearTimeout(timer);
  const before = waiting().length;
  const mayPass = await sendEach();
  const left = waiting().length;
  if (left < before || !left) wait = FIRST_WAIT_MS;
  // Nothing announces that a busy server has room again.
  if (left && mayPass) {
    timer = setTimeout(sendFinished, wait);
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  }
  if (before) document.dispatchEvent(new Event("matchsent"));
}

/** Sends what is waiting, and goes on trying by itself. It never rejects. */
export function sendFinished() {
  passes = passes.then(pass).catch(console.error);
  return passes;
}

addEventListener("online", sendFinished);
document.addEventListener("reach", () => isReachable() && sendFinished());
document.addEventListener("visibilitychange", () => document.hidden || sendFinished());
