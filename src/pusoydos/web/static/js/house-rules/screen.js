// /house-rules?OPTIONS: a family's rules, as they arrive by link.

import { suitOrder } from "../board/cards.js";
import { api } from "../core/api.js";
import { button, fill, h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { stored } from "../core/settings.js";
import { pageHeader } from "../core/sheet.js";
import { openPractice } from "../home/practice.js";
import { startTable } from "../home/start.js";
import { openRules } from "../waiting/rules-sheet.js";
import { loadHouseRules, plainRules } from "./differences.js";
import { createKeeping } from "./keeping.js";
import { ruleSetOf, tidyName } from "./kept.js";

/** @param {HTMLElement} root */
export async function mount(root) {
  const query = new URLSearchParams(location.search);
  query.set("lang", language());
  /** @type {[import("../waiting/topic.js").Explanation, unknown]} */
  const [explanation] = await Promise.all([api("GET", `/rules.json?${query}`), loadHouseRules()]);
  const { options } = explanation;
  const rules = ruleSetOf(explanation);
  const name = tidyName(query.get("name") ?? "");
  const title = name || explanation.name;
  setTitle(title);
  const create = button(
    t("home.friends"),
    () => startTable({ ...stored("house-rules", {}), ...rules, kind: "private" }, create),
    "primary",
  );
  const players = h("h2", null, t("house.players", { players: options.players }));
  const about = h(
    "section",
    { class: "panel stack" },
    h("div", { class: "waiting-heading" }, players, suitOrder(options.suits)),
    plainRules(explanation),
    button(t("waiting.examples"), () => openRules({ rules: options }), "quiet"),
  );
  const keeping = h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("house.keep")),
    createKeeping(rules, { name }).el,
  );
  const practice = button(t("home.practice"), () => openPractice(rules));
  fill(root, h("main", { class: "page" }, pageHeader(title), about, create, practice, keeping));
}
