// Whether the server can be reached. A change fires `reach` on the document.
// `navigator.onLine` cannot say: it is true on a Wi-Fi with no signal behind it.

import { poll } from "./poll.js";

const ANSWER_MS = 5000;
const LOOK_AGAIN_MS = 5000;

let reachable = true;
/** @type {Promise<boolean> | null} */
let probing = null;
let answers = 0;

export function isReachable() {
  return reachable;
}

/** @param {boolean} now */
function note(now) {
  if (now === reachable) return;
  reachable = now;
  document.dispatchEvent(new Event("reach"));
}

/**
 * Whether the server itself sent this, and not a proxy or a Wi-Fi's own page in its place.
 * @param {Response} reply To an API call.
 */
export function heardServer(reply) {
  if (!reply.headers.get("Content-Type")?.includes("json")) return false;
  answers++;
  note(true);
  return true;
}

/** Asks a question that the server answers at once, which tells a slow reply from a dead line. */
export function probe() {
  const before = answers;
  probing ??= fetch("/api/site", { cache: "no-store", signal: AbortSignal.timeout(ANSWER_MS) })
    .then(heardServer, () => {})
    .then(() => {
      probing = null;
      note(answers > before);
      return reachable;
    });
  return probing;
}

/**
 * Calls back at each change, for as long as the element is on the page.
 * @param {Element} el
 * @param {() => void} onchange
 */
export function followReach(el, onchange) {
  document.addEventListener("reach", function follow() {
    if (el.isConnected) onchange();
    else document.removeEventListener("reach", follow);
  });
}

addEventListener("offline", probe);
addEventListener("online", probe);
poll(async () => {
  if (!reachable) await probe();
  return LOOK_AGAIN_MS;
});
