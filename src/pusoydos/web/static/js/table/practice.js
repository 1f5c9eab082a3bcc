// The tools that only a practice table has.

import { h, iconButton, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/** @param {State} state */
function ownMoves({ tricks, seat, exchange }) {
  const gaveBack = exchange?.winner === seat && exchange.returned !== null;
  return tricks.flat().filter(([by]) => by === seat).length + Number(gaveBack);
}

/**
 * The server refuses a take-back that a bot's move has outrun, so it is asked for again at each
 * new step until the move is gone. Its step keeps it from applying twice.
 * @param {Session} session
 */
function createTakeBack(session) {
  /** @type {{step: number, moves: number} | null} */
  let asked = null;
  const el = iconButton("undo", t("table.take_back"), () => {
    const { state } = session;
    if (!state || el.getAttribute("aria-disabled") === "true") return;
    if (session.dropped) toast(errorText("offline"));
    else ask(state.step, ownMoves(state) + Number(session.sending()));
  });

  /**
   * @param {number} step
   * @param {number} moves The player's own, counting the one to take back.
   */
  function ask(step, moves) {
    asked = { step, moves };
    session.send({ type: "take_back", step });
  }

  return {
    el,

    /** @param {State} state */
    update(state) {
      const playing = state.phase === "playing";
      el.setAttribute("aria-disabled", String(!playing || !ownMoves(state)));
      if (!asked || asked.step === state.step) return;
      const { moves } = asked;
      asked = null;
      if (ownMoves(state) !== moves) return;
      if (playing) ask(state.step, moves);
      else toast(errorText("deal_over"));
    },
  };
}

/**
 * @param {Session} session
 * @param {import("./extras.js").Parts} parts
 */
export function createPracticeTools(session, parts) {
  const takeBack = createTakeBack(session);
  parts.board.mat.append(h("div", { class: "corner start" }, takeBack.el));
  /** @type {ReturnType<typeof import("../coach/practice.js").addCoach> | undefined} */
  let coach;

  import("../coach/practice.js")
    .then(async ({ addCoach, loadCoach }) => {
      await loadCoach();
      coach = addCoach(session, parts);
      if (session.state) coach.update(session.state);
    })
    .catch(console.warn);
  // Nothing else at a device's table needs the network, so leaving it must not.
  if (session.device) import("./leaving.js").catch(console.warn);

  return {
    /** @param {State} state */
    update(state) {
      takeBack.update(state);
      coach?.update(state);
    },
  };
}
