// What follows from a change at the table: words to be read out or spoken, the tab's title, a sound
// or a buzz, and the automatic pass.

import { playName, seatName } from "../board/cards.js";
import { announce, toast } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { settings } from "../core/settings.js";
import { speak } from "../core/speech.js";
import { sameDeal } from "./session.js";

/** @import { Move, State } from "../protocol.js" */

// As long as a person might think, so that the others cannot tell that there was no choice.
const AUTO_PASS_MS = { least: 1200, spread: 2300 };
// After the sound of the move that led to it.
const TURN_SOUND_MS = 450;

/**
 * @param {import("./sounds.js").Sound} name
 * @param {number} [delay] In milliseconds.
 */
export function sound(name, delay = 0) {
  if (!settings.sound) return;
  import("./sounds.js").then(({ play }) => play(name, delay)).catch(console.warn);
}

/**
 * @param {Move} move
 * @param {({name: string} | null)[]} seats
 * @param {number[]} counts
 */
export function moveInWords(move, seats, counts) {
  const name = seatName(seats[move[0]]);
  if (move.length === 1) return t("spoken.passed", { name });
  const play = playName(move[2], move[3], true);
  return t("spoken.played", { name, play, count: counts[move[0]] });
}

/** @param {import("./session.js").Session} session */
export function createCues(session) {
  /** @type {State | null} */
  let before = null;
  let timer = 0;

  /** @param {State} state */
  function planAutoPass({ legal, seat, seats }) {
    if (seat === null || seats[seat]?.covered) return;
    if (!settings.autoPass || legal.length !== 1 || legal[0].length) return;
    const wait = AUTO_PASS_MS.least + Math.random() * AUTO_PASS_MS.spread;
    const latest = ((session.secondsLeft() ?? Infinity) * 1000) / 2;
    timer ||= setTimeout(() => settings.autoPass && session.move([]), Math.min(wait, latest));
  }

  return {
    /**
     * @param {State} state
     * @param {string} status The strip's words.
     */
    update(state, status) {
      const { seat, seats, tricks, turn } = state;
      const previous = sameDeal(state, before) ? before : null;
      const mine = state.legal.length > 0;
      before = state;
      setTitle(mine ? t("turn.yours") : "");
      if (previous && seat !== null && seats[seat]?.missed === 1 && !previous.seats[seat]?.missed) {
        toast(t("table.timed_out"));
      }
      // A pause takes the turn away, and gives it back, without a move.
      if (previous?.step !== state.step || mine !== previous.legal.length > 0) {
        clearTimeout(timer);
        timer = 0;
        const moves = previous ? tricks.flat().slice(previous.tricks.flat().length) : [];
        const words = moves
          .slice(-seats.length)
          .map((move) => moveInWords(move, seats, state.counts));
        if (mine || turn === null || !previous) words.push(status);
        announce(words.join(" "));
        speak(words.join(" ").trim());
        if (mine) sound("turn", TURN_SOUND_MS);
        if (mine && settings.vibration) navigator.vibrate?.(60);
      }
      planAutoPass(state);
    },

    destroy: () => clearTimeout(timer),
  };
}
