// The ladder on the profile.

import { face } from "../board/faces.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { RUNGS } from "../device/frame.js";
import { beaten, nextRung } from "./progress.js";

export function ladderPanel() {
  const [won, next] = [beaten(), nextRung()];
  const count = t("ladder.count", { won: won.length, all: RUNGS.length });
  const faces = RUNGS.map((id) =>
    h("span", { class: won.includes(id) && "beaten" }, face(id), won.includes(id) && icon("check")),
  );
  const onward = next ? t("ladder.next", { name: t(`ladder.${next}.name`) }) : t("ladder.all");
  return h(
    "section",
    { class: "panel stack ladder-panel" },
    h("div", { class: "row" }, h("h2", null, t("ladder.title")), h("p", { class: "muted" }, count)),
    h("div", { class: "ladder-faces", "aria-hidden": true }, faces),
    h("div", { class: "links" }, h("a", { href: "/ladder" }, onward, icon("next"))),
  );
}
