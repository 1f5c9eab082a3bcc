// The beats of a deal: a play that hits hard, and a last card. All of it is drawn over the mat
// alone, takes no taps, and repeats what the board and the live region already say.

import { cardList, face, rankOf } from "../board/cards.js";
import { centreOf } from "../board/dealing.js";
import { sideOf } from "../board/seats.js";
import { LANDS_MS, playsOf } from "../board/trick.js";
import { animate, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { sound } from "./cues.js";
import { flash, newLayer, pin, scatter } from "./flourishes.js";
import { sameDeal } from "./session.js";

/** @import { State } from "../protocol.js" */
/** @import { Played } from "../board/trick.js" */

const FORCE = { two: 1, bomb: 2, royal: 2 };
const SPARKS = 8;
const STAMP_ROOM = 36;
const CALL_MS = 1900;
const UNSEEN = [0.1, 0.85].map((offset) => ({ opacity: 0, offset }));

/** @param {Played} play */
function hitOf([, cards, name, top]) {
  if (name === "royal_flush") return "royal";
  if (name === "bomb") return "bomb";
  return rankOf(top) === "2" && cardList(cards).length < 5 ? "two" : null;
}

/** @param {import("./extras.js").Parts["board"]} board */
export function createMoments(board) {
  const layer = newLayer();
  // The play that must be beaten stays clear of all but a word.
  const under = newLayer();
  under.classList.add("under");
  board.mat.prepend(under);
  board.mat.append(layer);

  /**
   * @param {keyof typeof FORCE} hit
   * @param {string} side Its player's.
   */
  function slam(hit, side) {
    const top = board.mat.querySelector(".trick-layer:not([inert]) .top-play");
    const row = /** @type {HTMLElement | null | undefined} */ (top?.querySelector(".cards"));
    if (!top || !row) return;
    const force = FORCE[hit];
    const frame = layer.getBoundingClientRect();
    // The row itself is in flight, so its place is read from the layout.
    const above = top.getBoundingClientRect().y + row.offsetTop;
    const point = [centreOf(top)[0], above + row.offsetHeight / 2];
    const delay = LANDS_MS;
    const raised = { transform: `scale(${1.2 + 0.2 * force})`, offset: 0.6, easing: "ease-in" };
    animate(row, [{ transform: "none" }, raised, { transform: "none" }], {
      duration: delay,
      easing: "linear",
    });
    const jolts = [0, 4, -3, 2, -1, 0].map((by) => ({
      transform: `translate(${-by}px, ${by * force}px)`,
    }));
    animate(top.closest(".trick") ?? top, jolts, {
      delay,
      duration: 180 * force,
      easing: "linear",
    });
    for (let wave = 0; wave < force; wave++) {
      const ring = pin(h("i", { class: "ring", "data-hit": hit }), frame, point);
      const frames = [
        { transform: "scale(0.3)", opacity: 0 },
        { opacity: 0.9, offset: 0.05 },
        { transform: `scale(${0.6 + 0.6 * force})`, opacity: 0 },
      ];
      flash(under, ring, frames, { delay: delay + 130 * wave, duration: 800 });
    }
    scatter(under, point, { count: SPARKS * force, reach: 30 + 70 * force, delay });
    const word = h("b", { class: "stamp", "data-hit": hit }, t(`moment.${hit}`));
    const stamped = [
      { transform: "scale(2.2) rotate(-14deg)", opacity: 0, easing: "ease-in" },
      { transform: "scale(1) rotate(-5deg)", opacity: 1, offset: 0.12 },
      { transform: "scale(1.06) rotate(-5deg)", opacity: 1, offset: 0.82 },
      { transform: "scale(1.2) rotate(-5deg)", opacity: 0 },
    ];
    // On a short mat it takes the place of the caption, which says less than the cards do.
    const fits = above - frame.y > STAMP_ROOM;
    pin(word, frame, [point[0], fits ? above - STAMP_ROOM / 1.5 : above + row.offsetHeight + 16]);
    const timing = { delay: delay - 100, duration: 600 + 300 * force, easing: "linear" };
    flash(layer, word, stamped, timing);
    const caption = !fits && top.querySelector(".caption");
    if (caption) animate(caption, [{}, ...UNSEEN, {}], timing);
    if (hit === "two") return;
    for (const other of board.el.querySelectorAll(`.seat:not([data-side=${side}]) player-face`)) {
      other.setAttribute("data-mood", "amazed");
    }
  }

  /**
   * With reduced motion it is shown all the same, since it is a warning.
   * @param {State} state
   * @param {number} seat
   * @param {number} delay
   */
  function callLastCard(state, seat, delay) {
    const side = sideOf(state, seat);
    const caller = face(state.seats[seat]?.face, "happy");
    const call = h("b", { class: "call", "data-side": side }, caller, t("moment.last"));
    layer.querySelector(".call")?.remove();
    layer.append(call);
    const frames = [
      { scale: 0.3, opacity: 0 },
      { scale: 1.15, offset: 0.7 },
      { scale: 1, opacity: 1 },
    ];
    animate(call, frames, { delay, fill: "backwards", easing: "ease-out" });
    setTimeout(() => call.remove(), delay + CALL_MS);
    sound("last", delay);
  }

  /**
   * @param {State} before
   * @param {State} state The one that followed it, with none missed.
   */
  return (before, state) => {
    const [all, known] = [state.tricks.flat(), before.tricks.flat().length];
    // A new deal, or a move taken back, leaves nothing that was being said true.
    if (!sameDeal(state, before) || all.length < known) return layer.replaceChildren();
    const moves = all.slice(known);
    const play = playsOf(moves).at(-1);
    if (!play) return void (moves.length && sound("pass"));
    const hit = hitOf(play);
    sound(hit ?? "play", LANDS_MS);
    if (hit) slam(hit, sideOf(state, play[0]));
    const after = LANDS_MS + (hit ? 700 : 150);
    if (state.counts[play[0]] === 1) callLastCard(state, play[0], after);
    if (state.counts[play[0]] === 0) sound("out", after);
  };
}
