// The deal: a deck on the mat, whose cards fly to each seat.

import { animate, h } from "../core/dom.js";

const BACKS_EACH = 4;
const DEALING_MS = 480;
const FLIGHT_MS = 320;

/**
 * @param {Element} el
 * @returns {[x: number, y: number]}
 */
export function centreOf(el) {
  const { x, y, width, height } = el.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Only the cards' faces fly. Their buttons are in place at once, and a touch lands every card.
 * @param {HTMLElement} board
 * @param {Element} trick
 * @param {HTMLElement} hand
 * @returns {number} How many milliseconds it will take.
 */
export function dealCards(board, trick, hand) {
  const [x, y] = centreOf(trick);
  /** @param {Element} el */
  function fromDeck(el) {
    const to = centreOf(el);
    return [to[0] - x, to[1] - y];
  }
  const seats = [...board.querySelectorAll(".seat")].map(fromDeck);
  const faces = [...hand.querySelectorAll(":scope:not(.touched) .card")];
  const places = faces.map(fromDeck);
  const corner = board.getBoundingClientRect();
  const hidden = [{ opacity: 0 }, { opacity: 0, offset: 0.75 }, { opacity: 1 }];
  const whole = animate(trick, hidden, { duration: DEALING_MS + FLIGHT_MS, easing: "linear" });
  if (!whole) return 0;

  /** @type {(el: Element, frames: Keyframe[], share: number) => Animation | null} */
  const fly = (el, frames, share) =>
    animate(el, frames, {
      delay: share * DEALING_MS,
      duration: FLIGHT_MS,
      fill: "backwards",
      easing: "ease-out",
    });
  const deck = h("div", { class: "dealer", inert: true });
  deck.style.translate = `${x - corner.x}px ${y - corner.y}px`;
  const count = BACKS_EACH * seats.length;
  for (let index = 0; index < count; index++) {
    const [across, down] = seats[index % seats.length];
    const back = h("span", { class: "card back" });
    deck.prepend(back);
    const stacked = {
      transform: `translate(0, ${(index - count) / 3}px) rotate(0) scale(1)`,
      opacity: 1,
    };
    const dealt = `translate(${across}px, ${down}px) rotate(${150 + index * 7}deg) scale(0.45)`;
    fly(
      back,
      [stacked, { opacity: 1, offset: 0.9 }, { transform: dealt, opacity: 0 }],
      (index + 1) / count,
    );
  }
  board.append(deck);
  hand.classList.add("dealing");
  whole.onfinish = whole.oncancel = () => {
    deck.remove();
    hand.classList.remove("dealing");
  };

  const flights = places.map(([across, down], index) =>
    fly(
      faces[index],
      [
        { transform: `translate(${-across}px, ${-down}px) rotate(-40deg) scale(0.9)`, opacity: 0 },
        { opacity: 1, offset: 0.2 },
        { transform: "translate(0, 0) rotate(0) scale(1.12)", offset: 0.9 },
        { transform: "none", opacity: 1 },
      ],
      index / faces.length,
    ),
  );
  hand.addEventListener("pointerdown", () => flights.map((each) => each?.finish()), { once: true });
  return DEALING_MS + FLIGHT_MS;
}
