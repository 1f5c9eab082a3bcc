// All that a player makes a move with: the status strip, shortcuts, hand, buttons and keys.

import { animate, announce, button, freshen, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { confirmSheet, openLazily } from "../core/sheet.js";
import { playName } from "./cards.js";
import { readTurn } from "./choice.js";
import { createHand } from "./hand.js";
import { createShortcuts } from "./shortcuts.js";

/** @import { Turn } from "./choice.js" */
/** @import { Plan } from "./hand.js" */

/**
 * @typedef {object} Extras
 * @property {string} suits Low to high, for sorting.
 * @property {string} [notice] The strip's text out of turn, or while `locked`.
 * @property {boolean} [locked] Whether moves must wait, though it is the player's turn.
 */

const HURRY_SECONDS = 5;
const page = document.documentElement;

/** @param {{onmove: (cards: string[]) => void, plan?: Plan}} options No cards is a pass. */
export function createControls({ onmove, plan }) {
  const hand = createHand({ onchange: paint, plan });
  const shortcuts = createShortcuts(hand.select);
  const status = h("p");
  const clock = h("b", { class: "clock", role: "timer" });
  const strip = h("div", { class: "strip" }, status, clock);
  const passButton = button(t("move.pass"), pass, "pass");
  const sortButton = button(t("move.sort"), sort, "quiet sort");
  const playButton = button("", play, "primary play");
  const actions = h("div", { class: "actions" }, passButton, sortButton, playButton);
  const keys = h("p", { class: "keys" }, t("move.keys"));
  const el = h("div", { class: "controls" }, strip, shortcuts.el, hand.el, actions, keys);
  /** @type {Turn & Extras} */
  let shown;
  /** @type {ReturnType<typeof readTurn>} */
  let turn;

  const active = () => turn.mine && !shown.locked;

  function paint() {
    const cards = hand.selected();
    const objection = turn.objection(cards);
    const named = turn.playOf(cards);
    if (active()) {
      const heading = turn.hasControl ? t("turn.control") : t("turn.yours");
      freshen(status, h("b", null, heading), " · ", objection || turn.task());
    } else freshen(status, shown.notice);
    strip.classList.toggle("mine", active());
    const play = named && playName(named[1], named[2]);
    if (turn.giving) {
      freshen(playButton, play && !objection ? t("move.give_named", { play }) : t("move.give"));
    } else freshen(playButton, play ? t("move.play_named", { play }) : t("move.play"));
    playButton.classList.toggle("long", (playButton.textContent ?? "").length > 18);
    playButton.setAttribute("aria-disabled", String(!active() || objection !== ""));
    passButton.setAttribute("aria-disabled", String(!active() || !turn.mayPass));
    passButton.classList.toggle("primary", active() && turn.mustPass);
    const hadFocus = shortcuts.el.contains(document.activeElement);
    shortcuts.update(turn.offered, cards, turn.mine);
    if (hadFocus && !shortcuts.el.contains(document.activeElement)) hand.focus();
  }

  /** Points at the strip, which already says why a move cannot be made. */
  function refuse() {
    announce(status.textContent ?? "");
    animate(status, [{}, { translate: "6px" }, { translate: "-4px" }, {}], { easing: "linear" });
  }

  function play() {
    const cards = hand.selected();
    if (canPlay(cards)) onmove(cards);
    else refuse();
  }

  async function pass() {
    if (!active() || !turn.mayPass) return refuse();
    const named = !turn.objection(hand.selected()) && turn.playOf(hand.selected());
    if (named) {
      const asked = shown.tricks.join();
      const detail = t("move.pass_detail", { play: playName(named[1], named[2]) });
      const agreed = await confirmSheet(t("move.pass_question"), t("move.pass"), detail);
      // The timer may have passed for them meanwhile, and this may be a later turn.
      if (!agreed || !active() || shown.tricks.join() !== asked) return;
    }
    onmove([]);
  }

  function sort() {
    openLazily(import("./sort-sheet.js"), ({ openSort }) => openSort(hand, turn));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || !el.offsetParent) return;
    if (document.querySelector("dialog[open]") || target.closest("input, select, textarea")) return;
    const onShortcut = shortcuts.el.contains(target);
    // Enter belongs to any other button or link, and to a shortcut until it has selected its play.
    const enterPlays =
      hand.el.contains(target) ||
      !target.closest("a, button") ||
      (onShortcut && target.getAttribute("aria-pressed") === "true");
    if (event.key.startsWith("Arrow")) (onShortcut ? shortcuts : hand).step(event.key);
    else if (event.key === "Escape") hand.select([]);
    else if (event.key === "Enter" && enterPlays) event.repeat || play();
    else if (event.key.toLowerCase() === "p") event.repeat || pass();
    else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", onkeydown);
  /** @param {string[]} cards */
  const canPlay = (cards) => active() && !turn.objection(cards);
  import("./gestures.js").then(
    ({ addGestures }) => addGestures({ hand, canPlay, play }),
    console.warn,
  );

  return {
    el,
    hand,
    actions,

    /** The strip's words. */
    status: () => status.textContent ?? "",

    /** @param {Turn & Extras} next */
    update(next) {
      shown = next;
      page.classList.add("holding-cards");
      turn = readTurn(next);
      const bound = turn.mine && !turn.mustPass && (next.to_beat.length > 0 || next.must_play);
      const playable = bound ? new Set(next.legal.flat()) : null;
      const { given, returned } = (!next.tricks.length && next.exchange) || {};
      const received = returned && next.hand.includes(returned) ? returned : given;
      hand.update({ cards: next.hand, suits: next.suits, playable, received });
      paint();
    },

    /** @param {number | null} seconds Left to the player, or null for no clock. */
    tick(seconds) {
      freshen(clock, seconds !== null && t("table.seconds", { seconds: Math.ceil(seconds) }));
      clock.classList.toggle("hurry", seconds !== null && seconds <= HURRY_SECONDS);
    },

    destroy() {
      page.classList.remove("holding-cards");
      document.removeEventListener("keydown", onkeydown);
    },
  };
}
