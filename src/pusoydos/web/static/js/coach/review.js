// The review: what the coach adds to the replay of a deal that the viewer played.

import { button, fill, h, icon } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { ask } from "./asking.js";
import { createGraph } from "./graph.js";
import { openRetry } from "./retry.js";
import { because, cost, heading, moveChip, readOut, sentence, tenths } from "./words.js";

export { loadCoach } from "./asking.js";

/** @import { Replayer } from "../history/replayer.js" */
/** @import { Child } from "../types.js" */
/** @import { Decision, Review } from "./types.js" */

/**
 * @param {Review} review
 * @param {(index: number) => void} open
 */
function summary({ notes, key_moments }, open) {
  if (!notes.length) return h("h2", { class: "note-head" }, t("review.no_choices"));
  const good = notes.filter((note) => note.verdict !== "mistake").length;
  const tally = t("review.tally", { good, count: notes.length });
  const tiles = notes
    .filter((note) => key_moments.includes(note.index))
    .map(({ index, played, loss }) => {
      const number = h("span", null, t("review.move", { number: index + 1 }));
      const lost = h("b", null, tenths(-Math.max(loss, 0.1), true));
      return button([number, moveChip(played), lost], () => open(index), "moment");
    });
  const title = tiles.length ? t("review.costly", { count: tiles.length }) : t("review.clean");
  return [
    h("h2", { class: "note-head" }, title),
    tiles.length > 0 && h("div", { class: "moments" }, tiles),
    h("p", { class: "muted" }, tally),
  ];
}

/**
 * @param {Replayer} replayer
 * @param {Review} review
 * @param {(...children: Child[]) => void} say
 */
function present(replayer, review, say) {
  const { match, scores } = replayer.deal;
  const graph = createGraph(review.notes, replayer.moments.length - 1, scores[review.seat]);

  /** @param {number} index */
  function visit(index) {
    replayer.goTo(index);
    settle();
  }

  /** What was pressed has been redrawn, so the focus goes to what took its place. */
  function settle() {
    readOut(replayer.panel);
    if (document.activeElement === document.body) replayer.panel.querySelector("button")?.focus();
  }

  function nextMoment() {
    const { key_moments } = review;
    visit(key_moments.find((index) => index > replayer.index) ?? key_moments[0]);
  }

  /** @param {Decision} note */
  function retry(note) {
    openRetry(replayer, review, note, (then) => {
      const later = review.key_moments.find((index) => index > note.index);
      if (then === "suggestion") suggest(note);
      else if (then === "back") visit(note.index);
      else if (later === undefined) overview();
      else visit(later);
    });
  }

  /** @param {Decision} note */
  function suggest(note) {
    replayer.suppose(note.best);
    const back = button(t("review.your_move"), () => visit(note.index));
    const advice = [heading("better", note.best), because(note.merit, match.seats)];
    say(advice, h("div", { class: "row even" }, back));
    settle();
  }

  /** @param {Decision} note */
  function explain(note) {
    const head = heading(note.verdict, note.played);
    if (note.verdict === "best") return say(head, because(note.merit, match.seats));
    if (!note.reason) return say(head, sentence("review.close", { move: moveChip(note.best) }));
    head.append(h("small", null, cost(note)));
    const again = button(t("common.retry"), () => retry(note), "primary");
    const reveal = button(t("review.suggest"), () => suggest(note));
    say(head, because(note.reason, match.seats), h("div", { class: "row even" }, again, reveal));
  }

  function overview() {
    say(summary(review, visit));
    settle();
  }

  /** @param {number} index */
  function onstep(index) {
    const note = review.notes.find((each) => each.index === index);
    graph.update(index);
    const stoodIn = replayer.moments[index + 1]?.stoodIn;
    const ownTurn = replayer.moments[index].next?.[0] === review.seat;
    if (note) explain(note);
    else if (ownTurn && stoodIn) say(h("p", null, t(`replay.not_judged.${stoodIn}`)));
    else say(summary(review, visit));
    return note;
  }

  replayer.onstep((index) => onstep(index) && readOut(replayer.panel));
  if (review.notes.length) replayer.buttons.before(graph.el, graph.label);
  if (review.key_moments.length) {
    const label = [t("review.next_moment"), icon("next")];
    replayer.buttons.lastElementChild?.before(button(label, nextMoment, "key-moment"));
  }
  replayer.el.classList.toggle("reviewed", review.notes.length > 0);
  onstep(replayer.index);
  // A link to a move opens on that move; otherwise a review begins with what mattered most.
  if (!location.hash) say(summary(review, visit));
  const here = review.notes.find(({ index }) => index === replayer.index);
  if (here?.reason && takeRetry()) retry(here);
  else readOut(replayer.panel);
}

/** Whether the address asks for a second try. It does so once, and not again in a shared link. */
function takeRetry() {
  const url = new URL(location.href);
  if (!url.searchParams.has("retry")) return false;
  url.searchParams.delete("retry");
  history.replaceState(history.state, "", url);
  return true;
}

/** @param {Replayer} replayer */
export function addReview(replayer) {
  const { match, number } = replayer.deal;
  const note = h("section", { class: "note", "aria-label": t("results.review") });
  /** @param {Child[]} children */
  const say = (...children) => void fill(note, ...children);
  let wanted = true;

  /** @param {import("./asking.js").Progress} progress */
  function wait({ ahead, done, of, compiling }) {
    const text = ahead ? t("review.queued", { count: ahead }) : t("review.working");
    const bar = h("progress", { value: done, max: of, "aria-label": text });
    const aside = t(compiling ? "coach.compiling" : "review.fair");
    say(h("h2", { class: "note-head" }, text), bar, h("p", { class: "muted" }, aside));
  }

  async function load() {
    wait({ ahead: 0, done: 0, of: 1, compiling: false });
    try {
      const path = `/api/matches/${match.id}/deals/${number}/review`;
      const review = await ask(["GET", path], () => wanted, wait);
      if (review) present(replayer, review, say);
    } catch (error) {
      const again = h("div", { class: "row even" }, button(t("common.retry"), load));
      say(h("p", null, errorText(error)), again);
    }
  }

  replayer.el.classList.add("reviewing");
  replayer.showAllHands(false);
  fill(replayer.panel, note);
  load();
  return {
    destroy() {
      wanted = false;
    },
  };
}
