// /learn: a two-minute deal for someone who has never played.

import { card, cardRow, suitOrder } from "../board/cards.js";
import { keyOf } from "../board/choice.js";
import { api } from "../core/api.js";
import { button, fill, h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { startTable } from "../home/start.js";
import { loadCoach } from "./asking.js";
import { createStage } from "./stage.js";
import { inline, sentence } from "./words.js";

/** @import { Lesson } from "./types.js" */

const LADDER = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];

function ladder() {
  const cards = LADDER.map((rank) => card(`${rank}S`));
  const picture = { class: "cards", role: "img", "aria-label": LADDER.join(", ") };
  const ends = h("p", null, h("span", null, t("lesson.low")), h("span", null, t("lesson.high")));
  return h("div", { class: "ladder" }, h("div", picture, cards), ends);
}

function fives() {
  const examples = {
    straight: "4D 5S 6H 7C 8D",
    flush: "4H 7H 9H JH KH",
    full_house: "9D 9C 9S 4H 4S",
    four_of_a_kind: "JD JC JH JS 5D",
    straight_flush: "5C 6C 7C 8C 9C",
  };
  const items = Object.entries(examples).map(([kind, cards]) =>
    h("li", null, t(`lesson.kind.${kind}`), cardRow(cards)),
  );
  return h("div", { class: "fives" }, h("h2", null, t("lesson.fives")), h("ol", null, items));
}

/** @param {HTMLElement} root */
export async function mount(root) {
  /** @type {[Lesson, unknown]} */
  const [{ rules, steps }] = await Promise.all([api("GET", "/api/lesson"), loadCoach()]);
  const stage = createStage({ rules, onback: () => navigate("/", { up: true }), onmove });
  const picture = h("div", { class: "picture banig" }, ladder());
  let at = 0;

  /** @param {string[]} cards */
  function point(cards) {
    for (const each of stage.hand.el.querySelectorAll("button")) {
      each.classList.toggle("pointed", cards.includes(each.dataset.card ?? ""));
    }
  }

  function teach() {
    const { name, move, scenes } = steps[at];
    const gaps = { cards: inline(move), theirs: inline(scenes[0].to_beat) };
    stage.entitle(t("lesson.title"), t("lesson.progress", { step: at + 1, steps: steps.length }));
    stage.show(scenes[0]);
    stage.hand.select([]);
    stage.say(sentence(`lesson.step.${name}`, { ...gaps, suits: suitOrder(rules.suits) }));
    stage.el.classList.toggle("pointing-at-pass", !move.length);
    point(move);
  }

  /** @param {string[]} cards */
  async function onmove(cards) {
    const { name, move, scenes } = steps[at];
    if (keyOf(cards) !== keyOf(move)) {
      stage.hand.select(move);
      return stage.say(sentence("lesson.instead", { cards: inline(move) }));
    }
    stage.el.classList.remove("pointing-at-pass");
    stage.say(sentence(`lesson.after.${name}`));
    if (!(await stage.play(scenes.slice(1)))) return;
    if (++at < steps.length) teach();
    else finish();
  }

  function finish() {
    const practise = button(
      t("lesson.practise"),
      () => startTable({ kind: "practice", bots: "easy" }, practise),
      "primary",
    );
    const guide = h(
      "a",
      { class: "btn", href: `/rules?lang=${language()}` },
      t("lesson.all_rules"),
    );
    stage.el.classList.add("graduated");
    fill(picture, fives()).hidden = false;
    stage.offer(guide, practise);
  }

  function begin() {
    picture.hidden = true;
    teach();
    stage.offer();
  }

  setTitle(t("lesson.title"));
  stage.el.classList.add("lesson");
  stage.mat.append(picture);
  stage.entitle(t("lesson.title"), t("lesson.length"));
  stage.show(steps[0].scenes[0], "");
  stage.say(sentence("lesson.goal"));
  stage.offer(button(t("lesson.begin"), begin, "primary"));
  fill(root, stage.el);
  return { destroy: stage.destroy };
}
