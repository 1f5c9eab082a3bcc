// The table's menu, with the match's score, and the sheet of this deal's moves.

import { seatName } from "../board/cards.js";
import { goesByTotals, progress } from "../board/progress.js";
import { seatTag } from "../board/seats.js";
import { trickList } from "../board/trick-list.js";
import { api } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";
import { openPreferences } from "../core/preferences.js";
import { openLazily, openSheet } from "../core/sheet.js";
import { countsChips } from "./results.js";
import { hasCompany, isHost, isUnderWay } from "./session.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/**
 * A seat's wins and score stay with the seat. Its chips are what its present holder was paid.
 * @param {State} state
 * @param {(number | null)[]} [ratings] By seat.
 */
export function scoreboard(state, ratings = []) {
  const { seat, seats, wins, totals, table } = state;
  const chips = countsChips(state);
  const columns = [t("score.player"), t("score.wins"), t("score.points")];
  if (chips) columns.push(t("score.chips"));
  const rows = seats.map((player, index) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "who" },
          h("bdi", null, seatName(player)),
          index === seat ? h("span", { class: "tag" }, t("seat.you")) : seatTag(player),
        ),
        ratings[index] &&
          h("small", { class: "muted" }, t("score.rating", { rating: number(ratings[index]) })),
      ),
      h("td", null, goesByTotals(table.rules) ? wins[index] : progress(state, index)),
      h("td", null, signed(totals[index])),
      chips && h("td", null, signed(player?.chips ?? 0)),
    ),
  );
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  return h(
    "table",
    { class: "scoreboard" },
    h("thead", null, h("tr", null, headings)),
    h("tbody", null, rows),
  );
}

/** @param {Session} session */
export function openMoves({ state }) {
  if (!state) return;
  const list = trickList(state);
  openSheet(t("moves.title"), list);
  list.scrollIntoView({ block: "end" });
}

/** @param {State} state */
function otherPeople({ seat, seats, waiting = [], position }) {
  const seated = seats.filter((p, at) => at !== seat && (!p?.bot || p.bot === "program"));
  const queued = waiting.filter((_, index) => index + 1 !== position);
  return [...seated.map((player) => player?.name ?? ""), ...queued].filter(Boolean);
}

/** @param {Session} session */
function leave(session) {
  const { state } = session;
  if (state && state.seat !== null && isUnderWay(state)) session.askToLeave();
  else session.leave();
}

/** @param {Session} session */
export function openMenu(session) {
  const { state } = session;
  if (!state) return;
  const started = state.phase !== "waiting";
  const daily = state.table.kind === "daily";
  const toDay = isUnderWay(state) ? t("menu.daily") : t("results.to_day");

  /** @param {() => unknown} act */
  const closing = (act) => () => {
    sheet.close();
    act();
  };

  /**
   * @param {string} label
   * @param {() => unknown} act
   */
  const item = (label, act) =>
    h("button", { type: "button", onclick: closing(act) }, label, icon("next"));

  const openRules = () =>
    openLazily(import("../waiting/rules-sheet.js"), (rules) => rules.openRules(state.table));
  const openPeople = () =>
    openLazily(import("./people.js"), (people) => people.openPeople(session));
  const openReport = () =>
    openLazily(import("../core/report.js"), (report) =>
      report.openReport(otherPeople(session.state ?? state), { table: state.table.code }),
    );
  const report = item(t("menu.report"), openReport);
  const scores = h("div", { hidden: !started });
  const pause = item(t("menu.pause"), () => session.send({ type: "pause" }));
  const resume = item(t("table.resume"), () => session.send({ type: "resume" }));
  const people = item(t("menu.people"), openPeople);
  const home = h(
    "a",
    { href: session.home() },
    state.table.group ? t("menu.group") : daily ? toDay : t("menu.home"),
    icon("next"),
  );
  const onDevice = session.device?.isLadder()
    ? t("home.ladder_match", { name: seatName(state.seats[1]) })
    : t("kind.practice");
  const sheet = openSheet(
    session.device ? onDevice : t("menu.table", { code: state.table.code }),
    scores,
    h(
      "div",
      { class: "links" },
      item(t("menu.rules"), openRules),
      started && [people, pause, resume, item(t("moves.title"), () => openMoves(session))],
      item(t("settings.title"), openPreferences),
      report,
      home,
      !(daily && state.seat !== null) && item(t("menu.leave"), () => leave(session)),
    ),
  );
  /** @type {{asked?: string, ratings?: (number | null)[]}} */
  let rated = {};

  /** @param {State} now */
  async function lookForRatings({ table, seat, seats, totals }) {
    const asked = JSON.stringify([totals, seats.map((player) => player?.name)]);
    if (table.kind !== "quick" || seat === null || !started || asked === rated.asked) return;
    rated = { asked };
    // An answer that comes late goes to an object that is no longer read.
    Object.assign(rated, await api("GET", `/api/tables/${table.code}/ratings`));
    if (session.state) fill(scores, scoreboard(session.state, rated.ratings));
  }

  session.keepTrue(sheet, (now) => {
    lookForRatings(now).catch(() => {});
    const hosting = isHost(now) && isUnderWay(now);
    fill(scores, started && scoreboard(now, rated.ratings));
    people.hidden = !hasCompany(now);
    pause.hidden = !hosting || now.paused === true;
    resume.hidden = !hosting || !now.paused;
    report.hidden = !otherPeople(now).length;
    home.hidden = now.seat === null && !now.table.group;
  });
}
