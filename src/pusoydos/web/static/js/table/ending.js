// The beats of a deal's results: a match ends on its winner's face, and the losers pay the winners.

import { centreOf } from "../board/dealing.js";
import { animate, h, icon } from "../core/dom.js";
import { sound } from "./cues.js";
import { flash, newLayer, pin, scatter } from "./flourishes.js";
import { amountOf } from "./results.js";

/** @import { State } from "../protocol.js" */

const CROWNING_MS = 1500;
const MOST_CHIPS = 6;
const CHIP_MS = 620;
const CHIP_GAP_MS = 70;

/**
 * Who hands what to whom, for each seat to end on its amount.
 * @param {number[]} amounts By seat.
 * @returns {[from: number, to: number, amount: number][]}
 */
export function payments(amounts) {
  const left = [...amounts];
  /** @type {ReturnType<typeof payments>} */
  const made = [];
  for (;;) {
    const [owed, owing] = [Math.max(...left), Math.min(...left)];
    if (owed <= 0 || owing >= 0) return made;
    const [from, to, amount] = [left.indexOf(owing), left.indexOf(owed), Math.min(owed, -owing)];
    made.push([from, to, amount]);
    left[from] += amount;
    left[to] -= amount;
  }
}

/**
 * The winner's face fills the screen, and then takes its place over the standings.
 * @param {HTMLElement} layer
 * @param {Element} crown
 */
function crownWinner(layer, crown) {
  const frame = layer.getBoundingClientRect();
  const [x, y] = centreOf(crown);
  const middle = [centreOf(layer)[0], (frame.y + Math.min(frame.bottom, innerHeight)) / 2 - 20];
  const size = Math.min(frame.width * 0.55, (innerHeight - frame.y) * 0.5, 260);
  const full = size / crown.clientWidth;
  /** @param {number} scale */
  const at = (scale) => `translate(${middle[0] - x}px, ${middle[1] - y}px) scale(${scale})`;
  const timing = { duration: CROWNING_MS, easing: "linear" };
  const frames = [
    { transform: at(0), easing: "ease-out" },
    { transform: at(full * 1.12), offset: 0.15 },
    { transform: at(full), offset: 0.22 },
    { transform: at(full), offset: 0.75, easing: "ease-in-out" },
    { transform: "none" },
  ];
  animate(crown, frames, timing);
  const dimmed = [{ opacity: 1 }, { opacity: 1, offset: 0.72 }, { opacity: 0 }];
  flash(layer, h("i", { class: "dusk" }), dimmed, timing);
  scatter(layer, middle, { count: 24, reach: size * 1.15, delay: 160 });
}

/**
 * Where no chips are at stake, shells keep the tally, as in sungka.
 * @param {HTMLElement} layer
 * @param {State} state
 * @param {number} delay
 */
function pay(layer, state, delay) {
  const amounts = state.seats.map((_, seat) => amountOf(state, seat));
  const frame = layer.getBoundingClientRect();
  const rows = amounts.map((_, seat) =>
    layer.parentElement?.querySelector(`[data-seat="${seat}"]`),
  );
  const figures = rows.map((row) => row?.querySelector(".amount") ?? layer);
  const faces = rows.map((row) => row?.querySelector("player-face") ?? layer);
  const [starts, ends] = [figures.map(centreOf), faces.map(centreOf)];
  const made = payments(amounts);
  for (const [from, to, amount] of made) {
    const [across, down] = ends[to].map((end, axis) => end - starts[from][axis]);
    const count = Math.ceil((MOST_CHIPS * amount) / Math.max(...amounts));
    for (let index = 0; index < count; index++) {
      const chip = state.table.for_chips
        ? h("i", { class: "coin" }, icon("chip"))
        : h("i", { class: "shell" });
      const arc = `translate(${across * 0.4}px, ${down * 0.75 - 14 - 5 * (index % 3)}px)`;
      const frames = [
        { transform: "translate(0, 0) scale(0.5)", opacity: 0 },
        { opacity: 1, offset: 0.1 },
        { transform: `${arc} scale(1.2)`, offset: 0.5 },
        { opacity: 1, offset: 0.95 },
        { transform: `translate(${across}px, ${down}px) scale(0.7)`, opacity: 0 },
      ];
      const timing = {
        delay: delay + index * CHIP_GAP_MS,
        duration: CHIP_MS,
        easing: "ease-in-out",
      };
      flash(layer, pin(chip, frame, starts[from]), frames, timing);
    }
    const swell = [{ scale: 1 }, { scale: 1.3 }, { scale: 1 }];
    for (const el of [faces[to], figures[to]]) {
      animate(el, swell, { delay: delay + CHIP_MS - 60, duration: 480, easing: "ease-in-out" });
    }
  }
  if (made.length) sound("chips", delay + CHIP_MS - 60);
}

/**
 * @param {HTMLElement} results Just shown.
 * @param {State} state
 */
export function playEnding(results, state) {
  const layer = newLayer();
  const crown = state.phase === "match_over" && results.querySelector(".crown");
  results.querySelector(".moments-layer")?.remove();
  results.append(layer);
  // The sheet is rising into place, and the chips must aim at where it will rest.
  for (const rising of results.querySelector(".results-sheet")?.getAnimations() ?? [])
    rising.finish();
  pay(layer, state, crown ? CROWNING_MS : 250);
  if (!crown) return;
  crownWinner(layer, crown);
  sound(state.seat === null || state.seat === state.winner ? "won" : "lost");
}
