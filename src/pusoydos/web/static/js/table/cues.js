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
const TUNES = { play: [330], turn: [660, 880], over: [523, 659, 784] };
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  // A browser stays silent until the first tap; notes queued before it would all sound at once.
  if (audio.state !== "running") return void audio.resume();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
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
        if (mine) sound("turn");
        else if (moves.some((move) => move.length > 1)) sound(turn === null ? "over" : "play");
        if (mine && settings.vibration) navigator.vibrate?.(60);
      }
      planAutoPass(state);
    },

    destroy: () => clearTimeout(timer),
  };
}
