// A second try at a decision, with only what the player knew then.

import { keyOf } from "../board/choice.js";
import { trickList } from "../board/trick-list.js";
import { button, h, iconButton, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { after } from "../history/moments.js";
import { ask } from "./asking.js";
import { createStage } from "./stage.js";
import { createTracker } from "./tracker.js";
import { because, cost, heading, moveChip, sentence } from "./words.js";

/** @import { Moment } from "../history/moments.js" */
/** @import { Replayer } from "../history/replayer.js" */
/** @import { Decision, Note, Review } from "./types.js" */

/**
 * Takes the replay's place on the screen until it is closed.
 * @param {Replayer} replayer
 * @param {Review} review
 * @param {Decision} decision
 * @param {(then: "back" | "suggestion" | "next") => void} onclose
 */
export function openRetry(replayer, { seat, plays }, decision, onclose) {
  const { match, number } = replayer.deal;
  const { index, legal, must_include, must_play, sizes, refusals } = decision;
  const moment = replayer.moments[index];
  const { seats, rules } = match;
  const stage = createStage({ rules, seat, seats, onback: () => close("back"), onmove });
  const tracker = createTracker();
  let wanted = true;

  /**
   * @param {Moment} shown
   * @param {string} [notice]
   */
  function show(shown, notice) {
    const { hands, tricks, to_beat, exchange } = shown;
    const counts = hands.map((hand) => hand.length);
    const turn = shown === moment ? seat : null;
    const choice = { legal: turn === null ? [] : legal, must_include, must_play, sizes, refusals };
    stage.show(
      { ...choice, hand: hands[seat], plays, counts, turn, tricks, to_beat, exchange },
      notice,
    );
  }

  function invite() {
    show(moment);
    stage.hand.select([]);
    stage.say(sentence("review.invite", { move: moveChip(decision.played) }));
    stage.offer();
  }

  /**
   * @param {string[]} cards
   * @returns {Promise<Note | null>}
   */
  async function judge(cards) {
    if (keyOf(cards) === keyOf(decision.played[1] ?? "")) return decision;
    if (keyOf(cards) === keyOf(decision.best[1] ?? "")) {
      return { ...decision, played: decision.best, verdict: "best", reason: null };
    }
    show(moment, t("coach.thinking"));
    const path = `/api/matches/${match.id}/deals/${number}/tries`;
    return ask(["POST", path, { index, cards }], () => wanted);
  }

  /** @param {string[]} cards */
  async function onmove(cards) {
    const note = await judge(cards).catch((error) => {
      toast(errorText(error));
      show(moment);
    });
    if (!note) return;
    show(after(moment, note.played), "");
    const head = heading(note.verdict, note.played);
    const again = (style = "") => button(t("common.retry"), invite, style);
    if (note.reason) {
      head.append(h("small", null, cost(note)));
      stage.say(head, because(note.reason, seats));
      stage.offer(
        again("primary"),
        button(t("review.suggest"), () => close("suggestion")),
      );
    } else {
      const isBest = note.verdict === "best";
      stage.say(head, isBest ? because(note.merit, seats) : sentence("review.near_enough"));
      stage.offer(
        again(),
        button(t("review.go_on"), () => close("next"), "primary"),
      );
    }
  }

  /** @param {Parameters<typeof onclose>[0]} then */
  function close(then) {
    uncover();
    onclose(then);
  }

  const listMoves = () => openSheet(t("moves.title"), trickList({ ...moment, seat, seats }));
  stage.el.classList.add("retry");
  stage.mat.append(
    h("div", { class: "corner start" }, iconButton("list", t("moves.title"), listMoves)),
  );
  stage.mat.after(tracker.el);
  tracker.update({ hand: moment.hands[seat], tricks: moment.tricks }, rules.suits);
  stage.entitle(t("review.retry_title"), t("review.move", { number: index + 1 }));
  const uncover = replayer.cover(stage.el, () => {
    wanted = false;
    stage.destroy();
  });
  invite();
}
