// A quick table while it waits: who has come, and how long until bots take the other seats.

import { seatName, suitOrder } from "../board/cards.js";
import { backs, button, fill, h, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";

/** @import { State } from "../protocol.js" */

/** @param {import("./session.js").Session} session */
export function createCountdown(session) {
  const seconds = h("b", { role: "timer" });
  const dial = h("div", { class: "dial" }, seconds);
  const terms = h("p", { class: "row muted" });
  const seats = h("ol", { class: "arrivals" });
  const start = button(t("quick.start"), () => session.send({ type: "start" }), "primary");
  const sit = button(
    t("quick.sit"),
    () => session.sit().catch((error) => toast(errorText(error))),
    "primary",
  );
  const el = h(
    "main",
    { class: "countdown" },
    h(
      "div",
      { class: "countdown-top banig" },
      h("h1", null, t("quick.title")),
      dial,
      h("p", null, t("quick.fill")),
      terms,
    ),
    h("div", { class: "weave" }),
    h(
      "div",
      { class: "page" },
      seats,
      h("div", { class: "row" }, backs(button(t("common.cancel"), session.leave)), start, sit),
    ),
  );
  let longest = 1;

  return {
    el,

    /** @param {State} state */
    update(state) {
      const { rules, stake } = state.table;
      fill(terms, suitOrder(rules.suits), t("table.stake", { stake }));
      const items = state.seats.map((seat, index) =>
        h(
          "li",
          { class: !seat && "empty" },
          h("bdi", null, seat ? seatName(seat) : t("quick.empty")),
          index === state.seat && h("span", { class: "tag" }, t("seat.you")),
        ),
      );
      fill(seats, items);
      start.hidden = state.seat === null || state.seats.filter(Boolean).length > 1;
      sit.hidden = state.seat !== null;
    },

    tick() {
      const left = session.secondsLeft() ?? 0;
      longest = Math.max(longest, left);
      fill(seconds, Math.ceil(left));
      dial.style.setProperty("--left", String(left / longest));
    },
  };
}
