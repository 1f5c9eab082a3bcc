// The browser's history, kept so that Back does what the screen's own way back does: it closes
// the top sheet, or else presses whatever has the attribute `data-back`.

// Browsers forget old entries, and ignore a journey to one.
const FURTHEST = 20;
const LONGEST_JOURNEY_MS = 2000;

/**
 * What each entry holds. A spare one repeats the first, so that Back has somewhere to land.
 * @type {{trail: string[], spare?: boolean}} `trail` has the paths of the entries before it.
 */
let entry = history.state?.trail ? history.state : { trail: [] };
let path = location.pathname;
/** @type {{depth: number, arrive: () => void} | null} */
let journey = null;
let arrival = Promise.resolve();

/** @returns {(() => void) | undefined} */
function wayBack() {
  const sheet = [...document.querySelectorAll("dialog")].filter((each) => each.open).pop();
  if (sheet) return () => sheet.close();
  for (const el of document.querySelectorAll("[data-back]")) {
    if (el instanceof HTMLElement && el.offsetParent) return () => el.click();
  }
}

/**
 * @param {"pushState" | "replaceState"} method
 * @param {typeof entry} next
 * @param {string | URL} url
 */
function write(method, next, url) {
  entry = next;
  journey = null;
  history[method](entry, "", url);
  path = location.pathname;
}

/**
 * @param {number} depth
 * @returns {Promise<void>}
 */
function travel(depth) {
  arrival = new Promise((arrive) => {
    journey = { depth, arrive };
    history.go(depth - history.state.trail.length);
  });
  return arrival;
}

/** Call after a tap: browsers skip an entry that was added without one. */
export function catchBack() {
  if (entry.trail.length || !wayBack()) return;
  write("pushState", { trail: [path], spare: true }, location.href);
}

/**
 * Changes the address.
 * @param {URL} url
 * @param {"on" | "replace" | "up"} how "up" returns to an earlier visit to it, if there was one.
 */
export async function changeAddress(url, how) {
  // A journey cannot be called off, and would land on top of this change.
  if (journey) {
    await Promise.race([arrival, new Promise((late) => setTimeout(late, LONGEST_JOURNEY_MS))]);
  }
  const { trail, spare } = entry;
  if (how === "on") {
    if (spare) return write("replaceState", { trail }, url);
    return write("pushState", { trail: [...trail, path] }, url);
  }
  const earlier = url.pathname === "/" ? 0 : trail.indexOf(url.pathname);
  let depth = spare ? 0 : trail.length;
  if (how === "up" && earlier >= 0 && trail.length - earlier <= FURTHEST) depth = earlier;
  if (depth < trail.length) await travel(depth);
  write("replaceState", { trail: trail.slice(0, depth) }, url);
}

/** @param {string} other Another path for the screen that is on show. */
export function renameAddress(other) {
  if (!journey) write("replaceState", entry, other + location.search);
}

/** @param {() => void} show Shows the screen that the address names. */
export function followHistory(show) {
  history.scrollRestoration = "manual";
  write("replaceState", entry, location.href);
  addEventListener("popstate", async () => {
    const depth = history.state?.trail?.length;
    if (journey && journey.depth === depth) {
      journey.arrive();
      journey = null;
      return;
    }
    const wentBack = depth === entry.trail.length - 1;
    if (wentBack && wayBack()) {
      await travel(entry.trail.length);
      return wayBack()?.();
    }
    const sameScreen = wentBack && location.pathname === path;
    // An entry without a trail comes of a new fragment typed into the address bar.
    const landed = depth === undefined ? { trail: [...entry.trail, path] } : history.state;
    write("replaceState", landed, location.href);
    if (sameScreen) history.back();
    else show();
  });
}
