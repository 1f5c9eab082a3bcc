// The editor of house rules: somewhere to start from, the options in groups, and keeping the result.

import { suitOrder } from "../board/cards.js";
import { ApiError } from "../core/api.js";
import { button, choices, fill, h, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { redrawer } from "../waiting/redraw.js";
import { explain } from "../waiting/topic.js";
import { plainRules } from "./differences.js";
import { createKeeping } from "./keeping.js";
import { keptSets, ruleSetOf, sameRules } from "./kept.js";
import { optionEditor } from "./options.js";

export { loadHouseRules } from "./differences.js";

/** @import { Explanation } from "../waiting/topic.js" */
/** @import { KeptSet } from "./kept.js" */
/** @import { Change } from "./options.js" */

/**
 * @param {Explanation} explanation
 * @param {Change} change
 */
function presetPills({ nearest, differences, choices: { presets } }, change) {
  const own = presets.findIndex(({ id }) => id === nearest);
  // A preset leaves the match's ending alone, so another ending does not unselect it.
  const isPreset = differences.every((option) => !(option in presets[own].changes));
  const pills = choices(
    t("waiting.presets"),
    presets.map(({ name, about, suits }, index) => [
      index,
      h("span", { class: "preset-name" }, name, suitOrder(suits)),
      about,
    ]),
    isPreset ? own : -1,
    (index) => change(presets[index].changes),
  );
  pills.classList.add("tall");
  return pills;
}

/**
 * @param {Explanation} explanation
 * @param {(set: KeptSet) => unknown} use
 */
function keptPills(explanation, use) {
  const sets = keptSets();
  if (!sets.length) return null;
  return choices(
    t("house.yours"),
    sets.map(({ name }, index) => [index, h("bdi", null, name)]),
    sets.findIndex((set) => sameRules(set, ruleSetOf(explanation))),
    (index) => use(sets[index]),
  );
}

/**
 * Opens the editor. It changes nothing itself: `update` shows it the rules after each change.
 * @param {Explanation} first
 * @param {Change} change
 * @param {number} [people] How many are seated, and so the fewest seats that the rules may have.
 */
export function openEditor(first, change, people = 1) {
  let [explanation, seated] = [first, people];
  const start = h("div", { class: "stack" });
  const summary = h("div", { class: "stack" });
  const drawStart = redrawer(start);
  const keeping = createKeeping(ruleSetOf(first), { onchange: draw });
  /** @type {{option: string, el: HTMLElement, redraw: ReturnType<typeof redrawer>}[]} */
  const sections = [];
  /** @type {Element | null} */
  let touched = null;
  /** @param {string} option */
  function isChanged(option) {
    // Every ending of a match is edited in one section.
    /** @type {string[]} */
    const endings = explanation.choices.endings.map((ending) => ending.option);
    const edited = endings.includes(option) ? endings : [option];
    return edited.some((each) => explanation.differences.includes(each));
  }

  const groups = first.choices.groups.map(({ title, options, rare }) => {
    const parts = options.map((option) => {
      const el = h("section", { class: "topic", "data-option": option });
      sections.push({ option, el, redraw: redrawer(el) });
      return el;
    });
    const heading = h("h3", null, title);
    const body = h("div", { class: "options" }, parts);
    const el = rare
      ? h(
          "details",
          { class: "group", open: options.some(isChanged) },
          h("summary", null, heading),
          body,
        )
      : h("div", { class: "group" }, heading, body);
    return { title, el };
  });
  const keepTitle = t("house.keep");
  const keepGroup = h("div", { class: "group" }, h("h3", null, keepTitle), summary, keeping.el);
  groups.push({ title: keepTitle, el: keepGroup });

  /** @param {HTMLElement} group */
  function jumpTo(group) {
    if (group instanceof HTMLDetailsElement) group.open = true;
    group.tabIndex = -1;
    group.focus({ preventScroll: true });
    group.scrollIntoView();
  }

  const jumps = groups.map(({ title, el }) => button(title, () => jumpTo(el), "quiet"));
  const body = h(
    "div",
    { class: "rules-sheet" },
    start,
    groups.map(({ el }) => el),
  );
  const done = button(t("common.done"), () => sheet.close(), "primary");
  const sheet = openSheet(t("waiting.change_rules"), body);
  const scroller = /** @type {HTMLElement} */ (body.parentElement);
  scroller.before(h("nav", { class: "jumps", "aria-label": t("house.groups") }, jumps));
  scroller.after(h("div", { class: "editor-foot" }, done));
  sheet.classList.add("editor");
  for (const type of ["click", "change"]) {
    body.addEventListener(type, ({ target }) => {
      touched = target instanceof Element ? target.closest("[data-option], .keeping") : null;
    });
  }

  /** @param {KeptSet} set */
  async function use({ name, preset, options }) {
    const players = Math.max(options.players, seated);
    try {
      await change((await explain({ preset, ...options, players })).options);
    } catch (error) {
      const clashes = error instanceof ApiError && error.code === "bad_settings";
      const crowded = clashes && players > options.players;
      toast(crowded ? t("house.too_many_for", { name, seated }) : errorText(error));
      draw();
    }
  }

  function draw() {
    const { options, differences } = explanation;
    const top = touched?.getBoundingClientRect().top ?? 0;
    drawStart([options, keptSets()], () => [
      presetPills(explanation, change),
      keptPills(explanation, use),
    ]);
    for (const { option, el, redraw } of sections) {
      redraw([options, seated], () => optionEditor(option, explanation, seated, change));
      el.hidden = explanation.choices.idle.includes(option);
      el.classList.toggle("changed", isChanged(option));
    }
    fill(summary, differences.length > 0 && plainRules(explanation)).hidden = !differences.length;
    keeping.update(ruleSetOf(explanation));
    // Words above grow and shrink with a choice, which must not move it from under the finger.
    if (touched?.clientHeight) scroller.scrollTop += touched.getBoundingClientRect().top - top;
  }

  draw();
  return {
    sheet,

    /**
     * @param {Explanation} next
     * @param {number} [people]
     */
    update(next, people = 1) {
      [explanation, seated] = [next, people];
      draw();
    },
  };
}
