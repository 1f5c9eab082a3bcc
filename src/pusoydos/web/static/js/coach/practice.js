// The coach at a practice table: a hint on request, and a tracker of the high cards.

import { cardList } from "../board/cards.js";
import { fill, h, iconButton, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { store, stored } from "../core/settings.js";
import { ask } from "./asking.js";
import { createTracker } from "./tracker.js";
import { because, moveChip, readOut } from "./words.js";

export { loadCoach } from "./asking.js";

/** @import { State } from "../protocol.js" */

/**
 * @param {import("../table/session.js").Session} session
 * @param {import("../table/extras.js").Parts} parts
 */
export function addCoach({ device }, { el, board, controls }) {
  const tracker = createTracker();
  const bubble = h("div", { class: "hint", hidden: true });
  const hintButton = iconButton("hint", t("coach.hint"), hint);
  const trackerButton = iconButton("eye", t("tracker.title"), () => {
    store("tracker", !stored("tracker", false));
    showTracker();
    if (!tracker.el.hidden) toast(t("tracker.about"));
  });
  /** @type {State} */
  let state;
  let questions = 0;

  function showTracker() {
    tracker.el.hidden = !stored("tracker", false);
    trackerButton.setAttribute("aria-pressed", String(!tracker.el.hidden));
  }

  function dismiss() {
    questions++;
    if (bubble.contains(document.activeElement)) controls.hand.focus();
    bubble.hidden = true;
    el.classList.remove("hinting");
  }

  /** @param {import("../types.js").Child[]} children */
  function say(...children) {
    const close = iconButton("close", t("common.close"), dismiss);
    fill(bubble, close, ...children).hidden = false;
    el.classList.add("hinting");
  }

  async function hint() {
    if (!state.legal.length) return toast(errorText("not_your_turn"));
    const question = ++questions;
    const wanted = () => question === questions && el.isConnected;
    say(h("p", null, t("coach.thinking")));
    /** @param {import("./asking.js").Progress} progress */
    const wait = ({ compiling }) => {
      const text = t(compiling ? "coach.compiling" : "coach.thinking");
      if (bubble.textContent !== text) say(h("p", null, text));
    };
    try {
      const found = await (device?.hint(state, wanted) ??
        ask(["GET", `/api/tables/${state.table.code}/hint`], wanted, wait));
      if (!found) return;
      if (!device && found.step !== state.step) return dismiss();
      controls.hand.select(cardList(found.move[1] ?? ""));
      const reason = found.reason
        ? because(found.reason, state.seats)
        : h("p", null, t("device.no_reason"));
      reason.prepend(h("b", null, moveChip(found.move)), " ");
      say(reason);
      readOut(bubble);
    } catch (error) {
      dismiss();
      toast(errorText(error));
    }
  }

  hintButton.classList.add("hint-button");
  board.mat.after(tracker.el);
  board.mat.append(h("div", { class: "corner end" }, trackerButton, hintButton));
  controls.el.prepend(bubble);
  // The hint may stand in for the strip, which has to say what is wrong with any other selection.
  controls.hand.el.addEventListener("click", dismiss);
  showTracker();

  return {
    /** @param {State} next */
    update(next) {
      if (next.step !== state?.step || next.deal !== state.deal) dismiss();
      state = next;
      hintButton.setAttribute("aria-disabled", String(!state.legal.length));
      tracker.update(state, state.table.rules.suits);
    },
  };
}
