// A quick table while it waits: who has come, and how long until bots take the other seats.

import { face, seatName, suitOrder } from "../board/cards.js";
import { api } from "../core/api.js";
import { announce, backs, button, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/poll.js";

/** @import { Offer, State } from "../protocol.js" */

const OFFER_EVERY_MS = 2000;
const FACES_AFTER_MS = 1000;

/** @param {import("./session.js").Session} session */
export function createCountdown(session) {
  const seconds = h("b", { role: "timer" });
  const dial = h("div", { class: "dial" }, seconds);
  const terms = h("p", { class: "row muted" });
  const seats = h("ol", { class: "arrivals" });
  const start = button(t("quick.start"), () => session.send({ type: "start" }), "primary");
  const sit = button(t("quick.sit"), session.sit, "primary");
  const playing = h("p", { class: "playing" });
  /** @type {string | null} */
  let offered = null;
  const join = button(t("quick.join_running"), () => offered && session.moveTo(offered));
  // It takes the place of the seats, so that the buttons below it do not move.
  const offer = h("div", { class: "offer", hidden: true }, h("p", null, t("quick.running")), join);
  const cancel = backs(button(t("common.cancel"), () => session.leave()));
  const el = h(
    "main",
    { class: "countdown" },
    h(
      "div",
      { class: "countdown-top banig" },
      playing,
      h("h1", null, t("quick.title")),
      dial,
      h("p", null, t("quick.fill")),
      terms,
    ),
    h("div", { class: "weave" }),
    h("div", { class: "page" }, seats, offer, h("div", { class: "row" }, cancel, start, sit)),
  );
  let longest = 1;
  // For someone who skips the countdown at once, the cards come first.
  setTimeout(() => import("../board/faces.js").catch(console.warn), FACES_AFTER_MS);

  function showOffer() {
    const hidden = !offered || start.hidden;
    if (offer.hidden && !hidden) announce(t("quick.running"));
    offer.hidden = hidden;
    seats.hidden = !hidden;
  }

  const stopAsking = poll(async () => {
    /** @type {Offer} */
    const { code, playing: count } = await api("GET", `/api/tables/${session.code}/offer`);
    offered = code;
    // The count includes whoever is reading it.
    fill(playing, count > 1 && t("home.playing", { count }));
    showOffer();
    return OFFER_EVERY_MS;
  });

  return {
    el,
    destroy: stopAsking,

    /** @param {State} state */
    update(state) {
      const { rules, stake } = state.table;
      fill(terms, suitOrder(rules.suits), t("table.stake", { stake }));
      const items = state.seats.map((seat, index) =>
        h(
          "li",
          { class: !seat && "empty" },
          seat && face(seat.face),
          h("bdi", null, seat ? seatName(seat) : t("quick.empty")),
          index === state.seat && h("span", { class: "tag" }, t("seat.you")),
        ),
      );
      fill(seats, items);
      start.hidden = state.seat === null || state.seats.filter(Boolean).length > 1;
      sit.hidden = state.seat !== null;
      showOffer();
    },

    tick() {
      const left = session.secondsLeft() ?? 0;
      longest = Math.max(longest, left);
      fill(seconds, Math.ceil(left));
      dial.style.setProperty("--left", String(left / longest));
    },
  };
}
