// What the board and the page for records share: their words, and the place for an answer.

import { ask, loadCoach } from "../coach/asking.js";
import { ApiError } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { errorText, loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";

// The board's own controls rule out every other kind of impossible position.
const FAULTS = ["not_a_play", "too_many", "hand_size", "over", "opening", "last_card"];

export function loadAnalysis() {
  return Promise.all([loadMessages("analysis"), loadCoach().then(() => loadStyles("analysis"))]);
}

/** @param {import("../coach/asking.js").Progress} [progress] */
function waiting(progress) {
  const ahead = progress?.ahead ? t("analysis.queued", { count: progress.ahead }) : "";
  const text = ahead || t("coach.thinking");
  return [
    h("h2", null, text),
    h("progress", { "aria-label": text }),
    progress?.compiling && h("p", { class: "muted" }, t("coach.compiling")),
  ];
}

/** @param {unknown} error */
export function refusal(error) {
  const { code, word, table, message } = error instanceof ApiError ? error : new ApiError(0, {});
  const isKnown = code === "impossible_position" && FAULTS.includes(word ?? "");
  const text = isKnown ? t(`analysis.fault.${word}`) : errorText(error);
  return [
    h("p", { class: "problem" }, text),
    code === "bad_record" && h("p", { class: "cause", lang: "en" }, message),
    table && h("a", { class: "btn", href: `/t/${table}` }, t("analysis.to_table")),
  ];
}

/** Only the latest question is answered there. */
export function createAnswer() {
  const el = h("section", { class: "answer stack", tabindex: -1 });
  let questions = 0;

  /** @param {import("../types.js").Child[]} children */
  function say(...children) {
    fill(el, ...children).focus({ preventScroll: true });
    el.scrollIntoView();
  }

  return {
    el,
    say,

    /**
     * Shows the wait. Gives null if the question is dropped meanwhile.
     * @param {string} path
     * @param {object} body
     */
    ask(path, body) {
      const question = ++questions;
      say(waiting());
      return ask(
        ["POST", path, body],
        () => question === questions,
        (progress) => fill(el, waiting(progress)),
      );
    },

    /** Empties it, and drops the question. */
    clear() {
      questions++;
      fill(el);
    },
  };
}
