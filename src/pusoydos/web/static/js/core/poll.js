// Asking the server again and again, for as long as a screen is there and someone can see it.

const RETRY_MS = 5000;

/**
 * Looks now, then after each wait that `look` gives, and whenever the page comes back into view.
 * @param {() => Promise<number>} look
 * @returns {() => void} Stops.
 */
export function poll(look) {
  const stopped = new AbortController();
  const { signal } = stopped;
  let timer = 0;
  let looking = false;

  async function next() {
    clearTimeout(timer);
    if (looking || document.hidden || signal.aborted) return;
    looking = true;
    timer = setTimeout(next, await look().catch(() => RETRY_MS));
    looking = false;
  }

  document.addEventListener("visibilitychange", next, { signal });
  next();
  return () => stopped.abort();
}
