// A control that has just appeared under the finger ignores taps for a moment, so that a double
// tap cannot also press whatever the first tap brought up.

export const SETTLE_MS = 400;
// How long a finger is taken to stay where it last tapped.
const HOVER_MS = 2000;
// A second tap lands a little off the first, and a rising sheet is still below its place.
const AROUND = [
  [0, 0],
  [-16, 0],
  [16, 0],
  [0, -16],
  [0, 24],
];

let finger = { x: 0, y: 0, time: 0 };
/** @type {Element[]} */
let known = [];

function underFinger() {
  return AROUND.flatMap(([x, y]) => {
    const hit = document.elementFromPoint(finger.x + x, finger.y + y);
    return hit?.closest("a, button, label, summary") ?? [];
  });
}

/** @param {Element} el */
const labelOf = (el) => el.getAttribute("aria-label") ?? el.textContent;

/** @param {Element} el One that is only drawn again, such as a stepper's, is not new. */
function isNew(el) {
  return !known.some((old) => old === el || (!old.isConnected && labelOf(old) === labelOf(el)));
}

const changes = new MutationObserver(() => {
  if (performance.now() - finger.time > HOVER_MS) return changes.disconnect();
  // Each one that stops taking taps lays bare whatever is beneath it.
  for (let el = underFinger().find(isNew); el; el = underFinger().find(isNew)) {
    el.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
    known.push(el);
  }
});

/** @param {MouseEvent} event */
function remember({ detail, clientX, clientY }) {
  // The keyboard's clicks have no place.
  if (!detail) return;
  finger = { x: clientX, y: clientY, time: performance.now() };
  known = underFinger();
  const attributeFilter = ["class", "hidden", "open"];
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter });
}

addEventListener("click", remember, { capture: true });
