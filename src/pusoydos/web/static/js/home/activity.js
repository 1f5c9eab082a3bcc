// Who is playing, and a guest's seats, day, groups, matches and chips, kept true while they are on the home page.

import { api } from "../core/api.js";
import { fill, h, icon, toast } from "../core/dom.js";
import { signed, t } from "../core/i18n.js";
import { poll } from "../core/poll.js";
import { store, stored } from "../core/settings.js";
import { kindOf } from "../history/kind.js";
import { readLedger, topUpText } from "../history/ledger.js";
import { redrawer } from "../waiting/redraw.js";

/** @import { Entry } from "../history/ledger.js" */
/** @import { MatchInfo, Today } from "../protocol.js" */
/** @typedef {{code: string, kind: string}} HeldSeat */

const RECENT_MATCHES = 3;
const PLAYING_MS = 3000;
const IDLE_MS = 30000;

/** @param {HeldSeat} table */
function isPractice(table) {
  return table.kind === "practice";
}

/** @param {string[]} place A table's code, and what the guest has there. */
function resumeLink([code, what]) {
  const about = h("small", null, `${what} · ${code}`);
  return h("a", { class: "btn resume", href: `/t/${code}` }, t("home.resume"), about);
}

/** @param {MatchInfo} match */
function matchLink(match) {
  const { id, outcome, chips = 0, for_chips } = match;
  const result = outcome ? t(`outcome.${outcome}`) : t("home.unfinished");
  const about = h("span", null, result, h("small", { class: "muted" }, " · ", kindOf(match)));
  const paid = h("b", null, for_chips && signed(chips));
  return h("a", { href: `/m/${id}` }, about, paid, icon("next"));
}

/** @param {Entry[]} entries */
function inWords(entries) {
  const deals = entries.filter(({ reason }) => reason === "deal");
  const chips = signed(deals.reduce((sum, { amount }) => sum + amount, 0));
  const paid = deals.length > 0 && t("chips.paid", { count: deals.length, chips });
  return [paid, topUpText(entries)].filter(Boolean).join(" ");
}

/**
 * The entries since this browser's last visit to the home page; if it made none, the last deal's.
 * @param {Entry[]} entries
 * @param {number} mark The newest entry at that visit.
 */
function since(entries, mark) {
  const seen = entries.findIndex(({ id }) => id === mark);
  const lastDeal = entries.findIndex(({ reason }) => reason === "deal");
  return entries.slice(0, seen < 0 ? lastDeal + 1 : seen);
}

/**
 * @param {object} parts
 * @param {HTMLElement} parts.playing
 * @param {HTMLElement} parts.resume
 * @param {HTMLElement} parts.recent
 * @param {HTMLElement} parts.groups
 * @param {Record<"streak" | "deals" | "puzzle", HTMLElement>} parts.today
 * @param {HTMLElement} parts.news
 * @param {() => Promise<unknown>} parts.onchips Called when the balance may have changed.
 * @returns {() => void} Stops.
 */
export function followActivity({ playing, resume, recent, groups, today, news, onchips }) {
  const [drawResume, drawRecent, drawGroups] = [resume, recent, groups].map(redrawer);
  const toHistory = [...recent.children];
  const mark = stored("chips-seen", 0);
  /** @type {number | undefined} */
  let newest;
  let drawn = "";

  /** @param {{tables: HeldSeat[], queues: string[]}} places */
  function showPlaces({ tables, queues }) {
    // Abandoned practice tables would pile up and push Play now off the screen.
    const practising = tables.find(isPractice);
    const held = tables.filter((table) => table === practising || !isPractice(table));
    const links = [
      ...held.map(({ code, kind }) => [code, t(`kind.${kind}`)]),
      ...queues.map((code) => [code, t("home.queued")]),
    ];
    drawResume(links, () => links.map(resumeLink));
    resume.hidden = !links.length;
    // Nothing happens at these while their player is away.
    return held.filter(({ kind }) => !["practice", "daily"].includes(kind)).map(({ code }) => code);
  }

  async function showToday() {
    /** @type {Today} */
    const { streak, deals, of, puzzle_solved } = await api("GET", "/api/me/today");
    const tick = () => [icon("check"), h("span", { class: "sr-only" }, t("common.done"))];
    fill(today.streak, streak > 0 && t("home.streak", { count: streak }));
    fill(today.deals, deals === of ? tick() : deals > 0 && `${deals}/${of}`);
    fill(today.puzzle, puzzle_solved && tick());
  }

  async function showMatches() {
    /** @type {{matches: MatchInfo[]}} */
    const { matches } = await api("GET", "/api/me/matches");
    const shown = matches.slice(0, RECENT_MATCHES);
    drawRecent(shown, () => [shown.map(matchLink), toHistory]);
  }

  async function showGroups() {
    const joined = (await api("GET", "/api/me/groups")).groups;
    const links = joined.length
      ? await (await import("../group/listing.js")).groupLinks(joined)
      : [];
    drawGroups(joined, () => links);
    groups.parentElement?.toggleAttribute("hidden", !links.length);
  }

  const onsent = () => showMatches().catch(console.warn);
  document.addEventListener("matchsent", onsent);
  const stop = poll(async () => {
    const [{ entries, unpaid }, seats, count] = await Promise.all([
      readLedger(),
      api("GET", "/api/me/tables").then(showPlaces),
      api("GET", "/api/playing").then((reply) => reply.playing),
      showGroups(),
      showToday(),
    ]);
    if (!news.isConnected) return IDLE_MS;
    fill(playing, count > 0 && t("home.playing", { count }));
    const latest = entries[0]?.id;
    if (drawn !== `${latest} ${seats}`) {
      await Promise.all([showMatches(), onchips()]);
      drawn = `${latest} ${seats}`;
    }
    fill(news, unpaid ? t("chips.unpaid") : inWords(since(entries, mark)));
    const fresh = newest !== undefined && inWords(since(entries, newest));
    if (fresh && news.isConnected) toast(fresh);
    newest = latest;
    store("chips-seen", latest);
    // A bot that plays on in a seat of theirs moves their chips.
    return unpaid || seats.length ? PLAYING_MS : IDLE_MS;
  });
  return () => {
    document.removeEventListener("matchsent", onsent);
    stop();
  };
}
