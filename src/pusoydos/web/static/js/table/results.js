// A deal's results: places, the cards left, the chips, the match so far, and what to do next.

import { cardRow, face, seatName } from "../board/cards.js";
import { goesByTotals, progress } from "../board/progress.js";
import { seatTag } from "../board/seats.js";
import { playsOf } from "../board/trick.js";
import { button, fill, h, iconButton } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";
import { openLazily } from "../core/sheet.js";
import { arithmetic } from "./arithmetic.js";
import { createOutlook } from "./outlook.js";
import { isHost } from "./session.js";

/** @import { State } from "../protocol.js" */

/**
 * Whether this match has chips to count, though some of its deals may be tallies.
 * @param {State} state
 */
export function countsChips({ table, seats }) {
  return table.for_chips || seats.some((seat) => seat?.chips);
}

/**
 * @param {State} state
 * @param {number} index
 */
function matchTotal(state, index) {
  const chips = signed(state.seats[index]?.chips ?? 0);
  if (state.table.for_chips) return t("results.total", { total: chips });
  // The deal's own figure is a score, so chips from earlier deals must say what they are.
  if (countsChips(state)) return t("results.total_chips", { total: chips });
  return t("results.total", { total: signed(state.totals[index]) });
}

/**
 * @param {State} state
 * @param {number} index
 */
function howPaid({ seats, scores, table }, index) {
  if (seats[index]?.just_seated) return t("results.just_seated");
  if (seats[index]?.on_house) return t("results.on_house");
  return `${signed(scores?.[index] ?? 0)} × ${number(table.stake)}`;
}

/**
 * A seat's place in the deal; once a match that goes by totals is over, its place in that.
 * @param {State} state
 * @param {number} index
 */
function placeOf({ phase, places, totals, table }, index) {
  if (phase !== "match_over" || !goesByTotals(table.rules)) return places?.[index] ?? 0;
  return 1 + totals.filter((total) => total > totals[index]).length;
}

/**
 * What the deal paid a seat: chips, or where there are none, stakes.
 * @param {State} state
 * @param {number} index
 */
export function amountOf({ seats, scores, table }, index) {
  return (table.for_chips ? seats[index]?.paid : scores?.[index]) ?? 0;
}

/**
 * @param {State} state
 * @param {number} index
 */
function standing(state, index) {
  const { seat, seats, hands, table, phase } = state;
  const place = placeOf(state, index);
  const cards = hands?.[index] ?? [];
  const amount = amountOf(state, index);
  const ready = seats[index]?.ready && !seats[index].bot;
  return h(
    "li",
    { class: index === seat && "own", "data-seat": index },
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
      face(seats[index]?.face, amount < 0 ? "glum" : place === 1 ? "happy" : "calm"),
      h("bdi", null, seatName(seats[index])),
      index === seat ? h("span", { class: "tag" }, t("seat.you")) : seatTag(seats[index]),
      ready && index !== seat && h("span", { class: "tag ready" }, t("results.ready")),
      progress(state, index),
    ),
    h("b", { class: `amount ${["loss", "", "gain"][Math.sign(amount) + 1]}` }, signed(amount)),
    h("span", { class: "left" }, cards.length ? cardRow(cards) : t("results.no_cards")),
    h(
      "span",
      { class: "sum" },
      table.for_chips && h("span", null, howPaid(state, index)),
      phase === "match_over" && h("span", null, matchTotal(state, index)),
    ),
    arithmetic(table.rules, state.debts?.[index]),
  );
}

/**
 * @param {State} state
 * @param {number} winner
 * @param {"deal" | "match"} what
 */
export function headline({ seat, seats }, winner, what) {
  const name = seatName(seats[winner]);
  if (seats[winner]?.just_seated) return t(`results.earlier_won_${what}`, { name });
  if (seats[winner]?.left || seats[winner]?.on_house) return t(`results.bot_won_${what}`, { name });
  return winner === seat ? t(`results.you_won_${what}`) : t(`results.won_${what}`, { name });
}

/**
 * Nobody's, where the seat won for someone other than its holder.
 * @param {State} state
 */
export function winnersFace({ seats, winner }) {
  const { face, just_seated, left, on_house } = seats[winner ?? -1] ?? {};
  return just_seated || left || on_house ? undefined : face;
}

/** @param {State} state */
function stakeInWords({ table }) {
  if (table.for_chips) return t("results.stake", { count: table.stake });
  return table.stake && table.kind !== "practice" ? t("results.was_tally") : t("results.tally");
}

/**
 * @param {import("./session.js").Session} session
 * @param {() => void} onnext
 */
export function createResults(session, onnext) {
  const lastPlay = h("div", { class: "last-play" });
  const title = h("h2", { tabindex: -1 });
  const crown = h("div", { class: "crown" });
  const heading = h("div", { class: "results-head" }, crown, title);
  const list = h("ol", { class: "standings" });
  const scoring = h("p", { class: "scoring" });
  const label = h("span");
  const clock = h("span", { class: "clock", role: "timer" });
  const next = button([label, clock], () => waiting() || onnext(), "primary next");
  const { device } = session;
  /** @type {HTMLElement} */
  const review = device
    ? button(t("results.review"), () => device.review(review))
    : h("a", { class: "btn" }, t("results.review"));
  const startNow = button(t("results.start_now"), () => session.send({ type: "start" }));
  const change = button(t("results.change"), () => session.send({ type: "configure" }));
  const resume = button(t("table.resume"), () => session.send({ type: "resume" }));
  const leave = button(t("results.leave"), () => session.leave());
  const toDay = button(t("results.to_day"), () => session.leave(), "primary");
  const share = iconButton("share", t("results.share"), () =>
    openLazily(import("./share.js"), ({ shareMatch }) => shareMatch(shown)),
  );
  /** @type {State} */
  let shown;
  const hostButtons = [startNow, change, resume];
  const buttons = h(
    "div",
    { class: "results-buttons" },
    [next, toDay, share],
    review,
    hostButtons,
    leave,
  );
  const outlook = createOutlook();
  const sheet = h("div", { class: "results-sheet" }, lastPlay, heading, list, scoring, outlook.el);
  const el = h(
    "section",
    { class: "results banig", "aria-label": t("results.title") },
    sheet,
    buttons,
  );

  const waiting = () => next.getAttribute("aria-disabled") === "true";

  return {
    el,
    focus: () => ([next, toDay].find((way) => !way.hidden) ?? title).focus({ preventScroll: true }),

    /** @param {State} state */
    update(state) {
      const { seat, seats, table } = state;
      const over = state.phase === "match_over";
      const ready = seat !== null && seats[seat]?.ready === true;
      const dayDone = over && table.kind === "daily";
      const movesOn = dayDone || (over && table.kind === "night");
      const hosting = over && isHost(state);
      const order = seats
        .map((_, index) => index)
        .sort((a, b) => placeOf(state, a) - placeOf(state, b));
      const items = order.map((index) => standing(state, index));
      fill(
        title,
        headline(state, state.winner ?? state.out[0], over ? "match" : "deal"),
      ).classList.toggle("match", over);
      fill(list, items);
      shown = state;
      fill(crown, over && face(winnersFace(state), "happy"));
      crown.hidden = !winnersFace(state);
      lastPlay.hidden = !crown.hidden;
      share.hidden = !over;
      const winning = playsOf(state.tricks.flat()).filter(([by]) => by === state.out[0]);
      fill(lastPlay, cardRow(winning.at(-1)?.[1] ?? ""));
      const size = table.rules.hand_size ?? 13;
      fill(scoring, t(`scoring.${table.rules.scoring}`, { size }), " ", stakeInWords(state));
      outlook.update(state);
      if (ready) fill(label, t("results.waiting"));
      else fill(label, over ? t("results.rematch") : t("results.next"));
      next.setAttribute("aria-disabled", String(ready));
      next.hidden = seat === null || movesOn;
      toDay.hidden = !dayDone;
      if (!device) review.setAttribute("href", `/m/${state.match}/${state.deal}?from=table`);
      startNow.hidden = !hosting || !ready;
      change.hidden = !hosting || ready;
      resume.hidden = !state.paused || !isHost(state);
      leave.hidden = !over || movesOn;
    },

    /** @param {number | null} seconds Until the next deal starts. */
    tick(seconds) {
      fill(clock, seconds !== null && t("table.seconds", { seconds: Math.ceil(seconds) }));
    },
  };
}
