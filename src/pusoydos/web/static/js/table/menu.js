// The table's menu, with the match's score, and the sheet of this deal's moves.

import { seatName } from "../board/cards.js";
import { seatTag, winPips } from "../board/seats.js";
import { trickList } from "../board/trick-list.js";
import { button, h, icon } from "../core/dom.js";
import { loadMessages, signed, t } from "../core/i18n.js";
import { openPreferences } from "../core/preferences.js";
import { confirmSheet, openLazily, openSheet } from "../core/sheet.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {State} state
 * @param {(seat: number) => HTMLElement | false} [action] Something to offer beside a seat.
 */
export function scoreboard({ seat, seats, wins, totals, table }, action) {
  const worth = table.for_chips ? table.stake : 1;
  const columns = [
    t("score.player"),
    t("score.wins"),
    table.for_chips ? t("score.chips") : t("score.points"),
  ];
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
          action?.(index),
        ),
      ),
      h("td", null, winPips(wins[index], table.rules.wins_needed)),
      h("td", null, signed(totals[index] * worth)),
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

/**
 * @param {Session} session
 * @param {State} state
 */
async function leave(session, { phase, seat, table }) {
  const abandons = seat !== null && (phase === "playing" || phase === "deal_over");
  const staked = table.for_chips && phase === "playing";
  const detail = staked ? t("menu.leave_staked") : t("menu.leave_detail");
  if (!abandons || (await confirmSheet(t("menu.leave_question"), t("results.leave"), detail))) {
    session.leave();
  }
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {string} name
 */
async function askToFree(session, seat, name) {
  const question = t("waiting.free.question", { name });
  if (await confirmSheet(question, t("waiting.free.yes"), t("waiting.free.for_good"))) {
    session.send({ type: "free_seat", seat });
  }
}

/** @param {Session} session */
export function openMenu(session) {
  const { state } = session;
  if (!state) return;
  const started = state.phase !== "waiting";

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

  /** @param {number} seat */
  const freeSeat = (seat) => {
    const player = state.seats[seat];
    const away = player?.covered && !player.left;
    if (!away || state.seat === null || state.table.host !== state.seat || seat === state.seat)
      return false;
    const ask = () =>
      openLazily(loadMessages("waiting"), () => askToFree(session, seat, player.name));
    return button(t("menu.free_seat"), closing(ask), "danger");
  };

  const openRules = () =>
    openLazily(import("../waiting/rules-sheet.js"), (rules) => rules.openRules(state.table));
  const sheet = openSheet(
    t("menu.table", { code: state.table.code }),
    started && scoreboard(state, freeSeat),
    h(
      "div",
      { class: "links" },
      item(t("menu.rules"), openRules),
      started && item(t("moves.title"), () => openMoves(session)),
      item(t("settings.title"), openPreferences),
      state.seat !== null && h("a", { href: "/" }, t("menu.home"), icon("next")),
      item(t("menu.leave"), () => leave(session, session.state ?? state)),
    ),
  );
}
