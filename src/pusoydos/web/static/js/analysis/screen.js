// /analyse?POSITION: "I hold this, what should I play?". The address always holds the position.

import { rankOf, suitOf, suitOrder } from "../board/cards.js";
import { readOut } from "../coach/words.js";
import { button, choices, fill, h, toast } from "../core/dom.js";
import { errorText, loadMessages, t } from "../core/i18n.js";
import { loadStyles, setTitle } from "../core/router.js";
import { openLazily, openSheet, pageHeader } from "../core/sheet.js";
import { quickChoice } from "../home/start.js";
import { redrawer } from "../waiting/redraw.js";
import { explain } from "../waiting/topic.js";
import { brief, lineList } from "./answer.js";
import { createAnswer, loadAnalysis, refusal } from "./asking.js";
import { createDeck } from "./deck.js";
import { addressOf, describe, PILES, RANKS, readAddress } from "./position.js";
import { mostCards, rivalControls } from "./rivals.js";

/** @import { Draft } from "./position.js" */

const LONGEST_PLAY = 5;
const WAY_BACK = /^\/(record|m\/\w+\/\d+(\?from=table)?#\d+)$/;

/** @param {string} path */
async function openShare(path) {
  const [{ linkBox }] = await Promise.all([
    import("../waiting/share.js"),
    loadMessages("waiting"),
    loadStyles("waiting"),
  ]);
  openSheet(t("analysis.share"), linkBox(path, t("analysis.challenge")));
}

/** @param {HTMLElement} root */
export async function mount(root) {
  const query = new URLSearchParams(location.search);
  const from = WAY_BACK.exec(query.get("from") ?? "")?.[0];
  let { draft, rules: named, damaged } = readAddress(query);
  const usual = query.has("hand") ? {} : { preset: quickChoice().preset };
  const explained = explain({ ...usual, ...named }).catch((error) => {
    if (error.code !== "bad_settings") throw error;
    damaged = true;
    return explain({
      players: draft.counts.length === 2 || draft.counts.length === 3 ? draft.counts.length : 4,
    });
  });
  let [rules] = await Promise.all([explained, loadAnalysis()]);
  /** @type {(typeof PILES)[number]} */
  let pile = "hand";
  let changingRules = Promise.resolve();

  const position = () => describe(draft, rules);
  const sizes = PILES.map(() => h("span"));
  const piles = choices(
    t("analysis.pick_into"),
    PILES.map((name, index) => [name, t(`analysis.pile.${name}`), sizes[index]]),
    pile,
    (name) => {
      pile = name;
    },
  );
  const deck = createDeck(pick);
  const rivals = h("section", { class: "panel stack rivals" });
  const drawRivals = redrawer(rivals);
  const answer = createAnswer();
  const suits = button(
    "",
    () => openLazily(import("../house-rules/editor.js"), editRules),
    "quiet",
  );
  const go = button(t("analysis.go"), analyse, "primary");
  const clear = button(t("analysis.clear"), () =>
    change(() => Object.assign(draft, readAddress(new URLSearchParams()).draft)),
  );
  const actions = h("div", { class: "analysis-actions row" }, clear, go);

  function draw() {
    const { suits: order } = rules.options;
    /** @param {string} code */
    const place = (code) => RANKS.indexOf(rankOf(code)) * 4 + order.indexOf(suitOf(code));
    for (const [index, name] of PILES.entries()) {
      draft[name].sort((a, b) => place(a) - place(b));
      fill(sizes[index], t("seat.cards", { count: draft[name].length }));
    }
    deck.update(draft, order);
    fill(
      suits,
      h("span", { class: "sr-only" }, t("analysis.rules", { rules: rules.name })),
      suitOrder(order),
    );
    const { counts, to_beat_by, passed } = position();
    drawRivals([counts.slice(1), to_beat_by, passed, rules.options], () =>
      rivalControls(position(), rules, change, changeRules),
    );
  }

  /** @param {(draft: Draft) => unknown} edit */
  function change(edit) {
    edit(draft);
    draft.opens = null;
    answer.clear();
    actions.hidden = false;
    draw();
    const address = new URL(addressOf(position(), from), location.href);
    if (query.has("lang")) address.searchParams.set("lang", query.get("lang") ?? "");
    if (root.isConnected) history.replaceState(history.state, "", address);
  }

  /** @param {string} code */
  function pick(code) {
    const most = { hand: mostCards(rules.options), beat: LONGEST_PLAY, gone: Infinity }[pile];
    const adding = !draft[pile].includes(code);
    if (adding && draft[pile].length >= most) return toast(t(`analysis.full.${pile}`, { most }));
    change(() => {
      for (const name of PILES) draft[name] = draft[name].filter((other) => other !== code);
      if (adding) draft[pile].push(code);
    });
  }

  /**
   * One at a time, so that a quick second choice builds on the first.
   * @param {Record<string, unknown>} options
   */
  function changeRules(options) {
    changingRules = changingRules.then(async () => {
      try {
        rules = await explain({ ...rules.options, ...options });
        change(() => {});
      } catch (error) {
        toast(errorText(error));
        draw();
      }
    });
    return changingRules;
  }

  /** @param {typeof import("../house-rules/editor.js")} module */
  async function editRules({ openEditor, loadHouseRules }) {
    await loadHouseRules();
    if (!root.isConnected) return;
    const editor = openEditor(rules, (options) =>
      changeRules(options).then(() => editor.update(rules)),
    );
  }

  async function analyse() {
    if (!draft.hand.length) return toast(t("analysis.fault.no_hand"));
    const asked = position();
    const edit = button(t("analysis.edit"), () => {
      piles.querySelector("input")?.focus({ preventScroll: true });
      scrollTo(0, 0);
    });
    actions.hidden = true;
    try {
      const found = await answer.ask("/api/analyses", asked);
      if (!found) return;
      const path = Promise.resolve(addressOf(asked));
      const share = button(t("analysis.share"), () => openLazily(path, openShare));
      const lines = lineList(found.lines, asked.counts.length);
      const title = h("h2", null, t("analysis.moves", { rules: rules.name }));
      answer.say(title, brief(asked), h("div", { class: "row even" }, edit, share), lines);
      readOut(answer.el.querySelector("li") ?? answer.el);
    } catch (error) {
      actions.hidden = false;
      answer.say(refusal(error));
      readOut(answer.el);
    }
  }

  setTitle(t("analysis.title"));
  piles.classList.add("piles");
  piles.querySelector("legend")?.classList.add("sr-only");
  const paste = h("a", { class: "btn quiet", href: "/record" }, t("record.invite"));
  const header = pageHeader(t("analysis.title"), from, suits);
  fill(
    root,
    h(
      "main",
      { class: "page analysis" },
      header,
      piles,
      deck.el,
      rivals,
      paste,
      answer.el,
      actions,
    ),
  );
  draw();
  if (damaged) answer.say(h("p", { class: "problem" }, t("analysis.damaged")));
  else if (draft.hand.length) analyse();
  return { destroy: answer.clear };
}
