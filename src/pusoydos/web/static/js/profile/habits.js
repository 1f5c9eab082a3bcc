// The kinds of mistake that the coach finds most in a player's own moves, and a way back to each.

import { ask } from "../coach/asking.js";
import { moveChip, tenths } from "../coach/words.js";
import { api } from "../core/api.js";
import { announce, fill, h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { when } from "../history/summary.js";
import { action } from "./parts.js";

/** @import { Habit, OwnMistake, Progress } from "../protocol.js" */

const MOST_SHOWN = 3;

/** @param {OwnMistake} mistake */
function positionLink({ match, deal, index, at, played, loss }) {
  return h(
    "a",
    { href: `/m/${match}/${deal}?retry=1#${index}` },
    h("span", { class: "what" }, moveChip(played), h("small", null, when(at))),
    h("b", { class: "net", "data-sign": -1 }, tenths(-Math.max(loss, 0.1), true)),
    icon("next"),
  );
}

/**
 * @param {Habit} habit
 * @param {number} place
 */
function habitView({ kind, count, latest }, place) {
  return h(
    "details",
    { class: "habit", open: !place },
    h(
      "summary",
      null,
      h("b", null, t(`habit.${kind}.name`)),
      h("span", { class: "muted" }, t("habits.times", { count })),
      icon("next"),
    ),
    h("p", { class: "muted" }, t(`habit.${kind}.cure`)),
    h("div", { class: "links entries" }, latest.map(positionLink)),
  );
}

/** @param {Progress} progress */
function verdict({ reviewed, habits, unreviewed }) {
  if (habits.length) return `${t("habits.from", { count: reviewed })} ${t("habits.how")}`;
  if (reviewed) return t("habits.clean", { count: reviewed });
  return unreviewed.length ? t("habits.unseen") : t("habits.none");
}

/** @param {Progress} first */
export function habitsPanel(first) {
  const el = h("section", { class: "panel stack habits", tabindex: -1 });

  /**
   * @param {Progress["unreviewed"]} deals
   * @param {HTMLProgressElement} bar
   */
  async function study(deals, bar) {
    const wanted = () => el.isConnected;
    bar.hidden = false;
    try {
      for (const [done, { match, deal }] of deals.entries()) {
        bar.value = done;
        const path = `/api/matches/${match}/deals/${deal}/review`;
        const review = await ask(["GET", path], wanted, (progress) => {
          bar.value = done + progress.done / (progress.of || 1);
        });
        if (!review) return;
      }
    } finally {
      bar.hidden = true;
    }
    /** @type {Progress} */
    const progress = await api("GET", "/api/me/progress");
    if (el.contains(document.activeElement)) el.focus({ preventScroll: true });
    draw(progress);
    announce(verdict(progress));
  }

  /** @param {Progress} progress */
  function draw(progress) {
    const { habits, unreviewed } = progress;
    const count = unreviewed.length;
    const bar = h("progress", { max: count, hidden: true, "aria-label": t("review.working") });
    fill(
      el,
      h("h2", null, t("habits.title")),
      h("p", { class: "muted" }, verdict(progress)),
      habits.slice(0, MOST_SHOWN).map(habitView),
      count > 0 && [bar, action(t("habits.study", { count }), () => study(unreviewed, bar), "")],
    );
  }

  draw(first);
  return el;
}
