// A table with a coach beside it, and no match behind it: for the lesson, puzzles and second tries.

import { createBoard } from "../board/board.js";
import { seatName, suitOrder } from "../board/cards.js";
import { createControls } from "../board/controls.js";
import { announce, backs, button, fill, h, iconButton } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openLazily } from "../core/sheet.js";
import { speak } from "../core/speech.js";
import { moveInWords } from "../table/cues.js";
import { readOut } from "./words.js";

/** @import { Rules } from "../protocol.js" */
/** @import { Child, Position } from "../types.js" */
/** @import { Scene } from "./types.js" */

const PLAY_MS = 900;
const PASS_MS = 450;
const FAMILY = [
  { name: "Ate Ana", bot: null, face: "0711" },
  { name: "Kuya Ben", bot: null, face: "0623" },
  { name: "Lola Cora", bot: null, face: "2312" },
];

/**
 * @param {object} options
 * @param {Rules} options.rules
 * @param {() => void} options.onback
 * @param {(cards: string[]) => void} options.onmove
 * @param {number} [options.seat]
 * @param {Position["seats"]} [options.seats]
 */
export function createStage({ rules, onback, onmove, seat = 0, seats }) {
  const players = seats ?? [{ name: t("seat.you"), bot: null }, ...FAMILY];
  const board = createBoard();
  const controls = createControls({ onmove });
  const title = h("h1");
  const openRules = () =>
    openLazily(import("../waiting/rules-sheet.js"), (sheet) => sheet.openRules({ rules }));
  const suits = button(
    [h("span", { class: "sr-only" }, t("menu.rules")), suitOrder(rules.suits)],
    openRules,
    "quiet suits",
  );
  const back = backs(iconButton("back", t("common.back"), onback));
  const words = h("div", { class: "words" });
  const aside = h("div", { class: "aside" }, words);
  const choices = h("div", { class: "outcome", hidden: true });
  controls.el.prepend(aside);
  controls.el.append(choices);
  const bar = h("header", { class: "bar" }, back, title, suits);
  const el = h("main", { class: "table stage" }, bar, board.el, controls.el);
  let showings = 0;

  /**
   * @param {Scene} scene
   * @param {string} [notice] With one, no move can be made.
   */
  function draw(scene, notice) {
    board.update({ ...scene, seat, seats: players });
    controls.update({ ...scene, suits: rules.suits, notice, locked: notice !== undefined });
  }

  /** @param {Scene} scene */
  function announceLastMove({ tricks, counts }) {
    const move = tricks.at(-1)?.at(-1);
    if (!move || move[0] === seat) return;
    const said = moveInWords(move, players, counts);
    announce(said);
    speak(said);
  }

  const stage = {
    el,
    mat: board.mat,
    /** Holds the coach's words; more may be put beside them. */
    aside,
    hand: controls.hand,
    seats: players,

    /**
     * @param {string} heading
     * @param {string} detail
     */
    entitle(heading, detail) {
      fill(title, h("span", null, heading), " ", h("small", null, detail));
    },

    /** @param {Child[]} children */
    say(...children) {
      readOut(fill(words, ...children));
    },

    /**
     * Shows a scene at once, cutting short any that are being played.
     * @param {Scene} scene
     * @param {string} [notice]
     */
    show(scene, notice) {
      showings++;
      draw(scene, notice);
    },

    /**
     * Shows scenes in turn. Resolves to whether it got to the last without being cut short.
     * @param {Scene[]} scenes
     * @param {(scene: Scene) => void} [onscene]
     */
    async play(scenes, onscene) {
      const showing = ++showings;
      for (const scene of scenes) {
        if (showing !== showings) return false;
        const name = seatName(players[scene.turn ?? seat]);
        const isLast = scene === scenes.at(-1);
        draw(scene, isLast && scene.legal.length ? undefined : t("turn.theirs", { name }));
        onscene?.(scene);
        announceLastMove(scene);
        const pause = scene.tricks.at(-1)?.at(-1)?.length === 1 ? PASS_MS : PLAY_MS;
        if (!isLast) await new Promise((resolve) => setTimeout(resolve, pause));
      }
      return showing === showings;
    },

    /** @param {HTMLElement[]} buttons Shown in place of Pass, Sort and Play; none restores those. */
    offer(...buttons) {
      fill(choices, buttons).hidden = !buttons.length;
      el.classList.toggle("offering", buttons.length > 0);
      (buttons.find((each) => each.matches(".primary")) ?? buttons[0] ?? controls.hand).focus();
    },

    destroy() {
      showings++;
      controls.destroy();
    },
  };
  return stage;
}
