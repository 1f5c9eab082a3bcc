// Who is at the table, and who will take the empty seats.

import { seatName } from "../board/cards.js";
import { api } from "../core/api.js";
import { h, icon, iconButton } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { confirmSheet, openSheet } from "../core/sheet.js";

/** @import { Seat, State } from "../types.js" */

/** @param {string} name */
function rename(name) {
  const input = h("input", { id: "room-name", value: name, autocomplete: "nickname" });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await api("PATCH", "/api/me", { name: input.value });
      sheet.close();
    } catch (error) {
      problem.textContent = errorText(error);
    }
  }
  const save = h("button", { class: "btn primary" }, t("common.save"));
  const label = h("label", { for: input.id }, t("room.name"));
  const row = h("div", { class: "row" }, input, save);
  const sheet = openSheet(
    t("room.rename"),
    h("form", { class: "field", onsubmit }, label, row, problem),
  );
  input.focus();
  input.select();
}

/** @param {State} state */
function emptySeat({ table }) {
  const level = t(`room.bots.${table.bots}`);
  return h(
    "li",
    { class: "place empty" },
    h("span", { class: "avatar" }, icon("bot")),
    h("span", { class: "who" }, t("room.empty"), h("small", null, t("room.empty_bot", { level }))),
  );
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {number} index
 * @param {(seat: number, name: string) => void} free
 */
function takenSeat(state, seat, index, free) {
  const name = seatName(seat);
  const mine = index === state.seat;
  const notes = [
    mine && t("room.you"),
    index === state.table.host && t("room.host"),
    seat.bot && t("room.program"),
    !seat.connected && t("room.away"),
  ].filter(Boolean);
  async function askToFree() {
    const question = t("room.free.question", { name });
    if (await confirmSheet(question, t("room.free.yes"), t("room.free.detail"))) free(index, name);
  }
  return h(
    "li",
    { class: seat.connected ? "place" : "place away" },
    h("span", { class: "avatar", "data-seat": index, "aria-hidden": true }, [...name][0]),
    h(
      "span",
      { class: "who" },
      h("bdi", null, name),
      notes.length > 0 && h("small", null, notes.join(" · ")),
    ),
    mine && iconButton("edit", t("room.rename"), () => rename(seat.name)),
    !mine && isHost(state) && iconButton("close", t("room.free.label", { name }), askToFree),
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
  return h("ol", { class: "places" }, seats);
}
