// Who is at the table, and who will take the empty seats.

import { seatName } from "../board/cards.js";
import { me } from "../core/api.js";
import { h, icon, iconButton } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { confirmSheet, openLazily } from "../core/sheet.js";

/** @import { SeatInfo, State } from "../protocol.js" */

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
 * @param {(seat: number, name: string) => void} free
 */
function takenSeat(state, seat, index, free) {
  const name = seatName(seat);
  const mine = index === state.seat;
  const notes = [
    mine && t("seat.you"),
    index === state.table.host && t("waiting.host"),
    seat.bot && t("seat.bot"),
    !seat.connected && t("seat.offline"),
  ].filter(Boolean);
  async function askToFree() {
    const question = t("waiting.free.question", { name });
    if (await confirmSheet(question, t("waiting.free.yes"), t("waiting.free.detail")))
      free(index, name);
  }
  return h(
    "li",
    { class: seat.connected ? "sitter" : "sitter absent" },
    h("span", { class: "avatar", "data-seat": index, "aria-hidden": true }, [...name][0]),
    h(
      "span",
      { class: "sitter-name" },
      h("bdi", null, name),
      notes.length > 0 && h("small", null, notes.join(" · ")),
    ),
    mine && iconButton("edit", t("name.title"), rename),
    !mine && isHost(state) && iconButton("close", t("waiting.free.label", { name }), askToFree),
  );
}

/** @param {State} state */
export function isHost({ seat, table }) {
  return seat !== null && seat === table.host;
}

/**
 * @param {State} state
 * @param {(seat: number, name: string) => void} free
 */
export function seatList(state, free) {
  const seats = state.seats.map((seat, index) =>
    seat ? takenSeat(state, seat, index, free) : emptySeat(state),
  );
  return h("ol", { class: "sitters" }, seats);
}
