// What a group adds to one of its tables: its own reactions, and on a night, where to go next.

import { button, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { redrawer } from "../waiting/redraw.js";
import { goToOwnTable, noteVisit, ownTable } from "./escort.js";
import { followGroup, loadGroup } from "./feed.js";
import { countdown } from "./night.js";

/**
 * @param {import("../table/session.js").Session} session
 * @param {import("../table/extras.js").Parts} parts
 * @param {AbortSignal} signal
 */
export async function addGroup(session, { el, controls }, signal) {
  const { code, group = "", kind } = session.state?.table ?? {};
  if (code) noteVisit(code);
  await loadGroup();
  const feed = followGroup(group, signal, update);
  // One for those who watch, and one under the results: they are never on show together.
  const bars = [createBar(), createBar()];
  controls.el.append(bars[0].el);
  el.querySelector(".results-buttons")?.prepend(bars[1].el);

  function createBar() {
    const news = h("p", { role: "timer" });
    const buttons = h("div", { class: "row even" });
    const el = h("div", { class: "night-bar", hidden: true }, news, buttons);
    return { el, news, draw: redrawer(buttons) };
  }

  function update() {
    const { night } = feed;
    const { state } = session;
    session.groupReactions = feed.group?.reactions ?? [];
    if (kind !== "night" || !night || !state) return;
    const finished = state.phase === "match_over";
    const over = night.phase === "over";
    const others = night.tables.filter((each) => each.open && each.phase !== "match_over");
    const next = others.find((each) => each.code > (code ?? "")) ?? others[0];
    const elsewhere = next?.code === code ? null : next?.code;
    const seated = Boolean(ownTable(feed));
    const left = others.length > 0 && t("night.still_playing", { count: others.length });
    const watch = () => navigate(`/t/${elsewhere}`, { replace: true });
    const standings = () => navigate(session.home(), { up: true });
    for (const { el, news, draw } of bars) {
      el.hidden = state.seat !== null && !finished;
      fill(news, finished && (over ? t("night.over") : countdown(feed) || left));
      draw([elsewhere, over, seated], () => [
        seated && button(t("night.go"), () => goToOwnTable(feed), "primary"),
        !seated && elsewhere && button(t("night.watch_another"), watch, "primary"),
        over
          ? button(t("night.podium"), standings, "primary")
          : button(t("night.standings"), standings),
      ]);
    }
  }

  update();
  return update;
}
