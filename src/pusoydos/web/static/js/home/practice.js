// The Practice sheet: which bots, how many players, and by whose rules.

import { button, choices, h, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { store, stored } from "../core/settings.js";
import { openLazily, openSheet } from "../core/sheet.js";
import { keptSets, ruleSetOf, sameRules } from "../house-rules/kept.js";
import { redrawer } from "../waiting/redraw.js";
import { explain } from "../waiting/topic.js";
import { quickChoice, startTable } from "./start.js";

/** @import { RuleSet } from "../house-rules/kept.js" */

const LEVELS = ["easy", "medium", "hard", "master"];
const PRESETS = ["spades-high", "diamonds-high", "play-on", "big-two"];
const PLAYERS = [2, 3, 4];

/**
 * @template Value
 * @param {unknown} value
 * @param {Value[]} values
 * @param {Value} otherwise
 */
function among(value, values, otherwise) {
  return values.find((each) => each === value) ?? otherwise;
}

function lastChoice() {
  const last = stored("practice", /** @type {Record<string, any>} */ ({}));
  const options = { ...last.options, players: among(last.players, PLAYERS, 4) };
  const rules = { preset: among(last.preset, PRESETS, quickChoice().preset), options };
  return { bots: among(last.bots, LEVELS, "medium"), rules };
}

/** @param {RuleSet} [given] Rules to begin with, in place of the last ones. */
export function openPractice(given) {
  const last = lastChoice();
  let { bots } = last;
  /** @type {RuleSet} */
  let rules = given ?? last.rules;
  const body = h("div", { class: "practice-choices" });
  const redraw = redrawer(body);
  const explained = () => explain({ preset: rules.preset, ...rules.options });

  /** @param {RuleSet} next */
  function choose(next) {
    rules = next;
    store("practice", { bots, players: rules.options.players, ...rules });
    draw();
  }

  /** @param {Record<string, unknown>} changes */
  async function change(changes) {
    const explanation = await explain({ ...(await explained()).options, ...changes });
    choose(ruleSetOf(explanation));
    return explanation;
  }

  /** @param {number} players */
  async function seat(players) {
    const isPreset = Object.keys(rules.options).length === 1;
    if (isPreset) return choose({ ...rules, options: { players } });
    // House rules may not suit every number of players; the rulebook says what has to give.
    const offered = (await explained()).choices.options.players;
    const { changes, note } = offered[PLAYERS.indexOf(players)];
    await change(changes);
    if (note) toast(note);
  }

  /** @param {unknown} error */
  function refused(error) {
    toast(errorText(error));
    draw();
  }

  async function edit() {
    const { openEditor, loadHouseRules } = await import("../house-rules/editor.js");
    let [explanation] = await Promise.all([explained(), loadHouseRules()]);
    if (!sheet.open) return;
    // One at a time, so that a quick second choice builds on the first.
    let changing = Promise.resolve();
    const editor = openEditor(explanation, (changes) => {
      changing = changing.then(async () => {
        explanation = (await change(changes).catch(refused)) ?? explanation;
        editor.update(explanation);
      });
    });
    editor.sheet.addEventListener("close", draw);
  }

  function rulePills() {
    const { players } = rules.options;
    const kept = keptSets();
    /** @type {[RuleSet, string | Node][]} */
    const sets = PRESETS.map((preset) => [{ preset, options: { players } }, t(`preset.${preset}`)]);
    for (const { name, ...set } of kept) sets.push([set, h("bdi", null, name)]);
    if (!sets.some(([set]) => sameRules(set, rules))) sets.push([rules, t("home.own_rules")]);
    return choices(
      t("home.rules"),
      sets.map(([, label], index) => [index, label]),
      sets.findIndex(([set]) => sameRules(set, rules)),
      (index) => choose(sets[index][0]),
    );
  }

  function draw() {
    redraw([bots, rules, keptSets()], () => [
      choices(
        t("home.level"),
        LEVELS.map((level) => [level, t(`level.${level}`)]),
        bots,
        (level) => {
          bots = level;
          choose(rules);
        },
      ),
      choices(
        t("home.players"),
        PLAYERS.map((players) => [players, String(players)]),
        rules.options.players,
        (players) => seat(players).catch(refused),
      ),
      rulePills(),
    ]);
  }

  const begin = () => startTable({ kind: "practice", bots, ...rules }, start);
  const start = button(t("home.start"), begin, "primary");
  const changeRules = button(t("results.change"), () => openLazily(Promise.resolve(), edit));
  const about = h("p", { class: "muted" }, t("home.practice_about"));
  const buttons = h("div", { class: "row even" }, changeRules, start);
  draw();
  const sheet = openSheet(t("home.practice"), about, body);
  sheet.append(buttons);
  sheet.classList.add("practice-sheet");
}
