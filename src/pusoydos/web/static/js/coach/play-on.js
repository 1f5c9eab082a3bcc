// Playing on against bots from a moment of a finished deal. Nothing is kept, and nothing is staked.

import { seatName } from "../board/cards.js";
import { trickList } from "../board/trick-list.js";
import { button, h, iconButton } from "../core/dom.js";
import { errorText, signed, t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { ask } from "./asking.js";
import { createStage } from "./stage.js";
import { createTracker } from "./tracker.js";

/** @import { Replayer } from "../history/replayer.js" */
/** @import { Branch, Scene } from "./types.js" */

/**
 * Takes the replay's place on the screen until it is closed.
 * @param {Replayer} replayer
 * @param {number} seat
 */
export function openPlayOn(replayer, seat) {
  const { deal, index } = replayer;
  const { rules } = deal.match;
  const seats = deal.match.seats.map((holder, each) => ({
    name: seatName(holder),
    face: holder.face,
    bot: each === seat ? null : "master",
  }));
  const onmove = (/** @type {string[]} */ cards) => advance([...made, cards]);
  const stage = createStage({ rules, seat, seats, onback: () => close(), onmove });
  const tracker = createTracker();
  const moment = replayer.moments[index];
  const counts = moment.hands.map((hand) => hand.length);
  const unasked = { hand: moment.hands[seat], plays: [], legal: [], must_include: null };
  /** @type {Scene} */
  const start = { ...moment, ...unasked, counts, turn: moment.next?.[0] ?? null };
  let scene = start;
  /** @type {string[][]} Every seat's moves since that moment. */
  let made = [];
  let questions = 0;

  /** @param {Scene} shown */
  function follow(shown) {
    scene = shown;
    tracker.update(shown, rules.suits);
  }

  function restart() {
    follow(start);
    advance([]);
  }

  /** @param {number} stakes */
  function finish(stakes) {
    const result = { stakes: signed(stakes), before: signed(deal.scores[seat]) };
    stage.show(scene, "");
    stage.say(h("p", null, t("play_on.result", result)));
    stage.offer(
      button(t("common.retry"), restart),
      button(t("play_on.back"), () => close(), "primary"),
    );
  }

  /** @param {string[][]} moves */
  async function advance(moves) {
    const question = ++questions;
    const path = `/api/matches/${deal.match.id}/deals/${deal.number}/branches`;
    stage.show(scene, t("coach.thinking"));
    stage.say(h("p", null, t("play_on.about")));
    stage.offer();
    try {
      /** @type {Branch | null} */
      const branch = await ask(
        ["POST", path, { index, seat, moves }],
        () => question === questions,
      );
      if (!branch) return;
      made = [...moves, ...branch.replies];
      if ((await stage.play(branch.scenes, follow)) && branch.scores) finish(branch.scores[seat]);
    } catch (error) {
      stage.say(h("p", null, errorText(error)));
      stage.offer(button(t("common.retry"), () => advance(moves), "primary"));
    }
  }

  const listMoves = () => openSheet(t("moves.title"), trickList({ ...scene, seat, seats }));
  stage.el.classList.add("retry");
  stage.mat.append(
    h("div", { class: "corner start" }, iconButton("list", t("moves.title"), listMoves)),
    h("div", { class: "corner end" }, iconButton("undo", t("puzzle.restart"), restart)),
  );
  stage.mat.after(tracker.el);
  stage.entitle(t("play_on.title"), t("review.move", { number: index + 1 }));
  const close = replayer.cover(stage.el, () => {
    questions++;
    stage.destroy();
  });
  restart();
}
