// The tools that only a practice table has.

import { h, iconButton } from "../core/dom.js";
import { t } from "../core/i18n.js";

/**
 * @param {import("./session.js").Session} session
 * @param {import("./extras.js").Parts} parts
 */
export function createPracticeTools(session, parts) {
  const takeBack = iconButton("undo", t("table.take_back"), () => {
    if (takeBack.getAttribute("aria-disabled") === "true") return;
    session.send({ type: "take_back", step: session.state?.step });
  });
  parts.board.mat.append(h("div", { class: "corner start" }, takeBack));
  /** @type {ReturnType<typeof import("../coach/practice.js").addCoach> | undefined} */
  let coach;

  import("../coach/practice.js")
    .then(async ({ addCoach, loadCoach }) => {
      await loadCoach();
      coach = addCoach(parts);
      if (session.state) coach.update(session.state);
    })
    .catch(console.warn);

  return {
    /** @param {import("../types.js").State} state */
    update(state) {
      const hasMoved = state.tricks.flat().some(([seat]) => seat === state.seat);
      takeBack.setAttribute("aria-disabled", String(!hasMoved || state.phase !== "playing"));
      coach?.update(state);
    },
  };
}
