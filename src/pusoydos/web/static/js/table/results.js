// A deal's results: places, the cards left, the chips, the match so far, and what to do next.

import { cardRow, seatName } from "../board/cards.js";
import { seatTag, winPips } from "../board/seats.js";
import { playsOf } from "../board/trick.js";
import { button, fill, h } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";

/** @import { State } from "../protocol.js" */

/**
 * @param {State} state
 * @param {number} index
 */
function standing({ seat, seats, places, hands, scores, wins, totals, table, phase }, index) {
  const place = places?.[index] ?? 0;
  const stakes = scores?.[index] ?? 0;
  const cards = hands?.[index] ?? [];
  const worth = table.for_chips ? table.stake : 1;
  const sum = `${signed(stakes)} × ${number(table.stake)}`;
  const { wins_needed } = table.rules;
  const ready = seats[index]?.ready && !seats[index].bot;
  return h(
    "li",
    { class: index === seat && "own" },
    h(
      "b",
      {
        class: place === 1 ? "place first" : "place",
        role: "img",
        "aria-label": t("results.place", { place }),
      },
      place,
    ),
    h(
      "span",
      { class: "who" },
      h("bdi", null, seatName(seats[index])),
      index === seat ? h("span", { class: "tag" }, t("seat.you")) : seatTag(seats[index]),
      ready && index !== seat && h("span", { class: "tag ready" }, t("results.ready")),
      winPips(wins[index], wins_needed),
    ),
    h(
      "b",
      { class: `amount ${["loss", "", "gain"][Math.sign(stakes) + 1]}` },
      signed(stakes * worth),
    ),
    h("span", { class: "left" }, cards.length ? cardRow(cards) : t("results.no_cards")),
    h(
      "span",
      { class: "sum" },
      table.for_chips && h("span", null, seats[index]?.on_house ? t("results.on_house") : sum),
      phase === "match_over" &&
        h("span", null, t("results.total", { total: signed(totals[index] * worth) })),
    ),
  );
}

/** @param {State} state */
function headline({ phase, seat, seats, out }) {
  const name = seatName(seats[out[0]]);
  if (phase === "match_over") {
    return out[0] === seat ? t("results.you_won_match") : t("results.won_match", { name });
  }
  return out[0] === seat ? t("results.you_won_deal") : t("results.won_deal", { name });
}

/**
 * @param {import("./session.js").Session} session
 * @param {() => void} onnext
 */
export function createResults(session, onnext) {
  const lastPlay = h("div", { class: "last-play" });
  const title = h("h2", { tabindex: -1 });
  const list = h("ol", { class: "standings" });
  const scoring = h("p", { class: "scoring" });
  const label = h("span");
  const clock = h("span", { class: "clock", role: "timer" });
  const next = button([label, clock], () => waiting() || onnext(), "primary next");
  const review = h("a", { class: "btn" }, t("results.review"));
  const startNow = button(t("results.start_now"), () => session.send({ type: "start" }));
  const change = button(t("results.change"), () => session.send({ type: "configure" }));
  const leave = button(t("results.leave"), session.leave);
  const buttons = h("div", { class: "results-buttons" }, next, review, startNow, change, leave);
  const sheet = h("div", { class: "results-sheet" }, lastPlay, title, list, scoring);
  const el = h(
    "section",
    { class: "results banig", "aria-label": t("results.title") },
    sheet,
    buttons,
  );

  const waiting = () => next.getAttribute("aria-disabled") === "true";

  return {
    el,
    focus: () => (next.hidden ? title : next).focus({ preventScroll: true }),

    /** @param {State} state */
    update(state) {
      const { seat, seats, places, table } = state;
      const over = state.phase === "match_over";
      const ready = seat !== null && seats[seat]?.ready === true;
      const hosting = over && seat !== null && table.host === seat;
      const order = seats
        .map((_, index) => index)
        .sort((a, b) => (places?.[a] ?? 0) - (places?.[b] ?? 0));
      const items = order.map((index) => standing(state, index));
      fill(title, headline(state)).classList.toggle("match", over);
      fill(list, items);
      const winning = playsOf(state.tricks.flat()).filter(([by]) => by === state.out[0]);
      fill(lastPlay, cardRow(winning.at(-1)?.[1] ?? ""));
      const paid = table.for_chips
        ? t("results.stake", { count: table.stake })
        : t("results.tally");
      fill(scoring, t(`scoring.${table.rules.scoring}`), " ", paid);
      if (ready) fill(label, t("results.waiting"));
      else fill(label, over ? t("results.rematch") : t("results.next"));
      next.setAttribute("aria-disabled", String(ready));
      next.hidden = seat === null;
      review.href = `/m/${state.match}/${state.deal}?from=table`;
      startNow.hidden = !hosting || !ready;
      change.hidden = !hosting || ready;
      leave.hidden = !over;
    },

    /** @param {number | null} seconds Until the next deal starts. */
    tick(seconds) {
      fill(clock, seconds !== null && t("table.seconds", { seconds: Math.ceil(seconds) }));
    },
  };
}
