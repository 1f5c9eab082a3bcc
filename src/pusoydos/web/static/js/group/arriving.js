// A night's table before its first deal: who has arrived, and how long the others have.

import { seatName } from "../board/cards.js";
import { backs, button, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { noteVisit } from "./escort.js";
import { followGroup, loadGroup } from "./feed.js";

/** @import { State } from "../protocol.js" */

/** @param {import("../table/session.js").Session} session */
export async function createArriving(session) {
  await loadGroup();
  const leaving = new AbortController();
  const feed = followGroup(session.state?.table.group ?? "", leaving.signal, drawNight);
  const title = h("h1", null, t("kind.night"));
  const seconds = h("b", { role: "timer" });
  const dial = h("div", { class: "dial" }, seconds);
  const seats = h("ol", { class: "arrivals" });
  const deal = button(t("night.deal_now"), () => feed.act("POST", "/night/deal"), "primary");
  const back = backs(h("a", { class: "btn", href: session.home() }, t("common.back")));
  const el = h(
    "main",
    { class: "countdown" },
    h("div", { class: "countdown-top banig" }, title, dial, h("p", null, t("night.cover"))),
    h("div", { class: "weave" }),
    h("div", { class: "page" }, seats, h("div", { class: "row" }, back, deal)),
  );
  let longest = 1;

  function drawNight() {
    const { night } = feed;
    if (night) fill(title, t("night.match", { match: night.match, matches: night.matches }));
    deal.hidden = !feed.leads();
  }

  drawNight();
  return {
    el,
    destroy: () => leaving.abort(),

    /** @param {State} state */
    update(state) {
      noteVisit(state.table.code);
      const items = state.seats.map((seat, index) =>
        h(
          "li",
          { class: !seat?.connected && "empty" },
          h("bdi", null, seatName(seat)),
          index === state.seat && h("span", { class: "tag" }, t("seat.you")),
          !seat?.connected && h("span", { class: "tag" }, t("night.not_here")),
        ),
      );
      fill(seats, items);
    },

    tick() {
      const left = session.secondsLeft();
      longest = Math.max(longest, left ?? 0);
      fill(seconds, left === null ? "…" : Math.ceil(left));
      dial.style.setProperty("--left", String((left ?? longest) / longest));
    },
  };
}
