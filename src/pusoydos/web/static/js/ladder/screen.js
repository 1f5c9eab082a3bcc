// /ladder: the eight characters, which of them are beaten, and a match against any.

import { face } from "../board/faces.js";
import { me, request } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { canRunKernel } from "../device/engine.js";
import { RUNGS } from "../device/frame.js";
import { tableToResume } from "../device/kept.js";
import { warmUp } from "../device/start.js";
import { redrawer } from "../waiting/redraw.js";
import { loadLadder, tableAgainst } from "./challenge.js";
import { adoptWins, beaten, nextRung } from "./progress.js";

/** @typedef {{id: string, isBeaten: boolean, isNext: boolean, isBegun: boolean}} Rung */

/** @returns {Rung[]} */
function rungs() {
  const [won, next] = [beaten(), nextRung()];
  return RUNGS.map((id) => ({
    id,
    isBeaten: won.includes(id),
    isNext: id === next,
    isBegun: Boolean(tableToResume(id)),
  }));
}

/**
 * @param {Rung} rung
 * @param {number} index
 */
function rungView({ id, isBeaten, isNext, isBegun }, index) {
  async function onclick() {
    const code = await tableAgainst(id, el);
    if (code) navigate(`/t/${code}`);
  }
  const canPlay = canRunKernel();
  const way = isBegun ? t("home.resume") : isNext && t("ladder.play");
  const el = h(
    "button",
    { type: "button", class: "rung", "data-rung": id, disabled: !canPlay, onclick },
    h("span", { class: "portrait" }, face(id, isNext ? "happy" : "calm"), h("b", null, index + 1)),
    h(
      "span",
      { class: "rung-name" },
      h("b", null, t(`ladder.${id}.name`)),
      h("span", { class: "tag" }, t("seat.bot")),
      isBeaten && h("span", { class: "won" }, icon("check"), t("ladder.beaten")),
    ),
    h("span", { class: "manner" }, t(`ladder.${id}.manner`)),
    canPlay && way && h("span", { class: isNext ? "btn primary" : "btn" }, way),
  );
  return h("li", { class: isBeaten && "beaten", "aria-current": isNext ? "step" : null }, el);
}

/** @param {HTMLElement} root */
export async function mount(root) {
  await loadLadder();
  const count = h("b");
  const list = h("ol", { class: "rungs" });
  const redraw = redrawer(list);

  function draw() {
    const all = rungs();
    const won = beaten().length;
    fill(count, won === all.length ? t("ladder.all") : t("ladder.count", { won, all: all.length }));
    redraw(all, () => all.map(rungView));
  }

  async function askServer() {
    const { id } = await me();
    adoptWins(id, (await request("GET", "/api/me/progress", undefined, id)).ladder);
    draw();
  }

  const about = canRunKernel() ? t("ladder.about") : t("ladder.old_browser");
  const intro = h("p", { class: "ladder-intro" }, count, h("span", { class: "muted" }, about));
  const terms = h("p", { class: "small-print" }, t("ladder.terms"));
  draw();
  setTitle(t("ladder.title"));
  fill(
    root,
    h("main", { class: "page ladder" }, pageHeader(t("ladder.title")), intro, list, terms),
  );
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  // With no connection, what this browser knows is the whole story.
  askServer().catch(() => {});
  warmUp({ bots: RUNGS[0], options: { players: 2 } });
  addEventListener("storage", draw);
  return { destroy: () => removeEventListener("storage", draw) };
}
