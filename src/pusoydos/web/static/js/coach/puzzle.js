// /puzzle and /puzzle/ID: go out first, whatever the others hold.

import { cardRow, seatName, suitOrder } from "../board/cards.js";
import { api } from "../core/api.js";
import { button, choices, fill, h, icon, iconButton, toast } from "../core/dom.js";
import { errorText, loadMessages, t } from "../core/i18n.js";
import { loadStyles, navigate, setTitle } from "../core/router.js";
import { store, stored } from "../core/settings.js";
import { openLazily, openSheet } from "../core/sheet.js";
import { QUICK_SUITS, quickChoice } from "../home/start.js";
import { loadCoach } from "./asking.js";
import { puzzleSource } from "./puzzle-source.js";
import { isSolved, noteSolved, solvedIds } from "./solved.js";
import { createStage } from "./stage.js";
import { inline, moveChip, sentence } from "./words.js";

/** @import { Attempt, Puzzle, Scene } from "./types.js" */

const HARDEST = 3;

/** The rules last chosen here, or else those of this player's quick tables. */
function ownPreset() {
  const chosen = stored("puzzle-preset", "");
  return Object.keys(QUICK_SUITS).includes(chosen) ? chosen : quickChoice().preset;
}

/** @param {Puzzle} puzzle */
function openPresets({ preset }) {
  /** @type {[string, string, HTMLElement][]} */
  const presets = Object.entries(QUICK_SUITS).map(([name, suits]) => [
    name,
    t(`preset.${name}`),
    suitOrder(suits),
  ]);
  let chosen = preset;
  const pills = choices(t("home.rules"), presets, preset, (name) => {
    chosen = name;
  });
  const go = () => {
    store("puzzle-preset", chosen);
    navigate("/puzzle", { replace: true });
  };
  openSheet(t("puzzle.rules"), pills, button(t("home.puzzle"), go, "primary"));
}

/** @param {number} id */
async function openShare(id) {
  const [{ linkBox }] = await Promise.all([
    import("../waiting/share.js"),
    loadMessages("waiting"),
    loadStyles("waiting"),
  ]);
  openSheet(t("puzzle.share"), linkBox(`/puzzle/${id}`, t("puzzle.challenge")));
}

/**
 * @param {Puzzle} puzzle
 * @param {number} change Of level.
 */
async function openAnother({ id, level, preset }, change) {
  const wanted = Math.max(1, Math.min(HARDEST, level + change));
  try {
    const next = await (await puzzleSource()).pick(wanted, preset, [id, ...solvedIds()]);
    navigate(`/puzzle/${next}`, { replace: true });
  } catch (error) {
    toast(errorText(error));
  }
}

/** @param {import("../protocol.js").Move[]} moves */
function wayOut(moves) {
  const steps = moves.map((move, index) =>
    h("span", null, index > 0 && icon("next"), move[1] ? cardRow(move[1]) : moveChip(move)),
  );
  return h("div", { class: "picture banig way-out" }, icon("check"), h("p", null, steps));
}

/**
 * @param {HTMLElement} root
 * @param {{id?: string}} params
 */
export async function mount(root, { id = "daily" }) {
  const [source] = await Promise.all([puzzleSource(), loadCoach()]);
  const puzzle = await source.find(id, ownPreset());
  const stage = createStage({
    rules: puzzle.rules,
    onback: () => navigate("/", { up: true }),
    onmove,
  });
  const unseen = h("div", { class: "unseen" });
  /** @type {string[][]} */
  let line = [];
  let scene = puzzle.scene;
  /** Wrong moves and hints, which decide how hard the next puzzle is. */
  let slips = 0;
  let questions = 0;
  let settled = true;

  /** @param {Scene} shown */
  function showUnseen(shown) {
    fill(unseen, h("p", null, t("puzzle.unseen")), cardRow(shown.unseen ?? []));
  }

  /** @param {HTMLElement} words */
  function resume(words) {
    questions++;
    settled = true;
    stage.show(scene);
    showUnseen(scene);
    stage.say(words);
    stage.offer();
  }

  function restart() {
    line = [];
    scene = puzzle.scene;
    resume(sentence("puzzle.task"));
    stage.hand.select([]);
  }

  /**
   * @param {string[][]} moves
   * @returns {Promise<Attempt | null>}
   */
  async function submit(moves) {
    const question = ++questions;
    settled = false;
    stage.show(scene, t("coach.thinking"));
    try {
      return await source.attempt(puzzle.id, moves, () => question === questions);
    } catch (error) {
      toast(errorText(error));
      resume(sentence("puzzle.task"));
      return null;
    }
  }

  /** @param {string[]} cards */
  async function onmove(cards) {
    const attempt = await submit([...line, cards]);
    if (!attempt) return;
    const last = attempt.scenes[attempt.scenes.length - 1];
    if (attempt.status === "failed") refute(last);
    else if (attempt.status === "solved") congratulate(last, [...line, cards]);
    else {
      line = [...line, cards];
      scene = last;
      stage.say(h("p", null, h("b", { class: "good" }, t("puzzle.right"))));
    }
    const finished = await stage.play(attempt.scenes, showUnseen);
    if (finished && attempt.status === "playing") resume(sentence("puzzle.go_on"));
  }

  /** @param {Scene} end */
  function refute(end) {
    slips++;
    const name = seatName(stage.seats[end.counts.indexOf(0)]);
    const verdict = h("b", { class: "bad" }, t("puzzle.wrong"));
    stage.say(h("p", null, verdict, " ", t("puzzle.refuted", { name })));
    stage.offer(
      button(t("puzzle.skip"), () => openAnother(puzzle, -1)),
      button(t("common.retry"), () => resume(sentence("puzzle.task")), "primary"),
    );
  }

  /**
   * @param {Scene} end
   * @param {string[][]} solution
   */
  function congratulate(end, solution) {
    noteSolved(puzzle, solution);
    const moves = end.tricks.flat().slice(puzzle.scene.tricks.flat().length);
    stage.mat.append(wayOut(moves.filter(([seat]) => seat === 0)));
    const verdict = h("b", { class: "good" }, t("puzzle.solved"));
    stage.say(h("p", null, verdict, " ", t("puzzle.count", { count: solvedIds().length })));
    stage.offer(
      button(t("puzzle.share"), () => openLazily(Promise.resolve(puzzle.id), openShare)),
      button(t("puzzle.next"), () => openAnother(puzzle, 1 - Math.min(slips, 2)), "primary"),
    );
  }

  async function hint() {
    const attempt = settled && (await submit(line));
    if (!attempt) return;
    const [cards] = attempt.winning;
    slips++;
    resume(sentence(cards.length ? "puzzle.hint" : "puzzle.hint_pass", { cards: inline(cards) }));
    stage.hand.select(cards);
  }

  const title = t("puzzle.title", { id: puzzle.id });
  const level = t(`puzzle.level.${puzzle.level}`);
  setTitle(title);
  const about = puzzle.date ? t("puzzle.today", { level }) : level;
  /** @param {Pick<Puzzle, "solved_on">} known */
  const entitle = ({ solved_on }) =>
    stage.entitle(title, isSolved({ ...puzzle, solved_on }) ? t("puzzle.done", { about }) : about);
  entitle(puzzle);
  // Only the server knows what was solved on the player's other devices.
  if (!isSolved(puzzle)) api("GET", `/api/puzzles/${puzzle.id}`).then(entitle, () => {});
  stage.el.classList.add("puzzle");
  stage.aside.append(unseen);
  stage.mat.append(
    h(
      "div",
      { class: "corner start" },
      iconButton("undo", t("puzzle.restart"), restart),
      iconButton("settings", t("puzzle.rules"), () => openPresets(puzzle)),
    ),
    h("div", { class: "corner end" }, iconButton("hint", t("coach.hint"), hint)),
  );
  restart();
  fill(root, stage.el);
  return {
    destroy() {
      questions++;
      stage.destroy();
    },
  };
}
