// Who is at the table, and who will take the empty seats.

import { seatName } from "../board/cards.js";
import { face } from "../board/faces.js";
import { me } from "../core/api.js";
import { h, icon, iconButton } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openLazily } from "../core/sheet.js";
import { hostButtons, powersOver } from "./host.js";

/** @import { SeatInfo, State } from "../protocol.js" */
/** @import { Session } from "../table/session.js" */

function rename() {
  const loading = Promise.all([import("../home/sheets.js"), me()]);
  // The table sends everyone the new name, so there is nothing to do once it is saved.
  openLazily(loading, ([sheets, guest]) => sheets.openRename(guest, () => {}));
}

/** @param {State} state */
function emptySeat({ table }) {
  const level = t(`level.${table.bots}`);
  return h(
    "li",
    { class: "sitter vacant" },
    h("span", { class: "avatar" }, icon("bot")),
    h(
      "span",
      { class: "sitter-name" },
      t("quick.empty"),
      h("small", null, t("waiting.empty_bot", { level })),
    ),
  );
}

/**
 * @param {State} state
 * @param {SeatInfo} seat
 * @param {number} index
 * @param {Session} session
 */
function takenSeat(state, seat, index, session) {
  const name = seatName(seat);
  const mine = index === state.seat;
  const notes = [
    mine && t("seat.you"),
    index === state.table.host && (state.table.stand_in ? t("people.stand_in") : t("waiting.host")),
    seat.bot && t("seat.bot"),
    seat.left ? t("seat.left") : !seat.connected && t("seat.offline"),
    seat.covered && t("seat.covered"),
    seat.replaced_by && t("people.next", { name: seat.replaced_by }),
  ].filter(Boolean);
  return h(
    "li",
    { class: seat.connected ? "sitter" : "sitter absent" },
    face(seat.face),
    h(
      "span",
      { class: "sitter-name" },
      h("bdi", null, name),
      notes.length > 0 && h("small", null, notes.join(" · ")),
    ),
    mine && iconButton("edit", t("name.title"), rename),
    hostButtons(state, index, session),
  );
}

/**
 * All that the lists of people are drawn from.
 * @param {State} state
 */
export function peopleShown(state) {
  const { seats, seat, table, waiting, offline, visitors, onlookers, position } = state;
  const powers = seats.map((_, index) => powersOver(state, index));
  return [seats, seat, table, waiting, offline, visitors, onlookers, position, powers];
}

/**
 * @param {State} state
 * @param {Session} session
 */
export function seatList(state, session) {
  const seats = state.seats.map((seat, index) =>
    seat ? takenSeat(state, seat, index, session) : emptySeat(state),
  );
  return h("ol", { class: "sitters" }, seats);
}
