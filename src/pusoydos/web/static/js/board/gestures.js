// Selecting by sliding a finger along a row of the hand, and playing by dragging cards to the mat.
// Whatever moves less than a tap does is left to the cards' own buttons.

import { h } from "../core/dom.js";
import { cardRow } from "./cards.js";

/**
 * @typedef {object} Mover
 * @property {ReturnType<typeof import("./hand.js").createHand>} hand
 * @property {(cards: string[]) => boolean} canPlay
 * @property {() => void} play Plays the selection, or says why not.
 */

const TAP_PX = 12;
// On a phone's side the mat touches the hand, and a sloppy tap must not play a card.
const LEAST_DRAG_PX = 44;
const CLICK_FOLLOWS_MS = 100;

/**
 * One press, from the finger's landing on a card.
 * @param {Mover} mover
 * @param {HTMLElement} pressed
 * @param {PointerEvent} start
 */
function createGesture({ hand, canPlay, play }, pressed, start) {
  const first = pressed.dataset.card ?? "";
  const home = pressed.getBoundingClientRect();
  const buttons = /** @type {HTMLElement[]} */ ([...hand.el.children]);
  const mat = hand.el.closest("main")?.querySelector(".mat");
  const before = hand.selected();
  const selecting = !before.includes(first);
  let sliding = false;
  /** A drag that never gets far was a sloppy tap. */
  let highest = 0;
  /** @type {string[]} */
  let carried = [];
  const ghost = h("div", { class: "carried", inert: true });

  /** @param {number} x Every card of the row between there and the first follows the first. */
  function slideTo(x) {
    sliding = true;
    const crossed = buttons.flatMap((button) => {
      const { left, right, top } = button.getBoundingClientRect();
      const within = right > Math.min(x, start.x) && left <= Math.max(x, start.x);
      return within && Math.abs(top - home.top) < 1 ? [button.dataset.card ?? ""] : [];
    });
    const others = before.filter((code) => !crossed.includes(code));
    hand.select(selecting ? [...others, ...crossed] : others);
  }

  function pickUp() {
    const selected = hand.selected();
    const joined = [...selected, first];
    if (selected.includes(first)) carried = selected;
    else carried = canPlay(joined) ? joined : [first];
    ghost.append(cardRow(carried));
    document.body.append(ghost);
    for (const button of buttons) {
      button.classList.toggle("lifted", carried.includes(button.dataset.card ?? ""));
    }
  }

  /** @param {PointerEvent} event */
  function isOverMat({ y }) {
    return y < (mat?.getBoundingClientRect().bottom ?? 0) && start.y - y >= LEAST_DRAG_PX;
  }

  const begun = () => sliding || carried.length > 0;

  return {
    begun,

    /** @param {PointerEvent} event */
    move(event) {
      const [across, up] = [Math.abs(event.x - start.x), start.y - event.y];
      highest = Math.max(highest, up);
      if (!carried.length) {
        const rises = sliding ? selecting && up > home.height : up > Math.max(across, TAP_PX);
        if (rises) pickUp();
        else if (sliding || across > TAP_PX) slideTo(event.x);
      }
      ghost.style.translate = `${event.x}px ${event.y}px`;
      mat?.classList.toggle("landing", carried.length > 0 && isOverMat(event) && canPlay(carried));
    },

    /**
     * Whether it was more than a tap.
     * @param {PointerEvent} event
     */
    end(event) {
      ghost.remove();
      mat?.classList.remove("landing");
      for (const button of buttons) button.classList.remove("lifted");
      if (event.type !== "pointerup" || !hand.el.isConnected) return false;
      if (carried.length && isOverMat(event)) {
        hand.select(carried);
        // The timer may have played one of them meanwhile, and the rest were not meant alone.
        if (hand.selected().length === carried.length) play();
      } else if (carried.length && !sliding && highest < 2 * TAP_PX) slideTo(start.x);
      return begun();
    },
  };
}

/** @param {Mover} mover */
export function addGestures(mover) {
  const { el } = mover.hand;
  let endedAt = -Infinity;
  /** @type {ReturnType<typeof createGesture> | null} */
  let current = null;
  el.classList.add("slides"); // Tells tests that this module, which loads late, is at work.
  // Chrome takes a quick stroke for a fling, and would spend the next tap on stopping it.
  el.addEventListener(
    "touchmove",
    (event) => current?.begun() && event.cancelable && event.preventDefault(),
    { passive: false },
  );

  el.addEventListener("pointerdown", (start) => {
    const pressed = start.target instanceof Element && start.target.closest("button");
    endedAt = -Infinity;
    if (!pressed || !start.isPrimary || start.button) return;
    const gesture = createGesture(mover, pressed, start);
    current = gesture;
    const ended = new AbortController();

    /** @param {PointerEvent} event */
    function follow(event) {
      if (event.pointerId !== start.pointerId) return;
      if (event.type === "pointermove") return gesture.move(event);
      ended.abort();
      current = null;
      if (gesture.end(event)) endedAt = event.timeStamp;
    }

    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, follow, { signal: ended.signal });
    }
  });

  // A gesture that ends on the card where it began is also a click, which would undo it.
  el.addEventListener(
    "click",
    (event) => event.timeStamp - endedAt < CLICK_FOLLOWS_MS && event.stopPropagation(),
    { capture: true },
  );
}
