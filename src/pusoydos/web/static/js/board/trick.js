// The trick: the play to beat in the middle, and each beaten play at its player's side.

import { animate, dismiss, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardList, cardRow, playName, seatName } from "./cards.js";
import { exchangeView } from "./exchange.js";
import { sideOf } from "./seats.js";

/** @import { Move } from "../protocol.js" */
/** @import { Position } from "../types.js" */
/** @typedef {Extract<Move, {length: 4}>} Played */

const LINGER_MS = 1500;
const PILE_CARDS = 5;
/** How long after it leaves its seat a play strikes the mat. */
export const LANDS_MS = 270;
const TILT = { bottom: 0, left: -14, top: 6, right: 14 };
const TOWARDS = {
  bottom: "0 45cqh",
  left: "-40cqw -30cqh",
  top: "0 -50cqh",
  right: "40cqw -30cqh",
};

/**
 * @param {Move[]} [trick]
 * @returns {Played[]}
 */
export function playsOf(trick = []) {
  return trick.filter((move) => move.length === 4);
}

/**
 * Slides and shrinks a row of cards from where it was to where it is.
 * @param {Element} row
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function slide(row, from, to) {
  if (!to.width || (to.x === from.x && to.y === from.y)) return;
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  animate(row, [{ translate: `${x}px ${y}px`, scale: from.width / to.width }, {}]);
}

/**
 * Throws a row of cards from a seat: it hangs over the mat for an instant, drops, and settles.
 * @param {Element} row
 * @param {keyof typeof TOWARDS} side
 */
function toss(row, side) {
  const frames = [
    {
      translate: TOWARDS[side],
      rotate: `${TILT[side]}deg`,
      scale: 0.5,
      opacity: 0,
      easing: "ease-out",
    },
    {
      translate: "0 -6px",
      rotate: `${TILT[side] / -5}deg`,
      scale: 1.18,
      opacity: 1,
      offset: 0.5,
      easing: "ease-in",
    },
    { translate: "0 1px", rotate: "0deg", scale: 0.96, offset: 0.75 },
    { translate: "0 0", rotate: "0deg", scale: 1, opacity: 1 },
  ];
  animate(row, frames, { duration: LANDS_MS / 0.75, easing: "linear" });
}

/**
 * @param {Position} position
 * @param {Played} play
 */
function caption(position, [seat, , name, top]) {
  const who = seatName(position.seats[seat]);
  const mine = seat === position.seat;
  if (position.turn !== null && !position.to_beat.length) {
    const text = mine ? t("trick.you_won") : t("trick.won", { name: who });
    return h("p", { class: "caption" }, h("b", null, text));
  }
  const by = h("bdi", null, mine ? t("seat.you") : who);
  return h("p", { class: "caption" }, by, h("b", null, playName(name, top)));
}

/** @param {Position} position */
function emptyTable(position) {
  const { turn, seat, seats, exchange, tricks } = position;
  if (exchange && !tricks.length) return exchangeView(position);
  if (turn === null) return null;
  const text =
    turn === seat ? t("trick.you_lead") : t("trick.leads", { name: seatName(seats[turn]) });
  const outline = h("span", { class: "card outline" });
  return h("div", { class: "top-play" }, outline, h("p", { class: "caption" }, text));
}

/** @param {{sweep?: boolean}} [options] Whether a trick that has ended clears by itself. */
export function createTrick({ sweep = false } = {}) {
  let layer = h("div", { class: "trick-layer" });
  const el = h("div", { class: "trick" }, layer);
  /** @type {Map<string, HTMLElement>} The rows on show, by their cards. */
  let rows = new Map();
  /** @type {Played[]} */
  let plays = [];
  /** @type {Position} */
  let position;
  let swept = false;
  let timer = 0;

  function clear() {
    const winner = plays.at(-1)?.[0];
    const side = winner !== undefined && sideOf(position, winner);
    dismiss(layer, side ? TOWARDS[side] : "0");
    layer = h("div", { class: "trick-layer" });
    el.append(layer);
    rows = new Map();
  }

  /** @param {boolean} [moving] False for what already lay there when the board was first shown. */
  function draw(moving = true) {
    const last = plays.at(-1);
    if (!last || swept) return void fill(layer, emptyTable(position));
    const arrives = moving && !rows.has(last[1]);
    const sliding = arrives ? [...rows.values()] : [];
    const before = new Map(sliding.map((row) => [row, row.getBoundingClientRect()]));
    rows = new Map(plays.map(([, cards]) => [cards, rows.get(cards) ?? cardRow(cards)]));
    const fit = Math.floor(PILE_CARDS / cardList(last[1]).length);
    const piles = position.counts.map((_, seat) => {
      const beaten = plays.filter((play) => play[0] === seat && play !== last).slice(-fit);
      const props = { class: "pile", "data-side": sideOf(position, seat), "aria-hidden": true };
      const shown = beaten.map(([, cards]) => rows.get(cards));
      return h("div", props, shown);
    });
    const longest = Math.max(...piles.map((pile) => pile.querySelectorAll(".card").length));
    layer.style.setProperty("--longest", String(longest));
    const top = /** @type {HTMLElement} */ (rows.get(last[1]));
    const middle = { class: last[2] === "bomb" ? "top-play bomb" : "top-play" };
    fill(layer, piles, h("div", middle, top, caption(position, last)));
    if (!arrives) return;
    toss(top, sideOf(position, last[0]));
    // Once the rest of the page is drawn, so that it is all laid out only once.
    queueMicrotask(() => {
      const moved = [...before].filter(([row]) => row.isConnected);
      const places = moved.map(([row]) => row.getBoundingClientRect());
      for (const [at, [row, from]] of moved.entries()) slide(row, from, places[at]);
    });
  }

  return {
    el,

    /** @param {Position} next */
    update(next) {
      const now = playsOf(next.tricks.at(-1));
      const ended = now.length > 0 && next.turn !== null && !next.to_beat.length;
      const another = now[0]?.[1] !== plays[0]?.[1];
      if (another && position) clear();
      if (another || !ended) {
        clearTimeout(timer);
        timer = 0;
        swept = false;
      }
      const moving = Boolean(position);
      position = next;
      plays = now;
      draw(moving);
      if (!sweep || !ended || timer) return;
      timer = setTimeout(() => {
        clear();
        swept = true;
        draw();
      }, LINGER_MS);
    },
  };
}
