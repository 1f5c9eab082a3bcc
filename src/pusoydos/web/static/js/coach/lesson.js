// /learn: a two-minute deal for someone who has never played.

import { card, cardRow, suitOrder } from "../board/cards.js";
import { keyOf } from "../board/choice.js";
import { button, fill, h, iconButton } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { store, stored } from "../core/settings.js";
import { readJson } from "../device/engine.js";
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
  const [{ rules, steps }] = await Promise.all([readJson("lesson.json"), loadCoach()]);
  const stage = createStage({ rules, onback: () => navigate("/", { up: true }), onmove });
  const picture = h("div", { class: "picture banig" });
  const restart = iconButton("undo", t("lesson.restart"), introduce);
  let at = 0;

  /** @param {string[]} cards */
  function point(cards) {
    for (const each of stage.hand.el.querySelectorAll("button")) {
      each.classList.toggle("pointed", cards.includes(each.dataset.card ?? ""));
    }
  }

  /**
   * @param {number} step
   * @param {boolean} played Whether the step's move has been made.
   */
  function reach(step, played) {
    at = step;
    store("lesson", { step, played });
    picture.hidden = true;
    restart.hidden = false;
    stage.entitle(t("lesson.title"), t("lesson.progress", { step: at + 1, steps: steps.length }));
    stage.hand.select([]);
  }

  /** @param {number} step */
  function teach(step) {
    const { name, move, scenes } = steps[step];
    const gaps = { cards: inline(move), theirs: inline(scenes[0].to_beat) };
    stage.show(scenes[0]);
    reach(step, false);
    stage.say(sentence(`lesson.step.${name}`, { ...gaps, suits: suitOrder(rules.suits) }));
    stage.el.classList.toggle("pointing-at-pass", !move.length);
    point(move);
    stage.offer();
  }

  /** @param {string[]} cards */
  function onmove(cards) {
    const { move } = steps[at];
    if (keyOf(cards) === keyOf(move)) return remark(at, 1);
    stage.hand.select(move);
    stage.say(sentence("lesson.instead", { cards: inline(move) }));
  }

  /**
   * Plays out what follows the learner's move, and waits until they have read about it.
   * @param {number} step
   * @param {number} from The first scene to show; -1 for only the last.
   */
  async function remark(step, from) {
    const { name, scenes } = steps[step];
    const playing = stage.play(scenes.slice(from));
    reach(step, true);
    stage.el.classList.remove("pointing-at-pass");
    stage.say(sentence(`lesson.after.${name}`));
    if (!(await playing)) return;
    stage.show(scenes[scenes.length - 1], "");
    if (step === steps.length - 1) finish();
    else stage.offer(button(t("lesson.next"), () => teach(step + 1), "primary"));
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

  function introduce() {
    store("lesson", null);
    stage.el.classList.remove("graduated", "pointing-at-pass");
    fill(picture, ladder()).hidden = false;
    restart.hidden = true;
    stage.entitle(t("lesson.title"), t("lesson.length"));
    stage.show(steps[0].scenes[0], "");
    stage.hand.select([]);
    point([]);
    stage.say(sentence("lesson.goal"));
    stage.offer(button(t("lesson.begin"), () => teach(0), "primary"));
  }

  setTitle(t("lesson.title"));
  stage.el.classList.add("lesson");
  stage.mat.append(picture, h("div", { class: "corner start" }, restart));
  fill(root, stage.el);
  const { step, played } = stored("lesson", { step: -1, played: false });
  if (!steps[step]) introduce();
  else if (played) remark(step, -1);
  else teach(step);
  return {
    destroy() {
      // Whoever comes back after finishing wants the whole lesson again.
      if (stage.el.classList.contains("graduated")) store("lesson", null);
      stage.destroy();
    },
  };
}
